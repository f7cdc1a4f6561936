"""Many backtrackers at once, each taking a step in turn, so that they share the room fairly."""

import numpy as np

from mizmaze.carvers.carving import Carving
from mizmaze.grids.cells import Links, across, open_wall, unvisited_sides, way_back
from mizmaze.grids.search import START
from mizmaze.runtime.arrays import Bytes, Floats, Ints
from mizmaze.runtime.compiler import helper, kernel
from mizmaze.runtime.events import OPEN, Log, record
from mizmaze.runtime.random import Random, below, pick_side

_PACE = 3  # A head moves in one turn of so many, at random; in step they would make straight lanes.
_NO_GUIDE = np.zeros(1)


class Growth:
    """Branches that grow from cells of the maze. `heads` is where each has got to."""

    def __init__(self, carving: Carving) -> None:
        self._carving, self.came = carving, np.full(len(carving.cells), START, np.uint8)

    def grow(
        self,
        heads: Ints,
        rounds: int = -1,
        guide: Floats = _NO_GUIDE,
        pull: int = 0,
        twigs: int = 0,
    ) -> Ints:
        """Grow for so many rounds, or until stuck. Returns the heads that can go on.

        Of 100 steps, `pull` go to where the guide is lowest, and `twigs` are left as dead ends.
        """
        grid, cells, rng, log, _ = self._carving
        heads = heads.astype(np.int64)
        habits = rounds, pull, twigs
        return heads[: _grow(cells, grid.links, rng, heads, self.came, guide, habits, log)]


@kernel(cost=1.5)
def _grow(
    cells: Bytes,
    links: Links,
    rng: Random,
    heads: Ints,
    came: Bytes,
    guide: Floats,
    habits: tuple[int, int, int],
    log: Log,
) -> int:
    (rounds, pull, twigs), left = habits, len(heads)
    while left and rounds:
        rounds, growing, left = rounds - 1, left, 0
        for place in range(growing):
            cell = heads[place]
            if rounds < 0 and below(rng, _PACE):
                heads[left] = cell
                left += 1
                continue
            choices = unvisited_sides(cells, links, cell)
            while not choices and came[cell] != START:
                cell = across(links, cell, came[cell])
                choices = unvisited_sides(cells, links, cell)
            if choices:
                side = pick_side(rng, choices)
                if pull and below(rng, 100) < pull:
                    side = _lowest(links, guide, cell, choices, side)
                new = open_wall(cells, links, cell, side)
                came[new] = way_back(links, cell, side)
                record(log, OPEN, cell, new)
                heads[left] = cell if twigs and below(rng, 100) < twigs else new
                left += 1
    return left


@helper
def _lowest(links: Links, guide: Floats, cell: int, choices: int, best: int) -> int:
    for side in range(len(links.sides)):
        if (
            choices >> side & 1
            and guide[across(links, cell, side)] < guide[across(links, cell, best)]
        ):
            best = side
    return best
