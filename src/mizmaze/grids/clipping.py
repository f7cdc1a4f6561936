"""Clip one curve by another, as Weiler and Atherton do: change curves wherever the two cross."""

from typing import NamedTuple

import numpy as np

from mizmaze.grids.curve import Curve
from mizmaze.grids.geometry import cross, outward, units
from mizmaze.grids.trace import cycles
from mizmaze.runtime.arrays import Bools, Floats, Ints


class Crossings(NamedTuple):
    """Where segments of two curves cross. A segment is named by the point that begins it."""

    own: Ints
    other: Ints
    along_own: Floats  # From 0 to 1.
    along_other: Floats
    leaves: Bools  # Whether the first curve passes out of the other's inside.


def crossings_of(one: Curve, other: Curve, own: Ints, others: Ints) -> Crossings:
    """Find which of those pairs of segments cross."""
    a, b = one.points[own], one.points[one.following[own]]
    p, q = other.points[others], other.points[other.following[others]]
    at_a, at_b = cross(q - p, a - p), cross(q - p, b - p)
    at_p, at_q = cross(b - a, p - a), cross(b - a, q - a)
    hit = ((at_a > 0) != (at_b > 0)) & ((at_p > 0) != (at_q > 0))
    at_a, at_b, at_p, at_q = at_a[hit], at_b[hit], at_p[hit], at_q[hit]
    return Crossings(own[hit], others[hit], at_a / (at_a - at_b), at_p / (at_p - at_q), at_a > 0)


def split(curve: Curve, segments: Ints, along: Floats) -> tuple[Curve, Ints, Ints]:
    """Add points to some segments. Returns the curve, the new points, and every point's segment."""
    count = len(curve.points)
    segments, along = np.r_[np.arange(count), segments], np.r_[np.zeros(count), along]
    order = np.lexsort((along, segments))
    begins, ends = curve.points[segments], curve.points[curve.following[segments]]
    points = (begins + (ends - begins) * along[:, None])[order]
    counts = np.bincount(curve.ring_of[segments])
    return Curve(points, counts), np.argsort(order)[count:], segments[order]


def bar(begin: Floats, end: Floats, width: float, beyond: float = 0) -> Curve:
    """Return the rectangle round a line, which reaches `beyond` both of its ends."""
    along, aside = units(end - begin) * beyond, outward(end - begin) * width / 2
    begin, end = begin - along, end + along
    return Curve.of([[begin + aside, end + aside, end - aside, begin - aside]])


def without(curve: Curve, rectangle: Curve) -> Curve:
    """Cut a rectangle out of a curve whose rings do not cross, and which it meets."""
    outside, count = rectangle.reversed(), len(curve.points)
    found = crossings_of(curve, outside, *np.divmod(np.arange(4 * count), 4))
    curve, own, _ = split(curve, found.own, found.along_own)
    outside, others, _ = split(outside, found.other, found.along_other)
    others, count = others + len(curve.points), len(curve.points)

    instead = np.arange(count + len(outside.points))
    instead[own], instead[others] = others, own
    order, counts = cycles(instead[np.r_[curve.following, outside.following + count]])
    crossed = np.isin(curve.ring_of, curve.ring_of[own])
    wanted = np.r_[
        ~crossed & ~rectangle.contains(curve.points), np.zeros(len(outside.points), bool)
    ]
    wanted[own] = ~found.leaves
    rings = Curve(np.r_[curve.points, outside.points][order], counts)
    return rings.only(np.bincount(rings.ring_of, wanted[order]) > 0)


def together(curve: Curve, rectangle: Curve) -> Curve:
    """Add a rectangle to such a curve."""
    return without(curve.reversed(), rectangle).reversed()
