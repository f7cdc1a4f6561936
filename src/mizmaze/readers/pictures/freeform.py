"""Read a picture with no lattice: tell its passages from the page around it, and find its gaps."""

import dataclasses
import math

import numpy as np
from scipy import ndimage

from mizmaze import memory
from mizmaze.errors import ReadError, TooLargeError
from mizmaze.grids import Position
from mizmaze.kernels.cells import Bools, Floats, Ints
from mizmaze.readers.limits import Limits
from mizmaze.readers.picture import Picture
from mizmaze.readers.pictures.clutter import maze_alone, pieces, without_shading
from mizmaze.readers.pictures.colors import COLORED, Scheme, soft_walls
from mizmaze.readers.pictures.decode import Pixels
from mizmaze.readers.pictures.marks import Spots, find_spots

_BALL = 2.3  # In passages: the width of a ball that is too large for any gap.
_NARROW = 250  # The outline squared, over the area: that of a corridor 60 times as long as wide.
_NO_MAZE = "no maze can be seen in the picture ({}); give a sharp picture of one maze"


def read_free_form(pixels: Pixels, scheme: Scheme, limits: Limits) -> Picture:
    """The picture as a maze of pixels."""
    if pixels.entries.size > limits.free_form_pixels:
        raise TooLargeError(
            f"the picture has no square lattice, and such a one may have at most "
            f"{limits.free_form_pixels:,} pixels; scale it down"
        )
    memory.require(60 * pixels.entries.size, "solving it on its pixels", "scale it down")
    tones = scheme.tones[pixels.entries]
    walls = without_shading(tones, 7)
    if np.count_nonzero(tones == COLORED) > np.count_nonzero(walls):
        walls |= soft_walls(pixels, scheme) & (tones == COLORED)
    walls = maze_alone(walls)
    if walls.all() or not walls.any():
        raise ReadError(_NO_MAZE.format("it has no lines"))
    clearance = ndimage.distance_transform_edt(~walls).astype(np.float32)
    half = _half_passage(walls, clearance)
    if 5 * half > min(walls.shape):
        raise ReadError(_NO_MAZE.format("its lines enclose no passages"))
    page = _page(walls, clearance, _BALL * half)
    inside = _passages(~walls & ~page, walls, half)
    nearness = 1 - np.minimum(clearance / half, 1)
    effort = (inside * (4 + 200 * nearness**2)).astype(np.uint8)
    picture = Picture(effort, walls, 2 * half)
    return _with_ends(picture, _gaps(inside, page, half), find_spots(pixels, scheme, 3 * half))


def _half_passage(walls: Bools, clearance: Floats) -> float:
    """The usual distance to a wall from the middle of a passage."""
    between = np.ones_like(walls)
    for axis in 0, 1:
        between &= np.logical_or.accumulate(walls, axis)
        between &= np.flip(np.logical_or.accumulate(np.flip(walls, axis), axis), axis)
    middles = clearance[between & ~walls & (clearance >= ndimage.maximum_filter(clearance, 3))]
    if not len(middles):
        raise ReadError(_NO_MAZE.format("its lines enclose nothing"))
    # Weighting by width keeps specks and rough edges from counting as narrow passages.
    return float(np.quantile(middles, 0.5, weights=middles, method="inverted_cdf"))


def _page(walls: Bools, clearance: Floats, radius: float) -> Bools:
    """The outside: all that a ball covers as it rolls round the maze."""
    room = 0
    if min(clearance[[0, -1]].min(), clearance[:, [0, -1]].min()) <= radius:
        room = int(radius) + 2  # The margin is too narrow for the ball.
        walls = np.pad(walls, room)
        clearance = ndimage.distance_transform_edt(~walls)
    labels, _ = ndimage.label(clearance > radius)
    covered = ndimage.distance_transform_edt(labels != labels[0, 0]) <= radius
    covered = ndimage.binary_dilation(covered, iterations=2, mask=~walls)  # Right up to the walls.
    return np.asarray(covered[room : -room or None, room : -room or None])


def _passages(enclosed: Bools, walls: Bools, half: float) -> Bools:
    """The enclosed pixels, without the slivers that the ball leaves in the outline's corners."""
    labels, _ = ndimage.label(enclosed)
    areas = np.bincount(labels.ravel())
    areas[0] = 0
    if areas.max() < max(28 * half**2, enclosed.size / 400, 0.3 * areas.sum()):
        raise ReadError(_NO_MAZE.format("its lines enclose no passages"))
    if not _winds(labels == areas.argmax(), walls, half):
        raise ReadError(_NO_MAZE.format("it has open spaces, and no winding passages"))
    return np.asarray((areas >= min(8 * half**2, areas.max()))[labels])


def _winds(part: Bools, walls: Bools, half: float) -> bool:
    """Whether a part is long and narrow, or at least doubles back on itself round walls."""
    edge = partings = 0
    for own, ink in (part, walls), (part.T, walls.T):
        edge += int((own[:, 1:] != own[:, :-1]).sum())
        rows, columns = np.nonzero(ink[:, 1:] != ink[:, :-1])
        # From each edge of a wall to the next: is the same part on both sides?
        before, after = own[rows, columns][:-1], own[rows, columns + 1][1:]
        partings += int((before & after & (rows[:-1] == rows[1:])).sum())
    area = np.count_nonzero(part)
    return bool(edge**2 > _NARROW * area or (partings > edge / 12 and area < 1.35 * half * edge))


def _gaps(inside: Bools, page: Bools, half: float) -> list[Position]:
    """The middle of each place at which the maze's main parts open onto the page."""
    parts, _ = ndimage.label(inside)
    areas = np.bincount(parts.ravel())
    beyond = np.pad(page, 1, constant_values=True)
    facing = inside & (beyond[:-2, 1:-1] | beyond[2:, 1:-1] | beyond[1:-1, :-2] | beyond[1:-1, 2:])
    labels, boxes = pieces(facing)
    found: list[tuple[Position, bool]] = []
    for number, (top, left, bottom, right) in enumerate(boxes.tolist(), 1):
        points: Ints = np.add(np.argwhere(labels[top:bottom, left:right] == number), (top, left))
        y, x = points[np.hypot(*(points - points.mean(axis=0)).T).argmin()].tolist()
        if len(points) > half / 3:
            found.append(((x, y), areas[parts[y, x]] > areas[1:].max() / 20))
    main = [place for place, large in found if large]
    return sorted(main if len(main) >= 2 else (place for place, _ in found), key=lambda p: p[::-1])


def _with_ends(picture: Picture, gaps: list[Position], spots: Spots) -> Picture:
    """Ends at the marks, or else at two gaps; with one mark, at it and the one other gap."""
    near = 2.5 * picture.passage

    def placed(points: list[Floats]) -> list[Position]:
        places = [(int(x), int(y)) for x, y in points]
        if within := [(x, y) for x, y in places if picture.effort[y, x]]:
            if np.ptp(within, axis=0).max() > near:
                return within
            # Of a mark and its arrow, the mark is the farther from the gap.
            return [max(within, key=lambda p: min((math.dist(p, gap) for gap in gaps), default=0))]
        return [gap for gap in gaps if any(math.dist(gap, place) < near for place in places)]

    starts, finishes = map(placed, spots)
    if not starts and not finishes:
        starts, finishes = gaps[:1], gaps[1:]
    elif not starts or not finishes:
        mark = (starts + finishes)[0]
        spare = sorted(gaps, key=lambda gap: math.dist(gap, mark))
        spare = spare[1:] if spare and math.dist(spare[0], mark) < near else spare
        starts, finishes = starts or spare, finishes or spare
    if len(starts) != 1 or len(finishes) != 1:
        return picture
    return dataclasses.replace(picture, start=starts[0], finishes=tuple(finishes))
