"""The tinted parts of a level: a dungeon's rooms, and the mass of a sparse maze's filled cells."""

import dataclasses

import numpy as np

from mizmaze.carvers.dungeon import room_numbers
from mizmaze.drawing.heat import cell_outlines
from mizmaze.drawing.layer import Layer
from mizmaze.drawing.style import Style
from mizmaze.maze import Maze

_ROOMS, _FILLED = 0.115, 0.45  # Shares of the walls' color. A solid fill would soak a page.


def tint_layers(maze: Maze, style: Style) -> list[Layer]:
    """Return the tints."""
    rooms = (
        np.flatnonzero(room_numbers(maze.grid, maze.rooms)) if maze.dungeon else np.zeros(0, int)
    )
    parts = ("rooms", _ROOMS, rooms), ("filled", _FILLED, maze.filled_cells())
    return [
        Layer(role, style.tint(share), cell_outlines(maze.grid, cells))
        for role, share, cells in parts
        if len(cells)
    ]


def walled_round(maze: Maze) -> Maze:
    """Return the maze without the walls between filled cells, only to be drawn."""
    if not len(cells := maze.filled_cells()):
        return maze
    passages = maze.passages.copy()
    for side in maze.grid.flat.sides:
        passages[cells[maze.passages[maze.grid.beside(cells, side)] == 0]] |= np.uint8(1 << side)
    return dataclasses.replace(maze, passages=passages)
