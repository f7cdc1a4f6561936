"""A trail's labels, read from what a user types."""

import re
import unicodedata
from collections.abc import Iterable

from mizmaze.errors import InputError, TooLargeError, named

_COMMA = re.compile("[,،、，]")
_TO = r"(?: ?(?:[-–—…]|\.\.\.?) ?| to )"
_RANGE = re.compile("|".join(f"({end}){_TO}({end})" for end in (r"-?\d{1,12}", "[A-Z]", "[a-z]")))
_UNCLEAR = re.compile(r"^(?:\.\.\.?|…)|^\d+ \d+$")  # A gap in a list, or a comma in a number.
MAX_LABELS, MAX_LABEL = 200, 12  # In a trail, and the characters of one.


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


def _run(first: str, last: str, step: int = 1) -> list[str]:
    """Return the numbers or the letters from one to another, or too many if there are."""
    to_label, to_number = (chr, ord) if first.isalpha() else (str, int)
    step = step if to_number(last) >= to_number(first) else -step
    numbers = range(to_number(first), to_number(last) + (1 if step > 0 else -1), step)
    return list(map(to_label, numbers[: MAX_LABELS + 1]))


def _with_commas(trail: str) -> str:
    """Rewrite a range such as 1-20, or numbers with other separators, as a list with commas."""
    if match := _RANGE.fullmatch(trail):
        first, last = filter(None, match.groups())
        return ",".join(_run(first, last))
    if match := re.fullmatch(r"\d+([^\d,]+)\d+(?:\1\d+)+", trail):
        return trail.replace(match[1], ",")
    if match := re.fullmatch(r"(\d{1,12}), ?(\d{1,12}),? ?(?:\.\.\.?|…),? ?(\d{1,12})", trail):
        first, second, last = match.groups()
        labels = _run(first, last, abs(int(second) - int(first)) or 1)
        if labels[1:2] == [second] and labels[-1] == last:
            return ",".join(labels)
    if _COMMA.search(trail):
        if odd := [label for label in labels_of(trail) if _UNCLEAR.search(label)]:
            raise InputError(
                f"{odd[0]!r:.30} in {named('trail')} is not one label; write every label out, "
                "with commas only between them"
            )
        return trail
    parts = re.split(r"\s*[;|\t\n]\s*", trail)
    are_numbers = all(re.search(r"\d", part) for part in trail.split())
    return ",".join(trail.split() if are_numbers and len(parts) == 1 else parts)


def parse_trail(given: str | Iterable[object]) -> str:
    if isinstance(given, Iterable) and not isinstance(given, str):
        given = "".join(f"{each}," for each in given)
    trail = unicodedata.normalize("NFC", str(given)).strip()
    trail = _with_commas(trail)
    if not (labels := labels_of(trail)):
        raise InputError(f"{named('trail')} is empty; give a word, or labels such as 2,4,6,8")
    if len(labels) > MAX_LABELS or max(map(len, labels)) > MAX_LABEL:
        raise TooLargeError(
            f"{named('trail')} may have {MAX_LABELS} labels of up to {MAX_LABEL} characters each; "
            "a phrase to spell must have no commas"
        )
    return trail
