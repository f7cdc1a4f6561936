"""A layout is a maze's walls without its ends. Its key says whether it is new, and its split."""

import hashlib
from collections.abc import Iterator, Sequence

import numpy as np

from mizmaze.grids import SquareGrid
from mizmaze.grids.cells import E, S
from mizmaze.runtime.arrays import Bools, Bytes, Ints
from mizmaze.runtime.compiler import kernel

_KEYS = 2**63


def connections_of(cells: Bytes, grid: SquareGrid) -> Bools:
    """Return, for each row of flat arrays, where it is open downward `[0]` and rightward `[1]`."""
    connections = np.empty((len(cells), 2, grid.height, grid.width), bool)
    for way, side in enumerate((S, E)):
        # Whole rows of bytes are much quicker to test than the short runs inside the border.
        is_open = (cells & side != 0).reshape(len(cells), grid.height + 2, grid.stride)
        connections[:, way] = is_open[:, 1:-1, 1:-1]
    return connections


def keys_of(connections: Bools, symmetry: bool) -> Ints:
    """Return a positive 63-bit hash of each layout. With `symmetry`, all its images share one."""
    if symmetry:
        names = list(map(min, zip(*map(_packed, _images(connections)), strict=True)))
    else:
        names = _packed(connections)
    digests = b"".join([hashlib.blake2b(name, digest_size=8).digest() for name in names])
    keys: Ints = np.frombuffer(digests, "<i8") & (_KEYS - 1)
    return keys.clip(min=1)  # 0 marks an empty place among those seen.


def _packed(connections: Bools) -> list[bytes]:
    bits = np.packbits(connections.reshape(len(connections), -1), axis=1)
    names: list[bytes] = np.ascontiguousarray(bits).view(f"V{bits.shape[1]}").ravel().tolist()
    return names


def _images(connections: Bools) -> Iterator[Bools]:
    """The rotations and reflections that keep the size: eight of a square, four of an oblong."""
    height, width = connections.shape[2:]
    for image in connections, _upside_down(connections):
        turned = _transposed(image)
        mirrored = _upside_down(turned)
        yield from (image, _transposed(mirrored))
        if width == height:
            yield from (turned, mirrored)


def _transposed(connections: Bools) -> Bools:
    return connections[:, ::-1].swapaxes(2, 3)


def _upside_down(connections: Bools) -> Bools:
    flipped = connections[:, :, ::-1].copy()
    flipped[:, 0] = np.roll(flipped[:, 0], -1, axis=1)  # A way down now leaves the cell above.
    return flipped


def splits_of(keys: Ints, shares: Sequence[float]) -> Bytes:
    """Return the split of each key: the shares divide the range of keys among them, in order."""
    bounds = np.cumsum(shares)
    places = (keys >> 10) / (_KEYS >> 10)  # The 53 bits that a float holds exactly.
    return np.searchsorted(bounds / bounds[-1], places, side="right").astype(np.uint8)


class Seen:
    """The keys met so far, in a fraction of the memory that a `set` would take.

    Two layouts with one key lose the later one its place; a layout is never let in twice.
    """

    def __init__(self, capacity: int) -> None:
        self._table = np.zeros(capacity * 3 // 2 + 1, np.int64)

    def admit(self, keys: Ints, most: int) -> Bools:
        """Add the first `most` of `keys` that are new, and say which they were."""
        new = np.zeros(len(keys), bool)
        _admit(keys, self._table, new, most)
        return new


@kernel(cost=1)
def _admit(keys: Ints, table: Ints, new: Bools, most: int) -> None:
    for row in range(len(keys)):
        if not most:
            return
        slot = keys[row] % len(table)
        while table[slot] and table[slot] != keys[row]:
            slot = (slot + 1) % len(table)
        if not table[slot]:
            table[slot], new[row] = keys[row], True
            most -= 1
