"""The border between two regions: a loop-erased random walk along cell walls.

It runs from one corner to the next, strictly inside the kite that those corners make with the two
regions' centres. The kites do not overlap, so borders meet only at corners.
"""

import functools
from typing import NamedTuple

import numpy as np

from mizmaze.grids import Position
from mizmaze.kernels.cells import NORTH, WEST, Bytes, Ints, index
from mizmaze.kernels.compiler import helper, kernel
from mizmaze.kernels.random import Random, draw, source, word
from mizmaze.world.plan import Address, Plan, X, Y, corner, moved

# Sixteen equally likely moves. With no drift forward, borders would cost more than the carving.
_FORWARD = np.array([1] * 5 + [-1] * 3 + [0] * 8)
_SIDEWAYS = np.array([0] * 8 + [1] * 4 + [-1] * 4)


class Door(NamedTuple):
    """A wall, named by the cell below it or to its right."""

    cell: Position
    side: int  # NORTH or WEST.


class Border(NamedTuple):
    """A line of walls."""

    origin: Position
    points: Ints  # A row of x and a row of y, counted from the origin.
    least: Position  # The top left of the box round it.
    most: Position
    door: Door  # The wall that opens if the two regions are joined.


@functools.lru_cache(1024)
def border(plan: Plan, address: Address, axis: int) -> Border:
    """The border that one crosses to enter a region along an axis: its west or its north one."""
    along = Y if axis == X else X
    first, last = corner(plan, address), corner(plan, moved(address, along, 1))
    rng = source(plan.seed, "border", *address, axis)
    length = last[along] - first[along]
    if length == 1 or plan.edge(axis, address[axis]) is not None:
        points = np.zeros((2, length + 1), np.int32)
        points[0] = np.arange(length + 1)
    else:
        low, high = (plan.centre(axis, address[axis] + back) for back in (-1, 0))
        widest = plan.centre(along, address[along]) - first[along]
        points = _wander(length, high - low, widest, first[axis] - low, last[axis] - low, rng)
    if along == Y:
        points = points[::-1].copy()

    (x, y), wall = first, draw(rng, points.shape[1] - 1)
    (left, top), (right, bottom) = points.min(axis=1).tolist(), points.max(axis=1).tolist()
    xs, ys = points[:, wall : wall + 2].tolist()
    door = Door((x + min(xs), y + min(ys)), WEST if xs[0] == xs[1] else NORTH)
    return Border(first, points, (x + left, y + top), (x + right, y + bottom), door)


def _wander(length: int, breadth: int, widest: int, start: int, end: int, rng: Random) -> Ints:
    """A row of distances forward and a row of distances sideways, counted from the start.

    The kite's corners are `(0, start)`, `(widest, 0)`, `(length, end)` and `(widest, breadth)`.
    """
    exits = np.empty((length, breadth), np.uint8)
    points = np.empty((2, exits.size), np.int32)
    return points[:, : _walk(exits, points, rng, length, breadth, widest, start, end)].copy()


@helper
def _in_wedge(depth: int, side: int, tip: int, reach: int, breadth: int) -> bool:
    """Whether a point is strictly inside a wedge that is `breadth` wide at `reach` from its tip."""
    return -tip * depth < (side - tip) * reach < (breadth - tip) * depth


@kernel(cost=0.3)
def _walk(
    exits: Bytes,
    points: Ints,
    rng: Random,
    length: int,
    breadth: int,
    widest: int,
    start: int,
    end: int,
) -> int:
    # Each point holds the move by which the walk last left it, which erases the loops.
    ahead, side = 1, start
    while ahead != length - 1 or side != end:
        move = word(rng) & 15
        exits[index(ahead), index(side)] = move
        new_ahead, new_side = ahead + int(_FORWARD[move]), side + int(_SIDEWAYS[move])
        if _in_wedge(new_ahead, new_side, start, widest, breadth) and _in_wedge(
            length - new_ahead, new_side, end, length - widest, breadth
        ):
            ahead, side = new_ahead, new_side

    points[0, 0], points[1, 0] = 0, 0
    ahead, side, count = 1, start, 1
    while True:
        points[0, count], points[1, count] = ahead, side - start
        count += 1
        if ahead == length - 1 and side == end:
            points[0, count], points[1, count] = length, end - start
            return count + 1
        move = exits[index(ahead), index(side)]
        ahead, side = ahead + int(_FORWARD[move]), side + int(_SIDEWAYS[move])
