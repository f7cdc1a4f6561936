"""Dijkstra's search over pixels. Those near a wall cost more, so the way keeps to the middle."""

import numpy as np

from mizmaze.grids import Position
from mizmaze.runtime.arrays import Ints
from mizmaze.runtime.compiler import helper, kernel

_PIXEL_BITS = 29  # A heap entry is the cost so far, and below that the pixel.


def easiest_way(effort: Ints, start: Position, finish: Position) -> Ints | None:
    """The `(x, y)` of each pixel on the way of least effort. An effort of 0 cannot be entered."""
    left = np.pad(effort, 1).ravel()
    stride = effort.shape[1] + 2
    first, last = ((y + 1) * stride + x + 1 for x, y in (start, finish))
    came = np.zeros(len(left), np.int32)
    # The search runs backwards, so that following `came` lists the way forwards.
    if not _search(left, stride, came, np.empty(len(left), np.int64), last, first):
        return None
    way, steps = [first], came.data
    while way[-1] != last:
        way.append(steps[way[-1]])
    return np.asarray(np.stack(np.divmod(way, stride)[::-1], axis=-1) - 1)


@kernel(cost=4)
def _search(left: Ints, stride: int, came: Ints, heap: Ints, source: int, goal: int) -> bool:
    heap[0], left[source], size = source, 0, 1
    while size:
        entry = heap[0]
        size -= 1
        _sink(heap, size, heap[size])
        pixel = entry & (1 << _PIXEL_BITS) - 1
        if pixel == goal:
            return True
        for step in (-stride, 1, stride, -1):
            other = pixel + step
            # A pixel costs the same from any side, so the first way to reach it is the best.
            if left[other]:
                _rise(heap, size, entry + step + (int(left[other]) << _PIXEL_BITS))
                left[other], came[other] = 0, pixel
                size += 1
    return False


@helper
def _rise(heap: Ints, place: int, entry: int) -> None:
    while place and heap[(place - 1) >> 1] > entry:
        heap[place] = heap[(place - 1) >> 1]
        place = (place - 1) >> 1
    heap[place] = entry


@helper
def _sink(heap: Ints, size: int, entry: int) -> None:
    place = 0
    while 2 * place + 1 < size:
        child = 2 * place + 1
        if child + 1 < size and heap[child + 1] < heap[child]:
            child += 1
        if heap[child] >= entry:
            break
        heap[place] = heap[child]
        place = child
    heap[place] = entry
