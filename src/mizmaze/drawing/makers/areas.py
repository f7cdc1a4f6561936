"""Convert the scene's lines to areas and back, for manifold3d to join and offset."""

import math

import numpy as np
from manifold3d import CrossSection

from mizmaze.drawing import Lines
from mizmaze.grids.geometry import cross, lengths, outward, ramps, sums, units
from mizmaze.runtime.arrays import Bools, Floats

TOLERANCE = 0.001  # In cells: how far a straight piece may stray from the curve it stands for.
_CLIP_STEP = 0.04  # In cells: how closely a hidden part of a line is found.


def stroked(lines: Lines, width: float, square: bool = False) -> CrossSection:
    """What a pen so wide would cover. manifold3d offsets only closed lines, so this joins parts."""
    lines, half = lines.flattened(TOLERANCE), width / 2
    at = np.flatnonzero(~lines.firsts)
    begins, ends = lines.points[at - 1], lines.points[at]
    places, ways = np.r_[begins, ends], units(np.r_[ends - begins, begins - ends])
    corners, which, counts = np.unique(
        places.round(6), axis=0, return_inverse=True, return_counts=True
    )
    # Along a curve, where two pieces run almost straight on, a short bar joins them more cheaply.
    turns = lengths(sums(which.ravel(), ways, len(corners)))
    gentle = (counts == 2) & (turns < min(math.sqrt(12 * TOLERANCE / half), 0.3))
    pairs = np.argsort(which.ravel(), kind="stable")[(np.cumsum(counts) - 2)[gentle, None] + (0, 1)]
    reach = units(ways[pairs[:, 0]] - ways[pairs[:, 1]]) * half * (turns[gentle, None] / 2 + 0.01)
    begins, ends = np.r_[begins, corners[gentle] - reach], np.r_[ends, corners[gentle] + reach]
    aside = outward(ends - begins) * half
    bars = np.stack([begins + aside, ends + aside, ends - aside, begins - aside], axis=1)
    tip = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * half if square else _disc(half)
    return CrossSection([*bars, *(corners[~gentle, None] + tip)])


def _disc(radius: float) -> Floats:
    """Return a polygon round a circle. One inside it could leave a crack between two bars."""
    count = 4 * max(math.ceil(math.pi / 4 * math.sqrt(radius / 2 / TOLERANCE)), 2)
    angles = (np.arange(count) + 0.5) * math.tau / count
    radius /= math.cos(math.pi / count)
    return np.asarray(np.c_[np.cos(angles), np.sin(angles)].round(9) * radius)


def filled(lines: Lines) -> CrossSection:
    """Return what lies within lines that run clockwise on the page."""
    lines = lines.flattened(TOLERANCE)
    return CrossSection(np.split(lines.points.round(9), np.flatnonzero(lines.firsts)[1:]))


def area_of(ring: Floats) -> float:
    """Return the area within one of an area's rings, which is negative for a hole."""
    return float(cross(ring, np.roll(ring, -1, axis=0)).sum() / 2)


def edges(area: CrossSection) -> Lines:
    """A line round each ring. Holes come before what holds them, as a laser must cut them."""
    rings = sorted(area.to_polygons(), key=lambda ring: abs(area_of(ring)))
    return Lines.joined(map(Lines.of, rings))


def in_steps(lines: Lines, longest: float) -> tuple[Floats, Floats, Bools, Bools]:
    """Cut lines into short steps. Returns each one's start and stride, whether it begins a line,
    and whether it ends a piece.
    """
    at = np.flatnonzero(~lines.firsts)
    begins, along = lines.points[at - 1], lines.points[at] - lines.points[at - 1]
    counts = np.ceil(lengths(along) / longest).astype(int).clip(min=1)
    piece, step = ramps(counts)
    strides = (along / counts[:, None])[piece]
    first, last = (step == 0) & lines.firsts[at - 1][piece], step == counts[piece] - 1
    return begins[piece] + strides * step[:, None], strides, first, last


def uncovered(lines: Lines, cover: CrossSection) -> Lines:
    """Return the parts of the lines that lie outside an area, which should have few edges."""
    starts, strides, first, last = in_steps(lines.flattened(TOLERANCE), _CLIP_STEP)
    shown = np.array(cover.winding_number(starts + strides / 2)) == 0
    opens, turns = shown & (first | ~np.roll(shown, 1)), shown & (last | ~np.roll(shown, -1))
    kept = np.c_[opens, turns]
    points = np.stack([starts, starts + strides], axis=1)[kept]
    return Lines(points, np.nonzero(kept)[1] == 0, np.zeros(len(points)))
