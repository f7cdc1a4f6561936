"""The API for outlines: thumbnails of the shapes, and a user's picture as a word for a link."""

import base64
import dataclasses
import struct
import zlib
from typing import Annotated, Any

import numpy as np

from mizmaze.errors import InputError, TooLargeError
from mizmaze.grids.curve import Curve
from mizmaze.outlines.library import THEMES
from mizmaze.outlines.picture import Seen, subject
from mizmaze.outlines.shapes import PICTURES, drawing, silhouette
from mizmaze.recipe import Recipe
from mizmaze.runtime.options import Option
from mizmaze.web.api import limits

FAVORITES = "heart", "star", "cat", "dinosaur", "rocket", "butterfly"
_THUMBNAIL = 100  # Units along its side.
_SIDES = struct.Struct("<HH")
_LUMA = np.array([0.299, 0.587, 0.114]) / 255


def shapes(
    theme: Annotated[str | None, Option("Without one, a few favorites:", choices=THEMES)] = None,
) -> dict[str, Any]:
    """Return a theme's pictures as SVG paths, each with its outline if a maze can have that."""
    own = [name for name, shape in PICTURES.items() if shape.theme == theme]
    return {
        name: {"picture": _path(drawing(name))}
        | ({"outline": _path(silhouette(name))} if PICTURES[name].least else {})
        for name in own or FAVORITES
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
    pixels = np.frombuffer(data, np.uint8).reshape(height, width, 4)
    stencil = subject((pixels[..., :3] * _LUMA).sum(axis=2), pixels[..., 3] > 127)
    packed = zlib.compress(_SIDES.pack(height, width) + np.packbits(stencil).tobytes(), 9)
    if not stencil.any():
        raise InputError("nothing stands out in this picture; choose one of a dark shape")
    if len(mask := base64.urlsafe_b64encode(packed).decode()) > limits.OUTLINE_LETTERS:
        raise TooLargeError("this picture is too busy; choose one shape on a plain ground")
    return {"mask": mask}


def _unpacked(mask: str | Seen) -> Seen:
    if isinstance(mask, Seen):
        return mask
    try:
        data = zlib.decompressobj().decompress(
            base64.urlsafe_b64decode(mask), limits.OUTLINE_SIDE**2
        )
        height, width = _SIDES.unpack_from(data)
    except (ValueError, zlib.error, struct.error):
        height = width = 0
    if not height * width or len(data) - _SIDES.size != -(-height * width // 8):
        raise InputError("the mask is not one that /api/outline gave; choose the picture again")
    return Seen(height, width, data[_SIDES.size :])


@dataclasses.dataclass(frozen=True, eq=False)
class LinkedRecipe(Recipe):
    """A recipe that a link can hold whole, since its mask is no file."""

    mask: Annotated[
        Any, Option("An outline from /api/outline.", parse=_unpacked, label="Your picture")
    ] = None
