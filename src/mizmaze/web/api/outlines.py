"""The API for outlines: thumbnails of the shapes, and a user's picture as a word for a link."""

import base64
import contextlib
import dataclasses
import zlib
from typing import Annotated, Any

import numpy as np

from mizmaze.errors import InputError, TooLargeError
from mizmaze.grids.curve import Curve
from mizmaze.outlines.ink import LONGEST, SIDE, STEPS, traced_ink
from mizmaze.outlines.library import THEMES
from mizmaze.outlines.shapes import SHAPES, drawing, silhouette
from mizmaze.recipe import Recipe
from mizmaze.runtime.options import Option
from mizmaze.web.api import limits

FAVORITES = "heart", "star", "cat", "dinosaur", "rocket", "butterfly"
_THUMBNAIL = 100  # Units along its side.
_INK = "ink."  # What a mask begins with.
_STENCIL = "eN"  # What one of the first edition began with: the header of zlib.


def shapes(
    theme: Annotated[str | None, Option("Without one, a few favorites:", choices=THEMES)] = None,
) -> dict[str, Any]:
    """Return a theme's pictures as SVG paths, each with its outline if that can be hidden."""
    return {
        name: {"picture": _path(drawing(name))}
        | ({"outline": _path(silhouette(name))} if SHAPES[name].least else {})
        for name in (THEMES[theme] if theme else FAVORITES)
    }


def _path(curve: Curve) -> str:
    parts = []
    for ring in curve.centered(_THUMBNAIL / curve.size.max(), np.zeros(2)).rings():
        steps = np.diff(ring.round().astype(int), axis=0, prepend=0)
        first, rest = steps[0], steps[1:][steps[1:].any(axis=1)]
        parts.append(f"M{first[0]} {first[1]}l0 0 {' '.join(map(str, rest.ravel().tolist()))}")
    return "".join(parts)


def outline(
    data: bytes, width: Annotated[int, Option("In pixels.", low=1, high=limits.OUTLINE_SIDE)]
) -> dict[str, str]:
    """Return the `mask` for a picture that is sent as RGBA pixels."""
    height, rest = divmod(len(data), 4 * width)
    if rest or not 0 < height <= limits.OUTLINE_SIDE:
        raise InputError(f"the body must be up to {limits.OUTLINE_SIDE} whole rows of RGBA pixels")
    ink = traced_ink(np.frombuffer(data, np.uint8).reshape(height, width, 4))
    steps = np.diff(ink.points, axis=0, prepend=0)
    numbers = np.r_[len(ink.counts), ink.counts, steps.ravel()].astype("<i2")
    packed = zlib.compress(numbers.tobytes(), 9)
    if len(mask := _INK + base64.urlsafe_b64encode(packed).decode()) > limits.OUTLINE_LETTERS:
        raise TooLargeError("this picture is too busy for a link; choose a simpler one")
    return {"mask": mask}


def _unpacked(mask: str | Curve) -> Curve:
    """Return the ink: how many rings, how many points in each, and the step to every point."""
    if isinstance(mask, Curve):
        return mask
    if mask.startswith(_STENCIL):
        raise InputError("this link's picture is from an earlier edition; choose the picture again")
    with contextlib.suppress(ValueError, IndexError, zlib.error):
        packed = base64.urlsafe_b64decode(mask.removeprefix(_INK))
        data = zlib.decompressobj().decompress(packed, 4 * limits.OUTLINE_LETTERS)
        numbers = np.frombuffer(data, "<i2").astype(int)
        counts, steps = np.split(numbers[1:], [numbers[0]])
        ink = Curve(steps.reshape(-1, 2).cumsum(axis=0).astype(float), counts)
        whole = counts.min() >= 3 and counts.sum() == len(ink.points)
        if whole and ink.size.max() < 2 * SIDE * STEPS and ink.area > 0 and ink.length <= LONGEST:
            return ink
    raise InputError("this link's picture is cut short; copy it whole, or choose the picture again")


@dataclasses.dataclass(frozen=True, eq=False)
class LinkedRecipe(Recipe):
    """A recipe that a link can hold whole, since its mask is no file."""

    mask: Annotated[
        Any, Option("The lines from /api/outline.", parse=_unpacked, label="Your picture")
    ] = None
