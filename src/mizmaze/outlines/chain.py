"""Join a text's letters in one chain, so that any way from first to last passes all in order."""

import heapq
import itertools
import math
from collections.abc import Iterator

import numpy as np

from mizmaze.grids import Grid
from mizmaze.grids.cells import ABSENT
from mizmaze.grids.curve import Curve
from mizmaze.grids.entrances import DOWN, RIGHT, Entrances
from mizmaze.grids.geometry import dot, lengths
from mizmaze.grids.search import label_regions
from mizmaze.outlines.bridges import join_islands
from mizmaze.outlines.cells import covered
from mizmaze.outlines.text import Lettering
from mizmaze.outlines.trace import united
from mizmaze.runtime.arrays import Floats, Ints

_DETAIL = 256  # Pixels to the em, at which letters that overlap are made one.
_BRIDGE = -1  # In place of an island's number.
_STALK = 3  # The longest bridge from an accent that is better than one by way of another.
_SAMPLES = np.array(list(itertools.product((-0.4, 0, 0.4), repeat=2)))  # Of the ink in a cell.
_TURN = 2  # What a bend in a bridge costs, in cells.


def lettered(lattice: Grid, words: Lettering, scale: float, shift: Floats) -> Grid:
    """The lattice in the shape of the words, with its own ends on the first letter and the last."""
    grid = covered(lattice, united(words.whole, _DETAIL).placed(scale, shift))
    grid = _mended(grid, [each.placed(scale, shift) for each in words.letters])
    island = label_regions(grid.unwalled(), grid.links)[0]
    cells = grid.cells()
    centers = grid.lattice.centers(cells).round(7)
    bodies: list[Ints] = []  # The letters' cells, without those of dots and accents.
    hosts: dict[int, int] = {}
    chain: dict[int, None] = {}  # The islands that have a body, in order.
    for letter in (each.placed(scale, shift) for each in words.letters):
        near = ((centers >= letter.bounds[0]) & (centers <= letter.bounds[1])).all(axis=1)
        inside = letter.contains(centers[near])
        own, places = cells[near][inside], centers[near][inside]
        for body in _bodies(island[own], places, words.backwards):
            bodies.append(own[island[own] == body])
            hosts |= dict.fromkeys(island[own].tolist(), body)
            chain[body] = None

    builder = _Builder(grid, island)
    joined = {body: {body} for body in chain}
    for accent in sorted(hosts.keys() - chain, reverse=True):  # From the lowest, as they may stack.
        if not builder.bridge(accent, {hosts[accent]}, low=False, most=_STALK):
            builder.bridge(accent, joined[hosts[accent]], low=False)
        joined[hosts[accent]].add(accent)
    for one, other in itertools.pairwise(chain):
        builder.bridge(one, {other}, low=True)
    grid = join_islands(grid.masked(island[grid.lattice_cells()] != 0, grid.curve))
    if len(bodies) > 1:
        grid.own_ends = _ends(grid, bodies[0], bodies[-1], -RIGHT if words.backwards else RIGHT)
    return grid


def _mended(grid: Grid, letters: list[Curve]) -> Grid:
    """Return where a thin stroke slips between cells, add one, so that no letter falls apart."""
    island = label_regions(grid.unwalled(), grid.links)[0]
    cells = grid.masked(None).cells()
    centers = grid.lattice.centers(cells).round(7)
    for letter in letters:
        near = ((centers >= letter.bounds[0]) & (centers <= letter.bounds[1])).all(axis=1)
        inside = letter.contains(centers[near])
        own = set(island[cells[near][inside]].tolist()) - {0}
        if len(own) <= np.count_nonzero(letter.areas > 0):
            continue
        spare = cells[near][island[cells[near]] == 0]
        places = grid.lattice.centers(spare).round(7)[:, None] + _SAMPLES
        ink = letter.contains(places.reshape(-1, 2)).reshape(-1, len(_SAMPLES)).sum(axis=1)
        for cell in spare[np.argsort(-ink, kind="stable")[: np.count_nonzero(ink)]]:
            beside = [grid.neighbors(np.array([cell]), side)[0] for side in grid.sides]
            if len(shores := set(island[beside].tolist()) - {0}) > 1 and shores <= own:
                island[np.isin(island, list(shores))] = island[cell] = min(shores)
    return grid.masked(island[grid.lattice_cells()] != 0, grid.curve)


def _bodies(islands: Ints, places: Floats, backwards: bool) -> list[int]:
    """Return the islands of a letter's cells that are no dots or accents, in reading order."""
    parts = {part: places[islands == part] for part in np.unique(islands).tolist()}
    heights = {part: np.ptp(each[:, 1]) + 1 for part, each in parts.items()}
    tall = [part for part in parts if heights[part] > 0.6 * max(heights.values())]
    return sorted(tall, key=lambda part: parts[part][:, 0].min(), reverse=backwards)


class _Builder:
    """Builds bridges that touch no third island. `island` numbers the land, and is kept true."""

    def __init__(self, grid: Grid, island: Ints) -> None:
        self._grid, self._island, self._blank = grid, island, grid.masked(None).blank()

    def bridge(self, one: int, others: set[int], low: bool, most: float = math.inf) -> bool:
        """Build one of the shortest, if there is any: the middle one, or one near the lowest."""
        came: dict[int, int] = {}
        if landings := sorted(self._landings(one, others, came, most), reverse=True):
            # One that is flush with the foot of a letter would look like a part of it.
            cell = landings[int(len(landings) > 2) if low else len(landings) // 2]
            while cell:
                self._island[cell], cell = _BRIDGE, came[cell]
        return bool(landings)

    def _landings(
        self, one: int, others: set[int], came: dict[int, int], best: float
    ) -> Iterator[int]:
        """Yield the last cells of the shortest bridges, by Dijkstra's method."""
        grid, island, step = self._grid, self._island, self._grid.links.step
        land = np.flatnonzero(island == one)
        waiting = [
            (0, int(cell), side, 0)
            for side in grid.sides
            for cell in grid.neighbors(land, side)
            if not island[cell]
        ]
        heapq.heapify(waiting)
        while waiting and waiting[0][0] <= best:
            cost, cell, heading, before = heapq.heappop(waiting)
            if cell in came or self._blank[cell] == ABSENT:
                continue
            beyond = cell + (step if step.ndim == 1 else step[grid.links.kind[cell]])
            shores = set(island[beyond].tolist()) - {0}
            if shores - others - {one} or (before and one in shores):
                continue
            came[cell] = before
            if others & shores:
                best = cost
                yield cell
            for side, onward in enumerate(beyond.tolist()):
                turning = _TURN * (side != heading and step.ndim == 1)
                if not island[onward]:
                    heapq.heappush(waiting, (cost + 1 + turning, onward, side, cell))


def _ends(grid: Grid, first: Ints, last: Ints, reading: Floats) -> tuple[int, int] | None:
    """The two doors on those letters that lie farthest apart, at their outer sides if possible."""
    entrances = Entrances(grid)
    wide = bool(dot(entrances.course, RIGHT))
    choices = []
    for letter, way in (first, -1), (last, 1):
        among = np.zeros(grid.slots, bool)
        among[letter] = True
        directions = (reading, DOWN, -DOWN) if wide else (DOWN, reading, -DOWN)
        facing = (entrances.facing(way * direction, among) for direction in directions)
        if (doors := next(filter(len, facing), None)) is None:
            return None
        choices.append(doors)
    starts, finishes = choices
    apart = lengths(entrances.middles[starts, None] - entrances.middles[finishes]).round(6)
    start, finish = np.unravel_index(apart.argmax(), apart.shape)
    return int(entrances.cells[starts[start]]), int(entrances.cells[finishes[finish]])
