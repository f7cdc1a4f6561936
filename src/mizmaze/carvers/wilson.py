"""Wilson's algorithm: walk at random until the maze is met, and add the walk without its loops.

Every perfect maze of the grid is equally likely.
"""

from mizmaze.carvers.carving import Carving
from mizmaze.grids.cells import OUTSIDE, VISITED, Links, across, way_back
from mizmaze.runtime.arrays import Bytes, unsigned
from mizmaze.runtime.compiler import kernel
from mizmaze.runtime.events import OPEN, WALK, Log, record
from mizmaze.runtime.random import EMPTY_POOL, Random, any_side

_NO_WALK = 0  # Never a present cell.


def carve(carving: Carving) -> None:
    """Grow the maze from a random cell."""
    carving.first_cell()
    first, cell, pool = 0, _NO_WALK, EMPTY_POOL
    steps = carving.steps_at_once(per_cell=32)
    while first < len(carving.cells):
        carving.progress("carving", first, len(carving.cells))
        first, cell, pool = _walk(
            carving.cells, carving.grid.links, carving.rng, first, cell, pool, steps, carving.log
        )


@kernel(cost=12)
def _walk(
    cells: Bytes, links: Links, rng: Random, begin: int, cell: int, pool: int, steps: int, log: Log
) -> tuple[int, int, int]:
    """Take so many steps, going on with any walk from `begin` that has come to `cell`."""
    for first in range(begin, len(cells)):
        if cells[first] & VISITED:
            continue
        if cell == _NO_WALK:
            cell = unsigned(first)
            record(log, WALK, cell, cell)

        # A cell not yet in the maze holds the side by which the walk last left it.
        # Leaving a second time overwrites that, which erases the loop.
        while True:
            if not steps:
                return first, cell, pool
            steps -= 1
            side, pool = any_side(rng, pool, len(links.sides))
            cells[unsigned(cell)] = side
            other = across(links, cell, side)
            if not cells[other] & VISITED:
                cell = other
                record(log, WALK, cell, cell)
            elif not cells[other] & OUTSIDE:
                break

        # Follow those sides from the first cell, turning each into a passage.
        cell, entry = unsigned(first), 0
        while cell != other:
            side = cells[cell]
            cells[cell] = VISITED | entry | 1 << side
            entry = 1 << way_back(links, cell, side)
            record(log, OPEN, cell, across(links, cell, side))
            cell = across(links, cell, side)
        cells[cell] |= entry
        cell = _NO_WALK
    return len(cells), cell, pool
