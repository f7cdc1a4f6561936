"""A weave as a carver sees it: each bridge or tunnel, with its two ends, is one cell.

Such a span has six sides, so any carver can join it up like other cells.
"""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from mizmaze.grids.base import Grid
from mizmaze.grids.cells import ABSENT, NO_STEP, VISITED, Links
from mizmaze.grids.layout import Layout
from mizmaze.runtime.arrays import Bytes, Ints

# For a lone cell, a span to the EAST and one to the SOUTH: the side of the woven grid that each of
# its six is, and the number that each side of its last cell has.
_SIDES = np.array([(0, 1, 2, 3, 4, 5), (0, 1, 2, 3, 2, 0), (0, 1, 2, 3, 3, 1)])
_NUMBERS = np.array([(0, 1, 2, 3, 4, 5), (5, 1, 4, 3, 0, 0), (0, 5, 2, 4, 0, 0)], np.uint8)


class Spanned(Grid):
    """A woven grid in which each span is its first cell. Sides 4 and 5 belong to its last.

    A lone cell keeps those two for stairs, which is why no span can have any.
    """

    side_names = ("north", "east", "south", "west", "up or last's right", "down or last's left")

    def __init__(self, woven: Grid, bridges: Ints) -> None:
        self._woven, self._bridges, self.spans = woven, bridges, woven.spans
        self._blank = woven.blank()
        self._blank[bridges] = self._blank[self.spans.last] = ABSENT
        # Which way runs the span that starts at each cell, and the one that ends there.
        self._starting, self._ending = np.zeros((2, woven.slots), np.uint8)
        self._starting[self.spans.first] = self._ending[self.spans.last] = self.spans.onward
        super().__init__(woven.width, woven.height)
        self.layout_class, self.sheet_count = woven.layout_class, woven.sheet_count
        self._cells = self.cells()
        self.count = len(self._cells)

    @property
    def slots(self) -> int:
        return self._woven.slots

    @property
    def lattice(self) -> Layout:
        return self._woven.lattice

    def index(self, x: ArrayLike, y: ArrayLike, *sheet: ArrayLike) -> Ints:
        return self._woven.index(x, y, *sheet)

    def positions(self, cells: ArrayLike) -> tuple[Ints, ...]:
        return self._woven.positions(cells)

    def blank(self) -> Bytes:
        return self._blank.copy()

    def nth(self, number: int) -> int:
        return int(self._cells[number])

    @cached_property
    def open_links(self) -> Links:
        """Sort the cells into kinds that have the same steps, and work out those of one of each."""
        (first, last, onward), woven = self.spans, self._woven
        # Its kind in the weave, and a digit for each side: which way runs a span that ends there.
        keys = woven.links.kind * np.int32(3**4)
        for side in range(4):
            keys[woven.neighbors(last, side)] += onward * 3**side
        heads, tails = _ranks(keys[first] * 3 + onward), _ranks(keys[last])
        keys[first] = keys.max() + _ranks(heads * (tails.max() + 1) + tails)
        keys *= self._blank == 0

        cells, examples = self._cells, np.zeros(keys.max() + 1, int)
        examples[keys[cells]] = cells
        kind = np.maximum(np.cumsum(examples > 0) - 1, 0).astype(np.uint16)[keys]
        examples = examples[examples > 0, None]
        others, backs = self._beyond(*np.broadcast_arrays(examples, np.arange(6)))
        steps = np.where(others > 0, others - examples, NO_STEP).astype(np.int32)
        return Links(tuple(self.sides), steps, backs, kind)

    def _beyond(self, cells: Ints, numbers: Ints | int) -> tuple[Ints, Bytes]:
        """Return the cell beyond those sides, or 0, and the number of its side that leads back."""
        along = np.array([0, 2, 2 * (self.index(0, 1) - self.index(0, 0))])
        own = self._starting[cells]
        ports = cells + along[own] * ((numbers == own) | np.greater(numbers, 3))
        exists = (sides := _SIDES[own, numbers]) < len(self._woven.sides)
        others = self._woven.neighbors(ports, sides * exists) * exists
        theirs = self._ending[others]
        backs = self._woven.ways_back(ports, sides * exists)
        return others - along[theirs], _NUMBERS[theirs, backs]

    def node_of(self, cell: int) -> int:
        bridges = np.resize(self._bridges, len(self.spans.first))  # Their own spans come first.
        within = (self.spans.last == cell) | (bridges == cell)
        return int(self.spans.first[within.argmax()]) if within.any() else cell

    def expand(self, cells: Bytes) -> Grid:
        first, last, onward = self.spans
        whole, decks = cells[first].astype(int), onward[: len(self._bridges)]
        ways_out = sum((whole >> number & 1) << _SIDES[onward, number] for number in (onward, 4, 5))
        cells[last] = VISITED | ways_out | 1 << (onward ^ 2)
        cells[first] = VISITED | whole & 15 | 1 << onward
        cells[self._bridges] = VISITED | 1 << decks | 1 << (decks ^ 2)
        return self._woven


def _ranks(keys: Ints) -> Ints:
    """Number the distinct values of small integers from 1, without sorting them."""
    return np.asarray(np.cumsum(np.bincount(keys) > 0)[keys])
