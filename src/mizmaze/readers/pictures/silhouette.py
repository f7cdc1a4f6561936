"""Find the drawings in a picture, and tell each from the page around it.

A drawing grows from one long, crooked line. Its silhouette is all that a ball cannot reach as it
rolls round that line and those near it, where the ball is too large for any gap.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from mizmaze.readers.picture import WALL
from mizmaze.readers.pictures import masks
from mizmaze.runtime.arrays import Bools, Bytes, Ints

_BALL = 2.3  # The ball's width, in passages.
_LONG = 1.8  # In passages. Letters and marks are shorter.
_TRIES = 4


class Drawing(NamedTuple):
    """A part of the picture. Its box leaves room for the ball, and so may pass the edge."""

    box: Ints
    inside: Bools
    passage: float  # A typical passage's width.


def walls_in(ink: Bytes) -> Bools:
    """Strong ink, and fainter ink close beside it, since a thin line fades here and there."""
    return np.asarray((masks.dilated(ink >= WALL, 5) & (ink >= WALL // 2)) | (ink >= 0.65 * WALL))


def drawings(ink: Bytes) -> Iterator[Drawing]:
    """Yield the drawings that may be mazes, the likeliest first."""
    pieces = masks.pieces(walls_in(ink))
    sides = pieces.sides
    # A convex outline scores 2 here, a maze more, and a stroke 1.
    crooked = pieces.perimeters / (2 * sides.sum(axis=1))
    scores = pieces.perimeters * crooked * (sides.min(axis=1) >= max(max(ink.shape) / 40, 8))
    best = scores.max(initial=0)
    for _ in range(_TRIES):
        if scores.max(initial=0) <= best / 30:
            return
        seed = int(scores.argmax())
        scores[seed] = 0
        passage = 0 if _is_frame(pieces, seed) else _passage_width(pieces, seed)
        if not 0 < 1.4 * passage < sides[seed].min():
            continue
        own, reach = pieces.boxes[seed], round(_BALL * passage / 2) + 3
        around = np.array([-1, -1, 1, 1])
        long = sides.max(axis=1) >= _LONG * passage
        for outer in np.flatnonzero(((pieces.boxes - own) * around > passage / 4).all(axis=1))[:9]:
            long[outer] = not _is_frame(pieces, outer)
        long[seed] = True
        long &= _with_the_walls(pieces, long, seed, passage)
        box = _spread(pieces.boxes[long], own, reach * around)
        long &= masks.overlap(pieces.boxes, box)
        lines = np.pad(pieces.mask(long, box), reach)
        parts = masks.label(~_page(lines, _BALL * passage / 2), 8)
        box = box + reach * around
        x, y = pieces.points(seed)[0]
        inside = parts == parts[y - box[0], x - box[1]]
        scores[masks.areas(cropped(pieces.labels, box)[inside], len(scores) + 1)[1:] > 0] = 0
        if 8 * max(cv2.boundingRect(inside.view(np.uint8))[2:]) > max(ink.shape):
            yield Drawing(box, inside, passage)


def cropped(array: Ints, box: Ints) -> Ints:
    """Return what lies in a box, with zeros beyond the array's edges."""
    within = np.clip(box, 0, array.shape * 2)
    return np.pad(array[masks.slices(within)], np.abs(box - within).reshape(2, 2).T)


def _is_frame(pieces: masks.Pieces, piece: int) -> bool:
    """Whether a piece is a closed line round its hull, with no gap in it and no walls on it."""
    hull = pieces.hull(piece)
    length = np.abs(hull - np.roll(hull, 1, axis=0)).max(axis=1).sum()
    spaces = _spaces(pieces, piece)
    closed = spaces[len(spaces) // 2, spaces.shape[1] // 2] > 1
    return bool(closed and pieces.perimeters[piece] < 2.1 * length)


def _with_the_walls(pieces: masks.Pieces, long: Bools, seed: int, passage: float) -> Bools:
    """The pieces within the hull of those that are surely walls. A title's words lie outside."""
    hulls = [pieces.hull(seed)]
    wall = _thickness(pieces, seed)
    for piece in np.argsort(-pieces.perimeters * long)[: min(long.sum(), 60)]:
        sides = sorted(cv2.minAreaRect(hull := pieces.hull(piece))[1])
        bent = sides[0] > 0.7 * passage and len(pieces.points(piece)) < 0.25 * sides[0] * sides[1]
        # A blurred title or a strip of the table is as long as a wall, but thicker.
        thin = sides[0] < max(0.4 * passage, 1.6 * wall)
        straight = thin and sides[1] > 0.75 * pieces.sides[seed].min()
        if (bent or straight or sides[0] > 1.5 * passage) and not _stands_beside(
            pieces, piece, seed
        ):
            hulls.append(hull)
    zoom = 4 / max(passage, 4)  # A coarse drawing of the hull is enough.
    within = np.zeros((np.array(pieces.labels.shape) * zoom).astype(int) + 1, np.uint8)
    cv2.fillConvexPoly(
        within, (cv2.convexHull(np.concatenate(hulls)) * zoom).astype(np.int32), (1,)
    )
    y, x = ((pieces.boxes[:, :2] + pieces.boxes[:, 2:]) * zoom / 2).astype(int).T
    near = masks.dilated(within.view(bool), 3)[y, x]
    near[seed] = True
    return np.asarray(near)


def _stands_beside(pieces: masks.Pieces, piece: int, seed: int) -> bool:
    """Whether a piece is another drawing: clear of the seed's hull, and not just open lines."""
    if cv2.intersectConvexConvex(pieces.hull(piece), pieces.hull(seed))[0] > 0:
        return False
    solid = _thickness(pieces, piece) > 3 * _thickness(pieces, seed)
    enclosed = int(np.count_nonzero(_spaces(pieces, piece) > 1))
    return solid or enclosed > len(pieces.points(piece)) / 10


def _thickness(pieces: masks.Pieces, piece: int) -> float:
    return float(2 * len(pieces.points(piece)) / pieces.perimeters[piece])


def _spaces(pieces: masks.Pieces, piece: int) -> Ints:
    """Label the spaces that a piece leaves in its box. The outside is 1."""
    return masks.label(~np.pad(pieces.alone(piece), 1))


def _spread(boxes: Ints, box: Ints, margin: Ints) -> Ints:
    """Return the box round all those that a chain of near ones links to the first."""
    while not np.array_equal(wider := masks.union(boxes[masks.overlap(boxes, box + margin)]), box):
        box = wider
    return box


def _passage_width(pieces: masks.Pieces, seed: int) -> float:
    """Twice the usual distance to a wall from the middle of a passage, within a piece's hull."""
    box = pieces.boxes[seed]
    hull = np.zeros(pieces.sides[seed], np.uint8)
    cv2.fillConvexPoly(hull, pieces.hull(seed) - box[1::-1], (1,))
    specks = pieces.sides.max(axis=1) < pieces.sides[seed].max() / 60
    clearance = masks.distance_to(pieces.mask(~specks, box))
    ridge = (clearance >= cv2.dilate(clearance, masks.square(3))) & (clearance > 0)
    middles = clearance[ridge & hull.view(bool) & ~masks.rim(hull.view(bool))]
    if not len(middles):
        return 0
    # Weighting by width keeps rough edges from counting as narrow passages.
    narrow = np.quantile(middles, 0.2, weights=middles, method="inverted_cdf")
    middles = middles[middles <= 2.5 * narrow]  # The rest are holes and bays, as a word has.
    return 2 * float(np.quantile(middles, 0.5, weights=middles, method="inverted_cdf"))


def _page(lines: Bools, radius: float) -> Bools:
    """Return all that the ball covers."""
    centers = masks.label(masks.distance_to(lines) > radius) == 1  # The corner is labeled first.
    covered = masks.distance_to(centers) <= radius
    covered &= masks.label(covered & ~lines) == 1  # Rounding may carry it past a hairline.
    return np.asarray((covered | masks.rim(~covered)) & ~lines)
