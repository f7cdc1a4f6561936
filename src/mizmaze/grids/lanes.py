"""The middle lines of rings that follow a curve, cut into a stretch for each cell."""

from typing import NamedTuple

import numpy as np

from mizmaze.grids.curve import Curve
from mizmaze.grids.geometry import from_segments, lengths, near_pairs, ramps, units
from mizmaze.grids.trace import trace
from mizmaze.runtime.arrays import Floats, Ints

DETAIL, MARGIN = 8, 2  # Pixels to a cell, and cells round the grid.

_ROOM = 0.35  # Half the width of the narrowest ring. A thinner core joins the ring round it.
_LENGTHS = np.array([1.2, 1])  # Of a cell, in rings by turns, so that they never stay out of step.
_SAMPLES = 11  # Points along a stretch.


class Lanes(NamedTuple):
    """Each cell's ring, and the points along its middle."""

    rings: Ints
    points: Floats

    @property
    def centers(self) -> Floats:
        """The middle point of each."""
        return self.points[:, _SAMPLES // 2]


class Field:
    """The distance field of a curve, on a raster that covers a grid."""

    def __init__(self, curve: Curve, width: int, height: int) -> None:
        self.edge = curve.divided(0.08)
        self.shape = (height + 2 * MARGIN) * DETAIL, (width + 2 * MARGIN) * DETAIL
        self.places = (np.indices(self.shape)[::-1].reshape(2, -1).T + 0.5) / DETAIL - MARGIN
        self.inside, self._sites = curve.contains(self.places), self.nearest(self.edge.points)
        self._before = np.argsort(self.edge.following)
        self.depth = lengths(self.away(self.places, np.arange(len(self.places)))) * self.inside

    def pixels(self, points: Floats) -> Ints:
        """Return the pixel that holds each point."""
        x, y = np.moveaxis(((points + MARGIN) * DETAIL).astype(int), -1, 0)
        return np.asarray(y * self.shape[1] + x)

    def nearest(self, points: Floats) -> Ints:
        """Return the point that is nearest to each pixel, by Danielsson's sweeps."""
        found = np.full(self.shape, -1)
        np.maximum.at(found.ravel(), self.pixels(points), np.arange(len(points)))
        xs, ys = np.r_[points, [(1e6, 1e6)]].T.copy()
        planes = [found, *self.places.T.reshape(2, *self.shape)]
        for sites, x, y in planes, [each.T for each in planes]:
            along = np.arange(sites.shape[1])
            beside = (along + np.c_[-1:2]).clip(0, along[-1])
            for step in 1, -1:
                for row in range(1, len(sites) - 1)[::step]:
                    tried = np.vstack([sites[row], sites[row - step][beside]])
                    across, down = xs[tried] - x[row], ys[tried] - y[row]
                    sites[row] = tried[(across * across + down * down).argmin(axis=0), along]
        return found.ravel()

    def away(self, points: Floats, pixels: Ints) -> Floats:
        """Return the way to each point from the part of the curve that is nearest to a pixel."""
        sites, edge = self._sites[pixels], self.edge
        ends = edge.points[self._before[sites]], edge.points[edge.following[sites]]
        return from_segments(points, *ends)

    def ring_at(self, points: Floats) -> Ints:
        """Return the ring of the curve that is nearest to each point."""
        return np.asarray(self.edge.ring_of[self._sites[self.pixels(points)]])

    def rise(self, points: Floats) -> Floats:
        """Return the way to each point from the curve."""
        corners = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)])[:, None] / (2 * DETAIL)
        ways = self.away(points, self.pixels(points + corners))
        return np.asarray(ways[lengths(ways).argmin(axis=0), np.arange(len(points))])

    def lanes(self) -> Lanes:
        """Return the stretches, ring by ring from the outline inward."""
        depth = self.depth + (1 - self.depth).clip(min=0) / 12  # Or pixels would miss a gap.
        # A triangle wave of the depth crosses a half at every ring, so one tracing finds them all.
        wave = abs((depth - _ROOM + 1.5) % 2 - 1).reshape(self.shape)
        loops = trace(wave, 0.04).placed(1 / DETAIL, -MARGIN).divided(0.1)
        points = loops.points.copy()
        rings = depth[self.pixels(points[np.cumsum(loops.counts) - 1])].astype(int)
        for _ in range(4):  # Uphill to the ring's middle, or to the ridge where it is narrow.
            rise = self.rise(points)
            moved = points + units(rise) * (0.5 - lengths(rise) % 1).clip(0, 0.06)[:, None]
            higher = lengths(self.rise(moved)) > lengths(rise)
            points[higher] = moved[higher]

        steps = lengths(points[loops.following] - points) + 1e-9
        totals, before = np.bincount(loops.ring_of, steps), np.cumsum(steps) - steps
        counts = np.rint(totals / _LENGTHS[rings % 2]).astype(int).clip(min=1)
        loop, place = ramps(counts)
        shares = (place[:, None] + (np.arange(_SAMPLES) + 0.5) / _SAMPLES) / counts[loop, None]
        gone = (np.cumsum(totals) - totals)[loop, None] + shares * totals[loop, None]
        at = np.searchsorted(before, gone) - 1
        onward = units(points[loops.following[at]] - points[at])
        samples = (points[at] + onward * (gone - before[at])[..., None]).round(6)
        order = np.argsort(rings[loop], kind="stable")
        return _spaced(Lanes(rings[loop][order], samples[order]))


def _spaced(lanes: Lanes) -> Lanes:
    """Drop each stretch that crowds an earlier one, as where a ring doubles back on itself."""
    one, other = near_pairs(lanes.centers, lanes.centers, 1.6)
    one, other = one[other < one], other[other < one]
    apart = lengths(lanes.points[other] - lanes.centers[one, None])
    is_abreast = ~np.isin(apart.argmin(axis=1), (0, _SAMPLES - 1))
    crowds = np.where(is_abreast, apart.min(axis=1), apart[:, _SAMPLES // 2]) < 2 * _ROOM
    # The outer ring passes a gap twice, and only one of its lanes may go through.
    outer = np.flatnonzero(lanes.rings[one] == 0)
    apart = lengths(lanes.points[one[outer], :, None] - lanes.points[other[outer], None])
    runs_on = np.minimum(apart[:, 0, -1], apart[:, -1, 0]) < 0.12
    crowds[outer] |= ~runs_on & (apart.min(axis=(1, 2)) < 0.55)
    kept = np.ones(len(lanes.rings), bool)
    for later, earlier in zip(one[crowds].tolist(), other[crowds].tolist(), strict=True):
        kept[later] &= not kept[earlier]
    return Lanes(lanes.rings[kept], lanes.points[kept])
