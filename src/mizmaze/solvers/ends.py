"""Choosing ends: the suggested pair, and the doors in the outline that lead to them."""

import numpy as np

from mizmaze.grids.entrances import Entrances
from mizmaze.grids.search import UNSEEN, breadth_first, label_regions
from mizmaze.maze import Maze, Opening
from mizmaze.runtime.arrays import Bools, Ints


def suggest(maze: Maze) -> tuple[int, int]:
    """Return a start and a finish on opposite sides, with a long way between them.

    Without loops, the cell of a side that is farthest from anywhere ends a longest way within that
    side. So two searches find a pair that is nearly always the farthest there is.
    """
    if maze.own_ends:
        first, last = maze.own_ends
        return maze.cell_at(first, "its start"), maze.cell_at(last, "its finish")
    starts, finishes = Entrances(maze.grid).ends()
    finish, reached = _farthest(maze, int(starts[0]), finishes)
    if reached < maze.grid.count:
        starts, finishes = Entrances(maze.grid, _main_region(maze)).ends()
        finish, _ = _farthest(maze, int(starts[0]), finishes)
    return _farthest(maze, finish, starts)[0], finish


def opposite(maze: Maze, cell: int) -> int:
    """Return the cell of the far side that is farthest by path from `cell`."""
    found, reached = _farthest(maze, cell, Entrances(maze.grid).opposite(cell))
    if reached == maze.grid.count:
        return found
    regions = label_regions(maze.passages, maze.grid.links)[0]
    return _farthest(maze, cell, Entrances(maze.grid, regions == regions[cell]).opposite(cell))[0]


def _main_region(maze: Maze) -> Bools:
    """Return the joined cells that have most of the outline."""
    regions = label_regions(maze.passages, maze.grid.links)[0]
    outline = np.unique(maze.grid.outline[0]) if len(maze.grid.outline[0]) else maze.grid.cells()
    return np.asarray(regions == np.bincount(regions[outline]).argmax())


def _farthest(maze: Maze, source: int, among: Ints) -> tuple[int, int]:
    """The last of `among` that a search reaches (or else its last cell), and how many it meets."""
    order, came = breadth_first(maze.passages, maze.grid.links, [source])[1:3]
    among = among[came[among] != UNSEEN]
    came[among] = UNSEEN  # The search is over, so its array can serve as the marks.
    for end in range(len(order), 0, -65536):
        part = order[max(end - 65536, 0) : end]
        if len(hits := part[came[part] == UNSEEN]):
            return int(hits[-1]), len(order)
    return int(order[-1]), len(order)


def doors_for(maze: Maze, ends: list[int]) -> tuple[Opening, ...]:
    """Return a gap for each end that lies on the outer outline and has no exit."""
    entrances = Entrances(maze.grid)
    doors: list[Opening] = []
    for end in ends:
        choices = [side for side in entrances.doors(end) if (end, side) not in doors]
        if choices and all(cell != end for cell, _ in maze.exits):
            doors.append((end, choices[0]))
    return tuple(doors)
