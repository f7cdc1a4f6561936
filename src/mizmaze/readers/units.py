"""Solving what was read, in cells, in tiles or in the pixels of its picture."""

import dataclasses
from typing import NamedTuple

import numpy as np

from mizmaze.errors import InputError, NoPathError, choose, ends_needed
from mizmaze.grids import Position
from mizmaze.maze import Maze
from mizmaze.maze.route import Route
from mizmaze.readers.picture import checked_pixel, in_unit_steps
from mizmaze.readers.reading import Placement, Reading
from mizmaze.runtime.arrays import Ints
from mizmaze.solvers.search import Method
from mizmaze.solvers.units import UNITS, cells_along, check_unit, solve_in_tiles, tile_of_cell

_REACH = 4  # A point so many tiles outside a gap stands for the gap.


class Solved(NamedTuple):
    """The way through a maze that was read."""

    path: Route  # In `unit`.
    unit: str
    route: Route  # In the maze's own unit, as `Reading.draw` takes it.
    maze: Maze | None  # The maze that shows it, unless it is a picture with no cells.


def solve(
    reading: Reading,
    start: Position | None = None,
    finish: Position | None = None,
    method: Method = "shortest",
    *,
    suggest: bool = False,
    unit: str | None = None,
) -> Solved:
    """Solve what was read, in any unit that it has.

    Args:
        reading: What `read` or `read_file` gave.
        start, finish: Positions in `unit`; by default the ends that the file shows.
        method: As for `Maze.solve`.
        suggest: Pick any end that is neither given nor shown.
        unit: "cell", "tile" or "pixel"; by default the maze's own.

    Returns:
        The way in `unit` as `path`, and in the maze's own unit as `route`.

    Raises:
        NoPathError: Nothing joins the ends.
        InputError: The maze lacks the unit, or an end is in a wall, or is needed and not shown.
    """
    maze = reading.maze
    unit = maze.unit if unit is None else choose("unit", unit, UNITS)
    with reading.naming_size("pixel" in (unit, maze.unit)):
        if unit == maze.unit:
            route, shown = reading.solve(start, finish, method, suggest)
            return Solved(route, unit, route, shown)
        if not isinstance(maze, Maze):
            route = maze.solve(start, finish, method, unit=unit)  # Which refuses all but pixels.
            return Solved(route, unit, route, None)
        placement = reading.placement if unit == "pixel" else None
        if placement is None:
            check_unit(maze, unit)
        if not reading.has_ends(start, finish, suggest):
            raise ends_needed(unit, reading.doubt)
        if placement is None:
            path = tiles = solve_in_tiles(maze, start, finish, method)
        else:
            path, tiles = _solve_in_pixels(reading, _Tiling(maze, placement), start, finish, method)
        route = tiles if maze.unit == "tile" else Route(cells_along(tiles.points), maze.origin)
        shown = maze.with_ends(start and route[0], finish and route[-1])
        return Solved(path, unit, route, dataclasses.replace(shown, solution=route))


class _Tiling(NamedTuple):
    """Where a maze's tiles lie in its picture. Those between cells are as thin as its walls."""

    maze: Maze
    placement: Placement

    def tile_at(self, pixel: Position) -> Ints:
        first, pitch, passage = self.placement
        place = (np.add(pixel, 0.5) - first) / pitch
        nearest = np.floor(place + 0.5).astype(int)
        if self.maze.unit == "tile":
            return np.asarray(nearest)
        aside = (place - nearest) * pitch
        half_passage = (np.array(pitch) - (min(pitch) - passage)) / 2
        return np.asarray(2 * nearest + 1 + np.sign(aside) * (abs(aside) > half_passage), int)

    def middles(self, tiles: Ints) -> Ints:
        first, pitch, _ = self.placement
        places = tiles if self.maze.unit == "tile" else (tiles - 1) / 2
        return np.asarray(np.floor(places * np.array(pitch) + first), int)

    def middle_of(self, position: Position) -> Position:
        tile = position if self.maze.unit == "tile" else tile_of_cell(position)
        x, y = self.middles(np.array(tile)).tolist()
        return x, y


def _solve_in_pixels(
    reading: Reading, tiling: _Tiling, start: Position | None, end: Position | None, method: Method
) -> tuple[Route, Route]:
    """Return the way in pixels, along the middle of the passages, and the same way in tiles."""
    maze = tiling.maze
    start_tile = None if start is None else _open_tile(reading, tiling, start, "the start")
    end_tile = None if end is None else _open_tile(reading, tiling, end, "the finish")
    try:
        if maze.unit == "cell":
            tiles = solve_in_tiles(maze, start_tile, end_tile, method)
        else:
            tiles = maze.with_ends(start_tile, end_tile).solve(method=method)
    except NoPathError:
        first, last = start or maze.start, end or maze.finish
        if first is None or last is None:
            raise
        raise NoPathError.between(
            start or tiling.middle_of(first), end or tiling.middle_of(last)
        ) from None
    assert reading.image is not None
    points = np.clip(tiling.middles(tiles.points), 0, np.subtract(reading.image.size, 1))
    ends = points[0] if start is None else start, points[-1] if end is None else end
    return Route(in_unit_steps(np.r_[ends[:1], points[1:-1], ends[1:]])), tiles


def _open_tile(reading: Reading, tiling: _Tiling, pixel: Position, what: str) -> Position:
    """Return the tile that a pixel lies in, or the gap that it lies just outside."""
    assert reading.image is not None
    x, y = checked_pixel(what, pixel, *reading.image.size)
    walls, tile = tiling.maze.to_array(), tiling.tile_at((x, y))
    column, row = np.clip(tile, 0, np.subtract(walls.shape[::-1], 1)).tolist()
    beyond = int(abs(tile - (column, row)).max())
    if walls[row, column] or beyond > _REACH:
        where = "outside the maze" if beyond else "inside a wall"
        near_x, near_y = tiling.middle_of(reading.position_at(x + 0.5, y + 0.5))
        raise InputError(f"{what} {x},{y} is {where}; an open pixel near it is {near_x},{near_y}")
    return column, row
