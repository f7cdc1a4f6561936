"""Read a maze from a file, telling its form by its contents."""

import dataclasses
import os
from pathlib import Path

import numpy as np

from mizmaze.errors import InputError, ReadError
from mizmaze.formats import json, npy
from mizmaze.maze import Maze
from mizmaze.tiles import from_tiles


def load(path: str | os.PathLike[str]) -> Maze:
    """Read the maze in a file."""
    if Path(path).is_dir():
        from mizmaze.formats import zarr

        return zarr.read(Path(path))
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise ReadError(
            f"cannot read {os.fspath(path)}: {error.strerror}; check the name"
        ) from None
    return loads(data, os.fspath(path))


def loads(data: bytes, name: str = "the input") -> Maze:
    """Read the maze in a file's contents. `name` is for messages."""
    try:
        if data.startswith(npy.MAGIC):
            return npy.read(data)
        text = data.decode("utf-8-sig")
        return json.read(text) if text.lstrip().startswith("{") else _blocks(text)
    except (InputError, ReadError, UnicodeDecodeError) as error:
        raise ReadError(f"{name}: {error}") from None


def _blocks(text: str) -> Maze:
    chars = np.array([list(line) for line in text.splitlines()])
    maze = from_tiles(chars == "#")
    scale = 2 if maze.unit == "cell" else 1
    starts, finishes = (
        [(x // scale, y // scale) for y, x in np.argwhere(np.isin(chars, list(marks))).tolist()]
        for marks in ("S", "EFG")
    )
    return (
        dataclasses.replace(maze, start=starts[0], finishes=tuple(finishes))
        if starts and finishes
        else maze
    )
