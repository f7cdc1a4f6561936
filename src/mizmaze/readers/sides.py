"""Mazes given as cells that each list their four sides: north, east, south and west.

Every inner wall is listed twice, and the border is nearly whole. So the data itself shows which way
its axes run, and whether a set flag is a wall or a passage.
"""

import dataclasses
import itertools
import math
from collections.abc import Callable

import numpy as np

from mizmaze.errors import ReadError
from mizmaze.grids import Position
from mizmaze.maze import Maze
from mizmaze.maze.tiles import from_walls
from mizmaze.runtime.arrays import Bools, Bytes, Ints

_NAMES = ("n north top up", "e east right", "s south bottom down", "w west left")
SIDES = {name: side for side, names in enumerate(_NAMES) for name in names.split()}
_MAZ_SIZES = 16 * 16, 32 * 32


def from_sides(walls: Bools, present: Bools | None = None) -> Maze:
    """Return the maze whose walls are `(4, height, width)`."""
    north, east, south, west = walls
    return from_walls(np.r_[north, south[-1:]], np.c_[west, east[:, -1:]], present)


def disputes(walls: Bools) -> tuple[Bools, Bools]:
    """Return the cells that disagree about a wall with the one below, and with the one after."""
    north, east, south, west = walls
    return south[:-1] != north[1:], east[:, :-1] != west[:, 1:]


def is_enclosed(walls: Bools) -> bool:
    """Whether the border has only a door or two, or at least a wall on each side."""
    border = _border(walls)
    gaps = sum(int((~side).sum()) for side in border)
    return gaps <= 2 or all(side.mean() > 0.7 for side in border)


def from_bits(cells: Bytes) -> Maze | None:
    """The maze with a number for each cell and a bit for each side, if only one order fits."""
    bits = [cells >> bit & 1 > 0 for bit in range(4)]
    fitting = [
        from_sides(walls)
        for order in itertools.permutations(bits)
        if is_enclosed(walls := _as_walls(np.stack(order))) and not _count_disputes(walls)
    ]
    return fitting[0] if fitting and all(maze == fitting[0] for maze in fitting) else None


def from_cells(places: Ints, flags: Bools) -> tuple[Maze, Callable[[Position], Position]]:
    """The maze of cells with two coordinates and four flags each, and where coordinates lie in it.

    The coordinates may be x,y or row,column, count from any number, and run up or down.
    """
    corner = places.min(axis=0)
    sheet = _filled(places - corner, flags, corner)
    numbers = np.arange(len(places)).reshape(sheet.shape[1:])

    def turned(array: Ints, turn: tuple[bool, int]) -> Ints:
        return (array.swapaxes(-1, -2) if turn[0] else array)[..., :: turn[1], :]

    def misfit(turn: tuple[bool, int]) -> int:
        walls = _as_walls(turned(sheet, turn))
        return _count_disputes(walls) + sum(int((~side).sum()) for side in _border(walls))

    turn = min(itertools.product((True, False), (1, -1)), key=misfit)
    walls, numbers = _as_walls(turned(sheet, turn)), turned(numbers, turn)
    if not is_enclosed(walls) or _count_disputes(walls) > max(len(places) // 5, 1):
        raise ReadError(
            "the layout of its cells is unknown, or some are missing: their sides do not fit "
            "together inside a border; give all four sides of every cell"
        )
    for disputed in disputes(walls):
        if disputed.any():
            cell = np.unravel_index(numbers[tuple(np.argwhere(disputed)[0])], sheet.shape[1:])
            named = "the cell {},{}".format(*cell + corner)
            raise ReadError(f"{named} and the next disagree about their wall; mend one of them")

    def position_of(place: Position) -> Position:
        first, second = (given - low for given, low in zip(place, corner.tolist(), strict=True))
        x, y = (first, second) if turn[0] else (second, first)
        return x, y if turn[1] > 0 else len(numbers) - 1 - y

    return from_sides(walls), position_of


def is_maz(data: bytes) -> bool:
    """Whether these are the bytes of micromouse's `.maz`, which has no signature."""
    return len(data) in _MAZ_SIZES and 0 < max(data) < 16 and not data.isspace()


def read_maz(data: bytes) -> Maze:
    """Read a byte for each cell, in columns from the bottom left.

    Its walls are north 1, east 2, south 4 and west 8.
    """
    places = np.stack(np.divmod(np.arange(len(data)), math.isqrt(len(data))), axis=-1)
    flags = np.frombuffer(data, np.uint8)[:, None] >> np.arange(4) & 1 > 0
    return with_contest_ends(from_cells(places, flags)[0])


def with_contest_ends(maze: Maze) -> Maze:
    """Return the maze with micromouse's ends, if it has them: bottom left and hollow center."""
    x, y = maze.width // 2, maze.height // 2
    if maze.exits or maze.width % 2 or maze.height % 2 or min(x, y) < 2:
        return maze
    center = (x - 1, y - 1), (x, y - 1), (x - 1, y), (x, y)
    start = 0, maze.height - 1
    hollow = all(len(set(center) & set(maze.neighbors(cell))) == 2 for cell in center)
    if not hollow or len(maze.neighbors(start)) != 1:
        return maze
    return dataclasses.replace(maze, start=start, finishes=center)


def _filled(places: Ints, flags: Bools, corner: Ints) -> Bools:
    """Return the flags as `(4, first coordinate, second)`. Each place must be given once."""
    shape = (places.max(axis=0) + 1).tolist()
    if shape[0] * shape[1] > len(places):
        raise ReadError(
            f"it lists {len(places):,} of the {shape[0]:,} by {shape[1]:,} cells that it spans; "
            "give the whole file"
        )
    counts = np.bincount(np.ravel_multi_index(tuple(places.T), shape))
    if counts.max() > 1:
        twice = "{},{}".format(*np.unravel_index(counts.argmax(), shape) + corner)
        raise ReadError(f"it lists the cell {twice} twice; keep one maze to a file")
    sheet = np.empty((4, *shape), bool)
    sheet[:, places[:, 0], places[:, 1]] = flags.T
    return sheet


def _border(walls: Bools) -> list[Bools]:
    return [walls[0, 0], walls[1, :, -1], walls[2, -1], walls[3, :, 0]]


def _as_walls(flags: Bools) -> Bools:
    return flags if np.concatenate(_border(flags)).mean() >= 0.5 else ~flags


def _count_disputes(walls: Bools) -> int:
    return sum(int(each.sum()) for each in disputes(walls))
