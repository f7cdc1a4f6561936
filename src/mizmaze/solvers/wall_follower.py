"""The wall follower: keep the right hand on the wall. It may circle if the maze has loops."""

import numpy as np

from mizmaze.grids.cells import PASSAGES, Links, across, way_back
from mizmaze.runtime.arrays import Bytes
from mizmaze.runtime.compiler import helper, kernel
from mizmaze.runtime.events import WALK, Log, record
from mizmaze.solvers.search import Found, Search

_NEVER = 255


def find(search: Search) -> Found:
    """Return the walk without the detours that it came back from. It begins at the door."""
    maze, start, _, log = search
    exits = np.full(maze.grid.slots, _NEVER, np.uint8)
    door = next((side for cell, side in (*maze.doors, *maze.exits) if cell == start), 0)
    goal = _walk(maze.passages, maze.grid.links, search.goal_flags(), exits, start, door, log)
    visited = max(int(np.count_nonzero(exits != _NEVER)) + bool(goal), 1)
    return Found(search.along(exits, goal) if goal else None, visited)


@kernel(cost=5)
def _walk(
    cells: Bytes, links: Links, is_goal: Bytes, exits: Bytes, start: int, door: int, log: Log
) -> int:
    """Note the side by which each cell was last left. Returns the goal reached, or 0."""
    if not cells[start] & PASSAGES:
        return start if is_goal[start] else 0
    first_side = _rightmost(cells[start], door, len(links.sides))
    cell, side = start, first_side
    while not is_goal[cell]:
        exits[cell] = side
        other = across(links, cell, side)
        record(log, WALK, other, cell)
        cell, side = other, _rightmost(cells[other], way_back(links, cell, side), len(links.sides))
        if cell == start and side == first_side:
            return 0
    return cell


@helper
def _rightmost(passages: int, behind: int, sides: int) -> int:
    """Return the open side at the right hand, of a cell whose sides are numbered clockwise."""
    side = (behind + sides - 1) % sides
    while not passages >> side & 1:
        side = (side + sides - 1) % sides
    return side
