"""List and search the shapes."""

from typing import Annotated

from mizmaze.errors import InputError
from mizmaze.outlines.library import THEMES
from mizmaze.outlines.shapes import Shape, find_shapes
from mizmaze.runtime.options import Option

_WORD = Option(
    "Only those that this word finds, such as cat or halloween.", "WORD", positional=True
)


def shapes(word: Annotated[str, _WORD] = "") -> list[Shape]:
    """List the shapes that a maze, a hidden picture or an end's picture can have."""
    if found := find_shapes(word):
        return found
    raise InputError(f"no shape matches {word!r:.50}; try a theme: {', '.join(THEMES)}")
