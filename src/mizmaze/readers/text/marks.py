"""The marks for a text's ends: letters, arrows, words beside the maze, or two lone symbols."""

import re
from collections.abc import Callable

import numpy as np

from mizmaze.grids import Position
from mizmaze.readers.ends import Marks
from mizmaze.readers.text.page import NoMazeError, Page, among, is_prose
from mizmaze.runtime.arrays import Bools, Bytes

# Every style is spelt in ASCII before it is read, so that a character takes one byte.
_ARROWS = {">": "→⇨⇒➔➜➡►▶", "<": "←⇦⇐⬅◄◀", "^": "↑⇧⇑⬆▲", "v": "↓⇩⇓⬇▼V"}
_HEADINGS = {">": (1, 0), "<": (-1, 0), "^": (0, -1), "v": (0, 1)}
LETTERS = {char: char.upper() for char in "SEFGABsefg"}
MARKS = LETTERS | {char: arrow for arrow, others in _ARROWS.items() for char in arrow + others}
_MOST_LETTERS = 1000

_TWO_LETTERS = re.compile("[A-Za-z]{2}")  # Far quicker to rule out than a label.
_LABEL = re.compile(
    r"(?i)(?:<?[-=]{1,3}> ?|<[-=]{1,3} ?)?(?<![a-z])"
    r"(?:(start|entrance|entry|begin|in)|end|finish|exit|goal|out)"
    r"(?![a-z])(?: ?[-=]{1,3}>| ?<[-=]{1,3})?"
)
# Of two lone symbols, the one that comes first here is the start. Any other falls at the gap.
_START_TO_FINISH = "SsAaPpMmIi@r0123456789 eEFfGgBbTtDdOoXx$"


def with_labels_as_letters(page: Page) -> Page:
    """Put `S` or `E` for a word such as "Start" or "Exit" that stands beside the maze."""

    def letter(label: re.Match[str]) -> str:
        before, after = label.string[: label.start()].strip(), label.string[label.end() :]
        align = str.ljust if before and not after else str.rjust if after else str.center
        return align("S" if label[1] else "E", len(label[0]))

    def relabeled(line: str) -> str:
        if not _TWO_LETTERS.search(line[:80] + line[-20:]) or not _LABEL.search(line):
            return line
        rest = _LABEL.sub("", line)
        is_legend = is_prose(rest) or re.search("[SEFGAB=:,]", rest) or 0 < len(rest.strip()) < 3
        return line if is_legend else _LABEL.sub(letter, line).rstrip()

    return page._replace(lines=list(map(relabeled, page.lines)))


def lone_marks(counts: dict[str, int]) -> dict[str, str]:
    """Return spellings for just two symbols that occur once each, such as 2 and 3, as the ends."""
    if list(counts.values()) != [1, 1] or counts.keys() <= MARKS.keys():
        return {}

    def rank(symbol: str) -> int:
        return _START_TO_FINISH.index(symbol if symbol in _START_TO_FINISH else " ")

    return dict(zip(sorted(counts, key=rank), "SE", strict=True))


def find_marks(chars: Bytes, tile_at: Callable[[int, int], Position], solid: Bools) -> Marks:
    """The marks, in tiles: S to E, F or G; else A to B; else arrows into and out of the border."""
    letters = among(chars, "SEFGAB")
    if np.count_nonzero(letters) > _MOST_LETTERS:
        raise NoMazeError
    found: dict[str, list[Position]] = {}
    for y, x in np.argwhere(letters).tolist():
        found.setdefault(chr(chars[y, x]), []).append(tile_at(x, y))
    starts = found.get("S") or found.get("A", [])
    finishes = [place for char in "EFG" for place in found.get(char, [])] or found.get("B", [])
    entering, leaving = _arrows(chars, tile_at, solid)
    return _brought_inside(Marks(starts or entering, finishes or leaving), solid)


def _arrows(chars: Bytes, tile_at: Callable[[int, int], Position], solid: Bools) -> Marks:
    """The arrows that point into the border, and out of it. Those within only show a route."""
    entering: list[Position] = []
    leaving: list[Position] = []
    for arrow, (dx, dy) in _HEADINGS.items():
        arrows = chars == ord(arrow)
        for y in np.flatnonzero(arrows.any(axis=1)).tolist():
            for x in np.flatnonzero(arrows[y]).tolist():
                tile = tile_at(x, y)
                place, last = (tile[0], solid.shape[1] - 1) if dx else (tile[1], len(solid) - 1)
                if not 0 < place < last:
                    inward = (place <= 0) == (dx + dy > 0)
                    (entering if inward else leaving).append(tile)
    return Marks(entering, leaving)


def _brought_inside(marks: Marks, solid: Bools) -> Marks:
    """Two labels beside a maze that has no gaps stand for the places just within its border."""
    height, width = solid.shape
    ends = [*marks.starts, *marks.finishes]
    outside = not any(0 < x < width - 1 and 0 < y < height - 1 for x, y in ends)
    if len(marks.starts) != 1 or len(ends) != 2 or not outside or min(height, width) < 3:
        return marks
    if not (solid[[0, -1], 1::2].all() and solid[1::2, [0, -1]].all()):
        return marks
    start, finish = ((min(max(x, 1), width - 2), min(max(y, 1), height - 2)) for x, y in ends)
    return Marks([start], [finish]) if start != finish else marks
