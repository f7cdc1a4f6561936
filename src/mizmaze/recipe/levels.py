"""The one scale of levels, for single mazes and for books."""

import math

import numpy as np

from mizmaze.errors import InputError, named
from mizmaze.grids import Grid
from mizmaze.grids.entrances import Entrances
from mizmaze.runtime.arrays import Floats

LEVELS = 10
WORDS = {"easy": 4, "medium": 7, "hard": 9}
NAMES = (*WORDS, *map(str, range(1, LEVELS + 1)))

# Each level has about 1.7 times the cells of the one before.
_CELLS = 20, 2400
_STEP = (_CELLS[1] / _CELLS[0]) ** (1 / (LEVELS - 1))
_WIDTHS = 18, 18, 12, 7, 5, 5  # The least width of a cell on A4, in millimeters, from level 1.
_PENCIL = 3  # The same at any other level.
_A4 = np.array([(190.0, 260.0), (277.0, 173.0)])  # Its room under a title, upright and turned.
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


def cell_width(level: int | str | None, area: float = math.inf) -> float:
    """Return the least width of a level's cells, in millimeters. An area under A4's scales it."""
    width = _WIDTHS[number_of(level) - 1] if level and is_coarse(level) else _PENCIL
    return max(width * min(math.sqrt(area / _A4[0].prod()), 1), _PENCIL)


def sheets_at(level: int | str | None) -> Floats:
    """Return the most cells across and down at a level, for each way that A4 may lie."""
    return np.asarray(_A4 / cell_width(level))


def fits(grid: Grid, sheets: Floats) -> bool:
    """Whether one of those sheets holds a grid, with its margin and the arrows at its doors."""
    low, high = grid.layout.bounds()
    reach = max(1.25, 0.1 * sheets.min())  # Of an arrow and its word.
    if grid.own_ends:
        entrances = Entrances(grid)
        for cell in grid.own_ends:
            at = (entrances.cells == cell) & np.isin(entrances.sides, entrances.doors(cell)[:1])
            tips = entrances.middles[at] + entrances.normals[at] * (
                reach + 0.2 + 0.6 * bool(grid.curve)
            )
            low, high = np.r_[[low], tips].min(axis=0), np.r_[[high], tips].max(axis=0)
        size = high - low
    else:
        size = high - low + 2 * reach * Entrances(grid).course
    return bool((size.round(6) + 0.6 <= sheets).all(axis=1).any())
