"""The ages that a book is for, and the levels that suit them."""

import re

from mizmaze.errors import InputError, named

YOUNGEST, ADULT = 3, 18

# For each age from the youngest, the level that it finds easy and the one that stretches it.
_LEVELS = (1, 2), (1, 3), (2, 4), (3, 5), (4, 6), (4, 7), (5, 7), (5, 8), (6, 8), (6, 9)
_TEEN_LEVELS, _ADULT_LEVELS = (6, 10), (7, 10)


def parse_ages(given: object) -> str:
    """Return ages as they are printed: such as "5", "4-8" or "8+", or else "adult"."""
    text = re.sub(r"\s*(?:[-\u2013]|to)\s*", "-", str(given).strip().lower())
    text = re.sub(r"-adults?$", "+", text)
    if text in ("adult", "adults"):
        return "adult"
    if found := re.fullmatch(r"([1-9][0-9]?)(?:-([1-9][0-9]?)|\+)?", text):
        youngest, oldest = int(found[1]), int(found[2] or found[1])
        if YOUNGEST <= youngest <= oldest:
            return text
    raise InputError(
        f"{named('ages')} must be from {YOUNGEST} up, youngest first, such as 5, 4-8, 8+ or "
        f"adult, not {given!r:.50}"
    )


def span_of(ages: str) -> tuple[int, int]:
    """Return the youngest and the oldest of some ages. Any adult is `ADULT`."""
    youngest, *rest = [min(int(each), ADULT) for each in re.findall("[0-9]+", ages)] or [ADULT]
    return youngest, ADULT if ages.endswith("+") else max([youngest, *rest])


def levels_for(ages: str) -> tuple[int, int]:
    """Return the levels of the first puzzle and of the last."""
    by_age = dict(enumerate(_LEVELS, YOUNGEST)) | {ADULT: _ADULT_LEVELS}
    youngest, oldest = (by_age.get(age, _TEEN_LEVELS) for age in span_of(ages))
    return youngest[0], oldest[1]
