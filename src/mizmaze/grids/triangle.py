"""Triangles. The cell at 0,0 points up, and every neighbor of a cell points the other way."""

from functools import cached_property
from typing import ClassVar

import numpy as np

from mizmaze.errors import InputError
from mizmaze.grids.base import Grid, RowGrid
from mizmaze.grids.cells import Links
from mizmaze.grids.layout import Layout
from mizmaze.runtime.arrays import Floats, Ints

_SIDE = 1.6  # Leaves a passage about as wide as a square cell's.
_ROW = _SIDE * 3**0.5 / 2

# For a cell that points up; one that points down is the same, turned half a turn.
_CORNERS = np.array([(0, -2), (1, 1), (-1, 1)]) * (_SIDE / 2, _ROW / 3)


def _pointing(grid: Grid, cells: Ints) -> Ints:
    """1 for a cell that points up, -1 for one that points down."""
    x, y = grid.positions(cells)
    return np.where((x + y) % 2, -1, 1)


class TriangleLayout(Layout):
    """Rows of triangles that point up and down in turn."""

    spacing = _SIDE / 2, _ROW
    narrowest = _ROW
    coarseness = 2
    exact: ClassVar = {"hexagon": 24, "triangle": 36}
    staggered = zigzags = True

    def centers(self, cells: Ints) -> Floats:
        (x, y), up = self.grid.positions(cells), _pointing(self.grid, cells)
        return np.stack([(x + 1) * _SIDE / 2, (y + 0.5 + up / 6) * _ROW], axis=-1)

    def corners(self, cells: Ints, side: int) -> Floats:
        up = _pointing(self.grid, cells)[:, None]
        return np.asarray(self.centers(cells) + up * _CORNERS[side])

    @classmethod
    def size_for(cls, kind: type[Grid], cells: float, aspect: float) -> tuple[int, int]:
        width, height = super().size_for(kind, cells, aspect)
        return width | 1, height  # An odd width is symmetrical.


class TriangleGrid(RowGrid):
    """A grid of triangles. Sides are named as seen with the point upward, so like meets like."""

    name = "triangle"
    side_names = ("right", "base", "left")
    layout_class = TriangleLayout
    usual_size = 26, 15  # About square on paper.
    table_bytes = 8

    @classmethod
    def check_size(cls, width: int, height: int) -> None:
        if width == 1 and height > 2:
            raise InputError("a single column of triangles falls apart; use a width of 2 or more")

    @cached_property
    def open_links(self) -> Links:
        odd = (np.arange(max(self.stride, self.height + 2)) % 2).astype(np.uint8)
        down = (odd[: self.height + 2, None] ^ odd[: self.stride]).ravel()
        steps = np.outer([1, -1], [1, self.stride, -1]).astype(np.int32)
        return Links((0, 1, 2), steps, np.arange(3, dtype=np.uint8), down)
