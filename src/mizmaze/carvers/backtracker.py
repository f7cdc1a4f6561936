"""The recursive backtracker: go on to a random unvisited neighbor; when there is none, go back."""

import numpy as np

from mizmaze.carvers.carving import Carving
from mizmaze.grids.cells import OUTSIDE, Links, across, open_wall, unvisited_sides, way_back
from mizmaze.runtime.arrays import Bytes, unsigned
from mizmaze.runtime.compiler import kernel
from mizmaze.runtime.events import OPEN, POP, PUSH, Log, record
from mizmaze.runtime.random import Random, pick_side

_BUDGET = 1 << 24  # Cells between reports of progress.


def carve(carving: Carving) -> None:
    """Carve with the whole stack in memory."""
    stack = np.empty(carving.grid.count, np.uint8)
    cell, depth, visited = carving.first_cell(), 0, 1
    record(carving.log, PUSH, cell, cell)
    while True:
        cell, depth, new = dig(
            carving.cells, carving.grid.links, carving.rng, stack, cell, depth, _BUDGET, carving.log
        )
        if new < _BUDGET:
            return
        visited += new
        carving.progress("carving", visited, carving.grid.count)


@kernel(cost=6)
def dig(
    cells: Bytes,
    links: Links,
    rng: Random,
    stack: Bytes,
    cell: int,
    depth: int,
    budget: int,
    log: Log,
) -> tuple[int, int, int]:
    """Go on from `cell`. The stack holds, for each step taken, the side that leads back.

    Pauses after `budget` new cells (for which the stack must have room), on a cell marked
    OUTSIDE, or when stuck with an empty stack. Returns the cell, the depth and the count of new
    cells, so that a caller can go on, with another window on the cells or the stack if need be.
    """
    new = 0
    while new < budget and not cells[unsigned(cell)] & OUTSIDE:
        choices = unvisited_sides(cells, links, cell)
        if choices:
            side = pick_side(rng, choices)
            stack[unsigned(depth)] = way_back(links, cell, side)
            depth += 1
            new += 1
            record(log, OPEN, cell, across(links, cell, side))
            cell = open_wall(cells, links, cell, side)
            record(log, PUSH, cell, cell)
        elif depth:
            record(log, POP, cell, cell)
            depth -= 1
            cell = across(links, cell, stack[unsigned(depth)])
        else:
            break
    return cell, depth, new
