"""Other programs' JSON: rows of tiles or cells with sides, alone or as a field beside the ends."""

import dataclasses
import json
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from mizmaze.errors import ReadError
from mizmaze.grids import Position
from mizmaze.readers.data.names import coordinates, pair_of, sides_of, stated_ends, tile_of
from mizmaze.readers.data.obstacles import read_obstacles
from mizmaze.readers.limits import Limits
from mizmaze.readers.reading import Reading
from mizmaze.readers.sides import from_cells
from mizmaze.readers.stated import StatedEnds
from mizmaze.readers.text import read_page
from mizmaze.readers.text.page import NoMazeError, Page

_DEPTH = 3  # How far down a maze is looked for.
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
    reading = next(found, None) or read_obstacles(document, limits)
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
