"""A window of a saved maze."""

import dataclasses
from collections.abc import Callable
from pathlib import Path

import numpy as np

from mizmaze.errors import InputError, whole_number
from mizmaze.maze import Maze
from mizmaze.maze.tiles import WALL, load_tiles
from mizmaze.runtime.arrays import Bytes


def window(source: Maze | Path, x: int, y: int, width: int, height: int) -> Maze:
    """Return part of a square maze, or of a `.zarr` of any size. Its border shows the ways out."""
    block: Callable[[slice, slice], Bytes]
    if isinstance(source, Maze):
        if source.locks:
            raise InputError("a window cannot hold keys and locks; draw the whole maze")
        tiles = source.without_ends().to_array()
        shape, origin, scale = tiles.shape, source.origin, 2 if source.unit == "cell" else 1
        block = lambda rows, columns: tiles[rows, columns]  # noqa: E731
    else:
        from mizmaze.formats.zarr import Store

        store = Store(source)
        shape, origin, scale = store.array.shape, store.origin, 2 if store.in_cells else 1
        block = store.block

    x, y = whole_number("x", x), whole_number("y", y)
    width, height = whole_number("the width", width, 1), whole_number("the height", height, 1)
    left, top = x - origin[0], y - origin[1]
    across, down = shape[1] // scale, shape[0] // scale
    if not (0 <= left <= across - width and 0 <= top <= down - height):
        raise InputError(
            f"a {width}x{height} window at {x},{y} leaves the maze, which is {across}x{down} "
            f"from {origin[0]},{origin[1]}; move it or make it smaller"
        )
    rows = slice(scale * top, scale * (top + height + 1) - 1)
    columns = slice(scale * left, scale * (left + width + 1) - 1)

    def part() -> Bytes:
        tiles = np.array(block(rows, columns))
        if scale == 2:  # A room that the window cuts through needs its posts back at the cut.
            tiles[:: len(tiles) - 1, ::2] = tiles[::2, :: tiles.shape[1] - 1] = WALL
        return tiles

    size = rows.stop - rows.start, columns.stop - columns.start
    return dataclasses.replace(load_tiles(size, part, scale == 1).without_ends(), origin=(x, y))
