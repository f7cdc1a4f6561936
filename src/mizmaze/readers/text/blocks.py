"""Text with a symbol for each tile: `#` with space or `.`, 0 and 1, X and O, and the like."""

import re
from collections import Counter

import numpy as np

from mizmaze.maze.tiles import on_lattice
from mizmaze.readers.assemble import is_outline
from mizmaze.readers.ends import Marks
from mizmaze.readers.text import single
from mizmaze.readers.text.marks import MARKS, find_marks, lone_marks
from mizmaze.readers.text.page import FLOOR, NoMazeError, Page, among, border, extent, mostly
from mizmaze.readers.text.symbols import WALLS, Symbols, with_true_walls
from mizmaze.runtime.arrays import Bools, Bytes

_WALL, _FLOOR, _SPACE = b"#. "
_ROUTES = dict.fromkeys("o+░", ".")
_POINT_MAZE = {"r": "S", "c": "."}  # Its c is a place for either end.


def read_blocks(page: Page, symbols: Symbols) -> tuple[Bools, Marks]:
    """Return which tiles are walls, and the marks among them."""
    wall, floor, _ = symbols
    plain = FLOOR | _ROUTES | dict.fromkeys(floor, ".") | {wall: "#"}
    plain |= _other_cases(page, wall, floor)
    spelling = MARKS | (_POINT_MAZE if floor == "0" else {}) | plain
    page = _without_rules(_body(page, spelling, wall + floor + wall.swapcase()), wall)
    if len(page.lines) == 2:  # Between two walls, a blank line is a corridor with open ends.
        page = page.with_blank_rows(lambda row: True)
    page = _without_spacing(page)
    others = Counter("".join(page.lines).translate(dict.fromkeys(map(ord, [*plain, "\t"]))))
    lone = lone_marks(others)
    chars = with_true_walls(page.spelt(spelling | lone), symbols)
    top, bottom, left, right = _extent(page, chars, floor not in ("", *_ROUTES))
    body, boxed = page.rows(top, bottom + 1), chars[top : bottom + 1, left : right + 1]
    wide = 1 if floor and floor != "░" else _tile_width(boxed, wall)
    tiles = boxed[:, ::wide]
    solid = tiles == _WALL
    if min(solid.shape) < 2 or solid.all():
        raise NoMazeError
    if lone and 0 < border(among(tiles, ". ")).sum() <= 2:
        page.spelt(spelling)  # The ends may as well be the gaps, so this refuses the symbols.
    single.check_stacked_tiles(body, solid, np.asarray(among(boxed, "SA").any(axis=1)))
    single.check_side_by_side(body, among(tiles, "#."), left, wide)
    _check_trimmed(body, solid, _inside(boxed)[:, ::wide])
    blank = _blank_corridor(body, solid)
    if blank < len(solid):
        solid = np.insert(solid, blank, False, axis=0)
        chars = np.insert(chars, top + blank, _SPACE, axis=0)
    return solid, find_marks(chars, lambda x, y: ((x - left) // wide, y - top), solid)


def _blank_corridor(page: Page, solid: Bools) -> int:
    """Return where a blank line was a corridor from side to side, or else the number of rows."""
    rows = single.rows_after_blanks(page)
    restores = len(rows) == 1 and on_lattice(np.insert(solid, rows, False, axis=0))
    return int(rows[0]) if restores else len(solid)


def _other_cases(page: Page, wall: str, floor: str) -> dict[str, str]:
    """Return the other cases of the wall's letter, unless a lone one may be a mark."""
    sample = "".join(page.sample())
    others = {wall.swapcase(): "#", floor.swapcase(): "."}
    return {
        other: tile
        for other, tile in others.items()
        if other.isalpha() and other not in (wall, floor, *MARKS) and sample.count(other) > 1
    }


def _body(page: Page, spelling: dict[str, str], tiles: str) -> Page:
    """The grid's lines. One as long as the rest is a row, though both ends' marks may be in it."""
    belongs = mostly("".join(spelling), tiles)
    width = Counter(map(len, page.lines)).most_common(1)[0][0]
    known = dict.fromkeys(map(ord, spelling))
    return page.body(
        lambda line: (
            belongs(line)
            or (
                len(line) == width
                and len(line.translate(known)) <= 2
                and any(map(line.count, tiles))
            )
        )
    )


def _without_spacing(page: Page) -> Page:
    """Close up rows in which a space follows every tile, and no tile is a space."""
    indent = len(page.lines[0]) - len(page.lines[0].lstrip())
    if all(re.fullmatch(rf"\s{{{indent}}}\S(?: \S)++", line) for line in page.lines):
        return page._replace(lines=[line[indent::2] for line in page.lines])
    return page


def _extent(page: Page, chars: Bytes, written_floor: bool) -> tuple[int, int, int, int]:
    """Return where the grid lies. If no passage is a space, its rows must be whole."""
    solid, floor = chars == _WALL, chars == _FLOOR
    top, bottom, left, right = walled = extent(solid)
    box = np.s_[top : bottom + 1, left : right + 1]
    if not written_floor:
        if not floor.any() or ((chars[box] == _SPACE) & _inside(chars[box])).any():
            return walled
        if on_lattice(solid[box]) and floor.sum() == floor[box].sum():
            return walled
    top, bottom, left, right = extent(solid | floor)
    body, boxed = page.rows(top, bottom + 1), chars[top : bottom + 1, left : right + 1]
    written = _inside(boxed)
    body.check_even(written.sum(axis=1).tolist())
    if written_floor and (blank := (boxed == _SPACE) & written).any():
        if blank.sum() > max(blank.size // 25, 1):
            raise NoMazeError
        y, x = np.argwhere(blank)[0].tolist()
        raise body.error(y, left + x, "this tile is blank", "make it a wall or a passage")
    return top, bottom, left, right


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


def _inside(chars: Bytes) -> Bools:
    """Return each row up to its last character."""
    return np.logical_or.accumulate(chars[:, ::-1] != _SPACE, axis=1)[:, ::-1]


def _tile_width(chars: Bytes, wall: str) -> int:
    """Return two, where tiles are doubled or spaced out so that they look square."""
    solid = chars == _WALL
    spaced = solid.shape[1] > 2 and (chars[:, 1::2] == _SPACE).all()
    if spaced and ((chars[:, ::2] != _SPACE).all() or (len(solid) > 3 and solid.shape[1] > 7)):
        return 2
    if solid.shape[1] % 2 == 0 and np.array_equal(solid[:, ::2], solid[:, 1::2]):
        return 2 if wall in WALLS[1:] or on_lattice(solid[:, ::2]) else 1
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
    wrong[[0, -1]] |= ~np.isin(lengths[[0, -1]], (usual, usual - 2))  # Or a corner is open.
    on_rule = np.where(
        np.arange(len(solid)) % 2, ~solid[:, 1::2].any(axis=1), solid[:, ::2].all(axis=1)
    )
    if on_rule[lengths == usual].all():
        wrong |= ~on_rule
    if wrong.any():
        row = int(wrong.argmax())
        raise page.ragged(row, f"{lengths[row]} tiles, not {usual}")
