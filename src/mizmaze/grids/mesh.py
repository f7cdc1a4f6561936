"""The cells near a grid's edge as a mesh, whose nodes are the corners that they share."""

import numpy as np

from mizmaze.grids.base import Grid
from mizmaze.grids.cells import ABSENT
from mizmaze.grids.geometry import lengths, sums
from mizmaze.runtime.arrays import Floats, Ints

_DEPTH = 4  # How many cells in from the edge.


class Mesh:
    """The mesh. Arrays are `[row, side]`, where a row is a cell's place in `cells`."""

    def __init__(self, grid: Grid) -> None:
        self.cells, blank = _near_edge(grid), grid.blank()
        cells, lattice, count = self.cells, grid.lattice, len(grid.sides)
        # Rounding makes the sines of a round grid the same on every machine.
        corners = np.stack([lattice.corners(cells, side) for side in grid.sides], axis=1).round(7)
        self.is_square = lattice.square_corners
        self.centers = lattice.centers(cells).round(7)
        beyond = np.stack([grid.neighbors(cells, side) for side in grid.sides], axis=1)
        backs = np.stack([grid.ways_back(cells, side) for side in grid.sides], axis=1)
        rows = np.searchsorted(cells, beyond).clip(max=len(cells) - 1)

        self.real = lengths(np.roll(corners, -1, axis=1) - corners) > 1e-6
        self.inner = blank[beyond] != ABSENT
        self.edge = self.real & ~self.inner
        # A cell's only side on the edge may become a door, unless it is the bottom of a notch.
        facing = np.bincount(beyond[self.edge], minlength=grid.slots)[beyond]
        notch = (facing > count // 2) & (grid.masked(None).blank()[beyond] != ABSENT)
        self.gates = self.inner | (self.edge & ~notch & (self.edge.sum(axis=1) == 1)[:, None])
        shared = self.inner & (cells[rows] == beyond)

        # Corners are one node only by way of shared sides, so cells that just touch can part.
        own = np.arange(shared.size).reshape(shared.shape)
        one = np.r_[own[shared], own[~self.real]]
        other = np.r_[(rows * count + (backs + 1) % count)[shared], np.roll(own, -1, 1)[~self.real]]
        firsts, nodes = np.unique(_components(own.size, one, other), return_inverse=True)
        self.places = corners.reshape(-1, 2)[firsts]
        self.begins = nodes.reshape(shared.shape)
        self.ends = np.roll(self.begins, -1, axis=1)

        self.fixed = np.zeros(len(firsts), bool)
        self.fixed[np.r_[self.begins[self.inner & ~shared], self.ends[self.inner & ~shared]]] = True
        # The nodes on the edge. Each begins one side of it, which has the same number.
        self.rim = self.begins[self.edge]
        numbers = np.zeros(len(firsts), int)
        numbers[self.rim] = np.arange(len(self.rim))
        self.following = numbers[self.ends[self.edge]]
        self.preceding = np.argsort(self.following)

        self._from = np.r_[self.begins[self.real], self.ends[self.edge]]
        self._to = np.r_[self.ends[self.real], self.rim]
        self._degrees = np.bincount(self._to)[:, None]

    def averaged(self, vectors: Floats) -> Floats:
        """Return, for each node, the mean of its neighbors' vectors."""
        return np.asarray(sums(self._to, vectors[self._from], len(vectors)) / self._degrees)


def _near_edge(grid: Grid) -> Ints:
    present = grid.blank() == 0
    cells = np.flatnonzero(present)
    taken = np.zeros(len(present), bool)
    for side in grid.sides:
        taken[cells[grid.faces(cells, side, grid.blank())]] = True
    for _ in range(_DEPTH - 1):
        cells = np.flatnonzero(taken)
        for side in grid.sides:
            taken[grid.neighbors(cells, side)] = True
        taken &= present
    return np.flatnonzero(taken)


def _components(count: int, one: Ints, other: Ints) -> Ints:
    """For each item, the lowest that a chain of those pairs links it to. The chains are short."""
    lowest = np.arange(count)
    while (lowest[one] != lowest[other]).any():
        np.minimum.at(lowest, one, lowest[other])
        np.minimum.at(lowest, other, lowest[one])
    return lowest
