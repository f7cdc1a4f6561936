"""The `maze_map` of Gymnasium-Robotics' PointMaze and AntMaze."""

import dataclasses
import json
from typing import BinaryIO

import numpy as np

from mizmaze.drawing import Style
from mizmaze.formats import check_cost
from mizmaze.formats.tilemap import Tilemap
from mizmaze.maze import Maze
from mizmaze.maze.tiles import WALL, square_grid


def maze_map(maze: Maze, style: Style) -> list[list[int | str]]:
    """Return the map as lists. An array with letters would hold "1", which builds no wall."""
    check_cost(maze, "pointmaze.json", style)
    square_grid(maze)  # Refuses floors, which a tile map could hold.
    # The ball must not be able to roll out, so gaps close and free tiles get a wall round them.
    tilemap = Tilemap(dataclasses.replace(maze, exits=(), doors=()), style)
    [tiles] = tilemap.floors()
    border = 0 if tiles[[0, -1]].all() and tiles[:, [0, -1]].all() else 1
    rows: list[list[int | str]] = np.pad(tiles, border, constant_values=WALL).tolist()
    marks = [("g", finish) for finish in maze.finishes]
    # Given one place for both, the environment would look for a start away from the goal for ever.
    if maze.start is not None and maze.start not in maze.finishes:
        marks.append(("r", maze.start))
    for letter, end in marks:
        x, y = tilemap.block_at(end).middle
        rows[y + border][x + border] = letter
    return rows


def write(maze: Maze, file: BinaryIO, style: Style) -> None:
    """Write the lists as JSON, a line to each row."""
    rows = ",\n ".join(json.dumps(row) for row in maze_map(maze, style))
    file.write(f"[{rows}]\n".encode())
