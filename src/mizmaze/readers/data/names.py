"""What the fields of other programs' JSON and tables mean, by the names that they usually have."""

import functools
import re
from typing import Any

from mizmaze.grids import Position
from mizmaze.readers.ends import StatedEnds
from mizmaze.readers.sides import SIDES

_AXES = ("x", "y"), ("col", "row"), ("column", "row"), ("c", "r")
_STARTS = {"start", "entrance", "entry", "begin", "source"}
_FINISHES = {"end", "finish", "goal", "exit", "target", "destination"}
_FILLERS = {"is", "has", "wall", "walls", "point", "pos", "position", "cell", "coordinate"}


@functools.lru_cache(256)
def meaning(key: str) -> str:
    """Return the word that matters in a name such as `isStart`, `wall_top` or `endPoint`."""
    words = [word.lower() for word in re.findall("[XY](?=co)|[A-Z]?[a-z]+|[A-Z]+", key)]
    return " ".join([word for word in words if word not in _FILLERS] or words[-1:])


def _is_flag(value: Any) -> bool:
    return isinstance(value, int) and value in (0, 1)


def pair_of(value: Any) -> Position | None:
    """Return two whole numbers, from `[1, 2]` or `"(1, 2)"`."""
    if isinstance(value, str) and (pair := re.fullmatch(r"\W?(\d{1,9}), ?(\d{1,9})\W?", value)):
        return int(pair[1]), int(pair[2])
    if isinstance(value, list) and len(value) == 2:
        whole = all(
            type(part) in (int, float) and abs(part) < 1e9 and part % 1 == 0 for part in value
        )
        return (int(value[0]), int(value[1])) if whole else None
    return None


def coordinates(value: Any) -> Position | None:
    """Return an object's x and y, or column and row."""
    if not isinstance(value, dict):
        return None
    named = (pair_of([value[x], value[y]]) for x, y in _AXES if x in value and y in value)
    return next(named, None)


def sides_of(cell: Any, nested: bool = True) -> list[int] | None:
    """A cell's flags for north, east, south and west: its own fields, or those of one of them."""
    if isinstance(cell, list):
        return cell if len(cell) == 4 and all(map(_is_flag, cell)) else None
    if not isinstance(cell, dict):
        return None
    flags = {SIDES.get(meaning(key)): flag for key, flag in cell.items() if _is_flag(flag)}
    if all(side in flags for side in range(4)):
        return [flags[side] for side in range(4)]
    inner = (sides_of(part, False) for part in cell.values() if nested)
    return next(filter(None, inner), None)


def tile_of(value: Any) -> str:
    """Return a tile as a field of text, or nothing if the value is no tile."""
    if isinstance(value, int | float):
        return str(value)
    if isinstance(value, str):
        return value if len(value) < 9 and value.isprintable() and "," not in value else ""
    if not isinstance(value, dict):
        return ""
    flags = {meaning(key): flag for key, flag in value.items() if _is_flag(flag)}
    if "wall" not in flags:
        return ""
    raised = {name for name, flag in flags.items() if flag}
    return "S" if raised & _STARTS else "E" if raised & _FINISHES else ".#"[flags["wall"]]


def stated_ends(fields: dict[str, Any]) -> StatedEnds | None:
    """Return the start and the finish among an object's fields."""
    start, finish = (
        next((value for key, value in fields.items() if meaning(key) in names), None)
        for names in (_STARTS, _FINISHES)
    )
    for read, row_first in (coordinates, False), (pair_of, None):
        if (first := read(start)) and (last := read(finish)):
            return StatedEnds((first, last), row_first)
    return None
