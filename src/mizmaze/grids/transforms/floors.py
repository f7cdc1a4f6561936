"""Floors: copies of a grid, one above another, joined by stairs. A position is `x,y,floor`."""

import math
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from mizmaze.errors import TooSmallError, named, whole_number
from mizmaze.grids.base import Grid
from mizmaze.grids.cells import NO_STEP, Links
from mizmaze.grids.curve import Curve
from mizmaze.grids.layout import Layout
from mizmaze.grids.links import Change, relinked
from mizmaze.grids.transforms.base import SheetsLayout, Transform
from mizmaze.runtime.arrays import Bools, Bytes, Ints
from mizmaze.runtime.random import Random, draw

MAX_FLOORS = 50

_UP, _DOWN = 4, 5  # After a square's four sides.
_MOST_PLACES = 14  # For stairs, between two floors. A carver uses about half of them.
_CANDIDATES = 4  # For each place, of which the one farthest from the others is taken.


class Floors(Transform):
    """A stack of floors. A carver is offered few places for stairs, so they are landmarks."""

    option = field = "floors"
    adds, extra_sides = "sheets", ("up", "down")

    def __init__(self, inner: Grid, floors: int, aspect: float = 1.5, paged: bool = False) -> None:
        """Stack the floors. For `aspect` and `paged`, see `arranged`."""
        super().__init__(inner, floors, aspect, paged)
        self.axes, self.sheet_count, self._aspect, self._paged = "x,y,floor", floors, aspect, paged
        self.mask = None if inner.mask is None else np.tile(inner.mask, floors)
        if inner.own_ends:
            self.own_ends = inner.own_ends[0], inner.own_ends[1] + (floors - 1) * inner.slots
        self._places: Ints | None = None  # The lower cells of the only stairs that there can be.

    @classmethod
    def loaded(cls, inner: Grid, stored: Any) -> Self:
        return cls(inner, whole_number("floors", stored, 1, MAX_FLOORS))

    @property
    def slots(self) -> int:
        return self.sheet_count * self.inner.slots

    @property
    def lattice_count(self) -> int:
        return self.sheet_count * self.inner.lattice_count

    @cached_property
    def open_links(self) -> Links:
        (_, step, back, kind), rise = self.inner.links, self.inner.slots
        step = np.concatenate([step, np.full((*step.shape[:-1], 2), NO_STEP)], axis=-1)
        back = np.array([*back, _DOWN, _UP], np.uint8)
        unjoined = Links(tuple(self.sides), step, back, np.tile(kind, self.sheet_count))
        lower: Ints | slice = slice(-rise) if self._places is None else self._places
        upper: Ints | slice = slice(rise, None) if self._places is None else self._places + rise
        return relinked(
            unjoined, self.slots, [Change(lower, _UP, rise), Change(upper, _DOWN, -rise)]
        )

    def index(self, x: ArrayLike, y: ArrayLike, *sheet: ArrayLike) -> Ints:
        floor = np.asarray(sheet[0] if sheet else 0)
        return np.asarray(self.inner.index(x, y) + floor * self.inner.slots)

    def positions(self, cells: ArrayLike) -> tuple[Ints, ...]:
        floor, cells = np.divmod(cells, self.inner.slots)
        return *self.inner.positions(cells), floor

    def in_reading_order(self, ordinals: ArrayLike) -> Ints:
        floor, ordinals = np.divmod(ordinals, self.inner.lattice_count)
        return np.asarray(self.inner.in_reading_order(ordinals) + floor * self.inner.slots)

    def blank(self) -> Bytes:
        return np.tile(self.inner.blank(), self.sheet_count)

    def beside(self, cells: Ints, sides: Ints | int) -> Ints:
        within = cells % self.inner.slots
        beyond = self.inner.beside(within, np.minimum(sides, _UP - 1)) + cells - within
        return np.where(np.less(sides, _UP), beyond, 0)

    def is_portal(self, cells: Ints, side: int) -> Bools:
        if side >= _UP:
            return np.ones(len(cells), bool)
        return self.inner.is_portal(cells % self.inner.slots, side)

    @cached_property
    def outline(self) -> tuple[Ints, Ints]:
        cells, sides = self.inner.outline
        firsts = np.arange(self.sheet_count)[:, None] * self.inner.slots
        return np.ravel(firsts + cells), np.tile(sides, self.sheet_count)

    @property
    def lattice(self) -> Layout:
        """The layout in which the floors lie one on another, as for whoever walks in them."""
        return SheetsLayout(self, self.inner.lattice, np.zeros((self.sheet_count, 2)))

    @cached_property
    def layout(self) -> Layout:
        """The floors side by side, in rows."""
        size, floors = np.ptp(self.inner.layout.bounds(), axis=0), self.sheet_count
        heading = max(round(0.09 * size[0]), 1) + 0.25
        gap = max(2.5, 0.1 * size.min(), 3 * self._paged * size.max())
        pitch = np.ceil(size + gap + (0, heading - 1))
        across = min(math.ceil(math.sqrt(self._aspect * floors * pitch[1] / pitch[0])), floors)
        across = math.ceil(floors / math.ceil(floors / across))
        places = np.stack(np.divmod(np.arange(floors), across)[::-1], axis=1)
        layout = SheetsLayout(self, self.inner.layout, places * pitch)
        layout.heading, layout.paged = heading, self._paged
        return layout

    def arranged(self, aspect: float = 1.5, paged: bool = False) -> Self:
        return type(self)(self.inner, self.sheet_count, aspect, paged).closing(self.closed)

    def masked(self, mask: Bools | None, curve: Curve | None = None) -> Self:
        return super().masked(None if mask is None else mask[: self.inner.lattice_count], curve)

    def to_carve(self, rng: Random | None, barred: Ints | None = None) -> Grid:
        grid = self.over(self.inner).closing(self.closed)
        grid._places = None if rng is None else self._stair_places(rng, barred)
        return grid

    def _stair_places(self, rng: Random, barred: Ints | None) -> Ints:
        """Choose the stairs' lower cells: well spread, one to a cell, and best off the edge."""
        flat, blank, cells = self.flat, self.flat.blank(), self.flat.cells()
        most = min(max(round(math.sqrt(flat.count) / 2), 2), _MOST_PLACES)
        inland = np.all([blank[flat.beside(cells, side)] == 0 for side in flat.sides], axis=0)
        allowed = np.ones((self.sheet_count, flat.slots), bool)
        allowed.flat[[] if barred is None else barred] = False
        places: list[Ints] = [cells[:0]]
        for floor in range(self.sheet_count - 1):
            free = (allowed[floor] & allowed[floor + 1])[cells]
            count = min(most, free.sum() // 2, free.sum() - allowed[floor + 1, places[-1]].sum())
            if not count:
                raise TooSmallError(f"{named('floors')} need room for stairs; use a larger size")
            choices = cells[free & inland] if (free & inland).sum() >= 3 * most else cells[free]
            places.append(_spread(flat, choices, count, places[-1], rng))
        return np.concatenate([each + floor * flat.slots for floor, each in enumerate(places[1:])])


def _spread(grid: Grid, cells: Ints, count: int, taken: Ints, rng: Random) -> Ints:
    """Choose cells far from each other and from those taken, by Mitchell's best candidate."""
    chosen = taken
    while len(chosen) < len(taken) + count:
        tried = cells[[draw(rng, len(cells)) for _ in range(_CANDIDATES)]]
        apart = np.subtract(grid.positions(tried[:, None]), grid.positions(chosen[None, :]))
        room = (apart.astype(np.int64) ** 2).sum(axis=0).min(axis=1, initial=1 << 62)
        if room.any():
            chosen = np.append(chosen, tried[room == room.max()].max())
    return chosen[len(taken) :]
