"""Depth-first search as a function that calls itself.

Each call is a generator that yields the call it wants made, and a trampoline makes it. The
calls therefore pile up in a list and not on the interpreter's stack, however deep the maze.
"""

from collections.abc import Generator

import numpy as np

from mizmaze.grids.cells import across
from mizmaze.runtime.events import POP, PUSH, record
from mizmaze.solvers.search import Found, Search

Call = Generator["Call", bool, bool]


def find(search: Search) -> Found:
    """Return the same way that the backtracker finds."""
    maze, start, goals, log = search
    cells, links = maze.passages, maze.grid.links
    seen: set[int] = set()
    way: list[int] = []

    def explore(cell: int) -> Call:
        record(log, PUSH, cell, way[-1] if way else cell)
        seen.add(cell)
        way.append(cell)
        if cell in goals:
            return True
        for side in links.sides:
            other = int(across(links, np.int64(cell), side))  # type: ignore[arg-type]
            if cells[cell] >> side & 1 and other not in seen and (yield explore(other)):
                return True
        record(log, POP, way.pop(), cell)
        return False

    return Found(np.array(way, np.int32) if _trampoline(explore(start)) else None, len(seen))


def _trampoline(call: Call) -> bool:
    calls, result = [call], None
    while calls:
        try:
            calls.append(calls[-1].send(result))  # type: ignore[arg-type]
            result = None
        except StopIteration as returned:
            calls.pop()
            result = returned.value
    return bool(result)
