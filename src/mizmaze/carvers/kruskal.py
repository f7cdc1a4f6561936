"""Kruskal's algorithm: take the walls in random order, and open each that joins two sets.

The order comes from a random weight on every wall, so the maze is the minimum spanning tree.
"""

import numpy as np

from mizmaze.carvers import boruvka
from mizmaze.carvers.job import Job
from mizmaze.kernels.cells import Bytes, Ints, Links, across, open_wall
from mizmaze.kernels.compiler import kernel
from mizmaze.kernels.events import KEEP, OPEN, Log, note
from mizmaze.kernels.sets import unite
from mizmaze.kernels.walls import Walls, cell_and_side, weigh


def carve(job: Job) -> None:
    """Carve. On a large grid, most walls are settled beforehand with the same outcome."""
    cells, links = job.cells, job.grid.links
    if job.log is None and job.grid.count > boruvka.FEW:
        walls, sets = boruvka.settle(job)
    else:
        walls, sets = weigh(cells, links, job.rng, range(len(cells))), len(cells)
    _join(np.argsort(walls.ticket), walls, np.arange(sets, dtype=np.int32), cells, links, job.log)


@kernel(cost=3)
def _join(order: Ints, walls: Walls, sets: Ints, cells: Bytes, links: Links, log: Log) -> None:
    for wall in order:
        cell, side = cell_and_side(walls.ticket[wall])
        if unite(sets, walls.one[wall], walls.other[wall]):
            open_wall(cells, links, cell, side)
            note(log, OPEN, cell, across(links, cell, side))
        else:
            note(log, KEEP, cell, across(links, cell, side))
