"""Placing locks along the way, and each one's key as far off the way as its zone allows."""

import dataclasses

import numpy as np

from mizmaze.grids.cells import DEGREE
from mizmaze.grids.search import breadth_first, label_regions, way_between
from mizmaze.maze import Maze
from mizmaze.maze.locks import Lock, shut
from mizmaze.runtime.arrays import Bools, Ints

_DEEP = 8, 3, 1  # Steps off the way at which a key is hidden, from the best to the least.


def with_locks(maze: Maze, count: int, rooms: Ints, middles: Ints) -> tuple[Maze, Ints] | None:
    """Return a maze with locks, and the areas that no loop may join; or None if it is too small.

    The maze has its ends, and no loops but inside rooms. `rooms` numbers each cell's room.
    """
    grid, passages = maze.grid, maze.passages
    way = way_between(passages, grid.links, *map(maze.cell_at, maze.own_ends or ()))
    tree = breadth_first(passages, grid.links, way)
    # A cell's fork is the step of the way at which its branch leaves that.
    depth, forks = tree.distances(), tree.origins()

    side_rooms = middles[~np.isin(rooms[middles], rooms[way])]
    tips = np.flatnonzero((DEGREE[passages] == 1) & (depth > 0) & (rooms == 0))
    tips = tips[~at_portal(maze, tips)]
    lockable = _lockable(maze, way, rooms)
    doorways = lockable & (rooms[way[:-1]] != rooms[way[1:]])
    plain = (DEGREE[passages[way[:-1]]] == 2) & (DEGREE[passages[way[1:]]] == 2)  # At no fork.
    # Locks are spaced by both the way's length and the area that each one opens.
    area = np.cumsum(np.bincount(forks[tree.order]))
    progress = area / area[-1] + np.linspace(0, 1, len(way))
    choices = [(doorways & (rooms[way[1:]] > 0), side_rooms), (doorways, side_rooms)]
    for deep in _DEEP:
        places = np.r_[side_rooms, tips[depth[tips] >= deep]]
        choices += (doorways, places), (lockable & plain, places), (lockable, places)
    for steps, places in choices:
        if locks := _spaced(np.flatnonzero(steps), np.unique(forks[places]), progress, count):
            break
    else:
        return None

    zones = np.searchsorted(locks, forks[places])
    merit = depth[places] + grid.count * (rooms[places] > 0)
    keys = [places[np.where(zones == zone, merit, -1).argmax()] for zone in range(count)]
    pairs = [way[step : step + 2] for step in locks]
    placed = (Lock(*maze.route(np.r_[key, pair])) for key, pair in zip(keys, pairs, strict=True))
    for key in keys:  # A loop through a key's own cell or room could bring the way to it.
        branch = tree.way_to(key)
        entered = (rooms[branch] == rooms[key]).argmax() if rooms[key] else len(branch) - 1
        pairs = [*pairs, branch[entered - 1 : entered + 1]]
    areas = label_regions(shut(maze, pairs), grid.links)[0]
    return dataclasses.replace(maze, locks=tuple(placed)), areas


def at_portal(maze: Maze, cells: Ints) -> Bools:
    """Whether each cell has a stair, whose sign leaves no room for another."""
    return np.asarray(maze.passages[cells] & maze.grid.sheet_bits > 0)


def _lockable(maze: Maze, way: Ints, rooms: Ints) -> Bools:
    """Whether each step can have a lock: between cells side by side, and clear of other signs."""
    grid, one, other = maze.grid, way[:-1], way[1:]
    clear = ~at_portal(maze, way)
    clear[[0, -1]] = rooms[way[[0, -1]]] > 0
    beside = grid.beside(one, grid.sides_between(way)) == other
    within = (rooms[one] == rooms[other]) & (rooms[one] > 0)
    return np.asarray(clear[:-1] & clear[1:] & beside & ~within)


def _spaced(steps: Ints, forks: Ints, progress: Ints, count: int) -> list[int]:
    """Choose so many of the steps, evenly, with one of the forks before each; or none at all."""
    latest, limit = [], len(progress)
    for _ in range(count):  # From the finish: how late each can be, and leave room for the rest.
        earlier = steps[steps < limit]
        if not len(earlier) or not (forks <= earlier[-1]).any():
            return []
        latest.append(earlier[-1])
        limit = forks[forks <= earlier[-1]][-1]
    chosen, last = list[int](), -1
    for left in range(count, 0, -1):
        fitting = steps[(steps >= forks[forks > last][0]) & (steps <= latest[left - 1])]
        done = progress[last] if chosen else 0
        last = int(fitting[abs(progress[fitting] - done - (2 - done) / (left + 1)).argmin()])
        chosen.append(last)
    return chosen
