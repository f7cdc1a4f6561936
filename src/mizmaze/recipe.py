"""Every choice that decides a maze, checked once for the library, the command and the page."""

import dataclasses
import os
import re
from dataclasses import dataclass
from typing import Any

from mizmaze.algorithms import ALGORITHMS, ANY_GRID, PICKS
from mizmaze.errors import InputError, TooLargeError, check_choice, share, whole_number
from mizmaze.grids import GRIDS
from mizmaze.shapes import SHAPES

_IN_MEMORY = "(given in memory)"

DIFFICULTIES = ("easy", "medium", "hard")
MAX_SEED_DIGITS = 100
MAX_SIDE = 10**15
MAX_TEXT = 200
MAX_ROOMS = 100_000


@dataclass(frozen=True, eq=False)
class Recipe:
    """The same recipe gives the same maze. A size left out is chosen to suit the outline."""

    width: int | None = None
    height: int | None = None
    algorithm: str = "backtracker"
    seed: int | None = None
    grid: str = "square"
    shape: str | None = None
    text: str | None = None
    font: str | os.PathLike[str] | None = None
    mask: Any = None  # A picture's path, a Pillow image or a boolean array.
    braid: float = 0.0
    rooms: int = 0
    difficulty: str | None = None
    join: float | None = None
    down: float | None = None
    pick: str | None = None

    def __post_init__(self) -> None:
        check_choice("algorithm", self.algorithm, ALGORITHMS)
        check_choice("grid", self.grid, GRIDS)
        for name, choices in ("shape", SHAPES), ("difficulty", DIFFICULTIES), ("pick", PICKS):
            if getattr(self, name) is not None:
                check_choice(name, getattr(self, name), choices)
        for name in "braid", "join", "down":
            if getattr(self, name) is not None:
                self._set(name, share(name, getattr(self, name)))
        self._set("seed", check_seed(self.seed))
        self._set("rooms", whole_number("rooms", self.rooms, 0, MAX_ROOMS))
        self._check_size()
        self._check_outline()
        self._check_algorithm()

    def _set(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)

    def _check_size(self) -> None:
        if self.width is None and self.height is None:
            return
        width = self.height if self.width is None else self.width
        height = self.width if self.height is None else self.height
        self._set("width", whole_number("the width", width, 1, MAX_SIDE))
        self._set("height", whole_number("the height", height, 1, MAX_SIDE))
        if self.grid == "polar" and self.width != self.height:
            raise InputError(f"a polar maze's size is one number, its rings; try {self.height}")
        if self.grid == "triangle" and self.width == 1 and self.height not in (1, 2):
            raise InputError("a single column of triangles falls apart; use a width of 2 or more")

    def _check_outline(self) -> None:
        given = [name for name in ("shape", "text", "mask") if getattr(self, name) is not None]
        if len(given) > 1:
            raise InputError(f"{' and '.join(given)} each set the outline; give only one")
        if isinstance(self.mask, str) and self.mask == _IN_MEMORY:
            raise InputError("a recipe does not keep an array or image; give the same mask again")
        if self.font is not None and self.text is None:
            raise InputError("a font is used only for text; give some text too")
        if self.text is not None:
            if not isinstance(self.text, str) or not self.text.strip():
                raise InputError("the text is empty; give at least one letter")
            if len(self.text) > MAX_TEXT:
                raise TooLargeError(f"the text is too long; use at most {MAX_TEXT} characters")

    def _check_algorithm(self) -> None:
        if ALGORITHMS[self.algorithm].needs_rows and (self.grid != "square" or self.masked):
            raise InputError(
                f"{self.algorithm} needs full rows of square cells; for another grid or a shape, "
                f"choose from {', '.join(ANY_GRID)}"
            )
        for owner, algorithm in ALGORITHMS.items():
            for option in algorithm.options:
                if owner != self.algorithm and getattr(self, option) is not None:
                    raise InputError(f"{option} is an option of {owner}, not of {self.algorithm}")

    @property
    def masked(self) -> bool:
        """Whether a shape, text or mask sets the outline."""
        return any(part is not None for part in (self.shape, self.text, self.mask))

    @property
    def options(self) -> dict[str, Any]:
        """The algorithm's own options, where they were given."""
        values = {name: getattr(self, name) for name in ALGORITHMS[self.algorithm].options}
        return {name: value for name, value in values.items() if value is not None}

    def choices(self) -> dict[str, Any]:
        """The choices made, as plain values. Files go by name alone, since mazes get shared."""
        made: dict[str, Any] = {}
        for field in dataclasses.fields(self):
            value = getattr(self, field.name)
            if value is not None and field.name in ("font", "mask"):
                is_path = isinstance(value, str | os.PathLike)
                value = os.path.basename(value) if is_path else _IN_MEMORY
            if value != field.default or field.name in ("algorithm", "grid"):
                made[field.name] = value
        return made


def check_seed(seed: int | None) -> int:
    """The seed, or a fresh one that is short enough to type."""
    if seed is None:
        return int.from_bytes(os.urandom(8)) % 10**10
    seed = whole_number("the seed", seed, 0)
    if seed >= 10**MAX_SEED_DIGITS:
        raise TooLargeError(f"the seed is too long; use at most {MAX_SEED_DIGITS} digits")
    return seed


def parse_size(text: str) -> tuple[int, int]:
    """Read `WIDTHxHEIGHT`, or one number for both."""
    match = re.fullmatch(r"\s*(\d{1,20})\s*(?:[xX×*]\s*(\d{1,20})\s*)?", text)
    if not match:
        raise InputError(f"{text!r} is not a size; write WIDTHxHEIGHT in cells, such as 40x25")
    return int(match[1]), int(match[2] or match[1])


def parse_position(text: str) -> tuple[int, int]:
    """Read `x,y`."""
    match = re.fullmatch(r"\s*\(?\s*(-?\d{1,1000})\s*,\s*(-?\d{1,1000})\s*\)?\s*", text)
    if not match:
        raise InputError(f"{text!r} is not a position; write x,y from the top left, such as 3,4")
    return int(match[1]), int(match[2])


def given_position(text: str | None) -> tuple[int, int] | None:
    """Read `x,y` from an option that may have been left out."""
    return None if text is None else parse_position(text)
