"""Every choice that decides a book."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from mizmaze.book.ages import parse_ages
from mizmaze.book.kdp import PAGE_THICKNESS
from mizmaze.carvers import ALGORITHMS, ALIASES
from mizmaze.drawing.languages import LANGUAGE, translated_defaults
from mizmaze.drawing.style import LOOKS, PAPER, color
from mizmaze.errors import InputError, TooLargeError, choose, named
from mizmaze.grids import GRIDS
from mizmaze.outlines.shapes import GEOMETRIC, is_file, shape_or_file
from mizmaze.recipe import levels
from mizmaze.recipe.fields import Font, Seed, check_seed, one_line, picture, words
from mizmaze.runtime.options import Option, Options, minor

USUAL_COUNT, MAX_COUNT = 20, 5000
FULL = "full"  # The level that fills the page.
ANSWERS_TO_A_PAGE = {1: 4, 2: 6, 4: 9, 6: 12}  # By puzzles to a page; at about half their size.
OUTLINES = ("rectangle", *GEOMETRIC)
BOOK_LOOKS = (*LOOKS, "weave")
THEMES = (
    "animals",
    "vehicles",
    "food",
    "space",
    "dinosaurs",
    "sea",
    "halloween",
    "christmas",
    "adults",
)

_MAX_BLURB = 2000


def _level(name: str, help: str) -> Option:
    def parse(given: object) -> int | str:
        level = levels.parse_level(name, given, FULL)
        return FULL if level == FULL else levels.number_of(level)

    return Option(help, "LEVEL", parse=parse, menu=(*levels.NAMES, FULL))


def _listed(name: str, names: str | os.PathLike[str] | Sequence[Any]) -> list[Any]:
    """Return names from a list, or from text with commas between them. A file's may hold spaces."""
    if isinstance(names, str):
        parts = [part.strip() for part in names.split(",")]
        return [each for part in parts for each in ([part] if is_file(part) else part.split())]
    if not isinstance(names, Collection | os.PathLike):
        raise InputError(f"{named(name)} must be a list of names, not {names!r}")
    return [names] if isinstance(names, os.PathLike) else list(names)


def _some_of(name: str, choices: Collection[str], label: str) -> Option:
    def parse(names: str | Sequence[str]) -> tuple[str, ...]:
        what = name.removesuffix("s")
        chosen = (choose(what, each, choices, {"round": "polar"}) for each in _listed(name, names))
        return tuple(dict.fromkeys(chosen))

    return Option(f"Mix only some of {', '.join(choices)}.", "NAMES", parse=parse, label=label)


def outline_named(option: str, given: Any) -> str:
    """Return a rectangle, a shape's proper name, or the path of a picture or a saved maze."""
    if isinstance(given, str) and given.strip().lower() == "rectangle":
        return "rectangle"
    if is_file(found := shape_or_file(option, given)):
        return os.fspath(given) if is_file(os.fspath(given)) else os.path.join(os.curdir, given)
    return str(found)


def _paragraphs(text: object) -> str:
    if isinstance(text, str) and len(text) > _MAX_BLURB:
        raise TooLargeError(f"{named('blurb')} is too long; use at most {_MAX_BLURB:,} characters")
    parts = text.splitlines() if isinstance(text, str) else [text]
    return "\n".join(filter(None, (one_line("blurb", part, _MAX_BLURB) for part in parts)))


def _outlines(names: str | Sequence[Any]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(outline_named("shape", each) for each in _listed("shapes", names)))


_AGES = Option(
    "Choose the levels and kinds of page for these ages, such as 4-8, 8+ or adult.",
    "AGES",
    parse=parse_ages,
    menu=("3-5", "4-8", "6-8", "8-12", "12+", "adult"),
)
_SHAPES = Option(
    "Mix only these: rectangle, any shapes, pictures and saved mazes.",
    "NAMES",
    parse=_outlines,
    label="Outlines to mix",
    is_input=True,
)
_BLURB = Option("For the back cover; a new line starts a paragraph.", parse=_paragraphs, minor=True)
_COVER_PICTURE = picture(
    "cover_picture", "The cover's hero, or your own art for the whole front.", minor=True
)
_THEME = Option(
    "Pictures, captions and outlines:",
    choices=THEMES,
    aliases={
        "animal": "animals",
        "vehicle": "vehicles",
        "adult": "adults",
        "dinosaur": "dinosaurs",
    },
)


@dataclass(frozen=True)
class BookRecipe(Options):
    """The options that decide a book. The same recipe gives the same book."""

    heading = "The book"

    theme: Annotated[str | None, _THEME] = None
    count: Annotated[
        int | None,
        Option(f"How many puzzles; usually {USUAL_COUNT}.", low=1, high=MAX_COUNT, label="Puzzles"),
    ] = None
    paper: Annotated[str, replace(PAPER, menu=("a4", "a5", "letter", "8x10", "6x9"))] = "a4"
    seed: Seed = None
    per_page: Annotated[
        int, Option("Puzzles to a page: 1, 2, 4 or 6.", label="To a page", menu=(*"1246",))
    ] = 1
    ages: Annotated[str | None, _AGES] = None
    easiest: Annotated[
        int | str | None,
        _level(
            "easiest", "The first puzzle: from 1, for a crayon, to 10; or easy, medium or hard."
        ),
    ] = None
    hardest: Annotated[
        int | str | None, _level("hardest", "The last: such a level, or full to fill the page.")
    ] = None
    grids: Annotated[Sequence[str], _some_of("grids", GRIDS, "Grids to mix")] = ()
    shapes: Annotated[Sequence[str], _SHAPES] = ()
    looks: Annotated[Sequence[str], minor(_some_of("looks", BOOK_LOOKS, "Looks to mix"))] = ()
    algorithm: Annotated[
        str, Option("", choices=ALGORITHMS, aliases=ALIASES, short="a", minor=True)
    ] = "puzzle"
    answers: Annotated[bool, Option("Put the answers in.", label="Answers at the back")] = True
    language: Annotated[str, LANGUAGE] = "en"
    title: Annotated[str, words("title", "The title.")] = "Mazes"
    subtitle: Annotated[str, words("subtitle", "Goes under the title.")] = ""
    author: Annotated[str, words("author", "Goes on the title page.")] = ""
    copyright: Annotated[str, words("copyright", "Goes on a page behind the title.")] = ""
    credit: Annotated[
        str, minor(replace(words("credit", "Goes with every picture of your own."), local=True))
    ] = ""
    caption: Annotated[
        str | None,
        minor(words("caption", "For every puzzle; {start} and {finish} name its pictures.")),
    ] = None
    blurb: Annotated[str | None, _BLURB] = None
    cover_picture: Annotated[str | os.PathLike[str] | None, _COVER_PICTURE] = None
    cover_color: Annotated[str | None, minor(color("cover_color", "The cover's ground."))] = None
    stock: Annotated[
        str, Option("The paper, for the spine's width:", choices=PAGE_THICKNESS, minor=True)
    ] = "white"
    title_page: Annotated[bool, Option("Without one, the title heads each page.")] = True
    name_date: Annotated[
        bool, Option("Add lines for a name and a date.", label="Lines for name and date")
    ] = False
    kdp: Annotated[
        bool, Option("Meet Amazon KDP's rules for a paperback.", label="Margins for Amazon KDP")
    ] = False
    blank_backs: Annotated[
        bool, Option("Leave the back of each puzzle blank, for felt pens.", minor=True)
    ] = False
    font: Font = None
    maze_label: Annotated[
        str, minor(words("maze_label", "Goes before each number; or put # for the number."))
    ] = "Maze"
    start_label: Annotated[str, minor(words("start_label", "Marks the way in."))] = "Start"
    finish_label: Annotated[str, minor(words("finish_label", "Marks the way out."))] = "Finish"
    answers_label: Annotated[str, minor(words("answers_label", "Heads the answers."))] = "Answers"
    name_label: Annotated[str, minor(words("name_label", "For the name's line."))] = "Name"
    date_label: Annotated[str, minor(words("date_label", "For the date's line."))] = "Date"

    def __post_init__(self) -> None:
        super().__post_init__()
        self._set("seed", check_seed(self.seed))
        vars(self).update(translated_defaults(self, self.language))
        if self.per_page not in ANSWERS_TO_A_PAGE:
            raise InputError(f"{named('per_page')} must be 1, 2, 4 or 6, not {self.per_page}")
