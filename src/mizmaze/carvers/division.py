"""Recursive division: split a chamber by a wall with one door, then each half. Needs full rows."""

import numpy as np

from mizmaze.carvers.job import Job
from mizmaze.kernels.cells import Bytes, E, Ints, N, S, W, index
from mizmaze.kernels.compiler import kernel
from mizmaze.kernels.events import CHAMBER, WALL, Log, note
from mizmaze.kernels.random import Random, below


def carve(job: Job) -> None:
    """Start with no inner walls, and divide until every chamber is a corridor."""
    field = job.rows()[1:-1, 1:-1]
    field[:] = N | E | S | W
    field[0] ^= N
    field[-1] ^= S
    field[:, 0] ^= W
    field[:, -1] ^= E
    height, width = field.shape
    waiting = np.empty((width + height, 3), np.int64)
    if min(width, height) > 1:
        waiting[0] = job.grid.index(0, 0), width, height
        _divide(job.cells, width + 2, job.rng, waiting, job.log)


@kernel(cost=3)
def _divide(cells: Bytes, stride: int, rng: Random, waiting: Ints, log: Log) -> None:
    # A chamber is its top left cell, its width and its height.
    count = 1
    while count:
        count -= 1
        top = index(count)
        corner, width, height = waiting[top, 0], waiting[top, 1], waiting[top, 2]
        note(log, CHAMBER, corner, corner + (height - 1) * stride + width - 1)

        # The longer a chamber is one way, the likelier it is to be cut across that way.
        upright = below(rng, width + height) < width
        length, span = (height, width) if upright else (width, height)
        along, over = (stride, 1) if upright else (1, stride)
        near, far = (E, W) if upright else (S, N)
        cut = 1 + below(rng, span - 1)
        door = below(rng, length)

        for place in range(length - 1):
            cell = corner + (cut - 1) * over + (place + (place >= door)) * along
            cells[index(cell)] ^= near
            cells[index(cell + over)] ^= far
            note(log, WALL, cell, cell + over)

        # Each half is written down, but counted only if it is wider than a corridor.
        for first, part in ((corner + cut * over, span - cut), (corner, cut)):
            waiting[index(count), 0] = first
            waiting[index(count), 1] = part if upright else width
            waiting[index(count), 2] = height if upright else part
            count += part > 1
