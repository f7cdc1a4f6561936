"""The shortest walk through a maze with locks: to each key in turn, and then to the finish."""

from collections.abc import Iterator

import numpy as np

from mizmaze.grids.search import breadth_first
from mizmaze.maze import Maze
from mizmaze.maze.locks import lock_cells, shut, zones_of
from mizmaze.runtime.arrays import Bytes
from mizmaze.solvers.search import Found, Search


def find(search: Search) -> Found:
    """Return a shortest walk to any goal. There is none to a zone before the start's."""
    maze, start, goals, log = search
    zones, ways, visited = zones_of(maze), [], 0
    for goal in (each for each in goals if zones[each] >= zones[start] >= 0):
        parts = [np.array([start])]
        for passages, first, last in legs(maze, start, goal, range(zones[start], zones[goal])):
            tree = breadth_first(passages, maze.grid.links, [first], [last], log)
            parts.append(tree.way_to(last)[1:])
            visited += len(tree.order)
        ways.append(np.concatenate(parts))
    return Found(min(ways, key=len) if ways else None, visited)


def legs(maze: Maze, start: int, goal: int, locks: range) -> Iterator[tuple[Bytes, int, int]]:
    """Yield the ends of each leg of a walk through those locks, with only its own lock open."""
    cells = lock_cells(maze)
    stops = [start, *cells[locks, 0].tolist(), goal]
    passages = shut(maze, cells[:, 1:])
    yield passages, stops[0], stops[1]
    for lock, first, last in zip(locks, stops[1:], stops[2:], strict=False):
        maze.grid.open_along(opened := passages.copy(), cells[lock, 1:])
        yield opened, first, last
