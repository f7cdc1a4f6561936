"""Cut a lattice's cells into pieces by a curve. Only the cells near the curve are looked at."""

from functools import cached_property

import numpy as np

from mizmaze.grids.base import Grid
from mizmaze.grids.clipping import crossings_of, split
from mizmaze.grids.curve import Curve
from mizmaze.grids.geometry import firsts_of, lengths, near_pairs
from mizmaze.grids.trace import cycles
from mizmaze.runtime.arrays import Bools, Floats, Ints

STEP = 0.125  # The longest segment of the curve, in cells.

_ASKEW = 1.37e-5, 0.73e-5  # Keeps the curve's points off the lattice's lines.
_RADIUS = 1.1  # No point of a cell is so far from its center.
_ROOMY = 0.5  # More clearance than this is of no use.
# The places within a cell to which its center may move.
_MOVES = np.array([(x, y) for x in range(-2, 3) for y in range(-2, 3) if x * x + y * y < 6]) * 0.078


class Pieces:
    """The pieces of a full lattice that lie inside a curve.

    Each is a cycle of segments, which lie along the cells' sides and then along the curve. A cell's
    main piece is the one that holds its center. Arrays by cell follow the order of `cells`.
    """

    def __init__(self, lattice: Grid, floor: Curve, more: Ints | None = None) -> None:
        """Cut the cells that are near the curve, and list any `more` as pieces too."""
        self.lattice, self.floor = lattice, floor.placed(1, _ASKEW).divided(STEP)
        every, layout, count = lattice.cells(), lattice.lattice, len(lattice.sides)
        cut = every[near_pairs(self.floor.points[::3], layout.centers(every), _RADIUS + 0.2)[1]]
        cut = cut if more is None else np.r_[cut, more]
        beside = lattice.beside(np.unique(cut)[:, None], np.arange(count))
        self.cells = cells = np.intersect1d(np.r_[cut, beside.ravel()], every)
        corners = np.stack([layout.corners(cells, side) for side in lattice.sides], axis=1).round(7)
        sides = Curve(corners.reshape(-1, 2), np.full(len(cells), count))

        # Each side of a cell has a twin in the cell beyond, if that is among them too.
        beyond = lattice.beside(cells[:, None], np.arange(count)).ravel()
        backs = np.stack([lattice.ways_back(cells, side) for side in lattice.sides], axis=1).ravel()
        twins = np.where(np.isin(beyond, cells), np.searchsorted(cells, beyond) * count + backs, -1)
        once = np.flatnonzero(twins > np.arange(len(twins)))
        middles = (sides.points[once] + sides.points[sides.following[once]]) / 2
        near, segments = near_pairs(middles, self.floor.points, _RADIUS)
        found = crossings_of(sides, self.floor, once[near], segments)

        along = np.r_[found.along_own, 1 - found.along_own]
        sides, added, self.side_of = split(sides, np.r_[found.own, twins[found.own]], along)
        self.edge, on_edge, _ = split(self.floor, found.other, found.along_other)
        self.split_at = first = len(sides.points)  # Later segments lie along the curve.
        leaving, entering = np.where(found.leaves, added.reshape(2, -1), added.reshape(2, -1)[::-1])
        following = np.r_[sides.following, self.edge.following + first]
        instead = np.arange(len(following))
        instead[np.r_[leaving, on_edge + first, entering]] = np.r_[
            on_edge + first, entering, leaving
        ]
        self.order, self.counts = cycles(instead[following])
        self.begins = np.r_[sides.points, self.edge.points]
        self.ends = self.begins[following]

        self.piece_of = np.repeat(np.arange(len(self.counts)), self.counts)[np.argsort(self.order)]
        self.row_of = np.full(len(self.counts), -1)  # Of each piece's cell.
        self.row_of[self.piece_of[:first]] = self.side_of // count
        whole = ~np.isin(self.row_of, self.side_of[added] // count) & (self.row_of >= 0)
        self.inside = whole & floor.contains(self.centers[self.row_of])
        self.inside[self.piece_of[on_edge + first]] = True

        # A twin's segments come in the opposite order.
        starts, twin = np.searchsorted(self.side_of, np.arange(len(twins) + 1)), twins[self.side_of]
        place = np.arange(first) - starts[self.side_of]
        self.twin_of = np.where(twin >= 0, starts[twin + 1] - 1 - place, -1)

    def clearance(self, points: Floats) -> Floats:
        """Return how far inside the curve each point is, up to half a cell."""
        flat = points.reshape(-1, 2)
        point, other = near_pairs(flat, self.floor.points, _ROOMY)
        found = np.full(len(flat), _ROOMY)
        np.minimum.at(found, point, lengths(flat[point] - self.floor.points[other]))
        return np.asarray((found * self.floor.contains(flat)).reshape(points.shape[:-1]).round(6))

    @cached_property
    def centers(self) -> Floats:
        """The place near each cell's middle that has the most room."""
        centers = self.lattice.lattice.centers(self.cells).round(7)
        near = np.unique(near_pairs(centers, self.floor.points, _ROOMY)[0])
        merits = self.clearance(centers[near, None] + _MOVES) - 0.3 * lengths(_MOVES)
        centers[near] += _MOVES[merits.round(6).argmax(axis=1)]
        return centers

    @cached_property
    def main(self) -> Bools:
        """Whether each piece holds its cell's center, and so is crossed by a ray from there."""
        centers = self.centers[self.row_of[self.piece_of]] + 1e-4
        (x, y), (next_x, next_y) = (self.begins - centers).T, (self.ends - centers).T
        crosses = ((y > 0) != (next_y > 0)) & ((x * next_y > next_x * y) == (next_y > y))
        return np.asarray(self.inside & (np.bincount(self.piece_of, crosses) % 2 == 1))

    @cached_property
    def gates(self) -> Ints:
        """By cell and side, the longest segment that joins two main pieces, or -1."""
        main = self.main[self.piece_of]
        good = np.flatnonzero(main[: self.split_at] & (main[self.twin_of] | (self.twin_of < 0)))
        # Two segments of one length must not be chosen differently from their two sides.
        merits = lengths(self.ends - self.begins)[good].round(6)
        ties = np.minimum(good, self.twin_of[good]) * 1e-13
        best = good[firsts_of(self.side_of[good], merits + ties)]
        gates = np.full(len(self.cells) * len(self.lattice.sides), -1)
        gates[self.side_of[best]] = best
        return gates.reshape(len(self.cells), -1)

    def owners(self, present: Bools) -> Ints:
        """Give each piece to a cell, or to 0. A sliver joins the piece that it touches most."""
        cells = self.cells[self.row_of]
        owners = np.where(self.main & present[self.row_of], cells, 0)
        shared = np.flatnonzero((self.twin_of >= 0) & self.inside[self.piece_of[: self.split_at]])
        pieces, others = self.piece_of[shared], self.piece_of[self.twin_of[shared]]
        widths = lengths(self.ends - self.begins)[shared].round(6)
        while len(due := np.flatnonzero((owners[pieces] == 0) & (owners[others] > 0))):
            due = due[widths[due] >= min(widths[due].max(), 0.9) / 2]  # Wide ways go first.
            due = due[firsts_of(pieces[due], widths[due] + self.main[others[due]] / 4)]
            owners[pieces[due]] = owners[others[due]]
        return owners
