"""A user's picture as a coloring page: the curve round its black lines and solid parts.

A picture here has four planes, from 0 to 1: its red, green and blue over white, and its
transparency. Lengths are in pixels, of which it has `SIDE` along its longer side.
"""

from typing import Any

import numpy as np

from mizmaze.errors import InputError
from mizmaze.grids.curve import Curve
from mizmaze.grids.geometry import cross, lengths
from mizmaze.grids.trace import blurred, trace
from mizmaze.outlines import pixels as px
from mizmaze.outlines.picture import image_of
from mizmaze.outlines.pixels import Pixels, grown, parts, shrunk
from mizmaze.runtime.arrays import Bools

SIDE = 512
STEPS = 4  # To a pixel. The ink's points are whole numbers of them, which a link can hold.
LONGEST = 80 * SIDE * STEPS  # The way round all the ink, past which a picture is too busy.
_PEN = 2  # A line reaches so far to each side of its middle pixel.
_MARGIN = 12
_GAP, _NECK = 26, 8  # The widest that is closed at the end of a line, and half that elsewhere.
_DARK = 0.3  # The lightness below which a small part is solid.
_FAINT = 0.04  # Less contrast than this is noise.
_ROOMY = 20  # A dark part in which a disk of this radius fits may hold maze.
_EMPTY = "nothing stands out in the picture; give a drawing on a plain ground"
_BUSY = "the picture is too busy to trace; give a drawing or clip art on a plain ground"


def ink_of(mask: Any, what: str = "the mask") -> Curve:
    """Return the ink of a picture's path, a Pillow image, or the curve that a link holds."""
    if isinstance(mask, Curve):
        return mask
    from PIL import Image

    image = image_of(mask, what)
    if image.mode.startswith("I") or image.mode == "F":  # Pillow would clip these at 255.
        light = np.asarray(image, np.float32).clip(0)
        image = Image.fromarray((255 * light / (light.max() or 1)).astype(np.uint8))
    scale = np.clip(max(image.size), SIDE, 2 * SIDE) / max(image.size)
    width, height = (max(round(each * scale), 1) for each in image.size)
    image = image.convert("RGBA").resize((width, height), Image.Resampling.BICUBIC)
    return traced_ink(np.asarray(image))


def traced_ink(rgba: Pixels) -> Curve:
    """Return the ink of a picture that is given as rows of RGBA bytes."""
    if min(rgba.shape[:2]) < 16:
        raise InputError("the picture is too narrow to trace; give one that is less of a strip")
    picture, photographed = _flattened(rgba), _is_photograph(rgba)
    picture = _sheet(px.resized(picture, SIDE)) if photographed else _on_its_ground(picture)
    whole = px.resized(picture, SIDE)
    ink, pale = _lines(whole, photographed), whole[:3].min(axis=0) > 0.5
    if photographed:
        ink = _without_grain(ink)
    while (inside := _within_frame(ink, pale)) is not None:
        ink &= inside
    if not ink.any():
        raise InputError(_EMPTY)
    if np.ptp(px.extent(ink), axis=0).max() < 0.75 * SIDE:  # Lines must suit the subject's size.
        near = px.resized(grown(ink, 4), max(picture.shape[1:])) > 0.5
        (top, left), (bottom, right) = np.minimum(px.extent(near), picture.shape[1:])
        subject = px.resized(picture[:, top:bottom, left:right], SIDE)
        framed = np.pad(subject, [(0, 0), (_ROOMY,) * 2, (_ROOMY,) * 2], "edge")  # With its ground.
        ink = _lines(framed, photographed)[_ROOMY:-_ROOMY, _ROOMY:-_ROOMY]
        ink &= px.resized(near[top:bottom, left:right], SIDE) > 0.5
    curve = _smoothed(_without_gaps(np.pad(ink, _MARGIN)))
    if not len(curve.counts):
        raise InputError(_EMPTY)
    if curve.length > LONGEST:
        raise InputError(_BUSY)
    return curve


def _flattened(rgba: Pixels) -> Pixels:
    planes = np.ascontiguousarray(rgba.transpose(2, 0, 1), np.float32) / 255
    alpha = planes[3] / (planes[3].max() or 1)
    planes[3] = 0
    return np.asarray(1 - (1 - planes) * alpha)


def _lightness(picture: Pixels) -> Pixels:
    return np.asarray(0.3 * picture[0] + 0.55 * picture[1] + 0.15 * picture[2])


def _is_photograph(rgba: Pixels) -> bool:
    """Whether the picture is opaque and next to none of it has a flat color."""
    sample = rgba[::8, ::8]
    flat = (sample[1:, 1:] == sample[:-1, :-1]).all(axis=2)
    return bool(sample[..., 3].min() == 255 and flat.sum() < 0.15 * flat.size)


def _on_its_ground(picture: Pixels) -> Pixels:
    """Return the picture with a margin, at full contrast, and with any chalk lines made dark."""
    edge = px.rim(picture)
    light = _lightness(edge) > _DARK
    # A dark shape often touches the edge, so only an edge that is nearly all dark is the ground.
    ground = np.median(edge[:, light] if light.mean() > 0.1 else edge, axis=1)
    margin = max(picture.shape[1:]) // 50 + 1
    planes = zip(picture, ground, strict=True)
    picture = np.stack([np.pad(plane, margin, constant_values=shade) for plane, shade in planes])
    if _lightness(ground) < _DARK:
        chalk = _lightness(picture) > _lightness(ground) + 0.2
        if shrunk(chalk, margin).sum() < 0.1 * chalk.sum():
            picture[:3], ground[:3] = 1 - picture[:3], 1 - ground[:3]
    apart = picture - ground[:, None, None]
    if _FAINT < (contrast := abs(apart[:3]).max()) < 0.5:
        picture[:3] += apart[:3] * (0.5 / contrast - 1)
    return picture


def _sheet(picture: Pixels) -> Pixels:
    """Return a photograph's sheet of paper, evenly lit, with white in place of the desk."""
    colors = np.stack([_softened(plane) for plane in picture[:3]])
    lit = px.closed(colors.max(axis=0), _ROOMY)
    brightest = max(np.quantile(lit, 0.95, method="lower"), _FAINT)
    colors /= np.where(lit > _DARK * brightest, lit, brightest)  # No shadow is darker than that.
    palest = picture[:3].min(axis=0)
    paper = np.median(colors[:, palest >= np.quantile(palest, 0.9, method="lower")], axis=1)
    colors = np.minimum(colors / np.maximum(paper, _FAINT)[:, None, None], 1)
    blank = shrunk(colors.min(axis=0) > 0.8, 3)
    if blank.mean() < 0.15:
        raise InputError(_BUSY)
    part = px.labels(shrunk(grown(blank, 9), 6))
    sheet = px.spanned(part == np.bincount(part[part > 0]).argmax())
    picture[:3] = np.where(shrunk(np.pad(sheet, 1), 6)[1:-1, 1:-1], colors, 1)
    return picture


def _without_grain(ink: Bools) -> Bools:
    """Return the ink without the marks of a pale desk, which come in from the picture's edge."""
    clusters, (height, width) = grown(ink, _MARGIN), ink.shape
    middle, edge = np.zeros_like(ink), np.ones_like(ink)
    middle[height // 4 : -height // 4, width // 4 : -width // 4], edge[1:-1, 1:-1] = True, False
    rest = ink & (parts(clusters, middle) | ~parts(clusters, edge))
    return rest if rest.any() and np.ptp(px.extent(rest), axis=0).max() > SIDE / 5 else ink


def _softened(plane: Pixels) -> Pixels:
    return blurred(np.pad(plane, 2, "edge"), 2)[2:-2, 2:-2]


def _lines(picture: Pixels, photographed: bool) -> Bools:
    """Return the strokes, the small dark parts, and the borders between colors."""
    planes = picture if np.ptp(picture[3]) > 0.5 else picture[:3]
    light = _lightness(picture)
    dark = parts(light < _DARK, _softened(light) < 0.75 * _DARK)  # Not noise in a deep color.
    body = parts(shrunk(dark, _ROOMY // 2), shrunk(dark, _ROOMY), 0.015 * SIDE**2)
    solid = dark & ~grown(body, _ROOMY) if body.any() else dark

    backdrop = np.stack([px.closed(plane, 2 * _PEN) for plane in planes])
    depth = (backdrop - planes).max(axis=0)
    if len(planes) == 3:  # JPEG leaves fringes of color, which are no darker than their sides.
        depth = np.minimum(depth, 3 * (px.closed(light, 2 * _PEN) - light))
    deep = (depth > 0.08) & (depth > px.spread(depth, 2 * _PEN) / 2)
    solid = solid | parts(deep, depth > 0.15, 6 * _PEN**2)

    borders = _borders(backdrop, 0.1 if photographed else _FAINT)
    borders &= grown(borders & ~grown(solid, 3 * _PEN), 3 * _PEN)  # A stroke is its own border.
    ink = solid | grown(borders | _middles(solid), _PEN)
    ink = parts(ink, ink, 20 * _PEN**2)
    return ~parts(~ink, ~ink, 12 * _PEN**2)


def _borders(planes: Pixels, least: float) -> Bools:
    """Return the edges, one pixel thick, by Canny's method."""
    soft = np.pad(
        np.stack([_softened(plane) for plane in planes]), [(0, 0), (1, 1), (1, 1)], "edge"
    )
    across = abs(soft[:, 1:-1, 2:] - soft[:, 1:-1, :-2]).max(axis=0)
    down = abs(soft[:, 2:, 1:-1] - soft[:, :-2, 1:-1]).max(axis=0)
    slope = np.sqrt(across * across + down * down)
    crest = _crests(slope, across > down) & (slope > least)
    return np.asarray(crest & parts(grown(crest, 1), slope > 1.7 * least))


def _middles(solid: Bools) -> Bools:
    """Return the middle pixels of the strokes that are thinner than a line should be."""
    soft = _softened(_softened(solid.astype(np.float32)))
    sideways, upright = (np.roll(soft, 1, axis) + np.roll(soft, -1, axis) for axis in (1, 0))
    return np.asarray(solid & _crests(soft, sideways < upright) & (px.spread(soft, _PEN) < 0.9))


def _crests(height: Pixels, across: Bools) -> Bools:
    """Return the pixels that are highest in their row where `across`, else in their column."""
    wide = np.pad(height, 1, "edge")
    left, right, up, down = wide[1:-1, :-2], wide[1:-1, 2:], wide[:-2, 1:-1], wide[2:, 1:-1]
    return np.where(across, (height > left) & (height >= right), (height > up) & (height >= down))


def _within_frame(ink: Bools, pale: Bools) -> Bools | None:
    """Return the inside of the frame, backing or sheet round the subject, if there is one."""
    if not ink.any():
        return None
    part = px.labels(~np.pad(ink, 1))[1:-1, 1:-1]
    sizes, box = np.bincount(part.ravel(), minlength=2), np.ptp(px.extent(ink), axis=0)
    sizes[:2] = 0  # The ink, and the outside.
    for each in np.argsort(-sizes, kind="stable")[:3]:
        if not sizes[each] or (inside := px.spanned(part == each)).sum() < 0.5 * box.prod():
            continue
        if pale[part == each].mean() < 0.5 and inside.mean() < 0.75:
            continue  # A colored rectangle with a ground of its own is a thing, such as a book.
        y, x = np.nonzero(inside & ~shrunk(inside, 1))
        corners = np.c_[x, y][
            [(x + y).argmin(), (x - y).argmax(), (x + y).argmax(), (y - x).argmax()]
        ]
        straight = cross(corners, np.roll(corners, -1, axis=0)).sum() / 2 / inside.sum()
        within = ink & shrunk(inside, _PEN)
        if not 0.95 < straight < 1.03 or not within.any():
            continue
        # A roof on a square, or the pips in one, show that it is part of the subject.
        attached = parts(ink, grown(inside, _PEN) & ~inside) & ~grown(inside, SIDE // 12)
        pieces = px.labels(within)
        largest = pieces == np.bincount(pieces[within]).argmax()
        if not attached.any() and np.ptp(px.extent(largest), axis=0).max() > 0.25 * box.min():
            return shrunk(inside, _PEN)
    return None


def _without_gaps(ink: Bools) -> Bools:
    """Return the ink with each line that stops just short of another, in the open, carried on."""
    curve = trace(blurred(ink.astype(np.float32), 1), 0.3)
    if not len(curve.counts) or curve.length * STEPS > LONGEST:
        return ink
    curve = curve.divided(1.5)
    points, first = curve.points, (np.cumsum(curve.counts) - curve.counts)[curve.ring_of]
    along, count = np.arange(len(points)) - first, curve.counts[curve.ring_of]
    before, after = (points[first + (along + step) % count] for step in (-12, 12))
    ahead = points - (before + after) / 2
    sharp = lengths(ahead) / (lengths(after - before) + 1)
    is_end = (sharp > 0.8) & (cross(points - before, after - points) > 0)
    is_end &= sharp >= np.max([sharp[first + (along + step) % count] for step in range(-6, 7)], 0)

    outside, bridges = px.labels(~ink) == 1, np.zeros_like(ink)
    for end in np.flatnonzero(is_end):
        ways = points - points[end]
        apart = lengths(ways)
        facing = (ways * ahead[end]).sum(axis=1) > 0.4 * apart * lengths(ahead[end]) + 8
        if (near := np.flatnonzero(facing & (apart < _GAP))).size:
            way = ways[near[apart[near].argmin()]]
            x, y = (points[end] + way * np.linspace(0, 1, _GAP)[:, None]).astype(int).T
            bridges[y, x] |= outside[y, x].any()
    return _sealed(ink | grown(bridges, _PEN))


def _sealed(ink: Bools) -> Bools:
    """Return the ink with a line across each narrow neck between the outside and a large room."""
    outside, roomy = px.labels(~ink) == 1, px.labels(~grown(ink, _NECK))
    reached = grown(roomy == 1, _NECK + 1)
    rooms = parts(outside & ~reached, roomy > 1, 0.02 * SIDE**2)
    return np.asarray(ink | (rooms & grown(reached, 2 * _PEN)))


def _smoothed(ink: Bools) -> Curve:
    curve = trace(blurred(ink.astype(np.float32), 7), 0.3)
    return curve.only(abs(curve.areas) > 3 * _PEN**2).placed(STEPS).rounded(0)
