"""What decides a world, and the lattice on which its regions lie.

Region `(i, j)` has its center at `(SIDE * i, SIDE * j)`, and its four corners half-way to the next
centers, each moved a little at random. Cell `(x, y)` has its top left at the point `(x, y)`.

A closed world keeps only regions 1 to n each way, and stretches the outer ones to its edges.
"""

import functools
from typing import Any, NamedTuple

from mizmaze.grids import Position
from mizmaze.runtime.random import draw, source

SIDE = 256  # At half this, borders and calls take longer than the carving.
JITTER = 64  # How far a corner moves, at most, each way.

X, Y = 0, 1  # The axes.

Address = tuple[int, int]  # Of a region, or of the corner at its top left.


class Area(NamedTuple):
    """A rectangle of cells."""

    x: int
    y: int
    width: int
    height: int

    def overlap(self, other: "Area") -> "Area | None":
        """Return the cells that are in both."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        width = min(self.x + self.width, other.x + other.width) - x
        height = min(self.y + self.height, other.y + other.height) - y
        return Area(x, y, width, height) if width > 0 and height > 0 else None

    def within(self, outer: "Area") -> tuple[slice, slice]:
        """Return where it lies in the `[y, x]` array of an area that holds it."""
        x, y = self.x - outer.x, self.y - outer.y
        return slice(y, y + self.height), slice(x, x + self.width)


class WorldRecipe(NamedTuple):
    """All that a worker needs to build any part of a world."""

    seed: int
    algorithm: str
    size: tuple[int, int] | None = None  # Only a closed world has one.

    def record(self) -> dict[str, Any]:
        """Return what a maze or a store records of where it came from."""
        made = {"algorithm": self.algorithm, "seed": self.seed, "world": "open"}
        if self.size is not None:
            made |= {"world": "closed", "width": self.size[X], "height": self.size[Y]}
        return made

    def last(self, axis: int) -> int:
        """Return the number of a closed world's last region along an axis."""
        assert self.size is not None
        return max((self.size[axis] - SIDE // 2) // SIDE, 1)

    def clip(self, axis: int, number: int) -> int:
        """Return the nearest number that a region has."""
        return number if self.size is None else min(max(number, 1), self.last(axis))

    def edge(self, axis: int, number: int) -> int | None:
        """Return where the edge of the world is, if the corners with that number lie on it."""
        if self.size is None or 1 < number <= self.last(axis):
            return None
        return 0 if number == 1 else self.size[axis]

    def center(self, axis: int, number: int) -> int:
        """Return where the centers of the regions with that number are."""
        if self.size is not None and self.last(axis) == 1:
            return self.size[axis] // 2
        return SIDE * number

    def near(self, area: Area) -> list[Address]:
        """The regions that may have cells in an area. None reaches its neighbors' centers."""

        def numbers(axis: int, first: int, count: int) -> range:
            last = (first + count - 1) // SIDE + 1
            return range(self.clip(axis, first // SIDE), self.clip(axis, last) + 1)

        across, down = numbers(X, area.x, area.width), numbers(Y, area.y, area.height)
        return [(i, j) for i in across for j in down]


def moved(address: Address, axis: int, by: int) -> Address:
    """Return the address that many places along an axis."""
    i, j = address
    return (i + by, j) if axis == X else (i, j + by)


@functools.lru_cache(1024)
def corner(recipe: WorldRecipe, address: Address) -> Position:
    """Return the point at the top left of a region."""
    rng = source(recipe.seed, "corner", *address)
    # A narrow world has no room for a border to make up a difference between its ends.
    reach = JITTER if recipe.size is None else min(JITTER, min(recipe.size) // 4)
    point = []
    for axis, number in enumerate(address):
        inland = SIDE * number - SIDE // 2 + draw(rng, 2 * reach + 1) - reach
        edge = recipe.edge(axis, number)
        point.append(inland if edge is None else edge)
    return point[X], point[Y]
