"""Aldous-Broder: wander at random, opening the way into each cell on the first visit.

Every perfect maze of the grid is equally likely.
"""

from mizmaze.carvers.carving import Carving
from mizmaze.grids.cells import ABSENT, VISITED, Links, across, open_wall
from mizmaze.runtime.arrays import Bytes
from mizmaze.runtime.compiler import kernel
from mizmaze.runtime.events import OPEN, WALK, Log, record
from mizmaze.runtime.random import EMPTY_POOL, Random, any_side


def carve(carving: Carving) -> None:
    """Wander from a random cell."""
    cell, pool, left = carving.first_cell(), EMPTY_POOL, carving.grid.count - 1
    steps = carving.steps_at_once(per_cell=128)
    while left:
        cell, pool, left = _wander(
            carving.cells, carving.grid.links, carving.rng, cell, pool, left, steps, carving.log
        )
        carving.progress("carving", carving.grid.count - left, carving.grid.count)


@kernel(cost=100)
def _wander(
    cells: Bytes, links: Links, rng: Random, cell: int, pool: int, left: int, steps: int, log: Log
) -> tuple[int, int, int]:
    """Take so many steps, unless no cell is left. Returns what it needs to go on."""
    for _ in range(steps):
        side, pool = any_side(rng, pool, len(links.sides))
        other = across(links, cell, side)
        if cells[other] & ABSENT == VISITED:
            record(log, WALK, other, other)
            cell = other
        elif cells[other] != ABSENT:
            record(log, OPEN, cell, other)
            cell = open_wall(cells, links, cell, side)
            left -= 1
            if not left:
                break
    return cell, pool, left
