"""Other programs' JSON: rows of tiles, cells with sides or a list of walls, with any ends."""

import dataclasses
import itertools
import json
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from mizmaze.errors import ReadError
from mizmaze.grids import Position
from mizmaze.readers.data.names import coordinates, meaning, pair_of, sides_of, stated_ends, tile_of
from mizmaze.readers.ends import Marks, StatedEnds
from mizmaze.readers.limits import Limits, check_memory
from mizmaze.readers.reading import Reading
from mizmaze.readers.sides import from_cells
from mizmaze.readers.text import read_page
from mizmaze.readers.text.grid import read_grid
from mizmaze.readers.text.page import NoMazeError, Page

_DEPTH = 3  # How far down a maze is looked for.
_BYTES_A_TILE = 22
_UNKNOWN = (
    "the JSON's layout is unknown, or it holds no maze; give rows of 0 and 1, cells with their "
    'four sides, or a file that mizmaze saved, which has "format": "mizmaze"'
)


def without_fence(text: str) -> str:
    """Return JSON without the code fence that came with it from a README or a chat."""
    fence = re.match(r"\s*```(?:json)?(?=\s+[\[{])", text)
    return text[fence.end() :].rstrip().removesuffix("```") if fence else text


def is_document(text: str) -> bool:
    """Whether text is JSON with objects. Plain lists are read as text, in any language's syntax."""
    return bool(re.match(r'[\s\[]*+\{\s*+["}]', text))


def read_document(text: str, limits: Limits) -> Reading:
    """Read the one maze in a document."""
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ReadError(
            f"the JSON is damaged or cut short ({error}); save the maze again"
        ) from None
    found = _mazes(document, None, limits, _DEPTH)
    reading = next(found, None) or _read_obstacles(document, limits)
    if reading is None:
        raise ReadError(_UNKNOWN)
    if next(found, None) is not None:
        raise ReadError("the JSON holds a second maze or grid; keep one to a file")
    return reading


def _mazes(value: Any, ends: StatedEnds | None, limits: Limits, depth: int) -> Iterator[Reading]:
    """Yield every maze in a value, with the ends that are stated beside it."""
    if not isinstance(value, list | dict) or not value:
        return
    if cells := _cells(value):
        yield _read_cells(cells, ends)
    elif rows := _rows(value):
        try:
            yield read_page(Page(list(range(1, len(rows) + 1)), rows, limits, "row"), ends)
        except NoMazeError:
            return
    elif depth:
        if isinstance(value, dict):
            ends = stated_ends(value) or ends
        for part in value.values() if isinstance(value, dict) else value:
            yield from _mazes(part, ends, limits, depth - 1)


def _rows(value: Any) -> list[str]:
    """Return rows of tiles as lines of text, or none if the value is something else."""
    if not isinstance(value, list) or len(value) < 2:
        return []
    if all(isinstance(row, dict) and len(row) == 1 for row in value):  # As {"row": [...]}.
        value = [next(iter(row.values())) for row in value]
    if all(isinstance(row, str) and row.isprintable() for row in value):
        return [row.rstrip() for row in value] if _is_even(value) else []
    # A list of pairs is a route.
    if not all(isinstance(row, list) and len(row) > 2 for row in value):
        return []
    rows = []
    for row in value:
        tiles = [tile_of(tile) for tile in row]
        if not all(tiles):
            return []
        rows.append(",".join(tiles))
    return rows


def _is_even(rows: list[str]) -> bool:
    return 2 * min(map(len, rows)) >= max(map(len, rows)) > 2


def _cells(value: Any) -> list[tuple[Position, Any]]:
    """Return cells with their coordinates, or none if the value is something else."""
    if isinstance(value, dict):  # Such as "(1, 2)": {"E": 1, ...}.
        keyed = [(pair_of(key), cell) for key, cell in value.items()]
    elif all(isinstance(row, list) and row and isinstance(row[0], dict) for row in value):
        keyed = [
            (coordinates(cell) or (x, y), cell)
            for y, row in enumerate(value)
            for x, cell in enumerate(row)
        ]
    else:
        keyed = [(coordinates(cell), cell) for cell in value]
    cells = [(place, cell) for place, cell in keyed if place]
    return cells if len(cells) == len(keyed) > 1 and sides_of(cells[0][1]) else []


def _read_cells(cells: list[tuple[Position, Any]], ends: StatedEnds | None) -> Reading:
    flags = np.empty((len(cells), 4), bool)
    for number, (place, cell) in enumerate(cells):
        if not (sides := sides_of(cell)):
            raise ReadError("the cell {},{} lacks a side; give all four".format(*place))
        flags[number] = sides
    places = np.array([place for place, _ in cells])
    maze, position_of = from_cells(places, flags)
    if ends is None:
        return Reading(maze)

    def is_cell(place: Position) -> bool:
        return bool((places == place).all(axis=1).any())

    if not coordinates(cells[0][1]):
        ends = ends._replace(row_first=None)  # The names cannot be matched to the cells' own.
    if len(meanings := ends.meanings(is_cell)) != 1:
        return Reading(maze.without_ends(), doubt=ends.doubt(meanings))
    start, finish = map(position_of, meanings[0])
    return Reading(dataclasses.replace(maze, start=start, finishes=(finish,)))


def _read_obstacles(document: Any, limits: Limits) -> Reading | None:
    """Read JSON that gives a size and lists the tiles that are walls, if nothing else is in it.

    The walls must show whether they count from 0 or from 1.
    """
    if not isinstance(document, dict):
        return None
    fields = {meaning(key): value for key, value in document.items()}
    size = pair_of([fields.get("width"), fields.get("height")])
    walls, ends = fields.get("walls", fields.get("obstacles")), stated_ends(document)
    # Any further list or object may hold keys, doors or traps.
    others = sum(isinstance(part, list | dict) and bool(part) for part in document.values())
    if not size or not isinstance(walls, list) or others > (3 if ends else 1):
        return None
    pairs = [pair_of(wall) or coordinates(wall) for wall in walls]
    if not pairs or not all(pairs):
        return None
    places, axes_named = np.array(pairs), isinstance(walls[0], dict)
    fits = [
        (order, base)
        for order, base in itertools.product((1,) if axes_named else (1, -1), (0, 1))
        if places.min() >= base and (places.max(axis=0)[::order] - base < size).all()
    ]
    if len({base for _, base in fits}) != 1:
        return None
    order, base = fits[0]  # If both orders fit, the answer keeps the file's own.
    limits.check_area(size[0], size[1], "tiles")
    check_memory(_BYTES_A_TILE * size[0] * size[1])
    solid = np.zeros(size[::-1], bool)
    x, y = (places[:, ::order] - base).T
    solid[y, x] = True
    if ends:
        if axes_named != (ends.row_first is not None):
            return None  # Nothing ties the order of the ends to that of the walls.
        ends = StatedEnds(ends.pairs, order < 0, (base,))
    return None if solid.all() else read_grid(solid, Marks(), ends)
