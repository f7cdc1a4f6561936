"""Cut a picture into a lattice's zones, and measure the ink in each."""

import numpy as np

from mizmaze.readers.pictures.pitch import Ruler
from mizmaze.runtime.arrays import Bools, Floats, Ints


def zone_cuts(begins: Floats, ruler: Ruler, length: int) -> Ints:
    """Where each wall's zone begins and ends. Zones are wider than walls, for those that waver."""
    passage = ruler.pitch - ruler.wall
    slack = max(0.2 * passage, min(0.75, passage / 2 - 0.55))
    edges = np.c_[begins - slack, begins + ruler.wall + slack].ravel()
    return np.asarray(np.clip(np.round(edges), 0, length).astype(int))


def _over(how: np.ufunc, values: Ints, cuts: Ints, axis: int) -> Ints:
    """Reduce each zone along an axis."""
    part = values[:, : cuts[-1]] if axis else values[: cuts[-1]]
    starts, dtype = np.minimum(cuts[:-1], cuts[-1] - 1), np.int32 if how is np.add else bool
    if axis == 0 and values.shape[1] > 200:  # Down wide rows, reduceat is ten times as slow.
        ends = np.maximum(cuts[1:], starts + 1)
        return np.array(
            [how.reduce(part[a:b], 0, dtype) for a, b in zip(starts, ends, strict=True)]
        )
    return np.asarray(how.reduceat(part, starts, axis, dtype))


def cover_of(ink: Bools, xs: Ints, ys: Ints) -> Floats:
    """Return, for each zone, the share of its length that has ink somewhere across it."""
    along = _over(np.add, _over(np.logical_or, ink, ys, 0), xs, 1) / np.maximum(np.diff(xs), 1)
    down = (
        _over(np.add, _over(np.logical_or, ink, xs, 1), ys, 0) / np.maximum(np.diff(ys), 1)[:, None]
    )
    down[1::2, 1::2] = np.maximum(down[1::2, 1::2], along[1::2, 1::2])
    down[::2, 1::2] = along[::2, 1::2]
    return down


def filled_in(ink: Bools, xs: Ints, ys: Ints) -> Bools:
    """Whether each zone is all ink."""
    return _over(np.logical_and, _over(np.logical_and, ink, ys, 0), xs, 1)
