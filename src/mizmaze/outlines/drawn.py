"""Fit a lattice to a drawing, whose lines become walls. Gaps are cut where a way must cross one."""

import heapq
import itertools
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from mizmaze.grids import Grid
from mizmaze.grids.clipping import bar, together, without
from mizmaze.grids.curve import Curve
from mizmaze.grids.entrances import Entrances
from mizmaze.grids.geometry import cross, dot, lengths, near_pairs, outward
from mizmaze.grids.pieces import Pieces
from mizmaze.grids.search import breadth_first, label_regions
from mizmaze.runtime.arrays import Floats, Ints

LEAST_PART = 4  # Cells. A smaller part of a drawing is left empty.

_CLEAR, _GATE = 0.32, 0.63  # A pen half a cell wide passes within so much room, beside the walls.
_GAP = 0.76  # The width of a gap in a line.
_SMALL_PART = 0.035  # So is a part with less than this share of the cells, such as an eye.
_CELLS_TO_A_GAP = 15  # With more gaps than this allows, a drawing is in shreds.
_DOORS, _BETWEEN = 20, 0.5  # How many are compared, and the least of the maze between two.
_TURN, _INK = 2, 12  # What a gap's way pays for each, beside its length.


class Drawing(NamedTuple):
    """A picture as its ink, and the floor that the ink encloses."""

    ink: Curve
    floor: Curve

    @classmethod
    def of(cls, ink: Curve) -> "Drawing":
        """Find the floor: within every ring but those that lie on the open page."""
        fine = ink.placed(1000 / ink.size.max())  # For `contains`, which rounds.
        on_page = ~(holes := ink.areas < 0)
        if holes.any():
            on_page &= ~fine.only(holes).contains(fine.points[np.cumsum(ink.counts) - 1])
        return cls(ink, ink.only(~on_page).reversed())

    def placed(self, scale: float, shift: Floats) -> "Drawing":
        """Return it with each point at `point * scale + shift`, rounded as a file keeps it."""
        return Drawing._make(each.placed(scale, shift).rounded(3) for each in self)


def walkable(lattice: Grid, floor: Curve) -> Grid:
    """Return the cells in which a pen has room, with the sides closed that it cannot pass."""
    pieces, cells = Pieces(lattice, floor), lattice.cells()
    scale = min(lattice.layout_class.narrowest + 0.25, 1)
    present = np.zeros(lattice.slots, bool)
    present[cells] = floor.contains(lattice.lattice.centers(cells).round(7))
    present[pieces.cells] = pieces.clearance(pieces.centers) >= _CLEAR

    begins, ends = pieces.begins[pieces.gates], pieces.ends[pieces.gates]
    spokes = (begins + ends) / 2 - pieces.centers[:, None]
    ways = pieces.centers[:, None] + spokes * np.array([0.5, 1])[:, None, None, None]
    sides = np.array([lattice.lattice.side_ends(pieces.cells, side) for side in lattice.sides])
    whole = lengths(sides[:, 1] - sides[:, 0]).T.round(6)
    passes = (pieces.gates >= 0) & (
        lengths(ends - begins).round(6) >= np.minimum(_GATE, 0.8 * whole)
    )
    passes &= pieces.clearance(ways).min(axis=0) >= (_CLEAR - 0.01) * scale
    closed = np.zeros(lattice.slots, np.uint8)
    closed[pieces.cells] = (~passes << np.array(lattice.sides)).sum(axis=1)
    return lattice.masked(present[cells]).closing(closed)


def drawn_grid(lattice: Grid, drawing: Drawing) -> Grid | None:
    """Return the grid of a drawing whose large parts are joined, or None if it has none."""
    if not len(drawing.floor.counts):
        return None
    joiner = Joiner(lattice, drawing)
    sizes = np.bincount(joiner.part)
    sizes[0] = 0
    if sizes.max() < LEAST_PART:
        return None
    is_large = sizes >= max(1.5 * LEAST_PART, _SMALL_PART * sizes.sum())
    waiting = set(np.flatnonzero(is_large).tolist())
    waiting.discard(largest := int(sizes.argmax()))
    joined, reach = [largest], 20 + float(drawing.ink.size.max())
    # A way that starts from a small part would make it a bottleneck.
    while part := joiner.join(
        joined, waiting, lambda cells: 6 / np.sqrt(sizes[joiner.part[cells]]), reach
    ):
        waiting.remove(part)
        joined.append(part)
    if (grid := joiner.grid()) is None or grid.count < _CELLS_TO_A_GAP * (len(joined) - 1):
        return None
    grid.own_ends = far_ends(grid)
    return grid


def far_ends(grid: Grid) -> tuple[int, int] | None:
    """Return two doors that have most of the maze between them, or None if there are none."""
    cells, every, doors = grid.unwalled(), grid.cells(), np.unique((found := Entrances(grid)).cells)
    if len(doors) < 2 or not len(found.sides):
        return None
    ways = np.bitwise_count(cells)
    doors = doors[np.linspace(0, len(doors) - 1, min(len(doors), _DOORS)).astype(int)]
    sample = np.r_[doors, every[:: len(every) // 2000 + 1]]
    steps = np.array(
        [breadth_first(cells, grid.links, [door]).distances()[sample] for door in doors]
    )
    apart, roomy = steps[:, : len(doors)], ways[sample] > 2
    # A cell is between two doors if the way by it is not much longer. Corridors do not count.
    between = ((steps[:, None] + steps <= 1.3 * apart[..., None] + 4) & roomy).sum(axis=2)
    centers = grid.lattice.centers(doors).round(7)
    worth = _worth(found, doors) * (1 - 0.15 * (ways[doors] < 3))
    merits = between * np.sqrt(lengths(centers[:, None] - centers)) * worth * worth[:, None]
    one, other = np.unravel_index(merits.round(6).argmax(), merits.shape)
    if between[one, other] < _BETWEEN * roomy.sum():
        return None
    across, down = centers[other] - centers[one]
    ends = int(doors[one]), int(doors[other])
    return ends if (across if abs(across) > abs(down) else down) > 0 else ends[::-1]


def _worth(found: Entrances, doors: Ints) -> Floats:
    """Weigh each door's cell: it needs room before it for an arrow and a word, at little cost."""
    assert found.grid.ink is not None
    size, worth = found.grid.ink.size, np.zeros(found.grid.slots)
    at = np.isin(found.cells, doors)
    normals, ahead = found.normals[at, None], found.grid.ink.points - found.middles[at, None]
    before = abs(cross(normals, ahead)) < 0.08 * size.max()
    before &= dot(normals, ahead) > 1.5 + 0.06 * size.max()
    # An arrow across the page's shorter side would make the whole picture smaller.
    across = abs(normals[:, 0, int(size[0] > 1.15 * size[1])]) > 0.7
    np.maximum.at(worth, found.cells[at], 1 - 0.4 * before.any(axis=1) - 0.13 * across)
    return np.asarray(worth[doors])


class Joiner:
    """Joins a drawing's parts by gaps in its lines, or by corridors over the open page."""

    def __init__(self, lattice: Grid, drawing: Drawing, outside: float = _INK) -> None:
        """`outside` is what a corridor pays for each step over the open page."""
        self._lattice, self._drawing, self._outside = lattice, drawing, outside
        self.parts = walkable(lattice, drawing.floor)
        self.part = label_regions(self.parts.unwalled(), self.parts.links)[0]
        self._cuts = 0
        self._on_lattice = lattice.blank() == 0
        self._costs = self._step_costs()

    def _step_costs(self) -> Floats:
        """Price each step by what lies round it, so that gaps keep clear of corners and of eyes."""
        lattice, (ink, floor) = self._lattice, self._drawing

        def price(points: Floats) -> Floats:
            inked, on_floor = (each.contains(points).mean(axis=0) for each in (ink, floor))
            return np.asarray(1 + _INK * inked + self._outside * (1 - inked - on_floor))

        cells, costs = lattice.cells(), np.zeros((lattice.slots, len(lattice.sides)))
        centers = lattice.lattice.centers(cells).round(7)
        costs[cells] = price(centers[None])[:, None]
        near = np.unique(near_pairs(ink.divided(0.5).points, centers, 1.6)[1])
        cells, begins = cells[near], centers[near]
        along, aside = np.mgrid[0.1:1:0.2, -0.75:0.8:0.375].reshape(2, -1, 1, 1)
        empty = floor.contains(begins) & (self.part[cells] == 0)
        for side in lattice.sides:
            beyond = lattice.beside(cells, side)
            at = self._on_lattice[beyond]
            step = lattice.lattice.centers(beyond[at]).round(7) - begins[at]
            points = begins[at] + step * along + outward(step) * aside
            costs[cells[at], side] = price(points) + empty[at]
        return costs.round(6)

    def join(
        self, parts: list[int], goals: set[int], tolls: Callable[[Ints], Floats], most: float
    ) -> int:
        """Cut the cheapest way from some parts to one of the goals. Returns that, or 0 for none."""
        lattice = self._lattice
        land = np.flatnonzero(np.isin(self.part, parts))
        beside = self.part[lattice.beside(land[:, None], np.array(lattice.sides))]
        shore = land[(beside != self.part[land, None]).any(axis=1)]
        starts = dict(zip(shore.tolist(), tolls(shore).round(6).tolist(), strict=True))
        if not (way := self._cheapest(starts, goals, most)):
            return 0
        for begin, end in _straight_runs(lattice.lattice.centers(np.array(way)).round(7)):
            # No two cuts have one width, since edges that lay on each other could not be clipped.
            self._cuts += 1
            width = _GAP + 0.004 * (self._cuts % 9)
            gap = bar(begin, end, width, width / 2 - 0.04).rounded(3)
            self._drawing = Drawing(
                without(self._drawing.ink, gap), together(self._drawing.floor, gap)
            )
        self.part[way[1:-1]] = -1
        return int(self.part[way[-1]])

    def _cheapest(self, starts: dict[int, float], goals: set[int], most: float) -> list[int]:
        """Find the cells of a way over no other part, by Dijkstra's method."""
        lattice, sides = self._lattice, np.array(self._lattice.sides)
        turning = _TURN * (not lattice.layout_class.zigzags)
        waiting, came = [(cost, cell, -1, 0) for cell, cost in starts.items()], dict[int, int]()
        heapq.heapify(waiting)
        while waiting and goals and waiting[0][0] <= most:
            cost, cell, heading, before = heapq.heappop(waiting)
            if cell in came:
                continue
            came[cell] = before
            if self.part[cell] in goals:
                way = [cell]
                while came[way[-1]]:
                    way.append(came[way[-1]])
                return way[::-1]
            for side, other in enumerate(lattice.beside(np.array(cell), sides).tolist()):
                if self._on_lattice[other] and (not self.part[other] or self.part[other] in goals):
                    step = self._costs[cell, side] + turning * (heading not in (side, -1))
                    heapq.heappush(waiting, (cost + step, other, side, cell))
        return []

    def grid(self) -> Grid | None:
        """Return the largest part of the drawing as it is now cut, with its ink."""
        ink, floor = (each.rounded(3) for each in self._drawing)
        grid = walkable(self._lattice, floor) if self._cuts else self.parts
        part = label_regions(grid.unwalled(), grid.links)[0][grid.lattice_cells()]
        mask = part == np.bincount(part, part > 0).argmax()
        if mask.sum() < LEAST_PART or not part.any():
            return None
        return grid.masked(mask, floor).closing(grid.closed).inked(ink)


def _straight_runs(points: Floats) -> Iterator[tuple[Floats, Floats]]:
    steps = np.diff(points, axis=0)
    corners = points[np.r_[True, abs(cross(steps[:-1], steps[1:])) > 1e-4, True]]
    return itertools.pairwise(corners)
