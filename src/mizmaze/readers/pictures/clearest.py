"""The way through a picture that crosses the least ink.

No one threshold suits a photograph: a high one opens faint walls, and a low one blocks passages
with grain. So the threshold is the lowest at which the ends are joined, and the way is believed
only if that is well below the ink of a wall.
"""

import itertools

import cv2
import numpy as np

from mizmaze.grids import Position
from mizmaze.readers.picture import WALL
from mizmaze.readers.pictures import masks
from mizmaze.readers.pictures.evidence import thickness
from mizmaze.readers.pictures.middle import easiest_way
from mizmaze.runtime.arrays import Bools, Bytes, Ints

_LEVELS = (40, 55), (70, 85, WALL)  # Of ink that is only grain, and of ink that may be more.
# Crossing a faint line costs more than a long way round.
_TOLL = (8 * np.clip(np.arange(256) - 40, 0, WALL - 40) ** 2).astype(np.uint16)
_SOLID = 170  # Ink that is surely a wall.
_WIDTHS = 0.33, 0.18  # In passages. Anything narrower may be a crack in a wall,
_NECK = 2.5  # unless it is so many times as wide as a wall is thick.


def clearest_way(
    ink: Bytes, inside: Bools, passage: float, start: Position, finish: Position
) -> Ints | None:
    """The `(x, y)` of each pixel along the middle of the passages, if there is a clear way."""
    widths = [share * passage for share in _WIDTHS]
    if (neck := _NECK * thickness(inside & (ink >= WALL))) < widths[-1]:
        widths.append(neck)
    for levels, width in itertools.product(_LEVELS, widths):
        worst = _worst_within(ink, inside, width / 2, (start, finish))
        for level in levels:
            regions = masks.label(worst < level)
            if regions[start[::-1]] == regions[finish[::-1]] > 0:
                nearness = 1 - np.minimum(masks.distance_to(ink >= WALL) * (2 / passage), 1)
                effort = (4 + 200 * nearness**2).astype(np.uint16) + _TOLL[worst]
                return easiest_way(effort * (regions == regions[start[::-1]]), start, finish)
    return None


def barrier(ink: Bytes, inside: Bools, start: Position, finish: Position) -> tuple[Ints, bool]:
    """Return the regions of all that may be floor, and whether solid wall parts two ends."""
    regions = masks.label(inside & (ink < _SOLID))
    sizes = masks.areas(regions)
    one, other = regions[start[::-1]], regions[finish[::-1]]
    whole = sizes[one] + sizes[other] > 0.8 * sizes[1:].sum()
    # A mark or an arrow can shut an end into a small pocket.
    roomy = min(sizes[one], sizes[other]) > 0.02 * sizes[1:].sum()
    # A route or a mark in the walls' color is thicker than they are.
    walls = inside & (ink >= _SOLID)
    plain = masks.distance_to(~walls).max() < thickness(walls) + 1.5
    return regions, bool(one and other and one != other and whole and roomy and plain)


def passages(ink: Bytes, inside: Bools, passage: float) -> Bools:
    """Return the floor that is clear of the walls, without small pockets."""
    regions = masks.label(inside & (masks.distance_to(ink >= WALL) > passage / 5))
    sizes = masks.areas(regions)
    sizes[0] = 0
    return np.asarray((sizes >= min(passage**2, sizes.max()))[regions])


def is_shut_off(ink: Bytes, inside: Bools, passage: float, end: Position) -> bool:
    """Whether an end lies in a chink, such as one in a letter or along the border's outer side."""
    (x, y), reach = end, round(passage)
    near = np.s_[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1]
    regions = masks.label(inside[near] & (ink[near] < WALL))
    own = regions == regions[min(y, reach), min(x, reach)]
    return not (own & passages(ink, inside, passage)[near]).any()


def _worst_within(ink: Bytes, inside: Bools, radius: float, ends: tuple[Position, ...]) -> Bytes:
    """The most ink that a disc covers at each pixel. An end may hug a wall, so there it shrinks."""
    reach = int(radius - 0.25)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * reach + 1, 2 * reach + 1))
    worst = np.asarray(cv2.dilate(ink, disc), np.uint8)
    for x, y in ends:
        near = np.s_[max(y - reach - 1, 0) : y + reach + 2, max(x - reach - 1, 0) : x + reach + 2]
        worst[near] = ink[near]
    worst[~inside] = 255
    return worst
