"""Which of a grid's symbols is the wall: by custom where there is one, and else by its shape."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from mizmaze.errors import ReadError
from mizmaze.maze.tiles import on_lattice
from mizmaze.readers.outline import label_parts
from mizmaze.readers.text.marks import MARKS
from mizmaze.readers.text.page import FLOOR, NoMazeError, among, border, extent
from mizmaze.runtime.arrays import Bools, Bytes

WALLS = "#█▓▒■@X%"  # These are walls wherever they lie.
_LIKELY_WALLS = "1xWw*+⬛🧱"  # These are, unless the other symbol makes the border.
_LIKELY_FLOORS = "0Oo-_░□⬜"
_WALL, _FLOOR = b"#."


class Symbols(NamedTuple):
    """A grid's two main symbols. The floor is empty where it is only spaces and dots."""

    wall: str
    floor: str
    tiles: int  # How many of the two were seen.


def main_symbols(lines: list[str]) -> Symbols:
    """Return the likely wall and floor, from the lines that are made of few symbols."""
    rows = [ink for line in lines if _has_few_symbols(ink := Counter("".join(line.split())))]
    counts = _tile_counts(rows)
    if not counts:
        return Symbols("#", "", 0)
    common = [symbol for symbol, count in counts.most_common(3) if 8 * count >= counts.total()]
    if counts.most_common(1)[0][0] in _LIKELY_FLOORS:  # Open ground may have very few walls.
        common += [symbol for symbol in "#1" if symbol in counts]
    wall = min(common or counts, key=_floor_likeness)
    if wall == "1" and "0" in common:
        return Symbols("1", "0", counts["1"] + counts["0"])
    # A rule or a fence of other symbols shares no line with a wall.
    rows = [ink for ink in rows if wall in ink]
    floors = (
        symbol
        for symbol, count in _tile_counts(rows).most_common()
        if symbol not in (wall, wall.swapcase(), "*", *WALLS)
        and (symbol + wall == "01" or 8 * count >= counts[wall])
        and (symbol + wall == "01" or _is_spread(symbol, rows))
    )
    floor = next(floors, "")
    return Symbols(wall, floor, counts[wall] + counts[floor])


def _has_few_symbols(ink: Counter[str]) -> bool:
    rare = [count for symbol, count in ink.most_common()[2:] if symbol not in MARKS]
    return 2 * sum(rare) < ink.total() and len(rare) <= 4


def _is_spread(symbol: str, rows: list[Counter[str]]) -> bool:
    """Whether a symbol is in more than a title."""
    counts = [ink[symbol] for ink in rows if symbol in ink]
    return len(counts) > 1 or (symbol in _LIKELY_FLOORS and sum(counts) > 2)


def _tile_counts(rows: list[Counter[str]]) -> Counter[str]:
    """Return the counts of all but dots and marks. A letter that is everywhere is no mark."""
    counts: Counter[str] = Counter()
    for ink in rows:
        counts.update(ink)
    most_marks = max(counts.total() / 4, 4)
    for symbol, count in list(counts.items()):
        if (symbol in FLOOR and symbol != "*") or (symbol in MARKS and count <= most_marks):
            del counts[symbol]
    return counts


def _floor_likeness(symbol: str) -> int:
    if symbol in WALLS:
        return 0
    return 1 if symbol in _LIKELY_WALLS else 3 if symbol in _LIKELY_FLOORS else 2


def with_true_walls(chars: Bytes, symbols: Symbols) -> Bytes:
    """Return the spelt grid, with wall and floor exchanged if its shape says so."""
    if symbols.wall in WALLS:
        return chars
    first, second = chars == _WALL, chars == _FLOOR
    top, bottom, left, right = extent(first | second)
    box = np.s_[top : bottom + 1, left : right + 1]
    walls, floor, ends = first[box], second[box], among(chars, "SEFGAB")[box]
    if not symbols.floor:
        spaced = border(walls[:, ::2]).mean() > 0.75 and not walls[:, 1::2].any()
        drawn = border(walls).mean() > 0.7 or spaced or (ends.sum() == 2 and floor.any())
        if min(walls.shape) < 3 or not drawn:
            raise NoMazeError
    elif _floor_is_wall(walls, floor, ends, symbols):
        return np.where(first, np.uint8(_FLOOR), np.where(second, np.uint8(_WALL), chars))
    return chars


def _floor_is_wall(walls: Bools, floor: Bools, ends: Bools, symbols: Symbols) -> bool:
    """Whether the symbol that was taken for the floor is the wall. Refuses if it is unclear."""
    if min(walls.shape) < 2 or (walls | floor | ends).mean() < 0.8:
        raise NoMazeError
    marked = ends.sum() > 1
    walled = border(floor).mean() <= 0.2
    if walled and (not marked or _is_closed(floor, ends) or parts(walls, ends).join_ends):
        return False
    # A maze with no border has mostly floor at its edge too, but its walls are in many parts.
    if _is_fence(floor, walls, ends):
        largest, joined = parts(floor, ends)
        doors = int(border(walls).sum())
        if joined or (not marked and largest >= (0.5 if doors <= 2 else 0.9)):
            return True
        if marked and largest >= 0.5:  # The ends are sealed apart, or these are no walls.
            if doors <= 2 and on_lattice(floor):
                return True
            raise _unclear(symbols)
    # With no border, only custom is left, and the ends must not speak against it.
    if (symbols.wall, symbols.floor) != ("1", "0") and not marked:
        raise NoMazeError
    if symbols.wall not in _LIKELY_WALLS and symbols.floor not in _LIKELY_FLOORS:
        raise _unclear(symbols)
    if marked and not parts(walls, ends).join_ends and parts(floor, ends).join_ends:
        raise _unclear(symbols)
    return False


def _is_closed(floor: Bools, ends: Bools) -> bool:
    return border(floor).sum() <= 2 and not _in_corner(ends)


def _in_corner(ends: Bools) -> bool:
    """Whether an end lies where a border would seal it off."""
    return bool(ends[:: len(ends) - 1, [0, -1]].any())


def _is_fence(solid: Bools, others: Bools, ends: Bools) -> bool:
    """Whether `solid` makes the border, and is not open ground round the `others`."""
    if border(others).mean() > 0.15 or not others.any() or _in_corner(ends):
        return False
    top, bottom, left, right = extent(others)
    within = border(others[top : bottom + 1, left : right + 1])
    fenced = (~within).sum() <= 2 and min(bottom - top, right - left) >= 4
    return not fenced and (on_lattice(solid) or (~solid).mean() > 0.2)


class Parts(NamedTuple):
    """How a floor hangs together."""

    largest: float  # Its share of the floor.
    join_ends: bool


def parts(solid: Bools, ends: Bools) -> Parts:
    """Return the connected parts of the floor between these walls."""
    labels = label_parts(~solid)
    sizes = np.bincount(labels[~solid])
    reached = labels[ends]
    return Parts(sizes.max() / sizes.sum(), len(set(reached.tolist())) < len(reached))


def _unclear(symbols: Symbols) -> ReadError:
    return ReadError(
        f"nothing shows whether {symbols.wall!r} or {symbols.floor!r} is the wall; "
        "write the walls as # and the passages as dots"
    )
