"""Difficulty: the steps that someone who sees a little way ahead can expect to take.

    difficulty = steps of the solution + Σ over wrong turns (lure × 2 × plausible cells)

A wrong turn's plausible cells are those from which it still goes on for LOOK_AHEAD cells; each is
walked in and out again. Its lure is the chance of taking it before the right one, which is higher
when it seems to lead nearer to the finish.
"""

import dataclasses
from typing import NamedTuple

import numpy as np

from mizmaze.grids.cells import Links, across
from mizmaze.grids.geometry import lengths
from mizmaze.grids.search import START, UNSEEN, breadth_first
from mizmaze.maze import Maze
from mizmaze.maze.locks import zones_of
from mizmaze.runtime.arrays import Bytes, Ints
from mizmaze.runtime.compiler import kernel
from mizmaze.solvers import keys
from mizmaze.solvers.search import Search

LOOK_AHEAD = 3
_PULL = 0.35  # How far the lure moves from an even chance.


class Effort(NamedTuple):
    """What a maze asks of someone who solves it."""

    steps: int
    difficulty: float
    deep_wrong_turns: int  # Those that have plausible cells, and so reach four steps from the way.


def effort_of(maze: Maze) -> Effort | None:
    """Return the figures for a maze with ends, or None if nothing joins them."""
    grid = maze.grid
    assert maze.start is not None
    start = maze.cell_at(maze.start)
    if maze.locks:
        return _with_keys(maze, start)
    # Seen from the finish, a wrong turn is a branch from which the best way on is to come back.
    tree = breadth_first(maze.passages, grid.links, [*map(maze.cell_at, maze.finishes)])
    if tree.came[start] == UNSEEN:
        return None
    way = tree.way_to(start)[::-1]

    depth = np.zeros(len(tree.came), np.uint8)
    plausible, onward = np.zeros(len(depth), np.int32), np.arange(len(depth), dtype=np.int32)
    _weigh_branches(tree.order, grid.links, tree.came, depth, plausible, onward)
    plausible[way] = 0

    def remoteness(cells: Ints) -> Ints:
        return lengths(grid.lattice.centers(cells) - grid.lattice.centers(way[-1:]))

    wasted, deep = 0.0, 0
    forks = way[:-1]
    for side in grid.sides:
        turns = grid.neighbors(forks, side)
        at = np.flatnonzero(
            (tree.came[turns] == grid.ways_back(forks, side)) & (plausible[turns] > 0)
        )
        seen = turns[at]
        for _ in range(LOOK_AHEAD - 1):
            seen = onward[seen]
        nearer = remoteness(way[np.minimum(at + LOOK_AHEAD, len(forks))]) - remoteness(seen)
        lure = 0.5 + _PULL * nearer.clip(-1, 1)
        wasted += float((lure * 2 * plausible[turns[at]]).sum())
        deep += len(at)
    return Effort(len(forks), round(len(forks) + wasted, 1), deep)


def _with_keys(maze: Maze, start: int) -> Effort | None:
    """Add up the figures for the legs from key to key."""
    way = keys.find(Search(maze, start, [*map(maze.cell_at, maze.finishes)])).way
    if way is None:
        return None
    totals = np.zeros(3)
    for passages, *ends in keys.legs(maze, start, way[-1], range(*zones_of(maze)[way[[0, -1]]])):
        first, last = maze.route(np.array(ends))
        leg = dataclasses.replace(maze, passages=passages, start=first, finishes=(last,), locks=())
        totals += effort_of(leg) or 0
    return Effort(int(totals[0]), round(float(totals[1]), 1), int(totals[2]))


@kernel(cost=2)
def _weigh_branches(
    order: Ints, links: Links, came: Bytes, depth: Bytes, plausible: Ints, onward: Ints
) -> None:
    """From the tips inward: how far each cell goes on, by which cell, and its plausible cells."""
    for place in range(len(order) - 1, -1, -1):
        cell = order[place]
        if came[cell] != START:
            plausible[cell] += depth[cell] >= LOOK_AHEAD
            parent = across(links, cell, came[cell])
            plausible[parent] += plausible[cell]
            if depth[cell] >= depth[parent]:
                depth[parent], onward[parent] = min(depth[cell] + 1, 255), cell
