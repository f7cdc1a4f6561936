"""A mask that is given cell for cell, as a stencil that is true inside, and that as a curve."""

import contextlib
import os
from typing import TYPE_CHECKING, Any

import numpy as np

from mizmaze.errors import InputError
from mizmaze.grids.curve import Curve
from mizmaze.grids.trace import blurred, trace
from mizmaze.outlines.pixels import extent, rim
from mizmaze.runtime.arrays import Bools, Floats

if TYPE_CHECKING:
    from PIL import Image

_SIDE = 1200  # Pixels, past which a stencil is reduced, unless the maze is finer.
_FAINT = 0.1  # Less contrast than this share of the full range is noise on a plain ground.


def is_array(mask: Any) -> bool:
    """Whether a mask is neither a picture nor the path of one."""
    return not isinstance(mask, str | os.PathLike | Curve) and not hasattr(mask, "getpixel")


def stencil_of(mask: Any) -> Bools:
    """Return the stencil of a picture's path, a Pillow image or a boolean array."""
    stencil = _as_array(mask) if is_array(mask) else _subject(*_channels(image_of(mask)))
    if not stencil.any():
        raise InputError("the mask is empty; it needs a dark or opaque shape, or true cells")
    return stencil


def image_of(mask: Any, what: str = "the mask") -> "Image.Image":
    """Return a picture's path or a Pillow image as an upright image."""
    from mizmaze.runtime.pictures import open_picture, upright

    return (open_picture if isinstance(mask, str | os.PathLike) else upright)(mask, what)


def curve_of(stencil: Bools, cells: int) -> Curve:
    """Return a stencil's outline, for a maze so many cells long."""
    (top, left), (bottom, right) = extent(stencil)
    stencil = stencil[top:bottom, left:right]
    factor = -(-max(stencil.shape) // max(_SIDE, 2 * cells))
    stencil = np.pad(stencil, [(0, -side % factor) for side in stencil.shape])
    cover = stencil.reshape(len(stencil) // factor, factor, -1, factor).mean(axis=(1, 3))
    curve = trace(blurred(np.pad(cover, 3), min(max(cover.shape) // 100, 4)), tolerance=0.45)
    return curve if len(curve.counts) else trace(np.ceil(cover))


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


def cell_for_cell(mask: Any, size: tuple[int, int] | None) -> Bools | None:
    """Return the stencil of an array with no other size, or of a picture with a pixel to a cell."""
    if mask is None or isinstance(mask, Curve) or not (size or is_array(mask)):
        return None
    own = _as_array(mask).shape[::-1] if is_array(mask) else image_of(mask).size
    return stencil_of(mask) if size in (None, own) else None
