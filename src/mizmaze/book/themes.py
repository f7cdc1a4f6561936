"""The themes. Each is a list of stories, and the colors of its cover."""

import functools
import itertools
import tomllib
from importlib import resources
from typing import NamedTuple

from mizmaze.runtime.files import FilePath


class Story(NamedTuple):
    """What a page shows beside its maze. Its hero is at the start, and its goal at the finish."""

    caption: str = ""
    start_picture: FilePath | None = None
    finish_picture: FilePath | None = None
    outline: str = ""  # A shape that suits it, if any.
    credit: str = ""
    scenery: tuple[str, ...] = ()  # Pictures that belong with its hero and its goal.


class Theme(NamedTuple):
    """Stories, and how a book of them looks."""

    stories: tuple[Story, ...] = ()
    colors: tuple[str, str] = "#1d5c8f", "#ffd166"  # The cover's ground, and its accent.
    levels: tuple[int, int] = (
        2,
        9,
    )  # Those of its first puzzle and its last, unless others are given.
    discreet: bool = False  # If so, its pictures are small, and plain outlines come between others.


NO_THEME = Theme()


def stories_for(theme: Theme, count: int) -> list[Story]:
    """Return a book's stories. A theme lists first those that the book should tell first."""
    return list(itertools.islice(itertools.cycle(theme.stories or [Story()]), count))


@functools.cache
def themes() -> dict[str, Theme]:
    """Return every theme, by name."""
    listed = tomllib.loads(resources.files(__package__).joinpath("themes.toml").read_text("utf-8"))
    return {
        name: Theme(
            tuple(map(_story, theme["stories"].strip().splitlines())),
            tuple(theme["colors"]),
            tuple(theme["levels"]),
            theme.get("discreet", False),
        )
        for name, theme in listed.items()
    }


def _story(line: str) -> Story:
    start, finish, outline, caption = line.split(maxsplit=3)
    return Story(caption, start, finish, outline.strip("-"), scenery=("tree", "tulip", "cloud"))
