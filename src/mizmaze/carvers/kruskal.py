"""Kruskal's algorithm: take the walls in random order, and open each that joins two sets.

The order comes from a random weight on every wall, so the maze is the minimum spanning tree.
"""

import numpy as np

from mizmaze.carvers import boruvka
from mizmaze.carvers.carving import Carving
from mizmaze.carvers.walls import Walls, cell_and_side, weigh
from mizmaze.grids.cells import Links, across, open_wall
from mizmaze.runtime.arrays import Bytes, Ints
from mizmaze.runtime.compiler import kernel
from mizmaze.runtime.events import KEEP, OPEN, Log, record
from mizmaze.runtime.sets import union


def carve(carving: Carving) -> None:
    """Carve. On a large grid, most walls are settled beforehand with the same outcome."""
    cells, links = carving.cells, carving.grid.links
    if carving.log is None and carving.grid.count > boruvka.FEW:
        walls, sets = boruvka.settle(carving)
    else:
        walls, sets = weigh(cells, links, carving.rng, range(len(cells))), len(cells)
    order = np.argsort(walls.sort_key)
    _join(order, walls, np.arange(sets, dtype=np.int32), cells, links, carving.log)


@kernel(cost=3)
def _join(order: Ints, walls: Walls, sets: Ints, cells: Bytes, links: Links, log: Log) -> None:
    for wall in order:
        cell, side = cell_and_side(walls.sort_key[wall])
        if union(sets, walls.one[wall], walls.other[wall]):
            open_wall(cells, links, cell, side)
            record(log, OPEN, cell, across(links, cell, side))
        else:
            record(log, KEEP, cell, across(links, cell, side))
