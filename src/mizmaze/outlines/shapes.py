"""The named shapes: those of geometry, and pictures from the font Noto Emoji."""

import difflib
import functools
import os
import re
import unicodedata
from importlib import resources
from typing import NamedTuple

from mizmaze.errors import InputError, named
from mizmaze.grids.curve import Curve
from mizmaze.grids.trace import filled, united
from mizmaze.outlines import geometric
from mizmaze.outlines.library import THEMES

_DETAIL = 400  # Pixels to the em, at which a drawing is made a silhouette.
_LINE = 0.07  # In ems. A whisker or a feeler is thinner, and could hold no passage.
_PEN, _THICK = 0.022, 0.085  # In ems: the width of a line, and of ink that is no mere line.
_DARK = 0.56  # A picture with more than this share of ink is hollowed out.
_SPECK = 0.04  # A loose part with less than this share of the largest is left out.


class Shape(NamedTuple):
    """A shape that has a name."""

    name: str
    theme: str
    emoji: str  # The character that draws it; empty for one of geometry.
    least: int  # The fewest square cells along its longer side in which its outline is known, or 0.


SHAPES = {
    name: Shape(name, theme, emoji, least)
    for theme, entries in THEMES.items()
    for name, (emoji, least, _, _) in entries.items()
}
GEOMETRIC = tuple(name for name, shape in SHAPES.items() if not shape.emoji)


def facing(name: str) -> str | None:
    """Return "left" or "right" for a picture that faces that way, and None for any other."""
    return THEMES[SHAPES[name].theme][name][2] or None


def words_for(name: str) -> list[str]:
    """Return the words that a shape is found by."""
    _, theme, emoji, _ = SHAPES[name]
    about = f"{name} {theme} {THEMES[theme][name][3]} {emoji and unicodedata.name(emoji, '')}"
    return list(dict.fromkeys(re.findall(r"\w+", about.lower()) + list(emoji)))


def find_shapes(words: str = "", pictures: bool = True) -> list[Shape]:
    """Search the shapes.

    Args:
        words: Each must begin a word of a shape's name, its theme, its emoji's name, or what else
            it is known by, such as "halloween" or "puppy".
        pictures: Also give those that nobody would know by their outline. Their `least` is 0.

    Returns:
        The shapes, each with its `name`, `theme`, `emoji` and `least` size. With no words, all.

    >>> [shape.name for shape in find_shapes("trex")]
    ['t-rex']
    """
    wanted = [word.removesuffix("s") for word in re.findall(r"[^\s,\ufe0f-]+", words.lower())]

    def matches(shape: Shape) -> bool:
        own = words_for(shape.name)
        return all(any(each.startswith(word) for each in own) for word in wanted)

    return [shape for shape in SHAPES.values() if (pictures or shape.least) and matches(shape)]


def shape_named(option: str, given: object) -> str:
    """Return the proper name of a shape, which may be given in any case or as its emoji."""
    name = re.sub(r"[\s_]+", "-", str(given).strip().lower()).replace("\ufe0f", "")
    drawn = option != "reveal"  # A hidden picture is only an outline.
    for shape in SHAPES.values():
        if name and name in (shape.name, shape.emoji):
            if shape.least or drawn:
                return shape.name
            alike = find_shapes(shape.theme, False) or find_shapes("", False)
            raise InputError(
                f"nobody would know {shape.name} by its outline; use it as {named('shape')}, "
                f"and for {named(option)} try {', '.join(each.name for each in alike[:4])}"
            )
    near = [shape.name for shape in find_shapes(name, drawn)] if name else []
    known = [shape.name for shape in find_shapes("", drawn)]
    near = near[:5] or difflib.get_close_matches(name[:50], known) or ["heart", "cat"]
    raise InputError(
        f"unknown {named(option)} {given!r:.50}; try {', '.join(near)}, "
        "or list them all with: mizmaze shapes"
    )


def is_file(given: object) -> bool:
    """Whether an option that takes a shape's name or a picture was given a picture."""
    return not isinstance(given, str) or re.search(r"[./\\]", given) is not None


def shape_or_file(option: str, given: object) -> object:
    """Check such an option."""
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"{named(option)} must be a shape's name or a picture's path")
    return given if is_file(given) else shape_named(option, given)


@functools.cache
def drawing(name: str, light: bool = False) -> Curve:
    """Return a shape as a picture, with its eyes and wheels. A `light` one has thin lines."""
    from mizmaze.outlines.lettering import Face

    if not SHAPES[name].emoji:
        return geometric.curve(name)
    face = Face(_emoji_font(), 300 if light else None)
    return face.outline(*face.shape(SHAPES[name].emoji)[0])


@functools.cache
def silhouette(name: str) -> Curve:
    """Return a shape's outline."""
    return solid(drawing(name), 1) if SHAPES[name].emoji else drawing(name)


def solid(ink: Curve, em: float | None = None) -> Curve:
    """Return all that a picture's ink encloses, without its whiskers and its specks.

    A library picture is measured by the `em`. Any other may be mostly lines, which are widened.
    """
    whole = filled(united(ink.placed(_DETAIL / (em or ink.size.max())), 1))
    thick = united(whole, 1, _LINE * _DETAIL)
    if not em and (not len(thick.counts) or (thick.size < 0.7 * whole.size).any()):
        thick = united(Curve.joined([whole, whole.grown(0.3 * _LINE * _DETAIL)]), 1)
    return thick.only(thick.areas > _SPECK * thick.areas.max())


def check_outline(name: str) -> None:
    """Refuse a picture that nobody would know by its outline."""
    if not SHAPES[name].least:
        others = [each.name for each in find_shapes(SHAPES[name].theme) if each.least][:4]
        raise InputError(
            f"nobody would know {name} by its outline alone; try {', '.join(others or ['cat'])}"
        )


@functools.cache
def _emoji_font() -> bytes:
    return (resources.files("manimgx_fonts") / "NotoEmoji[wght].ttf").read_bytes()


@functools.cache
def line_art(name: str) -> Curve:
    """Return a picture's ink in thin lines, as rings that do not cross."""
    if not SHAPES[name].emoji:
        return united(drawing(name).outlined(), _DETAIL / drawing(name).size.max())
    ink = united(drawing(name, True), 2 * _DETAIL)
    if ink.area < _DARK * filled(ink).area:
        return ink
    # A black bear would leave no room for a maze, so its thick parts are hollowed out.
    within = united(ink, _DETAIL, thinnest=_THICK, inset=_PEN)
    return Curve.joined([ink, within.reversed()])
