"""Rooms: blocks of cells, apart from each other, with every wall inside them opened."""

import math
from collections.abc import Iterable

import numpy as np

from mizmaze.carvers.carving import Carving
from mizmaze.errors import InputError
from mizmaze.grids import Grid
from mizmaze.runtime.arrays import Ints
from mizmaze.runtime.events import OPEN, record
from mizmaze.runtime.random import Random, draw

Block = tuple[int, ...]  # x, y, width, height, and then the sheet if there are several.

_TRIES = 300  # For each room. The later tries are for smaller rooms.
_LONGEST = 12


def place_rooms(grid: Grid, count: int, rng: Random) -> list[Block]:
    """Find places for `count` rooms, sized so that together they take about a fifth of the maze."""
    longest = min(max(math.isqrt(grid.count * 2 // (5 * count)), 2), _LONGEST)
    free = grid.blank() == 0
    present = np.flatnonzero(free)
    placed: list[Block] = []
    while len(placed) < count:
        for attempt in range(_TRIES):
            most = max(longest - attempt * 2 * longest // _TRIES, 2)
            least = max(most // 2 + 1, 2)
            x, y, *sheet = map(int, grid.positions(present[draw(rng, len(present))]))
            block = x, y, *(least + draw(rng, most - least + 1) for _ in "wh"), *sheet
            if (cells := _cells(grid, block)) is not None and free[cells].all():
                break
        else:
            raise InputError(
                f"only {len(placed)} of {count} rooms found a place in this {grid.size} maze; "
                "ask for fewer rooms or a larger size"
            )
        free[cells] = False
        for side in grid.flat.sides:
            free[grid.neighbors(cells, side)] = False
        placed.append(block)
    return sorted(placed)


def open_rooms(carving: Carving, rooms: Iterable[Block]) -> None:
    """Open every wall inside each room."""
    for block in rooms:
        cells = _cells(carving.grid, block)
        assert cells is not None
        for side in carving.grid.sides:
            beyond = carving.grid.neighbors(cells, side)
            inner = np.isin(beyond, cells)
            carving.cells[cells[inner]] |= 1 << side
            if carving.log is not None:
                for cell, other in zip(cells[inner], beyond[inner], strict=True):
                    if cell < other:
                        record(carving.log, OPEN, cell, other)


def _cells(grid: Grid, block: Block) -> Ints | None:
    """The block's cells, or None if it leaves the lattice or spans rows of unequal length."""
    x, y, width, height, *sheet = block
    if y + height > grid.height or x + width > grid.row_length(y):
        return None
    if grid.row_length(y) != grid.row_length(y + height - 1):
        return None
    return grid.index(*np.mgrid[x : x + width, y : y + height], *sheet).ravel()
