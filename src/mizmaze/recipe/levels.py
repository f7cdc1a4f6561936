"""The one scale of levels, for single mazes and for books."""

import math

from mizmaze.errors import InputError, named

LEVELS = 10
WORDS = {"easy": 4, "medium": 7, "hard": 9}
NAMES = (*WORDS, *map(str, range(1, LEVELS + 1)))

# Each level has about 1.7 times the cells of the one before.
_CELLS = 20, 2400
_STEP = (_CELLS[1] / _CELLS[0]) ** (1 / (LEVELS - 1))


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
