"""Tiles as one flat list in JSON, with no list inside a list, which Unity could not read."""

from typing import BinaryIO

from mizmaze.drawing import Style
from mizmaze.formats.level import as_json, level_of, with_usual_ends
from mizmaze.maze import Maze

VERSION = 1


def write(maze: Maze, file: BinaryIO, style: Style) -> None:
    """Write the tiles and the marks."""
    level = level_of(with_usual_ends(maze), style, abutting=True)
    fields = {
        "format": "mizmaze-tiles",
        "version": VERSION,
        "width": level.tiles.shape[1],
        "height": level.tiles.shape[0],
        **level.about,
        "start": None if level.start is None else level.start._asdict(),
        "finishes": [finish._asdict() for finish in level.finishes],
        "rooms": [room._asdict() for room in level.rooms],
        "solution": [{"x": x, "y": y} for x, y in level.solution.tolist()],
        "tiles": level.tiles,
    }
    file.write(as_json(fields))
