"""A Tiled map as JSON."""

from typing import BinaryIO

from mizmaze.drawing import Style
from mizmaze.formats.tiled import companions, map_of
from mizmaze.formats.tilemap import as_json
from mizmaze.maze import Maze

__all__ = ["companions", "write"]


def write(maze: Maze, file: BinaryIO, style: Style) -> None:
    """Write the map."""
    file.write(as_json(map_of(maze, style)))
