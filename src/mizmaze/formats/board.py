"""A maze and its scene as the page's scripts read them. The playable file has the same."""

import base64
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mizmaze.drawing import Layer, Lines, Style, scene
from mizmaze.drawing.heat import outlines_by_cell
from mizmaze.drawing.locks import lock_places
from mizmaze.drawing.outline import edge_lines, ink_lines
from mizmaze.drawing.walls import walls_of
from mizmaze.formats.svg import data_url
from mizmaze.grids import Grid
from mizmaze.grids.search import breadth_first
from mizmaze.maze import Maze
from mizmaze.maze.locks import Lock, lock_cells
from mizmaze.runtime.arrays import Floats, Ints

WALL = 0.125  # A wall's thickness in cells.
_PLAIN = Style()
_TOLERANCE = 0.004  # Cells by which straight pieces may stray from a curve.


def packed(values: ArrayLike, dtype: str) -> str:
    """Return an array's bytes in base 64, to become a typed array."""
    return base64.b64encode(np.asarray(values).astype(dtype).tobytes()).decode()


def packed_lines(lines: Lines) -> dict[str, str]:
    """Return lines as straight pieces: their points, and which of those begin a line."""
    flat = lines.flattened(_TOLERANCE)
    return {"points": packed(flat.points, "<f4"), "firsts": packed(flat.firsts, "u1")}


def scene_of(maze: Maze, style: Style) -> list[dict[str, Any]]:
    """Return the maze's layers. The page has colors of its own for their roles."""
    under = *scene.floor_layers(maze, style, WALL), *scene.wall_layers(maze, style, WALL)
    marks = scene.mark_layers(maze, style, WALL)
    return [*map(packed_layer, under), *(packed_layer(each, mark=True) for each in marks)]


def packed_layer(layer: Layer, mark: bool = False) -> dict[str, Any]:
    """Return a layer for the scripts. A mark is drawn over a player's trail."""
    about = {name: getattr(layer, name) for name in ("role", "width", "square")}
    about |= {} if layer.image is None else {"image": data_url(layer.image)}
    return about | {"mark": mark and layer.role != "solution"} | packed_lines(layer.lines)


def all_walls(maze: Maze) -> dict[str, Any]:
    """Every wall that could stand in the maze and whose side each is, and what never changes."""
    grid, gaps = maze.grid, maze.with_gaps() ^ maze.passages | maze.grid.blank()
    walls = walls_of(grid, gaps)
    lines = Lines.of(np.stack([walls.begins, walls.ends], axis=1), walls.bends[:, None])
    owners = {"cells": packed(walls.cells, "<i4"), "sides": packed(walls.sides, "u1")}
    edge = edge_lines(maze) if grid.regions else Lines.joined([])
    fixed = {"edge": packed_lines(edge), "ink": packed_lines(ink_lines(maze))}
    return owners | packed_lines(lines) | fixed | {"tubes": grid.has_crossings}


def board_of(maze: Maze, style: Style | None = _PLAIN) -> dict[str, Any]:
    """Return where the cells lie and how they join, in terms that hold for every grid.

    Cells are numbered as in the flat array. Each is one of a few shapes, turned and moved.
    Without a style there is no scene.
    """
    grid, cells = maze.grid, maze.grid.cells()
    centers = grid.layout.centers(cells)
    turns, kinds, shapes = _shapes(grid, cells, centers)

    listed = grid.regions.listed[cells % grid.flat.slots] if grid.regions else slice(0)
    outlines, owners = outlines_by_cell(grid, cells[listed])

    def for_each_cell(values: Floats | Ints, dtype: str) -> str:
        spread = np.zeros((grid.slots, *values.shape[1:]), dtype)
        spread[cells] = values
        return packed(spread, dtype)

    _, step, _, kind = grid.links
    tiled = maze.unit == "tile"  # Its walls are solid blocks, which may lie beyond its cells.
    return {
        "grid": grid.name,
        "size": grid.size,
        "bounds": [0, 0, grid.width, grid.height]
        if tiled
        else np.ravel(grid.layout.bounds()).tolist(),
        "origin": [str(part) for part in maze.route(cells[:0]).origin],
        "axes": grid.axes,
        "slanted": not grid.layout_class.square_corners,
        "stairs": list(grid.sheet_sides),
        "scene": scene_of(maze.without_ends(), style) if style else [],
        "shapes": shapes,
        "regions": packed_lines(outlines) | {"cells": packed(owners, "<i4")},
        "passages": packed(maze.passages, "u1"),
        "steps": packed(step if step.ndim == 1 else step[kind], "<i4"),
        "centers": for_each_cell(centers, "<f4"),
        "turns": for_each_cell(turns, "<f4"),
        "kinds": for_each_cell(kinds, "<u4"),
        "positions": for_each_cell(np.stack(grid.positions(cells), axis=-1), "<i4"),
    }


def _shapes(grid: Grid, cells: Ints, centers: Floats) -> tuple[Floats, Ints, list[Any]]:
    """Return each cell's angle and shape, and the shapes: for each side, the points along it."""
    ends = np.array([grid.layout.side_ends(cells, side) for side in grid.sides]) - centers
    ends = (ends[..., 0] + 1j * ends[..., 1]).transpose(2, 0, 1)  # By cell, side and end.
    turns = np.angle(ends[:, 0, 1] - ends[:, 0, 0])
    ends *= np.exp(-1j * turns)[:, None, None]
    # Cells of one shape have the same sum of their corners, with any uneven weights.
    keys = (ends.reshape(len(cells), -1) @ np.sqrt(np.arange(2, 2 * len(grid.sides) + 2))).round(6)
    _, examples, kinds = np.unique(keys, return_index=True, return_inverse=True)
    bends = np.stack([grid.layout.side_bends(cells[examples], side) for side in grid.sides], axis=1)
    sides = np.stack([ends[examples].real, ends[examples].imag], axis=-1)
    shapes = [
        list(Lines.of(each, curves[:, None]).flattened(_TOLERANCE))
        for each, curves in zip(sides.round(5), bends, strict=True)
    ]
    return turns, kinds, shapes


def route_of(maze: Maze, style: Style = _PLAIN) -> dict[str, Any]:
    """The maze's ends (suggested, if it has none), its solution, and the way on from every cell."""
    maze = maze.with_solution()
    assert maze.start is not None and maze.solution is not None
    goals = [maze.cell_at(finish) for finish in maze.finishes]
    return {
        "start": maze.cell_at(maze.start),
        "finishes": goals,
        "steps": maze.solution.steps,
        "locks": [
            dict(zip(Lock._fields, cells, strict=True), place=place)
            for cells, place in zip(
                lock_cells(maze).tolist(), lock_places(maze).tolist(), strict=True
            )
        ],
        "towards": packed(breadth_first(maze.passages, maze.grid.links, goals).came, "u1"),
        "scene": scene_of(maze, style),
        "bounds": np.ravel(scene.extent(maze, style)).tolist() if style.has_pictures else None,
    }
