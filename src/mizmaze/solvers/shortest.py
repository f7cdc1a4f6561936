"""Breadth-first search: spread out evenly from the start, so the first way found is shortest."""

from mizmaze.grids.search import breadth_first
from mizmaze.solvers import keys
from mizmaze.solvers.search import Found, Search


def find(search: Search) -> Found:
    """Return a shortest way."""
    maze, start, goals, log = search
    if maze.locks:
        return keys.find(search)
    tree = breadth_first(maze.passages, maze.grid.links, [start], goals, log)
    return Found(tree.way_to(tree.goal) if tree.goal else None, len(tree.order))
