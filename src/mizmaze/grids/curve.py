"""Closed curves: the true outlines of shapes, letters and pictures.

A curve decides which cells a maze has, so all that is done with one must round alike on every
machine. That rules out matrix products and trigonometry, and leaves arithmetic and square roots.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from mizmaze.grids.geometry import cross, dot, lengths, outward, ramps
from mizmaze.runtime.arrays import Bools, Floats, Ints

_LINES_TO_A_CELL, _LINES_TO_A_PIXEL = 16, 4  # Of the scan lines that find the inside.


@dataclass(frozen=True, eq=False)
class Curve:
    """Rings of straight pieces. They run clockwise on the page, except round a hole."""

    points: Floats
    counts: Ints  # How many of the points each ring has.

    @classmethod
    def of(cls, rings: Iterable[ArrayLike]) -> "Curve":
        """Return the curve with those rings, each given as rows of `(x, y)`."""
        arrays = [np.asarray(ring, float) for ring in rings]
        return cls(np.concatenate([np.zeros((0, 2)), *arrays]), np.array([*map(len, arrays)], int))

    @classmethod
    def joined(cls, curves: Iterable["Curve"]) -> "Curve":
        """Return all those curves together."""
        return cls.of(ring for curve in curves for ring in curve.rings())

    def rings(self) -> list[Floats]:
        """Return each ring's points."""
        return np.split(self.points, np.cumsum(self.counts))[:-1]

    @cached_property
    def ring_of(self) -> Ints:
        """The ring of each point."""
        return np.repeat(np.arange(len(self.counts)), self.counts)

    @cached_property
    def following(self) -> Ints:
        """The next point round its ring from each."""
        found = np.arange(1, len(self.points) + 1)
        found[np.cumsum(self.counts) - 1] -= self.counts
        return found

    @property
    def bounds(self) -> tuple[Floats, Floats]:
        """The top left and the bottom right."""
        return self.points.min(axis=0), self.points.max(axis=0)

    @cached_property
    def size(self) -> Floats:
        """The width and the height."""
        return np.asarray(np.ptp(self.points, axis=0))

    @cached_property
    def areas(self) -> Floats:
        """The area within each ring; negative for a hole."""
        swept = cross(self.points, self.points[self.following])
        return np.bincount(self.ring_of, swept, len(self.counts)) / 2

    @property
    def area(self) -> float:
        """The area of the inside."""
        return round(float(self.areas.sum()), 9)

    @property
    def length(self) -> float:
        """The way round all its rings."""
        return round(float(lengths(self.points[self.following] - self.points).sum()), 9)

    @property
    def stroke(self) -> float:
        """The usual thickness of its limbs: twice the area over the perimeter."""
        return round(2 * self.area / self.length, 9)

    def only(self, rings: Bools) -> "Curve":
        """Return the curve with only some of its rings."""
        return Curve(self.points[rings[self.ring_of]], self.counts[rings])

    def placed(self, scale: float, shift: ArrayLike = 0) -> "Curve":
        """Return the curve with each point at `point * scale + shift`."""
        return Curve(self.points * scale + np.asarray(shift), self.counts)

    def centered(self, scale: float, middle: Floats) -> "Curve":
        """Return the curve at that scale, about that middle."""
        low, high = self.bounds
        return self.placed(scale, middle - (low + high) / 2 * scale)

    def reversed(self) -> "Curve":
        """Return the curve with its inside and its outside exchanged."""
        return Curve(self.points[::-1], self.counts[::-1])

    def grown(self, reach: float) -> "Curve":
        """Return the curve moved outward, with its corners kept sharp. Its rings may overlap."""
        curve = self.divided(np.inf)  # Which drops repeated points.
        after = outward(curve.points[curve.following] - curve.points)
        before = after[np.argsort(curve.following)]
        miter = (before + after) / (1 + dot(before, after)).clip(min=0.3)[:, None]
        return Curve(curve.points + reach * miter, curve.counts)

    def outlined(self) -> "Curve":
        """Return a thin line along the curve."""
        return Curve.joined([self.grown(0.012 * self.size.max()), self.reversed()])

    def rounded(self, digits: int) -> "Curve":
        """Return the curve with so many decimals."""
        return Curve(self.points.round(digits), self.counts)

    def divided(self, longest: float) -> "Curve":
        """Return the same line, in pieces no longer than that."""
        pieces = self.points[self.following] - self.points
        parts = np.maximum(np.ceil(lengths(pieces) / longest), pieces.any(axis=1)).astype(int)
        piece, part = ramps(parts)
        points = self.points[piece] + pieces[piece] * (part / parts[piece])[:, None]
        counts = np.bincount(self.ring_of[piece], minlength=len(self.counts))
        return Curve(points, counts[counts > 0])

    def contains(self, points: Floats) -> Bools:
        """Whether each point, given in cells, is inside."""
        keys, windings, left, span = self._scanned
        line = np.rint(points[..., 1] * _LINES_TO_A_CELL)
        wanted = line * span + (points[..., 0] - left).clip(0, span - 1)
        return np.asarray(windings[np.searchsorted(keys, wanted)] != 0)

    @cached_property
    def _scanned(self) -> tuple[Floats, Ints, float, float]:
        lines, xs, senses = self._crossings(_LINES_TO_A_CELL, 0)
        left, span = float(self.bounds[0][0]) - 1, float(self.size[0]) + 3
        keys = lines * span + (xs - left)
        order = np.argsort(keys, kind="stable")
        return keys[order], np.r_[0, np.cumsum(senses[order])], left, span

    def cover(self, width: int, height: int) -> Floats:
        """The share of each pixel that is inside, where rings may overlap. They must fit in."""
        lines, xs, senses = self._crossings(_LINES_TO_A_PIXEL, 0.5)
        places = lines // _LINES_TO_A_PIXEL * width + np.floor(xs).astype(int)
        beyond = senses * (xs % 1)
        changes = np.bincount(
            np.r_[places, places + 1], np.r_[senses - beyond, beyond], width * height
        ).reshape(height, width)
        return np.asarray(np.minimum(abs(changes.cumsum(axis=1)) / _LINES_TO_A_PIXEL, 1))

    def _crossings(self, density: int, offset: float) -> tuple[Ints, Floats, Ints]:
        """Return where the curve crosses the scan lines: each line's number, the x, and 1 or -1."""
        x, y = self.points[:, 0], self.points[:, 1] * density - offset
        next_x, next_y = x[self.following], y[self.following]
        first, end = np.ceil(np.minimum(y, next_y)), np.ceil(np.maximum(y, next_y))
        piece, part = ramps((end - first).astype(int))
        lines, rise = first[piece].astype(int) + part, (next_y - y)[piece]
        xs = x[piece] + (lines - y[piece]) / rise * (next_x - x)[piece]
        return lines, xs, np.where(rise < 0, 1, -1)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Curve)
            and np.array_equal(self.points, other.points)
            and np.array_equal(self.counts, other.counts)
        )

    def __reduce__(self) -> tuple[type["Curve"], tuple[Floats, Ints]]:
        """Copy it without what it has cached."""
        return Curve, (self.points, self.counts)

    def __hash__(self) -> int:
        return hash(self.points.tobytes())
