"""Solving in a unit of the caller's choice. The cell `x, y` is the tile `2x + 1, 2y + 1`."""

import dataclasses

import numpy as np

from mizmaze.errors import InputError, NoPathError, choose, ends_needed, whole_position
from mizmaze.grids import Position
from mizmaze.maze import Maze
from mizmaze.maze.route import Route
from mizmaze.maze.tiles import loading_bytes, tile_maze
from mizmaze.runtime import memory
from mizmaze.runtime.arrays import Ints
from mizmaze.solvers.search import Method

UNITS = "cell", "tile", "pixel"


def tile_of_cell(cell: Position) -> Position:
    """Return the tile in the middle of a cell."""
    return 2 * cell[0] + 1, 2 * cell[1] + 1


def cell_of_tile(tile: Position) -> Position | None:
    """Return the cell whose middle a tile is, or None for a tile between cells."""
    x, y = tile
    return (x // 2, y // 2) if x % 2 and y % 2 else None


def tiles_along(cells: Ints) -> Ints:
    """Return the tiles of a path through neighboring cells. Both are rows of `(x, y)`."""
    doubled = np.repeat(cells, 2, axis=0)
    return np.asarray(doubled[:-1] + doubled[1:] + 1)


def cells_along(tiles: Ints) -> Ints:
    """The cells of a path through open tiles. One between cells counts as left of it, or above."""
    cells = np.maximum(tiles - 1, 0) // 2
    return np.asarray(cells[np.r_[True, np.diff(cells, axis=0).any(axis=1)]])


def check_unit(maze: Maze, unit: str, how: str = "") -> None:
    """Refuse a unit that a maze does not have by itself."""
    choose("unit", unit, UNITS)
    if unit == "pixel":
        raise InputError(
            f"only a picture has pixels; use {maze.unit}s, or solve the picture itself{how}"
        )
    if unit == "cell" and maze.unit == "tile":
        raise InputError("this maze is read as tiles, and has no cells; use tiles")
    if unit == "tile" and not maze.grid.tiled:
        raise InputError(f"{maze.grid.kind.described()} has no square tiles; use cells")


def solve_in(
    maze: Maze, start: Position | None, finish: Position | None, method: Method, unit: str
) -> Route:
    """Return the way through a maze, with the ends and the answer in `unit`."""
    if unit == maze.unit:
        return maze.solve(start, finish, method)
    check_unit(maze, unit, ", with mizmaze.solve_file")  # Only Maze.solve comes this way.
    if not maze.generated and not ((start or maze.start) and (finish or maze.finishes)):
        raise ends_needed("tile")
    return solve_in_tiles(maze, start, finish, method)


def solve_in_tiles(
    maze: Maze, start: Position | None, finish: Position | None, method: Method
) -> Route:
    """The way between any open tiles of a maze with cells. A missing end is found as usual."""
    names = "the start", "the finish"
    given = [
        None if end is None else whole_position(what, end)
        for what, end in zip(names, (start, finish), strict=True)
    ]
    # A tile between cells has no cell to stand for it, so then every tile is searched.
    tiled = None if all(_is_middle(maze, end) for end in given if end) else _as_tiles(maze)
    for what, end in zip(names, given, strict=True):
        if tiled and end:
            tiled.cell_at(end, what)
    ended = maze.with_ends(*(end and _cell_beside(maze, end) for end in given))
    assert ended.start is not None
    first = given[0] or tile_of_cell(ended.start)
    goals = (given[1],) if given[1] else tuple(map(tile_of_cell, ended.finishes))
    if tiled:
        return dataclasses.replace(tiled, start=first, finishes=goals).solve(method=method)
    try:
        way = ended.solve(method=method)
    except NoPathError as error:
        raise NoPathError.between(first, goals[0], str(error).partition(": ")[2]) from None
    return Route(tiles_along(way.points), _origin_in_tiles(maze), way.visited)


def _origin_in_tiles(maze: Maze) -> Position:
    return 2 * maze.origin[0], 2 * maze.origin[1]


def _cell_beside(maze: Maze, tile: Position) -> Position:
    (x, y), (left, top) = tile, maze.origin
    return max((x - 1) // 2, left), max((y - 1) // 2, top)


def _is_middle(maze: Maze, tile: Position) -> bool:
    if (cell := cell_of_tile(tile)) is None:
        return False
    try:
        maze.cell_at(cell)
    except InputError:
        return False
    return True


def _as_tiles(maze: Maze) -> Maze:
    if maze.locks:
        raise InputError("a maze with keys is solved from cell to cell; give ends with odd x and y")
    fix = "allow more, or give ends whose x and y are both odd"
    needed = loading_bytes(2 * maze.height + 1, 2 * maze.width + 1, free=True)
    memory.require(needed, f"solving a {maze.grid.size} maze in tiles", fix)
    return dataclasses.replace(tile_maze(maze.to_array() == 1), origin=_origin_in_tiles(maze))
