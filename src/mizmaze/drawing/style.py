"""How a maze should look."""

import dataclasses
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from mizmaze.drawing.paper import paper_size
from mizmaze.errors import InputError, check_choice, whole_number

TRANSPARENT = "transparent"


@dataclass(frozen=True)
class Style:
    """Sizes are in pixels; those left out suit the maze. Colours are CSS names or `#rrggbb`."""

    cell_size: int | None = None  # From one wall to the next.
    wall_width: int | None = None
    margin: int | None = None
    wall_color: str = "#1b1f2a"
    background: str = "#ffffff"  # May be "transparent".
    solution_color: str = "#2f6fed"
    start_color: str = "#12994a"
    finish_color: str = "#e02d2d"
    heatmap: bool = False  # Shade each cell by its distance from the start.
    paper: str = "a4"  # For PDF: "a4", "letter", or a size such as "6x9" or "148x210mm".
    width_mm: float | None = None  # For SVG: the width on paper, with one unit to the millimetre.
    passage_tiles: int = 1  # For game maps: the width of a passage, in tiles.
    wall_tiles: int = 1

    def __post_init__(self) -> None:
        for name, least, most in (
            ("cell_size", 2, 1000),
            ("wall_width", 1, 999),
            ("margin", 0, 10_000),
            ("passage_tiles", 1, 64),
            ("wall_tiles", 1, 64),
        ):
            if (value := getattr(self, name)) is not None or name.endswith("tiles"):
                object.__setattr__(
                    self, name, whole_number(f"the {name.replace('_', ' ')}", value, least, most)
                )
        if self.cell_size and self.wall_width and self.wall_width >= self.cell_size:
            raise InputError("the walls would fill the cells; use a wall width below the cell size")
        if self.width_mm is not None and not (
            isinstance(self.width_mm, int | float) and 1 <= self.width_mm <= 100_000
        ):
            raise InputError(
                f"the width on paper must be from 1 to 100,000 mm, not {self.width_mm}"
            )
        paper_size(self.paper)
        for name in "wall_color", "background", "solution_color", "start_color", "finish_color":
            if not (name == "background" and self.background == TRANSPARENT):
                object.__setattr__(self, name, _hex(getattr(self, name)))
        red, green, blue = rgb(self.background)
        if self.wall_color == Style.wall_color and 3 * red + 6 * green + blue < 1000:
            object.__setattr__(self, "wall_color", "#f2f2f2")  # The usual walls would not show.

    @classmethod
    def of(cls, choices: Mapping[str, Any]) -> "Style":
        """A style from keywords, with a clear error for one that is unknown."""
        for name in choices:
            check_choice("style option", name, [field.name for field in dataclasses.fields(cls)])
        return cls(**choices)

    def sizes(self, extent: float, fine: bool = False) -> tuple[int, int, int]:
        """Cell size, wall width and margin, for a maze whose longer side is `extent` cells.

        `fine` keeps cells large enough for slanted walls and marks to show.
        """
        suited = min(int(2400 / extent), 48) if extent <= 400 else 4 if extent <= 1000 else 2
        least = max(8 if fine and extent <= 1500 else 2, 2 * (self.wall_width or 0))
        cell = self.cell_size or max(suited, least)
        wall = self.wall_width or max(round(cell / 8), 1)
        return cell, wall, (0 if cell == 2 else cell) if self.margin is None else self.margin


def rgb(color: str) -> tuple[int, int, int]:
    """The channels of a style's colour. Transparent counts as white."""
    red, green, blue = bytes.fromhex("ffffff" if color == TRANSPARENT else color[1:])
    return red, green, blue


def _hex(color: str) -> str:
    if isinstance(color, str) and re.fullmatch("#[0-9a-f]{6}", color):
        return color
    from PIL import ImageColor

    try:
        channels = ImageColor.getrgb(
            f"#{color}" if re.fullmatch("[0-9a-fA-F]{6}", color) else color
        )
        if channels[3:] in ((), (255,)):
            return "#" + bytes(channels[:3]).hex()
    except (ValueError, TypeError):
        pass
    raise InputError(f"{color!r} is not a solid colour; use a name such as navy, or #rrggbb")
