"""Join a mask's islands by the shortest bridges that make them one."""

import numpy as np

from mizmaze.grids import Grid
from mizmaze.grids.search import START, breadth_first, label_regions
from mizmaze.runtime.sets import union


def join_islands(grid: Grid) -> Grid:
    """Grow all islands at once; where two meet is a possible bridge. Build the shortest first."""
    island, count = label_regions(grid.unwalled(), grid.links)
    if count < 2:
        return grid
    land = island > 0
    everywhere = grid.masked(None).unwalled()
    growth = breadth_first(everywhere, grid.links, np.flatnonzero(land))
    growth.spread(island)
    distance = growth.distances()

    one = np.repeat(grid.lattice_cells(), len(grid.sides))
    other = grid.neighbors(one, np.tile(grid.sides, grid.lattice_count))
    meet = (island[one] < island[other]) & (island[one] > 0)
    one, other = one[meet], other[meet]

    # Of the equally short bridges between two islands, the middle one looks the most natural.
    spans = np.stack([distance[one] + distance[other], island[one], island[other]], axis=1)
    counts = np.unique(spans, axis=0, return_counts=True)[1]
    middles = np.lexsort(spans.T[::-1])[np.cumsum(counts) - 1 - counts // 2]

    sets = np.arange(count + 1, dtype=np.int64)
    for bridge in middles:
        if union(sets, int(island[one[bridge]]), int(island[other[bridge]])):
            for cell in one[bridge], other[bridge]:
                while growth.came[cell] != START:
                    land[cell] = True
                    cell = grid.neighbors(cell, growth.came[cell])
    return grid.masked(land[grid.lattice_cells()], grid.curve)
