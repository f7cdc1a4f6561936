"""Braiding: remove dead ends by opening a second way out of them, which makes loops."""

import numpy as np

from mizmaze.carvers.carving import Carving
from mizmaze.grids.cells import DEGREE, OUTSIDE, Links, across, open_wall
from mizmaze.runtime.arrays import Bytes, Ints
from mizmaze.runtime.compiler import kernel
from mizmaze.runtime.events import OPEN, Log, record
from mizmaze.runtime.random import Random, pick_side, shuffle


def braid(carving: Carving, share: float) -> None:
    """Remove that share of the dead ends that have another neighbor."""
    grid, cells, rng, log, _ = carving
    ends = np.flatnonzero(DEGREE[cells] == 1)
    neighbors = sum(cells[grid.neighbors(ends, side)] < OUTSIDE for side in grid.sides)
    ends = ends[np.asarray(neighbors) > 1]
    _braid(ends, cells, grid.links, rng, round(share * len(ends)), log)


@kernel(cost=10)
def _braid(ends: Ints, cells: Bytes, links: Links, rng: Random, left: int, log: Log) -> None:
    shuffle(rng, ends)
    for cell in ends:
        if left <= 0:
            return
        if DEGREE[cells[cell]] != 1:
            continue
        to_ends, to_others = 0, 0
        for side in range(len(links.sides)):
            beyond = cells[across(links, cell, side)]
            if not (cells[cell] >> side & 1 or beyond & OUTSIDE):
                if DEGREE[beyond] == 1:
                    to_ends |= 1 << side
                else:
                    to_others |= 1 << side

        # Joining two dead ends removes both for one loop, unless only one is still to go.
        both = to_ends != 0 and (left > 1 or not to_others)
        other = open_wall(cells, links, cell, pick_side(rng, to_ends if both else to_others))
        record(log, OPEN, cell, other)
        left -= 2 if both else 1
