"""The growing tree: carve from one of the active cells; retire a cell that has nowhere to go."""

import numpy as np

from mizmaze.algorithms import PICKS
from mizmaze.carvers.job import Job
from mizmaze.kernels.cells import Bytes, Ints, Links, index, open_wall, unvisited_sides
from mizmaze.kernels.compiler import kernel
from mizmaze.kernels.events import OPEN, POP, PUSH, Log, note
from mizmaze.kernels.random import Random, below, pick_side

_NEWEST, _RANDOM, _OLDEST, _MIXED = range(4)  # In the order of PICKS.


def carve(job: Job, pick: str = "newest") -> None:
    """Grow the maze from a random cell, choosing among the active cells by `pick`."""
    active = np.empty(job.grid.count, np.int32)
    active[0] = job.first_cell()
    _carve(job.cells, job.grid.links, job.rng, active, PICKS.index(pick), job.log)


@kernel(cost=8)
def _carve(cells: Bytes, links: Links, rng: Random, active: Ints, pick: int, log: Log) -> None:
    oldest, newest = 0, 0
    note(log, PUSH, active[0], active[0])
    while oldest <= newest:
        if pick == _NEWEST or (pick == _MIXED and below(rng, 2)):
            chosen = newest
        elif pick == _OLDEST:
            chosen = oldest
        else:
            chosen = oldest + below(rng, newest - oldest + 1)

        cell = index(active[index(chosen)])
        choices = unvisited_sides(cells, links, cell)
        if choices:
            other = open_wall(cells, links, cell, pick_side(rng, choices))
            newest += 1
            active[index(newest)] = other
            note(log, OPEN, cell, other)
            note(log, PUSH, other, other)
        else:
            note(log, POP, cell, cell)
            if chosen == newest:
                newest -= 1
            else:  # The oldest fills the gap, so the newest stay in order.
                active[index(chosen)] = active[index(oldest)]
                oldest += 1
