"""Lines of numbers above or below a grid, which give its size and perhaps its ends."""

import re
from itertools import takewhile

from mizmaze.readers.ends import StatedEnds
from mizmaze.readers.text.page import Page, is_prose

_NUMBERS = re.compile(r"[\s(]*\d{1,9}(?:[\s,;x×()]+\d{1,9}){0,5}[\s,;)]*")
_MOST_LINES = 10


def split_numbers(page: Page) -> tuple[list[int], Page]:
    """Return the numbers round a grid, and the rest of the page."""
    lines = [line.strip() for line in page.sample() if not is_prose(line) or "," in line]
    row = sorted(lines, key=len)[3 * len(lines) // 4] if lines else ""

    def is_apart(line: str) -> bool:
        """Whether a line is numbers, and cannot be one of the grid's rows."""
        if not _NUMBERS.fullmatch(line := line.strip()):
            return False
        if not re.search(r"\d", row):
            return True
        count = len(re.findall(r"\d+", line))
        if not re.search("[2-9]", line):
            return count <= 2 and 2 * len(line.rstrip(",;")) <= len(row)
        return count != len(re.findall(r"[\w.]+", row)) or (count == 1 and len(line) != len(row))

    def reach(lines: list[str]) -> int:
        """Return how many of these outer lines are numbers, or titles beyond them."""
        outer = list(takewhile(lambda line: is_apart(line) or is_prose(line), lines))
        return max((count for count, line in enumerate(outer, 1) if is_apart(line)), default=0)

    top = reach(page.lines[:_MOST_LINES])
    bottom = len(page.lines) - reach(page.lines[: -_MOST_LINES - 1 : -1])
    if top >= bottom:
        return [], page
    outside = filter(is_apart, page.lines[:top] + page.lines[bottom:])
    return list(map(int, re.findall(r"\d+", " ".join(outside)))), page.rows(top, bottom)


def stated_ends(numbers: list[int], width: int, height: int) -> StatedEnds | None:
    """Return the start and the finish, if the numbers are the grid's size and then those."""
    size, ends = numbers[:-4], numbers[-4:]
    if [width, height] not in (size, size[::-1], size * 2):
        return None
    row_first = None if width == height else size[0] == height
    return StatedEnds(((ends[0], ends[1]), (ends[2], ends[3])), row_first, bases=(0, 1))
