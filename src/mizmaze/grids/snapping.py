"""Put the corners on a grid's edge on its curve, in order, and let them slide along it."""

import numpy as np

from mizmaze.grids.curve import Curve
from mizmaze.grids.geometry import dot, lengths, near_pairs, outward, ramps, units
from mizmaze.grids.mesh import Mesh
from mizmaze.runtime.arrays import Bools, Floats, Ints

_SAMPLES = 0.125  # Cells between the places on the curve that a corner chooses among.
_REACH = 1.7  # The farthest that a corner moves to meet it.
_APART = 0.4  # The least way along it from one corner to the next.


class Snapping:
    """For each node on the rim: whether it is `on` the curve, which `ring`, and how far `along`."""

    on: Bools
    ring: Ints
    along: Floats

    def __init__(self, mesh: Mesh, curve: Curve) -> None:
        self._mesh, self._curve = mesh, curve
        self._pieces = curve.points[curve.following] - curve.points
        self._lengths = np.maximum(lengths(self._pieces), 1e-9)
        self._marks = np.cumsum(self._lengths) - self._lengths  # The way to each point.
        self._firsts = self._marks[np.cumsum(curve.counts) - curve.counts]
        self._rounds = np.bincount(curve.ring_of, self._lengths)
        self._match()
        self._mend_strays()

    def places(self) -> Floats:
        """Return where the nodes are."""
        return self._at(self.ring, self.along)

    def slide(self, moves: Floats) -> None:
        """Make as much of each move as lies along the curve, and keep the nodes in order."""
        ahead = self._at(self.ring, self.along + 0.2) - self._at(self.ring, self.along - 0.2)
        self.along = self.along + dot(moves, ahead / 0.4).clip(-0.3, 0.3)
        for _ in range(2):
            gaps = self._gaps(self._mesh.following)
            push = np.where(gaps > -2, np.maximum(_APART - gaps, 0) / 2, 0)
            self.along += push[self._mesh.preceding] - push

    def stretches(self) -> tuple[Ints, Floats, Floats]:
        """The curve's points between each node and the next: their counts, places and shares."""
        following, rounds = self._mesh.following, self._rounds[self.ring]
        along = self.along % rounds
        order = np.flatnonzero(self.on)[np.lexsort((along[self.on], self.ring[self.on]))]
        rings = np.bincount(self.ring[order])
        next_on_curve = np.full(len(along), -1)
        next_on_curve[order] = order[Curve(np.zeros((len(order), 2)), rings[rings > 0]).following]

        spans = (along[following] - along) % rounds
        first = np.searchsorted(self._marks, self._firsts[self.ring] + along, "right")
        counts = self._curve.counts[self.ring]
        between = (first[following] - first) + counts * (along[following] < along)
        between[next_on_curve != following] = 0
        node, step = ramps(between)
        base = (np.cumsum(self._curve.counts) - self._curve.counts)[self.ring[node]]
        points = base + (first[node] + step - base) % counts[node]
        gone = (self._marks[points] - self._firsts[self.ring[node]] - along[node]) % rounds[node]
        return between, self._curve.points[points], gone / spans[node]

    def _at(self, ring: Ints, along: Floats) -> Floats:
        way = self._firsts[ring] + along % self._rounds[ring]
        piece = np.searchsorted(self._marks, way, "right") - 1
        share = (way - self._marks[piece]) / self._lengths[piece]
        return np.asarray(self._curve.points[piece] + self._pieces[piece] * share[:, None])

    def _match(self) -> None:
        """Take the nearest place that faces the same way, and so is not across a gap or a limb."""
        mesh, corners = self._mesh, self._mesh.places[self._mesh.rim]
        ring, step = ramps(np.ceil(self._rounds / _SAMPLES).astype(int))
        along = step * _SAMPLES
        samples = self._at(ring, along)
        normals = outward(self._at(ring, along + 0.25) - self._at(ring, along - 0.25))
        sides = outward(corners[mesh.following] - corners)
        facing = units(sides + sides[mesh.preceding])

        node, sample = near_pairs(corners, samples, _REACH)
        apart, alike = lengths(corners[node] - samples[sample]), dot(facing[node], normals[sample])
        # A bridge between islands has no curve of its own.
        ashore = np.zeros(len(mesh.places), bool)
        ashore[mesh.begins[self._curve.contains(mesh.centers)]] = True
        fits = np.where(ashore[mesh.rim[node]], alike > 0.1, (alike > 0.6) & (apart < 0.45))
        node, sample = node[fits], sample[fits]
        order = np.lexsort(((apart * apart + 0.6 * (1 - alike))[fits], node))
        matched, best = np.unique(node[order], return_index=True)
        chosen = np.zeros(len(corners), int)
        chosen[matched] = sample[order[best]]
        self.on = np.isin(np.arange(len(corners)), matched)
        self.ring, self.along = ring[chosen], along[chosen]

    def _mend_strays(self) -> None:
        """A node whose two neighbors lie close on the curve belongs between them."""
        following, preceding = self._mesh.following, self._mesh.preceding
        across, before = (
            self._gaps(following[following])[preceding],
            self._gaps(following)[preceding],
        )
        stray = (across > 0) & (across < 4) & ~((before > -0.5) & (before < across + 0.5))
        stray &= ~stray[preceding]
        self.on[stray], self.ring[stray] = True, self.ring[preceding][stray]
        self.along[stray] = (self.along[preceding] + across / 2)[stray]

    def _gaps(self, others: Ints) -> Floats:
        """The shorter way along the curve to each other node, or -infinity if there is none."""
        rounds = self._rounds[self.ring]
        gaps = (self.along[others] - self.along + rounds / 2) % rounds - rounds / 2
        return np.where(self.on & self.on[others] & (self.ring == self.ring[others]), gaps, -np.inf)
