"""From pixels to a curve: marching squares, thinned by Douglas and Peucker's method."""

import math

import numpy as np

from mizmaze.grids.curve import Curve
from mizmaze.grids.geometry import from_segments, lengths
from mizmaze.runtime.arrays import Bools, Floats, Ints
from mizmaze.runtime.compiler import kernel

_NORMALS = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)])
_MOST_PIXELS = 6_000_000


def trace(cover: Floats, tolerance: float = 0.15) -> Curve:
    """The curve round the pixels that are over half covered, true to within so many pixels."""
    width, shares = cover.shape[1] + 2, np.pad(cover, 1).ravel()
    pixel, side, facing, counts = cracks(shares > 0.5, width, by_corners=True)
    here, beyond = shares[pixel], shares[facing]
    middles = np.stack([pixel % width, pixel // width], axis=-1) - 0.5
    points = middles + _NORMALS[side] * ((here - 0.5) / (here - beyond))[:, None]
    return _thinned(Curve(points, counts), tolerance)


def cracks(owners: Ints, width: int, by_corners: bool) -> tuple[Ints, Ints, Ints, Ints]:
    """Go clockwise round each patch of like pixels, other than 0, in a flat picture with a margin.

    With `by_corners`, pixels that touch only at a corner are of one patch. Returns each crack's
    pixel, its side and the pixel beyond; and how many cracks each ring has.
    """
    inside, steps = owners.astype(bool, copy=False), _NORMALS[:, 0] + _NORMALS[:, 1] * width
    by_side = [np.flatnonzero(inside & (owners != np.roll(owners, -step))) for step in steps]
    edges = np.sort(np.concatenate([4 * pixels + side for side, pixels in enumerate(by_side)]))
    pixel, side = np.divmod(edges, 4)
    ahead = pixel + steps[(side + 1) % 4]
    aslant = ahead + steps[side]
    goes_on, turns = owners[ahead] == owners[pixel], owners[aslant] == owners[pixel]
    following = np.select(
        [turns & (goes_on | by_corners), goes_on],
        [4 * aslant + (side - 1) % 4, 4 * ahead + side],
        4 * pixel + (side + 1) % 4,
    )
    order, counts = cycles(np.searchsorted(edges, following))
    pixel, side = pixel[order], side[order]
    return pixel, side, pixel + steps[side], counts


def united(curve: Curve, detail: float, thinnest: float = 0, inset: float = 0) -> Curve:
    """Return the outline of rings that may overlap, by way of so many pixels to a unit.

    Any part that is narrower than `thinnest` is left out, and the rest is shrunk by `inset`.
    """
    detail = min(detail, math.floor(math.sqrt(_MOST_PIXELS / curve.size.prod())))
    shift = 2 - curve.bounds[0] * detail
    width, height = (curve.size * detail + 5).astype(int).tolist()
    cover = curve.placed(detail, shift).cover(width, height)
    if reach := round(thinnest * detail / 2):
        kept = cover * thickened(~thickened(cover < 0.5, reach), reach + 2)
        cover = blurred(kept * ~thickened(kept < 0.5, round(inset * detail)) if inset else kept, 6)
    return trace(cover).placed(1 / detail, -shift / detail)


def thickened(ink: Bools, reach: int) -> Bools:
    """The ink, spread by an octagon. What passes an edge comes in at the other, so leave room."""
    for step in range(reach):
        wider = ink | np.roll(ink, 1, 1) | np.roll(ink, -1, 1)
        spreading = wider if step % 5 in (1, 3) else ink
        ink = wider | np.roll(spreading, 1, 0) | np.roll(spreading, -1, 0)
    return ink


def blurred(cover: Floats, passes: int) -> Floats:
    """Return a little blur, which takes the steps out of a line of whole pixels."""
    for axis in (0, 1) * passes:
        cover = (np.roll(cover, 1, axis) + 4 * cover + np.roll(cover, -1, axis)) / 6
    return cover


def filled(curve: Curve) -> Curve:
    """Return the curve without its holes, or anything that lies in one."""
    outer = curve.only(curve.areas > 0)
    firsts = outer.points[np.cumsum(outer.counts) - 1]
    kept = np.ones(len(firsts), bool)
    for ring in np.argsort(-outer.areas, kind="stable")[:50].tolist():
        if kept[ring]:
            kept &= ~outer.only(np.arange(len(kept)) == ring).contains(firsts)
            kept[ring] = True
    return outer.only(kept)


def cycles(following: Ints) -> tuple[Ints, Ints]:
    """Split a permutation into its cycles. Returns the items in order, and each cycle's length."""
    order, counts = np.empty((2, len(following)), np.int64)
    return order, counts[: _walk_rings(following.astype(np.int64), order, counts)]


@kernel(cost=0.3)
def _walk_rings(following: Ints, order: Ints, counts: Ints) -> int:
    """List the edges ring by ring. Returns how many rings there are."""
    rings = done = 0
    for first in range(len(following)):
        edge, before = first, done
        while following[edge] >= 0:
            order[done], onward = edge, following[edge]
            following[edge], edge = -1, onward
            done += 1
        if done > before:
            counts[rings] = done - before
            rings += 1
    return rings


def _thinned(curve: Curve, tolerance: float) -> Curve:
    """Keep the point that lies farthest from each chord, until all are near enough."""
    firsts, kept = np.cumsum(curve.counts) - curve.counts, np.zeros(len(curve.points), bool)
    kept[firsts[:, None] + curve.counts[:, None] * np.arange(3) // 3] = True
    while True:
        thin = Curve(curve.points[kept], np.bincount(curve.ring_of[kept]))
        if not kept.any():
            return thin
        chord = np.cumsum(kept) - 1
        ends = thin.points[chord], thin.points[thin.following[chord]]
        apart = lengths(from_segments(curve.points, *ends))
        worst = np.maximum.reduceat(apart, np.flatnonzero(kept))
        farthest = np.flatnonzero((apart == worst[chord]) & (apart > tolerance))
        if not len(farthest):
            return thin
        kept[farthest[np.unique(chord[farthest], return_index=True)[1]]] = True
