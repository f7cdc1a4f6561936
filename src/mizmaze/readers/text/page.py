"""What all text styles share: numbered lines, and telling the maze's lines from its captions."""

import itertools
import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mizmaze.errors import ReadError
from mizmaze.grids.estimates import ARRAYS
from mizmaze.readers.limits import Limits, check_memory
from mizmaze.runtime.arrays import Bools, Bytes, Ints

FLOOR = {" ": " ", **dict.fromkeys(".·•∙*", ".")}
_SAMPLE = 200_000  # Characters that are enough to tell the style by.


class NoMazeError(ReadError):
    """Text that is not a maze with a fault in it, but something else."""

    def __init__(
        self,
        message: str = "it holds no maze, or one whose layout is unknown; draw walls with #, "
        "with +--+, with _ and |, with box drawing, or as 0 and 1",
    ) -> None:
        super().__init__(message)


class Page(NamedTuple):
    """Lines of text, each with its number in the file."""

    numbers: list[int]
    lines: list[str]
    limits: Limits
    noun: str = "line"  # What the numbers count.

    @classmethod
    def of(cls, text: str, limits: Limits) -> "Page":
        """Return the lines that are not blank."""
        # Color codes and no-break spaces come with text copied from terminals and web pages.
        lines = re.sub(r"\x1b\[[0-9;]*m", "", text).replace("\xa0", " ").splitlines()
        numbers = [number for number, line in enumerate(lines, 1) if line and not line.isspace()]
        lines = [lines[number - 1].rstrip() for number in numbers]
        if not lines:
            raise ReadError("it is empty; give a file with a maze in it")
        if len(lines) > 2 and len(lines[0]) == len(lines[-1].lstrip()) and lines[0][0] not in " \t":
            # A selection that begins at the maze's corner leaves out the first line's indentation.
            indent = lines[-1][: -len(lines[0])]
            if all(line.startswith(indent) for line in lines[1:]):
                lines[0] = indent + lines[0]
        return cls(numbers, lines, limits)

    def sample(self) -> list[str]:
        """Return the beginnings of the first lines."""
        lines = [line[: _SAMPLE // 20] for line in self.lines[:2000]]
        lengths = itertools.accumulate(map(len, lines))
        return [line for line, length in zip(lines, lengths, strict=True) if length <= _SAMPLE]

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
        """Return some of the lines."""
        return self._replace(numbers=self.numbers[first:last], lines=self.lines[first:last])

    def body(self, belongs: Callable[[str], bool]) -> "Page":
        """Return the lines without the titles above the maze and the captions below it."""
        inside = np.fromiter(map(belongs, self.lines), bool, len(self.lines))
        runs = np.flatnonzero(np.diff(inside, prepend=False, append=False)).reshape(-1, 2)
        count = int(inside.sum())
        # A few such lines among many others are a comment's frame or a heading's rule.
        if count == 0 or (count < 5 and len(inside) > 4 * count + 4):
            raise NoMazeError
        first, last = int(runs[0, 0]), int(runs[-1, 1])
        if last - first > 2 * count:
            raise NoMazeError
        tall = runs[runs[:, 1] - runs[:, 0] >= 3]
        if len(tall) > 1 and is_prose(self.lines[tall[0, 1]]):
            mazes = all(is_block(self.lines[top:end]) for top, end in tall[:2].tolist())
            raise self.second_maze(int(tall[1, 0])) if mazes else NoMazeError
        return self.rows(first, last)

    def spelt(self, spelling: dict[str, str]) -> Bytes:
        """Return the characters as a rectangle of their ASCII spellings. Any other is refused."""
        lines = [line.expandtabs() for line in self.lines]
        width = max(map(len, lines))
        self.limits.check_area(width, len(lines), "characters")
        if not 0 < width * len(lines) <= 4 * sum(map(len, lines)) + 50_000:  # Too ragged.
            raise NoMazeError
        check_memory(ARRAYS * width * len(lines))
        table = dict.fromkeys(range(128), "?") | str.maketrans(spelling)
        spelt = [line.translate(table).encode("ascii", "replace") for line in lines]
        if strangers := sum(line.count(b"?") for line in spelt):
            row = next(row for row, line in enumerate(spelt) if b"?" in line)
            ink = sum(len(line) - line.count(b" ") for line in spelt)
            if strangers > max(ink // 25, 1) or is_prose(lines[row]) or len(lines) < 3:
                raise NoMazeError
            column = spelt[row].find(b"?")
            cause = f"{lines[row][column]!r} is no wall, passage or mark in this style"
            raise self.error(row, column, cause, "replace it with one")
        joined = b"".join(line.ljust(width) for line in spelt)
        return np.frombuffer(joined, np.uint8).reshape(-1, width)

    def check_even(self, lengths: list[int], what: str = "tiles") -> None:
        """Refuse rows that differ in length."""
        usual = int(np.bincount(lengths).argmax())
        if 2 * lengths.count(usual) < len(lengths):
            raise NoMazeError
        for row, length in enumerate(lengths):
            if length != usual:
                raise self.ragged(row, f"{length} {what}, not {usual}")

    def ragged(self, row: int, length: str) -> ReadError:
        """Return the error for a row of the wrong length."""
        return self.error(row, None, f"the row has {length}", "make every row the same length")

    def second_maze(self, row: int, column: int | None = None) -> ReadError:
        """Return the error for a text with another maze after the first."""
        return self.error(row, column, "a second maze begins", "keep one maze to a file")

    def error(self, row: int, column: int | None, cause: str, fix: str) -> ReadError:
        """Return an error that names its place."""
        place = "" if column is None else f", column {column + 1}"
        return ReadError(f"{self.noun} {self.numbers[row]}{place}: {cause}; {fix}")


def is_prose(line: str) -> bool:
    """Whether a line has a word in it: three different letters in a row, and no repeat next."""
    return bool(re.search(r"(?i)([a-z])(?!\1)([a-z])(?!\1|\2)([a-z])(?!\1|\2|\3)", line[:500]))


def is_block(lines: list[str]) -> bool:
    """Whether lines are shaped like a maze: most are as long as the longest, give or take a gap."""
    longest = max(map(len, lines))
    even = sum(len(line) >= longest - 4 for line in lines)
    return longest >= 5 and 3 * even >= 2 * len(lines) and not any(map(is_prose, lines[:9]))


def mostly(chars: str, walls: str) -> Callable[[str], bool]:
    """A test for a line of the maze: it has a wall or an arrow, and little that is foreign."""
    known = dict.fromkeys(map(ord, chars))
    only_known = re.compile(f"[{re.escape(chars)}]*+")
    runs = re.compile(f"[{re.escape(chars)}]{{6,}}")

    def belongs(line: str) -> bool:
        if only_known.fullmatch(line) and any(wall in line for wall in walls):
            return True
        ink = "".join(line.split())
        foreign = len(ink.translate(known))
        if not foreign and (len(ink) <= 2 or "." in ink):  # A mark alone, or a row of open floor.
            return True
        if not any(wall in ink for wall in walls):
            return False
        # A damaged row must be refused, and not dropped as a title.
        return 3 * foreign <= len(ink) or any(
            sum(map(run.count, walls)) > 5 for run in runs.findall(ink[:500])
        )

    return belongs


def among(chars: Bytes, wanted: str) -> Bools:
    """Return where the characters are any of `wanted`."""
    table = np.zeros(256, bool)
    table[list(wanted.encode())] = True
    return table[chars]


def extent(flags: Ints) -> tuple[int, int, int, int]:
    """Return the top, bottom, left and right of all that is set, each included."""
    rows, columns = (np.flatnonzero(flags.any(axis=axis)) for axis in (1, 0))
    if not len(rows):
        raise NoMazeError
    return int(rows[0]), int(rows[-1]), int(columns[0]), int(columns[-1])


def border(tiles: Bools) -> Bools:
    """Return the tiles at the edge."""
    return np.concatenate([tiles[0], tiles[-1], tiles[1:-1, 0], tiles[1:-1, -1]])
