"""The cells round some lanes: a Voronoi diagram, found on a raster and then made smooth."""

import numpy as np

from mizmaze.errors import TooSmallError
from mizmaze.grids.base import FIRST_CELL
from mizmaze.grids.cells import MAX_SIDES
from mizmaze.grids.curve import Curve
from mizmaze.grids.geometry import (
    dot,
    from_segments,
    lengths,
    near_pairs,
    outward,
    ramps,
    sums,
    units,
)
from mizmaze.grids.lanes import DETAIL, Field, Lanes
from mizmaze.grids.trace import cracks
from mizmaze.runtime.arrays import Bools, Floats, Ints

_GATE, _DOOR = 0.68, 0.9  # The least widths. A pen half a cell wide passes between the walls.
_CLEAR = 0.34  # From the line between a center and a gate to any wall.
_TIGHT = 0.2  # The same, round a corner that is the only way into a part.
_PULL = 0.4  # By which a lane seems nearer within its own ring, so that corners stay sharp.
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / (2 * DETAIL)  # Where sides begin.


def mosaic_of(curve: Curve, width: int, height: int) -> "Mosaic":
    """Return the cells within a curve. Any that cannot be reached are shared among the rest."""
    field = Field(curve, width, height)
    lanes = field.lanes()
    while len(lanes.rings):
        if (joined := (mosaic := Mosaic(field, lanes)).largest_part()).all():
            return mosaic
        lanes = Lanes(lanes.rings[joined], lanes.points[joined])
    raise TooSmallError(
        f"the outline is too thin for a ring at size {width}x{height}; use a larger size"
    )


class Mosaic:
    """Cells as rings of segments. A border is a run of segments that have one cell beyond them."""

    def __init__(self, field: Field, lanes: Lanes) -> None:
        self.rings = np.unique(lanes.rings, return_inverse=True)[1]
        owners, sites, pulls = _claims(field, lanes)
        owners = _flooded(field, lanes, owners)
        centers = _centered(field, lanes, owners)
        self.centers = np.r_[np.zeros((FIRST_CELL, 2)), centers]
        self.clearance = np.r_[np.zeros(FIRST_CELL), lengths(field.rise(centers)).clip(max=0.5)]
        self._trace(field, owners, sites, pulls)
        self.edge, self.edge_cells = field.edge, _along(field, owners)
        self._choose_sides(field)

    def _trace(self, field: Field, owners: Ints, sites: Floats, pulls: Floats) -> None:
        """Follow the cracks between pixels round each cell."""
        pixel, side, facing, counts = cracks(owners, field.shape[1], by_corners=False)
        rough = Curve(field.places[pixel] + _CORNERS[side], counts)
        _, first, begin = np.unique(
            field.pixels(rough.points), return_index=True, return_inverse=True
        )
        own, beyond, end = owners[pixel], owners[facing], begin[rough.following]

        # Each corner moves onto the bisectors of the lanes that meet there, or onto the curve.
        points, inner = rough.points[first], beyond > 0
        one, other, at = sites[pixel[inner]], sites[facing[inner]], begin[inner]
        normals, middles = units(other - one), (one + other) / 2
        middles += normals * (pulls[pixel] - pulls[facing])[inner, None] / 2
        here, there = field.depth[pixel[inner]], field.depth[facing[inner]]
        rings = np.r_[-1, -1, self.rings]
        level = (here // 1 != there // 1) & (rings[own] != rings[beyond])[inner]
        rise = field.rise(places := points[at[level]])
        normals[level] = units(rise)
        middles[level] = places - rise + units(rise) * (np.maximum(here, there) // 1)[level, None]
        shares = np.bincount(at, minlength=len(points)).clip(min=1)[:, None]
        for _ in range(6):
            misses = dot(middles - points[at], normals)
            misses[abs(misses) > 1.5 / DETAIL] = 0  # A flooded pixel is far from its bisector.
            points += sums(at, normals * misses[:, None], len(points)) / shares
        points[begin[~inner]] -= field.away(points[begin[~inner]], facing[~inner])

        kept = np.zeros(len(points), bool)
        kept[end[beyond != beyond[rough.following]]] = True
        kept[begin[np.bincount(rough.ring_of, kept[begin])[rough.ring_of] == 0]] = True
        free = inner & ~kept[begin]
        for _ in range(6):
            pull = sums(begin[free], points[end[free]] - points[begin[free]], len(points))
            points += pull / 4
        # Runs are counted on from a junction, which a ring's last crack need not end at.
        start = np.full(len(counts), len(begin))
        np.minimum.at(start, rough.ring_of[kept[begin]], np.flatnonzero(kept[begin]))
        firsts, (ring, place) = np.cumsum(counts) - counts, ramps(counts)
        order = firsts[ring] + (place + (start - firsts)[ring]) % counts[ring]
        own, beyond, begin, end = own[order], beyond[order], begin[order], end[order]
        heads = np.flatnonzero(kept[begin])
        border, place = ramps(np.diff(heads, append=len(begin)))
        tails = np.r_[heads[1:], len(begin)] - 1
        self.own, self.beyond = own[heads], beyond[heads]
        self.begins, self.ends = points[begin[heads]], points[end[tails]]
        keys, twins = begin * len(points) + end, (end * len(points) + begin)[heads]
        by_key = np.argsort(keys)
        self._twins = border[by_key[np.searchsorted(keys[by_key], twins) % len(keys)]]

        bulges = lengths(from_segments(points[begin], self.begins[border], self.ends[border]))
        bent = np.maximum.reduceat(bulges, heads) > np.where(
            rings[self.own] == rings[self.beyond], 0.12, 0.015
        )
        spaced = (place % 2 == 0) & (np.arange(len(begin)) < tails[border])
        kept[begin[bent[border] & (own > beyond) & spaced]] = True
        self.shapes = Curve(points[begin[kept[begin]]], np.bincount(ring[kept[begin]]))
        self.border_of = border[kept[begin]]

    def _room(self, field: Field, borders: Ints, twins: Ints) -> Floats:
        """Return how far, up to `_CLEAR`, the way from a center to each border keeps from walls."""
        middles = (self.begins + self.ends)[borders] / 2
        spokes = self.centers[self.own[borders]] - middles
        ways = (middles[:, None] + spokes[:, None] * np.c_[0:5] / 4).reshape(-1, 2)
        shapes = self.shapes
        along = shapes.points[shapes.following] - shapes.points
        segment, part = ramps(parts := (lengths(along) / 0.15).astype(int) + 1)
        marks = shapes.points[segment] + along[segment] * (part / parts[segment])[:, None]
        way, mark = near_pairs(ways, marks, _CLEAR)
        gate, wall = borders[way // 5], self.border_of[segment[mark]]
        apart = lengths(ways[way] - marks[mark]) * (way % 5 % 4 > 0)  # Both ends must be clear.
        room, beside = np.zeros(len(twins)), (wall != gate) & (wall != twins[gate])
        # The raster misses a sliver of ink, which the curve itself does not.
        depths = lengths(field.rise(ways)).reshape(-1, 5).min(axis=1)
        room[borders] = np.where(self.beyond[borders], depths.clip(max=_CLEAR), _CLEAR)
        np.minimum.at(room, gate[beside], apart[beside])
        return np.asarray(np.minimum(room, room[twins]))

    def _choose_sides(self, field: Field) -> None:
        """Give each cell its widest gates and doors, clockwise, as its `sides`."""
        widths, inner = lengths(self.ends - self.begins).round(6), self.beyond > 0
        twins = np.where(inner, self._twins, np.arange(len(inner)))
        outer = field.edge.areas[field.ring_at((self.begins + self.ends) / 2)] > 0
        wide = np.where(inner, widths >= _GATE, outer & (widths >= _DOOR))
        room = self._room(field, np.flatnonzero(wide & (self.clearance[self.own] > 0.36)), twins)
        joined = (fit := room == _CLEAR) & inner
        part = _parts(len(self.centers), self.own[joined], self.beyond[joined])
        fit |= (room > _TIGHT) & inner & (part[self.own] != part[self.beyond])

        best = np.lexsort((np.minimum(twins, np.arange(len(fit))), -widths))
        best = best[fit[best]]
        pairs = (self.own * len(self.centers) + self.beyond)[best]
        fit[best[inner[best]]] = False
        fit[best[np.unique(pairs, return_index=True)[1]]] = True  # Neighbors have one gate.
        best = best[fit[best]]
        best = best[np.argsort(self.own[best], kind="stable")]
        fit[best[ramps(np.bincount(self.own[best]))[1] >= MAX_SIDES]] = False
        gates = np.flatnonzero(fit & fit[twins])
        gates = gates[np.argsort(self.own[gates], kind="stable")]
        self.sides = np.full(len(fit), -1)
        self.sides[gates] = ramps(np.bincount(self.own[gates]))[1]
        self.gates, self.backs = gates, self.sides[twins[gates]]

    def largest_part(self) -> Bools:
        """Flag the cells of the largest group that gates join."""
        gates = self.gates[self.beyond[self.gates] > 0]
        part = _parts(len(self.centers), self.own[gates], self.beyond[gates])[FIRST_CELL:]
        return np.asarray(part == np.bincount(part).argmax())


def _parts(count: int, one: Ints, other: Ints) -> Ints:
    """Return the least node that each is joined to by some pairs."""
    root = np.arange(count)
    while (apart := root[one] != root[other]).any():
        one, other = root[one[apart]], root[other[apart]]
        np.minimum.at(root, np.maximum(one, other), np.minimum(one, other))
        while (root[root] != root).any():
            root = root[root]
    return root


def _claims(field: Field, lanes: Lanes) -> tuple[Ints, Floats, Floats]:
    """Return each pixel's cell, the nearest point of its lane, and that lane's pull on it."""
    claims = []
    for cells in (np.flatnonzero(lanes.rings % 2 == odd) for odd in range(2)):
        if len(cells):
            sites = field.nearest(points := lanes.points[cells].reshape(-1, 2))
            owners = cells[sites // lanes.points.shape[1]]
            claims.append(
                (owners, points[sites], _PULL * (lanes.rings[owners] == field.depth // 1))
            )
    owners, sites, pulls = map(np.stack, zip(*claims, strict=True))
    best = (lengths(sites - field.places) - pulls).argmin(axis=0), np.arange(len(field.places))
    return (owners[best] + FIRST_CELL) * field.inside, sites[best], pulls[best]


def _flooded(field: Field, lanes: Lanes, owners: Ints) -> Ints:
    """Keep the piece of each cell that holds its center, and flood the other pieces from those."""
    width = field.shape[1]
    runs = np.cumsum(owners != np.roll(owners, 1))
    above = np.flatnonzero((owners[:-width] == owners[width:]) & (owners[width:] > 0))
    piece = _parts(runs[-1] + 1, runs[above], runs[above + width])[runs]
    owners = owners * np.isin(piece, piece[field.pixels(lanes.centers)])
    steps = np.array([[-width], [1], [width], [-1]])
    front = np.flatnonzero(field.inside & (owners == 0))
    while len(front := front[owners[front + steps].any(axis=0)]):
        owners[front] = owners[front + steps].max(axis=0)
        front = np.unique(front + steps)
        front = front[field.inside[front] & (owners[front] == 0)]
    return owners


def _centered(field: Field, lanes: Lanes, owners: Ints) -> Floats:
    """Return each cell's center: its centroid, unless that is far off or near the curve."""
    count = len(lanes.rings) + FIRST_CELL
    sizes = np.bincount(owners, minlength=count)[FIRST_CELL:, None].clip(min=1)
    shifts = sums(owners, field.places, count)[FIRST_CELL:] / sizes - lanes.centers
    moved = lanes.centers + units(shifts) * lengths(shifts).clip(max=0.2)[:, None]
    is_clear = lengths(field.rise(moved)) > 0.45
    return np.asarray(np.where(is_clear[:, None], moved, lanes.centers).round(6))


def _along(field: Field, owners: Ints) -> Ints:
    """Return the cell within each segment of the curve. A sharp tip has that of its side."""
    edge = field.edge
    along = edge.points[edge.following] - edge.points
    cells = owners[field.pixels(edge.points + along / 2 - outward(along) * 0.75 / DETAIL)]
    for _ in range(2 * DETAIL):
        cells = np.where(cells, cells, cells[edge.following])
    return cells
