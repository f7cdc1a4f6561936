"""Paper sizes, and how thick a wall should be on paper. Lengths are in points."""

import re

from mizmaze.errors import InputError

INCH = 72.0
MM = INCH / 25.4

PAPERS = {
    "a3": "297x420mm",
    "a4": "210x297mm",
    "a5": "148x210mm",
    "a6": "105x148mm",
    "letter": "8.5x11",
    "legal": "8.5x14",
}
SMALLEST_LABEL = 6
SMALLEST_LABEL_PIXELS = 8  # The same on a screen, at 96 to an inch.
THINNEST_LINE = 0.8  # Presses may lose a line of under 0.75.

_UNITS = {"in": INCH, '"': INCH, "mm": MM, "cm": 10 * MM}
_LENGTH = r'(\d{1,6}(?:[.,]\d{1,6})?)\s*(in|"|mm|cm)?'
_SHORTEST, _LONGEST = 50 * MM, 200 * INCH  # The longest is the limit of many PDF readers.


def paper_size(paper: str) -> tuple[float, float]:
    """The width and height of a named paper, or of one such as `6x9` (inches) or `148x210mm`."""
    text = str(paper).strip().lower()
    match = re.fullmatch(rf"{_LENGTH}\s*[x×*]\s*{_LENGTH}", PAPERS.get(text, text))
    if not match:
        raise InputError(
            f"{paper!r} is not a paper size; use {', '.join(PAPERS)}, "
            "inches such as 6x9, or millimeters such as 148x210mm"
        )
    across, first_unit, down, last_unit = match.groups()
    width = float(across.replace(",", ".")) * _UNITS[first_unit or last_unit or "in"]
    height = float(down.replace(",", ".")) * _UNITS[last_unit or first_unit or "in"]
    if not (first_unit or last_unit) and min(width, height) >= 50 * INCH:
        raise InputError(f"{paper} would be read as inches; write {text}mm, or {text}in if it is")
    if min(width, height) < _SHORTEST or max(width, height) > _LONGEST:
        raise InputError(f"the paper's sides must be from 50 mm to 200 inches, unlike {paper}")
    return width, height


def printed_wall(pitch: float) -> float:
    """A thickness for walls that are `pitch` apart: bold for a crayon, and fine for a pencil."""
    return min(max(0.5 + 0.055 * pitch, THINNEST_LINE), 4.0)
