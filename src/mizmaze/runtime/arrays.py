"""Names for the kinds of array in use, and two helpers for indexing them in kernels."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mizmaze.runtime.compiler import helper

Bytes = NDArray[np.uint8]
Bools = NDArray[np.bool_]
Ints = NDArray[Any]  # Of whichever integer type the job needs.
Floats = NDArray[np.float64]


@helper
def unsigned(value: int) -> int:
    """The same value, known not to be negative, which spares compiled indexing a test for that."""
    return value & 0xFFFF_FFFF


@helper
def append_if(items: Ints, count: int, item: int, wanted: bool) -> int:
    """Add to a list of `count` items, and return the new count.

    The item is written either way, since chance decides, and a branch would often be mispredicted.
    """
    items[unsigned(count)] = item
    return count + wanted
