"""Square cells."""

from functools import cached_property

import numpy as np

from mizmaze.grids.base import RowGrid
from mizmaze.grids.cells import Links
from mizmaze.grids.layout import Layout
from mizmaze.grids.links import uniform_links
from mizmaze.runtime.arrays import Floats, Ints

_CORNERS = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])


class SquareLayout(Layout):
    """Rows and columns of unit squares."""

    square_corners = True

    def centers(self, cells: Ints) -> Floats:
        x, y = self.grid.positions(cells)
        return np.stack([x + 0.5, y + 0.5], axis=-1)

    def corners(self, cells: Ints, side: int) -> Floats:
        return np.asarray(self.centers(cells) + _CORNERS[side])

    def bounds(self) -> tuple[Floats, Floats]:
        if self.grid.mask is not None:
            return super().bounds()
        return np.zeros(2), np.array([self.grid.width, self.grid.height], float)


class SquareGrid(RowGrid):
    """A grid of squares, in rows and columns."""

    name = "square"
    side_names = ("north", "east", "south", "west")
    layout_class = SquareLayout
    tiled = True

    @cached_property
    def open_links(self) -> Links:
        return uniform_links([-self.stride, 1, self.stride, -1])
