"""Wrap: join a grid's opposite edges, to make a cylinder or a torus."""

from functools import cached_property
from typing import Any, Self

import numpy as np

from mizmaze.errors import InputError, choose, named
from mizmaze.grids.base import Grid
from mizmaze.grids.cells import ABSENT, Links
from mizmaze.grids.layout import Layout
from mizmaze.grids.links import Change, neighbors_by, relinked
from mizmaze.grids.transforms.base import SheetsLayout, Transform
from mizmaze.runtime.arrays import Bools, Ints

WRAPS = ("x", "y", "xy")

_TAG = 0.9  # The room beyond a seam for the tags of its openings.


class Wrap(Transform):
    """A grid whose last column neighbors its first (`x` in `wrap`), or whose rows do (`y`)."""

    option = field = "wrap"
    adds, tilings, excludes = "portals", ("square", "hex"), ("shape", "text", "mask")

    def __init__(self, inner: Grid, wrap: str) -> None:
        super().__init__(inner, wrap)
        self.wrap = wrap
        if not inner.is_full:
            raise InputError(f"{named('wrap')} needs a full rectangle; leave the outline out")
        for axis, side, name in ("x", self.width, "wide"), ("y", self.height, "high"):
            if axis in wrap and side < 3:  # Two cells would be neighbors twice over.
                raise InputError(f"{named('wrap')} {wrap} needs a maze at least 3 cells {name}")
        if "y" in wrap and inner.layout_class.staggered and self.height % 2:
            raise InputError(
                f"{named('wrap')} {wrap} needs an even number of rows on the {self.name} grid; "
                f"use {self.width}x{self.height + 1}"
            )

    @classmethod
    def loaded(cls, inner: Grid, stored: Any) -> Self:
        return cls(inner, choose("wrap", stored, WRAPS))

    @classmethod
    def size_near(cls, tiling: type[Grid], value: Any, width: int, height: int) -> tuple[int, int]:
        width, height = super().size_near(tiling, value, width, height)
        return width, height + height % 2 * ("y" in value and tiling.layout_class.staggered)

    @cached_property
    def open_links(self) -> Links:
        inner, (cells, sides) = self.inner, self.inner.outline
        rise = np.mean(inner.lattice.gates(cells, sides), axis=0) - inner.lattice.centers(cells)
        # The position that each side of the outline leads to, just off the lattice.
        y = inner.positions(cells)[1] + np.sign(rise[:, 1].round(6)).astype(int)
        x = inner.beside(cells, sides) - inner.index(0, y)
        x = x % self.width if "x" in self.wrap else x
        y = y % self.height if "y" in self.wrap else y
        seam = (x >= 0) & (x < self.width) & (y >= 0) & (y < self.height)
        steps = inner.index(x, y) - cells
        changes = (
            Change(cells[seam & (sides == side) & (steps == step)], side, step)
            for side, step in np.unique(np.c_[sides, steps][seam], axis=0).tolist()
        )
        return relinked(inner.links, self.slots, changes)

    def is_portal(self, cells: Ints, side: int) -> Bools:
        beyond = neighbors_by(self.open_links, cells, side)
        return np.asarray((beyond != self.beside(cells, side)) & (beyond > 0))

    @cached_property
    def outline(self) -> tuple[Ints, Ints]:
        cells, sides = self.inner.outline
        open_air = self.blank()[neighbors_by(self.open_links, cells, sides)] == ABSENT
        return cells[open_air], sides[open_air]

    @property
    def layout(self) -> Layout:
        """The maze cut open along its seams."""
        margin = [_TAG * (axis in self.wrap) for axis in "xy"]
        return SheetsLayout(self, self.inner.layout, np.zeros((1, 2)), margin)
