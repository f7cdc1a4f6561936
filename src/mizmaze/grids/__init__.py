"""The grids. Each has a topology, and a layout that puts it on paper."""

from mizmaze.grids.base import Finishes, Grid, Position, positions_in
from mizmaze.grids.floors import FloorsGrid
from mizmaze.grids.hex import HexGrid
from mizmaze.grids.polar import PolarGrid
from mizmaze.grids.square import SquareGrid
from mizmaze.grids.triangle import TriangleGrid
from mizmaze.grids.woven import WovenGrid
from mizmaze.grids.wrapped import WrappedGrid

__all__ = [
    "GRIDS",
    "JOINED",
    "Finishes",
    "FloorsGrid",
    "Grid",
    "Position",
    "SquareGrid",
    "WovenGrid",
    "WrappedGrid",
    "positions_in",
]

_ALL: tuple[type[Grid], ...] = SquareGrid, HexGrid, TriangleGrid, PolarGrid
GRIDS = {kind.name: kind for kind in _ALL}

# The grids that are not flat, by the option that makes each from a square one.
JOINED: dict[str, type[Grid]] = {
    kind.joining: kind for kind in (WovenGrid, FloorsGrid, WrappedGrid)
}
