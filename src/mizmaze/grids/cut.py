"""A lattice that is cut by a curve. Its walls stay straight, and run on until they meet that."""

import numpy as np

from mizmaze.grids.base import Grid
from mizmaze.grids.clipping import bar
from mizmaze.grids.curve import Curve
from mizmaze.grids.geometry import lengths
from mizmaze.grids.pieces import Pieces
from mizmaze.grids.regions import RegionLayout, Walls
from mizmaze.grids.trace import united
from mizmaze.runtime.arrays import Bools, Floats, Ints

MOST_CELLS = 400_000  # In a larger silhouette the cells' own edges are too small to be seen.

_MARGIN = 0.28  # Cells by which a silhouette is drawn larger, to leave room round every center.
_NEAR = 0.4  # It is larger still if that takes in all its cells, which would be bumps on it.
_PADDING = 4  # Cells by which the lattice goes on, so that the curve lies within it.
_PIXELS = 700  # Along a silhouette, while its margin and its bridges are joined to it.


class CutLayout(RegionLayout):
    """Each cell is the piece of it that holds its center, with the slivers that are nearest."""

    has_slivers = True

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        assert grid.curve is not None
        padded, moved = grid.padded(_PADDING)
        self._lattice, present = grid.lattice, grid.cells()
        first = present[:1]
        self._shift = padded.lattice.centers(moved(first)) - self._lattice.centers(first)
        floor = grid.curve if grid.ink is not None else _roomy(grid, grid.curve)
        names = np.zeros(padded.slots, int)  # What the grid calls the padded lattice's cells.
        names[moved(present)] = present
        beside = padded.beside(moved(present)[:, None], np.array(padded.sides))
        absent = beside[(names[beside] == 0) & (beside > 0)]
        self._pieces = pieces = Pieces(padded, floor.placed(1, self._shift), absent)
        self._owners = names[pieces.owners(names[pieces.cells] > 0)]
        self._rows = np.full(grid.slots, -1, np.int32)
        self._rows[names[pieces.cells]] = np.arange(len(pieces.cells))
        self._rows[0] = -1
        self._begins, self._ends = pieces.begins - self._shift, pieces.ends - self._shift

        self.listed = self._rows >= 0
        self.edge = pieces.edge.placed(1, -self._shift)
        self.edge_cells = self._owners[pieces.piece_of[pieces.split_at :]]
        self.walls = self._borders(padded)

    def _borders(self, padded: Grid) -> Walls:
        """List the segments between two cells. Those that run on from a gate open with it."""
        pieces, count = self._pieces, len(padded.sides)
        own = np.flatnonzero(pieces.twin_of > np.arange(pieces.split_at))
        one, other = (self._owners[pieces.piece_of[each]] for each in (own, pieces.twin_of[own]))
        own, one, other = own[one != other], one[one != other], other[one != other]
        rows, sides = np.divmod(pieces.side_of[own], count)
        is_gate = (pieces.gates[rows, sides] == own) & (self._rows[one] == rows)
        is_gate &= self._rows[other] == pieces.side_of[pieces.twin_of[own]] // count
        gates = np.where(is_gate, np.arange(len(own)), -1)

        corners = (np.stack([self._begins[own], self._ends[own]]) * 64 + 0.381).astype(int)
        pairs = np.broadcast_to(np.sort(np.c_[one, other]), corners.shape)
        keys = np.dstack([corners, pairs]).reshape(-1, 4)
        joints = np.unique(keys, axis=0, return_inverse=True)[1]
        joints, found = joints.reshape(2, -1), np.full(2 * len(own), -1)
        for _ in range(3):
            np.maximum.at(found, joints, np.broadcast_to(gates, joints.shape))
            gates = found[joints].max(axis=0, initial=-1)
        bends = [padded.lattice.side_bends(pieces.cells, side) for side in padded.sides]
        return Walls(
            np.where(gates >= 0, one[gates], 0),
            sides[gates].astype(np.uint8),
            self._begins[own],
            self._ends[own],
            np.array(bends)[sides, rows],
        )

    def centers(self, cells: Ints) -> Floats:
        found, near = self._lattice.centers(cells), self.listed[cells]
        found[near] = self._pieces.centers[self._rows[cells[near]]] - self._shift
        return found

    def corners(self, cells: Ints, side: int) -> Floats:
        return self._lattice.corners(cells, side)

    def side_ends(self, cells: Ints, side: int) -> tuple[Floats, Floats]:
        begins, ends = self._lattice.side_ends(cells, side)
        gates = np.where(self.listed[cells], self._pieces.gates[self._rows[cells], side], -1)
        cut = gates >= 0
        begins[cut], ends[cut] = self._begins[gates[cut]], self._ends[gates[cut]]
        return begins, ends

    def side_bends(self, cells: Ints, side: int) -> Floats:
        return self._lattice.side_bends(cells, side)

    def regions(self, cells: Ints) -> tuple[Curve, Ints]:
        wanted: Bools = np.isin(self._owners, cells)
        rings = Curve(self._begins[self._pieces.order], self._pieces.counts)
        return rings.only(wanted), self._owners[wanted]

    def clearance(self, cells: Ints) -> Floats:
        return self._pieces.clearance(self.centers(cells) + self._shift)


def _roomy(grid: Grid, curve: Curve) -> Curve:
    """Return a silhouette with its margin, and with any cells and passages that lie outside it."""
    layout, cells, present = grid.lattice, grid.cells(), grid.blank() == 0
    centers = layout.centers(cells)
    outside, margin = cells[~curve.contains(centers)], _MARGIN
    if len(outside) and curve.grown(_NEAR).contains(layout.centers(outside)).all():
        margin += _NEAR
    corners = np.stack([layout.corners(outside, side) for side in grid.sides], axis=1)
    parts = [curve, curve.grown(margin), Curve.of(corners).grown(0.02)]
    for side in grid.sides:
        pairs = present[beyond := grid.beside(cells, side)] & (beyond > cells)
        begins, ends = centers[pairs], layout.centers(beyond[pairs])
        stray = ~curve.contains(begins + (ends - begins) * np.c_[1:4][..., None] / 4).all(axis=0)
        parts += [bar(*each, 0.8, 0.2) for each in zip(begins[stray], ends[stray], strict=True)]
    whole = Curve.joined(parts)
    floor = united(whole, max(_PIXELS / float(lengths(whole.size)), 12))
    return floor.only(abs(floor.areas) > 0.05)
