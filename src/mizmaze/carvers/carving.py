"""What every carver is given."""

import itertools
from typing import NamedTuple

from mizmaze.grids import Grid
from mizmaze.grids.cells import VISITED
from mizmaze.runtime.arrays import Bytes, Ints
from mizmaze.runtime.compiler import kernel
from mizmaze.runtime.events import OPEN, VISIT, Log, record
from mizmaze.runtime.progress import Progress, quiet
from mizmaze.runtime.random import Random, draw, shuffle

JOIN, DOWN = 0.6, 0.4  # Eller's usual chances, at which as many passages run across as down.
PICKS = ("newest", "random", "oldest", "mixed")  # The growing tree's choices of cell.
COVER, USUAL_SIZE = 0.36, (3, 5)  # The share of a dungeon that its rooms take, and their sides.


class Carving(NamedTuple):
    """A joined grid with every wall standing, and the random source to carve it by."""

    grid: Grid
    cells: Bytes
    rng: Random
    log: Log = None
    progress: Progress = quiet

    def first_cell(self) -> int:
        """Pick a random cell, and make it the whole of the maze so far."""
        cell = self.grid.nth(draw(self.rng, self.grid.count))
        self.cells[cell] = VISITED
        record(self.log, VISIT, cell, cell)
        return cell

    def lay(self, way: Ints) -> None:
        """Carve a passage from a cell of the maze through some new ones."""
        self.grid.open_along(self.cells, way)
        self.cells[way] |= VISITED
        for cell, other in itertools.pairwise(way if self.log is not None else ()):
            record(self.log, OPEN, cell, other)

    def steps_at_once(self, per_cell: int) -> int:
        """How far a random walk, whose length nobody knows, goes before it can be interrupted."""
        return min(per_cell * len(self.cells), 1 << 25)

    def rows(self) -> Bytes:
        """The cells as `[y + 1, x + 1]`, border included, for carvers that need full rows."""
        return self.cells.reshape(self.grid.height + 2, self.grid.width + 2)


@kernel(cost=1.5)
def scramble(items: Ints, rng: Random) -> None:
    """Put `items` in a random order, outside kernels."""
    shuffle(rng, items)
