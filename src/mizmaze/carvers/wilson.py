"""Wilson's algorithm: walk at random until the maze is met, and add the walk without its loops.

Every perfect maze of the grid is equally likely.
"""

from mizmaze.carvers.job import Job
from mizmaze.kernels.cells import (
    OUTSIDE,
    VISITED,
    Bytes,
    Links,
    across,
    index,
    way_back,
)
from mizmaze.kernels.compiler import kernel
from mizmaze.kernels.events import OPEN, WALK, Log, note
from mizmaze.kernels.random import EMPTY_POOL, Random, any_side


def carve(job: Job) -> None:
    """Grow the maze from a random cell."""
    job.first_cell()
    _carve(job.cells, job.grid.links, job.rng, job.log)


@kernel(cost=12)
def _carve(cells: Bytes, links: Links, rng: Random, log: Log) -> None:
    pool = EMPTY_POOL
    for first in range(len(cells)):
        if cells[first] & VISITED:
            continue

        # A cell not yet in the maze holds the side by which the walk last left it.
        # Leaving a second time overwrites that, which erases the loop.
        cell = index(first)
        note(log, WALK, cell, cell)
        while True:
            side, pool = any_side(rng, pool, len(links.sides))
            cells[cell] = side
            other = across(links, cell, side)
            if not cells[other] & VISITED:
                cell = other
                note(log, WALK, cell, cell)
            elif not cells[other] & OUTSIDE:
                break

        # Follow those sides from the first cell, turning each into a passage.
        cell, entry = index(first), 0
        while cell != other:
            side = cells[cell]
            cells[cell] = VISITED | entry | 1 << side
            entry = 1 << way_back(links, cell, side)
            note(log, OPEN, cell, across(links, cell, side))
            cell = across(links, cell, side)
        cells[cell] |= entry
