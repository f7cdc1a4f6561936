"""Rings round a central cell. A position is `place,ring`; places run clockwise from the top."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from mizmaze.errors import InputError
from mizmaze.grids.base import FIRST_CELL, NOWHERE, OUTDOORS, Grid, RingGrid
from mizmaze.grids.cells import Links
from mizmaze.grids.layout import Layout
from mizmaze.runtime.arrays import Bools, Bytes, Floats, Ints

# A ring's cell has five sides at most. The central cell uses all six, each facing outward.
OUT, SECOND_OUT, CLOCKWISE, IN, COUNTERCLOCKWISE = range(5)

_CENTER = 0.65  # The central cell's radius; rings are 1 thick.
_WIDEST = 1.5  # A ring doubles its cells where they would be wider than this.


class PolarLayout(Layout):
    """The layout of rings, which are one unit thick."""

    grid: "PolarGrid"
    title = "Round"
    shape = "circle"
    narrowest = _CENTER
    exact: ClassVar = {"circle": 19}

    @classmethod
    def size_within(cls, across: float, down: float) -> tuple[float, float]:
        rings = min(across, down) / 2 + 0.5
        return rings, rings

    @classmethod
    def size_for(cls, kind: type[Grid], cells: float, aspect: float) -> tuple[int, int]:
        near = round(math.sqrt(cells / math.pi) + 0.5)
        sizes = [(rings, rings) for rings in range(max(near - 2, 2), near + 4)]
        return min(sizes, key=lambda size: abs(math.log(kind(*size).count / cells)))

    def _point(self, radius: ArrayLike, turns: Floats) -> Floats:
        angle = turns * math.tau
        offset = np.stack([np.sin(angle), -np.cos(angle)], axis=-1) * np.asarray(radius)[..., None]
        return np.asarray(offset + self.grid.height - 1 + _CENTER)

    def _middles(self, cells: Ints) -> tuple[Floats, Floats]:
        """Return each center's distance from the middle, and its angle in turns."""
        place, ring = self.grid.positions(cells)
        return np.where(ring, ring + _CENTER - 0.5, 0), (place + 0.5) / self.grid.lengths[ring]

    def centers(self, cells: Ints) -> Floats:
        return self._point(*self._middles(cells))

    def _corner(self, cells: Ints, side: int) -> tuple[Floats, Floats]:
        """Where a side begins, as radius and turns. A side that a cell lacks has no length."""
        place, ring = self.grid.positions(cells)
        inward = np.where(ring, (0, 0, 0, 1, 1, 0)[side], 0)
        along = np.where(ring, (0, 1 / self.grid.split(ring), 1, 1, 0, 0)[side], side / 6)
        return ring + _CENTER - inward, (place + along) / self.grid.lengths[ring]

    def corners(self, cells: Ints, side: int) -> Floats:
        return self._point(*self._corner(cells, side))

    def side_bends(self, cells: Ints, side: int) -> Floats:
        sense = np.where(cells == FIRST_CELL, 1, (1, 1, 0, -1, 0, 0)[side])
        return np.asarray(self._corner(cells, side)[0] * sense)

    def bounds(self) -> tuple[Floats, Floats]:
        if self.grid.mask is not None:
            return super().bounds()
        return np.zeros(2), np.full(2, 2 * (self.grid.height - 1 + _CENTER))

    def track(self, cells: Ints) -> tuple[Floats, Floats]:
        """Go round the middle of each ring, and cross between rings along a radius."""
        radius, turns = self._middles(cells)
        one, other = turns[:-1], turns[1:]
        halfway = one + _shorter_way(other - one) / 2
        gates = np.select(
            [radius[:-1] > radius[1:], radius[:-1] < radius[1:]], [one, other], halfway
        )
        angles = np.repeat(np.r_[turns[0], gates, turns[-1]], 2)[1:-1]
        radii = np.repeat(radius, 2)
        points = self._point(radii, angles)
        bends = radii[1:] * np.sign(_shorter_way(np.diff(angles)).round(9))
        moves = np.abs(np.diff(points, axis=0)).max(axis=1) > 1e-9
        return points[np.r_[True, moves]], bends[moves]


class PolarGrid(RingGrid):
    """A grid of rings. Its width and its height both count them, with the central cell."""

    name = "polar"
    side_names = ("out", "second-out", "clockwise", "in", "counterclockwise", "spare")
    size_names = ("Rings",)
    layout_class = PolarLayout
    usual_size = 10, 10
    table_bytes = 128

    @classmethod
    def check_size(cls, width: int, height: int) -> None:
        if width != height:
            raise InputError(f"a polar maze's size is one number, its rings; try {height}")

    @cached_property
    def _runs(self) -> list[tuple[int, int]]:
        """From the middle outward: the cells in a ring, and how many rings have that many."""
        runs, ring, length = [(1, 1)], 1, 6
        while ring < self.height:
            doubles_at = math.floor(_WIDEST * length / math.tau - _CENTER + 0.5) + 1
            runs.append((length, min(doubles_at, self.height) - ring))
            ring, length = doubles_at, 2 * length
        return runs

    @cached_property
    def lengths(self) -> Ints:
        """The cells in each ring, and in one more beyond the last, which is not divided."""
        return np.append(np.repeat(*np.transpose(self._runs)), max(self.rim_count, 6))

    @cached_property
    def _starts(self) -> Ints:
        return np.cumsum([FIRST_CELL, *self.lengths[:-1]])

    @property
    def slots(self) -> int:
        return self.lattice_count + FIRST_CELL

    @property
    def lattice_count(self) -> int:
        return sum(length * rings for length, rings in self._runs)

    @property
    def rim_count(self) -> int:
        return self._runs[-1][0]

    def split(self, ring: Ints) -> Ints:
        """Return how many cells lie just outside each cell of a ring."""
        return np.asarray(self.lengths[ring + 1] // self.lengths[ring])

    @cached_property
    def open_links(self) -> Links:
        beyond = np.full((self.slots, 6), NOWHERE, np.int32)
        back = np.zeros((self.slots, 6), np.uint8)
        beyond[FIRST_CELL, :] = beyond[self._starts[-2] :, OUT] = OUTDOORS

        cells = np.arange(FIRST_CELL + 1, self.slots)
        place, ring = self.positions(cells)
        beyond[cells, CLOCKWISE] = self.index((place + 1) % self.lengths[ring], ring)
        beyond[cells, COUNTERCLOCKWISE] = self.index((place - 1) % self.lengths[ring], ring)
        back[cells, CLOCKWISE], back[cells, COUNTERCLOCKWISE] = COUNTERCLOCKWISE, CLOCKWISE

        inner_place, inner_side = np.divmod(place, self.split(ring - 1))
        inner = self.index(inner_place, ring - 1)
        beyond[cells, IN], back[cells, IN] = inner, inner_side
        beyond[inner, inner_side], back[inner, inner_side] = cells, IN
        return self._links_to(beyond, back)

    def padded(self, cells: int) -> tuple[Grid, Callable[[Ints], Ints]]:
        return PolarGrid(self.width + cells, self.height + cells), lambda own: own

    def rim(self) -> Ints:
        return np.arange(self._starts[-2], self.slots)

    def faces(self, cells: Ints, side: int, array: Bytes) -> Bools:
        has_side: Bools = self.beside(cells, side) != NOWHERE
        return has_side & super().faces(cells, side, array)

    def straight(self, cells: Bytes) -> Bools:
        pairs = [(CLOCKWISE, COUNTERCLOCKWISE), (IN, OUT), (IN, SECOND_OUT)]
        found = np.isin(cells, [1 << one | 1 << other for one, other in pairs])
        found[FIRST_CELL] = cells[FIRST_CELL] in (0b001001, 0b010010, 0b100100)
        return found


def _shorter_way(turns: Floats) -> Floats:
    return (turns + 0.5) % 1 - 0.5
