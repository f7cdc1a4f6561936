"""Text whose walls are lines between cells: posts (`+--+`) and box drawing."""

import re
import unicodedata
from typing import Any

import numpy as np

from mizmaze.grids import Position
from mizmaze.grids.cells import E, N, S, W
from mizmaze.maze import Maze
from mizmaze.readers.assemble import from_lines
from mizmaze.readers.text import single
from mizmaze.readers.text.marks import MARKS, find_marks
from mizmaze.readers.text.page import FLOOR, NoMazeError, Page, extent, mostly
from mizmaze.readers.text.symbols import parts
from mizmaze.runtime.arrays import Bools, Bytes, Ints

_ARMS = {"UP": N, "RIGHT": E, "DOWN": S, "LEFT": W, "VERTICAL": N | S, "HORIZONTAL": E | W}
_POST = 16  # Stands where walls may meet, and does not say which do.
_LEVEL, _UPRIGHT = E | W, N | S
LINE_UP = "line it up with the other rows"

# A wall is spelt as the control character whose number is its arms.
_BOX = {
    char: chr(sum(_ARMS.get(word, 0) for word in set(unicodedata.name(char).split())))
    for char in map(chr, range(0x2500, 0x2580))
    if "DIAGONAL" not in unicodedata.name(char)
}
_POSTS = {"-": chr(_LEVEL), "|": chr(_UPRIGHT), "+": chr(_POST)}
_CROSSES = {"x": "x", "X": "x"}
_ON_POSTS = [char for char, arms in (_POSTS | _BOX).items() if arms != chr(_UPRIGHT)]


def box_walls(text: str) -> dict[str, str]:
    """Return the spellings of box drawing's walls. Hyphens count only if they join its posts."""
    hyphens = re.search("[\u250c-\u257f]-+[\u250c-\u257f]", text)
    return _BOX | {char: _POSTS[char] for char in "-|"} if hyphens else _BOX


def read_lines(page: Page, style: str) -> Maze:
    """Read posts or box drawing, with or without characters for the cells between the posts."""
    walls = box_walls("\n".join(page.sample())) if style == "box" else _POSTS
    spelling = {**FLOOR, "o": ".", **MARKS, **walls}
    belongs = mostly("".join(spelling | _CROSSES), "".join(walls))
    page = page.body(lambda line: belongs(line) and not _is_rule(line))
    if style == "posts":
        post = max("+o.*", key=lambda char: sum(line.count(f"{char}-") for line in page.lines[:9]))
        spelling[post] = chr(_POST)
    page = _with_blank_rows(page)
    chars = page.spelt(spelling | _CROSSES)
    arms = np.where(chars <= _POST, chars, 0).astype(np.uint8)
    if style == "posts" and post != "+":  # An o or a dot in a row of cells is part of a route.
        of_posts = (arms == _LEVEL).any(axis=1) | (arms[:, extent(arms)[2]] == _POST)
        arms[(arms == _POST) & ~of_posts[:, None]] = 0
    top, bottom, left, right = extent(arms)
    arms = arms[top : bottom + 1, left : right + 1]
    body = page.rows(top, bottom + 1)
    single.check_side_by_side(body, arms > 0, left)
    across, down = _pitches(body, arms, style)
    if min(arms.shape) < 2 or (len(arms) - 1) % down or (arms.shape[1] - 1) % across:
        raise body.error(len(arms) - 1, None, "the maze ends within a cell", "give all of it")
    solid = np.zeros([2 * posts - 1 for posts in arms[::down, ::across].shape], bool)
    stray = arms > 0
    stray[::down, ::across] = False
    solid[::2, ::2] = arms[::down, ::across] == _POST
    solid[::2, 1::2] = _walls(arms[::down], stray[::down], across, E, W)
    solid[1::2, ::2] = _walls(arms.T[::across], stray.T[::across], down, S, N).T
    if stray.any():
        y, x = np.argwhere(stray)[0].tolist()
        raise body.error(y, x + left, "this wall is broken or out of line", LINE_UP)
    single.check_stacked_lines(body, solid, down)
    check_passages(solid)
    marks = find_marks(
        chars, lambda x, y: (tile_of(x - left, across), tile_of(y - top, down)), solid
    )
    maze = from_lines(solid, marks)
    crosses = chars == ord("x")
    if crosses.any() and not _is_route(crosses, (left, top), (across, down), solid, maze):
        page.spelt(spelling)  # They may as well be obstacles, so this refuses them.
    return maze


def _is_route(crosses: Bools, corner: Position, pitch: Position, solid: Bools, maze: Maze) -> bool:
    """Whether crosses make one trail through the passages, from the start to the finish."""
    if maze.start is None or maze.finish is None:
        return False
    rows, columns = np.nonzero(crosses)
    x, y = tile_of(columns - corner[0], pitch[0]), tile_of(rows - corner[1], pitch[1])
    if min(x.min(), y.min()) < 0 or x.max() >= solid.shape[1] or y.max() >= len(solid):
        return False
    trail = np.zeros_like(solid)
    trail[y, x] = True
    for column, row in maze.start, maze.finish:
        trail[2 * row + 1, 2 * column + 1] = True
    for tiles, walls in (trail, solid), (trail.T, solid.T):
        tiles[2:-1:2, 1::2] |= (tiles[1:-2:2] & tiles[3::2] & ~walls[2:-1:2])[:, 1::2]
    return not (trail & solid).any() and parts(~trail, trail).largest == 1


def check_passages(solid: Bools) -> None:
    """Refuse a table's or a sudoku's frame, in which every cell is shut."""
    if solid.size > 9 and solid[2:-1:2, 1::2].all() and solid[1::2, 2:-1:2].all():
        raise NoMazeError


def _is_rule(line: str) -> bool:
    """Whether a line only underlines a title."""
    return set(line.strip()) == {"-"}


def _with_blank_rows(page: Page) -> Page:
    """Put back a row of cells that had no wall, and so was taken for a blank line."""
    horizontal = [any(char in line for char in _ON_POSTS) for line in page.lines]
    if len(horizontal) > 2 and (all(horizontal) or (np.diff(page.numbers) > 1).all()):
        return page  # Posts alone, or double spacing.
    return page.with_blank_rows(lambda row: horizontal[row - 1] and horizontal[row])


def tile_of(place: Any, pitch: int) -> Any:
    """Return the tile that a character lies in, or each of many, counted from the first post."""
    return 2 * (place // pitch) + (place % pitch > 0)


def column_pitch(page: Page, vertical: Bools) -> int:
    """Return the step between columns of posts. A single row that breaks the step is refused."""
    anchor = vertical.sum(axis=0).argmax()
    steps = np.array([np.gcd.reduce(np.flatnonzero(row) - anchor) for row in vertical], int)
    before, after = np.gcd.accumulate(np.r_[0, steps]), np.gcd.accumulate(np.r_[0, steps[::-1]])
    without = np.gcd(before[:-1], after[-2::-1])
    row, pitch = int(without.argmax()), int(before[-1])
    if pitch < without[row] < vertical.shape[1] - 1 or (pitch == 1 and without[row] > 1):
        column = next(x for x in np.flatnonzero(vertical[row]) if (x - anchor) % without[row])
        indent = len(page.lines[row].expandtabs()) - len(page.lines[row].expandtabs().lstrip())
        first = int(vertical[row].argmax())
        raise page.error(row, int(column) - first + indent, "this wall is out of line", LINE_UP)
    return pitch


def _pitches(page: Page, arms: Bytes, style: str) -> tuple[int, int]:
    """Return how many characters lie from one post to the next, across and down."""

    def step(places: Ints) -> int:
        return max(int(np.gcd.reduce(places)), 1)

    across = column_pitch(page, arms & (_UPRIGHT | _POST) > 0)
    across = step(np.r_[across, np.flatnonzero(((arms == E) | (arms == W)).any(axis=0))])
    horizontal = np.asarray(((arms > 0) & (arms != _UPRIGHT)).any(axis=1))
    down = step(np.flatnonzero(horizontal))
    doubled = np.flatnonzero(horizontal[1:] == horizontal[:-1])
    if style == "posts":
        if down == 1 or across == 1:
            row = int(doubled[0]) + 1 if len(doubled) else int(len(horizontal) > 1)
            cause = "a row is missing or out of line"
            raise page.error(row, None, cause, "give every row, lined up")
        return across, down
    # Box drawing shows no post along a straight wall, so a long corridor looks like one cell.
    if down % 2 == 0 and (across % 4 == 0 or across < 4):
        return min(across, 4), 2
    if down == 1 and len(horizontal) > 6 and 0 < len(doubled) <= 2 and across > 1:
        raise page.error(int(doubled[0]) + 1, None, "a row is missing", "give every row")
    return across, down


def _walls(arms: Bytes, stray: Bools, pitch: int, forward: int, back: int) -> Bools:
    """Return the walls along rows of posts. Their characters are struck out of `stray`."""
    if pitch == 1:
        leaves, arrives = arms[:, :-1] & forward > 0, arms[:, 1:] & back > 0
        # A plain line may overshoot at a wall's end, but a corner or a junction must be met.
        turns = arms != forward | back
        stray[:, :-1] |= leaves & ~arrives & turns[:, :-1]
        stray[:, 1:] |= arrives & ~leaves & turns[:, 1:]
        return np.asarray(leaves & arrives)
    walls = np.logical_and.reduce([arms[:, at::pitch] == forward | back for at in range(1, pitch)])
    for at in range(1, pitch):
        stray[:, at::pitch] &= ~walls
    return np.asarray(walls)
