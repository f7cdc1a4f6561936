"""Sparseness: fill in dead ends, each back to its junction. A filled cell has no passages."""

import numpy as np

from mizmaze.grids import Grid
from mizmaze.grids.cells import DEGREE, Links, across, way_back
from mizmaze.grids.search import FIRST
from mizmaze.runtime.arrays import Bools, Bytes, Ints
from mizmaze.runtime.compiler import kernel
from mizmaze.runtime.random import Random, shuffle


def thinned(grid: Grid, passages: Bytes, spared: Bools, share: float, rng: Random) -> Bytes:
    """Return the passages without that share of the cells that lead to none of those spared."""
    ends, cells = np.flatnonzero(DEGREE[passages] == 1), passages.copy()
    most = _fill(ends.copy(), passages.copy(), grid.links, spared, rng.copy(), grid.count)
    _fill(ends, cells, grid.links, spared, rng, max(round(share * most), 1))
    return cells


@kernel(cost=3)
def _fill(ends: Ints, cells: Bytes, links: Links, spared: Bools, rng: Random, most: int) -> int:
    """Fill up to `most` cells, from the dead ends in a random order. Returns how many."""
    shuffle(rng, ends)
    filled = 0
    for end in ends:
        cell = end
        while filled < most and DEGREE[cells[cell]] == 1 and not spared[cell]:
            side = int(FIRST[cells[cell]])
            other = across(links, cell, side)
            cells[cell] = 0
            cells[other] ^= 1 << way_back(links, cell, side)
            cell, filled = other, filled + 1
    return filled
