"""What a page of a book is to hold, before its puzzle is made."""

import io
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from mizmaze.book.puzzle_kinds import Kind
from mizmaze.book.themes import Story
from mizmaze.errors import ReadError
from mizmaze.formats import json
from mizmaze.maze import Maze
from mizmaze.recipe.levels import LEVELS, level_of
from mizmaze.runtime.files import FilePath

SCENERY = 4  # Pictures to a page, beside its hero and its goal.


class Page(NamedTuple):
    """One puzzle page: a saved maze, a word or a generated shape."""

    kind: Kind
    cells: float
    story: Story = Story()
    text: str | None = None
    trail: str | None = None
    saved: Maze | None = None
    options: Mapping[str, Any] = MappingProxyType({})  # Any others of `generate`.
    may_change: bool = False  # Whether it may be a scene if its drawing holds no maze.

    @property
    def level(self) -> int:
        """The level whose puzzles have about as many cells."""
        return min(max(round(level_of(self.cells)), 1), LEVELS)

    @property
    def is_scene(self) -> bool:
        """Whether it is a plain rectangle, among whose passages its pictures can stand."""
        is_plain = self.kind.shape == "rectangle" and not (self.options or self.saved)
        return is_plain and bool(self.story.scenery) and self.kind.grid in ("square", "hex")


def is_saved_maze(outline: str) -> bool:
    """Whether an outline's name is that of a maze's file."""
    return outline.lower().endswith(".json")


def text_in(path: FilePath) -> str:
    """Return the text of a user's file: UTF-8, or what its byte order mark says."""
    import webencodings

    try:
        text, _ = webencodings.decode(Path(path).read_bytes(), "utf-8", "strict")
    except OSError as error:
        raise ReadError(f"cannot read {path}: {error.strerror}; check the name") from None
    except UnicodeDecodeError:
        raise ReadError(
            f'{path} is not UTF-8 text; save it as UTF-8, which a spreadsheet calls "CSV UTF-8"'
        ) from None
    return io.StringIO(text, newline=None).read()


def saved_maze(path: FilePath) -> Maze:
    """Return the maze in a .json file."""
    text = text_in(path)
    try:
        return json.read(text)
    except ReadError as error:
        raise ReadError(f"{path}: {error}") from None
