"""Image operations in NumPy alone, since the static site has neither OpenCV nor SciPy."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mizmaze.grids.trace import thickened
from mizmaze.runtime.arrays import Bools, Ints

Pixels = NDArray[Any]  # The last two axes are y and x.


def resized(picture: Pixels, side: int) -> Pixels:
    """Return the picture with so many pixels along its longer side, by linear interpolation."""
    scale = side / max(picture.shape[-2:])
    for axis in (-2, -1):
        size = picture.shape[axis]
        at = ((np.arange(max(round(size * scale), 1)) + 0.5) / scale - 0.5).clip(0, size - 1)
        before, share = at.astype(int), (at % 1).astype(np.float32).reshape(-1, *[1] * (-1 - axis))
        after = np.minimum(before + 1, size - 1)
        picture = picture.take(before, axis) * (1 - share) + picture.take(after, axis) * share
    return picture


def spread(light: Pixels, reach: int) -> Pixels:
    """Return the greatest value in the square round each pixel."""
    light = np.pad(light, reach, "edge")
    for _ in "yx":
        covered = 1
        while step := min(covered, 2 * reach + 1 - covered):
            light, covered = np.maximum(light[:-step], light[step:]), covered + step
        light = light.T
    return light


def closed(light: Pixels, reach: int) -> Pixels:
    """Return the grayscale closing by a square: what is dark and narrower than that is gone."""
    return -spread(-spread(light, reach), reach)


def grown(marked: Bools, reach: int) -> Bools:
    """Return the dilation by an octagon."""
    return thickened(np.pad(marked, reach), reach)[reach:-reach, reach:-reach]


def shrunk(marked: Bools, reach: int) -> Bools:
    """Return the erosion by an octagon. The picture's own edge does not erode."""
    return ~grown(~marked, reach)


def labels(marked: Bools) -> Ints:
    """Return a number for each 4-connected part, in every pixel of it, and 0 elsewhere."""
    starts = marked.copy()
    starts[:, 1:] &= ~marked[:, :-1]
    runs = starts.cumsum(dtype=np.int32).reshape(marked.shape) * marked
    meeting = marked[1:] & marked[:-1] & (starts[1:] | starts[:-1])
    upper, lower, root = runs[:-1][meeting], runs[1:][meeting], np.arange(runs.max() + 1)
    while (root[upper] != root[lower]).any():
        ends = root[upper], root[lower]
        np.minimum.at(root, np.maximum(*ends), np.minimum(*ends))
        while (root[root] != root).any():
            root = root[root]
    return np.asarray(root[runs])


def parts(marked: Bools, seeds: Bools, least: float = 0) -> Bools:
    """Return the connected parts that hold a seed and have at least so many pixels."""
    part = labels(marked)
    sizes = np.bincount(part.ravel())
    seeded = np.bincount(part[seeds & marked], minlength=len(sizes)) > 0
    return np.asarray((seeded & (sizes >= least))[part])


def spanned(marked: Bools) -> Bools:
    """Return the pixels that have a marked one above, below, to the left and to the right."""
    within = np.ones_like(marked)
    for axis in (0, 1):
        within &= np.logical_or.accumulate(marked, axis)
        within &= np.flip(np.logical_or.accumulate(np.flip(marked, axis), axis), axis)
    return within


def extent(marked: Bools) -> Ints:
    """Return the first row and column that are marked, and then those just past the last."""
    rows, columns = np.flatnonzero(marked.any(axis=1)), np.flatnonzero(marked.any(axis=0))
    return np.array([(rows[0], columns[0]), (rows[-1] + 1, columns[-1] + 1)])


def rim(picture: Pixels) -> Pixels:
    """Return the pixels round the picture's edge."""
    sides = picture[..., 0, :], picture[..., -1, :], picture[..., 0], picture[..., -1]
    return np.concatenate(sides, axis=-1)
