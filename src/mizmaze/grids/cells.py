"""A grid's cells as kernels see them: one flat array with a byte for each cell.

Bit `side` (0 to 5) is set where a passage leaves by that side. Absent cells surround the maze
and fill the holes of a mask, so every side of a present cell leads to a valid index.
"""

from typing import Any, NamedTuple

import numpy as np

from mizmaze.runtime.arrays import Bytes, Ints, unsigned
from mizmaze.runtime.compiler import helper

PASSAGES = 0b0011_1111
VISITED = 0b0100_0000
OUTSIDE = 0b1000_0000
ABSENT = OUTSIDE | VISITED  # Counting as visited keeps carvers out with no second test.

# The square grid's sides, for the code that knows rows. The numbers are bit positions.
NORTH, EAST, SOUTH, WEST = range(4)
N, E, S, W = 1, 2, 4, 8

MAX_SIDES = 6  # A byte has no more bits for passages.
MAX_CELLS = 2**30  # In memory, so that an index fits 32 bits with room to spare.

NO_STEP = -(2**31)  # By a side that a cell lacks. It leads to slot 0, which is always absent.

# How many passages a byte has.
DEGREE = np.array([(byte & PASSAGES).bit_count() for byte in range(256)], np.uint8)


class Links(NamedTuple):
    """Which cell neighbors which. The tables have one row, or a row for each kind of cell.

    Few kinds keep the tables in the processor's cache, as a row for each cell would not.
    """

    sides: tuple[int, ...]  # (0, 1, ...): a tuple, so that compiled loops know its length.
    step: Ints  # What to add to a cell to reach its neighbor.
    back: Bytes  # The neighbor's side that leads back.
    kind: Ints = np.zeros(0, np.uint8)  # Each cell's row, if there are several.


@helper
def _look_up(table: Ints, kind: Ints, cell: int, side: int) -> Any:
    if table.ndim == 1:
        return table[unsigned(side)]
    return table[unsigned(int(kind[unsigned(cell)])), unsigned(side)]


@helper
def across(links: Links, cell: int, side: int) -> int:
    """Return the cell beyond `side`."""
    other = cell + _look_up(links.step, links.kind, cell, side)
    return unsigned(other if links.step.ndim == 1 else max(other, 0))


@helper
def way_back(links: Links, cell: int, side: int) -> int:
    """Return the side of the cell beyond `side` that leads back to `cell`."""
    return unsigned(_look_up(links.back, links.kind, cell, side))


@helper
def visited_sides(cells: Bytes, links: Links, cell: int) -> int:
    """Return a bit for each side whose neighbor is visited or absent."""
    found = 0
    for side in range(len(links.sides)):
        found |= (cells[across(links, cell, side)] & VISITED) << side
    return found >> 6


@helper
def unvisited_sides(cells: Bytes, links: Links, cell: int) -> int:
    """Return a bit for each side whose neighbor is still to be visited."""
    return visited_sides(cells, links, cell) ^ ((1 << len(links.sides)) - 1)


@helper
def carved_sides(cells: Bytes, links: Links, cell: int) -> int:
    """Return a bit for each side whose neighbor is already part of the maze."""
    found = 0
    for side in range(len(links.sides)):
        found |= (cells[across(links, cell, side)] & ABSENT == VISITED) << side
    return found


@helper
def open_wall(cells: Bytes, links: Links, cell: int, side: int) -> int:
    """Open a passage, mark the cells at both its ends visited, and return the far one."""
    other = across(links, cell, side)
    back = way_back(links, cell, side)
    cells[unsigned(cell)] |= VISITED | 1 << side
    cells[other] |= VISITED | 1 << back
    return other


@helper
def square_cell(north: int, east: int, south: int, west: int) -> int:
    """The byte of a square cell that is open on those sides, each 0 or 1. It takes no branch."""
    return north * N | east * E | south * S | west * W
