"""Dead-end filling: fill in each dead end, back to its junction, until only the way is left."""

from mizmaze.grids.cells import DEGREE, Links, across, way_back
from mizmaze.grids.search import FIRST, breadth_first
from mizmaze.runtime.arrays import Bytes
from mizmaze.runtime.compiler import kernel
from mizmaze.runtime.events import FILL, Log, record
from mizmaze.solvers.search import Found, Search


def find(search: Search) -> Found:
    """Return a shortest way. Loops cannot be filled, so what is left is searched breadth first."""
    maze, start, goals, log = search
    cells, is_end = maze.passages.copy(), search.goal_flags()
    is_end[start] = 1
    filled = _fill(cells, maze.grid.links, is_end, log)
    tree = breadth_first(cells, maze.grid.links, [start], goals, log)
    return Found(tree.way_to(tree.goal) if tree.goal else None, filled + len(tree.order))


@kernel(cost=3)
def _fill(cells: Bytes, links: Links, is_end: Bytes, log: Log) -> int:
    filled = 0
    for first in range(len(cells)):
        cell = first
        while DEGREE[cells[cell]] == 1 and not is_end[cell]:
            side = int(FIRST[cells[cell]])
            other = across(links, cell, side)
            cells[cell] = 0
            cells[other] ^= 1 << way_back(links, cell, side)
            record(log, FILL, cell, other)
            cell, filled = other, filled + 1
    return filled
