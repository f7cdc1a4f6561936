"""Measure and reshape masks: OpenCV's operations, on boolean arrays."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import cv2
import numpy as np

from mizmaze.runtime.arrays import Bools, Bytes, Floats, Ints

_BAND = 1 << 18  # Pixels that are indexed at once.


class Pieces(NamedTuple):
    """A mask's connected components. Piece `n` has the label `n + 1`."""

    labels: Ints
    boxes: Ints  # Rows of top, left, bottom and right.
    perimeters: Ints

    @property
    def sides(self) -> Ints:
        """Each box's height and width."""
        return np.asarray(self.boxes[:, 2:] - self.boxes[:, :2])

    def mask(self, chosen: Bools, box: Ints | None = None) -> Bools:
        """Return the pixels of the chosen pieces, everywhere or within a box."""
        return np.asarray(np.r_[False, chosen][self.labels[... if box is None else slices(box)]])

    def alone(self, piece: int) -> Bools:
        """Return which pixels of a piece's box are its own."""
        return np.asarray(self.labels[slices(self.boxes[piece])] == piece + 1)

    def points(self, piece: int) -> Ints:
        """Return a piece's pixels, as rows of `(x, y)`."""
        return np.asarray((np.argwhere(self.alone(piece)) + self.boxes[piece, :2])[:, ::-1])

    def hull(self, piece: int) -> Ints:
        """Return the corners of a piece's convex hull, as rows of `(x, y)`."""
        top, left, bottom, right = self.boxes[piece]
        own, rows = self.alone(piece), np.arange(top, bottom)
        ends = np.r_[left + own.argmax(axis=1), right - 1 - own[:, ::-1].argmax(axis=1)]
        corners = cv2.convexHull(np.c_[ends, np.r_[rows, rows]].astype(np.int32))
        return np.asarray(corners).reshape(-1, 2)


def label(mask: Bools, connectivity: int = 4) -> Ints:
    """Number the connected components from 1."""
    return np.asarray(cv2.connectedComponents(_bytes(mask), connectivity=connectivity)[1])


def pieces(ink: Bools) -> Pieces:
    """Return the pieces of ink, which also join at corners."""
    # OpenCV's own statistics keep several copies of the table for each core.
    labels = label(ink, 8)
    count = int(labels.max()) + 1
    low, high = np.full((2, count), max(ink.shape), np.int32), np.zeros((2, count), np.int32)
    perimeters = np.zeros(count, np.int32)
    for first, band in bands(rim(ink)):
        places = np.flatnonzero(band) + first
        owners = labels.ravel()[places]
        np.add.at(perimeters, owners, np.int32(1))
        for axis, along in enumerate(np.divmod(places.astype(np.int32), ink.shape[1])):
            np.minimum.at(low[axis], owners, along)
            np.maximum.at(high[axis], owners, along + 1)
    return Pieces(labels, np.r_[low, high].T[1:], perimeters[1:])


def areas(labels: Ints, count: int = 0) -> Ints:
    """Return how many pixels have each label. There are at least `count` labels."""
    counts = np.zeros(max(int(labels.max(initial=0)) + 1, count), np.int32)
    for _, band in bands(labels):
        np.add.at(counts, band, np.int32(1))
    return counts


def bands(array: Any) -> Iterator[tuple[int, Any]]:
    """Return a flattened array in parts, each with its first index."""
    flat = array.ravel()
    return ((first, flat[first : first + _BAND]) for first in range(0, len(flat), _BAND))


def distance_to(mask: Bools) -> Floats:
    """Return how far each pixel is from the mask."""
    return np.asarray(cv2.distanceTransform(_bytes(~mask), cv2.DIST_L2, cv2.DIST_MASK_5))


def dilated(mask: Bools, side: int) -> Bools:
    """Grow a mask by a square with that side."""
    if side > 40:  # A running sum takes no longer for a large square.
        return np.asarray(
            cv2.boxFilter(_bytes(mask), -1, (side | 1, side | 1), normalize=False) > 0
        )
    return np.asarray(cv2.dilate(_bytes(mask), square(side))).view(bool)


def rim(mask: Bools) -> Bools:
    """Return the pixels that have a side on the outside."""
    cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    core = cv2.erode(_bytes(mask), cross, borderType=cv2.BORDER_CONSTANT, borderValue=(0,))
    return np.asarray(mask & ~core.view(bool))


def opened(mask: Bools, side: int) -> Bools:
    """Return only the parts that a square with that side fits into."""
    return dilated(~dilated(~mask, side), side)


def square(side: int) -> Bytes:
    """Return a structuring element. Its side is odd, so that it has a middle."""
    return np.ones((side | 1, side | 1), np.uint8)


def slices(box: Ints) -> Any:
    """Return the index of what lies in a box."""
    return np.s_[box[0] : box[2], box[1] : box[3]]


def overlap(boxes: Ints, box: Ints) -> Bools:
    """Return which of the boxes meet one box."""
    return np.asarray(((boxes[:, :2] < box[2:]) & (boxes[:, 2:] > box[:2])).all(axis=1))


def union(boxes: Ints) -> Ints:
    """Return the box round them all."""
    return np.asarray(np.r_[boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)])


def _bytes(mask: Bools) -> Bytes:
    return np.ascontiguousarray(mask).view(np.uint8)
