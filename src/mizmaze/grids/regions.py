"""A layout in which cells are regions of any shape, within a true outline."""

from abc import abstractmethod
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mizmaze.grids.curve import Curve
from mizmaze.grids.geometry import cross, dot, from_segments, lengths, near_pairs, outward
from mizmaze.grids.layout import Layout
from mizmaze.runtime.arrays import Bools, Bytes, Floats, Ints

DOOR = 0.8  # The width of a door, in cells, where its cell has so much of the outline.
_ROUND_A_PEN = np.array([(x, y) for x in (-0.17, 0, 0.17) for y in (-0.17, 0, 0.17)])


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
    has_slivers = False  # Whether cells take in scraps of others, with walls between those.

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

    def doors(self, cells: Ints, sides: Ints) -> list[Door]:
        """Return the stretch of each cell's outline that lies most nearly beyond its side."""
        begins, ends = self.grid.lattice.gates(cells, sides)
        gates = (begins + ends) / 2, outward(ends - begins)
        return list(map(self._door, cells.tolist(), self.centers(cells), *gates))

    def _door(self, cell: int, center: Floats, gate: Floats, out: Floats) -> Door:
        points, following = self.edge.points, self.edge.following
        if not len(own := np.flatnonzero(self.edge_cells == cell)):
            return Door([], gate, out, 0)
        begins, ends = points[own], points[following[own]]
        away = (begins + ends) / 2 - center
        misses = abs(cross(out, away)) + 0.2 * lengths(away) + 9 * (dot(out, away) < 0)
        widths = lengths(ends - begins[:, None]).round(6).tolist()  # From one segment to another.
        places = {segment: at for at, segment in enumerate(own.tolist())}
        after = {at: places[to] for at, to in enumerate(following[own].tolist()) if to in places}
        before, run = {to: at for at, to in after.items()}, [int(misses.round(6).argmin())]
        while (width := widths[run[0]][run[-1]]) < DOOR - 0.06 and len(run) < len(own):
            longer = [[*run, after[run[-1]]]] if run[-1] in after else []
            longer += [[before[run[0]], *run]] if run[0] in before else []
            longer = [each for each in longer if widths[each[0]][each[-1]] > width - 0.02]
            if not longer:
                break
            run = longer[len(run) % len(longer)]
        begin, end = begins[run[0]], ends[run[-1]]
        return Door(own[run].tolist(), (begin + end) / 2, outward(end - begin), width)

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
        return np.inf if blocked or ahead[-1] < depth else round(float(depth), 6)

    @cached_property
    def doorways(self) -> Bools:
        """By cell and side, whether a wide door can be cut there, through no more than a line."""
        edge, (cells, sides) = self.edge, self.grid.outline
        steps = lengths(edge.points[edge.following] - edge.points) * (edge.areas > 0)[edge.ring_of]
        good = np.bincount(self.edge_cells, steps, self.grid.slots)[cells].round(6) > 0.6
        if self.grid.ink and good.any():
            cells, sides = cells[good], sides[good]
            doors = self.doors(cells, sides)
            middles, outs, widths = (np.array([door[part] for door in doors]) for part in (1, 2, 3))
            gates = np.mean(self.grid.lattice.gates(cells, sides), axis=0)
            inner = middles - 0.3 * outs
            ways = inner + (self.centers(cells) - inner) * np.c_[0:1:5j][..., None]
            good = np.asarray(edge.contains(ways + _ROUND_A_PEN[:, None, None]).all(axis=(0, 1)))
            good &= (widths > 0.66) & (lengths(middles - gates).round(6) < 1)
            begins, ends = self.walls.begins, self.walls.ends
            door, wall = near_pairs(inner, (begins + ends) / 2, 1)
            apart = lengths(from_segments(inner[door], begins[wall], ends[wall])).round(6)
            good[door[apart < 0.27]] = False  # A wall that meets the outline aslant narrows a door.
            depths = np.array([self.depth(door) for door in doors]) + 9 * ~good
            good &= depths < 1.6 * np.sort(depths)[len(depths) // 12] + 0.45  # Never a blocked one.
        found = np.zeros((self.grid.slots, len(self.grid.sides)), bool)
        found[cells[good], sides[good]] = True
        return found

    def track(self, cells: Ints) -> tuple[Floats, Floats]:
        """Go from each center to the middle of a gate, which is known to be clear."""
        points = np.empty((2 * len(cells) - 1, 2))
        points[::2] = self.centers(cells)
        points[1::2] = np.mean(self.gates(cells[:-1], self.grid.sides_between(cells)), axis=0)
        return points, np.zeros(len(points) - 1)

    def bounds(self) -> tuple[Floats, Floats]:
        return (self.grid.ink or self.edge).bounds
