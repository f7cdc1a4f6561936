"""A region: the cells within four borders, carved alone by an ordinary carver."""

import functools
from typing import NamedTuple

import numpy as np

from mizmaze import carvers
from mizmaze.grids import Position, SquareGrid
from mizmaze.grids.cells import ABSENT, NORTH, PASSAGES
from mizmaze.runtime.arrays import Bytes, Ints, unsigned
from mizmaze.runtime.compiler import helper, kernel
from mizmaze.runtime.random import source
from mizmaze.world.borders import Door, border
from mizmaze.world.recipe import Address, Area, WorldRecipe, X, Y, corner, moved
from mizmaze.world.tree import has_door


class Outline(NamedTuple):
    """What is known of a region before it is carved."""

    box: Area  # The smallest that holds it.
    corner: Position  # At its top left.
    borders: list[Ints]  # The points of its west, north, east and south borders.
    doors: list[Door]


class Region(NamedTuple):
    """A perfect maze on a masked grid, with its half of each of its doors open."""

    box: Area
    grid: SquareGrid
    cells: Bytes

    def cell_at(self, position: Position) -> int:
        """Return the index of a cell in the box or just outside it."""
        x, y = position[X] - self.box.x, position[Y] - self.box.y
        return (y + 1) * self.grid.stride + x + 1

    def threshold(self, door: Door) -> tuple[int, int]:
        """Return the region's own cell beside a door, and the side on which the door is."""
        cell = self.cell_at(door.cell)
        if self.cells[cell] != ABSENT:
            return cell, door.side
        return cell - (self.grid.stride if door.side == NORTH else 1), (door.side + 2) % 4


def passages(recipe: WorldRecipe, area: Area) -> Bytes:
    """Return the open sides of every cell in an area, as `[y, x]`."""
    cells = np.zeros((area.height, area.width), np.uint8)
    # All the borders first: each kind of work runs faster when it has the processor's caches.
    for address in [each for each in recipe.near(area) if area.overlap(_outline(recipe, each).box)]:
        box, grid, carved = region(recipe, address)
        left, top = box.x - 1 - area.x, box.y - 1 - area.y
        _paste(carved, grid.stride, cells.ravel(), area.width, left, top)
    return cells


def locate(recipe: WorldRecipe, position: Position) -> Address:
    """Return the region that holds a cell. Nothing is carved to find it."""
    cell = Area(position[0], position[1], 1, 1)
    return next(
        address
        for address in recipe.near(cell)
        if cell.overlap((outline := _outline(recipe, address)).box)
        and (blank := _uncarved(outline)).cells[blank.cell_at(position)] != ABSENT
    )


@functools.lru_cache(64)  # Enough for the next window along, or a route across this one.
def region(recipe: WorldRecipe, address: Address) -> Region:
    """Carve a region."""
    outline = _outline(recipe, address)
    made = _uncarved(outline)
    rng = source(recipe.seed, "region", *address)
    carvers.carve(recipe.algorithm, carvers.Carving(made.grid, made.cells, rng))
    for door in outline.doors:
        cell, side = made.threshold(door)
        made.cells[cell] |= 1 << side
    made.cells.flags.writeable = False
    return made


@functools.lru_cache(1024)
def _outline(recipe: WorldRecipe, address: Address) -> Outline:
    sides = (address, X), (address, Y), (moved(address, X, 1), X), (moved(address, Y, 1), Y)
    west, north, east, south = borders = [border(recipe, *side) for side in sides]
    # No border passes the ends of those beside it, so each bounds the region on its own side.
    box = Area(west.least, north.least, east.most - west.least, south.most - north.least)
    doors = [
        each.door for each, side in zip(borders, sides, strict=True) if has_door(recipe, *side)
    ]
    return Outline(box, corner(recipe, address), [each.points for each in borders], doors)


def _uncarved(outline: Outline) -> Region:
    """Return a region in which every wall stands."""
    box, (x, y) = outline.box, outline.corner
    stride = box.width + 2
    cells = np.zeros((box.height + 2) * stride, np.uint8)
    _enclose(cells, stride, (y - box.y + 1) * stride + x - box.x + 1, *outline.borders)
    mask = (cells == 0).reshape(-1, stride)[1:-1, 1:-1]
    return Region(box, SquareGrid(box.width, box.height, mask), cells)


@kernel(cost=0.1)
def _enclose(
    cells: Bytes, stride: int, start: int, west: Ints, north: Ints, east: Ints, south: Ints
) -> None:
    """Make absent every cell that has an even number of the borders' walls above it."""
    bottom_left = _mark(cells, stride, start, west, Y)
    top_right = _mark(cells, stride, start, north, X)
    _mark(cells, stride, top_right, east, Y)
    _mark(cells, stride, bottom_left, south, X)
    for x in range(stride):
        cells[x] = ABSENT
    for first in range(stride, len(cells), stride):
        above, row = cells[first - stride : first], cells[first : first + stride]
        for x in range(len(row)):
            row[x] ^= above[x]


@helper
def _mark(cells: Bytes, stride: int, start: int, points: Ints, along: int) -> int:
    """Mark the cell below each horizontal wall of a border, and return the corner at its end."""
    forward, sideways = (1, stride) if along == X else (stride, 1)
    here = start
    for step in range(1, len(points)):
        there = start + points[step, 0] * forward + points[step, 1] * sideways
        cells[unsigned(min(here, there))] |= ABSENT * (abs(here - there) == 1)
        here = there
    return here


@kernel(cost=0.1)
def _paste(part: Bytes, stride: int, whole: Bytes, width: int, left: int, top: int) -> None:
    """Add the passages of `part` to those of `whole`, where they overlap. Both are flat."""
    first, last = max(-left, 0), min(stride, width - left)
    for y in range(max(-top, 0), min(len(part) // stride, len(whole) // width - top)):
        row = part[y * stride + first : y * stride + last]
        under = whole[(top + y) * width + left + first :]
        for x in range(len(row)):
            under[x] |= row[x] & PASSAGES
