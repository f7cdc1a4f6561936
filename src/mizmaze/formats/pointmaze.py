"""The `maze_map` of Gymnasium-Robotics' PointMaze and AntMaze."""

import dataclasses
import json
from typing import BinaryIO

import numpy as np

from mizmaze.drawing import Style
from mizmaze.formats import check_cost
from mizmaze.formats.tilemap import tilemap_of
from mizmaze.maze import Maze
from mizmaze.maze.tiles import WALL


def maze_map(maze: Maze, style: Style) -> list[list[int | str]]:
    """Return the map as lists. An array with letters would hold "1", which builds no wall."""
    check_cost(maze, "pointmaze.json", style)
    # The ball must not be able to roll out, so gaps close and free tiles get a wall round them.
    tilemap = tilemap_of(dataclasses.replace(maze, exits=(), doors=()), style)
    border = 0 if tilemap.tiles[[0, -1]].all() and tilemap.tiles[:, [0, -1]].all() else 1
    rows: list[list[int | str]] = np.pad(tilemap.tiles, border, constant_values=WALL).tolist()
    marks = [("g", finish) for finish in tilemap.finishes]
    # Given one place for both, the environment would look for a start away from the goal for ever.
    if tilemap.start is not None and tilemap.start not in tilemap.finishes:
        marks.append(("r", tilemap.start))
    for letter, block in marks:
        x, y = block.middle
        rows[y + border][x + border] = letter
    return rows


def write(maze: Maze, file: BinaryIO, style: Style) -> None:
    """Write the lists as JSON, a line to each row."""
    rows = ",\n ".join(json.dumps(row) for row in maze_map(maze, style))
    file.write(f"[{rows}]\n".encode())
