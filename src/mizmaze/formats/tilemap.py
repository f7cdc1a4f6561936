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


class Tilemap:
    """A square maze, with or without floors, at a style's widths."""

    def __init__(self, maze: Maze, style: Style) -> None:
        if maze.unit == "tile" and style.passage_tiles != style.wall_tiles:
            raise InputError(
                "this maze is free tiles, so its walls and passages have no separate widths; "
                "give the same number of tiles for both"
            )
        self.maze, self.passage = maze, style.passage_tiles
        self.wall = 0 if maze.unit == "tile" else style.wall_tiles
        self.pitch = self.passage + self.wall

    def floors(self, abutting: bool = False) -> list[Bytes]:
        """Return each floor's tiles, in which 1 is a wall.

        If `abutting`, a window leaves its shared walls to the next ones.
        """
        maze, widths = self.maze, [self.wall, self.passage] if self.wall else [self.passage]
        columns, rows = (
            cells * self.pitch + (0 if abutting and shared else self.wall)
            for cells, shared in zip((maze.width, maze.height), _goes_on(maze), strict=True)
        )

        def stretched(plain: Bytes) -> Bytes:
            tiles = plain.repeat(np.resize(widths, plain.shape[0]), axis=0)[:rows]
            return tiles.repeat(np.resize(widths, plain.shape[1]), axis=1)[:, :columns]

        return [stretched(sheet.to_array()) for sheet in sheets_of(maze)]

    def block(self, x: Any, y: Any, width: int = 1, height: int = 1) -> Block:
        """Return the tiles of a cell or a room, which is counted from the maze's top left."""
        pitch, wall = self.pitch, self.wall
        return Block(
            x * pitch + wall, y * pitch + wall, width * pitch - wall, height * pitch - wall
        )

    def block_at(self, position: Position) -> Block:
        """Return the tiles of the cell at a position."""
        left, top = self.maze.origin
        return self.block(position[0] - left, position[1] - top)

    def way(self) -> Ints:
        """Return the top left tile and the floor of each cell on the way, if the maze shows one."""
        maze = self.maze
        cells = np.empty(0, int) if maze.solution is None else maze.cells_on(maze.solution)
        x, y, *_ = maze.grid.positions(cells)
        blocks = self.block(x, y)
        return np.column_stack([blocks.x, blocks.y, maze.grid.sheet_of(cells)])

    def about(self) -> dict[str, Any]:
        """Return its properties. Numbers that may be huge are strings, which no reader rounds."""
        recipe, (left, top) = self.maze.recipe, self.maze.origin
        return {
            **{name: str(recipe[name]) for name in ("algorithm", "seed") if name in recipe},
            "origin_x": str(left),
            "origin_y": str(top),
            "passage_tiles": self.passage,
            "wall_tiles": self.wall,
        }


def sheets_of(maze: Maze) -> list[Maze]:
    """Return each sheet as a flat maze, with the rooms and doors that are on it."""
    if (grid := maze.grid) is grid.flat:
        return [maze]
    stairs = np.uint8(grid.sheet_bits)
    sheets, cells = [], maze.passages & ~stairs
    cells[maze.filled_cells()] = ABSENT
    for sheet, passages in enumerate(cells.reshape(grid.sheet_count, -1)):
        rooms = tuple(Room(*room[:4]) for room in maze.rooms if sum(room[4:]) == sheet)
        own = (gap for gap in maze.doors if grid.sheet_of(gap[0]) == sheet)
        doors = tuple((cell % grid.flat.slots, side) for cell, side in own)
        sheets.append(Maze(grid.flat, passages, rooms=rooms, doors=doors))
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
