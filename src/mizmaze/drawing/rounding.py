"""Round the corners of lines, each by an arc that touches both its pieces."""

import numpy as np

from mizmaze.drawing.lines import Lines
from mizmaze.grids.geometry import cross, dot, lengths, outward, units
from mizmaze.runtime.arrays import Bools, Floats

_REACH = 0.5  # The most that is cut from each piece, in cells.
_DEPTH = 0.21  # The farthest that an arc passes from its corner.


def rounded(lines: Lines, soft: Bools | bool = True) -> Lines:
    """Return the lines with their `soft` points rounded, except where a line begins or ends."""
    points, firsts, bends = lines.points, lines.firsts, lines.bends
    corner = soft & ~firsts & ~np.r_[firsts[1:], True][: len(firsts)]
    at = np.flatnonzero(corner)
    here, before, after = points[at], points[at - 1], points[at + 1]
    cut = np.minimum(
        np.minimum(lengths(before - here) / (1 + corner[at - 1]), _REACH),
        lengths(after - here) / (1 + corner[at + 1]),
    )
    roughly = np.arccos(dot(units(here - before), units(after - here)).clip(-1, 1))
    cut = np.minimum(cut, _DEPTH / np.tan(roughly / 4 + 1e-9))
    begins, ends = _along(here, before, -bends[at], cut), _along(here, after, bends[at + 1], cut)
    coming, going = units(here - begins), units(ends - here)
    turns = np.arctan2(cross(coming, going), dot(coming, going))
    sharp = abs(turns) > 0.05
    at, radii = at[sharp], (lengths(ends - begins) / 2)[sharp] / np.sin(turns[sharp] / 2)
    points = points.copy()
    points[at] = begins[sharp]
    return Lines(points, firsts, bends).with_points(at + 1, ends[sharp], radii)


def _along(begins: Floats, ends: Floats, bends: Floats, cut: Floats) -> Floats:
    """Return the point that far along each piece, which may be an arc."""
    chords = ends - begins
    rise = cut * (lengths(chords) - cut) / 2 / np.where(bends, bends, np.inf)
    return begins + units(chords) * cut[:, None] + outward(chords) * rise[:, None]
