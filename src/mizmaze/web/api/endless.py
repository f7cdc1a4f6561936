"""The API for mazes with no end: Eller's stream and the world. The server keeps nothing."""

from collections.abc import Mapping
from typing import Annotated, Any

import numpy as np

from mizmaze.drawing.walls import wall_lines
from mizmaze.errors import InputError, TooLargeError
from mizmaze.formats.board import packed, packed_lines
from mizmaze.grids import Position
from mizmaze.jobs.stream import Width
from mizmaze.jobs.views import At, Finish, Start
from mizmaze.jobs.world import WorldAlgorithm
from mizmaze.large.stream import Stream
from mizmaze.maze.moves import spell
from mizmaze.maze.tiles import square_grid
from mizmaze.recipe.fields import Down, Join, Seed, Size
from mizmaze.runtime.options import Option
from mizmaze.web.api import limits
from mizmaze.world import World

Walls = Annotated[bool, Option("For the page: add the walls, as lines.")]


def stream(
    given: Mapping[str, Any],
    width: Width = 39,
    seed: Seed = None,
    join: Join = None,
    down: Down = None,
    state: Annotated[Any, Option("From the answer before, to go on from there.")] = None,
    rows: Annotated[int, Option("How many rows.", low=0)] = 100,
    finish: Annotated[bool, Option("Add one more row, which closes the maze.")] = False,
    walls: Walls = False,
) -> dict[str, Any]:
    """Return the next rows of Eller's algorithm."""
    limits.check("the width", width, limits.STREAM_WIDTH)
    limits.check("the number of rows", rows, limits.STREAM_ROWS)
    if state is not None and (own := sorted(given.keys() & {"width", "seed", "join", "down"})):
        raise InputError(f"the state already holds {own[0]!r}; send only one of them")
    source = Stream(width, seed, join, down) if state is None else Stream.resume(state)
    limits.check("the width", source.width, limits.STREAM_WIDTH)
    cells = source.take(rows)
    cells = np.vstack([cells, source.finish()]) if finish else cells
    lines = {"walls": packed_lines(wall_lines(Stream.to_maze(cells))[0])} if walls else {}
    return {"cells": packed(cells, "u1"), "state": source.state(), **lines}


def window(
    seed: Seed,
    algorithm: WorldAlgorithm = "backtracker",
    at: At = (0, 0),
    size: Size = (64, 64),
    walls: Walls = False,
) -> dict[str, Any]:
    """Return a window on the endless world."""
    assert at and size
    limits.check("a window's side", max(size), limits.WINDOW_SIDE)
    x, y = _near(at)
    maze = World(seed, algorithm).window(x, y, *size)
    lines = {"walls": packed_lines(wall_lines(maze)[0])} if walls else {}
    return {"cells": packed(square_grid(maze).rows(maze.with_gaps()), "u1"), **lines}


def way(
    seed: Seed, start: Start, finish: Finish, algorithm: WorldAlgorithm = "backtracker"
) -> dict[str, Any]:
    """Return the way between two cells of the endless world."""
    assert start and finish
    world, ends = World(seed, algorithm), (_near(start), _near(finish))
    try:
        route = world.solve(*ends, limits.ROUTE_REGIONS)
    except TooLargeError:
        raise TooLargeError(
            f"the way winds through more than {limits.ROUTE_REGIONS} regions, which is the limit "
            "here; choose other cells, or use the mizmaze command"
        ) from None
    return {"steps": route.steps, "moves": spell(route.points)}


def _near(place: Position) -> Position:
    digits = max(len(str(abs(part))) for part in place)
    limits.check("a coordinate's digits", digits, limits.COORDINATE_DIGITS, "choose a nearer place")
    return place
