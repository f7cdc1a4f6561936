"""Which borders have a door: a spanning tree over all the regions, of which any part is at hand.

Regions are the blocks of level 0. A block of each higher level is `FAN` by `FAN` blocks of the
level below, and a small maze says which of those are joined. Two blocks that are joined have one
door between them. Block `(0, 0)` is centered on the origin at every level, so any two regions
share a block.
"""

import functools
import itertools
from collections.abc import Iterator
from typing import NamedTuple

from mizmaze import carvers
from mizmaze.grids import SquareGrid
from mizmaze.grids.cells import N, W
from mizmaze.grids.search import way_between
from mizmaze.make import finished
from mizmaze.maze import Maze
from mizmaze.runtime.random import draw, source
from mizmaze.world.recipe import Address, WorldRecipe, X, Y, moved

FAN = 15  # Odd, so that a block has a middle.


class Crossing(NamedTuple):
    """A step from a region to its neighbor."""

    leaves: Address
    enters: Address

    @property
    def border(self) -> tuple[Address, int]:
        """The address and axis of the border between them."""
        return max(self), X if self.leaves[X] != self.enters[X] else Y


@functools.lru_cache(1024)
def has_door(recipe: WorldRecipe, address: Address, axis: int) -> bool:
    """Whether a region is joined to the one before it along an axis."""
    if recipe.edge(axis, address[axis]) is not None:
        return False
    level, _, block = _apart(moved(address, axis, -1), address)
    joins = _joins(recipe, level + 1, _above(block))
    joined = joins.passages[joins.cell_at(block)] & (W if axis == X else N)
    return bool(joined) and _gate(recipe, level, block, axis) == address


def crossings(recipe: WorldRecipe, first: Address, last: Address) -> Iterator[Crossing]:
    """The steps from one region to another, found from the top level down as they are asked for."""
    here = first
    ahead: list[Crossing] = []  # Those known to lie on the way, the nearest at the end.
    while ahead or here != last:
        goal = ahead[-1].leaves if ahead else last
        if here == goal:
            here = ahead[-1].enters
            yield ahead.pop()
        else:
            ahead += reversed(_between_blocks(recipe, here, goal))


def _between_blocks(recipe: WorldRecipe, first: Address, last: Address) -> list[Crossing]:
    """The steps on the way that pass between the largest blocks that part the two regions."""
    level, start, finish = _apart(first, last)
    joins = _joins(recipe, level + 1, _above(start))
    way = way_between(joins.passages, joins.grid.links, joins.cell_at(start), joins.cell_at(finish))
    steps = []
    for one, other in itertools.pairwise(joins.route(way)):
        block, axis = Crossing((one[0], one[1]), (other[0], other[1])).border
        gate = _gate(recipe, level, block, axis)
        before = moved(gate, axis, -1)
        steps.append(Crossing(before, gate) if one < other else Crossing(gate, before))
    return steps


def _above(block: Address) -> Address:
    """Return the block of the next level that holds this one."""
    return (block[X] + FAN // 2) // FAN, (block[Y] + FAN // 2) // FAN


def _apart(one: Address, other: Address) -> tuple[int, Address, Address]:
    """Return the highest level at which two regions are in different blocks, and those blocks."""
    level = 0
    while _above(one) != _above(other):
        level, one, other = level + 1, _above(one), _above(other)
    return level, one, other


def _regions_in(recipe: WorldRecipe, level: int, block: Address, axis: int) -> tuple[int, int]:
    """Return the numbers of a block's first and last regions along an axis."""
    span = FAN**level
    middle = block[axis] * span
    return recipe.clip(axis, middle - span // 2), recipe.clip(axis, middle + span // 2)


@functools.lru_cache(256)
def _joins(recipe: WorldRecipe, level: int, block: Address) -> Maze:
    """Return the maze whose cells are the blocks within a block."""
    span = FAN ** (level - 1)
    (left, right), (top, bottom) = (
        [(region + span // 2) // span for region in _regions_in(recipe, level, block, axis)]
        for axis in (X, Y)
    )
    grid = SquareGrid(right - left + 1, bottom - top + 1)
    carving = carvers.Carving(grid, grid.blank(), source(recipe.seed, "block", level, *block))
    carvers.carve("wilson", carving)
    return Maze(grid, finished(carving.cells), origin=(left, top))


def _gate(recipe: WorldRecipe, level: int, block: Address, axis: int) -> Address:
    """The region by which a block is joined, if it is, to the one before it along an axis."""
    if level == 0:
        return block
    first, last = _regions_in(recipe, level, block, Y if axis == X else X)
    place = first + draw(source(recipe.seed, "gate", level, *block, axis), last - first + 1)
    front = _regions_in(recipe, level, block, axis)[0]
    return (front, place) if axis == X else (place, front)
