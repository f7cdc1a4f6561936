"""Tiles stretched into rows of one-bit pixels."""

import itertools
from collections.abc import Iterator

import numpy as np

from mizmaze.maze.tiles import Tiles
from mizmaze.runtime.arrays import Bytes

_PIXELS_AT_ONCE = 1 << 21


def stretched(tiles: int, even: int, odd: int, margin: int) -> int:
    """Return the pixels that a row or column of tiles takes."""
    return (tiles + 1) // 2 * even + tiles // 2 * odd + 2 * margin


def wall_pixels(tiles: Tiles, even: int, odd: int, margin: int) -> Iterator[Bytes]:
    """Bands of packed rows in which 1 is a wall. Even tiles take `even` pixels, odd ones `odd`."""
    width = stretched(tiles.columns, even, odd, margin)
    widths = np.resize(np.array([even, odd]), tiles.columns) if even != odd else even
    blank = np.zeros((1, (width + 7) // 8), np.uint8)
    yield from itertools.repeat(blank, margin)
    top = 0
    at_once = max(_PIXELS_AT_ONCE // (width * max(even, odd)), 1)
    for band in _without_lone_posts(tiles.bands()) if even < odd else tiles.bands():
        for first in range(0, len(band), at_once):
            rows = band[first : first + at_once]
            heights = np.where(np.arange(top, top + len(rows)) % 2, odd, even)
            top += len(rows)
            if width != tiles.columns:
                rows = np.pad(rows.repeat(widths, axis=1), ((0, 0), (margin, margin)))
            yield np.packbits(rows, axis=1).repeat(heights, axis=0)
    yield from itertools.repeat(blank, margin)


def _without_lone_posts(bands: Iterator[Bytes]) -> Iterator[Bytes]:
    """Yield the bands without any post that no wall touches, which would be a speck."""
    held = next(bands)
    yield held[:1]
    for band in itertools.chain([held[:0]], bands):
        rows = np.concatenate([held, band])
        if len(rows) < 4:
            held = rows
            continue
        done = len(rows) // 2 * 2 - 2
        posts, above, below = rows[2 : done + 1 : 2], rows[1:done:2], rows[3 : done + 2 : 2]
        posts[:, 2:-1:2] &= (above | below)[:, 2:-1:2] | posts[:, 1:-2:2] | posts[:, 3::2]
        yield rows[1 : done + 1]
        held = rows[done:]
    yield held[1:]
