"""The random source. It is ours, so that a seed keeps its maze whatever NumPy changes.

The generator is Chris Doty-Humphrey's SFC32: 128 bits of state, and only adds, shifts and xors.
"""

import hashlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mizmaze.runtime.arrays import Bytes, Ints, unsigned
from mizmaze.runtime.compiler import helper

Random = NDArray[np.uint32]

WORD = 0xFFFF_FFFF
EMPTY_POOL = 1  # A pool of bits has a 1 above them, to mark their end.

# 60 divides by every count of sides, so one roll picks fairly from any set of them.
_ROLLS = 60


def _pick_table() -> Bytes:
    table = np.zeros((64, 64), np.uint8)
    for sides in range(1, 64):
        options = [side for side in range(6) if sides >> side & 1]
        table[sides, :_ROLLS] = options * (_ROLLS // len(options))
    return table.ravel()


_PICK = _pick_table()


def source(seed: int, purpose: str, *address: int) -> Random:
    """Return a generator that is independent of those for any other seed, purpose or address."""
    name = " ".join([purpose, *(f"{part:x}" for part in (seed, *address))])
    digest = hashlib.blake2b(name.encode(), digest_size=16).digest()
    return np.frombuffer(digest, "<u4").astype(np.uint32)


def draw(rng: Random, count: int) -> int:
    """Return a random number below `count`, of any size, outside kernels."""
    state: Any = rng.data
    if count < 1 << 31:
        return below(state, count)
    while (number := draw(rng, (count >> 30) + 1) << 30 | below(state, 1 << 30)) >= count:
        pass
    return number


@helper
def word(rng: Random) -> int:
    """32 random bits."""
    a, b, c, counter = unsigned(rng[0]), unsigned(rng[1]), unsigned(rng[2]), unsigned(rng[3])
    result = (a + b + counter) & WORD
    rng[0] = b ^ b >> 9
    rng[1] = (c + (c << 3)) & WORD
    rng[2] = ((c << 21 | c >> 11) + result) & WORD
    rng[3] = (counter + 1) & WORD
    return result


@helper
def below(rng: Random, count: int) -> int:
    """A number from 0 to `count - 1`, each exactly as likely (Lemire's method; count < 2**31)."""
    while True:
        scaled = word(rng) * count
        if scaled & WORD >= count or scaled & WORD >= (WORD + 1) % count:
            return unsigned(scaled >> 32)


@helper
def pick_side(rng: Random, sides: int) -> int:
    """Return one of the sides whose bits are set."""
    return unsigned(int(_PICK[unsigned(sides << 6 | below(rng, _ROLLS))]))


@helper
def any_side(rng: Random, pool: int, sides: int) -> tuple[int, int]:
    """Return one of all the sides, and what is left of the pool. Four sides need just two bits."""
    if sides != 4:
        return below(rng, sides), pool
    if pool == EMPTY_POOL:
        pool = word(rng) | 1 << 32
    return pool & 3, pool >> 2


@helper
def toss(rng: Random, coins: int, number: int) -> tuple[int, int]:
    """A row's toss with that number, as 0 or 1, and the coins left. One word serves for 32."""
    if number % 32 == 0:
        coins = word(rng)
    return coins & 1, coins >> 1


@helper
def shuffle(rng: Random, items: Ints) -> None:
    """Put `items` in a uniformly random order (Fisher and Yates)."""
    for last in range(len(items) - 1, 0, -1):
        other = below(rng, last + 1)
        items[last], items[other] = items[other], items[last]
