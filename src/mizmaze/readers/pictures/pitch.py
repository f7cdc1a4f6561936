"""Find the spacing of a picture's walls from where their edges lie.

On a lattice the edges at which walls begin all fall at one phase of the pitch, and those at which
they end at another. A Fourier transform tests every pitch at once, whole or fractional.
"""

import math
from typing import NamedTuple

import numpy as np

from mizmaze.runtime.arrays import Bools, Floats

_AGREEMENT = 0.6  # The least share of the edges' weight that must be in phase.
_TRIES = 4


class Ruler(NamedTuple):
    """Along one axis, wall `k` begins at `first + k * pitch`, and is `wall` thick."""

    first: float
    pitch: float
    wall: float


def ruler_pairs(ink: Bools) -> list[tuple[Ruler, Ruler]]:
    """Return rulers for x and y that may fit, the coarsest first."""
    height, width = ink.shape
    across, down = _rulers(ink), _rulers(ink.T)
    # A few long walls show no pitch along their length, so the cells are taken to be square.
    square = [
        (ruler, ruler)
        for rulers, length, others, breadth in (
            (across, width, down, height),
            (down, height, across, width),
        )
        for ruler in rulers[:1]
        if (not others or breadth < 3.9 * others[0].pitch or length < 1.99 * ruler.pitch)
        and abs(((breadth - length) / ruler.pitch + 0.5) % 1 - 0.5) < 0.1
    ]
    # Oblong cells are believed only where there are enough of them to show it.
    pairs = [
        (x, y)
        for x in across
        for y in down
        if abs(math.log(x.pitch / y.pitch))
        < (1.2 if min(width / x.pitch, height / y.pitch) > 3.9 else 0.12)
    ]
    return sorted(square + pairs, key=lambda pair: -pair[0].pitch * pair[1].pitch)[: 2 * _TRIES]


def _rulers(ink: Bools) -> list[Ruler]:
    length = ink.shape[1]
    filled = ink.sum(axis=0, dtype=np.int32)
    both = (ink[:, 1:] & ink[:, :-1]).sum(axis=0, dtype=np.int32)
    begins = np.r_[filled[0], filled[1:] - both, 0].astype(float)
    ends = np.r_[0, filled[:-1] - both, filled[-1]].astype(float)
    begins[0] *= 0.15  # A border is often thicker or thinner than the other walls.
    ends[-1] *= 0.15
    size = 1 << (16 * length).bit_length()
    agreement = np.abs(np.fft.rfft([begins / begins.sum(), ends / ends.sum()], size)).mean(axis=0)
    middle = agreement[1:-1]
    peaks = 1 + np.flatnonzero(
        (middle > agreement[:-2] + 1e-12) & (middle >= agreement[2:]) & (middle > _AGREEMENT)
    )
    rulers = []
    for peak in peaks[peaks >= 0.9 * size / length][:50]:
        ruler, fit = _refined(begins, ends, size / peak)
        if fit > 0.8 and ruler.pitch > 1.95:
            rulers.append(ruler)
    if agreement[-1] > 0.99:  # Two pixels: the finest pitch, at the very end of the transform.
        rulers.append(_refined(begins, ends, 2)[0])
    return rulers[:_TRIES]


def _refined(begins: Floats, ends: Floats, pitch: float) -> tuple[Ruler, float]:
    """The best ruler near a pitch, by least squares, and the share of the edges that lie on it."""
    places = [np.flatnonzero(each) for each in (begins, ends)]
    weights = [each[each > 0] for each in (begins, ends)]
    phases = [
        np.angle(weight @ np.exp(2j * np.pi * place / pitch)) / (2 * np.pi) * pitch
        for place, weight in zip(places, weights, strict=True)
    ]
    side = np.repeat([0, 1], list(map(len, places)))
    place, weight = np.concatenate(places), np.concatenate(weights)
    fit = np.array([pitch, *phases])
    for slack in 0.25, 0.12:
        terms = np.c_[np.round((place - fit[1 + side]) / fit[0]), side == 0, side == 1]
        off = place - terms @ fit
        near = np.abs(off) <= max(slack * fit[0], min(1.01, 0.3 * fit[0]))
        root = np.sqrt(weight * near)
        fit = fit + np.linalg.lstsq(terms * root[:, None], off * root)[0]
    pitch, begin, end = fit.round(6).tolist()
    wall = round((end - begin) % pitch, 4) % pitch
    first = (begin + wall - 0.25) % pitch - wall + 0.25  # The first wall that ends in the picture.
    return Ruler(first, pitch, wall), float(weight[near].sum() / weight.sum())
