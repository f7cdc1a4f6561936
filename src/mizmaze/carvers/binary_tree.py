"""The binary tree: every cell opens north or east, by the toss of a coin. Needs full rows."""

from mizmaze.carvers.carving import Carving
from mizmaze.grids.cells import square_cell
from mizmaze.runtime.arrays import Bytes, unsigned
from mizmaze.runtime.compiler import kernel
from mizmaze.runtime.events import OPEN, Log, record
from mizmaze.runtime.random import Random, toss


def carve(carving: Carving) -> None:
    """Carve row by row."""
    _carve(carving.rows(), carving.rng, carving.log)


@kernel(cost=1)
def _carve(rows: Bytes, rng: Random, log: Log) -> None:
    height, width = rows.shape[0] - 2, rows.shape[1] - 2
    for y in range(1, height + 1):
        west = coins = 0
        for column in range(1, width + 1):
            x = unsigned(column)
            heads, coins = toss(rng, coins, x - 1)
            can_go_east, can_go_north = x < width, y > 1
            # Unlike `and` and `or`, these take no branch, which a coin would often mispredict.
            east = can_go_east & (heads | (not can_go_north))
            north = can_go_north & (not east)
            rows[y, x] = square_cell(north, east, 0, west)
            rows[y - 1, x] |= square_cell(0, 0, north, 0)
            west = east
            if log is not None and east | north:
                cell = y * (width + 2) + x
                record(log, OPEN, cell, cell + 1 if east else cell - width - 2)
