"""Trémaux's algorithm: chalk each passage as it is walked, and never walk one a third time.

Take an unmarked passage if there is one, and turn back at once if it leads to a known cell.
Otherwise go back by the passage that has one mark. Those with one mark are then the way.
"""

import numpy as np

from mizmaze.grids.cells import PASSAGES, Links, across, way_back
from mizmaze.grids.search import FIRST
from mizmaze.runtime.arrays import Bytes
from mizmaze.runtime.compiler import helper, kernel
from mizmaze.runtime.events import WALK, Log, record
from mizmaze.solvers.search import Found, Search


def find(search: Search) -> Found:
    """Return some way, taking the unmarked passages in number order."""
    maze, start, _, log = search
    marked, twice, exits = np.zeros((3, maze.grid.slots), np.uint8)
    goal = _walk(
        maze.passages, maze.grid.links, search.goal_flags(), marked, twice, exits, start, log
    )
    return Found(search.along(exits, goal) if goal else None, max(int(np.count_nonzero(marked)), 1))


@kernel(cost=6)
def _walk(
    cells: Bytes,
    links: Links,
    is_goal: Bytes,
    marked: Bytes,
    twice: Bytes,
    exits: Bytes,
    cell: int,
    log: Log,
) -> int:
    while not is_goal[cell]:
        unmarked = (cells[cell] ^ marked[cell]) & PASSAGES
        once = (marked[cell] ^ twice[cell]) & PASSAGES
        if not unmarked | once:
            return 0
        side = exits[cell] = int(FIRST[unmarked or once])
        known = marked[across(links, cell, side)]
        back = way_back(links, cell, side)
        cell = _chalk(links, marked, twice, cell, side, log)
        if unmarked and known:
            cell = _chalk(links, marked, twice, cell, back, log)
    return cell


@helper
def _chalk(links: Links, marked: Bytes, twice: Bytes, cell: int, side: int, log: Log) -> int:
    """Walk a passage, and mark it at both ends. Returns the cell reached."""
    other, back = across(links, cell, side), way_back(links, cell, side)
    twice[cell] |= marked[cell] & 1 << side
    twice[other] |= marked[other] & 1 << back
    marked[cell] |= 1 << side
    marked[other] |= 1 << back
    record(log, WALK, other, cell)
    return other
