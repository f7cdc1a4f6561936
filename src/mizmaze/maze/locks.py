"""Locks and keys. Locks cut a maze into a chain of zones, each with the key that leads out of it.

A key is taken by stepping on its cell, and is kept. The first lock and its key have the number 1.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mizmaze.errors import InputError, written
from mizmaze.grids import Position
from mizmaze.grids.search import label_regions
from mizmaze.runtime.arrays import Bytes, Ints

if TYPE_CHECKING:
    from mizmaze.maze import Maze


class Lock(NamedTuple):
    """A locked passage between two cells, of which `before` is nearer the start, and its key."""

    key: Position
    before: Position
    beyond: Position


def lock_cells(maze: "Maze") -> Ints:
    """Return a row for each lock, with the cells of its three positions."""
    positions = np.array(maze.locks, int).reshape(-1, maze.grid.axes.count(",") + 1)
    return maze.grid.index(*positions.T).reshape(-1, 3)


def lock_sides(maze: "Maze") -> Ints:
    """Return the side by which each lock's passage leaves the cell before it."""
    return np.array([maze.grid.sides_between(pair)[0] for pair in lock_cells(maze)[:, 1:]], int)


def shut(maze: "Maze", pairs: Iterable[Iterable[int]]) -> Bytes:
    """Return the flat array without the passage between each pair of cells."""
    gone = np.zeros_like(maze.passages)
    for pair in pairs:
        maze.grid.open_along(gone, np.array(pair))
    return maze.passages & ~gone


def zones_of(maze: "Maze") -> Ints:
    """Return for each cell how many locks lie before it, or -1 if there is no way to it."""
    _, before, beyond = lock_cells(maze).T
    labels, count = label_regions(shut(maze, np.c_[before, beyond]), maze.grid.links)
    zones = np.full(count + 1, -1, np.int8)
    zones[labels[np.r_[before, beyond[-1]]]] = np.arange(len(before) + 1)
    return np.asarray(zones[labels])


def check_locks(maze: "Maze") -> None:
    """Raise ValueError unless the locks of a maze from a file make a chain of zones."""
    if any(lock.beyond not in maze.neighbors(lock.before) for lock in maze.locks):
        raise ValueError("a lock is not in a passage")
    order = np.arange(len(maze.locks))[:, None]
    if maze.locks and (zones_of(maze)[lock_cells(maze)] != order + np.array([0, 0, 1])).any():
        raise ValueError("a way leads round a lock, or a key is not just before its lock")


def first_locked(maze: "Maze", way: Ints) -> tuple[int, int] | None:
    """Return the index of a walk's first step through a lock without its key, and its number."""
    found = []
    for number, (key, *pair) in enumerate(lock_cells(maze).tolist() if maze.locks else (), 1):
        at_lock = np.isin(way[: np.append(way == key, True).argmax() + 1], pair)
        found += [(int(step), number) for step in np.flatnonzero(at_lock[:-1] & at_lock[1:])[:1]]
    return min(found, default=None)


def check_walk(maze: "Maze", way: Ints, what: str) -> None:
    """Refuse a walk that passes a lock without its key."""
    if locked := first_locked(maze, way):
        step, number = locked
        raise InputError(
            f"step {step + 1} of {what} passes lock {number} without its key, "
            f"which lies at {written(maze.locks[number - 1].key)}"
        )
