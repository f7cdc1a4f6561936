"""The growing tree: carve from one of the active cells; retire a cell that has nowhere to go."""

import numpy as np

from mizmaze.carvers.carving import PICKS, Carving
from mizmaze.grids.cells import Links, open_wall, unvisited_sides
from mizmaze.runtime.arrays import Bytes, Ints, unsigned
from mizmaze.runtime.compiler import kernel
from mizmaze.runtime.events import OPEN, POP, PUSH, Log, record
from mizmaze.runtime.random import Random, below, pick_side

_NEWEST, _RANDOM, _OLDEST, _MIXED = range(4)  # In the order of PICKS.


def carve(carving: Carving, pick: str = "newest") -> None:
    """Grow the maze from a random cell, choosing among the active cells by `pick`."""
    active = np.empty(carving.grid.count, np.int32)
    active[0] = carving.first_cell()
    _carve(carving.cells, carving.grid.links, carving.rng, active, PICKS.index(pick), carving.log)


@kernel(cost=8)
def _carve(cells: Bytes, links: Links, rng: Random, active: Ints, pick: int, log: Log) -> None:
    oldest, newest = 0, 0
    record(log, PUSH, active[0], active[0])
    while oldest <= newest:
        if pick == _NEWEST or (pick == _MIXED and below(rng, 2)):
            chosen = newest
        elif pick == _OLDEST:
            chosen = oldest
        else:
            chosen = oldest + below(rng, newest - oldest + 1)

        cell = unsigned(active[unsigned(chosen)])
        choices = unvisited_sides(cells, links, cell)
        if choices:
            other = open_wall(cells, links, cell, pick_side(rng, choices))
            newest += 1
            active[unsigned(newest)] = other
            record(log, OPEN, cell, other)
            record(log, PUSH, other, other)
        else:
            record(log, POP, cell, cell)
            if chosen == newest:
                newest -= 1
            else:  # The oldest fills the gap, so the newest stay in order.
                active[unsigned(chosen)] = active[unsigned(oldest)]
                oldest += 1
