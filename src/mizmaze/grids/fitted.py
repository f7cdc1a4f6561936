"""A layout whose edge is a true curve. The maze is the same; only the corners of its cells move.

The corners on the edge go to the curve, and their moves spread inward. Where that would pinch a
passage or cross a wall, the corners there give way, by steps, towards the lattice, which is sound.
"""

import numpy as np

from mizmaze.grids.base import Grid
from mizmaze.grids.clearance import Clearance, Pieces, crossed, pieces_of
from mizmaze.grids.geometry import dot, lengths, ramps
from mizmaze.grids.layout import Layout
from mizmaze.grids.mesh import Mesh
from mizmaze.grids.snapping import Snapping
from mizmaze.runtime.arrays import Bools, Floats, Ints

_SPREADINGS, _EASINGS = 12, 14  # Rounds.
_TIGHT = 5  # A radius, in cells.
_STEPS = 8  # From the curve back to the lattice.


class FittedLayout(Layout):
    """The lattice's layout, but for the cells near the edge."""

    roominess = 0.65

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        assert grid.curve is not None
        self._lattice, self._mesh = grid.lattice, Mesh(grid)
        fitting = _Fitting(self._mesh, Snapping(self._mesh, grid.curve))
        self._places, self._centers, self._between = fitting.sound()
        edge = np.r_[self._places[self._mesh.rim], self._between]
        self._bounds = edge.min(axis=0), edge.max(axis=0)
        self._counts = np.zeros(self._mesh.edge.shape, int)
        self._counts[self._mesh.edge] = fitting.counts
        self._firsts = (np.cumsum(self._counts) - self._counts.ravel()).reshape(self._counts.shape)

    def moved(self, cells: Ints) -> tuple[Bools, Ints]:
        """Return which of the cells are near the edge, and the rows of those."""
        rows = np.searchsorted(self._mesh.cells, cells).clip(max=len(self._mesh.cells) - 1)
        near = self._mesh.cells[rows] == cells
        return near, rows[near]

    def centers(self, cells: Ints) -> Floats:
        found, (near, rows) = self._lattice.centers(cells), self.moved(cells)
        found[near] = self._centers[rows]
        return found

    def corners(self, cells: Ints, side: int) -> Floats:
        found, (near, rows) = self._lattice.corners(cells, side), self.moved(cells)
        found[near] = self._places[self._mesh.begins[rows, side]]
        return found

    def side_bends(self, cells: Ints, side: int) -> Floats:
        found, (near, rows) = self._lattice.side_bends(cells, side), self.moved(cells)
        mesh = self._mesh
        moves = lengths(self._places - mesh.places)
        moved = np.maximum(moves[mesh.begins[rows, side]], moves[mesh.ends[rows, side]]) > 0.02
        # Clearance is measured from chords, and a tight arc strays too far from its own.
        found[near] *= mesh.inner[rows, side] & ~(moved & (abs(found[near]) < _TIGHT))
        return found

    def side_curves(self, cells: Ints, side: int) -> tuple[Ints, Floats]:
        counts, (near, rows) = np.zeros(len(cells), int), self.moved(cells)
        counts[near] = self._counts[rows, side]
        row, step = ramps(counts[near])
        return counts, self._between[self._firsts[rows[row], side] + step]

    def track(self, cells: Ints) -> tuple[Floats, Floats]:
        """Go along the spokes, which are known to be clear."""
        points = np.empty((2 * len(cells) - 1, 2))
        points[::2] = self.centers(cells)
        points[1::2] = np.mean(self.gates(cells[:-1], self.grid.sides_between(cells)), axis=0)
        return points, np.zeros(len(points) - 1)

    def bounds(self) -> tuple[Floats, Floats]:
        return self._bounds


def straying(grid: Grid) -> float:
    """Return the farthest that a small grid's edge lies from its curve, in cells."""
    assert grid.curve is not None
    (cells, sides), begins = grid.outline, grid.curve.points
    between = (grid.layout.side_curves(cells[sides == side], side)[1] for side in grid.sides)
    offsets = np.concatenate([grid.layout.gates(cells, sides)[0], *between])[:, None] - begins
    pieces = begins[grid.curve.following] - begins
    shares = (dot(offsets, pieces) / dot(pieces, pieces).clip(min=1e-9)).clip(0, 1)
    return round(float(lengths(offsets - shares[..., None] * pieces).min(axis=1).max()), 3)


class _Fitting:
    """The nodes' moves, from the lattice to where they would best lie."""

    def __init__(self, mesh: Mesh, snapping: Snapping) -> None:
        self._mesh, self._snapping, self._clearance = mesh, snapping, Clearance(mesh)
        self._moves = np.zeros_like(mesh.places)
        corners = smooth = mesh.places[mesh.rim]
        for _ in range(0 if mesh.is_square else 2):
            smooth = (smooth[mesh.preceding] + 2 * smooth + smooth[mesh.following]) / 4
        self._smoothing = smooth - corners  # Straightens a bridge, which has no curve of its own.

        self._nudge(np.zeros_like(self._moves))
        for _ in range(_SPREADINGS):
            self._nudge(0.8 * (mesh.averaged(self._moves) - self._moves))
        rows = np.arange(len(mesh.cells))
        for _ in range(_EASINGS):
            if not len(rows := self._ease(rows)):
                break
        self.counts, self._curved, self._shares = snapping.stretches()

    def _nudge(self, pulls: Floats) -> None:
        mesh, snapping = self._mesh, self._snapping
        self._moves += pulls * ~mesh.fixed[:, None]
        snapping.slide(pulls[mesh.rim])
        snapped = snapping.places() - mesh.places[mesh.rim]
        beside = self._moves[mesh.rim[mesh.preceding]] + self._moves[mesh.rim[mesh.following]]
        free = beside / 2 if mesh.is_square else self._smoothing
        self._moves[mesh.rim] = np.where(snapping.on[:, None], snapped, free)

    def _ease(self, rows: Ints) -> Ints:
        """Push apart the sides of any of those cells that are pinched. Returns the cells moved."""
        mesh, places = self._mesh, self._mesh.places + self._moves
        pieces = pieces_of(mesh, places, *self._snapping.stretches()[:2])
        pieces = pieces.only(np.isin(pieces.rows, rows, kind="table"))
        centers = self._clearance.centers(pieces, places)
        if not self._clearance.pinching(pieces, places, centers).any():
            return rows[:0]
        pushes = self._clearance.pushes(pieces, places, centers)
        self._nudge(1.3 * pushes)
        return np.flatnonzero(
            (mesh.places + self._moves != places).any(axis=1)[mesh.begins].any(axis=1)
        )

    def sound(self) -> tuple[Floats, Floats, Floats]:
        """Return the nodes, the centers and the points between nodes, once none is at fault."""
        mesh, clearance = self._mesh, self._clearance
        pulls, bulges = np.full(len(mesh.places), _STEPS), np.full(mesh.edge.shape, _STEPS)
        side = np.repeat(np.arange(len(self.counts)), self.counts)

        def chords(places: Floats) -> Floats:
            begins, ends = places[mesh.rim[side]], places[mesh.rim[mesh.following[side]]]
            return np.asarray(begins + (ends - begins) * self._shares[:, None])

        offsets = self._curved - chords(mesh.places + self._moves)
        while True:
            places = mesh.places + self._moves * (pulls / _STEPS)[:, None]
            between = chords(places) + offsets * (bulges[mesh.edge][side] / _STEPS)[:, None]
            pieces = pieces_of(mesh, places, self.counts, between)
            centers = clearance.centers(pieces, places)
            faults = clearance.pinching(pieces, places, centers)
            if not faults.any():
                faults = crossed(pieces, mesh.edge[pieces.rows, pieces.sides])
            if not self._give_way(pieces.only(faults), pulls, bulges):
                return places, centers, between

    def _give_way(self, faulty: Pieces, pulls: Ints, bulges: Ints) -> bool:
        """Take a step towards the lattice. Says whether there was one to take."""
        nodes, sides = self._mesh.begins[faulty.rows], (faulty.rows, faulty.sides)
        possible = pulls[nodes].any() or bulges[sides].any()
        pulls[nodes] = np.maximum(pulls[nodes] - 1, 0)
        bulges[sides] = np.maximum(bulges[sides] - 1, 0)
        return bool(possible)
