"""Clear away what is drawn in the walls' color and is no wall: titles, frames and letters."""

import cv2
import numpy as np

from mizmaze.readers.pictures import masks
from mizmaze.readers.pictures.colors import FULL
from mizmaze.readers.pictures.masks import Pieces, overlap, slices, union
from mizmaze.runtime.arrays import Bools, Bytes, Ints


def maze_alone(ink: Bools) -> Bools | None:
    """The largest drawing, without a frame or anything beside it. None if another is as large."""
    pieces = masks.pieces(ink)
    boxes, sides = pieces.boxes, pieces.sides
    if not len(boxes):
        return ink
    areas = sides.prod(axis=1)
    while _is_frame(pieces, areas):
        areas[areas.argmax()] = 0
    main = int(areas.argmax())
    if ink[slices(boxes[main])].mean() > 0.9:
        return ink  # A bar, as a corridor with two open ends has.
    # Gaps cut a maze's walls into long pieces, which may reach past the largest.
    long = (areas > 0) & (sides.max(axis=1) > sides[main].min() / 4)
    box = union(boxes[long & overlap(boxes, boxes[main])])
    if (~overlap(boxes, box) & (areas > 0.25 * areas[main])).any():
        return None
    within = (boxes[:, :2] >= box[:2]).all(axis=1) & (boxes[:, 2:] <= box[2:]).all(axis=1)
    return pieces.mask(within & (areas > 0))


def within_border(ink: Bools) -> Bools | None:
    """Return the ink within a rectangle of long walls, without what hangs on it from outside."""
    extent = cv2.boundingRect(ink.view(np.uint8))[2:]
    level, upright = (
        cv2.morphologyEx(
            ink.view(np.uint8), cv2.MORPH_OPEN, np.ones(shape, np.uint8), borderValue=(0,)
        )
        for shape in ((1, extent[0] // 3 | 1), (extent[1] // 3 | 1, 1))
    )
    left, top, width, height = cv2.boundingRect(np.minimum(level, upright))
    box = np.s_[top : top + height, left : left + width]
    if 2 * np.count_nonzero(ink[box]) <= np.count_nonzero(ink):
        return None
    within = np.zeros_like(ink)
    within[box] = ink[box]
    return within


def without_letters(pieces: Pieces, tones: Bytes, middles: Bools, cell: float) -> Bools:
    """Drop loose writing that lies in the `middles` of cells: letters, and words in a pale ink."""
    boxes, sides = pieces.boxes, np.sort(pieces.sides, axis=1) / cell
    small = (sides[:, 0] < 1.5) & (sides[:, 1] < 6)
    ink = pieces.mask(small)
    whole, central, strong = (
        masks.areas(pieces.labels[where], len(boxes) + 1)[1:]
        for where in (ink, ink & middles, ink & (tones == FULL))
    )
    words = small & (8 * central > whole) & (4 * strong < whole)
    writing = (central > 0) & ((sides[:, 1] < 1) | words)
    for box in boxes[writing][:100]:  # With their dots and crumbs.
        around = box + np.array([-1, -1, 1, 1]) * cell / 3
        writing |= (sides[:, 1] < 0.5) & overlap(boxes, around)
    return pieces.mask(~writing)


def _is_frame(pieces: Pieces, areas: Ints) -> bool:
    """Whether the largest piece is an unbroken rectangle that stays clear of a drawing within."""
    labels, boxes, _ = pieces
    outer = int(areas.argmax())
    inner = (areas > areas[outer] / 20) & overlap(boxes, boxes[outer])
    inner[outer] = False
    if not inner.any():
        return False
    own = pieces.alone(outer)
    whole = all(side.mean() > 0.99 for side in (own[0], own[-1], own[:, 0], own[:, -1]))
    return whole and not (labels[slices(union(boxes[inner]))] == outer + 1).any()
