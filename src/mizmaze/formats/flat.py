"""Tiles as one flat list in JSON, with no list inside a list, which Unity could not read."""

from typing import BinaryIO

from mizmaze.drawing import Style
from mizmaze.formats.tilemap import as_json, tilemap_of, with_usual_ends
from mizmaze.maze import Maze

VERSION = 1


def write(maze: Maze, file: BinaryIO, style: Style) -> None:
    """Write the tiles and the marks."""
    tilemap = tilemap_of(with_usual_ends(maze), style, abutting=True)
    fields = {
        "format": "mizmaze-tiles",
        "version": VERSION,
        "width": tilemap.tiles.shape[1],
        "height": tilemap.tiles.shape[0],
        **tilemap.about,
        "start": None if tilemap.start is None else tilemap.start._asdict(),
        "finishes": [finish._asdict() for finish in tilemap.finishes],
        "rooms": [room._asdict() for room in tilemap.rooms],
        "solution": [{"x": x, "y": y} for x, y in tilemap.solution.tolist()],
        "tiles": tilemap.tiles,
    }
    file.write(as_json(fields))
