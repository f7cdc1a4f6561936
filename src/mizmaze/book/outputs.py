"""The outputs of a book: the files to write, and the result that is returned."""

from typing import BinaryIO, NamedTuple

from mizmaze.book.puzzles import Puzzle
from mizmaze.runtime import files

Target = files.FilePath | BinaryIO


class Book(NamedTuple):
    """What went into a book: its `seed`, its number of `pages`, and its `puzzles`."""

    seed: int
    pages: int  # Not counting those of a separate file of answers.
    puzzles: list[Puzzle]


class Targets(NamedTuple):
    """Where the parts of a book go. Any may be left out."""

    book: Target | None
    answers: Target | None = None
    cover: Target | None = None
    export: files.FilePath | None = None
    preview: list[str] | None = None  # Gets the cover and first pages as SVG, in place of a book.
