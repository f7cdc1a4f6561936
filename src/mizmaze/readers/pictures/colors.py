"""Which color the walls have, and how much of it each color of the picture holds."""

import itertools
from typing import NamedTuple

import cv2
import numpy as np

from mizmaze.errors import ReadError
from mizmaze.readers.pictures.decode import Pixels, sample_rows
from mizmaze.readers.pictures.masks import areas, square
from mizmaze.runtime.arrays import Bools, Bytes, Floats, Ints

# A pixel's tone: the floor, a color that is neither floor nor wall, or a share of the wall's.
FLOOR, COLORED, FAINT, HALF, FULL = range(5)
_SHARES = 0.28, 0.5, 0.75
_MOST_COLORS = 10
_LEAST_CONTRAST = 24


class Scheme(NamedTuple):
    """One guess at what the colors mean."""

    wall: Floats
    tones: Bytes  # For each entry of the palette.
    ink: Bytes  # The share of the wall's color in each entry, out of 255.
    tint: Floats  # How far each entry is from any mix of the wall and the main floor.
    swapped: bool = False  # Whether its walls have what is more often the floor's color.


def schemes(pixels: Pixels) -> list[Scheme]:
    """Guess which colors are wall and floor: the two with most edges, the likelier order first.

    Then come guesses for tiles with a grid between them, and for walls of many colors.
    """
    colors = _main_colors(pixels)
    if len(colors) < 2:
        raise ReadError("the picture is blank or all one color; give a picture of a maze")
    # A soft edge belongs to the color that it fades from, though another may be nearer to it.
    shares, offs = np.stack([_mix(pixels.palette, colors[0], each) for each in colors[1:]], axis=1)
    line = (offs + 100 * np.maximum(shares - 1, 0)).argmin(axis=0)
    nearest = (line + 1) * (shares[line, np.arange(len(line))] > 0.4)
    area = np.bincount(nearest, pixels.counts, len(colors))
    borders = _borders(nearest.astype(np.uint8), pixels.entries, len(colors) + 1)
    edges = borders.sum(axis=1)[:-1]
    vivid = np.ptp(colors, axis=1) > 120  # More likely a mark or a route.
    one, other = sorted(
        np.argsort(-edges / (1 + vivid), kind="stable")[:2], key=lambda each: colors[each].sum()
    )
    # Walls are dark, unless the light color is much the thinner.
    if area[other] * edges[one] < 0.55 * area[one] * edges[other]:
        one, other = other, one
    pairs = [(one, other), (other, one)]
    broadest = sorted(np.argsort(-area)[:2], key=lambda each: colors[each].sum())
    if {*broadest} != {one, other}:
        pairs.append((broadest[0], broadest[1]))
    guesses = [_scheme(pixels.palette, colors, *pair) for pair in pairs]
    guesses[1] = guesses[1]._replace(swapped=True)
    if len(colors) > 2 or pixels.counts[guesses[0].tones == COLORED].any():
        place = 0 if _is_outlined(colors, borders, pixels) else len(guesses)
        guesses.insert(place, _all_but_floor(pixels, colors[0]))
    return guesses


def _borders(colors: Bytes, entries: Ints, count: int) -> Floats:
    """The length of the border between each two colors. The last is what lies off the picture."""
    lengths = np.zeros((count, count))
    for each in entries, entries.T:
        rows = np.pad(
            colors[each[sample_rows(len(each))]], ((0, 0), (1, 1)), constant_values=count - 1
        )
        pairs = (rows[:, 1:] * np.uint8(count) + rows[:, :-1]).ravel()
        lengths += areas(pairs, count**2).reshape(count, count) * len(each) / len(rows)
    np.fill_diagonal(lengths, 0)
    return lengths + lengths.T


def _is_outlined(colors: Floats, borders: Floats, pixels: Pixels) -> bool:
    """Whether walls have an outline: a long dark line with floor on one side."""
    outline = borders[0, :-1].argmax()
    beside_floor = borders[0, outline]
    return bool(
        colors[outline].sum() < colors[0].sum()
        and beside_floor > max(0.6 * borders[0, :-1].sum(), 3 * sum(pixels.entries.shape))
        and 1.6 < borders[outline].sum() / beside_floor < 2.6
    )


def is_colorful(pixels: Pixels, scheme: Scheme) -> bool:
    """Whether much of a picture is neither wall nor floor, as in a heat map."""
    colored, walls = scheme.tones == COLORED, scheme.tones >= FAINT
    return bool(2 * pixels.counts[colored].sum() > pixels.counts[walls].sum())


def shaded_share(pixels: Pixels, scheme: Scheme) -> float:
    """Return the share of a picture that has a middle tone."""
    return float(pixels.counts[np.isin(scheme.tones, (FAINT, HALF))].sum() / pixels.entries.size)


def on_white(pixels: Pixels, wall: Floats) -> Scheme:
    """Return the scheme of a photograph whose paper has been made white."""
    colors = np.array([np.full(3, 255.0), np.minimum(wall, 254)])
    return _scheme(pixels.palette, colors, 1, 0)._replace(tint=_mix(pixels.palette, *colors)[1])


def _all_but_floor(pixels: Pixels, floor: Floats) -> Scheme:
    """Walls that are outlined, textured or of several colors: whatever is unlike the floor."""
    apart = np.linalg.norm(pixels.palette - floor, axis=1)
    weights = pixels.counts * (apart > _LEAST_CONTRAST)
    share = apart / np.quantile(apart, 0.3, weights=weights, method="inverted_cdf")
    tones = np.digitize(share, _SHARES) + COLORED
    tones[tones == COLORED] = FLOOR
    wall = weights @ pixels.palette / weights.sum()
    return Scheme(
        wall, tones.astype(np.uint8), _as_ink(share), np.zeros(len(share)), wall.sum() > floor.sum()
    )


def _as_ink(share: Floats) -> Bytes:
    return np.asarray(255 * np.clip(share, 0, 1), np.uint8)


def _main_colors(pixels: Pixels) -> Floats:
    """Return the commonest color, then those that are both common and unlike any before."""
    used = np.flatnonzero(pixels.counts)
    palette, counts = pixels.palette[used], pixels.counts[used]
    chosen = [int(counts.argmax())]
    apart = np.linalg.norm(palette - palette[chosen[0]], axis=1)
    least = 0.0005 * (counts * apart**2).max()
    # Ringing and grain make shades of the commonest color, which are no colors of their own.
    distinct = apart > apart[(counts * apart**2).argmax()] / 5
    while len(chosen) < _MOST_COLORS:
        weight = counts * apart**2 * (distinct & (apart > _LEAST_CONTRAST))
        if weight.max() <= least:
            break
        chosen.append(int(weight.argmax()))
        apart = np.minimum(apart, np.linalg.norm(palette - palette[chosen[-1]], axis=1))

    def is_soft_edge(entry: int) -> bool:
        """Whether it is a mix of the commonest color and another, or of two commoner than it."""
        for one, other in itertools.combinations(chosen, 2):
            (share,), (off,) = _mix(palette[[entry]], palette[one], palette[other])
            rare = counts[entry] < counts[[one, other]].min()
            if 0.05 < share < 0.95 and off < 16 and (one == chosen[0] or rare):
                return True
        return False

    return palette[[chosen[0], *itertools.filterfalse(is_soft_edge, chosen[1:])]]


def soft_walls(pixels: Pixels, scheme: Scheme) -> Bools:
    """Thin, smoothed walls on a floor of any color: nearer the wall's than those on both sides."""
    apart = np.linalg.norm(pixels.palette - scheme.wall, axis=1).astype(np.uint16)[pixels.entries]
    soft = apart < 0.75 * cv2.morphologyEx(apart, cv2.MORPH_CLOSE, square(3))
    ys, xs = np.nonzero(soft)
    own, mixed = pixels.palette[pixels.entries[ys, xs]] - scheme.wall, np.zeros(len(ys), bool)
    for dy, dx in itertools.product((-2, 0, 2), repeat=2):
        beside = np.clip(ys + dy, 0, len(soft) - 1), np.clip(xs + dx, 0, soft.shape[1] - 1)
        floor = pixels.palette[pixels.entries[beside]] - scheme.wall
        length = np.maximum(np.linalg.norm(floor, axis=1), 1)
        off = np.linalg.norm(np.cross(own, floor), axis=1) / length
        mixed |= (apart[ys, xs] < 0.75 * length) & (off < 25)
    soft[ys, xs] = mixed
    return np.asarray(soft)


def _mix(palette: Floats, floor: Floats, wall: Floats) -> tuple[Floats, Floats]:
    """Return how far each color lies along the line from `floor` to `wall`, and how far off it."""
    line = wall - floor
    share = (palette - floor) @ line / (line @ line)
    return share, np.linalg.norm(palette - floor - share[:, None] * line, axis=1)


def _scheme(palette: Floats, colors: Floats, wall: int, floor: int) -> Scheme:
    """Return the scheme for one wall color, which may lie on any of the others."""
    apart = np.linalg.norm(colors - colors[wall], axis=1)
    unlike = np.flatnonzero(apart > apart[floor] / 5).tolist()  # The rest are shades of the wall.
    floors = [floor, *(each for each in unlike if each != floor)]
    shares, offs = np.stack([_mix(palette, colors[each], colors[wall]) for each in floors], axis=1)
    best, entries = offs.argmin(axis=0), np.arange(len(palette))
    share, off = shares[best, entries], offs[best, entries]
    # A mark's soft edge is as far off the line as the mark is, in proportion.
    contrast = np.linalg.norm(colors[floors] - colors[wall], axis=1)[best]
    allowed = 10 + contrast / 9 * np.clip(share, 0, 1)
    tint = offs[floors.index(0) if 0 in floors else 0]
    tones = np.digitize(share, _SHARES) + COLORED
    tones[(tones == COLORED) & (tint < 30)] = FLOOR
    tones[(off > allowed) & (tones != FLOOR)] = COLORED
    for one, other in itertools.combinations(colors[floors], 2):
        part, stray = _mix(palette, one, other)  # The soft edge of a mark on a floor.
        tones[(np.abs(part - 0.5) < 0.55) & (stray < off - 3) & (tones > COLORED)] = COLORED
    ink = _as_ink(share) * (tones != COLORED)
    return Scheme(colors[wall], tones.astype(np.uint8), ink, tint * (tones < FULL))
