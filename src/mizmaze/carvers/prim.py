"""Prim's algorithm: join a random cell of the frontier to the maze, and widen the frontier."""

import numpy as np

from mizmaze.carvers.carving import Carving
from mizmaze.grids.cells import Links, across, carved_sides, open_wall
from mizmaze.runtime.arrays import Bytes, Ints, append_if, unsigned
from mizmaze.runtime.compiler import kernel
from mizmaze.runtime.events import OPEN, PUSH, Log, record
from mizmaze.runtime.random import Random, below, pick_side

_IN_FRONTIER = 1  # Kept in the cell's own byte, which has no passages yet.


def carve(carving: Carving) -> None:
    """Grow the maze from a random cell."""
    frontier = np.empty(carving.grid.count + 1, np.int32)
    _carve(
        carving.cells, carving.grid.links, carving.rng, frontier, carving.first_cell(), carving.log
    )


@kernel(cost=8)
def _carve(cells: Bytes, links: Links, rng: Random, frontier: Ints, cell: int, log: Log) -> None:
    size = 0
    while True:
        # The new cell's unvisited neighbors join the frontier.
        for side in range(len(links.sides)):
            other = across(links, cell, side)
            new = cells[other] == 0
            cells[other] |= new * _IN_FRONTIER
            size = append_if(frontier, size, other, new)
            if log is not None and new:
                record(log, PUSH, other, other)
        if not size:
            return

        chosen = below(rng, size)
        cell = unsigned(frontier[chosen])
        size -= 1
        frontier[chosen] = frontier[unsigned(size)]

        side = pick_side(rng, carved_sides(cells, links, cell))
        cells[cell] = 0
        record(log, OPEN, across(links, cell, side), cell)
        open_wall(cells, links, cell, side)
