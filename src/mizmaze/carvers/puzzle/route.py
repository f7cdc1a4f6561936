"""A route that wanders all over the maze, and leaves room beside it for decoys.

The grid is cut into patches, each a tiny maze. A path through the patches takes detours until it
has met as many as is wanted, and the route follows it from patch to patch.
"""

import itertools
from collections import defaultdict

import numpy as np

from mizmaze.carvers.carving import Carving, scramble
from mizmaze.carvers.puzzle.detours import Graph, lengthened
from mizmaze.carvers.puzzle.growth import Growth
from mizmaze.grids import Grid
from mizmaze.grids.cells import VISITED
from mizmaze.grids.search import breadth_first, way_between
from mizmaze.runtime.arrays import Ints
from mizmaze.runtime.random import Random

_PATCH = 12  # Cells.
_MOST_PATCHES = 30_000


def wandering(carving: Carving, start: int, finish: int, share: float) -> Ints:
    """Return the cells from start to finish, by way of about that share of the patches."""
    grid, rng = carving.grid, carving.rng
    scramble(others := grid.cells(), rng)
    count = min(max(grid.count // _PATCH, min(grid.count // 6, 16)), _MOST_PATCHES)
    seeds = np.array(list(dict.fromkeys([start, finish, *others[:count].tolist()])))
    cells = carving.cells.copy()
    cells[seeds] |= VISITED
    Growth(Carving(grid, cells, rng)).grow(seeds)
    patch = breadth_first(cells, grid.links, seeds).origins()

    doors = _doors(grid, patch, rng)
    graph = defaultdict(list)
    for one, other in doors:
        graph[one].append(other)
    path = _shortest(graph, 0, int(patch[finish]))
    free = set(range(len(seeds))).difference(path)
    path = lengthened(path, graph, free, rng, share * len(seeds) - len(path))
    for step in itertools.pairwise(path):
        for cell, side in doors[step], doors[step[::-1]]:
            cells[cell] |= 1 << side
    return way_between(cells, grid.links, start, finish)


def _doors(grid: Grid, patch: Ints, rng: Random) -> dict[tuple[int, int], tuple[int, int]]:
    """For each patch and each that it touches, the cell and side of one random wall between."""
    cells, count = grid.cells(), len(grid.sides)
    walls = [
        cells[patch[grid.neighbors(cells, side)] > patch[cells]] * count + side
        for side in grid.sides
    ]
    scramble(mixed := np.concatenate(walls), rng)
    near, sides = np.divmod(mixed, count)
    pairs = patch[near].astype(np.int64) << 31 | patch[grid.neighbors(near, sides)]
    chosen = np.sort(np.unique(pairs, return_index=True)[1])
    near, sides = near[chosen], sides[chosen]
    far, backs = grid.neighbors(near, sides), grid.ways_back(near, sides)
    rows = np.c_[
        patch[np.r_[near, far]], patch[np.r_[far, near]], np.r_[near, far], np.r_[sides, backs]
    ]
    return {(one, other): (cell, side) for one, other, cell, side in rows.tolist()}


def _shortest(graph: Graph, first: int, last: int) -> list[int]:
    came, reached = {first: first}, [first]
    for node in reached:
        for other in graph[node]:
            if other not in came:
                came[other] = node
                reached.append(other)
    path = [last]
    while path[-1] != first:
        path.append(came[path[-1]])
    return path[::-1]
