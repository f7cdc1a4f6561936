"""Hexagons, point up, with odd rows half a cell to the right."""

from functools import cached_property
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from mizmaze.grids.base import Grid
from mizmaze.grids.cells import ABSENT, Links
from mizmaze.grids.layout import Layout
from mizmaze.grids.links import uniform_links
from mizmaze.runtime.arrays import Bytes, Floats, Ints

_ROW = 3**0.5 / 2
_CORNERS = np.array([(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)]) * (0.5, _ROW / 3)


class HexLayout(Layout):
    """The layout of hexagons, which are one unit from side to side."""

    spacing = 1, _ROW
    narrowest = 3**-0.5
    exact: ClassVar = {"hexagon": 19}
    staggered = True

    def centers(self, cells: Ints) -> Floats:
        x, y = self.grid.positions(cells)
        return np.stack([x + 0.5 + y % 2 / 2, (y + 2 / 3) * _ROW], axis=-1)

    def corners(self, cells: Ints, side: int) -> Floats:
        return np.asarray(self.centers(cells) + _CORNERS[side])


class HexGrid(Grid):
    """A grid of hexagons. Rows lie `width + 1½` apart in memory, so all have the same steps."""

    name = "hex"
    side_names = ("north-east", "east", "south-east", "south-west", "west", "north-west")
    layout_class = HexLayout

    @property
    def slots(self) -> int:
        return ((self.height + 2) * (2 * self.width + 3) + 1) // 2 + self.width + 1

    @cached_property
    def open_links(self) -> Links:
        row = self.width + 1
        return uniform_links([-row, 1, row + 1, row, -1, -row - 1])

    def index(self, x: ArrayLike, y: ArrayLike, *sheet: ArrayLike) -> Ints:
        row = np.asarray(y, np.int64) + 2
        return np.asarray((row * (2 * self.width + 3) + 1) // 2 + np.asarray(x))

    def positions(self, cells: ArrayLike) -> tuple[Ints, Ints]:
        y = np.asarray(cells, np.int64) * 2 // (2 * self.width + 3) - 2
        return np.asarray(cells) - self.index(0, y), y

    def blank(self) -> Bytes:
        if self.mask is not None:
            return super().blank()
        cells = np.full(self.slots, ABSENT, np.uint8)
        for first in self.index(0, np.arange(self.height)).tolist():
            cells[first : first + self.width] = 0
        return cells
