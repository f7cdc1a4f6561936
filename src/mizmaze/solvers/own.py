"""A user's own solver: a generator that yields each cell it looks at, and returns the path."""

import itertools
from collections.abc import Callable, Generator, Iterable
from typing import Any

import numpy as np

from mizmaze.carvers.own import most_steps, name_of
from mizmaze.errors import InputError, written
from mizmaze.maze import Maze
from mizmaze.runtime.arrays import Ints
from mizmaze.runtime.events import VISIT, record
from mizmaze.solvers.search import Found, Search


def find(function: Callable[..., Any], search: Search) -> Found:
    """Run it, and check all that it says."""
    maze, start, goals, log = search
    name, seen = name_of(function), {start}
    path = running = function(maze, maze.position_of(start), maze.position_of(goals[0]))
    for step in itertools.count(1) if isinstance(running, Generator) else ():
        try:
            position = next(running)
        except StopIteration as returned:
            path = returned.value
            break
        if step > most_steps(maze.grid):
            raise InputError(f"{name} is still going after {step - 1:,} steps; does it ever stop?")
        seen.add(cell := maze.cell_at(position, f"at step {step} of {name}, the cell"))
        record(log, VISIT, cell, cell)
    if path is None and goals[0] in seen and start != goals[0]:
        raise InputError(f"{name} came to the finish, but returned nothing; end with: return path")
    if path is None:
        return Found(None, len(seen))
    way = cells_along(maze, path, f"the path of {name}")
    if way[0] != start or way[-1] not in goals:
        ends = (written(maze.position_of(cell)) for cell in (way[0], way[-1], start, goals[0]))
        raise InputError(
            "the path of {} runs from {} to {}, and not from {} to {}".format(name, *ends)
        )
    return Found(way, len(seen.union(way.tolist())))


def cells_along(maze: Maze, path: Any, what: str) -> Ints:
    """Return the cells of a sequence of positions, of which each must be a step from the last."""
    if not isinstance(path, Iterable) or not (path := list(path)):
        raise InputError(f"{what} must be a list of positions, not {path!r:.50}")
    way = np.array(
        [maze.cell_at(at, f"at step {step} of {what}, the cell") for step, at in enumerate(path)]
    )
    sides = maze.grid.sides_between(way)
    joined = maze.grid.neighbors(way[:-1], sides) == way[1:]
    for step in np.flatnonzero(~joined | (maze.passages[way[:-1]] >> sides & 1 == 0)).tolist():
        fault = "goes through a wall" if joined[step] else "is not to a neighbor"
        one, other = (written(maze.position_of(cell)) for cell in way[step : step + 2])
        raise InputError(f"step {step + 1} of {what}, from {one} to {other}, {fault}")
    return way
