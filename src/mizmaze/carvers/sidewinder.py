"""Sidewinder: cut each row into runs, and open north from one cell of each. Needs full rows."""

import numpy as np

from mizmaze.carvers.carving import Carving
from mizmaze.grids.cells import N, S, square_cell
from mizmaze.runtime.arrays import Bytes, Ints, append_if, unsigned
from mizmaze.runtime.compiler import kernel
from mizmaze.runtime.events import OPEN, ROW, Log, record
from mizmaze.runtime.random import Random, below, toss


def carve(carving: Carving) -> None:
    """Carve row by row."""
    _carve(carving.rows(), carving.rng, np.empty(carving.grid.width, np.int32), carving.log)


@kernel(cost=2)
def _carve(rows: Bytes, rng: Random, run_ends: Ints, log: Log) -> None:
    height, width = rows.shape[0] - 2, rows.shape[1] - 2
    for y in range(1, height + 1):
        row = y * (width + 2)
        record(log, ROW, row + 1, row + width)

        # A coin says whether each run goes on east. The top row is all one run.
        runs = west = coins = 0
        for column in range(1, width + 1):
            x = unsigned(column)
            heads, coins = toss(rng, coins, x - 1)
            can_go_east, in_top_row = x < width, y == 1
            east = can_go_east & (heads | in_top_row)  # With no branch for a coin to mispredict.
            rows[y, x] = square_cell(0, east, 0, west)
            west = east
            runs = append_if(run_ends, runs, x, not east)
            if log is not None and east:
                record(log, OPEN, row + x, row + x + 1)

        # One random cell of each run opens north.
        first = 1
        for run in range(runs if y > 1 else 0):
            x = unsigned(first + below(rng, run_ends[run] - first + 1))
            rows[y, x] |= N
            rows[y - 1, x] |= S
            first = run_ends[run] + 1
            record(log, OPEN, row + x, row + x - width - 2)
