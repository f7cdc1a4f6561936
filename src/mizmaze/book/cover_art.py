"""A publisher's own picture for the front cover."""

import io
import math
from pathlib import Path

import numpy as np

from mizmaze.book import kdp
from mizmaze.drawing import Layer, Lines
from mizmaze.drawing.paper import INCH
from mizmaze.errors import InputError, named
from mizmaze.formats.document import Box
from mizmaze.runtime.files import FilePath


def cover_art(path: FilePath, box: Box) -> Layer:
    """Return the picture, opaque and cropped evenly to fill a box. Refuses a coarse one."""
    from PIL import Image, ImageOps  # A browser has none, and makes books all the same.

    from mizmaze.runtime.pictures import open_picture, svg_as_png

    width, height = (
        math.ceil(round(side / INCH * kdp.PICTURE_DPI, 6)) for side in (box.width, box.height)
    )
    image = open_picture(path, "the cover's picture")
    if Path(path).suffix.lower() == ".svg":

        def filling(across: float, down: float) -> tuple[int, ...]:
            scale = max(width / across, height / down)
            return math.ceil(scale * across) + 2, math.ceil(scale * down) + 2

        image = Image.open(io.BytesIO(svg_as_png(Path(path).read_bytes(), filling, text=True)))
    if (share := min(image.width / width, image.height / height)) < 1:
        raise InputError(
            f"{named('cover_picture')} has {image.width}x{image.height} pixels, which would print "
            f"at {int(share * kdp.PICTURE_DPI)} DPI; for {kdp.PICTURE_DPI} DPI give at least "
            f"{width}x{height}"
        )
    image = ImageOps.fit(image.convert("RGBA"), (width, height), Image.Resampling.LANCZOS)
    flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    left, top, right, bottom = box
    frame = Lines.of([(left, top), (right, top), (right, bottom), (left, bottom)])
    return Layer("picture", "#ffffff", frame, image=np.asarray(flat))
