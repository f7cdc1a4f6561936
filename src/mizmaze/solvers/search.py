"""The question that every solver is asked, and the form of its answer."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from mizmaze.grids.search import START, way_by
from mizmaze.maze import Maze
from mizmaze.runtime.arrays import Bytes, Ints
from mizmaze.runtime.events import Log

Method = str | Callable[..., Any]  # A solver's name, or a user's own.


class Search(NamedTuple):
    """A maze, and the cells between which a way is wanted. Any one of the goals will do."""

    maze: Maze
    start: int
    goals: list[int]
    log: Log = None

    def goal_flags(self) -> Bytes:
        """Return a new flat array, with 1 for each goal."""
        flags = np.zeros(self.maze.grid.slots, np.uint8)
        flags[self.goals] = 1
        return flags

    def along(self, exits: Bytes, goal: int) -> Ints:
        """Return the cells from the start to a goal, leaving each by its side in `exits`."""
        exits[goal] = START  # They are then what a search from the goal would leave.
        return way_by(exits, self.maze.grid.links, self.start, len(exits))[::-1].copy()


class Found(NamedTuple):
    """The cells of a way, or None, and how many cells were looked at."""

    way: Ints | None
    visited: int
