"""Text as an outline: set in lines, with room between the letters."""

import itertools
import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from mizmaze.errors import InputError
from mizmaze.grids.curve import Curve
from mizmaze.outlines.lettering import Face, right_to_left
from mizmaze.runtime.arrays import Floats

_GAP, _SPACE, _LINE_GAP = 0.085, 0.3, 0.34  # In ems, from ink to ink.


class Lettering(NamedTuple):
    """Lines of letters in ems, in reading order. A letter has its accents."""

    lines: list[list[Curve]]
    backwards: bool  # Whether it begins at the right.

    @property
    def letters(self) -> list[Curve]:
        """Those of all the lines."""
        return [letter for line in self.lines for letter in line]

    @property
    def whole(self) -> Curve:
        """The rings of all the letters."""
        return Curve.joined(self.letters)


def in_lines(text: str, face: Face, room: Floats, unbroken: int = 0) -> tuple[str, ...]:
    """Return a text's lines.

    With more letters than `unbroken`, it breaks at spaces and hyphens, to be largest in the room.
    """
    lines = unicodedata.normalize("NFC", text).splitlines()
    rows = [line.split() for line in lines if line.split()]
    if len(rows) == 1 and sum(map(len, rows[0])) > unbroken:
        rows = _broken(face, rows[0], room)
    return tuple(" ".join(words) for words in rows)


def lettering(rows: tuple[str, ...], face: Face) -> Lettering:
    """Return lines of text, centered."""
    lines = stacked(filter(None, (_line(face, row) for row in rows)), _LINE_GAP)
    if not lines:
        raise InputError("the text has nothing to draw; give at least one letter")
    return Lettering(lines, right_to_left("".join(rows)))


def stacked(lines: Iterable[list[Curve]], gap: float) -> list[list[Curve]]:
    """Return lines of letters, each centered below the one before."""
    placed, top = [], 0.0
    for line in lines:
        low, high = Curve.joined(line).bounds
        placed.append([each.placed(1, (-(low[0] + high[0]) / 2, top - low[1])) for each in line])
        top += high[1] - low[1] + gap
    return placed


def _line(face: Face, text: str) -> list[Curve]:
    placed: dict[int, Curve] = {}
    shift, right, gap = 0.0, -np.inf, _GAP
    for place, glyphs in itertools.groupby(face.shape(text)[0], lambda glyph: glyph.place):
        letter = face.outline(*glyphs)
        if not len(letter.counts):
            gap = _SPACE
            continue
        (left, _), (end, _) = letter.bounds
        if placed and not (
            gap == _GAP and _may_join(text[place]) and left + shift <= right + 0.002
        ):
            shift = right + gap - left
        placed[place] = letter.placed(1, (shift, 0))
        right, gap = max(right, end + shift), _GAP
    return [placed[place] for place in sorted(placed)]


def _may_join(char: str) -> bool:
    """Whether a character's script joins its letters, as those from Arabic to Tibetan may."""
    return "\u0600" <= char < "\u1000"


def _broken(face: Face, words: list[str], room: Floats) -> list[list[str]]:
    parts = [  # Each with the space before it.
        (part, 0 if place else _SPACE)
        for word in words
        for place, part in enumerate(re.split(r"(?<=\w\w[-\u2010])(?=\w\w)", word))
    ]
    widths = [face.width(part) + 0.03 * len(part) for part, _ in parts]

    def wrapped(most: float) -> tuple[float, list[list[str]]]:
        lines: list[list[str]] = []
        used = widest = 0.0
        for (part, space), width in zip(parts, widths, strict=True):
            if not lines or used + space + width > most:
                lines.append([part])
                used = -space
            elif space:
                lines[-1].append(part)
            else:
                lines[-1][-1] += part
            widest = max(widest, used := used + space + width)
        return min(room[0] / widest, room[1] / (len(lines) * (0.85 + _LINE_GAP) - _LINE_GAP)), lines

    whole = sum(widths) + _SPACE * len(words)
    return max((wrapped(whole * step / 60) for step in range(60, 0, -1)), key=lambda way: way[0])[1]
