"""The one scale of levels, for single mazes and for books."""

import math

import numpy as np

from mizmaze.errors import InputError, named
from mizmaze.grids import Grid
from mizmaze.runtime.arrays import Floats

LEVELS = 10
WORDS = {"easy": 4, "medium": 7, "hard": 9}
NAMES = (*WORDS, *map(str, range(1, LEVELS + 1)))

# Each level has about 1.7 times the cells of the one before.
_CELLS = 20, 2400
_STEP = (_CELLS[1] / _CELLS[0]) ** (1 / (LEVELS - 1))
_WIDTHS = 18, 18, 12, 7, 5, 5  # The least width of a cell on A4, in millimeters, from level 1.
_PENCIL = 3  # The same at any other level.
_A4 = np.array([(184.0, 222.0), (240.0, 162.0)])  # Its room for a maze, upright and turned.
SHORT_ROUTES = 4  # Up to this level, no route has more cells than a whole plain maze.


def parse_level(option: str, given: object, *others: str) -> int | str:
    """Return a level's number, its word, or one of some other words."""
    if (text := str(given).strip().lower()) not in (*NAMES, *others):
        raise InputError(
            f"{named(option)} must be {', '.join([*WORDS, *others])} or a level from 1 to "
            f"{LEVELS}, not {given!r:.50}"
        )
    return int(text) if text.isdigit() else text


def number_of(level: int | str) -> int:
    """Return a level as a number."""
    return WORDS[level] if isinstance(level, str) else level


def cells_at(level: float) -> float:
    """Return about how many cells a puzzle of that level has."""
    return round(float(_CELLS[0] * _STEP ** (level - 1)), 6)


def level_of(cells: float) -> float:
    """Return the level of a puzzle with that many cells."""
    return round(1 + math.log(cells / _CELLS[0], _STEP), 6)


def hardness(level: int | str) -> float:
    """From 0 for easy, or less, to 1 for hard, or more. Medium is a half."""
    number, (easy, medium, hard) = number_of(level), WORDS.values()
    span = medium - easy if number < medium else hard - medium
    return min(max(0.5 + (number - medium) / span / 2, 0), 1)


def is_coarse(level: int | str | None) -> bool:
    """Whether a level promises wide passages."""
    return level is not None and number_of(level) <= len(_WIDTHS)


def sheets_at(level: int | str | None, room: Floats | None = None) -> Floats:
    """Return the most cells across and down at a level, for each way that the page may lie.

    `room` is in millimeters. One that is smaller than A4's has narrower passages in proportion.
    """
    rooms = _A4 if room is None else room[None]
    width = _WIDTHS[number_of(level) - 1] if level and is_coarse(level) else _PENCIL
    return rooms / max(width * min(math.sqrt(rooms[0].prod() / _A4[0].prod()), 1), _PENCIL)


def fits(grid: Grid, sheets: Floats) -> bool:
    """Whether a grid is no larger than one of those sheets."""
    return bool((grid.size_on_paper <= sheets).all(axis=1).any())
