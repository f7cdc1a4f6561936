"""Weave: crossings, at each of which one passage bridges a cell and another tunnels beneath.

The crossings are placed before carving, and `spans.py` shows them to the carver.
"""

from functools import cached_property
from typing import Any, Self

import numpy as np

from mizmaze.errors import TooSmallError, named
from mizmaze.grids.base import Grid
from mizmaze.grids.cells import ABSENT, EAST, NO_STEP, SOUTH, Links
from mizmaze.grids.links import Change, Spans, relinked
from mizmaze.grids.transforms.base import Transform
from mizmaze.grids.transforms.spans import Spanned
from mizmaze.runtime.arrays import Bytes, Ints
from mizmaze.runtime.compiler import kernel
from mizmaze.runtime.random import Random, below

_TAKEN = 1
_DARTS = 5  # To a cell, after which there is hardly a free place left.


class Weave(Transform):
    """A grid with a tunnel beneath each of `bridges`, to the EAST or SOUTH as `unders` says."""

    option, field, adds = "weave", "crossings", "crossings"
    excludes = "rooms", "dungeon", "sparse"

    def __init__(self, inner: Grid, bridges: Ints, unders: Ints) -> None:
        super().__init__(inner, bridges, unders)
        self.bridges, self.unders = bridges, unders
        onward = np.r_[EAST + SOUTH - unders, unders]  # The bridges, and then the tunnels.
        middles = np.r_[bridges, bridges]
        self.spans = Spans(inner.beside(middles, onward ^ 2), inner.beside(middles, onward), onward)

    @classmethod
    def of(cls, inner: Grid, value: Any, rng: Random) -> Self:
        """Place crossings at random. A `value` of 1 gives as many as fit, about one in eight."""
        wanted = max(round(inner.count * value * (0.24 - 0.1 * value)), 1)
        marks, unders = inner.blank(), np.zeros(inner.slots, np.uint8)
        down = int(inner.index(0, 1) - inner.index(0, 0))
        closed = inner.closed_sides()
        # A crossing is hard to read in a cell that a curve cuts, so those near one come last.
        for reach in (1 if inner.flat.ink else 2, 0) if inner.mask is not None else (0,):
            if not unders.any():
                barred = _widened(inner.blank(), reach, down)
                barred |= 0 if closed is None else _widened(closed, 1, down)
                _place(marks, barred, unders, down, rng, wanted)
        bridges = np.flatnonzero(unders)
        if not len(bridges) or (woven := cls(inner, bridges, unders[bridges].astype(int)))._loops():
            raise TooSmallError(f"{named('weave')} needs room for a crossing; use a larger size")
        return woven

    @classmethod
    def loaded(cls, inner: Grid, stored: Any) -> Self:
        *position, unders = np.array(stored, int).reshape(-1, inner.axes.count(",") + 2).T
        limits = [inner.width - 1, inner.height - 1, inner.sheet_count]
        inside = all(
            ((part >= (axis < 2)) & (part < limits[axis])).all()
            for axis, part in enumerate(position)
        )
        if inside and np.isin(unders, (EAST, SOUTH)).all():
            woven = cls(inner, inner.index(*position), unders)
            if np.unique(woven._taken()).size == 5 * len(unders) and not woven._loops():
                return woven
        raise ValueError("its crossings overlap or leave the grid")

    def _stored(self) -> Any:
        return np.c_[*self.positions(self.bridges), self.unders].tolist()

    @classmethod
    def size_near(cls, tiling: type[Grid], value: Any, width: int, height: int) -> tuple[int, int]:
        return max(width, 4), max(height, 4)

    def _taken(self) -> Ints:
        """Return the five cells of every crossing."""
        return np.asarray(np.r_[self.bridges, self.spans.first, self.spans.last])

    def _loops(self) -> bool:
        """Whether a span's two ends are neighbors, as round a cylinder of three cells."""
        first, last, onward = self.spans
        return bool((self.inner.neighbors(last, onward) == first).any())

    @cached_property
    def open_links(self) -> Links:
        inner, changes, cell = self.inner, list[Change](), self.index([0], [0])
        for side in self.flat.sides:
            bridges = self.bridges[self.unders % 2 == side % 2]
            step = int(inner.beside(cell, side)[0] - cell[0])
            changes += Change(bridges - step, side, 2 * step), Change(bridges, side, NO_STEP)
        for side in self.sheet_sides:  # No stair lands on a crossing.
            back, above = int(inner.links.back[side]), inner.neighbors(self._taken(), side)
            changes += Change(self._taken(), side, NO_STEP), Change(above, back, NO_STEP)
        return relinked(inner.links, self.slots, changes)

    def crossings(self, passages: Bytes) -> tuple[Ints, Ints]:
        dug = passages[self.spans.first[len(self.bridges) :]] >> self.unders & 1 == 1
        return self.bridges[dug], self.unders[dug]

    def to_carve(self, rng: Random | None, barred: Ints | None = None) -> Grid:
        inner = self.inner.to_carve(rng, self._taken())
        woven = self if inner is self.inner else self.over(inner).closing(self.closed)
        return Spanned(woven, self.bridges)


def _widened(flags: Bytes, reach: int, down: int) -> Bytes:
    """Return a flat array's flags, spread by so many steps."""
    for _ in range(reach):
        flags = np.bitwise_or.reduce([np.roll(flags, step) for step in (0, 1, -1, down, -down)])
    return flags


@kernel(cost=3)
def _place(marks: Bytes, barred: Bytes, unders: Bytes, down: int, rng: Random, wanted: int) -> None:
    """Place crossings at random. Each takes five cells, and needs a sixth to join its passages."""
    for _ in range(_DARTS * len(marks)):
        cell = below(rng, len(marks))
        if (
            marks[cell] | barred[cell]
            or marks[cell - 1] | marks[cell + 1] | marks[cell - down] | marks[cell + down]
        ):
            continue
        corners = marks[cell - down - 1] & marks[cell - down + 1]
        if corners & marks[cell + down - 1] & marks[cell + down + 1] == ABSENT:
            continue
        marks[cell] = marks[cell - 1] = marks[cell + 1] = _TAKEN
        marks[cell - down] = marks[cell + down] = _TAKEN
        unders[cell] = SOUTH if below(rng, 2) else EAST
        wanted -= 1
        if not wanted:
            return
