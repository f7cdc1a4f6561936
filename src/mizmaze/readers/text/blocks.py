"""Text with a character for each tile: `#` or `█` with space or `.`, or 0 and 1."""

import re

import numpy as np

from mizmaze.kernels.cells import Bools, Bytes
from mizmaze.maze import Maze
from mizmaze.readers.assemble import from_blocks, is_outline
from mizmaze.readers.text.page import FLOOR, MARKS, Page, extent, find_marks, mostly
from mizmaze.tiles import on_lattice

WALLS = "#█▓▒■@X%"
_WALL, _FLOOR, _SPACE = b"#. "


def read_blocks(page: Page, wall: str) -> Maze:
    """Read tiles whose walls are `wall`."""
    spelling = {**FLOOR, "o": ".", "+": ".", "░": ".", **MARKS, wall: "#"}
    page = _without_rules(page.body(mostly("".join(spelling), wall)), wall)
    if len(page.lines) == 2:  # Between two walls, a blank line is a corridor with open ends.
        page = page.with_blank_rows(lambda row: True)
    chars = page.spelt(spelling)
    solid = chars == _WALL
    top, bottom, left, right = extent(solid)
    box = np.s_[top : bottom + 1, left : right + 1]
    body = page.rows(top, bottom + 1)
    _check_single(body, solid[box])
    if (chars == _FLOOR).any() and not (chars[box] == _SPACE)[_inside(chars[box])].any():
        # No passage is a space, so none can have been trimmed, and the floor may reach the edge.
        tiled = solid | (chars == _FLOOR)
        if not on_lattice(solid[box]) or tiled.sum() > tiled[box].sum():
            top, bottom, left, right = extent(tiled)
            box, body = np.s_[top : bottom + 1, left : right + 1], page.rows(top, bottom + 1)
            body.check_even(_inside(chars[box]).sum(axis=1).tolist())
    wide = _tile_width(chars[box], wall)
    tiles = solid[box][:, ::wide]
    _check_trimmed(body, tiles, _inside(chars[box])[:, ::wide])
    marks = find_marks(chars, lambda x, y: ((x - left) // wide, y - top), tiles.shape[::-1])
    return from_blocks(tiles, marks)


def read_digits(page: Page) -> Maze:
    """Read 0 and 1, side by side, as CSV, or as the lists that programs print."""
    split = [
        (number, row)
        for number, line in zip(page.numbers, page.lines, strict=True)
        for part in re.split(r"\]\s*,?\s*\[", line)
        if (row := _digits(part))
    ]
    page = page._replace(numbers=[number for number, _ in split], lines=[row for _, row in split])
    spelling = {"0": "0", "1": "1", **{char: MARKS[char] for char in "SEFGABsefg"}, "r": "S"}
    spelling["c"] = "0"  # PointMaze's r is the start, and c a place for either end.
    page = page.body(mostly("".join(spelling), "01"))
    chars = page.spelt(spelling)
    page.check_even(list(map(len, page.lines)))
    if len(chars) < 2:
        raise page.error(0, None, "one row of digits is no maze", "give a row to each line")
    solid = chars == ord("1")
    if _zero_is_wall(solid):
        solid = chars == ord("0")
    return from_blocks(solid, find_marks(chars, lambda x, y: (x, y), solid.shape[::-1]))


def _without_rules(page: Page, wall: str) -> Page:
    """Drop a title's or a caption's row of walls, which a blank line parts from the border."""
    if len(page.lines) < 5:
        return page
    spacing = np.diff(page.numbers).min()

    def is_rule(row: int, beside: int) -> bool:
        border = page.lines[beside].strip()
        return (
            set(page.lines[row].strip()) == {wall}
            and abs(page.numbers[row] - page.numbers[beside]) > spacing
            and border.count(wall) >= max(len(border) - 2, 0.8 * len(border))
        )

    return page.rows(int(is_rule(0, 1)), len(page.lines) - int(is_rule(-1, -2)))


def _digits(line: str) -> str:
    """A row without what separates its digits. An empty field within it is kept, to be refused."""
    point = "[.,]" if ";" in line else r"\."
    line = re.sub(rf"(?<=[01])(?:{point}0*(?![1-9]))?(?:[eE]\+0+)?", "", line)
    line = re.sub(r"""^.*=|[\[\](){}"' ]""", "", line).strip(",;\t|")
    return re.sub(r"[,;\t|]", "", re.sub(r"[,;\t|]{2}", "_", line))


def _zero_is_wall(ones: Bools) -> bool:
    """Whether 0 makes the border, and is not just a margin round a border of 1."""
    if _border(ones).mean() > 0.15 or not ones.any():
        return False
    top, bottom, left, right = extent(ones)
    within = _border(ones[top : bottom + 1, left : right + 1])
    fenced = (~within).sum() <= 2 and min(bottom - top, right - left) >= 4
    return not fenced and (on_lattice(~ones) or ones.mean() > 0.25)


def _border(tiles: Bools) -> Bools:
    return np.concatenate([tiles[0], tiles[-1], tiles[1:-1, 0], tiles[1:-1, -1]])


def _inside(chars: Bytes) -> Bools:
    """Each row up to its last character."""
    return np.logical_or.accumulate(chars[:, ::-1] != _SPACE, axis=1)[:, ::-1]


def _tile_width(chars: Bytes, wall: str) -> int:
    """Two, where tiles are doubled or spaced out so that they look square."""
    solid = chars == _WALL
    spaced = solid.shape[1] > 2 and (chars[:, 1::2] == _SPACE).all()
    if spaced and ((chars[:, ::2] != _SPACE).all() or (len(solid) > 3 and solid.shape[1] > 7)):
        return 2
    if solid.shape[1] % 2 == 0 and np.array_equal(solid[:, ::2], solid[:, 1::2]):
        return 2 if wall != "#" or on_lattice(solid[:, ::2]) else 1
    return 1


def _check_trimmed(page: Page, solid: Bools, written: Bools) -> None:
    """Refuse a row that is too long, or short in a way that trimmed spaces cannot explain."""
    lengths = written.sum(axis=1)
    counts = np.bincount(lengths)
    usual = len(counts) - 1 - int(counts[::-1].argmax())
    if counts[usual] < 0.6 * len(lengths) or on_lattice(solid) or is_outline(solid):
        return
    last = solid[np.arange(len(solid)), np.maximum(lengths - 1, 0)]
    # A trimmed gap has a passage behind it, so its row is two short or ends in a mark.
    wrong = (lengths > usual) | ((lengths == usual - 1) & last)
    wrong[[0, -1]] |= lengths[[0, -1]] != usual
    on_rule = np.where(
        np.arange(len(solid)) % 2, ~solid[:, 1::2].any(axis=1), solid[:, ::2].all(axis=1)
    )
    if on_rule[lengths == usual].all():
        wrong |= ~on_rule
    if wrong.any():
        row = int(wrong.argmax())
        raise page.ragged(row, f"{lengths[row]} tiles, not {usual}")


def _check_single(page: Page, solid: Bools) -> None:
    """Refuse two mazes with a blank line between them."""
    steps = np.diff(page.numbers)
    borders = (~solid).sum(axis=1) <= 2
    if len(steps) > 4 and (seams := (steps > steps.min()) & borders[:-1] & borders[1:])[2:-2].any():
        row = int(seams[2:-2].argmax()) + 3
        if not solid[[row - 2, row + 1]].all():
            raise page.second_maze(row)
