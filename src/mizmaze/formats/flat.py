"""Tiles as one flat list in JSON, with no list inside a list, which Unity could not read."""

from typing import Any, BinaryIO

import numpy as np

from mizmaze.drawing import Style
from mizmaze.formats.game_marks import game_marks
from mizmaze.formats.tilemap import as_json, cell_block, sheets_of, tilemap_of, with_usual_ends
from mizmaze.maze import Maze

VERSION = 1


def write(maze: Maze, file: BinaryIO, style: Style) -> None:
    """Write the tiles and the marks."""
    maze = with_usual_ends(maze)
    tilemap, *above = (tilemap_of(each, style, abutting=True) for each in sheets_of(maze))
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
    }
    if maze.is_game_level or above:
        fields |= _with_floors(maze, style) | game_marks(maze, style)
    tiles = np.concatenate([each.tiles for each in (tilemap, *above)])
    file.write(as_json(fields | {"tiles": tiles}))


def _with_floors(maze: Maze, style: Style) -> dict[str, Any]:
    """Return the number of floors, and the ends and the solution with theirs."""

    def block(x: int, y: int, floor: int = 0) -> dict[str, int]:
        return cell_block(x, y, style)._asdict() | {"floor": floor}

    way = (block(*position) for position in maze.solution or ())
    return {
        "floors": maze.grid.sheet_count,
        "start": maze.start and block(*maze.start),
        "finishes": [block(*finish) for finish in maze.finishes],
        "solution": [{name: step[name] for name in ("x", "y", "floor")} for step in way],
    }
