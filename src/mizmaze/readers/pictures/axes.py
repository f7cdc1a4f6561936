"""Find the axes that a plotting library draws round a maze.

They are an unbroken rectangle with ticks outside it, or a hairline round broad tiles.
"""

import numpy as np

from mizmaze.readers.pictures.decode import Pixels, sample_rows
from mizmaze.readers.pictures.masks import areas, pieces
from mizmaze.runtime.arrays import Bools, Ints

_LARGEST = 25_000_000  # Pixels. A whole page at 500 to the inch has fewer.


def within_axes(pixels: Pixels) -> tuple[Pixels, tuple[int, int]] | None:
    """Return what lies within the axes, and its corner."""
    is_dark = pixels.palette @ (0.3, 0.6, 0.1) < 150
    sample = is_dark[pixels.entries[sample_rows(len(pixels.entries))]]
    shares = sample.mean(axis=0)
    first = int((shares > 0).argmax())
    if pixels.entries.size > _LARGEST or not first:
        return None
    # Coming from the left, labels, ticks or a hairline are met before any wall.
    hairline = int((shares[first:] < shares[first] / 2).argmax())
    if not 0 < 5 * hairline <= np.mean(_runs(np.pad(sample, 1).ravel())):
        hairline = 0
    if not hairline and shares[first] > 0.3:
        return None
    dark = pieces(is_dark[pixels.entries])
    largest = int(dark.sides.prod(axis=1).argmax())
    own, (top, left) = dark.alone(largest), dark.boxes[largest, :2].tolist()
    rows, columns = (np.flatnonzero(own.mean(axis=axis) > 0.9) for axis in (1, 0))
    if len(rows) < 2 or len(columns) < 2:
        return None
    spans = np.array([np.ptp(rows), np.ptp(columns)])
    beside, below = own[:, : columns[0]].T[::-1], own[rows[-1] + 1 :]
    ticks = min(_tick_width(beside), _tick_width(below))
    line = ticks or hairline
    if not line or (spans < 0.9 * np.array(own.shape)).any() or spans.min() < 20 * line:
        return None
    x, y = int(left + columns[0] + line), int(top + rows[0] + line)
    entries = pixels.entries[y : top + rows[-1] + 1 - line, x : left + columns[-1] + 1 - line]
    counts = areas(entries, len(pixels.palette))
    if not ticks and np.sort(counts)[-2:].sum() < 0.8 * entries.size:
        return None  # Not tiles of two colors, but a heat map within its own thin border.
    return Pixels(entries, pixels.palette, counts), (x, y)


def _tick_width(outside: Bools) -> int:
    """The width of the ticks in the rows outside an axis, which is the axis's own; 0 if none."""
    if len(outside) < 2:
        return 0
    across = outside[len(outside) // 2]
    widths = _runs(across)
    if len(widths) < 2 or across.mean() > 0.3 or widths.max() > len(outside):
        return 0
    return int(widths.max())


def _runs(row: Bools) -> Ints:
    """Return the length of each dark stretch."""
    return np.diff(np.flatnonzero(np.diff(row, prepend=False, append=False)))[::2]
