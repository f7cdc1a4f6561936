"""Which colour the walls have, and how much of it each colour of the picture holds."""

import itertools
from typing import NamedTuple

import numpy as np

from mizmaze.errors import ReadError
from mizmaze.kernels.cells import Bytes, Floats
from mizmaze.readers.pictures.decode import Pixels, sample_rows

# A pixel's tone: the floor, a colour that is neither floor nor wall, or a share of the wall's.
FLOOR, COLORED, FAINT, HALF, FULL = range(5)
_SHARES = 0.28, 0.5, 0.75
_MOST_COLORS = 8
_LEAST_CONTRAST = 24


class Scheme(NamedTuple):
    """One guess at what the colours mean."""

    tones: Bytes  # For each entry of the palette.
    tint: Floats  # How far each entry is from any mix of the wall and the main floor.


def schemes(pixels: Pixels) -> list[Scheme]:
    """The two colours with the most edges are wall and floor. Both orders, the likelier first."""
    colors = _main_colors(pixels)
    if len(colors) < 2:
        raise ReadError("the picture is blank or all one colour; give a picture of a maze")
    nearest = np.linalg.norm(pixels.palette[:, None] - colors, axis=2).argmin(axis=1)
    area = np.bincount(nearest, pixels.counts, len(colors))
    edges = np.zeros(len(colors))
    for index in pixels.index, pixels.index.T:
        rows = nearest[index[sample_rows(len(index))]]
        changes = rows[:, 1:] != rows[:, :-1]
        meeting = np.r_[rows[:, 1:][changes], rows[:, :-1][changes]]
        edges += np.bincount(meeting, minlength=len(colors)) * len(index) / len(rows)
    one, other = sorted(np.argsort(-edges, kind="stable")[:2], key=lambda each: colors[each].sum())
    # Walls are dark, unless the light colour is much the thinner.
    if area[other] * edges[one] < 0.55 * area[one] * edges[other]:
        one, other = other, one
    return [_scheme(pixels.palette, colors, *pair) for pair in ((one, other), (other, one))]


def _main_colors(pixels: Pixels) -> Floats:
    """The commonest colour, then those that are both common and unlike any before."""
    used = np.flatnonzero(pixels.counts)
    palette, counts = pixels.palette[used], pixels.counts[used]
    colors = [palette[counts.argmax()]]
    apart = np.linalg.norm(palette - colors[0], axis=1)
    least = 0.004 * (counts * apart**2).max()
    while len(colors) < _MOST_COLORS:
        weight = counts * apart**2 * (apart > _LEAST_CONTRAST)
        if weight.max() <= least:
            break
        colors.append(palette[weight.argmax()])
        apart = np.minimum(apart, np.linalg.norm(palette - colors[-1], axis=1))

    def blended(color: Floats) -> bool:
        """Smoothed edges are mixes of two colours, and no colour of their own."""
        mixes = (_mix(color[None], *pair) for pair in itertools.combinations(colors, 2))
        return any(0.05 < share[0] < 0.95 and off[0] < 20 for share, off in mixes)

    return np.array([colors[0], *itertools.filterfalse(blended, colors[1:])])


def _mix(palette: Floats, floor: Floats, wall: Floats) -> tuple[Floats, Floats]:
    """How far each colour lies along the line from `floor` to `wall`, and how far off it."""
    line = wall - floor
    share = (palette - floor) @ line / (line @ line)
    return share, np.linalg.norm(palette - floor - share[:, None] * line, axis=1)


def _scheme(palette: Floats, colors: Floats, wall: int, floor: int) -> Scheme:
    """A wall may lie on any of the other colours: a heat map has many floors."""
    floors = [floor, *(each for each in range(len(colors)) if each not in (wall, floor))]
    shares, offs = np.stack([_mix(palette, colors[each], colors[wall]) for each in floors], axis=1)
    best, entries = offs.argmin(axis=0), np.arange(len(palette))
    share, off = shares[best, entries], offs[best, entries]
    # A mark's soft edge is as far off the line as the mark is, in proportion.
    contrast = np.linalg.norm(colors[floors] - colors[wall], axis=1)[best]
    allowed = 10 + contrast / 9 * np.clip(share, 0, 1)
    tones = np.digitize(share, _SHARES) + COLORED
    tones[(tones == COLORED) & (offs[0] < 30)] = FLOOR
    tones[(off > allowed) & (tones != FLOOR)] = COLORED
    for one, other in itertools.combinations(colors[floors], 2):
        part, apart = _mix(palette, one, other)  # The soft edge of a mark on a floor.
        tones[(np.abs(part - 0.5) < 0.55) & (apart < off - 3) & (tones > COLORED)] = COLORED
    return Scheme(tones.astype(np.uint8), offs[0] * (tones < FULL))
