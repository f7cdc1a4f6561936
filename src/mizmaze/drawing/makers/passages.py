"""How wide a maze's passages really are, which a round grid or a curved outline makes uneven."""

import numpy as np
from manifold3d import CrossSection, JoinType

from mizmaze.drawing import Lines
from mizmaze.drawing.makers.areas import TOLERANCE, area_of, in_steps, stroked
from mizmaze.grids.geometry import from_segments, lengths, near_pairs
from mizmaze.runtime.arrays import Floats

_SEGMENTS = 48  # To a circle. With fewer, a ball would cut corners by more than the tolerance.
_PRECISION = 3 * TOLERANCE
_THIN = 0.04  # A wall that still meets its neighbors, though the scene straightens it a little.
_TRIED_TOGETHER = 64  # Points. manifold3d holds each against every edge.


def narrowest(ground: CrossSection, walls: Lines, centers: Floats, usual: float) -> float:
    """The widest disc that passes every passage and reaches every center, between thin walls.

    A disc's middle can go wherever the floor is left when it is shrunk by the disc's radius. So
    the disc passes if that has lost no loop, and has not come apart.
    """
    floor = ground - stroked(walls, _THIN)
    parts, loops = _parts_and_loops(floor)
    regions = sum(_holds_any(part, centers) for part in parts)

    def passes(width: float) -> bool:
        free = floor.offset((_THIN - width) / 2, JoinType.Round, quality=_SEGMENTS)
        pieces, left = _parts_and_loops(free)
        # A bulge in the outline may be cut off, but is no part of any way.
        return left >= loops and not any(_holds_any(each, centers) for each in pieces[regions:])

    low, high = _THIN, round(2 * _least_distance(centers, walls), 5)
    if passes(high - _PRECISION):
        return high
    if usual < high and passes(usual - _PRECISION):
        if not passes(usual + _PRECISION):
            return usual
        low = usual
    while high - low > _PRECISION:
        middle = (low + high) / 2
        low, high = (middle, high) if passes(middle) else (low, middle)
    return low - _PRECISION


def _least_distance(points: Floats, walls: Lines) -> float:
    """From any of the points to any wall, if that is under three quarters of a cell."""
    begins, strides, _, _ = in_steps(walls.flattened(TOLERANCE), 0.5)
    point, piece = near_pairs(points, begins + strides / 2, 0.8)
    away = from_segments(points[point], begins[piece], (begins + strides)[piece])
    return float(lengths(away).min(initial=0.75))


def _parts_and_loops(area: CrossSection) -> tuple[list[Floats], int]:
    """The outer rings, largest first, and how many holes there are that are more than specks."""
    rings = area.to_polygons()
    areas = np.array([area_of(ring) for ring in rings])
    outer = [rings[each] for each in np.argsort(-areas) if areas[each] > 0]
    return outer, int(np.count_nonzero(areas < -TOLERANCE))


def _holds_any(ring: Floats, points: Floats) -> bool:
    near = points[((points >= ring.min(axis=0)) & (points <= ring.max(axis=0))).all(axis=1)]
    inside, count = CrossSection(ring), len(near) // _TRIED_TOGETHER + 1
    return bool(len(near)) and any(any(inside.winding_number(near[n::count])) for n in range(count))
