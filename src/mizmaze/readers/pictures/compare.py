"""Compare a reading with the picture itself: no line of any color may cross an open passage.

The lattice was fitted to the pixels that were taken for walls. This looks at all of them, so it
finds a wall that was too faint, or of another color.
"""

import numpy as np

from mizmaze.readers.pictures.decode import Pixels, sample_rows
from mizmaze.readers.pictures.lattice import Lattice
from mizmaze.runtime.arrays import Bools, Floats, Ints

_TRACKS = np.linspace(-0.38, 0.38, 5)  # Across a passage. A line must cross every one.
_VISIBLE = 26  # In levels of one channel.
_AT_ONCE = 1 << 17  # Pixels.


def has_unread_walls(pixels: Pixels, lattice: Lattice) -> bool:
    """Whether a line crosses any passage, and is stronger than a grid that crosses most."""
    if lattice.wall is None or lattice.pitch.min() - lattice.wall < 5:
        return False  # Tiles have no lines, and the fit leaves no pixel of a narrow passage out.
    entries, solid, corner, pitch = pixels.entries, lattice.solid, lattice.corner, lattice.pitch
    colors = pixels.palette.astype(np.int16)
    lines = np.r_[
        _lines(entries, colors, ~solid[1::2, 2:-1:2], corner, pitch, lattice.wall),
        _lines(entries.T, colors, ~solid[2:-1:2, 1::2].T, corner[::-1], pitch[::-1], lattice.wall),
    ]
    return bool(len(lines) and lines.max() > max(_VISIBLE, 2 * np.median(lines) + 10))


def has_unread_detail(pixels: Pixels, cells: int) -> bool:
    """Whether more crosses a maze that is so many cells wide than its walls, route and marks."""
    entries = pixels.entries if len(pixels.entries) > len(pixels.entries.T) else pixels.entries.T
    rows = entries[sample_rows(len(entries), 40)]
    changing = np.abs(np.diff(pixels.palette.astype(np.int16)[rows], axis=1)).max(axis=2) > _VISIBLE
    edges = np.count_nonzero(changing[:, 1:] & ~changing[:, :-1]) / len(rows)
    shades = np.count_nonzero(np.diff(rows, axis=1)) / len(rows)
    return bool(edges > 4 * cells + 3 or shades > 10 * cells + 10)


def _lines(
    entries: Ints, colors: Ints, passages: Bools, corner: Floats, pitch: Floats, wall: float
) -> Ints:
    """For each passage that runs along x, how far a line across it stands out from both sides."""
    rows, columns = np.nonzero(passages)
    reach = round(wall / 2 + 0.25 * (pitch[0] - wall))
    along, across = np.arange(-reach, reach + 1), _TRACKS * (pitch[1] - wall - 1.5)
    found, count = [np.zeros(0, np.int16)], max(_AT_ONCE // (len(along) * len(across)), 1)
    for first in range(0, len(rows), count):
        x = corner[0] + (columns[first : first + count, None, None] + 1) * pitch[0] + along
        y = corner[1] + (rows[first : first + count, None, None] + 0.5) * pitch[1] + across[:, None]
        height, width = entries.shape
        seen = colors[entries[y.astype(int).clip(0, height - 1), x.astype(int).clip(0, width - 1)]]
        sides = seen[:, :, [0, -1]]
        darker, lighter = sides.min(axis=2) - seen.min(axis=2), seen.max(axis=2) - sides.max(axis=2)
        found.append(np.maximum(darker, lighter).max(axis=2).min(axis=1))
    return np.concatenate(found)
