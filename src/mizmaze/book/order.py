"""Every choice that decides a book, checked once for the library, the command and the page."""

import dataclasses
import os
import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from mizmaze.drawing.paper import paper_size
from mizmaze.errors import InputError, TooLargeError, check_choice, whole_number
from mizmaze.grids import GRIDS
from mizmaze.recipe import MAX_TEXT, check_seed
from mizmaze.shapes import SHAPES

MAX_COUNT = 5000
LEVELS = 10
FULL = "full"  # The level that fills the page.
ANSWERS_TO_A_PAGE = {1: 4, 2: 6, 4: 9, 6: 12}  # By puzzles to a page; at about half their size.
OUTLINES = ("rectangle", *SHAPES)

HEADINGS = ("title", "subtitle", "author")
LABELS = tuple(f"{name}_label" for name in ("maze", "start", "finish", "answers", "name", "date"))


@dataclass(frozen=True)
class Order:
    """The same order gives the same book. `make_book` says what each choice means."""

    count: int = 20
    paper: str = "a4"
    seed: int | None = None
    per_page: int = 1
    easiest: int | str | None = None
    hardest: int | str | None = None
    grids: Sequence[str] = ()
    shapes: Sequence[str] = ()
    answers: bool = True
    title: str = "Mazes"
    subtitle: str = ""
    author: str = ""
    title_page: bool = True
    name_date: bool = False
    kdp: bool = False
    font: str | os.PathLike[str] | None = None
    maze_label: str = "Maze"
    start_label: str = "Start"
    finish_label: str = "Finish"
    answers_label: str = "Answers"
    name_label: str = "Name"
    date_label: str = "Date"

    def __post_init__(self) -> None:
        paper_size(self.paper)
        self._set("count", whole_number("the count", self.count, 1, MAX_COUNT))
        self._set("seed", check_seed(self.seed))
        self._set("per_page", whole_number("the puzzles to a page", self.per_page))
        if self.per_page not in ANSWERS_TO_A_PAGE:
            raise InputError(f"a page holds 1, 2, 4 or 6 puzzles, not {self.per_page}")
        for name in "easiest", "hardest":
            self._set(name, _level(name, getattr(self, name)))
        self._set("grids", _names("grid", self.grids, GRIDS))
        self._set("shapes", _names("shape", self.shapes, OUTLINES))
        for name in "answers", "title_page", "name_date", "kdp":
            if getattr(self, name) not in (True, False):
                raise InputError(f"{name} must be True or False, not {getattr(self, name)!r}")
        for name in *HEADINGS, *LABELS:
            self._set(name, _line(name.replace("_", " "), getattr(self, name)))

    @classmethod
    def of(cls, choices: Mapping[str, Any]) -> "Order":
        """An order from keywords, of which None means the default."""
        for name in choices:
            check_choice("book option", name, [field.name for field in dataclasses.fields(cls)])
        return cls(**{name: value for name, value in choices.items() if value is not None})

    def _set(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)


def _level(name: str, level: object) -> int | str | None:
    text = str(level).strip().lower()
    if text in map(str, range(1, LEVELS + 1)):
        return int(text)
    if level is not None and text != FULL:
        raise InputError(f"the {name} level must be from 1 to {LEVELS}, or {FULL}, not {level!r}")
    return None if level is None else FULL


def _names(what: str, names: Sequence[str], choices: Collection[str]) -> tuple[str, ...]:
    """Names from a list, or from text with commas between them."""
    if isinstance(names, str):
        names = names.replace(",", " ").lower().split()
    if not isinstance(names, Collection):
        raise InputError(f"the {what}s must be a list of names, not {names!r}")
    for name in names:
        check_choice(what, name, choices)
    return tuple(dict.fromkeys(names))


def _line(what: str, text: object) -> str:
    """Text on one line, without the invisible marks that come with pasting it."""
    if not isinstance(text, str):
        raise InputError(f"the {what} must be text, not {text!r}")
    if len(text) > MAX_TEXT:
        raise TooLargeError(f"the {what} is too long; use at most {MAX_TEXT} characters")
    text = re.sub("[\u00ad\u200b\u202a-\u202e\u2066-\u2069\ufeff]", "", text)
    return re.sub(r"[ \t\r\n]+", " ", unicodedata.normalize("NFC", text)).strip()
