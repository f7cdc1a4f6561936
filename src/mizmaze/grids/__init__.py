"""The grids. Each says which cell neighbours which, and where its sides lie on paper."""

from mizmaze.grids.base import Grid, Position
from mizmaze.grids.hex import HexGrid
from mizmaze.grids.polar import PolarGrid
from mizmaze.grids.square import SquareGrid
from mizmaze.grids.triangle import TriangleGrid

__all__ = ["GRIDS", "Grid", "Position", "SquareGrid"]

GRIDS: dict[str, type[Grid]] = {
    "square": SquareGrid,
    "hex": HexGrid,
    "triangle": TriangleGrid,
    "polar": PolarGrid,
}
