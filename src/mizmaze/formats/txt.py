"""Tiles as text: `#` for a wall and a space for a passage, with `S`, `F` and `.` for any marks."""

from collections.abc import Iterator
from typing import BinaryIO

import numpy as np

from mizmaze.drawing import Style
from mizmaze.maze import Maze
from mizmaze.maze.tiles import Tiles, tiles_of, tiles_on
from mizmaze.runtime.arrays import Bytes, Ints


def write(maze: Maze, file: BinaryIO, style: Style) -> None:
    """Write a maze with its marks."""
    for lines in marked_lines(maze):
        file.write(lines.data)


def write_tiles(tiles: Tiles, file: BinaryIO, style: Style) -> None:
    """Write tiles a band at a time."""
    x, y = 2 * np.array(tiles.ends, int).reshape(-1, 2).T + 1
    for lines in _with_marks(tiles, [("F", x[1:], y[1:]), ("S", x[:1], y[:1])]):
        file.write(lines.data)


def as_lines(band: Bytes) -> Bytes:
    """Return a band of tiles as characters, with a newline after each row."""
    lines = np.empty((len(band), band.shape[1] + 1), np.uint8)
    np.multiply(band, ord("#") - ord(" "), out=lines[:, :-1])
    lines += ord(" ")
    lines[:, -1] = ord("\n")
    return lines


def marked_lines(maze: Maze) -> Iterator[Bytes]:
    """Return bands of characters, with the solution and the ends written in."""
    marks = [] if maze.solution is None else [(".", maze.cells_on(maze.solution))]
    marks += [("F", np.array([maze.cell_at(finish)])) for finish in maze.finishes]
    marks += [] if maze.start is None else [("S", np.array([maze.cell_at(maze.start)]))]
    return _with_marks(tiles_of(maze), [(char, *tiles_on(maze, cells)) for char, cells in marks])


def _with_marks(tiles: Tiles, marks: list[tuple[str, Ints, Ints]]) -> Iterator[Bytes]:
    placed = []
    for char, x, y in marks:
        order = np.argsort(y)
        placed.append((ord(char), x[order], y[order]))
    top = 0
    for band in tiles.bands():
        lines = as_lines(band)
        for code, x, y in placed:
            here = slice(*np.searchsorted(y, [top, top + len(band)]))
            lines[y[here] - top, x[here]] = code
        top += len(band)
        yield lines


def file_size(rows: int, columns: int, style: Style) -> int:
    """Return the bytes that so many tiles take."""
    return rows * (columns + 1)
