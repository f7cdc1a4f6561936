"""Text in code: Moving AI's maps, A-Maze-ing's hex digits, and other numbers for cells."""

import re
import string

import numpy as np

from mizmaze.errors import ReadError
from mizmaze.grids.cells import E, N, S, W
from mizmaze.maze import Maze
from mizmaze.readers.assemble import from_blocks
from mizmaze.readers.ends import Marks, with_found_ends
from mizmaze.readers.sides import disputes, from_bits, from_sides
from mizmaze.readers.text.fields import TEN
from mizmaze.readers.text.page import NoMazeError, Page
from mizmaze.readers.text.single import rows_after_blanks

_NO_HEX = dict.fromkeys(map(ord, string.hexdigits))
_POSITION = re.compile(r"[\s(]*(\d{1,9})\s*,\s*(\d{1,9})[\s)]*")


def is_moving_ai(text: str) -> bool:
    """Whether the text has a Moving AI header."""
    return bool(re.search(r"(?im)^[ \t]*type[ \t]+octile", text))


def read_moving_ai(page: Page) -> Maze:
    """Read a `.map`. Swamp can be crossed, and water cannot."""
    page = page._replace(lines=[line.strip() for line in page.lines])
    head = [line.lower() for line in page.lines[:20]]
    sizes = dict(re.findall(r"(?m)^(height|width)\s+(\d{1,9})$", "\n".join(head)))
    if "map" not in head or len(sizes) < 2:
        raise ReadError("the map's header is not whole; it needs lines for height, width and map")
    width, height, first = int(sizes["width"]), int(sizes["height"]), head.index("map") + 1
    body = page.rows(first, len(page.lines))
    if len(body.lines) != height or not height:
        cause = f"{len(body.lines)} rows follow, and the header says {height}"
        raise page.error(first - 1, None, cause, "get the whole file, or mend its header")
    for row, line in enumerate(body.lines):
        if len(line) != width:
            cause = f"the row has {len(line)} tiles, and the header says {width}"
            raise body.error(row, None, cause, "mend the row")
    chars = body.spelt(dict.fromkeys(".GS", ".") | dict.fromkeys("@OTW", "#"))
    return from_blocks(chars == ord("#"), Marks())


def is_footer(line: str) -> bool:
    """Whether a line is A-Maze-ing's entry, exit or route."""
    return bool(_POSITION.fullmatch(line) or re.fullmatch(r"\s*(?=.*N)[NESW]+", line))


def hex_rows(lines: list[str]) -> list[str]:
    """Return the lines that are hex digits alone, if as walls those would make a border."""
    rows = [row for line in lines if re.fullmatch("[0-9A-Fa-f]+", row := line.strip())]
    if len("".join(rows)) < 2:
        return []
    # The bottom may lie beyond the sample, and a damaged row may have lost its end.
    top, left = (
        [int(digit, 16) & side > 0 for digit in digits]
        for digits, side in ((rows[0], N), ([row[0] for row in rows], W))
    )
    gaps = top.count(False) + left.count(False)
    coded = 2 * len(re.findall("[01]", "".join(rows))) < sum(map(len, rows))
    return rows if coded and gaps <= max(2, (len(top) + len(left)) // 8) else []


def read_hex(page: Page) -> Maze:
    """Read a digit for each cell, whose bits are its walls, then the entry and the exit."""
    places = [row for row, line in enumerate(page.lines) if _POSITION.fullmatch(line)]
    body = page.rows(0, places[0] if places else len(page.lines))
    if not body.lines:
        raise page.error(0, None, "the entry comes before any cells", "put the cells first")
    body = body.body(lambda line: 4 * len(line.strip().translate(_NO_HEX)) < len(line.strip()))
    body = body._replace(lines=[line.strip() for line in body.lines])
    chars = body.spelt({char: chr(64 + int(char, 16)) for char in string.hexdigits})
    body.check_even(list(map(len, body.lines)), "cells")
    walls = np.stack([chars & bit > 0 for bit in (N, E, S, W)])
    for row in rows_after_blanks(body).tolist():
        if (~walls[0, row]).sum() <= min(chars.shape[1] // 4, 1):
            raise body.second_maze(row)
    below, after = disputes(walls)
    if below.sum() + after.sum() > max(chars.size // 10, 4):
        raise NoMazeError
    for disputed, other in (below, "below"), (after, "after"):
        if disputed.any():
            y, x = np.argwhere(disputed)[0].tolist()
            cause = f"as hex, this cell and the one {other} it disagree about their wall"
            raise body.error(y, x, cause, "mend the digit, or use only 0 and 1 for tiles")
    # The format draws its pattern with cells that are shut on all sides.
    shut = np.asarray(walls.all(axis=0))
    maze = from_sides(walls, None if shut.all() else ~shut)
    if len(places) > 2 and places[2] > places[1] + 1:
        raise page.second_maze(places[1] + 1)
    if len(places) not in (0, 2):
        raise page.error(places[0], None, "the footer is not an entry and an exit", "give two x,y")
    ends = [(int(x), int(y)) for row in places for x, y in _POSITION.findall(page.lines[row])]
    for end, what in zip(ends, ("the entry", "the exit"), strict=False):
        maze.cell_at(end, what)
    return with_found_ends(maze, Marks(ends[:1], ends[1:]))


def read_numbers(page: Page) -> Maze | None:
    """Read a number from 0 to 15 for each cell, if those are the bits of a maze's walls."""
    digits = [*string.digits, *map(chr, range(TEN, TEN + 6))]
    seen = set("".join(page.sample()).replace(" ", ""))
    rows = [line.strip() for line in page.lines]
    if len(seen) < 5 or len(set(map(len, rows))) > 1 or not set("".join(rows)) <= set(digits):
        return None
    spelling = {digit: chr(64 + number) for number, digit in enumerate(digits)}
    maze = from_bits(page._replace(lines=rows).spelt(spelling))
    return None if maze is None else with_found_ends(maze)
