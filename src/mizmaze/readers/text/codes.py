"""Text formats with a specification: Moving AI's maps, and A-Maze-ing's hex digits."""

import re

import numpy as np

from mizmaze.errors import ReadError
from mizmaze.kernels.cells import E, N, S, W
from mizmaze.maze import Maze
from mizmaze.readers.assemble import from_blocks
from mizmaze.readers.ends import Marks, with_found_ends
from mizmaze.readers.text.page import Page
from mizmaze.tiles import from_walls

_HEX = "0123456789ABCDEF"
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


def hex_rows(text: str) -> list[str]:
    """The lines that are hex digits alone, unless they are just 0 and 1 with a mark or two."""
    rows = re.findall(r"(?m)^[ \t]*([0-9A-Fa-f]+)[ \t]*$", text)
    digits = "".join(rows)
    return rows if 2 * (digits.count("0") + digits.count("1")) < len(digits) else []


def read_hex(page: Page) -> Maze:
    """Read a digit for each cell, whose bits are its walls, then the entry and the exit."""
    places = [row for row, line in enumerate(page.lines) if _POSITION.fullmatch(line)]
    body = page.rows(0, places[0] if places else len(page.lines))
    if not body.lines:
        raise page.error(0, None, "the entry comes before any cells", "put the cells first")
    body = body.body(
        lambda line: 4 * len(re.sub("[0-9A-Fa-f]", "", line.strip())) < len(line.strip())
    )
    body = body._replace(lines=[line.strip() for line in body.lines])
    chars = body.spelt(
        {char: chr(64 + _HEX.index(char.upper())) for char in _HEX + _HEX.lower()}, 20
    )
    body.check_even(list(map(len, body.lines)), "cells")
    north, east, south, west = (chars & bit > 0 for bit in (N, E, S, W))
    for split, other in (south[:-1] != north[1:], "below"), (east[:, :-1] != west[:, 1:], "after"):
        if split.any():
            y, x = np.argwhere(split)[0].tolist()
            cause = f"as hex, this cell and the one {other} it disagree about their wall"
            raise body.error(y, x, cause, "mend the digit, or use only 0 and 1 for tiles")
    # The format draws its pattern with cells that are shut on all sides.
    shut = north & east & south & west
    level, upright = np.r_[north, south[-1:]], np.c_[west, east[:, -1:]]
    maze = from_walls(level, upright, None if shut.all() else ~shut)
    if len(places) not in (0, 2):
        raise page.error(places[0], None, "the footer is not an entry and an exit", "give two x,y")
    ends = [(int(x), int(y)) for row in places for x, y in _POSITION.findall(page.lines[row])]
    for end, what in zip(ends, ("the entry", "the exit"), strict=False):
        maze.cell_at(end, what)
    return with_found_ends(maze, Marks(ends[:1], ends[1:]))
