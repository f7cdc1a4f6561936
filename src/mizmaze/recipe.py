"""Every choice that decides a maze, and the options that other jobs share with it."""

import itertools
import os
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from typing import Annotated, Any

from mizmaze import levels
from mizmaze.carvers import ALGORITHMS, ALIASES, ANY_GRID, OWN, Algorithm
from mizmaze.carvers.carving import DOWN, JOIN, PICKS
from mizmaze.errors import InputError, TooLargeError, named, whole_number, whole_position
from mizmaze.grids import GRIDS, JOINED, Grid, Position
from mizmaze.grids.floors import MAX_FLOORS
from mizmaze.grids.wrapped import WRAPS
from mizmaze.options import Option, Options, declared, minor, refuse_together
from mizmaze.shapes import PICTURES, SHAPES, shape_named, shape_or_file

_IN_MEMORY = "(given in memory)"
_FORMS = "x,y", "x,y,floor"

_COMMA = re.compile("[,،、，]")
_RANGE = re.compile(r"(-?\d{1,12}|[A-Za-z])(?: ?(?:[-–—…]|\.\.\.?) ?| to )(-?\d{1,12}|[A-Za-z])")

_OUTLINES, _HIDDEN = ("shape", "text", "mask"), ("reveal", "reveal_text")
_CLASHES = (  # No option on the left goes with another on the right.
    (_OUTLINES, _OUTLINES),
    (_HIDDEN, _HIDDEN),
    (JOINED, (*JOINED, *_HIDDEN, "grid")),
    (["wrap"], _OUTLINES),
    (["weave", "floors"], ["rooms"]),
    (["trail", *_HIDDEN], ["braid", "rooms"]),  # These would open other ways.
)

MAX_SEED_DIGITS = 100
MAX_SIDE = 10**15
MAX_TEXT = 200
MAX_LABELS, MAX_LABEL = 200, 12  # In a trail, and the characters of one.
MAX_ROOMS = 100_000


@cache
def clashes() -> list[tuple[str, str]]:
    """The pairs of a recipe's options that cannot both be given."""
    pairs = (pair for left, right in _CLASHES for pair in itertools.product(left, right))
    return [(one, other) for one, other in pairs if one != other]


def parse_size(size: str | tuple[int, int]) -> tuple[int, int]:
    """A width and a height, which as text are `WIDTHxHEIGHT`, or one number for both."""
    if isinstance(size, str):
        match = re.fullmatch(r"\s*(\d{1,20})\s*(?:[xX×*]\s*(\d{1,20})\s*)?", size)
        if not match:
            raise InputError(
                f"{size!r} is not a size; write {named('size')} as WIDTHxHEIGHT, such as 40x25"
            )
        size = int(match[1]), int(match[2] or match[1])
    if not hasattr(size, "__len__") or len(size) != 2:
        raise InputError(f"{named('size')} must be two whole numbers, width,height, not {size!r}")
    width, height = (
        whole_number(f"in {named('size')}, the {name}", side, 1, MAX_SIDE)
        for name, side in zip(("width", "height"), size, strict=True)
    )
    return width, height


def size_of(width: Any, height: Any) -> tuple[int, int] | None:
    """The size that the library's two arguments give, of which one serves for both."""
    sides = [side for side in (width, height) if side is not None]
    return (sides[0], sides[-1]) if sides else None


def position(name: str, help: str, forms: tuple[str, ...] = _FORMS) -> Option:
    """The declaration of an option that is a position, which as text is `x,y`."""

    def parse(given: str | Position) -> Position:
        if not isinstance(given, str):
            return whole_position(named(name), given, *forms)
        number = r"\s*(-?\d{1,1000})\s*"
        match = re.fullmatch(rf"\s*\(?{number},{number}(?:,{number})?\)?\s*", given)
        if not match:
            raise InputError(
                f"{given!r} is not a position; write {named(name)} as x,y from the top left, "
                "such as 3,4"
            )
        return parse(tuple(int(part) for part in match.groups() if part))

    return Option(help, "X,Y", parse=parse)


def check_seed(seed: int | None) -> int:
    """The seed, or a fresh one that is short enough to type."""
    if seed is None:
        return int.from_bytes(os.urandom(8)) % 10**10
    seed = whole_number(named("seed"), seed, 0)
    if seed >= 10**MAX_SEED_DIGITS:
        raise TooLargeError(f"{named('seed')} is too long; use at most {MAX_SEED_DIGITS} digits")
    return seed


def picture(name: str, help: str, **more: Any) -> Option:
    """The declaration of an option that is a shape's name or a picture's file."""
    return Option(
        help,
        "NAME|FILE",
        parse=partial(shape_or_file, name),
        menu=tuple(PICTURES if name.endswith("_picture") else SHAPES),
        is_input=True,
        **more,
    )


def labels_of(trail: str) -> list[str]:
    """What lies between a trail's commas or, if it has none, its letters with their accents."""
    if len(parts := _COMMA.split(trail)) > 1:
        return [part.strip() for part in parts if part.strip()]
    letters: list[str] = []
    for char in "".join(trail.split()):
        letters.append(
            (letters.pop() if letters and unicodedata.category(char)[0] == "M" else "") + char
        )
    return letters


def _with_commas(trail: str) -> str:
    """Rewrite a range such as 1-20, or a list with other separators, as a list with commas."""
    if match := _RANGE.fullmatch(trail):
        first, last = match.groups()
        to_label, to_number = (chr, ord) if first.isalpha() else (str, int)
        if first.isalpha() == last.isalpha() and first.isupper() == last.isupper():
            low, high = sorted(map(to_number, (first, last)))
            numbers = range(low, min(high, low + MAX_LABELS) + 1)
            return ",".join(map(to_label, numbers if to_number(first) == low else numbers[::-1]))
    if match := re.fullmatch(r"\d+(\D+)\d+(?:\1\d+)+", trail):
        return trail.replace(match[1], ",")
    parts = re.split(r"\s*[;|\t\n]\s*", trail)
    if len(parts) == 1 and re.search(r"\d", trail):
        parts = trail.split()
    return ",".join(parts)


def _trail(given: str | Iterable[object]) -> str:
    if isinstance(given, Iterable) and not isinstance(given, str):
        given = "".join(f"{each}," for each in given)
    trail = unicodedata.normalize("NFC", str(given)).strip()
    trail = trail if _COMMA.search(trail) else _with_commas(trail)
    if not (labels := labels_of(trail)):
        raise InputError(f"{named('trail')} is empty; give a word, or labels such as 2,4,6,8")
    if len(labels) > MAX_LABELS or max(map(len, labels)) > MAX_LABEL:
        raise TooLargeError(
            f"{named('trail')} may have {MAX_LABELS} labels of up to {MAX_LABEL} characters each"
        )
    return trail


def _text(name: str, text: object) -> str:
    if not isinstance(text, str) or not text.strip():
        raise InputError(f"{named(name)} is empty; give at least one letter")
    if len(text) > MAX_TEXT:
        raise TooLargeError(f"{named(name)} is too long; use at most {MAX_TEXT} characters")
    return text


def words(name: str, help: str) -> Option:
    """The declaration of an option that is a line of text to print."""
    return Option(help, parse=partial(_one_line, name))


def _one_line(name: str, text: object) -> str:
    """Text on one line, without the invisible marks that come with pasting it."""
    if not isinstance(text, str):
        raise InputError(f"{named(name)} must be text, not {text!r}")
    if len(text) > MAX_TEXT:
        raise TooLargeError(f"{named(name)} is too long; use at most {MAX_TEXT} characters")
    text = re.sub("[\u00ad\u200b\u202a-\u202e\u2066-\u2069\ufeff]", "", text)
    return re.sub(r"[ \t\r\n]+", " ", unicodedata.normalize("NFC", text)).strip()


def _share(help: str, label: str) -> Option:
    return Option(help, "0..1", low=0, high=1, label=label)


Size = Annotated[tuple[int, int] | None, Option("The size in cells.", "WxH", parse=parse_size)]
Seed = Annotated[int | None, Option("The same seed gives the same result.")]
_ALGORITHM = Option(
    "The default is backtracker, or puzzle with a difficulty. One of",
    choices=ALGORITHMS,
    aliases=ALIASES,
    short="a",
    code=True,
)
_SHAPE = Option(
    "Such as heart or cat; see mizmaze shapes.",
    "NAME",
    parse=partial(shape_named, "shape"),
    menu=tuple(SHAPES),
)
_DIFFICULTY = Option(
    f"easy, medium, hard, or 1 to {levels.LEVELS}.",
    "LEVEL",
    parse=partial(levels.parse_level, "difficulty"),
    menu=levels.NAMES,
)
_TRAIL = Option("A word, labels such as 2,4,6, or a range, on the way.", parse=_trail)
_REVEAL = picture("reveal", "The solution fills this shape or picture.", label="Hidden picture")
_REVEAL_TEXT = Option(
    "The solution writes this.",
    parse=partial(_text, "reveal_text"),
    label="Hidden word",
    minor=True,
)
Braid = Annotated[float, _share("The share of dead ends to turn into loops.", "Loops")]
Join = Annotated[
    float | None, minor(_share(f"Eller's chance to join cells ({JOIN}).", "Chance to join"))
]
Down = Annotated[
    float | None, minor(_share(f"Eller's chance of more ways down ({DOWN}).", "Chance down"))
]
Pick = Annotated[
    str | None, Option("The growing tree's cell:", choices=PICKS, label="Cell to pick", minor=True)
]
Font = Annotated[
    str | os.PathLike[str] | None,
    Option("A font for the text, such as a .ttf.", "FILE", local=True, is_input=True, minor=True),
]


@dataclass(frozen=True, eq=False)
class Recipe(Options):
    """The same recipe gives the same maze. A size left out is chosen to suit the outline."""

    heading = "The maze"

    size: Size = None
    algorithm: Annotated[str, _ALGORITHM] = None  # type: ignore[assignment]
    seed: Seed = None
    grid: Annotated[str, Option("", choices=GRIDS)] = "square"
    shape: Annotated[str | None, _SHAPE] = None
    text: Annotated[
        str | None,
        Option(
            "Shape the maze like this text.", parse=partial(_text, "text"), label="A name or a word"
        ),
    ] = None
    font: Font = None
    mask: Annotated[
        Any, Option("Shape the maze like this picture.", "FILE", local=True, is_input=True)
    ] = None
    weave: Annotated[float, _share("How often passages cross over and under.", "Bridges")] = 0.0
    floors: Annotated[int, Option("How many floors, joined by stairs.", low=1, high=MAX_FLOORS)] = 1
    wrap: Annotated[str | None, Option("Join opposite edges:", choices=WRAPS)] = None
    braid: Braid = 0.0
    rooms: Annotated[int, Option("How many rooms to open.", low=0, high=MAX_ROOMS, minor=True)] = 0
    difficulty: Annotated[int | str | None, _DIFFICULTY] = None
    trail: Annotated[str | None, _TRAIL] = None
    reveal: Annotated[Any, _REVEAL] = None
    reveal_text: Annotated[str | None, _REVEAL_TEXT] = None
    join: Join = None
    down: Down = None
    pick: Pick = None

    # The maze's own ends. The front ends declare these with the views.
    start: Position | None = None
    finish: Position | None = None

    carver: Callable[..., Any] | None = None  # A user's own, which is given as the algorithm.

    def __post_init__(self) -> None:
        self._set("carver", self.algorithm if callable(self.algorithm) else self.carver)
        self._set("algorithm", None if self.carver else self.algorithm)
        super().__post_init__()
        self._set("seed", check_seed(self.seed))
        own = self.carver and f"own {getattr(self.carver, '__name__', 'function')}"
        self._set("algorithm", own or self.algorithm or self.usual_algorithm)
        for name in "start", "finish":
            if (end := getattr(self, name)) is not None:
                self._set(name, whole_position(f"the {name}", end, *_FORMS))
        if self.size:
            GRIDS[self.grid].check_size(*self.size)
        self._check_outline()
        self._check_clashes()
        self._check_algorithm()

    @classmethod
    def of(cls, width: int | None = None, height: int | None = None, **choices: Any) -> "Recipe":
        """A recipe from the library's arguments, which are also what `record` gives."""
        return cls(size_of(width, height), **choices)

    def _check_outline(self) -> None:
        given = [named(name) for name in _OUTLINES if getattr(self, name) is not None]
        if len(given) > 1:
            raise InputError(f"{' and '.join(given)} each set the outline; give only one")
        if isinstance(self.mask, str) and self.mask == _IN_MEMORY:
            raise InputError("a recipe does not keep an array or image; give the same mask again")
        if self.font is not None and self.text is None and self.reveal_text is None:
            raise InputError(f"{named('font')} is used only for text; give {named('text')} too")

    def _check_clashes(self) -> None:
        if (name := self.kind.joining) and not GRIDS[self.grid].tiled:
            raise InputError(f"{named(name)} needs the square grid; leave {named('grid')} out")
        given = self.changed()
        for pair in clashes():
            if given.keys() >= {*pair}:
                refuse_together(**dict.fromkeys(pair, True))

    def _check_algorithm(self) -> None:
        if self.hides and self.algorithm != "puzzle":
            raise InputError(f"only puzzle can hide a picture; leave {named('algorithm')} out")
        for name in "braid", "rooms":
            if self.algorithm == "puzzle" and self.difficulty and getattr(self, name):
                raise InputError(
                    f"{named(name)} would open short cuts past the route that "
                    f"{named('difficulty')} designs; leave it out, or add "
                    f"{named('algorithm')} backtracker to choose a maze by its measured difficulty"
                )
        if self.about.needs_rows and (not self.kind.tiled or self.masked):
            other = named(self.kind.joining) if self.kind.joining else "another grid or a shape"
            raise InputError(
                f"{self.algorithm} needs full rows of square cells; for {other}, "
                f"choose from {', '.join(ANY_GRID)}"
            )
        for owner, algorithm in ALGORITHMS.items():
            for option in algorithm.options:
                if owner != self.algorithm and getattr(self, option) is not None:
                    raise InputError(
                        f"{named(option)} is an option of {owner}, not of {self.algorithm}"
                    )

    @property
    def about(self) -> Algorithm:
        """What is known of its algorithm."""
        return OWN if self.carver else ALGORITHMS[self.algorithm]

    @property
    def kind(self) -> type[Grid]:
        """The class of its grid."""
        given = self.changed()
        return next((kind for name, kind in JOINED.items() if name in given), GRIDS[self.grid])

    @property
    def usual_algorithm(self) -> str:
        """The one that it has if none is named."""
        return "puzzle" if self.difficulty or self.trail or self.hides else "backtracker"

    @property
    def masked(self) -> bool:
        """Whether a shape, text or mask sets the outline."""
        return any(part is not None for part in (self.shape, self.text, self.mask))

    @property
    def hides(self) -> bool:
        """Whether the solution fills a picture or a word."""
        return self.reveal is not None or self.reveal_text is not None

    @property
    def compares(self) -> bool:
        """Whether its difficulty is met by making many mazes and choosing one."""
        return bool(self.difficulty) and self.algorithm != "puzzle"

    @property
    def cells_wanted(self) -> float:
        """The cells on a floor that its level and its trail ask for, where it has no size."""
        level = levels.cells_at(levels.number_of(self.difficulty)) if self.difficulty else 0
        return max(level, 10 * len(labels_of(self.trail or ""))) / self.floors

    @property
    def options(self) -> dict[str, Any]:
        """The algorithm's own options, where they were given."""
        if self.carver:
            return {"function": self.carver}
        own = self.about.options
        return {name: getattr(self, name) for name in own if getattr(self, name) is not None}

    def record(self) -> dict[str, Any]:
        """The choices made, as plain values. Files go by name alone, since mazes get shared."""
        made: dict[str, Any] = {
            "algorithm": self.algorithm,
            "seed": self.seed,
            "grid": self.grid,
        } | self.changed()
        for name, value in made.items():
            if declared(Recipe)[name].is_input:
                is_path = isinstance(value, str | os.PathLike)
                made[name] = os.path.basename(value) if is_path else _IN_MEMORY
        made |= {name: end for name in ("start", "finish") if (end := getattr(self, name))}
        return dict(zip(("width", "height"), made.pop("size", ()), strict=False)) | made
