"""Clear away what is drawn in the walls' colour and is no wall: titles, frames and shading."""

from typing import Any

import numpy as np

from mizmaze.errors import ReadError
from mizmaze.kernels.cells import Bools, Bytes, Ints
from mizmaze.readers.pictures.colors import FAINT, FULL

_EIGHT_WAYS = np.ones((3, 3), bool)


def without_shading(tones: Bytes, width: int) -> Bools:
    """The walls, where a middle tone counts only in lines thinner than `width`."""
    from scipy import ndimage

    middle = (tones >= FAINT) & (tones < FULL)
    broad = ndimage.maximum_filter(ndimage.minimum_filter(middle, width), width)
    return np.asarray((tones >= FAINT) & ~broad)


def pieces(ink: Bools) -> tuple[Ints, Ints]:
    """Number the joined pieces from 1. Also each one's top, left, bottom and right."""
    from scipy import ndimage

    labels, _ = ndimage.label(ink, _EIGHT_WAYS)
    boxes = [(y.start, x.start, y.stop, x.stop) for y, x in ndimage.find_objects(labels)]
    return labels, np.array(boxes, int).reshape(-1, 4)


def maze_alone(ink: Bools) -> Bools:
    """The largest drawing, without a frame round it or anything beside it."""
    labels, boxes = pieces(ink)
    if not len(boxes):
        return ink
    sides = boxes[:, 2:] - boxes[:, :2]
    areas = sides.prod(axis=1)
    while _is_frame(labels, boxes, areas):
        areas[areas.argmax()] = 0
    main = int(areas.argmax())
    if (labels[_slices(boxes[main])] > 0).mean() > 0.9:
        return ink  # A bar, as a corridor with two open ends has.
    # Gaps cut a maze's walls into long pieces, which may reach past the largest.
    long = (areas > 0) & (sides.max(axis=1) > sides[main].min() / 4)
    box = _union(boxes[long & _overlap(boxes, boxes[main])])
    beside = ~_overlap(boxes, box) & (areas > 0.4 * areas[main])
    if beside.any():
        top, left = boxes[beside.argmax(), :2]
        raise ReadError(
            f"it holds several drawings of like size (one is at {left},{top}); crop it to one maze"
        )
    within = (boxes[:, :2] >= box[:2]).all(axis=1) & (boxes[:, 2:] <= box[2:]).all(axis=1)
    return np.asarray(np.r_[False, within & (areas > 0)][labels])


def without_letters(ink: Bools, tones: Bytes, middles: Bools, cell: float) -> Bools:
    """Drop loose writing that lies in the `middles` of cells: letters, and words in a pale ink."""
    labels, boxes = pieces(ink)
    sides = np.sort(boxes[:, 2:] - boxes[:, :2], axis=1) / cell
    whole, central, strong = (
        np.bincount(labels[where], minlength=len(boxes) + 1)[1:]
        for where in (ink, ink & middles, ink & (tones == FULL))
    )
    words = (sides[:, 0] < 1.5) & (sides[:, 1] < 6) & (8 * central > whole) & (4 * strong < whole)
    writing = (central > 0) & ((sides[:, 1] < 1) | words)
    for box in boxes[writing][:100]:  # With their dots and crumbs.
        around = box + np.array([-1, -1, 1, 1]) * cell / 3
        writing |= (sides[:, 1] < 0.5) & _overlap(boxes, around)
    return np.asarray(np.r_[False, ~writing][labels])


def _is_frame(labels: Ints, boxes: Ints, areas: Ints) -> bool:
    """Whether the largest piece is an unbroken rectangle that stays clear of a drawing within."""
    outer = int(areas.argmax())
    inner = (areas > areas[outer] / 20) & _overlap(boxes, boxes[outer])
    inner[outer] = False
    if not inner.any():
        return False
    own = labels[_slices(boxes[outer])] == outer + 1
    whole = all(side.mean() > 0.99 for side in (own[0], own[-1], own[:, 0], own[:, -1]))
    return whole and not (labels[_slices(_union(boxes[inner]))] == outer + 1).any()


def _overlap(boxes: Ints, box: Ints) -> Bools:
    return np.asarray(((boxes[:, :2] < box[2:]) & (boxes[:, 2:] > box[:2])).all(axis=1))


def _union(boxes: Ints) -> Ints:
    return np.asarray(np.r_[boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)])


def _slices(box: Ints) -> Any:
    return np.s_[box[0] : box[2], box[1] : box[3]]
