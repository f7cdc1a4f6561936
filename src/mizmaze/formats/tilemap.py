"""A maze as a game sees it: tiles at the style's widths, and its marks as blocks of those tiles."""

import dataclasses
import json
import math
from typing import Any, NamedTuple

import numpy as np

from mizmaze.drawing import Style
from mizmaze.errors import InputError
from mizmaze.grids import Position
from mizmaze.grids.cells import ABSENT
from mizmaze.maze import Maze, Room
from mizmaze.maze.tiles import square_grid
from mizmaze.runtime.arrays import Bytes, Ints


class Block(NamedTuple):
    """A rectangle of tiles, counted from the map's top left."""

    x: int
    y: int
    width: int
    height: int

    @property
    def middle(self) -> Position:
        """Its middle tile."""
        return self.x + self.width // 2, self.y + self.height // 2


class Tilemap(NamedTuple):
    """Tiles, in which 1 is a wall, and what stands on them."""

    tiles: Bytes
    start: Block | None
    finishes: list[Block]
    rooms: list[Block]
    solution: Ints  # The top left tile of each cell on the way, if the maze shows one.
    about: dict[str, Any]  # Numbers that may be huge are strings, which JSON readers do not round.


def tilemap_of(maze: Maze, style: Style, abutting: bool = False) -> Tilemap:
    """The maze's tile map. If `abutting`, a window leaves its shared walls to the next ones."""
    square_grid(maze)
    passage, wall = style.passage_tiles, style.wall_tiles
    if maze.unit == "tile":
        if passage != wall:
            raise InputError(
                "this maze is free tiles, so its walls and passages have no separate widths; "
                "give the same number of tiles for both"
            )
        wall = 0
    pitch = passage + wall
    goes_on = _goes_on(maze)
    columns, rows = (
        cells * pitch + (0 if abutting and shared else wall)
        for cells, shared in zip((maze.width, maze.height), goes_on, strict=True)
    )
    plain = maze.to_array()
    widths = [wall, passage] if wall else [passage]
    tiles = plain.repeat(np.resize(widths, plain.shape[0]), axis=0)[:rows]
    tiles = tiles.repeat(np.resize(widths, plain.shape[1]), axis=1)[:, :columns]

    def block(x: int, y: int, width: int = 1, height: int = 1) -> Block:
        return Block(
            x * pitch + wall, y * pitch + wall, width * pitch - wall, height * pitch - wall
        )

    def block_at(position: Position) -> Block:
        return block(position[0] - maze.origin[0], position[1] - maze.origin[1])

    way = np.empty(0, int) if maze.solution is None else maze.cells_on(maze.solution)
    return Tilemap(
        tiles,
        None if maze.start is None else block_at(maze.start),
        [block_at(finish) for finish in maze.finishes],
        [block(*room[:4]) for room in maze.rooms],
        np.stack(maze.grid.positions(way), axis=-1) * pitch + wall,
        {
            **{
                name: str(maze.recipe[name])
                for name in ("algorithm", "seed")
                if name in maze.recipe
            },
            "origin_x": str(maze.origin[0]),
            "origin_y": str(maze.origin[1]),
            "passage_tiles": passage,
            "wall_tiles": wall,
        },
    )


def cell_block(x: Any, y: Any, style: Style) -> Block:
    """Return the tiles of a cell, in a maze that has walls between its cells."""
    passage, wall = style.passage_tiles, style.wall_tiles
    return Block(x * (passage + wall) + wall, y * (passage + wall) + wall, passage, passage)


def sheets_of(maze: Maze) -> list[Maze]:
    """Return each sheet as a flat maze, with the rooms, ends and doors that are on it."""
    if (grid := maze.grid) is grid.flat:
        return [maze]
    stairs = np.uint8(sum(1 << side for side in grid.sheet_sides))
    sheets, cells = [], maze.passages & ~stairs
    cells[maze.filled_cells()] = ABSENT
    for sheet, passages in enumerate(cells.reshape(grid.sheet_count, -1)):
        doors = (gap for gap in maze.doors if grid.sheet_of(gap[0]) == sheet)
        ends = [
            end[:2] if end and sum(end[2:]) == sheet else None
            for end in (maze.start, *maze.finishes)
        ]
        sheets.append(
            Maze(
                grid.flat,
                passages,
                maze.recipe,
                rooms=tuple(Room(*room[:4]) for room in maze.rooms if sum(room[4:]) == sheet),
                doors=tuple((cell % grid.flat.slots, side) for cell, side in doors),
                start=ends[0],
                finishes=tuple(filter(None, ends[1:])),
            )
        )
    return sheets


def with_usual_ends(maze: Maze) -> Maze:
    """A whole maze of ours that has no ends, with those that `solve` would take. No wall opens.

    A level's outer wall is always closed, or a player could walk round its locks.
    """
    if maze.is_game_level:
        return dataclasses.replace(maze if maze.start else maze.with_ends(), doors=())
    if maze.start is not None or maze.finishes or not maze.generated or maze.is_window:
        return maze
    return dataclasses.replace(maze.with_ends(), doors=())


def _goes_on(maze: Maze) -> tuple[bool, bool]:
    """Whether its world has cells to the right of it, and below it."""
    (left, top), (width, height) = maze.origin, maze.world or (-math.inf, -math.inf)
    return left + maze.width < width, top + maze.height < height


def as_csv(digits: Bytes) -> str:
    """Return numbers below 10 with commas between them all, and a line to each row."""
    text = np.full((len(digits), 2 * digits.shape[1] + 1), ord(","), np.uint8)
    text[:, :-1:2], text[:, -1] = digits + ord("0"), ord("\n")
    return text.tobytes()[:-2].decode()


def as_json(fields: dict[str, Any]) -> bytes:
    """Indented JSON, in which each 2-D array of tiles is a flat list with a line to each row."""
    arrays: list[Bytes] = []
    gap = f"tiles {id(arrays)}"  # Holds an array's place: a list of millions would be slow.

    def set_aside(array: Bytes) -> str:
        arrays.append(array)
        return gap

    first, *rest = json.dumps(fields, indent=1, default=set_aside).split(f'"{gap}"')
    lists = (f"[\n{as_csv(array)}]{after}" for array, after in zip(arrays, rest, strict=True))
    return "".join([first, *lists, "\n"]).encode()
