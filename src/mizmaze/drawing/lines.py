"""Lines of straight and curved pieces, held as arrays. A scene is made of them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from mizmaze.runtime.arrays import Bools, Floats, Ints

if TYPE_CHECKING:
    from mizmaze.grids.curve import Curve

Point = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Lines:
    """Lines end to end. A piece is straight, or the shorter arc of a circle of its bend's radius.

    A positive bend turns clockwise on the page.
    """

    points: Floats
    firsts: Bools  # Whether each point begins a line.
    bends: Floats  # That of the piece which ends at each point.

    @classmethod
    def of(cls, points: ArrayLike, bends: ArrayLike = 0) -> "Lines":
        """Return one line, or several with as many points each. `bends` has one for each piece."""
        array = np.asarray(points, float)
        firsts, curves = np.zeros(array.shape[:-1], bool), np.zeros(array.shape[:-1])
        firsts[..., :1], curves[..., 1:] = True, bends
        return cls(array.reshape(-1, 2), firsts.ravel(), curves.ravel())

    @classmethod
    def round_about(cls, curve: "Curve") -> "Lines":
        """Return a line for each ring of a curve."""
        firsts = np.diff(curve.ring_of, prepend=-1) > 0
        return cls(curve.points, firsts, np.zeros(len(firsts)))

    @classmethod
    def joined(cls, parts: Iterable["Lines"]) -> "Lines":
        """Return all those lines together."""
        arrays = [(each.points, each.firsts, each.bends) for each in (NO_LINES, *parts)]
        return cls(*map(np.concatenate, zip(*arrays, strict=True)))

    def __len__(self) -> int:
        return int(np.count_nonzero(self.firsts))

    def __iter__(self) -> Iterator[list[list[float]]]:
        """Yield each line's points."""
        for batch in self.batches():
            points, edges = batch.points.tolist(), np.flatnonzero(batch.firsts).tolist()
            yield from (points[first:end] for first, end in pairwise([*edges, None]))

    def flat(self) -> Iterator[list[float]]:
        """Yield each line as x, y, x, y and so on, which is quicker to list than its points."""
        for batch in self.batches():
            parts, edges = batch.points.ravel().tolist(), np.flatnonzero(batch.firsts) * 2
            yield from (parts[first:end] for first, end in pairwise([*edges.tolist(), None]))

    def batches(self, count: int = 5000) -> Iterator["Lines"]:
        """Yield so many lines at a time, which keeps what is made of them small."""
        for first, end in pairwise([*np.flatnonzero(self.firsts)[::count], None]):
            yield Lines(self.points[first:end], self.firsts[first:end], self.bends[first:end])

    def placed(self, scale: float, shift: ArrayLike) -> "Lines":
        """Return the lines with each point at `point * scale + shift`."""
        return Lines(self.points * scale + np.asarray(shift), self.firsts, self.bends * scale)

    def closed(self) -> "Lines":
        """Return the lines, each ending where it began."""
        firsts = np.flatnonzero(self.firsts)
        ends = np.r_[firsts[1:], len(self.firsts)][: len(firsts)]
        is_open = (self.points[firsts] != self.points[ends - 1]).any(axis=1)
        return self.with_points(ends[is_open], self.points[firsts[is_open]])

    def with_points(self, before: Ints, points: Floats, bends: ArrayLike = 0) -> "Lines":
        """The lines with more points and their bends, each before the point of that number."""
        return Lines(
            np.insert(self.points, before, points, axis=0),
            np.insert(self.firsts, before, False),
            np.insert(self.bends, before, bends),
        )

    def arcs(self) -> tuple[Ints, Floats, Floats, Floats]:
        """The points at which arcs end, and their centers, first angles and sweeps, clockwise."""
        at = np.flatnonzero(self.bends)
        begins, bends = self.points[at - 1], self.bends[at]
        chords = self.points[at] - begins
        lengths = np.hypot(*chords.T).clip(min=1e-12)
        sweeps = np.copysign(2 * np.arcsin((lengths / 2 / abs(bends)).clip(max=1)), bends)
        inward = chords[:, ::-1] * (-1, 1) * (bends * np.cos(sweeps / 2) / lengths)[:, None]
        centers = begins + chords / 2 + inward
        return at, centers, np.arctan2(*(begins - centers).T[::-1]), sweeps

    def divided(self, widest: Callable[[Floats], Floats | float]) -> "Lines":
        """The lines with each arc cut into equal ones that sweep no more than `widest(radius)`."""
        at, centers, angles, sweeps = self.arcs()
        radii = abs(self.bends[at])
        parts = np.ceil(abs(sweeps) / widest(radii) - 1e-9).clip(min=1).astype(int)
        arc = np.repeat(np.arange(len(at)), parts - 1)
        done = np.arange(1, len(arc) + 1) - (np.cumsum(parts - 1) - parts + 1)[arc]
        turned = angles[arc] + sweeps[arc] * done / parts[arc]
        between = centers[arc] + radii[arc, None] * np.c_[np.cos(turned), np.sin(turned)]
        return self.with_points(at[arc], between, self.bends[at[arc]])

    def flattened(self, tolerance: float) -> "Lines":
        """Return straight pieces that stay within `tolerance` of the lines."""
        if not self.bends.any():
            return self
        short = self.divided(lambda radius: np.sqrt(8 * tolerance / radius))
        return Lines(short.points, short.firsts, short.bends * 0)


NO_LINES = Lines.of(np.zeros((0, 2)))


def circle(center: ArrayLike, radius: float) -> Lines:
    """Return a closed circle."""
    return Lines.of(
        np.add(center, radius * np.array([(0, -1), (1, 0), (0, 1), (-1, 0), (0, -1)])), radius
    )
