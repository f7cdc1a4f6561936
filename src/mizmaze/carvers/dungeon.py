"""A dungeon: walled rooms, the corridors between them, and the doorways that join them all.

Each side of a room has a place for a doorway, and any carver then works on a grid in which the
rooms' other walls never open. Of its passages, the shortest that link the rooms are kept first, so
that the way leads through rooms and not past them.
"""

import math
from collections.abc import Sequence

import numpy as np

from mizmaze.carvers.carving import COVER, USUAL_SIZE, scramble
from mizmaze.errors import TooSmallError, named
from mizmaze.grids import Grid
from mizmaze.grids.cells import ABSENT, OUTSIDE, PASSAGES, E, Links, S, across, open_wall
from mizmaze.grids.geometry import ramps
from mizmaze.grids.search import START, SearchTree, breadth_first, label_regions
from mizmaze.runtime.arrays import Bytes, Ints
from mizmaze.runtime.compiler import helper, kernel
from mizmaze.runtime.random import Random, below
from mizmaze.runtime.sets import union

_TRIES = 300  # For each room. The later tries are for smaller rooms.
_FEW = 5  # With fewer rooms than this, smaller ones make a better level.
_LONGEST = 12


def place_rooms(grid: Grid, count: int, size: tuple[int, int] | None, rng: Random) -> Ints:
    """Return rows of `x, y, width, height` and any sheet. With no `count`, as many as suit."""
    side = min(math.sqrt(COVER * grid.count / count), _LONGEST) if count else 0
    scaled = [(round(0.75 * side), round(1.25 * side))] * (side > USUAL_SIZE[1])
    passages, present = grid.unwalled(), grid.flat.cells()
    down = int(grid.index(0, 1) - grid.index(0, 0))
    for least, most in [size] if size else [*scaled, USUAL_SIZE, (2, 3), (2, 2)]:
        wanted = count or max(round(COVER * grid.count / ((least + most) / 2) ** 2), 2)
        blocks, sizes = np.zeros((wanted, 3), np.int64), (least, most)
        placed = _place(
            blocks, passages.copy(), grid.links, present, grid.sheet_count, down, sizes, rng
        )
        if placed >= (count or (2 if size or least == 2 else _FEW)):
            corners, widths, heights = blocks[np.argsort(blocks[:placed, 0])].T
            x, y, *sheet = grid.positions(corners)
            return np.column_stack([x, y, widths, heights, *sheet])
    others = [f"fewer {named('rooms')}"] * (count > 2)
    others += [f"a smaller {named('room_size')}"] * bool(size)
    raise TooSmallError(
        f"only {placed} of {count or 2} rooms found a place in this {grid.size} dungeon; "
        f"use {' or '.join(['a larger size', *others])}"
    )


@kernel(cost=8)
def _place(
    blocks: Ints,
    free: Bytes,
    links: Links,
    present: Ints,
    sheets: int,
    down: int,
    sizes: tuple[int, int],
    rng: Random,
) -> int:
    """Place rooms at random, a cell apart and on each sheet in turn. Returns how many fit."""
    placed, tries = 0, 0
    while placed < len(blocks) and tries < _TRIES:
        choices = sizes[1] - sizes[0] + 1
        choices -= choices * tries // _TRIES
        width, height = sizes[0] + below(rng, choices), sizes[0] + below(rng, choices)
        corner = present[below(rng, len(present))] + placed % sheets * (len(free) // sheets)
        tries += 1
        if _fits(free, corner, width, height, down):
            for row in range(corner - down, corner + (height + 1) * down, down):
                for cell in range(row - 1, row + width + 1):
                    free[cell] = ABSENT
            for row in range(corner, corner + height * down, down):
                for cell in range(row, row + width):
                    for side in range(4):  # Across a seam too.
                        free[across(links, cell, side)] = ABSENT
            blocks[placed, 0], blocks[placed, 1], blocks[placed, 2] = corner, width, height
            placed, tries = placed + 1, 0
    return placed


@helper
def _fits(free: Bytes, corner: int, width: int, height: int, down: int) -> bool:
    for y in range(height):
        for x in range(width):
            inner = E * (x < width - 1) | S * (y < height - 1)
            if free[corner + y * down + x] & (OUTSIDE | inner) != inner:
                return False
    return True


def room_numbers(grid: Grid, rooms: Sequence[Sequence[int]] | Ints) -> Ints:
    """Return a flat array with the number of each cell's room, from 1, or else 0."""
    numbers = np.zeros(grid.slots, np.int32)
    if len(rooms):
        x, y, width, height, *sheet = np.array(rooms).T
        room, place = ramps(width * height)
        down, over = np.divmod(place, width[room])
        cells = grid.index(x[room] + over, y[room] + down, *(each[room] for each in sheet))
        numbers[cells] = room + 1
    return numbers


def sides_within(grid: Grid, numbers: Ints) -> Bytes:
    """Return a flat array with a bit for each side that two cells of the same number share."""
    within, cells = np.zeros(grid.slots, np.uint8), np.flatnonzero(numbers > 0)
    own = numbers[cells]
    for side in grid.sides:
        within[cells[numbers[grid.neighbors(cells, side)] == own]] |= 1 << side
    return within


def room_walls(grid: Grid, numbers: Ints, rng: Random) -> tuple[Bytes, Bytes]:
    """Return the rooms' walls that never open, and the places for doorways, as flat arrays.

    A side of a room has one place for each separate area of corridors that lies along it.
    """
    cells, inside = np.flatnonzero(numbers > 0), numbers > 0
    walls, doorways = np.zeros((2, grid.slots), np.uint8)
    level = sum(1 << side for side in grid.flat.sides)  # An area may get no stair.
    outside = sides_within(grid, (grid.blank() == 0) & ~inside) & np.uint8(level)
    areas, count = label_regions(outside | inside * np.uint8(ABSENT) | grid.blank(), grid.links)
    scramble(cells, rng)
    for side in grid.flat.sides:
        beyond = areas[grid.neighbors(cells, side)]
        edge, beyond = cells[beyond > 0], beyond[beyond > 0]
        _, firsts = np.unique(numbers[edge] * np.int64(count + 1) + beyond, return_index=True)
        walls[edge] |= 1 << side
        doorways[edge[firsts]] |= 1 << side
        doorways[grid.neighbors(edge[firsts], side)] |= 1 << (side ^ 2)
    return walls & ~doorways, doorways


def join_rooms(grid: Grid, numbers: Ints, carved: Bytes, doorways: Bytes) -> Bytes:
    """Return a dungeon that is a perfect maze if each room counts as a cell."""
    inner = sides_within(grid, numbers)
    offered, cells = carved & ~inner | doorways, grid.blank() | inner
    nearest, tree = nearest_rooms(grid, offered, numbers)
    (one, sides, other), distance = borders(grid, offered, nearest), tree.distances()
    order = np.argsort(distance[one] + distance[other], kind="stable")
    sets = np.arange(numbers.max() + 1, dtype=np.int32)
    _link(one[order], sides[order], nearest, tree.came, sets, cells, grid.links)
    return joined(grid, cells, offered & ~doorways, doorways)


def nearest_rooms(grid: Grid, passages: Bytes, numbers: Ints) -> tuple[Ints, SearchTree]:
    """Return the number of the room that each cell is fewest steps from, and that search."""
    tree, nearest = breadth_first(passages, grid.links, np.flatnonzero(numbers > 0)), numbers.copy()
    tree.spread(nearest)
    return nearest, tree


def borders(grid: Grid, passages: Bytes, numbers: Ints) -> tuple[Ints, Ints, Ints]:
    """Return each passage to a cell of a higher number: its cell, its side and that other cell."""
    found = []
    for side in grid.sides:
        cells = np.flatnonzero(passages & 1 << side != 0)
        others = grid.neighbors(cells, side)
        rising = np.flatnonzero(numbers[cells] < numbers[others])
        found.append((cells[rising], np.full(len(rising), side), others[rising]))
    one, sides, other = map(np.concatenate, zip(*found, strict=True))
    return one, sides, other


@kernel(cost=1)
def _link(
    ones: Ints, sides: Ints, nearest: Ints, came: Bytes, sets: Ints, cells: Bytes, links: Links
) -> None:
    """Take those passages in turn, and dig the corridor through each that links two more rooms."""
    for number in range(len(ones)):
        one = ones[number]
        if union(sets, nearest[one], nearest[across(links, one, sides[number])]):
            other = open_wall(cells, links, one, sides[number])
            while came[one] != START:
                one = open_wall(cells, links, one, came[one])
            while came[other] != START:
                other = open_wall(cells, links, other, came[other])


def joined(grid: Grid, cells: Bytes, *offers: Bytes) -> Bytes:
    """Return the cells with each passage of the offers, taken in turn, that makes no loop."""
    cells, (labels, count) = cells.copy(), label_regions(cells, grid.links)
    sets = np.arange(count + 1, dtype=np.int32)
    for offered in offers:
        _join(offered, labels, sets, cells, grid.links)
    return cells & np.uint8(PASSAGES) | grid.blank()


@kernel(cost=4)
def _join(offered: Bytes, labels: Ints, sets: Ints, cells: Bytes, links: Links) -> None:
    for cell in range(len(cells)):
        if offered[cell] & ~cells[cell] & PASSAGES:
            for side in range(len(links.sides)):
                other = across(links, cell, side)
                if offered[cell] >> side & 1 and union(sets, labels[cell], labels[other]):
                    open_wall(cells, links, cell, side)
