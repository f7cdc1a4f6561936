"""A*: go on from the waiting cell with the least estimate of the whole way through it.

The estimate is the steps so far, plus those that would be left if there were no walls. That is
never too many, on any grid, so the first way found is a shortest one.
"""

import numpy as np

from mizmaze.grids.cells import Links, across, way_back
from mizmaze.grids.search import START, breadth_first, way_by
from mizmaze.runtime.arrays import Bytes, Ints
from mizmaze.runtime.compiler import kernel
from mizmaze.runtime.events import QUEUE, VISIT, Log, record
from mizmaze.solvers.search import Found, Search


def find(search: Search) -> Found:
    """Return a shortest way. Of equal estimates, the newest goes first."""
    maze, start, goals, log = search
    grid, slots = maze.grid, maze.grid.slots
    left = breadth_first(grid.masked(None).unwalled(), grid.links, goals).distances()
    steps, came = np.full(slots, slots, np.int32), np.full(slots, START, np.uint8)
    # A step raises an estimate by 0, 1 or 2, so three stacks serve as the priority queue.
    stacks, heights = np.empty((3, slots), np.int32), np.zeros(3, np.int64)
    steps[start], stacks[left[start] % 3, 0], heights[left[start] % 3] = 0, start, 1
    goal, visited = _search(
        maze.passages, grid.links, left, steps, came, stacks, heights, int(left[start]), log
    )
    return Found(way_by(came, grid.links, goal, slots) if goal else None, visited)


@kernel(cost=5)
def _search(
    cells: Bytes,
    links: Links,
    left: Ints,
    steps: Ints,
    came: Bytes,
    stacks: Ints,
    heights: Ints,
    estimate: int,
    log: Log,
) -> tuple[int, int]:
    visited = 0
    while heights[0] or heights[1] or heights[2]:
        while not heights[estimate % 3]:
            estimate += 1
        heights[estimate % 3] -= 1
        cell = stacks[estimate % 3, heights[estimate % 3]]
        if steps[cell] + left[cell] != estimate:
            continue  # A shorter way to it was found while it waited.
        visited += 1
        record(log, VISIT, cell, cell)
        if not left[cell]:
            return cell, visited
        for side in range(len(links.sides)):
            other = across(links, cell, side)
            if cells[cell] >> side & 1 and steps[cell] + 1 < steps[other]:
                steps[other], came[other] = steps[cell] + 1, way_back(links, cell, side)
                stack = (steps[other] + left[other]) % 3
                stacks[stack, heights[stack]] = other
                heights[stack] += 1
                record(log, QUEUE, other, cell)
    return 0, visited
