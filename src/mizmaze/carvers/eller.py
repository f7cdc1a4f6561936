"""Eller's algorithm: one row at a time, knowing only which cells of that row are joined.

Sets never cross within a row, so each is a ring of its cells from left to right, and two
neighbors are in one set exactly when one follows the other in a ring.
"""

from typing import NamedTuple

import numpy as np

from mizmaze.carvers.carving import DOWN, JOIN, Carving
from mizmaze.grids.cells import N, square_cell
from mizmaze.runtime.arrays import Bytes, Ints, unsigned
from mizmaze.runtime.compiler import helper, kernel
from mizmaze.runtime.events import KEEP, OPEN, ROW, Log, record
from mizmaze.runtime.random import Random, word

CERTAIN = 1 << 16  # A coin is 16 random bits, so chances are counted in 65,536ths.
_BUDGET = 1 << 24  # Cells between reports of progress.


class Row(NamedTuple):
    """All that the algorithm carries from one row to the next. Cells are numbered from 1."""

    next: Ints  # The next cell of each cell's set; after the last comes the first.
    previous: Ints
    entered: Bytes  # N where a passage comes down from the row above.
    rng: Random
    join: int
    down: int


def first_row(width: int, rng: Random, join: float, down: float) -> Row:
    """Return a row in which every cell is a set of its own."""
    alone = np.arange(width + 2, dtype=np.int32)
    entered = np.zeros(width + 2, np.uint8)
    return Row(alone, alone.copy(), entered, rng, round(join * CERTAIN), round(down * CERTAIN))


def carve(carving: Carving, join: float = JOIN, down: float = DOWN) -> None:
    """Carve a whole grid, a band of rows at a time."""
    width, height = carving.grid.width, carving.grid.height
    row = first_row(width, carving.rng, join, down)
    band = max(1, _BUDGET // width)
    for top in range(0, height, band):
        bottom = min(top + band, height)
        carve_rows(carving.rows()[top + 1 : bottom + 1], row, bottom == height, carving.log)
        carving.progress("carving", bottom * width, height * width)


@kernel(cost=3)
def carve_rows(rows: Bytes, row: Row, closing: bool, log: Log) -> None:
    """Fill `rows`, less its first and last column. If `closing`, the last row ends the maze."""
    height, stride = rows.shape
    for y in range(height):
        last = closing and y == height - 1
        first = (y + 1) * stride
        record(log, ROW, first + 1, first + stride - 2)
        west = 0
        for column in range(1, stride - 1):
            x, cell = unsigned(column), first + column
            to_join, to_go_down = _tosses(row)

            # Join some neighbors that are in different sets; in the last row, join them all.
            apart = (row.next[x] != x + 1) & (x < stride - 2)
            join = apart & (last | to_join)
            _merge(row, x, join)

            # A cell may stay shut below only if another of its set can still go down.
            alone = row.next[x] == x
            down = (not last) & (alone | to_go_down)
            _leave(row, x, not down)

            rows[y, x] = row.entered[x] | square_cell(0, join, down, west)
            row.entered[x], west = down * N, join
            if log is not None:
                if x < stride - 2:
                    record(log, OPEN if join else KEEP, cell, cell + 1)
                if down:
                    record(log, OPEN, cell, cell + stride)


@helper
def _tosses(row: Row) -> tuple[bool, bool]:
    """Return a cell's two weighted coins, each from half of one random word."""
    coins = word(row.rng)
    return coins % CERTAIN < row.join, coins // CERTAIN < row.down


# The coins cannot be predicted, so these two choose between values instead of branching.


@helper
def _merge(row: Row, x: int, wanted: bool) -> None:
    """If `wanted`, splice the ring of the cell on the right in after `x`."""
    after = unsigned(row.next[x])
    right = unsigned(x + 1 if wanted else after)
    before = unsigned(row.previous[right])
    row.next[before], row.previous[after] = after, before
    row.next[x], row.previous[right] = right, x


@helper
def _leave(row: Row, x: int, wanted: bool) -> None:
    """If `wanted`, take `x` out of its ring and make it a set of its own."""
    before, after = unsigned(row.previous[x]), unsigned(row.next[x])
    row.next[before], row.previous[after] = (after, before) if wanted else (x, x)
    row.next[x], row.previous[x] = (x, x) if wanted else (after, before)
