"""Kruskal's algorithm: take the walls in random order, and open each that joins two sets.

The order comes from a random weight on every wall, so the maze is the minimum spanning tree.
"""

import numpy as np

from mizmaze.carvers import boruvka
from mizmaze.carvers.job import Job
from mizmaze.kernels.cells import OUTSIDE, Bytes, Ints, Links, across, index, open_wall
from mizmaze.kernels.compiler import kernel
from mizmaze.kernels.events import KEEP, OPEN, Log, note
from mizmaze.kernels.random import Random, word
from mizmaze.kernels.sets import unite
from mizmaze.kernels.walls import Walls, cell_and_side, ticket

_FEW = 20_000  # Walls whose sets stay in the processor's cache.


def carve(job: Job) -> None:
    """Carve. On a large grid, most walls are settled beforehand with the same outcome."""
    cells, links = job.cells, job.grid.links
    room = job.grid.count * len(links.sides) // 2 + 1
    walls = Walls(np.empty(room, np.int64), np.empty(room, np.int32), np.empty(room, np.int32))
    walls, sets = walls.first(_weigh(cells, links, job.rng, walls)), len(cells)
    while len(walls.ticket) > _FEW and job.log is None:
        walls, sets = boruvka.settle(cells, links, walls, sets)
    _join(np.argsort(walls.ticket), walls, np.arange(sets, dtype=np.int32), cells, links, job.log)


@kernel(cost=5)
def _weigh(cells: Bytes, links: Links, rng: Random, walls: Walls) -> int:
    count = 0
    for cell in range(len(cells)):
        if not cells[cell] & OUTSIDE:
            for side in range(len(links.sides)):
                other = across(links, cell, side)
                if other > cell and not cells[other] & OUTSIDE:
                    walls.ticket[index(count)] = ticket(word(rng), cell, side)
                    walls.one[index(count)], walls.other[index(count)] = cell, other
                    count += 1
    return count


@kernel(cost=3)
def _join(order: Ints, walls: Walls, sets: Ints, cells: Bytes, links: Links, log: Log) -> None:
    for wall in order:
        cell, side = cell_and_side(walls.ticket[wall])
        if unite(sets, walls.one[wall], walls.other[wall]):
            open_wall(cells, links, cell, side)
            note(log, OPEN, cell, across(links, cell, side))
        else:
            note(log, KEEP, cell, across(links, cell, side))
