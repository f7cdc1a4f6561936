"""A list of weighted walls, for the carvers that build a minimum spanning tree."""

from typing import NamedTuple

import numpy as np

from mizmaze.grids.cells import OUTSIDE, Links, across
from mizmaze.runtime.arrays import Bytes, Ints, unsigned
from mizmaze.runtime.compiler import helper, kernel
from mizmaze.runtime.random import Random, word

NAME = (1 << 34) - 1  # The bits of a key that name its wall; the rest are its weight.


class Walls(NamedTuple):
    """For each wall, its key and the sets on its two sides.

    A key is one number that names its wall and sorts by its weight, with no ties.
    """

    sort_key: Ints
    one: Ints
    other: Ints

    def first(self, count: int) -> "Walls":
        """Return the first `count` walls."""
        return Walls(self.sort_key[:count], self.one[:count], self.other[:count])


def weigh(cells: Bytes, links: Links, rng: Random, band: range) -> Walls:
    """Give a random weight to each wall from a cell of `band` to a later cell.

    Every cell is a set of its own, numbered from the band's first.
    """
    room = len(band) * len(links.sides)
    walls = Walls(np.empty(room, np.int64), np.empty(room, np.int32), np.empty(room, np.int32))
    return walls.first(_weigh(cells, links, rng, walls, band.start, band.stop))


@kernel(cost=5)
def _weigh(cells: Bytes, links: Links, rng: Random, walls: Walls, first: int, end: int) -> int:
    count = 0
    for cell in range(first, end):
        if not cells[unsigned(cell)] & OUTSIDE:
            for side in range(len(links.sides)):
                other = across(links, cell, side)
                if other > cell and not cells[other] & OUTSIDE:
                    at = unsigned(count)
                    walls.sort_key[at] = word(rng) >> 3 << 34 | cell << 3 | side
                    walls.one[at], walls.other[at] = cell - first, other - first
                    count += 1
    return count


@helper
def cell_and_side(sort_key: int) -> tuple[int, int]:
    """Return the wall that a key names."""
    return sort_key >> 3 & 0x7FFF_FFFF, sort_key & 7
