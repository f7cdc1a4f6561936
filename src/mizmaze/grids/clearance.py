"""Whether cells that have been moved are still sound: no passage pinched, and no wall crossed.

A spoke runs from a cell's center to the middle of a side that may be open. If every spoke keeps
clear of the cell's other sides, then whichever walls stand, there is room to pass along the spokes.
"""

from typing import NamedTuple

import numpy as np

from mizmaze.grids.geometry import (
    cross,
    crossing,
    dot,
    from_segments,
    lengths,
    near_pairs,
    ramps,
    sums,
    units,
)
from mizmaze.grids.mesh import Mesh
from mizmaze.runtime.arrays import Bools, Floats, Ints

_WALLS = (
    0.085  # So that half of the width is left between walls' faces, and not just their middles.
)
_SPARE = 1.15  # Pushing aims for this many times the least room.


class Pieces(NamedTuple):
    """The straight pieces of cells' sides."""

    rows: Ints
    sides: Ints
    begins: Floats
    ends: Floats

    def only(self, which: Bools) -> "Pieces":
        """Return some of them."""
        return Pieces(*(part[which] for part in self))


def pieces_of(mesh: Mesh, places: Floats, counts: Ints, between: Floats) -> Pieces:
    """Return all sides, where those on the edge pass through so many points between their nodes."""
    extra = np.zeros(mesh.real.shape, int)
    extra[mesh.edge] = counts
    rows, sides = np.nonzero(mesh.real)
    side, step = ramps(extra[mesh.real] + 1)
    rows, sides = rows[side], sides[side]
    begins, ends = places[mesh.begins[rows, sides]], places[mesh.ends[rows, sides]]
    begins[step > 0] = ends[step < extra[rows, sides]] = between
    return Pieces(rows, sides, begins, ends)


class Clearance:
    """Holds cells to half of the room that they have on the lattice."""

    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        plain = pieces_of(mesh, mesh.places, np.zeros(len(mesh.rim), int), np.zeros((0, 2)))
        self._usual = np.full((2, len(mesh.cells)), np.inf)
        for usual, room in zip(
            self._usual, self._room(plain, mesh.places, mesh.centers), strict=True
        ):
            np.minimum.at(usual, plain.rows, room)
        self._least = np.minimum(self._usual / 2 + _WALLS, self._usual * 0.99)

    def centers(self, pieces: Pieces, places: Floats) -> Floats:
        """Return a point in each cell that has these pieces, well away from its sides."""
        mesh = self._mesh
        moves = (places - mesh.places)[mesh.begins] * mesh.real[..., None]
        centers = mesh.centers + moves.sum(axis=1) / mesh.real.sum(axis=1)[:, None]
        usual = 0.9 * self._usual[0, pieces.rows]
        for _ in range(4):
            away = from_segments(centers[pieces.rows], pieces.begins, pieces.ends)
            crowding = np.maximum(usual - lengths(away), 0)
            weights = np.bincount(pieces.rows, crowding, len(centers))[:, None] + 1e-9
            pushes = units(away) * (crowding * crowding)[:, None]
            centers += 0.7 * sums(pieces.rows, pushes, len(centers)) / weights
        return np.asarray(centers)

    def pinching(self, pieces: Pieces, places: Floats, centers: Floats) -> Bools:
        """Return which pieces come too near to their cell's center or to one of its spokes."""
        room = np.array(self._room(pieces, places, centers))
        inner = self._mesh.inner[pieces.rows, pieces.sides]
        turned = cross(pieces.ends - pieces.begins, centers[pieces.rows] - pieces.begins) <= 0
        return np.asarray((room < self._least[:, pieces.rows]).any(axis=0) | (inner & turned))

    def pushes(self, pieces: Pieces, places: Floats, centers: Floats) -> Floats:
        """Return, for each node, a move that gives more room where there is too little."""
        mesh, (rows, sides, begins, ends) = self._mesh, pieces
        away = from_segments(centers[rows], begins, ends)
        on_sides = (
            -units(away) * np.maximum(_SPARE * self._least[0, rows] - lengths(away), 0)[:, None]
        )
        piece, gate, apart = self._from_spokes(pieces, places, centers)
        lacking = np.maximum(_SPARE * self._least[1, rows[piece]] - lengths(apart), 0)
        on_gates = units(apart) * lacking[:, None]
        at = np.r_[rows, rows[piece], rows[piece]], np.r_[sides, sides[piece], gate]
        moves = np.r_[on_sides, -on_gates, on_gates]
        nodes, moves = np.r_[mesh.begins[at], mesh.ends[at]], np.r_[moves, moves]
        # A curved side has many pieces, which should not count for more than a straight one.
        weights = lengths(moves)
        total = np.bincount(nodes, weights, len(places))[:, None] + 1e-9
        return np.asarray(sums(nodes, moves * weights[:, None], len(places)) / total)

    def _room(self, pieces: Pieces, places: Floats, centers: Floats) -> tuple[Floats, Floats]:
        at_center = lengths(from_segments(centers[pieces.rows], pieces.begins, pieces.ends))
        piece, _, apart = self._from_spokes(pieces, places, centers)
        at_spokes = at_center.copy()
        np.minimum.at(at_spokes, piece, lengths(apart))
        return at_center, at_spokes

    def _from_spokes(
        self, pieces: Pieces, places: Floats, centers: Floats
    ) -> tuple[Ints, Ints, Floats]:
        """Each piece and spoke of a cell: the piece, the spoke's side, and the way between."""
        mesh, (rows, sides, begins, ends) = self._mesh, pieces
        others = np.arange(mesh.inner.shape[1]) != sides[:, None]
        piece, gate = np.nonzero(mesh.gates[rows] & others)
        rows, begins, ends = rows[piece], begins[piece], ends[piece]
        gates = (places[mesh.begins[rows, gate]] + places[mesh.ends[rows, gate]]) / 2
        ways = np.stack(
            [
                from_segments(gates, begins, ends),
                -from_segments(begins, centers[rows], gates),
                -from_segments(ends, centers[rows], gates),
            ]
        )
        ways *= ~crossing(begins, ends, centers[rows], gates)[:, None]
        return piece, gate, ways[dot(ways, ways).argmin(axis=0), np.arange(len(piece))]


def crossed(pieces: Pieces, on_edge: Bools) -> Bools:
    """Return which pieces cross one of the edge, or are such a one."""
    along = pieces.ends - pieces.begins
    parts = np.ceil(lengths(along) / 0.5).astype(int)
    piece, part = ramps(parts)
    middles = pieces.begins[piece] + along[piece] * ((part + 0.5) / parts[piece])[:, None]
    one, other = near_pairs(middles[on_edge[piece]], middles, 0.5)
    one, other = piece[on_edge[piece]][one], piece[other]
    hit = crossing(pieces.begins[one], pieces.ends[one], pieces.begins[other], pieces.ends[other])
    return np.isin(np.arange(len(parts)), np.r_[one[hit], other[hit]])
