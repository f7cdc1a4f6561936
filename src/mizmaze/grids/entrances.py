"""Where a maze can be entered: the sides of its outline that face open paper."""

import numpy as np

from mizmaze.grids.base import Grid
from mizmaze.grids.curve import Curve
from mizmaze.grids.geometry import cross, dot, lengths, near_pairs, outward, sums, units
from mizmaze.runtime.arrays import Bools, Floats, Ints
from mizmaze.runtime.random import Random, draw

RIGHT, DOWN = np.array([1.0, 0.0]), np.array([0.0, 1.0])

_DEPTH = 0.08  # The share of the maze's length that counts as its end.
_STRIPS = 6  # Each half a cell wide, to either side of a door.
_CLEAR = 5  # Cells of open paper before a door in a curve.
_OVERHANG = 1.35  # How far the outline beside a door may stand out, as on a slope.


class Entrances:
    """The sides of a grid's outline, as places for doors. With no outline, its cells."""

    def __init__(self, grid: Grid, among: Bools | None = None) -> None:
        """Find the sides. `among` flags, in the flat array, the only cells to consider."""
        self.grid = grid
        self.cells, self.sides = grid.outline
        if grid.regions:
            fit = grid.regions.doorways[self.cells % grid.flat.slots, self.sides]
            self.cells, self.sides = self.cells[fit], self.sides[fit]
        if among is not None:
            self.cells, self.sides = self.cells[among[self.cells]], self.sides[among[self.cells]]
        if len(self.cells):
            begins, ends = grid.lattice.gates(self.cells, self.sides)
            self.middles = ((begins + ends) / 2).round(6)
            self.normals = outward(ends - begins).round(6)
        else:
            self.cells = grid.cells() if among is None else np.flatnonzero(among)
            self.middles = grid.lattice.centers(self.cells).round(6)
            self.normals = np.zeros_like(self.middles)
        self._curve = (grid.curve or Curve.of([])).divided(0.25)
        self._edge = np.r_[self.middles, self._curve.points, (grid.ink or Curve.of([])).points]
        low, high = self.middles.min(axis=0), self.middles.max(axis=0)
        self.middle, self._size = (low + high) / 2, high - low
        # The way through runs along the longer side, and downward in a square.
        wide = self._size[0] > self._size[1] + 1e-4
        across, down = map(np.any, self.normals.T)
        self.course = RIGHT if (wide if across == down else across) else DOWN

    def facing(self, direction: Floats, among: Bools | None = None) -> Ints:
        """Which sides face that way with nothing before them, at the very end of the maze."""
        reach = dot(self.middles, direction)
        good = np.ones(len(reach), bool) if among is None else among[self.cells]
        depth = max(_DEPTH * np.ptp(reach[good]), 0.6) if good.any() else 0
        turned = dot(self.normals, direction)
        if self.normals.any():
            good &= turned > 0.45
            clear = good & (reach > self._skyline(direction) - _OVERHANG)
            good = clear if clear.any() or among is not None else good
        if not good.any():
            return np.flatnonzero(reach == reach.max()) if among is None else np.flatnonzero(good)
        good &= reach >= reach[good].max() - depth
        doors = np.flatnonzero(good)
        turned = turned[doors] if self.grid.curve is None else self._turned(doors, direction)
        return np.asarray(doors[turned >= turned.max() - 0.2])

    def _turned(self, doors: Ints, direction: Floats) -> Floats:
        """How well the curve near each side faces that way: poorly on a slope, a tip or a notch."""
        points, middles = self._curve.points, self.middles[doors]
        door, near = near_pairs(middles, points, 0.9)
        normals = sums(
            door, outward(points[self._curve.following[near]] - points[near]), len(doors)
        )
        normals = normals / np.bincount(door, minlength=len(doors)).clip(min=1)[:, None]
        door, near = near_pairs(middles, points, _CLEAR)
        ways = self.normals[doors] if self.grid.flat.follows_curve else units(normals)
        ahead, way = points[near] - middles[door], ways[door]
        blocked = door[(abs(cross(way, ahead)) < 1) & (dot(way, ahead) > _OVERHANG)]
        return np.asarray((dot(normals, direction) - np.isin(range(len(doors)), blocked)).round(6))

    def ends(self) -> tuple[Ints, Ints]:
        """Return the cells at which to start, at the top or left, and those at which to finish."""
        if not len(self.grid.outline[0]):  # On a torus, opposite edges lie side by side.
            first, last = (self._round(self.middle + way * self._size / 4) for way in (-1, 1))
        else:
            first, last = (np.unique(self.cells[self.facing(way * self.course)]) for way in (-1, 1))
        lower, upper = self.grid.sheet_of(first), self.grid.sheet_of(last)
        return first[lower == lower.min()], last[upper == upper.max()]

    def _round(self, place: Floats) -> Ints:
        apart = lengths(self.middles - place).round(6)
        return np.asarray(self.cells[apart <= apart.min() + _DEPTH * self._size.min()])

    def opposite(self, cell: int) -> Ints:
        """Return the starts or the finishes, whichever lie farther from a cell."""
        beyond = dot(self.grid.lattice.centers(np.array([cell])) - self.middle, self.course)[0]
        if self.grid.sheet_count > 1:
            beyond = self.grid.sheet_of(cell) - (self.grid.sheet_count - 1) / 2
        return self.ends()[int(beyond <= 1e-6)]

    def pick(self, rng: Random, start: int = 0, finish: int = 0) -> tuple[int, int]:
        """Return ends for a maze that is not yet carved, where they are not given."""
        choices = self.ends()
        if start or finish:
            choices = (
                np.array([start]) if start else self.opposite(finish),
                np.array([finish]) if finish else self.opposite(start),
            )
        tries = [each[[draw(rng, len(each)) for _ in range(3)]] for each in choices]
        apart = lengths(np.subtract(*map(self.grid.lattice.centers, tries))).round(6)
        return int(tries[0][apart.argmax()]), int(tries[1][apart.argmax()])

    def doors(self, cell: int) -> list[int]:
        """Return a cell's sides on the outline, with the best for a door first."""
        if not len(self.sides):
            return []

        def merit(door: int) -> tuple[bool, float, float]:
            middle, normal = self.middles[door], self.normals[door]
            ahead = self._edge - middle
            blocked = (abs(cross(normal, ahead)) < 0.6) & (dot(ahead, normal) > _OVERHANG)
            onward = dot(normal, self.course) * np.sign(dot(middle - self.middle, self.course))
            return not blocked.any(), float(onward), round(float(lengths(middle - self.middle)), 6)

        doors = sorted(np.flatnonzero(self.cells == cell).tolist(), key=merit, reverse=True)
        return [int(self.sides[door]) for door in doors]

    def _skyline(self, direction: Floats) -> Floats:
        """How far the maze reaches that way before each side, within a cone that opens from it."""
        across = cross(direction, self._edge)
        strips = ((across - across.min()) * 2.001).astype(int) + _STRIPS
        tops = np.full(strips.max() + _STRIPS + 1, -np.inf)
        np.maximum.at(tops, strips, dot(self._edge, direction))
        own, found = strips[: len(self.middles)], np.full(len(self.middles), -np.inf)
        for aside in range(-_STRIPS, _STRIPS + 1):
            np.maximum(found, tops[own + aside] - 0.4 * max(abs(aside) - 1, 0), out=found)
        return found
