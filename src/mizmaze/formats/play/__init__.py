"""A maze as the scripts in this folder read it. The page and the playable file share both."""

import base64
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mizmaze import drawing
from mizmaze.drawing import Line, Style
from mizmaze.formats.svg import path_data
from mizmaze.grids import Grid
from mizmaze.kernels.cells import Floats, Ints
from mizmaze.kernels.flood import flood
from mizmaze.maze import Maze

FOLDER = Path(__file__).parent
WALL = 0.125  # A wall's thickness in cells.


def packed(values: ArrayLike, dtype: str) -> str:
    """An array's bytes in base 64, to become a typed array."""
    return base64.b64encode(np.asarray(values).astype(dtype).tobytes()).decode()


def board_of(maze: Maze) -> dict[str, Any]:
    """Where the cells lie and how they join, in terms that hold for every grid.

    Cells are numbered as in the flat array. Each is one of a few shapes, turned and moved.
    """
    grid, cells = maze.grid, maze.grid.cells()
    centres = grid.centres(cells)
    turns, kinds, shapes = _shapes(grid, cells, centres)

    def for_each_cell(values: Floats | Ints, dtype: str) -> str:
        spread = np.zeros((grid.slots, *values.shape[1:]), dtype)
        spread[cells] = values
        return packed(spread, dtype)

    tiled = maze.unit == "tile"  # Its walls are solid blocks, which may lie beyond its cells.
    blocks = drawing.wall_layer(maze, Style(), 0).lines if tiled else []
    return {
        "grid": grid.name,
        "size": grid.size,
        "bounds": [0, 0, grid.width, grid.height] if tiled else np.ravel(grid.bounds()).tolist(),
        "blocks": "".join(map(path_data, blocks)),
        "origin": [str(part) for part in maze.origin],
        "wall": WALL,
        "shapes": shapes,
        "exits": [list(map(int, opening)) for opening in maze.exits],
        "passages": packed(maze.passages, "u1"),
        "steps": packed(grid.links.step, "<i4"),
        "centres": for_each_cell(centres, "<f4"),
        "turns": for_each_cell(turns, "<f4"),
        "kinds": for_each_cell(kinds, "<u2"),
        "positions": for_each_cell(np.stack(grid.positions(cells), axis=-1), "<i4"),
    }


def _shapes(grid: Grid, cells: Ints, centres: Floats) -> tuple[Floats, Ints, list[Any]]:
    """Each cell's angle and shape, and the shapes: for each side, the points along it."""
    corners = np.stack([grid.side_ends(cells, side)[0] - centres for side in grid.sides], axis=1)
    corners = corners[..., 0] + 1j * corners[..., 1]
    turns = np.angle(corners[:, 1] - corners[:, 0])
    corners *= np.exp(-1j * turns)[:, None]
    # Cells of one shape have corners that are equally far from their centres.
    keys = (np.abs(corners) @ np.sqrt([2, 3, 5, 7, 11, 13])[: len(grid.sides)]).round(7)
    _, examples, kinds = np.unique(keys, return_index=True, return_inverse=True)
    bends = np.stack([grid.side_bends(cells[examples], side) for side in grid.sides], axis=1)
    shapes = []
    for ring, curves in zip(corners[examples].tolist(), bends.tolist(), strict=True):
        points = [(corner.real, corner.imag) for corner in (*ring, ring[0])]
        sides = [Line(points[side : side + 2], [bend]) for side, bend in enumerate(curves)]
        shapes.append([np.round(side.flattened(0.004), 5).tolist() for side in sides])
    return turns, kinds, shapes


def route_of(maze: Maze) -> dict[str, Any]:
    """The maze's ends (suggested, if it has none), its solution, and the way on from every cell."""
    maze = maze.with_solution()
    assert maze.start is not None and maze.solution is not None
    goals = [maze.cell_at(finish) for finish in maze.finishes]
    return {
        "start": maze.cell_at(maze.start),
        "finishes": goals,
        "steps": maze.solution.steps,
        "doors": [list(map(int, opening)) for opening in maze.doors],
        "towards": packed(flood(maze.passages, maze.grid.links, goals).came, "u1"),
        "marks": {
            layer.name: "".join(map(path_data, layer.lines))
            for layer in drawing.mark_layers(maze, Style(), WALL)
        },
    }
