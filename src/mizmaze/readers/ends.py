"""Where another tool's maze starts and finishes: at its marks, or else at two gaps in its border.

Nothing is guessed. A maze whose ends are unclear gets none, and whoever solves it must give them.
"""

import dataclasses
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from mizmaze.errors import ReadError
from mizmaze.grids import Position
from mizmaze.grids.cells import ABSENT, EAST, NORTH, SOUTH, WEST
from mizmaze.grids.search import label_regions
from mizmaze.maze import Maze
from mizmaze.runtime.sets import union

_LOST_WALL = 5  # A side with this many gaps has no wall at all.

Ends = tuple[Position, Position]


class Marks(NamedTuple):
    """The places of a file's marks. One that lies outside the maze points to a gap near it."""

    starts: Sequence[Position] = ()
    finishes: Sequence[Position] = ()


class StatedEnds(NamedTuple):
    """Ends that a file states as numbers, which may be x,y or row,column, from 0 or from 1."""

    pairs: Ends
    row_first: bool | None = None  # None if the file does not say.
    bases: tuple[int, ...] = (0,)

    def meanings(self, is_open: Callable[[Position], bool]) -> list[Ends]:
        """Return each pair of open positions that the numbers may stand for."""
        found: dict[bool, list[Ends]] = {False: [], True: []}
        for row_first, ends in found.items():
            for base in self.bases:
                start, finish = (
                    (second - base, first - base) if row_first else (first - base, second - base)
                    for first, second in self.pairs
                )
                if is_open(start) and is_open(finish):
                    ends.append((start, finish))
        if self.row_first is not None and found[self.row_first]:
            return found[self.row_first]
        return list(dict.fromkeys(found[False] + found[True]))

    def doubt(self, meanings: list[Ends]) -> str:
        """Return why so many meanings give no ends."""
        ends = "the file's ends, {},{} and {},{},".format(*self.pairs[0], *self.pairs[1])
        if not meanings:
            return f"{ends} lie in a wall or outside the maze"
        counted = ", counted from 0 or from 1" * (len(self.bases) > 1)
        return f"{ends} may be x,y or row,column{counted}"


class Gap(NamedTuple):
    """An opening in the border. Among tiles, it may be several wide."""

    position: Position
    side: int


def with_found_ends(maze: Maze, marks: Marks = Marks(), several: bool = True) -> Maze:  # noqa: B008
    """Return the maze with the ends that it shows. `several` allows more than one finish."""
    _refuse_wrapped(maze)
    doors = sorted((gap.position for gap in _doors(maze)), key=lambda door: door[::-1])
    starts, finishes = (_placed(maze, each, doors) for each in marks)
    unclear = dataclasses.replace(maze, start=None, finishes=())
    if len(starts) > 1 or (len(finishes) > 1 and not several):
        return unclear
    if not starts and not finishes:
        if len(doors) != 2:
            return unclear
        starts, finishes = doors[:1], doors[1:]
    elif not starts or not finishes:
        # One end is marked, so the other is the one gap that is left.
        spare = [door for door in doors if door not in starts + finishes]
        if len(doors) == 2 and doors[0] == doors[1] and not spare:
            spare = doors[:1]
        if len(spare) == 1:
            starts, finishes = starts or spare, finishes or spare
        elif not several:
            return unclear
    return dataclasses.replace(maze, start=starts[0] if starts else None, finishes=tuple(finishes))


def _refuse_wrapped(maze: Maze) -> None:
    """Refuse a wrapped maze, whose parts would seem sealed from each other."""
    if maze.unit != "cell" or len(maze.exits) < 3 or min(maze.width, maze.height) < 4:
        return
    grid, exits = maze.grid, np.array(maze.exits)
    pairs, spare = list[tuple[int, int]](), 0
    for axis, sides in enumerate([(NORTH, SOUTH), (WEST, EAST)]):
        ones, others = (np.sort(exits[exits[:, 1] == side, 0]) for side in sides)
        if np.array_equal(grid.positions(ones)[axis], grid.positions(others)[axis]):
            pairs += zip(ones, others, strict=True)
        else:
            spare += len(ones) + len(others)
    if pairs and spare <= 2:
        region, count = label_regions(maze.passages, grid.links)
        sets = np.arange(count + 1, dtype=np.int64)
        if sum(union(sets, int(region[a]), int(region[b])) for a, b in pairs) == count - 1 > 0:
            raise ReadError(
                "its openings match on opposite edges, so it wraps round, and mizmaze cannot read "
                "that from a drawing; solve its .json"
            )


def gaps(maze: Maze) -> list[Gap]:
    """Return every opening in the border."""
    if maze.unit == "tile":
        return _tile_gaps(maze)
    places = maze.route(np.array([cell for cell, _ in maze.exits], int))
    return [Gap(place, side) for place, (_, side) in zip(places, maze.exits, strict=True)]


def _doors(maze: Maze) -> list[Gap]:
    """The gaps, without those of a side that has lost its wall, as cropping often leaves one."""
    found = gaps(maze)
    counts = np.bincount([gap.side for gap in found], minlength=4)
    lost = counts.argmax()
    if counts[lost] >= max(_LOST_WALL, (maze.width, maze.height)[lost % 2] / 8) and (
        counts.sum() - counts[lost] == 2
    ):
        return [gap for gap in found if gap.side != lost]
    return found


def _tile_gaps(maze: Maze) -> list[Gap]:
    width, height = maze.width, maze.height
    if min(width, height) < 2:
        return []
    across, down = np.arange(width - 1), np.arange(height - 1)
    xs = np.r_[across, down * 0 + width - 1, width - 1 - across, down * 0]
    ys = np.r_[across * 0, down, across * 0 + height - 1, height - 1 - down]
    sides = np.repeat([NORTH, EAST, SOUTH, WEST], [width - 1, height - 1] * 2)
    clear = maze.passages[maze.grid.index(xs, ys)] != ABSENT
    turn = int(clear.argmin())  # Beginning at a wall keeps a gap at the first corner in one piece.
    edges = np.flatnonzero(np.diff(np.roll(clear, -turn), prepend=False, append=False))
    middles = ((edges[::2] + edges[1::2] - 1) // 2 + turn) % len(clear)
    return [Gap((int(xs[at]), int(ys[at])), int(sides[at])) for at in middles]


def _placed(maze: Maze, marks: Sequence[Position], doors: list[Position]) -> list[Position]:
    """Return the cells that marks lie in, or if none does, the gaps that they lie beside."""
    inside = [
        (x, y)
        for x, y in marks
        if 0 <= x < maze.width
        and 0 <= y < maze.height
        and maze.passages[maze.grid.index(x, y)] != ABSENT
    ]
    if inside or not doors:
        return list(dict.fromkeys(inside))
    apart = [np.hypot(*(np.array(doors) - mark).T) for mark in marks[:100]]
    return list(dict.fromkeys(doors[each.argmin()] for each in apart if each.min() <= 3))
