"""Counts that need only a look at each cell."""

import numpy as np

from mizmaze.grids.cells import DEGREE, OUTSIDE
from mizmaze.runtime.arrays import Bytes, Ints


def count_degrees(cells: Bytes) -> Ints:
    """Return how many present cells have 0, 1, ... 6 passages."""
    cells, bytes_seen = cells.ravel(), np.zeros(256, np.int64)
    for first in range(0, len(cells), 1 << 18):  # In parts, because bincount widens its input.
        bytes_seen += np.bincount(cells[first : first + (1 << 18)], minlength=256)
    return by_degree(bytes_seen)


def by_degree(bytes_seen: Ints) -> Ints:
    """Return the same, from how many cells have each of the 256 bytes."""
    return np.array([bytes_seen[:OUTSIDE][DEGREE[:OUTSIDE] == degree].sum() for degree in range(7)])
