"""The grids: five tilings, and the transforms that stack on them. Each has a layout on paper."""

from mizmaze.grids.base import Finishes, Grid, Kind, Position, positions_in
from mizmaze.grids.contour import ContourGrid
from mizmaze.grids.hex import HexGrid
from mizmaze.grids.polar import PolarGrid
from mizmaze.grids.square import SquareGrid
from mizmaze.grids.triangle import TriangleGrid

__all__ = ["GRIDS", "SQUARE", "Finishes", "Grid", "Kind", "Position", "SquareGrid", "positions_in"]

_TILINGS: tuple[type[Grid], ...] = SquareGrid, HexGrid, TriangleGrid, PolarGrid, ContourGrid
GRIDS = {tiling.name: tiling for tiling in _TILINGS}
SQUARE = Kind(SquareGrid)
