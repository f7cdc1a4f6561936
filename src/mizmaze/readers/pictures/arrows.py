"""Arrows on the page beside a maze's gaps, which tell the way in from the way out."""

from collections.abc import Sequence

import cv2
import numpy as np

from mizmaze.grids import Position
from mizmaze.readers.pictures import masks
from mizmaze.runtime.arrays import Bools, Floats, Ints

LONGEST = 5  # In passages.
NEAR = 2.5  # In passages: how far a mark may lie from the gap that it stands for.
_SLICES = 10


def point_back(
    entries: Ints, is_ink: Bools, ways_in: Sequence[tuple[Floats, Floats]], passage: float
) -> bool:
    """Whether arrows lead in at the second gap and out at the first.

    `is_ink` says which entries are ink. Each gap is its middle and the direction into the maze.
    """
    first, second = (_heading_at(entries, is_ink, *way, passage) for way in ways_in)
    # An A or a V passes for an arrow, so whatever stands at the other gap must agree.
    return (first, second) in ((-1, 1), (-1, None), (None, 1))


def way_in(walls: masks.Pieces, gap: Position, passage: float) -> Floats:
    """The direction from a gap into a maze: square to the nearest side of its walls' hull."""
    sides = walls.sides.max(axis=1)
    long = np.argsort(-sides)[: max(np.count_nonzero(sides > LONGEST * passage), 1)][:60]
    hull = cv2.convexHull(np.concatenate([walls.hull(piece) for piece in long]))
    corners = cv2.approxPolyDP(hull, passage / 4, True).reshape(-1, 2).astype(float)
    edges = np.roll(corners, -1, axis=0) - corners
    inward = edges[:, ::-1] * (-1, 1) / np.maximum(np.hypot(*edges.T), 1)[:, None]
    return np.asarray(inward[((gap - corners) * inward).sum(axis=1).argmin()])


def _heading_at(
    entries: Ints, is_ink: Bools, gap: Floats, inward: Floats, passage: float
) -> int | None:
    """Return the heading of what stands outside a gap, or None if nothing does."""
    reach = (LONGEST + NEAR) * passage
    (left, top), (right, bottom) = np.maximum([gap - reach, gap + reach], 0).astype(int)
    pieces = masks.pieces(is_ink[entries[top:bottom, left:right]])
    sides = pieces.sides.max(axis=1)
    found = []
    for piece in np.flatnonzero((sides > max(passage / 3, 4)) & (sides < LONGEST * passage))[:100]:
        points = pieces.points(piece) + np.array([left, top]) - gap
        near = np.hypot(*points.T).min() < NEAR * passage
        if near and points.mean(axis=0) @ inward < -passage / 4:
            found.append(points)
    return None if not found else heading(found[0], inward) if len(found) == 1 else 0


def heading(points: Floats, direction: Floats) -> int:
    """1 for an arrow or a triangle that points in a direction, -1 against it, and else 0."""
    along, across = points @ direction, points @ (direction[1], -direction[0])
    count = min(_SLICES, int(np.ptp(along)))
    if count < 5:
        return 0
    slices = ((along - along.min()) / np.ptp(along) * (count - 1e-6)).astype(int)
    low, high = np.full(count, across.max()), np.full(count, across.min())
    np.minimum.at(low, slices, across)
    np.maximum.at(high, slices, across)
    widths = (high - low + 1) / (np.ptp(across) + 1)
    if np.ptp(low + high) > 0.6 * np.ptp(across):
        return 0  # Lopsided, as most letters are.
    return int(_has_head(widths)) - int(_has_head(widths[::-1]))


def _has_head(widths: Floats) -> bool:
    """Whether it narrows evenly to a tip, from its back or from where a thin shaft ends."""
    widest = int(widths.argmax())
    head, shaft = widths[widest:], widths[: max(widest - 2, 0)]
    even = np.abs(head - np.linspace(1, head[-1], len(head))).max() < 0.2
    return bool(len(head) > 2 and head[-1] < 0.5 and even and (shaft < 0.55).all())
