"""A map for the Moving AI pathfinding benchmarks, with a scenario file of problems on it."""

import contextlib
import math
import zlib
from pathlib import Path
from typing import BinaryIO

import numpy as np

from mizmaze.drawing import Style
from mizmaze.errors import InputError, WriteError
from mizmaze.formats.tilemap import Tilemap, with_usual_ends
from mizmaze.grids import Position
from mizmaze.grids.estimates import ARRAYS
from mizmaze.maze import Maze
from mizmaze.runtime import memory
from mizmaze.runtime.arrays import Bools, Floats, Ints
from mizmaze.runtime.compiler import kernel
from mizmaze.runtime.random import draw, source

PROBLEMS = 100
_SEARCHED = 10**7  # Each problem costs a search of the open tiles, so a large map gets fewer.
_DIAGONAL, _TINY = math.sqrt(2), 1e-9
_BUCKET = 4  # The benchmarks group problems by their length, in steps of this.

Problem = tuple[float, Position, Position]  # The optimal length, the start and the goal.


def write(maze: Maze, file: BinaryIO, style: Style) -> None:
    """Write the map."""
    [tiles] = Tilemap(maze, style).floors()
    file.write(b"type octile\nheight %d\nwidth %d\nmap\n" % tiles.shape)
    lines = np.full((len(tiles), tiles.shape[1] + 1), ord("\n"), np.uint8)
    lines[:, :-1] = np.frombuffer(b".@", np.uint8)[tiles]
    file.write(lines.data)


def companions(maze: Maze, path: Path, style: Style) -> dict[Path, bytes]:
    """Return the scenario file. An old one gives way only if it is just as mizmaze wrote it."""
    if not path.name.isprintable() or " " in path.name:
        raise InputError(
            f"a scenario file cannot name the map {path.name}; choose a name with no spaces"
        )
    tilemap = Tilemap(maze := with_usual_ends(maze), style)
    ends = [] if maze.start is None else [maze.start, *maze.finishes]
    middles = [tilemap.block_at(end).middle for end in ends]
    text = _scenario(tilemap.floors()[0] == 0, middles, path.name)
    beside = path.with_name(f"{path.name}.scen")
    if beside.is_file() and (old := beside.read_bytes()) != text and not _is_ours(old, path):
        raise WriteError(
            f"{beside} holds other problems and would not fit the new map; "
            "move it, or choose another name"
        )
    return {beside: text}


def _is_ours(old: bytes, path: Path) -> bool:
    """Whether mizmaze wrote an old scenario, which is found by making it again."""
    what, fix = f"checking the scenario of {path}", "allow more, or delete it"
    memory.require(2 * ARRAYS * (path.stat().st_size if path.exists() else 0), what, fix)
    with contextlib.suppress(OSError, ValueError, IndexError):
        rows = path.read_bytes().splitlines()[4:]
        is_open = np.array([memoryview(row) for row in rows]) == ord(".")
        choices: list[list[Position]] = [[]]
        for row in old.splitlines()[1:2]:
            start_x, start_y, goal_x, goal_y = map(int, row.split(b"\t")[4:8])
            choices.insert(0, [(start_x, start_y), (goal_x, goal_y)])
        return any(old == _scenario(is_open, ends, path.name) for ends in choices)
    return False


def _scenario(is_open: Bools, ends: list[Position], name: str) -> bytes:
    height, width = is_open.shape
    rows = [
        "\t".join(map(str, (int(length / _BUCKET), name, width, height, *start, *goal)))
        + f"\t{length:.8f}\n"
        for length, start, goal in _problems(is_open, ends)
    ]
    return "".join(["version 1\n", *rows]).encode()


def _problems(is_open: Bools, ends: list[Position]) -> list[Problem]:
    """Choose the problems: from the first of `ends` to the nearest other, and then random ones.

    No two share a start or a goal, so that they can also serve as agents that move at once.
    """
    ys, xs = np.nonzero(is_open)
    count, walled = len(xs), np.pad(is_open, 1)
    tiles = np.flatnonzero(walled)

    def lengths_from(start: int) -> Floats:
        lengths, queues = np.full(walled.size, np.inf), np.empty((2, count + 1), np.int32)
        _dijkstra(walled.ravel(), walled.shape[1], int(tiles[start]), lengths, queues)
        return np.asarray(lengths[tiles])

    unused_start, unused_goal = np.ones(count, bool), np.ones(count, bool)

    def problem(start: int, goal: int, length: float) -> Problem:
        unused_goal[goal] = False
        return length, (int(xs[start]), int(ys[start])), (int(xs[goal]), int(ys[goal]))

    own = []
    if len(ends) > 1:
        start, *goals = (int(np.argmax((xs == x) & (ys == y))) for x, y in ends)
        lengths = lengths_from(start)
        goal = min(goals, key=lengths.__getitem__)
        if math.isfinite(lengths[goal]):
            unused_start[start] = False
            own.append(problem(start, goal, lengths[goal]))

    rng = source(zlib.crc32(np.packbits(is_open).tobytes()), "scenario")

    def any_of(wanted: Bools) -> int:
        options = np.flatnonzero(wanted)
        return int(options[draw(rng, len(options))])

    drawn = []
    for _ in range(min(PROBLEMS, count, max(_SEARCHED // max(count, 1), 2)) - len(own)):
        start = any_of(unused_start)
        unused_start[start] = False
        lengths = lengths_from(start)
        if (reached := unused_goal & np.isfinite(lengths) & (lengths > 0)).any():
            goal = any_of(reached)
            drawn.append(problem(start, goal, round(lengths[goal], 8)))
    return own + sorted(drawn)


@kernel(cost=10)
def _dijkstra(is_open: Bools, width: int, start: int, lengths: Floats, queues: Ints) -> None:
    """Find every tile's octile distance. A diagonal move needs both tiles beside it open too.

    Moves have two lengths, and a queue for each stays sorted, so no heap is needed.
    """
    lengths[start], queues[0, 0] = 0, start
    straight, straights, diagonal, diagonals = 0, 1, 0, 0
    while straight < straights or diagonal < diagonals:
        if diagonal == diagonals or (
            straight < straights and lengths[queues[0, straight]] <= lengths[queues[1, diagonal]]
        ):
            tile, straight = queues[0, straight], straight + 1
        else:
            tile, diagonal = queues[1, diagonal], diagonal + 1
        for step, aside in ((1, width), (width, -1), (-1, -width), (-width, 1)):
            other, corner = tile + step, tile + step + aside
            if is_open[other] and lengths[tile] + 1 < lengths[other] - _TINY:
                lengths[other], queues[0, straights] = lengths[tile] + 1, other
                straights += 1
            clear = is_open[other] and is_open[tile + aside] and is_open[corner]
            if clear and lengths[tile] + _DIAGONAL < lengths[corner] - _TINY:
                lengths[corner], queues[1, diagonals] = lengths[tile] + _DIAGONAL, corner
                diagonals += 1
