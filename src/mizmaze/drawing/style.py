"""How a maze should look."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any

from mizmaze.drawing.languages import LANGUAGE, translated_defaults
from mizmaze.drawing.paper import paper_size
from mizmaze.errors import InputError, named
from mizmaze.recipe.fields import picture, words
from mizmaze.runtime.options import Option, Options, declared, minor, refuse_together

TRANSPARENT = "transparent"

_PICTURE, _DRAWN, _MARKED = ("picture",), ("picture", "html"), ("picture", "html", "overlay")
_MADE = ("solid", "laser")


def _pixels(help: str, low: int, high: int, *others: str) -> Option:
    return Option(help, "PIXELS", low, high, applies_to=("picture", *others), minor=not others)


def _mm(help: str, low: float, high: float, *applies_to: str) -> Option:
    return Option(help, "MM", low, high, applies_to=applies_to, minor=True)


def _tiles(part: str) -> Option:
    return Option(
        f"For game maps: a {part}'s width.", low=1, high=64, applies_to=("tilemap",), minor=True
    )


def color(name: str, help: str, *applies_to: str) -> Option:
    """Return the declaration of an option that is a color."""

    def parse(color: Any) -> str:
        if name == "background" and color == TRANSPARENT:
            return TRANSPARENT
        if isinstance(color, str) and (found := _as_hex(color)):
            return found
        raise InputError(
            f"{color!r} is not a solid color; for {named(name)} use a name such as navy, or #rrggbb"
        )

    return Option(help, "COLOR", parse=parse, applies_to=applies_to, minor=True)


def _mark_color(name: str, help: str, needs: str) -> Option:
    return replace(color(f"{name}_color", help, *_MARKED), needs=needs)


def _paper(paper: str) -> str:
    paper_size(paper)
    return paper


def _sheet_words(name: str, help: str, needs: str = "") -> Option:
    option = words(name, f"For PDF: {help}")
    return replace(option, applies_to=("pdf",), needs=needs, minor=bool(needs))


def _end_picture(end: str) -> Option:
    return picture(f"{end}_picture", f"A shape or a picture at the {end}.", applies_to=_DRAWN)


PAPER = Option(
    "a4, letter, inches such as 6x9, or 148x210mm.", "SIZE", parse=_paper, applies_to=("pdf",)
)
LOOKS = ("lines", "rounded", "tubes")
_OUTLINE = Option(
    "A shape's true curve, or its cells' edges:",
    choices=("smooth", "cells"),
    applies_to=("any",),
    minor=True,
)
_TITLE = replace(words("title", "For PDF and HTML: a heading."), applies_to=("pdf", "html"))
_LANGUAGE = replace(LANGUAGE, applies_to=("picture", "html"), needs="floors", minor=True)
_CELL = _pixels("From one wall to the next; in Tiled, a tile.", 2, 1000, "tileset")
_WALL = color("wall_color", "A name such as navy, or #rrggbb.", "picture", "html", "tileset")
_GROUND = color("background", "A color, or transparent.", "picture", "html", "tileset")


@dataclass(frozen=True)
class Style(Options):
    """How a maze should look. `save` takes one, or its fields as keywords.

    Sizes are in pixels, and those left out suit the maze. Colors are CSS names or `#rrggbb`.

    Raises:
        InputError: A field has a value that cannot be used.

    >>> Style(cell_size=20, wall_color="navy").wall_color
    '#000080'
    """

    heading = "The look"

    cell_size: Annotated[int | None, replace(_CELL, needs="wall_width")] = None
    wall_width: Annotated[int | None, _pixels("The walls' thickness.", 1, 999)] = None
    margin: Annotated[int | None, _pixels("The space round the maze.", 0, 10_000)] = None
    wall_color: Annotated[str, _WALL] = "#1b1f2a"
    background: Annotated[str, _GROUND] = "#ffffff"
    solution_color: Annotated[str, _mark_color("solution", "The route's.", "solution")] = "#2f6fed"
    start_color: Annotated[str, _mark_color("start", "The start's.", "ends")] = "#12994a"
    finish_color: Annotated[str, _mark_color("finish", "The finish's.", "ends")] = "#e02d2d"
    heatmap: Annotated[
        bool,
        Option("Shade cells by their distance from the start.", applies_to=_PICTURE, minor=True),
    ] = False
    paper: Annotated[str, PAPER] = "a4"
    width_mm: Annotated[
        float | None,
        _mm("The width of a plotter's SVG, or of an object.", 1, 100_000, "svg", *_MADE),
    ] = None
    passage_tiles: Annotated[int, _tiles("passage")] = 1
    wall_tiles: Annotated[int, _tiles("wall")] = 1
    look: Annotated[str, Option("How walls are drawn:", choices=LOOKS, applies_to=_DRAWN)] = "lines"
    outline: Annotated[str, _OUTLINE] = "smooth"
    start_picture: Annotated[str | os.PathLike[str] | None, _end_picture("start")] = None
    finish_picture: Annotated[str | os.PathLike[str] | None, _end_picture("finish")] = None
    wall_mm: Annotated[
        float | None,
        _mm("The walls' thickness, on paper or made.", 0.01, 1000, "png", "svg", "pdf", *_MADE),
    ] = None
    dpi: Annotated[
        int,
        Option("For PNG: pixels to an inch.", low=10, high=9600, applies_to=("png",), minor=True),
    ] = 300
    title: Annotated[str, _TITLE] = ""
    language: Annotated[str, _LANGUAGE] = "en"
    start_label: Annotated[str, _sheet_words("start_label", "marks the way in.", "ends")] = "Start"
    finish_label: Annotated[str, _sheet_words("finish_label", "marks the way out.", "ends")] = (
        "Finish"
    )
    answer_label: Annotated[
        str, _sheet_words("answer_label", "heads a solved maze.", "solution")
    ] = "Answer"
    floor_label: Annotated[
        str,
        minor(
            replace(words("floor_label", "Heads each floor."), applies_to=_PICTURE, needs="floors")
        ),
    ] = "Floor"
    floor_pages: Annotated[
        bool,
        Option("For PDF: a page for each floor.", applies_to=("pdf",), needs="floors", minor=True),
    ] = False
    label_font: Annotated[
        str | os.PathLike[str] | None,
        Option(
            "A font for those words and a trail.",
            "FILE",
            local=True,
            is_input=True,
            applies_to=_PICTURE,
            needs="trail",
            minor=True,
        ),
    ] = None
    height_mm: Annotated[
        float | None, _mm("For STL and 3MF: the walls' height.", 0.4, 1000, "solid")
    ] = None
    base_mm: Annotated[float, _mm("For STL and 3MF: the base's thickness.", 0.6, 1000, "solid")] = 2
    kerf_mm: Annotated[float, _mm("For a laser: the width of its cut.", 0, 3, "laser")] = 0.15
    ball_mm: Annotated[
        float | None, _mm("Size a solid or a cut for a ball of this diameter.", 1, 1000, *_MADE)
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.cell_size and self.wall_width and self.wall_width >= self.cell_size:
            raise InputError(
                f"the walls would fill the cells; keep {named('wall_width')} "
                f"below {named('cell_size')}"
            )
        vars(self).update(translated_defaults(self, self.language))
        refuse_together(wall_width=self.wall_width, wall_mm=self.wall_mm)
        if "wall_color" not in self.given and self.is_dark:
            self._set("wall_color", "#f2f2f2")  # The usual walls would not show.

    @property
    def is_dark(self) -> bool:
        """Whether the background needs light lines."""
        red, green, blue = rgb(self.background)
        return 3 * red + 6 * green + blue < 1000

    @property
    def paper_color(self) -> str:
        """The background, for what must hide that which lies under it."""
        return Style.background if self.background == TRANSPARENT else self.background

    def tint(self, share: float) -> str:
        """Return the background with that share of the walls' color."""
        pairs = zip(rgb(self.wall_color), rgb(self.background), strict=True)
        return "#" + bytes(round(ink * share + ground * (1 - share)) for ink, ground in pairs).hex()

    @property
    def has_pictures(self) -> bool:
        """Whether either end has one."""
        return bool(self.start_picture or self.finish_picture)

    @property
    def inputs(self) -> list[str | os.PathLike[str]]:
        """The files that it may name, which no output may replace."""
        return [each for name, each in self.given.items() if declared(Style)[name].is_input]

    @property
    def needs_scene(self) -> bool:
        """Whether it draws more than tiles can show."""
        return self.heatmap or self.look != "lines" or self.has_pictures

    @classmethod
    def of(cls, choices: Mapping[str, Any]) -> "Style":
        """Return a style from keywords, with a clear error for one that is unknown."""
        for name in choices.keys() - declared(cls):
            raise InputError(
                f"unknown style option {name!r}; choose from {', '.join(declared(cls))}"
            )
        return cls(**choices)

    def sizes(self, extent: float, fine: bool = False) -> tuple[int, int, int]:
        """Return cell size, wall width and margin, for a maze whose longer side is `extent` cells.

        `fine` keeps cells large enough for slanted walls and marks to show.
        """
        suited = min(int(2400 / extent), 48) if extent <= 400 else 4 if extent <= 1000 else 2
        given = max(round(self.wall_mm * self.dpi / 25.4), 1) if self.wall_mm else self.wall_width
        least = max(8 if fine and extent <= 1500 else 2, 2 * (self.wall_width or 0))
        cell = self.cell_size or max(suited, least)
        wall = given or max(round(cell / 8), 1)
        self.check_walls(wall / cell, 1)
        return cell, wall, (0 if cell == 2 else cell) if self.margin is None else self.margin

    def check_walls(self, wall: float, narrowest: float) -> None:
        """Refuse a thickness, in cells, that was chosen and would close a passage so narrow."""
        given = self.wall_mm or self.wall_width
        if given and wall >= narrowest * (0.9 if self.wall_mm else 1):
            option = named("wall_mm" if self.wall_mm else "wall_width")
            raise InputError(
                f"the walls would close the passages; keep {option} "
                f"below {0.9 * given * narrowest / wall:.2g}, or make the cells larger"
            )


def rgb(color: str) -> tuple[int, int, int]:
    """Return the channels of a style's color. Transparent counts as white."""
    red, green, blue = bytes.fromhex("ffffff" if color == TRANSPARENT else color[1:])
    return red, green, blue


def _as_hex(color: str) -> str | None:
    """Return a solid CSS color as `#rrggbb`."""
    if match := re.fullmatch("#?([0-9a-f]{6})", color.lower()):
        return f"#{match[1]}"
    from tinycss2.color3 import parse_color

    found = parse_color("#663399" if color.lower() == "rebeccapurple" else color)
    if not isinstance(found, tuple) or found[3] != 1:
        return None
    return "#" + bytes(min(max(round(255 * part), 0), 255) for part in found[:3]).hex()
