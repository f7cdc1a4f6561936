"""Recursive division: split a chamber by a wall with one door, then each half. Needs full rows."""

import numpy as np

from mizmaze.carvers.carving import Carving
from mizmaze.grids.cells import E, N, S, W
from mizmaze.runtime.arrays import Bytes, Ints, unsigned
from mizmaze.runtime.compiler import kernel
from mizmaze.runtime.events import CHAMBER, WALL, Log, record
from mizmaze.runtime.random import Random, below


def carve(carving: Carving) -> None:
    """Start with no inner walls, and divide until every chamber is a corridor."""
    field = carving.rows()[1:-1, 1:-1]
    field[:] = N | E | S | W
    field[0] ^= N
    field[-1] ^= S
    field[:, 0] ^= W
    field[:, -1] ^= E
    height, width = field.shape
    waiting = np.empty((width + height, 3), np.int64)
    if min(width, height) > 1:
        waiting[0] = carving.grid.index(0, 0), width, height
        _divide(carving.cells, width + 2, carving.rng, waiting, carving.log)


@kernel(cost=3)
def _divide(cells: Bytes, stride: int, rng: Random, waiting: Ints, log: Log) -> None:
    # A chamber is its top left cell, its width and its height.
    count = 1
    while count:
        count -= 1
        top = unsigned(count)
        corner, width, height = waiting[top, 0], waiting[top, 1], waiting[top, 2]
        record(log, CHAMBER, corner, corner + (height - 1) * stride + width - 1)

        # The longer a chamber is one way, the likelier it is to be cut across that way.
        vertical = below(rng, width + height) < width
        length, span = (height, width) if vertical else (width, height)
        along, over = (stride, 1) if vertical else (1, stride)
        near, far = (E, W) if vertical else (S, N)
        cut = 1 + below(rng, span - 1)
        door = below(rng, length)

        for place in range(length - 1):
            cell = corner + (cut - 1) * over + (place + (place >= door)) * along
            cells[unsigned(cell)] ^= near
            cells[unsigned(cell + over)] ^= far
            record(log, WALL, cell, cell + over)

        # Each half is written down, but counted only if it is wider than a corridor.
        for first, part in ((corner + cut * over, span - cut), (corner, cut)):
            waiting[unsigned(count), 0] = first
            waiting[unsigned(count), 1] = part if vertical else width
            waiting[unsigned(count), 2] = height if vertical else part
            count += part > 1
