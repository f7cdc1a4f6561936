"""Square cells."""

from functools import cached_property

import numpy as np

from mizmaze.grids.base import RowGrid, uniform_links
from mizmaze.kernels.cells import Floats, Ints, Links

_CORNERS = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])


class SquareGrid(RowGrid):
    """Rows and columns."""

    name = "square"
    side_names = ("north", "east", "south", "west")

    @cached_property
    def links(self) -> Links:
        return uniform_links([-self.stride, 1, self.stride, -1])

    def bounds(self) -> tuple[Floats, Floats]:
        if self.mask is not None:
            return super().bounds()
        return np.zeros(2), np.array([self.width, self.height], float)

    def centres(self, cells: Ints) -> Floats:
        x, y = self.positions(cells)
        return np.stack([x + 0.5, y + 0.5], axis=-1)

    def side_ends(self, cells: Ints, side: int) -> tuple[Floats, Floats]:
        centres = self.centres(cells)
        return centres + _CORNERS[side], centres + _CORNERS[(side + 1) % 4]
