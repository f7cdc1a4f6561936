"""A layout in which cells are regions of any shape, within a true outline."""

from abc import abstractmethod
from typing import NamedTuple

import numpy as np

from mizmaze.grids.curve import Curve
from mizmaze.grids.geometry import cross, dot, lengths, outward
from mizmaze.grids.layout import Layout
from mizmaze.runtime.arrays import Bools, Bytes, Floats, Ints

DOOR = 0.8  # The width of a door, in cells, where its cell has so much of the outline.


class Walls(NamedTuple):
    """Single walls: whose side each is, where it begins and ends, and its bend.

    One that never opens belongs to the cell 0.
    """

    cells: Ints
    sides: Bytes
    begins: Floats
    ends: Floats
    bends: Floats

    def only(self, which: Bools) -> "Walls":
        """Return some of the walls."""
        return Walls._make(part[which] for part in self)


class Door(NamedTuple):
    """A gap in an outline."""

    segments: list[int]
    middle: Floats
    out: Floats  # The unit direction out through it.
    width: float


class RegionLayout(Layout):
    """A layout that lists the walls of some or all of its cells, since they are not whole sides."""

    roominess = 0.65

    listed: Bools  # In the flat array. Every wall between two of these cells is in `walls`.
    walls: Walls
    edge: Curve  # The outline, in segments that are much shorter than a door.
    edge_cells: Ints  # The cell within each segment, or 0.

    @abstractmethod
    def regions(self, cells: Ints) -> tuple[Curve, Ints]:
        """Return clockwise rings that cover some listed cells, and the cell of each ring."""

    @abstractmethod
    def clearance(self, cells: Ints) -> Floats:
        """Return how far each cell's center is from the outline, up to half a cell."""

    def door(self, cell: int, side: int) -> Door:
        """Return the stretch of a cell's outline that lies most nearly beyond one of its sides."""
        points, following = self.edge.points, self.edge.following
        center = self.centers(np.array([cell]))[0]
        begin, end = (each[0] for each in self.grid.lattice.side_ends(np.array([cell]), side))
        if not len(own := np.flatnonzero(self.edge_cells == cell)):
            return Door([], (begin + end) / 2, outward(end - begin), 0)
        away, out = (points[own] + points[following[own]]) / 2 - center, outward(end - begin)
        misses = abs(cross(out, away)) + 0.2 * lengths(away) + 9 * (dot(out, away) < 0)
        run, before = (
            [int(own[misses.round(6).argmin()])],
            dict(zip(following[own], own, strict=True)),
        )

        def width(run: list[int]) -> float:
            return round(float(lengths(points[following[run[-1]]] - points[run[0]])), 6)

        while width(run) < DOOR - 0.06:
            longer = [[*run, after] for after in [following[run[-1]]] if after in own]
            longer += [[before[run[0]], *run]] if run[0] in before else []
            if not (longer := [each for each in longer if width(each) > width(run) - 0.02]):
                break
            if len(run := longer[len(run) % len(longer)]) >= len(own):
                break
        begin, end = points[run[0]], points[following[run[-1]]]
        return Door(run, (begin + end) / 2, outward(end - begin), width(run))

    def depth(self, door: Door) -> float:
        """Return how far a door must be cut through any ink; infinity if it meets the maze."""
        reach = 3 + 0.04 * float(self.edge.size.max())
        ahead = np.arange(0.05, reach, 0.1)[:, None]
        aside = outward(door.out) * (door.width / 2 + 0.05) * np.linspace(-1, 1, 5)[:, None, None]
        points = door.middle + aside + door.out * ahead
        ink = self.grid.ink
        inked = (ink.contains(points) if ink else np.zeros(points.shape[:2], bool)).any(axis=0)
        depth = ahead[inked].max(initial=0) + 0.1
        blocked = self.edge.contains(points[1:-1, 2 : round(10 * depth) + 15]).any()
        return np.inf if blocked or inked[-1] else round(float(depth), 6)

    def track(self, cells: Ints) -> tuple[Floats, Floats]:
        """Go from each center to the middle of a gate, which is known to be clear."""
        points = np.empty((2 * len(cells) - 1, 2))
        points[::2] = self.centers(cells)
        points[1::2] = np.mean(self.gates(cells[:-1], self.grid.sides_between(cells)), axis=0)
        return points, np.zeros(len(points) - 1)

    def bounds(self) -> tuple[Floats, Floats]:
        return (self.grid.ink or self.edge).bounds
