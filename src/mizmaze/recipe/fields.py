"""The options that a recipe shares with other jobs, and the parsers of their values."""

import os
import re
import unicodedata
from functools import partial
from typing import Annotated, Any

from mizmaze.carvers.carving import DOWN, JOIN, PICKS
from mizmaze.errors import InputError, TooLargeError, named, whole_number, whole_position
from mizmaze.grids import Position
from mizmaze.outlines.shapes import SHAPES, shape_or_file
from mizmaze.runtime.options import Option, minor

POSITION_FORMS = "x,y", "x,y,floor"
MAX_SEED_DIGITS = 100
MAX_SIDE = 10**15
MAX_TEXT = 200


def parse_size(size: str | tuple[int, int]) -> tuple[int, int]:
    """Return a width and a height, which as text are `WIDTHxHEIGHT`, or one number for both."""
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
    """Return the size that the library's two arguments give, of which one serves for both."""
    sides = [side for side in (width, height) if side is not None]
    return (sides[0], sides[-1]) if sides else None


def position(name: str, help: str, forms: tuple[str, ...] = POSITION_FORMS) -> Option:
    """Return the declaration of an option that is a position, which as text is `x,y`."""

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
    """Return the seed, or a fresh one that is short enough to type."""
    if seed is None:
        return int.from_bytes(os.urandom(8)) % 10**10
    seed = whole_number(named("seed"), seed, 0)
    if seed >= 10**MAX_SEED_DIGITS:
        raise TooLargeError(f"{named('seed')} is too long; use at most {MAX_SEED_DIGITS} digits")
    return seed


def picture(name: str, help: str, **more: Any) -> Option:
    """Return the declaration of an option that is a shape's name or a picture's file."""
    return Option(
        help,
        "NAME|FILE",
        parse=partial(shape_or_file, name),
        menu=tuple(each.name for each in SHAPES.values() if each.least or name != "reveal"),
        is_input=True,
        **more,
    )


def parse_text(name: str, text: object) -> str:
    if not isinstance(text, str) or not text.strip():
        raise InputError(f"{named(name)} is empty; give at least one letter")
    if len(text) > MAX_TEXT:
        raise TooLargeError(f"{named(name)} is too long; use at most {MAX_TEXT} characters")
    return text


def words(name: str, help: str) -> Option:
    """Return the declaration of an option that is a line of text to print."""
    return Option(help, parse=partial(one_line, name))


def one_line(name: str, text: object, most: int = MAX_TEXT) -> str:
    """Return text on one line, without the invisible marks that come with pasting it."""
    if not isinstance(text, str):
        raise InputError(f"{named(name)} must be text, not {text!r}")
    if len(text) > most:
        raise TooLargeError(f"{named(name)} is too long; use at most {most} characters")
    text = re.sub("[\u00ad\u200b\u202a-\u202e\u2066-\u2069\ufeff]", "", text)
    return re.sub(r"[ \t\r\n]+", " ", unicodedata.normalize("NFC", text)).strip()


def share(help: str, label: str) -> Option:
    return Option(help, "0..1", low=0, high=1, label=label)


Size = Annotated[tuple[int, int] | None, Option("The size in cells.", "WxH", parse=parse_size)]
Seed = Annotated[int | None, Option("The same seed gives the same result.")]
Braid = Annotated[float, share("The share of dead ends to turn into loops.", "Loops")]
Join = Annotated[
    float | None, minor(share(f"Eller's chance to join cells ({JOIN}).", "Chance to join"))
]
Down = Annotated[
    float | None, minor(share(f"Eller's chance of more ways down ({DOWN}).", "Chance down"))
]
Pick = Annotated[
    str | None, Option("The growing tree's cell:", choices=PICKS, label="Cell to pick", minor=True)
]
Font = Annotated[
    str | os.PathLike[str] | None,
    Option("A font for the text, such as a .ttf.", "FILE", local=True, is_input=True, minor=True),
]
