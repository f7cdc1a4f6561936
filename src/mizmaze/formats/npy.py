"""Tiles as a NumPy file: what `to_array()` gives."""

import io
import math
from typing import BinaryIO

import numpy as np

from mizmaze.drawing import Style
from mizmaze.errors import ReadError
from mizmaze.maze import Maze
from mizmaze.maze.tiles import Tiles, load_tiles, tiles_of

MAGIC = np.lib.format.MAGIC_PREFIX


def write(maze: Maze, file: BinaryIO, style: Style) -> None:
    """Write a maze's tiles."""
    write_tiles(tiles_of(maze), file, style)


def write_tiles(tiles: Tiles, file: BinaryIO, style: Style) -> None:
    """Write tiles a band at a time."""
    header = {"descr": "|u1", "fortran_order": False, "shape": (tiles.rows, tiles.columns)}
    np.lib.format.write_array_header_1_0(file, header)
    for band in tiles.bands():
        file.write(np.ascontiguousarray(band).data)


def read(data: bytes) -> Maze:
    """Read tiles of any number type."""
    file = io.BytesIO(data)
    try:
        old = np.lib.format.read_magic(file) == (1, 0)
        read_header = (
            np.lib.format.read_array_header_1_0 if old else np.lib.format.read_array_header_2_0
        )
        shape, by_column, dtype = read_header(file)
        # Unlike np.load, this takes no memory on the word of a damaged header.
        tiles = np.frombuffer(data, dtype, math.prod(shape), file.tell())
        tiles = tiles.reshape(shape, order="F" if by_column else "C")
    except Exception:  # The header is Python source, and its parser raises errors of many kinds.
        raise ReadError(
            "the NumPy file is damaged, cut short or holds objects; save it again"
        ) from None
    return load_tiles(tiles.shape, lambda: tiles)


def file_size(rows: int, columns: int, style: Style) -> int:
    """Return the bytes that so many tiles take."""
    return rows * columns + 128
