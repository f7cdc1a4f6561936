"""Tiles as one flat list in JSON, with no list inside a list, which Unity could not read."""

from typing import BinaryIO

import numpy as np

from mizmaze.drawing import Style
from mizmaze.formats.game_marks import game_marks
from mizmaze.formats.tilemap import Tilemap, as_json, with_usual_ends
from mizmaze.grids import Position
from mizmaze.maze import Maze

VERSION = 1


def write(maze: Maze, file: BinaryIO, style: Style) -> None:
    """Write the tiles and the marks. In a level, or with floors, each mark names its floor."""
    maze = with_usual_ends(maze)
    tilemap = Tilemap(maze, style)
    floors = tilemap.floors(abutting=True)
    floored = maze.is_game_level or len(floors) > 1
    axes = ("x", "y", "floor") if floored else ("x", "y")

    def end(position: Position) -> dict[str, int]:
        block = tilemap.block_at(position)._asdict()
        return block | {"floor": sum(position[2:])} if floored else block

    fields = {
        "format": "mizmaze-tiles",
        "version": VERSION,
        "width": floors[0].shape[1],
        "height": floors[0].shape[0],
        **tilemap.about(),
        "start": None if maze.start is None else end(maze.start),
        "finishes": [end(finish) for finish in maze.finishes],
        "rooms": [tilemap.block(*room[:4])._asdict() for room in maze.rooms],
        "solution": [dict(zip(axes, step, strict=False)) for step in tilemap.way().tolist()],
    }
    if floored:
        fields |= {"floors": len(floors)} | game_marks(tilemap)
    file.write(as_json(fields | {"tiles": np.concatenate(floors)}))
