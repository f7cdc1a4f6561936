"""Discs in the walls' own ink that nearly fill a passage. They may bear letters and touch walls."""

import cv2
import numpy as np

from mizmaze.grids import Position
from mizmaze.readers.pictures import masks
from mizmaze.readers.pictures.evidence import thickness
from mizmaze.runtime.arrays import Bools

_ERASED = 0.55  # A radius, in passages.
_DENSE = 0.7  # Of a square. Walls cover so much only at the very point where they cross.


def two_discs(ink: Bools, passage: float) -> tuple[tuple[Position, Position], Bools] | None:
    """The middles of just two discs, and what of them can be erased with no harm to a wall."""
    wall, side, reach = thickness(ink), int(0.6 * passage) | 1, round(0.7 * passage)
    if wall > passage / 4:
        return None
    density = cv2.blur(ink.view(np.uint8) * np.uint8(255), (side, side))
    dense = masks.pieces(masks.dilated(density > 255 * _DENSE, side // 2))
    discs = np.flatnonzero(dense.sides.min(axis=1) > 0.5 * passage).tolist()
    if len(discs) != 2 or dense.sides.max() > 1.8 * passage:
        return None
    middles, covered = [], np.zeros_like(ink)
    apart = np.hypot(*(np.indices((2 * reach + 1,) * 2) - reach))
    for piece in discs:
        x, y = dense.points(piece).mean(axis=0).astype(int).tolist()
        near = np.s_[y - reach : y + reach + 1, x - reach : x + reach + 1]
        if ink[near].shape != apart.shape:
            return None
        # In a wider view, the two sides of a short wall would join round its end.
        regions = masks.label(~ink[near] & (apart <= reach))
        around = np.setdiff1d(regions[apart > reach - 1.5], 0)  # Not the strokes of a letter.
        nearest = sorted((apart[regions == each].min(), each) for each in around)
        # A blot on a wall, or one that stops a passage, is as near to one side as to another.
        if not nearest or (len(nearest) > 1 and nearest[1][0] - nearest[0][0] < wall / 2):
            return None
        own = regions == nearest[0][1]
        if _wraps_a_wall(own):
            return None
        beyond = np.isin(regions, around) & ~own
        covered[near] |= (apart < _ERASED * passage) & (masks.distance_to(beyond) > wall)
        middles.append((x, y))
    return (middles[0], middles[1]), covered


def _wraps_a_wall(floor: Bools) -> bool:
    """Whether rays from the middle meet the floor twice. Erasing would cut the wall between."""
    reach = len(floor) // 2
    turns = np.linspace(0, 2 * np.pi, 180)[:, None]
    radii = np.arange(reach // 2, reach)
    y, x = (np.round(reach + radii * way(turns)).astype(int) for way in (np.sin, np.cos))
    rays = floor[y, x]
    again = np.count_nonzero(rays[:, 1:] & ~rays[:, :-1], axis=1) + rays[:, 0] > 1
    return bool(again.sum() > 1)
