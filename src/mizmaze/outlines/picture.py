"""A picture or a boolean array as a stencil, which is true inside, and that as a curve."""

import contextlib
import os
from typing import TYPE_CHECKING, Any

import numpy as np

from mizmaze.errors import InputError
from mizmaze.grids.curve import Curve
from mizmaze.grids.trace import blurred, filled, thickened, trace
from mizmaze.outlines.pixels import rim
from mizmaze.runtime.arrays import Bools, Floats

if TYPE_CHECKING:
    from PIL import Image

_SIDE = 1200  # Pixels, past which a stencil is reduced, unless the maze is finer.
_PEN = 0.115  # The widest line of a drawing, over its size.
_GAPS = 0.008, 0.02, 0.035  # Half of the gaps in it that are closed, of which the least will do.
_FAINT = 0.1  # Less contrast than this share of the full range is noise on a plain ground.


def is_array(mask: Any) -> bool:
    """Whether a mask is neither a picture nor the path of one."""
    return not isinstance(mask, str | os.PathLike | Curve) and not hasattr(mask, "getpixel")


def stencil_of(mask: Any, what: str = "the mask") -> Bools:
    """Return the stencil of a picture's path, a Pillow image or a boolean array."""
    if is_array(mask):
        stencil = _as_array(mask)
    else:
        from mizmaze.runtime.pictures import open_picture, upright

        opened = open_picture if isinstance(mask, str | os.PathLike) else upright
        stencil = _subject(*_channels(opened(mask, what)))
    if not stencil.any():
        raise InputError(
            f"{what} is empty; it needs a dark or opaque shape, or true cells. "
            "In an SVG, turn any text into paths"
        )
    return stencil


def curve_of(stencil: Bools, cells: int, drawn: bool) -> Curve:
    """The outline, for a maze so many cells long. If it is `drawn` in lines, they are filled."""
    rows, columns = np.flatnonzero(stencil.any(axis=1)), np.flatnonzero(stencil.any(axis=0))
    stencil = stencil[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    factor = -(-max(stencil.shape) // max(_SIDE, 2 * cells))
    stencil = np.pad(stencil, [(0, -side % factor) for side in stencil.shape])
    cover = stencil.reshape(len(stencil) // factor, factor, -1, factor).mean(axis=(1, 3))
    side = max(cover.shape)
    curve = _traced(cover)
    if drawn and side >= 48 and (not len(curve.counts) or curve.stroke < _PEN * side):
        for reach in (round(gap * side) for gap in _GAPS):
            lines = _unframed(_traced(thickened(np.pad(cover > 0, reach), reach).astype(float)))
            if (solid := filled(lines)).area > 1.6 * lines.area:
                return solid.only(solid.areas > 0.02 * solid.areas.max())
    return curve if len(curve.counts) else trace(np.ceil(cover))


def _unframed(lines: Curve) -> Curve:
    """Return the lines without the rectangular border of a coloring page."""
    order, box = np.argsort(-abs(lines.areas), kind="stable"), lines.size.prod()
    if (
        len(order) > 2
        and lines.areas[order[0]] > 0.95 * box
        and lines.areas[order[1]] < -0.75 * box
    ):
        within = lines.only(~np.isin(np.arange(len(order)), order[:2]))
        return within if within.areas.max() > 0.1 * box else lines
    return lines


def _traced(cover: Floats) -> Curve:
    return trace(blurred(np.pad(cover, 3), min(max(cover.shape) // 100, 4)), tolerance=0.45)


def _as_array(mask: Any) -> Bools:
    with contextlib.suppress(ValueError):  # Raised for rows of unequal length.
        if (array := np.asarray(mask)).ndim == 2 and array.dtype.kind in "biuf":
            return array.astype(bool)
    raise InputError("a mask must be a picture, or a 2-D boolean array that is true for the cells")


def _channels(image: "Image.Image") -> tuple[Floats, Bools]:
    if image.mode.startswith("I") or image.mode == "F":
        light = np.asarray(image, np.float32)
        return light / max(light.max(), 1), np.ones(light.shape, bool)
    light, alpha = np.asarray(image.convert("RGBA").convert("LA"), np.float32).transpose(2, 0, 1)
    return light / 255, alpha > 127


def _subject(light: Floats, opaque: Bools) -> Bools:
    """What stands out from the ground: the opaque part if the edge is clear, else by its light."""
    if not opaque.all() and (rim(opaque).mean() < 0.5 or np.ptp(light[opaque]) < _FAINT):
        return opaque
    light = np.where(opaque, light, 1)
    if np.ptp(light) < _FAINT:
        return np.full(light.shape, light.mean() < 0.5)
    dark: Bools = light < (light.min() + light.max()) / 2
    if 0.1 < rim(dark).mean() <= 0.9 and np.median(light[dark]) > light.min() + 0.2:
        return _inked(light.astype(float))  # Most of the dark is a shadow.
    # A dark shape often touches the edge, so only an edge that is nearly all dark is the ground.
    return ~dark if rim(dark).mean() > 0.9 else dark


def _inked(light: Floats) -> Bools:
    """Return what is much darker than the brightest of the paper near it."""
    (rows, columns), block = light.shape, max(light.shape) // 16 + 1
    padded = np.pad(light, [(0, -side % block) for side in light.shape], "edge")
    paper = padded.reshape(len(padded) // block, block, -1, block).max(axis=(1, 3))
    return np.asarray(light < 0.6 * paper.repeat(block, 0).repeat(block, 1)[:rows, :columns])


def _edge(picture: Bools) -> Bools:
    return np.concatenate([picture[0], picture[-1], picture[:, 0], picture[:, -1]])


def cell_for_cell(mask: Any, size: tuple[int, int] | None) -> Bools | None:
    """Return the stencil of an array with no other size, or of a picture with a pixel to a cell."""
    if mask is None or isinstance(mask, Curve) or not (size or is_array(mask)):
        return None
    from mizmaze.runtime.pictures import open_picture, upright

    opened = open_picture if isinstance(mask, str | os.PathLike) else upright
    own = _as_array(mask).shape[::-1] if is_array(mask) else opened(mask, "the mask").size
    return stencil_of(mask) if size in (None, own) else None
