"""The border between two regions: a loop-erased random walk along cell walls.

It runs from one corner to the next, strictly inside the kite that those corners make with the two
regions' centers. The kites do not overlap, so borders meet only at corners.
"""

import functools
from typing import NamedTuple

import numpy as np

from mizmaze.grids import Position
from mizmaze.grids.cells import NORTH, WEST
from mizmaze.runtime.arrays import Bytes, Ints, unsigned
from mizmaze.runtime.compiler import helper, kernel
from mizmaze.runtime.random import Random, below, source, word
from mizmaze.world.recipe import SIDE, Address, WorldRecipe, X, Y, corner, moved

# Sixteen equally likely moves. With no drift forward, borders would cost more than the carving.
_FORWARD = np.array([1] * 5 + [-1] * 3 + [0] * 8)
_SIDEWAYS = np.array([0] * 8 + [1] * 4 + [-1] * 4)


class Door(NamedTuple):
    """A wall, named by the cell below it or to its right."""

    cell: Position
    side: int  # NORTH or WEST.


class Border(NamedTuple):
    """A line of walls. It runs from left to right, or from top to bottom."""

    points: Ints  # Rows of (forward, sideways), counted from its first corner.
    least: int  # The least and the greatest x of a vertical border, or y of a horizontal one.
    most: int
    door: Door  # The wall that opens if the two regions are joined.


@functools.lru_cache(1024)
def border(recipe: WorldRecipe, address: Address, axis: int) -> Border:
    """The border that one crosses to enter a region along an axis: its west or its north one."""
    along = Y if axis == X else X
    first, last = corner(recipe, address), corner(recipe, moved(address, along, 1))
    length = last[along] - first[along]
    if length == 1 or recipe.edge(axis, address[axis]) is not None:
        points = np.zeros((length + 1, 2), np.int16)
        points[:, 0] = range(length + 1)
        least = most = wall = 0
    else:
        low = recipe.center(axis, address[axis] - 1)
        widest = recipe.center(along, address[along]) - first[along]
        exits = np.empty((length, SIDE), np.uint8)
        points = np.empty((exits.size, 2), np.int16)
        rng = source(recipe.seed, "border", *address, axis)
        count, least, most, wall = _wander(
            exits, points, rng, widest, first[axis] - low, last[axis] - low
        )
        points = points[:count].copy()

    one, other = points[wall : wall + 2].tolist()
    ahead, aside = min(one, other)
    x, y = (aside, ahead) if axis == X else (ahead, aside)
    vertical = (one[1] == other[1]) == (axis == X)
    door = Door((first[X] + x, first[Y] + y), WEST if vertical else NORTH)
    return Border(points, first[axis] + least, first[axis] + most, door)


@helper
def _in_wedge(depth: int, side: int, tip: int, reach: int, breadth: int) -> bool:
    """Whether a point is strictly inside a wedge that is `breadth` wide at `reach` from its tip."""
    return -tip * depth < (side - tip) * reach < (breadth - tip) * depth


@kernel(cost=0.3)
def _wander(
    exits: Bytes, points: Ints, rng: Random, widest: int, start: int, end: int
) -> tuple[int, int, int, int]:
    """Walk in the kite `(0, start)`, `(widest, 0)`, `(length, end)`, `(widest, breadth)`.

    Returns the count of points, the farthest they stray each way, and one wall picked at random.
    """
    length, breadth = exits.shape

    # Each point holds the move by which the walk last left it, which erases the loops.
    ahead, side = 1, start
    while ahead != length - 1 or side != end:
        move = word(rng) & 15
        exits[unsigned(ahead), unsigned(side)] = move
        new_ahead, new_side = ahead + int(_FORWARD[move]), side + int(_SIDEWAYS[move])
        if _in_wedge(new_ahead, new_side, start, widest, breadth) and _in_wedge(
            length - new_ahead, new_side, end, length - widest, breadth
        ):
            ahead, side = new_ahead, new_side

    # Follow those moves. The first step and the last, to the kite's own corners, are forward.
    exits[0, start] = exits[length - 1, end] = 0
    ahead, side, count, least, most = 0, start, 0, 0, 0
    while True:
        points[count, 0], points[count, 1] = ahead, side - start
        count, least, most = count + 1, min(least, side - start), max(most, side - start)
        if ahead == length:
            return count, least, most, below(rng, count - 1)
        move = exits[unsigned(ahead), unsigned(side)]
        ahead, side = ahead + int(_FORWARD[move]), side + int(_SIDEWAYS[move])
