"""Where a grid's cells lie on paper. X runs right, y down, and a cell is about one unit across."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from mizmaze.runtime.arrays import Floats, Ints

if TYPE_CHECKING:
    from mizmaze.grids.base import Grid


class Layout(ABC):
    """The places of a grid's cells. A subclass gives centers and corners; the rest has defaults."""

    title: ClassVar[str] = ""  # On the page, if the grid's name will not do.
    shape: ClassVar[str] = "rectangle"  # That of the whole lattice.
    spacing: ClassVar[tuple[float, float]] = 1, 1  # From column to column, and from row to row.
    narrowest: ClassVar[float] = 1  # The least distance between two walls of a passage.
    roominess: float = 1  # The least share of its usual width that a passage keeps.
    coarseness: ClassVar[float] = 1  # How many times more cells than squares a shape needs.
    exact: ClassVar[Mapping[str, int]] = {}  # Shapes that its own lines draw, by fewest cells.
    square_corners: bool = False  # Whether all its walls are horizontal or vertical.
    staggered: ClassVar[bool] = False  # Whether it mirrors only about a line through centers.
    zigzags: ClassVar[bool] = False  # Whether a straight corridor's centers do.
    heading: float = 0  # The room for a title above each sheet, if there are several.
    paged: bool = False  # Whether each sheet is to have a page of its own.
    shifts: Floats = np.zeros((1, 2))  # From the first sheet to each.

    def __init__(self, grid: "Grid") -> None:
        self.grid = grid

    @abstractmethod
    def centers(self, cells: Ints) -> Floats:
        """Return the middle of each cell, as rows of `(x, y)`."""

    @abstractmethod
    def corners(self, cells: Ints, side: int) -> Floats:
        """Return where one side of each cell begins. Sides run clockwise, in number order."""

    def side_ends(self, cells: Ints, side: int) -> tuple[Floats, Floats]:
        """Return where one side of each cell begins and ends."""
        return self.corners(cells, side), self.corners(cells, (side + 1) % len(self.grid.sides))

    def side_bends(self, cells: Ints, side: int) -> Floats:
        """Return the radius of that side of each cell: positive if clockwise, 0 if straight."""
        return np.zeros(len(cells))

    def gates(self, cells: Ints, sides: Ints) -> tuple[Floats, Floats]:
        """Return where each cell's own one of `sides` begins and ends."""
        begins, ends = np.empty((2, len(cells), 2))
        for side in self.grid.sides:
            if (these := sides == side).any():
                begins[these], ends[these] = self.side_ends(cells[these], side)
        return begins, ends

    def track(self, cells: Ints) -> tuple[Floats, Floats]:
        """A line through cells that lie side by side, touching no wall: its points and bends."""
        return self.centers(cells), np.zeros(len(cells) - 1)

    def sheet_bounds(self, sheet: int) -> tuple[Floats, Floats]:
        """Return the top left and bottom right of one sheet."""
        return self.bounds()

    def bounds(self) -> tuple[Floats, Floats]:
        """Return the top left and bottom right of the present cells, with any ink and tags."""
        grid = self.grid
        rim = grid.rim()
        if grid.mask is not None:
            rim = np.r_[grid.outline[0], rim[grid.blank()[rim] == 0]]
        parts = [self.corners(rim, side) for side in grid.sides]
        corners = np.concatenate([*parts, *(grid.ink.rings() if grid.ink else ())])
        return corners.min(axis=0), corners.max(axis=0)

    @classmethod
    def size_within(cls, across: float, down: float) -> tuple[float, float]:
        """Return about the size of the grid that fills so much paper."""
        return across / cls.spacing[0], down / cls.spacing[1]

    @classmethod
    def size_for(cls, kind: type["Grid"], cells: float, aspect: float) -> tuple[int, int]:
        """The size of a grid of about that many cells, whose width is `aspect` times its height."""
        across, down = cls.spacing
        height = max(round(math.sqrt(cells * across * down / aspect) / down), 2)
        return max(round(cells / height), 2), height
