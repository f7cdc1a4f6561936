"""Aldous-Broder: wander at random, opening the way into each cell on the first visit.

Every perfect maze of the grid is equally likely.
"""

from mizmaze.carvers.job import Job
from mizmaze.kernels.cells import ABSENT, VISITED, Bytes, Links, across, open_wall
from mizmaze.kernels.compiler import kernel
from mizmaze.kernels.events import OPEN, WALK, Log, note
from mizmaze.kernels.random import EMPTY_POOL, Random, any_side


def carve(job: Job) -> None:
    """Wander from a random cell."""
    _carve(job.cells, job.grid.links, job.rng, job.first_cell(), job.grid.count - 1, job.log)


@kernel(cost=100)
def _carve(cells: Bytes, links: Links, rng: Random, cell: int, left: int, log: Log) -> None:
    pool = EMPTY_POOL
    while left:
        side, pool = any_side(rng, pool, len(links.sides))
        other = across(links, cell, side)
        if cells[other] & ABSENT == VISITED:
            note(log, WALK, other, other)
            cell = other
        elif cells[other] != ABSENT:
            note(log, OPEN, cell, other)
            cell = open_wall(cells, links, cell, side)
            left -= 1
