"""A stack of square sides whose top is in memory and whose older blocks are on disk."""

from collections.abc import Iterator

import numpy as np

from mizmaze.large.workfile import WorkFile
from mizmaze.runtime.arrays import Bytes


class Stack:
    """The stack. Kernels use `top[:depth]`, and `settle` moves whole blocks to and from disk."""

    def __init__(self, work: WorkFile, block: int, length: int = 0) -> None:
        """Open the stack that `save` left, which had `length` sides."""
        self._work, self._block = work, block
        self.top = np.zeros(3 * block, np.uint8)
        self._spilled, self.depth = divmod(length, block)
        if self.depth:
            self.top[:block] = self._read(self._spilled)
        self.settle()

    def __len__(self) -> int:
        return self._spilled * self._block + self.depth

    @property
    def room(self) -> int:
        """How many sides can be pushed before the next `settle`."""
        return len(self.top) - self.depth

    def settle(self) -> None:
        """Leave room to push, and something to pop unless the whole stack is empty."""
        block = self._block
        if self.depth > 2 * block:
            self._write(self._spilled, self.top[:block])
            self.top[:-block] = self.top[block:]
            self._spilled, self.depth = self._spilled + 1, self.depth - block
        elif self.depth < block // 2 and self._spilled:
            self._spilled, self.depth = self._spilled - 1, self.depth + block
            self.top[block:] = self.top[:-block]
            self.top[:block] = self._read(self._spilled)

    def save(self) -> None:
        """Put the part that is in memory on disk too."""
        for number, first in enumerate(range(0, self.depth, self._block), self._spilled):
            self._write(number, self.top[first : first + self._block])

    def blocks(self) -> Iterator[Bytes]:
        """Yield the whole stack, from the bottom up."""
        yield from map(self._read, range(self._spilled))
        yield self.top[: self.depth]

    def _write(self, number: int, sides: Bytes) -> None:
        self._work.put("stack", number, np.packbits([sides & 1, sides & 2]).tobytes())

    def _read(self, number: int) -> Bytes:
        packed = np.frombuffer(self._work.get("stack", number) or b"", np.uint8)
        low, high = np.unpackbits(packed, count=2 * self._block).reshape(2, -1)
        return np.asarray(low | high << 1, np.uint8)
