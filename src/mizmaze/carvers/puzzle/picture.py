"""A route that fills a picture, among decoys that look just like it.

On squares this is Okamoto and Uehara's way round a spanning tree of blocks of four cells, grown by
detours. Such a route has no dead ends, so the decoys are grown alike and have only one each.
"""

import itertools
import math
from collections.abc import Iterator

import numpy as np

from mizmaze.carvers.carving import Carving
from mizmaze.carvers.puzzle.detours import lengthened
from mizmaze.errors import InputError
from mizmaze.grids import Grid
from mizmaze.grids.geometry import lengths
from mizmaze.grids.search import breadth_first, label_regions
from mizmaze.runtime.arrays import Bools, Bytes, Ints
from mizmaze.runtime.random import draw

_TRIED_CELLS, _FEWEST_TRIES = 300_000, 30
_SKIPPED = 7  # The most steps of the way that give place to a new part.
_DECOY = 60, 200  # The fewest and most cells that one aims for.


class _Lanes:
    """A grid as a graph of neighbors, in which paths are lengthened by detours."""

    def __init__(self, grid: Grid) -> None:
        cells, blank = grid.cells(), grid.blank()
        beyond = grid.all_neighbors(cells).tolist()
        self.graph = {
            cell: [other for other in others if not blank[other]]
            for cell, others in zip(cells.tolist(), beyond, strict=True)
        }
        self.longest = 4 if grid.layout_class.zigzags else 2
        x, y = grid.positions(cells)
        numbers = (y // 2 * grid.width + x // 2).tolist()
        self.blocks = dict(zip(self.graph, numbers, strict=True)) if grid.tiled else None

    def filling(self, carving: Carving, path: list[int], free: set[int], most: float) -> list[int]:
        """Return the path with its detours: by whole blocks where it can, and then in any way."""
        path = lengthened(path, self.graph, free, carving.rng, most, self.longest, self.blocks)
        if self.blocks and most == math.inf:
            return lengthened(path, self.graph, free, carving.rng, most, self.longest)
        return path

    def entries(
        self, way: list[int], untried: set[int], free: set[int]
    ) -> Iterator[tuple[int, int, list[int]]]:
        """Two steps of the way and two free cells that join them, in the roomiest parts first."""
        graph, steps = self.graph, {cell: step for step, cell in enumerate(way)}

        def room(cell: int) -> int:
            return len(free.intersection(far for near in graph[cell] for far in graph[near]))

        for one in sorted(untried, key=lambda cell: (-room(cell), cell)):
            for other in filter(free.__contains__, graph[one]):
                for before, after in itertools.product(graph[one], graph[other]):
                    if 0 < steps.get(after, -1) - steps.get(before, len(way)) <= _SKIPPED:
                        yield steps[before], steps[after], [one, other]


def way_filling(carving: Carving, start: int, finish: int, hidden: Bools) -> Ints:
    """Return the cells from start to finish, by way of nearly all the hidden ones."""
    grid, inside = carving.grid, np.flatnonzero(hidden)
    lanes, direct = _Lanes(grid), _through(grid, start, finish, hidden)
    free = set(inside.tolist()).difference(direct)
    way = lanes.filling(carving, direct, free, math.inf)
    # Detours leave out any part that the way passes at a corner, so try going into each of those.
    tried: set[int] = set()
    for _ in range(_TRIED_CELLS // len(inside) + _FEWEST_TRIES):
        if not (entry := next(lanes.entries(way, free - tried, free), None)):
            break
        first, last, through = entry
        left = free.difference(through).union(
            cell for cell in way[first + 1 : last] if hidden[cell]
        )
        other = lanes.filling(carving, [*way[: first + 1], *through, *way[last:]], left, math.inf)
        if len(left) < len(free):
            way, free = other, left
        else:
            tried.add(through[0])
    return np.array(way)


def grow_lookalikes(carving: Carving, way: Ints) -> None:
    """Beside each cell of the maze in turn, begin a decoy, and lengthen it as the route was."""
    grid, cells, rng = carving.grid, carving.cells, carving.rng
    lanes, free, shore = _Lanes(grid), set(np.flatnonzero(cells == 0).tolist()), way.tolist()
    for whole_blocks in True, False:
        waiting = shore[:]
        while waiting:
            place = draw(rng, len(waiting))
            fork, waiting[place] = waiting[place], waiting[-1]
            waiting.pop()
            stubs = [
                [one, other]
                for one in lanes.graph[fork]
                for other in lanes.graph[one]
                if {one, other} <= free
                and not (whole_blocks and lanes.blocks and lanes.blocks[one] != lanes.blocks[other])
            ]
            if stubs:
                free.difference_update(stub := stubs[draw(rng, len(stubs))])
                decoy = lanes.filling(carving, stub, free, _DECOY[0] + draw(rng, _DECOY[1]))
                carving.lay(np.array([fork, *decoy]))
                waiting += decoy
                shore += decoy


def _through(grid: Grid, start: int, finish: int, hidden: Bools) -> list[int]:
    """Return a short way from the start through each part of the picture to the finish."""
    part = label_regions(_without(grid, ~hidden), grid.links)[0]
    part[np.bincount(part)[part] < 4] = 0
    taken, way = np.zeros(grid.slots, bool), [start]

    def leg(firsts: Ints, goals: Bools, barred: Bools) -> list[int]:
        cells = _without(grid, barred & ~goals)
        tree = breadth_first(cells, grid.links, firsts, np.flatnonzero(goals).tolist())
        if not tree.goal:
            raise InputError("no way leads from these ends through the picture; choose others")
        return [int(cell) for cell in tree.way_to(tree.goal)]

    last = np.arange(grid.slots) == finish
    for goals in *(part == each for each in _tour(grid, part, start, finish)), last:
        if goals[way[-1]]:
            continue
        here = (part == part[way[-1]]) & (part > 0)
        taken[way] = True
        # It leaves some way from where it came in, so that detours have a stretch to begin from.
        apart = breadth_first(_without(grid, ~here), grid.links, way[-1:]).distances()
        exits = np.flatnonzero(apart >= min(apart.max(), _SKIPPED))
        taken[exits] = False
        barred = taken | last | ((part > 0) & (apart < apart[exits].min()))
        onward = leg(exits, goals, barred)
        way += leg(np.array(way[-1:]), np.arange(grid.slots) == onward[0], ~here)[1:] + onward[1:]
    return way


def _tour(grid: Grid, part: Ints, start: int, finish: int) -> list[int]:
    """The parts in a short order: turn any stretch round for as long as that helps (2-opt)."""
    parts = np.unique(part[part > 0]).tolist()
    groups = [[start], *(np.flatnonzero(part == each) for each in parts), [finish]]
    places = np.array([grid.lattice.centers(np.array(cells)).mean(axis=0) for cells in groups])
    apart, order = lengths(places[:, None] - places).round(4).tolist(), [*range(len(groups))]
    shortened = True
    while shortened:
        shortened = False
        for first, last in itertools.combinations(range(1, len(order) - 1), 2):
            before, one, other, after = order[first - 1], order[first], *order[last : last + 2]
            now = apart[before][one] + apart[other][after]
            if apart[before][other] + apart[one][after] < now - 1e-6:
                order[first : last + 1], shortened = order[first : last + 1][::-1], True
    return [parts[each - 1] for each in order[1:-1]]


def _without(grid: Grid, barred: Bools) -> Bytes:
    return grid.masked((~barred & (grid.blank() == 0))[grid.lattice_cells()]).unwalled()
