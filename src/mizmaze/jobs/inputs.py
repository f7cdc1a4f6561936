"""Read a job's maze from a file or from standard input."""

import os
import sys
from typing import Annotated

from mizmaze import readers
from mizmaze.errors import InputError
from mizmaze.maze import Maze
from mizmaze.runtime.files import FilePath
from mizmaze.runtime.options import Option

File = Annotated[
    FilePath,
    Option(
        "A saved maze, a picture, text or data; - for standard input.",
        "FILE",
        parse=os.fspath,
        positional=True,
        is_input=True,
    ),
]
Page = Annotated[int | None, Option("The page of a PDF, from 1.", low=1)]


def read_input(file: FilePath, page: int | None) -> readers.Reading:
    """Return what a file or standard input holds."""
    if file == "-":
        return readers.read(sys.stdin.buffer, "standard input", page=page)
    return readers.read_file(file, page=page)


def with_cells(reading: readers.Reading, file: FilePath) -> Maze:
    """Return the maze of a reading, which must have cells."""
    if not isinstance(reading.maze, Maze):
        raise InputError(
            f"{file}: the picture has no square lattice, so it has no cells to measure or draw "
            "again; it can still be solved"
        )
    return reading.maze
