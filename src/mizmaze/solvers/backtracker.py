"""Depth-first search with an explicit stack. On reaching the finish, the stack is the answer."""

import numpy as np

from mizmaze.grids.cells import Links, across
from mizmaze.runtime.arrays import Bytes, Ints, unsigned
from mizmaze.runtime.compiler import kernel
from mizmaze.runtime.events import POP, PUSH, Log, record
from mizmaze.solvers.search import Found, Search

_UNSEEN, _SEEN, _GOAL = range(3)


def find(search: Search) -> Found:
    """Return the first way found, trying each cell's sides in number order."""
    maze, start, goals, log = search
    state = np.full(maze.grid.slots, _UNSEEN, np.uint8)
    state[goals] = _GOAL
    stack = np.empty(maze.grid.slots, np.int32)
    stack[0] = start
    depth = _search(maze.passages, maze.grid.links, state, stack, log)
    visited = int(np.count_nonzero(state == _SEEN)) + bool(depth)
    return Found(stack[:depth].copy() if depth else None, visited)


@kernel(cost=5)
def _search(cells: Bytes, links: Links, state: Bytes, stack: Ints, log: Log) -> int:
    depth = 1
    record(log, PUSH, stack[0], stack[0])
    while depth:
        cell = unsigned(stack[unsigned(depth - 1)])
        if state[cell] == _GOAL:
            break
        state[cell] = _SEEN
        for side in range(len(links.sides)):
            other = across(links, cell, side)
            if cells[cell] >> side & 1 and state[other] != _SEEN:
                stack[unsigned(depth)] = other
                depth += 1
                record(log, PUSH, other, cell)
                break
        else:
            depth -= 1
            record(log, POP, cell, cell)
    return depth
