"""A dataset's arrays as the rows of a table, and a row as a maze again."""

import dataclasses
import hashlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from mizmaze.dataset import prompts
from mizmaze.dataset.recipe import DatasetRecipe
from mizmaze.dataset.selection import Arrays
from mizmaze.errors import InputError, ReadError
from mizmaze.maze import Maze
from mizmaze.maze.moves import spell
from mizmaze.runtime.arrays import Bools, Bytes

VERSION = 1

Row = dict[str, Any]

_NAMES = {1: ["train"], 2: ["train", "test"], 3: ["train", "validation", "test"]}
_WALL, _OPEN, _START, _FINISH, _NEWLINE = b"# SF\n"


def split_names(dataset: DatasetRecipe) -> list[str]:
    """Return the customary names, if there are so few splits."""
    count = len(dataset.split)
    return _NAMES.get(count) or [f"split{number}" for number in range(count)]


def rows_of(dataset: DatasetRecipe, turn: int, parts: Iterable[Arrays]) -> Iterator[Row]:
    """Yield a row for each maze in the parts, which are of the set's size number `turn`."""
    sizes, recipe, splits = dataset.each_size(), dataset.to_json(), split_names(dataset)
    grid = sizes[turn].grid
    before, after = prompts.around_text(grid)
    for part in parts:
        texts, count = _texts(part), len(part["steps"])
        letters = spell(part["solutions"][:, ::-1])  # With a spare one between any two ways.
        columns = (
            part["offsets"] - part["offsets"][0],
            part["steps"],
            part["split"],
            part["algorithms"],
            part["candidates"] * len(sizes) + turn,
            *part["starts"].T,
            *part["finishes"].T,
        )
        length = len(texts) // count
        for index, values in enumerate(zip(*(each.tolist() for each in columns), strict=True)):
            first, steps, split, algorithm, candidate, start_y, start_x, finish_y, finish_x = values
            text = texts[index * length : (index + 1) * length]
            yield {
                "id": hashlib.blake2b(text.encode(), digest_size=12).hexdigest(),
                "split": splits[split],
                "prompt": f"{before}{text}{after}",
                "moves": letters[first : first + steps],
                "steps": steps,
                "maze": text,
                "width": grid.width,
                "height": grid.height,
                "start_xy": [start_x, start_y],
                "finish_xy": [finish_x, finish_y],
                "algorithm": dataset.algorithm[algorithm],
                "candidate": candidate,
                "recipe": recipe,
                "version": VERSION,
            }


def walls_of(connections: Bools) -> Bytes:
    """Return each layout as tiles, in which 1 is a wall."""
    count, _, height, width = connections.shape
    tiles = np.ones((count, 2 * height + 1, 2 * width + 1), np.uint8)
    tiles[:, 1::2, 1::2] = 0
    tiles[:, 2::2, 1::2], tiles[:, 1::2, 2::2] = ~connections[:, 0], ~connections[:, 1]
    return tiles


def _texts(part: Arrays) -> str:
    """Return each maze as a .txt file has it, with its ends, one after another."""
    tiles = walls_of(part["connections"]) * np.uint8(_WALL - _OPEN) + np.uint8(_OPEN)
    tiles = np.pad(tiles, ((0, 0), (0, 0), (0, 1)), constant_values=_NEWLINE)
    for name, mark in ("starts", _START), ("finishes", _FINISH):
        tiles[np.arange(len(tiles)), *(2 * part[name].T + 1)] = mark
    return tiles.tobytes().decode()


def maze_of(row: Mapping[str, Any]) -> Maze:
    """Return the maze that a row of a table asks about, ready to `check` an answer.

    Args:
        row: As `load_rows`, `json.loads`, pandas or Hugging Face's `datasets` gives it.
            Only its "maze" is needed.

    Returns:
        The maze with its ends, and without its solution.

    Raises:
        ReadError: That is not such a row.
    """
    try:
        lines = row["maze"].encode().splitlines()
        tiles = np.array([np.frombuffer(line, np.uint8) for line in lines])
        maze = Maze.from_array(tiles == _WALL)
        (start,), (finish,) = (np.argwhere(each == tiles[1::2, 1::2].T) for each in b"SF")
        if maze.unit != "cell":
            raise InputError("it is off the lattice")
    except (LookupError, TypeError, ValueError, AttributeError):
        raise ReadError('that is not a row of a table; give one with its "maze" as it is') from None
    return dataclasses.replace(
        maze, start=tuple(start.tolist()), finishes=(tuple(finish.tolist()),)
    )
