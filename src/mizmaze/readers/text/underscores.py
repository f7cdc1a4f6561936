"""Rows of cells, each with `|` at its sides and `_` for its floor."""

import numpy as np

from mizmaze.errors import named
from mizmaze.maze import Maze
from mizmaze.readers.assemble import from_lines
from mizmaze.readers.text import single
from mizmaze.readers.text.lines import LINE_UP, check_passages, column_pitch, tile_of
from mizmaze.readers.text.marks import MARKS, find_marks
from mizmaze.readers.text.page import FLOOR, NoMazeError, Page, among, extent, mostly
from mizmaze.runtime.arrays import Bools


def read_underscores(page: Page) -> Maze:
    """Read cells of any width and height."""
    spelling = {**FLOOR, ",": ".", **MARKS, "_": "_", "|": "|"}
    page = page.body(mostly("".join(spelling), "_|"))
    chars = page.spelt(spelling)
    pipes, floors = chars == ord("|"), chars == ord("_")
    top, bottom, _, _ = extent(pipes | floors)
    _, _, left, right = extent(pipes)
    if top == bottom or left == right:
        raise NoMazeError
    if pipes[top].any():
        raise page.error(top, None, "the top wall is missing", "begin with a row of underscores")
    body, box = page.rows(top, bottom + 1), np.s_[top : bottom + 1, left : right + 1]
    pipes, floors = pipes[box], floors[box]
    _check_single(body, pipes, floors, left)
    if any("|" not in body.lines[row] for row in single.rows_after_blanks(body)):
        # The upper line of a corridor from side to side is blank.
        restored = page.with_blank_rows(lambda row: "|" not in page.lines[row])
        if len(restored.lines) > len(page.lines):
            return read_underscores(restored)
    across = int(np.gcd.reduce(np.flatnonzero(pipes.any(axis=0))))
    if across != 2:
        across = column_pitch(body, pipes)
    if across >= 4 and across % 2 == 0 and (across > 4 or pipes.shape[1] == 5):
        across = 2
    if across < 2:
        raise body.error(1, None, "the upright walls are out of line", LINE_UP)
    if floors[0, :-2].all() and not floors[0, -2:].any():
        floors[0] = True  # The first line has lost its leading space.
    down = _row_pitch(pipes, floors)

    def slots(flags: Bools) -> Bools:
        return flags[::down, :-1].reshape(len(flags[::down]), -1, across)[:, :, 1:]

    hidden = np.asarray(slots(among(chars[box], "SEFGAB<>^v."))[1:].all(axis=2))
    if hidden.any():
        y, x = np.argwhere(hidden)[0].tolist()
        cause = "a mark hides whether this cell has a floor"
        fix = f"remove it, and give {named('start')} and {named('finish')}"
        raise body.error((y + 1) * down, left + x * across + 1, cause, fix)
    horizontal = np.asarray(slots(floors).any(axis=2))
    solid = np.zeros((2 * len(horizontal) - 1, 2 * horizontal.shape[1] + 1), bool)
    solid[::2, 1::2], solid[1::2, ::2] = horizontal, pipes[down::down, ::across]
    check_passages(solid)
    marks = find_marks(
        chars, lambda x, y: (tile_of(x - left, across), 2 * ((y - top - 1) // down) + 1), solid
    )
    return from_lines(solid, marks)


def _row_pitch(pipes: Bools, floors: Bools) -> int:
    """The lines to a row of cells: all have the same side walls, and only the last has floors."""
    changes = np.flatnonzero((pipes[:-1] != pipes[1:]).any(axis=1))
    height = len(floors) - 1
    down = int(np.gcd.reduce(np.r_[np.flatnonzero(floors.any(axis=1)), changes, height]))
    return down if down < height else 1


def _check_single(page: Page, pipes: Bools, floors: Bools, left: int) -> None:
    """Refuse a second top wall, which has no side walls and lies under a bottom wall."""
    ink = pipes | floors
    # A wall may be written `_ _ _`, so each stroke also covers the place after it.
    borders = single.is_border(ink | np.pad(ink[:, :-1], ((0, 0), (1, 0))), 4)
    tops = ~np.asarray(pipes.any(axis=1))[2:-1] & borders[2:-1] & borders[1:-2]
    for row in (np.flatnonzero(tops)[:1] + 2).tolist():
        # A corridor from side to side has the only two gaps, and leads into the lower half.
        corridor = (~pipes[1:, [0, -1]]).sum() == 2 and floors[0, 1:-1:2].all()
        if not corridor or floors[row, 1:-1:2].all():
            raise page.second_maze(row)
    ink[0] |= pipes[1]
    single.check_side_by_side(page, ink, left)
