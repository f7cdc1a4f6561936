"""Prim's algorithm: join a random cell of the frontier to the maze, and widen the frontier."""

import numpy as np

from mizmaze.carvers.job import Job
from mizmaze.kernels.cells import Bytes, Ints, Links, across, carved_sides, index, open_wall
from mizmaze.kernels.compiler import kernel
from mizmaze.kernels.events import OPEN, PUSH, Log, note
from mizmaze.kernels.random import Random, below, pick_side

_IN_FRONTIER = 1  # Kept in the cell's own byte, which has no passages yet.


def carve(job: Job) -> None:
    """Grow the maze from a random cell."""
    frontier = np.empty(job.grid.count + 1, np.int32)
    _carve(job.cells, job.grid.links, job.rng, frontier, job.first_cell(), job.log)


@kernel(cost=8)
def _carve(cells: Bytes, links: Links, rng: Random, frontier: Ints, cell: int, log: Log) -> None:
    size = 0
    while True:
        # Each neighbour is written down but counted only if new, which needs no branch.
        for side in range(len(links.sides)):
            other = across(links, cell, side)
            new = cells[other] == 0
            cells[other] |= new * _IN_FRONTIER
            frontier[index(size)] = other
            size += new
            if log is not None and new:
                note(log, PUSH, other, other)
        if not size:
            return

        chosen = below(rng, size)
        cell = index(frontier[chosen])
        size -= 1
        frontier[chosen] = frontier[index(size)]

        side = pick_side(rng, carved_sides(cells, links, cell))
        cells[cell] = 0
        note(log, OPEN, across(links, cell, side), cell)
        open_wall(cells, links, cell, side)
