"""What all text styles share: numbered lines, captions, and the marks for the ends."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mizmaze.errors import ReadError
from mizmaze.grids import Position
from mizmaze.kernels.cells import Bools, Bytes, Ints
from mizmaze.readers.ends import Marks
from mizmaze.readers.limits import Limits, check_memory

# Every style is spelt in ASCII before it is read, so that a character takes one byte.
_ARROWS = {">": "→⇨⇒➔➜➡►▶", "<": "←⇦⇐⬅◄◀", "^": "↑⇧⇑⬆▲", "v": "↓⇩⇓⬇▼V"}
_HEADINGS = {">": (1, 0), "<": (-1, 0), "^": (0, -1), "v": (0, 1)}
MARKS = {
    **{char: char.upper() for char in "SEFGABsefg"},
    **{char: arrow for arrow, others in _ARROWS.items() for char in arrow + others},
}
FLOOR = {" ": " ", **dict.fromkeys(".·•∙*", ".")}


class Page(NamedTuple):
    """Lines of text, each with its number in the file."""

    numbers: list[int]
    lines: list[str]
    limits: Limits

    @classmethod
    def of(cls, text: str, limits: Limits) -> "Page":
        """The lines that are not blank."""
        lines = text.splitlines()
        numbers = [number for number, line in enumerate(lines, 1) if line and not line.isspace()]
        lines = [lines[number - 1].rstrip() for number in numbers]
        if len(lines) > 2 and len(lines[0]) == len(lines[-1].lstrip()) and lines[0][0] not in " \t":
            # A selection that begins at the maze's corner leaves out the first line's indentation.
            indent = lines[-1][: -len(lines[0])]
            if all(line.startswith(indent) for line in lines[1:]):
                lines[0] = indent + lines[0]
        return cls(numbers, lines, limits)

    def with_blank_rows(self, missing: Callable[[int], bool]) -> "Page":
        """Put back each single blank line that is a row with no wall: `missing(row below it)`."""
        steps = np.diff(self.numbers)
        numbers, lines = self.numbers[:1], self.lines[:1]
        for row in range(1, len(self.lines)):
            if steps[row - 1] == 2 and missing(row):
                numbers.append(self.numbers[row] - 1)
                lines.append("")
            numbers.append(self.numbers[row])
            lines.append(self.lines[row])
        return self._replace(numbers=numbers, lines=lines)

    def rows(self, first: int, last: int) -> "Page":
        """Some of the lines."""
        return self._replace(numbers=self.numbers[first:last], lines=self.lines[first:last])

    def body(self, belongs: Callable[[str], bool]) -> "Page":
        """Without the titles above the maze and the captions below it."""
        rows = range(len(self.lines))
        first = next((row for row in rows if belongs(self.lines[row])), None)
        if first is None:
            raise self.error(0, None, "no line here is part of a maze", "check the file")
        return self.rows(first, next(row for row in rows[::-1] if belongs(self.lines[row])) + 1)

    def spelt(self, spelling: dict[str, str], each: int = 16) -> Bytes:
        """The characters as a rectangle of their ASCII spellings. Any other is refused.

        `each` is the bytes for a character that the style needs to make its maze.
        """
        lines = [line.expandtabs() for line in self.lines]
        width = max(map(len, lines))
        self.limits.check_area(width, len(lines), "characters")
        check_memory(each * width * len(lines))
        table = dict.fromkeys(range(128), "?") | str.maketrans(spelling)
        spelt = [line.translate(table).encode("ascii", "replace") for line in lines]
        for row, line in enumerate(spelt):
            if (column := line.find(b"?")) >= 0:
                cause = f"{lines[row][column]!r} is no wall, passage or mark in this style"
                raise self.error(row, column, cause, "replace it, or keep one maze to a file")
        joined = b"".join(line.ljust(width) for line in spelt)
        return np.frombuffer(joined, np.uint8).reshape(-1, width)

    def check_even(self, lengths: list[int], what: str = "tiles") -> None:
        """Refuse rows that differ in length."""
        usual = int(np.bincount(lengths).argmax())
        for row, length in enumerate(lengths):
            if length != usual:
                raise self.ragged(row, f"{length} {what}, not {usual}")

    def ragged(self, row: int, length: str) -> ReadError:
        """The error for a row of the wrong length."""
        return self.error(row, None, f"the row has {length}", "make every row the same length")

    def second_maze(self, row: int) -> ReadError:
        """The error for a text with another maze after the first."""
        return self.error(row, None, "a second maze begins", "keep one maze to a file")

    def error(self, row: int, column: int | None, cause: str, fix: str) -> ReadError:
        """An error that names its place."""
        place = "" if column is None else f", column {column + 1}"
        return ReadError(f"line {self.numbers[row]}{place}: {cause}; {fix}")


def mostly(chars: str, walls: str) -> Callable[[str], bool]:
    """A test for a line of the maze: it has a wall or an arrow, and little that is foreign."""
    known = dict.fromkeys(map(ord, chars))
    runs = re.compile(f"[{re.escape(chars)}]+")

    def belongs(line: str) -> bool:
        ink = "".join(line.split())
        foreign = len(ink.translate(known))
        if not foreign and (len(ink) <= 2 or "." in ink):  # A mark alone, or a row of open floor.
            return True
        if any(sum(map(run.count, walls)) > 5 for run in runs.findall(ink)):
            return True  # A damaged row, which must be refused and not dropped as a title.
        return any(wall in ink for wall in walls) and 3 * foreign <= len(ink)

    return belongs


def among(chars: Bytes, wanted: str) -> Bools:
    """Where the characters are any of `wanted`."""
    table = np.zeros(256, bool)
    table[list(wanted.encode())] = True
    return table[chars]


def extent(flags: Ints) -> tuple[int, int, int, int]:
    """The top, bottom, left and right of all that is set, each included."""
    rows, columns = (np.flatnonzero(flags.any(axis=axis)) for axis in (1, 0))
    if not len(rows):
        raise ReadError("it holds no walls; give a file with a maze in it")
    return int(rows[0]), int(rows[-1]), int(columns[0]), int(columns[-1])


def find_marks(
    chars: Bytes, tile_at: Callable[[int, int], Position], size: tuple[int, int]
) -> Marks:
    """The marks, in tiles: S to E, F or G; else A to B; else arrows into and out of the border."""
    found: dict[str, list[Position]] = {}
    for y, x in np.argwhere(among(chars, "SEFGAB<>^v")).tolist():
        found.setdefault(chr(chars[y, x]), []).append(tile_at(x, y))
    starts = found.get("S") or found.get("A", [])
    finishes = [place for char in "EFG" for place in found.get(char, [])] or found.get("B", [])
    entering: list[Position] = []
    leaving: list[Position] = []
    for arrow, (dx, dy) in _HEADINGS.items():
        for x, y in found.get(arrow, []):
            place, last = (x, size[0] - 1) if dx else (y, size[1] - 1)
            if not 0 < place < last:
                inward = (place <= 0) == (dx + dy > 0)
                (entering if inward else leaving).append((x, y))
    return Marks(starts or entering, finishes or leaving)
