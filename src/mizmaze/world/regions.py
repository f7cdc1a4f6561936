"""A region: the cells within four borders, carved alone by an ordinary carver."""

import functools
from typing import NamedTuple

import numpy as np

from mizmaze import carvers
from mizmaze.grids import Position, SquareGrid
from mizmaze.kernels.cells import ABSENT, NORTH, PASSAGES, Bools, Bytes, Ints, index
from mizmaze.kernels.compiler import kernel
from mizmaze.kernels.random import source
from mizmaze.world.borders import Border, Door, border
from mizmaze.world.plan import Address, Area, Plan, X, Y, moved
from mizmaze.world.tree import has_door


class Region(NamedTuple):
    """A perfect maze on a masked grid, with its half of each of its doors open."""

    box: Area
    grid: SquareGrid
    cells: Bytes

    def cell_at(self, position: Position) -> int:
        """The index of a cell in the box or just outside it."""
        x, y = position[X] - self.box.x, position[Y] - self.box.y
        return (y + 1) * self.grid.stride + x + 1

    def threshold(self, door: Door) -> tuple[int, int]:
        """The region's own cell beside a door, and the side on which the door is."""
        cell = self.cell_at(door.cell)
        if self.cells[cell] != ABSENT:
            return cell, door.side
        return cell - (self.grid.stride if door.side == NORTH else 1), (door.side + 2) % 4


def passages(plan: Plan, area: Area) -> Bytes:
    """The open sides of every cell in an area, as `[y, x]`."""
    cells = np.zeros((area.height, area.width), np.uint8)
    for address in plan.near(area):
        if shared := area.overlap(_box(plan, address)):
            box, grid, carved = region(plan, address)
            cells[shared.within(area)] |= grid.rows(carved)[shared.within(box)] & PASSAGES
    return cells


def locate(plan: Plan, position: Position) -> Address:
    """The region that holds a cell. Nothing is carved to find it."""
    cell = Area(*position, 1, 1)
    return next(
        address
        for address in plan.near(cell)
        if cell.overlap(box := _box(plan, address)) and _mask(plan, address)[cell.within(box)].all()
    )


@functools.lru_cache(256)  # About 15 MB.
def region(plan: Plan, address: Address) -> Region:
    """Carve a region."""
    box = _box(plan, address)
    grid = SquareGrid(box.width, box.height, _mask(plan, address))
    made = Region(box, grid, grid.blank())
    rng = source(plan.seed, "region", *address)
    carvers.carve(plan.algorithm, carvers.Job(grid, made.cells, rng))
    for side in _sides(address):
        if has_door(plan, *side):
            cell, way = made.threshold(border(plan, *side).door)
            made.cells[cell] |= 1 << way
    made.cells.flags.writeable = False
    return made


def _sides(address: Address) -> tuple[tuple[Address, int], ...]:
    """The names of a region's west, north, east and south borders."""
    return (address, X), (address, Y), (moved(address, X, 1), X), (moved(address, Y, 1), Y)


def _borders(plan: Plan, address: Address) -> list[Border]:
    return [border(plan, *side) for side in _sides(address)]


@functools.lru_cache(16)
def _box(plan: Plan, address: Address) -> Area:
    """The smallest area that holds a region. No border passes the ends of those beside it."""
    west, north, east, south = _borders(plan, address)
    left, top = west.least[X], north.least[Y]
    return Area(left, top, east.most[X] - left, south.most[Y] - top)


def _mask(plan: Plan, address: Address) -> Bools:
    """Which cells of its box are in a region: those with an odd number of its walls above them."""
    box = _box(plan, address)
    inside = np.zeros((box.height + 1, box.width), np.uint8)
    for (x, y), points, *_ in _borders(plan, address):
        _mark_level_walls(points, inside, x - box.x, y - box.y)
    _carry_down(inside.ravel()[box.width :], inside.ravel())
    return inside[:-1].view(bool)


@kernel(cost=0.3)
def _mark_level_walls(points: Ints, marks: Bytes, left: int, top: int) -> None:
    for step in range(1, points.shape[1]):
        one, other = points[0, step - 1], points[0, step]
        if one != other:
            marks[index(top + points[1, step]), index(left + min(one, other))] = 1


@kernel(cost=0.1)
def _carry_down(below: Bytes, above: Bytes) -> None:
    for cell in range(len(below)):
        below[cell] ^= above[cell]
