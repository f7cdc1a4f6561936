"""The project's own format, which keeps everything. docs/formats.md describes its fields."""

import dataclasses
import json
import math
import string
from collections.abc import Mapping
from typing import Any, BinaryIO

import numpy as np

from mizmaze.drawing import Style
from mizmaze.errors import ReadError, TooLargeError, choose, whole_number, written
from mizmaze.grids import GRIDS, Grid, Position, transforms
from mizmaze.grids.cells import ABSENT
from mizmaze.grids.curve import Curve
from mizmaze.grids.estimates import BAND, NUMBER, OBJECTS, for_cells
from mizmaze.maze import AnyRoom, Label, Maze, Opening, room_of
from mizmaze.maze.locks import Lock, check_locks, check_walk
from mizmaze.outlines.shapes import GEOMETRIC, is_file
from mizmaze.recipe.games import MAX_KEYS
from mizmaze.recipe.labels import MAX_LABEL
from mizmaze.runtime import memory
from mizmaze.runtime.arrays import Bytes, Ints

VERSION = 3  # A maze is written in the oldest version that can hold it.

_LESS = "allow more memory, or keep large mazes as .zarr"
_DIGITS = (string.digits + string.ascii_letters + "+/").encode()
_CODES, _CHARACTERS = bytes([*range(64), ABSENT]), _DIGITS + b"."


def write(maze: Maze, file: BinaryIO, style: Style) -> None:
    """Write one field to a line, and one row of cells to a line."""
    grid = maze.grid

    def openings(gaps: tuple[Opening, ...]) -> list[list[int]]:
        return [[*map(int, grid.positions(cell)), side] for cell, side in gaps]

    def local(position: Position) -> list[int]:
        return [position[0] - maze.origin[0], position[1] - maze.origin[1], *position[2:]]

    fields = {
        "format": "mizmaze",
        "version": _version(maze),
        "grid": grid.name,
        "width": grid.width,
        "height": grid.height,
        "unit": maze.unit,
        "origin": [str(part) for part in maze.origin],
        "recipe": stored_recipe(maze.recipe),
        "rooms": maze.rooms,
        "exits": openings(maze.exits),
        "doors": openings(maze.doors),
        "start": None if maze.start is None else local(maze.start),
        "finishes": [local(finish) for finish in maze.finishes],
        "solution": None
        if maze.solution is None
        else _sides_along(grid, maze.cells_on(maze.solution)),
    }
    if maze.generated != bool(maze.recipe):
        fields["generated"] = maze.generated
    if maze.stays_plain and maze.is_puzzle:
        fields["plain"] = True
    if maze.labels:
        fields["labels"] = [[*local(position), text] for position, text in maze.labels]
    if maze.is_game_level:
        kinds = {"dungeon": maze.dungeon, "sparse": maze.sparse}
        fields["level"] = kinds | {"ends": maze.own_ends, "locks": maze.locks}
    for name, curve in ("curve", grid.curve), ("ink", grid.ink):
        if curve is not None:
            fields[name] = [ring.ravel().tolist() for ring in curve.rings()]
    file.write(b"{\n")
    for name, value in (fields | grid.stored).items():
        file.write(f' "{name}": {json.dumps(value)},\n'.encode())
    file.write(b' "cells": [')
    encode = bytes.maketrans(_CODES, _CHARACTERS)
    for y, first in enumerate(grid.row_starts().tolist()):
        row = maze.passages[first : first + grid.row_length(y)].tobytes().translate(encode)
        file.write(b'%s\n  "%s"' % (b"," if y else b"", row))
    file.write(b"\n ]\n}\n")


def _version(maze: Maze) -> int:
    """Return the oldest version of the format that can hold a maze."""
    grid, stored = maze.grid, maze.grid.stored
    is_old = grid.flat.tiled and len(stored) == 1 and not (maze.rooms and grid.sheet_sides)
    is_new = grid.follows_curve or (stored and not is_old)
    if "closed" in stored or grid.ink or maze.is_game_level or is_new:
        return 3
    return 2 if grid.curve is not None or maze.labels or stored else 1


def stored_recipe(recipe: Mapping[str, Any]) -> dict[str, Any]:
    """A recipe with its seed as a string, which JavaScript and Godot would otherwise round."""
    return {name: str(value) if name == "seed" else value for name, value in recipe.items()}


def loaded_recipe(stored: Mapping[str, Any]) -> dict[str, Any]:
    """Return the recipe that `stored_recipe` was given. A picture with no edition has the first."""
    kinds: dict[str, Any] = {"seed": int, "start": tuple, "finish": tuple}
    is_picture = {"text", "mask"} & stored.keys() or stored.get("shape", "star") not in GEOMETRIC
    if is_picture or is_file(stored.get("reveal", "")):
        stored = {**stored, "edition": stored.get("edition", 1)}
    return {name: kinds[name](value) if name in kinds else value for name, value in stored.items()}


def own_ends(recipe: Mapping[str, Any]) -> tuple[Position, Position] | None:
    """Return the ends that a maze with that recipe was made for, if any."""
    return (recipe["start"], recipe["finish"]) if {"start", "finish"} <= recipe.keys() else None


def restored(maze: Maze, recipe: Mapping[str, Any]) -> Maze:
    """Return the maze with the recipe that a file holds, and with what the file tells by that."""
    world = None
    if "world" in recipe:
        world = float(recipe.get("width", math.inf)), float(recipe.get("height", math.inf))
    return dataclasses.replace(
        maze,
        recipe=recipe,
        generated=bool(recipe),
        world=world,
        own_ends=own_ends(recipe),
        reveals=bool({"reveal", "reveal_text"} & recipe.keys()),
    )


def _sides_along(grid: Grid, cells: Ints) -> str:
    return bytes(grid.sides_between(cells) + _DIGITS[0]).decode()


def read(text: str) -> Maze:
    """Read a maze, and check that its parts agree."""
    memory.require(NUMBER * len(text) + OBJECTS * text.count(","), "reading it", _LESS)
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ReadError(
            f"the JSON is damaged or cut short ({error}); save the maze again"
        ) from None
    if not isinstance(fields, dict) or fields.get("format") != "mizmaze":
        raise ReadError(
            'the JSON holds no maze: it lacks "format": "mizmaze"; give a file that mizmaze saved'
        )
    if fields.get("version") not in range(1, VERSION + 1):
        raise ReadError(
            f"the file has format version {fields.get('version')!r}, not 1 to {VERSION}; "
            "upgrade mizmaze"
        )
    try:
        return _maze(fields)
    except TooLargeError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else error
        raise ReadError(f"the maze in the JSON is damaged ({cause}); save it again") from None


def _maze(fields: dict[str, Any]) -> Maze:
    grid, cells = _cells(fields)
    unit: Any = choose("unit", fields["unit"], ("cell", "tile") if grid.tiled else ("cell",))
    left, top = map(int, fields["origin"])
    local = restored(Maze(grid, cells, unit=unit), loaded_recipe(fields["recipe"]))

    def placed(position: Position, what: str) -> Position:
        x, y, *floor = local.position_of(local.cell_at(position, what))
        return x + left, y + top, *floor

    maze = dataclasses.replace(
        local,
        origin=(left, top),
        generated=bool(fields.get("generated", local.generated)),
        stays_plain=bool(fields.get("plain")),
        rooms=tuple(_room(local, room_of(room)) for room in fields["rooms"]),
        exits=tuple(_opening(local, gap[:-1], gap[-1]) for gap in fields["exits"]),
        doors=tuple(_opening(local, gap[:-1], gap[-1]) for gap in fields["doors"]),
        start=None if fields["start"] is None else placed(fields["start"], "the start"),
        finishes=tuple(placed(finish, "the finish") for finish in fields["finishes"]),
        labels=tuple(
            Label(placed(position, "a label at"), _label(text))
            for *position, text in fields.get("labels", ())
        ),
    )
    maze = _with_level(maze, fields["level"]) if "level" in fields else maze
    if fields["solution"] is None:
        return maze
    way = _walk(maze, local.cell_at(fields["start"], "the solution's start"), fields["solution"])
    check_walk(maze, way, "its solution")
    return dataclasses.replace(maze, solution=maze.route(way))


def _with_level(maze: Maze, level: dict[str, Any]) -> Maze:
    maze = dataclasses.replace(maze, dungeon=bool(level["dungeon"]), sparse=bool(level["sparse"]))

    def placed(positions: list[Position]) -> Any:
        return tuple(maze.position_of(maze.cell_at(at, "a level's mark at")) for at in positions)

    if any(maze.origin) or len(level["locks"]) > MAX_KEYS:
        raise ValueError(f"a level has its origin at 0,0, and up to {MAX_KEYS} locks")
    start, finish = placed(level["ends"])
    locks = tuple(Lock(*placed(lock)) for lock in level["locks"])
    check_locks(maze := dataclasses.replace(maze, own_ends=(start, finish), locks=locks))
    return maze


def _cells(fields: dict[str, Any]) -> tuple[Grid, Bytes]:
    kind = GRIDS[choose("grid", fields["grid"], GRIDS)]
    width, height = (whole_number(name, fields[name], 1) for name in ("width", "height"))
    rows = [row.encode() for row in fields["cells"]]
    if not kind.follows_curve and (len(rows) < height or max(map(len, rows)) < width):
        raise ValueError(f"its {len(rows)} rows of cells do not make a size of {width}x{height}")
    grid = transforms.loaded(kind(width, height), fields)
    steps = len(fields["solution"] or "")
    memory.require(for_cells(grid, NUMBER) + OBJECTS * steps + BAND, "reading it", _LESS)
    curve = _curve(grid, fields["curve"]) if "curve" in fields else None
    grid = grid.masked(None, curve)
    if len(rows) != (count := grid.row_count * grid.sheet_count):
        raise ValueError(f"it has {len(rows)} rows of cells, not {count}")
    allowed = _DIGITS[: 1 << len(grid.sides)] + b"."
    for y, row in enumerate(rows):
        if len(row) != grid.row_length(y) or row.translate(None, allowed):
            raise ValueError(f"row {y} of cells has the wrong length or an unknown character")

    values = np.frombuffer(b"".join(rows).translate(bytes.maketrans(_CHARACTERS, _CODES)), np.uint8)
    grid = grid.masked(values != ABSENT, curve)
    grid = grid.inked(_curve(grid, fields["ink"])) if "ink" in fields else grid
    grid = transforms.with_closed(grid, fields)
    if not grid.count:
        raise ValueError("it has no cells")
    cells, done = np.full(grid.slots, ABSENT, np.uint8), 0
    for row, first in zip(rows, grid.row_starts().tolist(), strict=True):
        cells[first : first + len(row)] = values[done : done + len(row)]
        done += len(row)
    if grid.sheet_count > 1 and not np.array_equal(cells == ABSENT, grid.blank() == ABSENT):
        raise ValueError("its floors differ in shape")
    _check_both_ways(grid, cells)
    return grid, cells


def _curve(grid: Grid, rings: list[list[float]]) -> Curve:
    curve = Curve.of(np.array(ring, float).reshape(-1, 2) for ring in rings)
    low, high = grid.box
    within = ((curve.points > low - 1) & (curve.points < high + 1)).all()
    if not (rings and within and curve.counts.min() > 2 and curve.area > 0):
        raise ValueError("its curve encloses nothing, or leaves the grid")
    if curve.length > 20 * grid.lattice_count + 2000:
        raise ValueError("its curve is far too long for its cells")
    return curve


def _label(text: object) -> str:
    if not isinstance(text, str) or not 0 < len(text) <= MAX_LABEL:
        raise ValueError(f"a label is not text of up to {MAX_LABEL} characters")
    return text


def _check_both_ways(grid: Grid, cells: Bytes) -> None:
    for first in range(0, len(cells), 1 << 20):
        for side in grid.sides:
            here = first + np.flatnonzero(cells[first : first + (1 << 20)] & 1 << side)
            shut = cells[grid.neighbors(here, side)] >> grid.ways_back(here, side) & 1 == 0
            if shut.any():
                place = written(map(int, grid.positions(here[shut.argmax()])))
                raise ValueError(f"a passage from {place} is open on one side only")


def _room(maze: Maze, room: AnyRoom) -> AnyRoom:
    x, y, *sheet = maze.position_of(maze.cell_at((*room[:2], *room[4:]), "a room at"))
    width, height = (whole_number("a room's side", side, 1) for side in (room.width, room.height))
    maze.cell_at((x + width - 1, y + height - 1, *sheet), "a room's corner at")
    return room


def _opening(maze: Maze, position: Position, side: int) -> Opening:
    cell = maze.cell_at(position, "a gap at")
    whole_number("a gap's side", side, 0, len(maze.grid.sides) - 1)
    if not maze.grid.faces(np.array([cell]), side, maze.passages)[0]:
        raise ValueError(f"the gap at {written(position)} is not in the outline")
    return cell, side


def _walk(maze: Maze, cell: int, sides: str) -> Ints:
    (_, step, _, kind), passages, way = maze.grid.links, maze.passages.data, [cell]
    steps = step.tolist() if step.ndim == 1 else None
    for side in map(int, sides):
        if side > 5 or not passages[cell] >> side & 1:
            raise ValueError("its solution goes through a wall")
        cell += steps[side] if steps else int(step[kind[cell], side])
        way.append(cell)
    if maze.position_of(cell) not in maze.finishes:
        raise ValueError("its solution does not reach the finish")
    return np.array(way)
