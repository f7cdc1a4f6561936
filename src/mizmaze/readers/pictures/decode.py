"""From a picture's bytes to its pixels, as numbers in a palette."""

import importlib
import io
import warnings
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from mizmaze.errors import ReadError, TooLargeError
from mizmaze.readers.limits import Limits, check_picture
from mizmaze.runtime.arrays import Bytes, Floats, Ints

_LEVELS = np.arange(32) * 255 / 31  # Five bits to a channel make a palette of any picture.


class Pixels(NamedTuple):
    """A picture as numbers in a palette, so that each color is judged only once."""

    entries: Ints  # For each pixel.
    palette: Floats  # Rows of red, green and blue.
    counts: Ints  # How many pixels each entry has.


def decode(data: bytes, kind: str, limits: Limits) -> Image.Image:
    """Return the picture, upright. Its size is checked before its pixels are decoded."""
    # Image.open would apply Pillow's own limit, which is too low and is one for the whole process.
    opener = getattr(importlib.import_module(f"PIL.{kind}ImagePlugin"), f"{kind}ImageFile")
    try:
        with warnings.catch_warnings(action="ignore"):  # About metadata that changes no pixel.
            image: Image.Image = opener(io.BytesIO(data))
            limits.check_area(*image.size)
            # A JPEG may be reduced before its colors are counted.
            check_picture(image.size, copies=len(image.getbands()) if kind == "Jpeg" else 6)
            animated = getattr(image, "is_animated", False)
            image.load()
            ImageOps.exif_transpose(image, in_place=True)
    except (MemoryError, TooLargeError):
        raise
    except Image.DecompressionBombError:
        raise TooLargeError(f"it has too many pixels for a {kind}; save it as PNG") from None
    except Exception as error:  # Each of Pillow's decoders has errors of its own.
        raise ReadError(f"the picture is damaged or cut short ({error}); get it again") from None
    if animated:  # Its first frame may be a maze that is only half carved.
        raise ReadError("it is an animation; save the frame that shows the maze as a PNG")
    return image


def is_photograph(image: Image.Image) -> bool:
    """Whether colors drift and have grain. A drawing is mostly patches of a few flat colors."""
    size = min(image.width, 211), min(image.height, 211)
    sample = np.asarray(flattened(image.resize(size, Image.Resampling.NEAREST)).convert("RGB"))
    coarse = (sample.reshape(-1, 3) >> 3) @ (1024, 32, 1)
    commonest = np.sort(np.bincount(coarse))[-2:].sum() / len(coarse)
    colors, exact = np.unique(sample.reshape(-1, 3) @ (65536, 256, 1), return_counts=True)
    common = exact > len(coarse) / 200
    # Gray has so few shades that even in a gradient each is common, but so is the next.
    flat = exact[common & ~np.isin(colors + 0x010101, colors[common])].sum() / len(coarse)
    return bool(commonest < 0.6 and (flat < 0.8 or image.format == "JPEG"))


def pixels_of(image: Image.Image) -> Pixels:
    """The picture's colors, with what is transparent laid on a ground that shows the walls."""
    if image.mode not in ("1", "L", "P"):
        image = flattened(image)
    if image.mode == "RGB":
        index = np.zeros(image.size[::-1], np.uint16)
        for band in image.split():
            index <<= 5
            index |= np.asarray(band) >> 3
        palette = np.stack(np.meshgrid(*[_LEVELS] * 3, indexing="ij"), axis=-1).reshape(-1, 3)
        counts = np.zeros(len(palette), np.int64)
        for part in np.array_split(index.ravel(), index.size // (1 << 20) + 1):
            counts += np.bincount(part, minlength=len(palette))
        return Pixels(index, palette, counts)
    # A strip with one pixel of each value converts just as the picture would.
    strip = Image.frombytes("P" if image.mode == "P" else "L", (256, 1), bytes(range(256)))
    strip.info = image.info
    if image.mode == "P":
        strip.putpalette(image.getpalette("RGBA") or bytes(1024), "RGBA")
    counts = np.array(image.histogram())
    colors = np.asarray(strip.convert("RGBA"))[0]
    alpha = colors[:, 3:] / 255
    palette = colors[:, :3] * alpha + _ground(colors, counts) * (1 - alpha)
    return Pixels(np.asarray(image.convert("L") if image.mode == "1" else image), palette, counts)


def flattened(image: Image.Image) -> Image.Image:
    """Return the picture as L or RGB, with nothing transparent."""
    if image.mode.startswith("I"):
        deep = np.asarray(image)
        light = (deep // (int(deep.max()) // 256 + 1)).astype(np.uint8)
        if "transparency" in image.info:
            light[deep == image.info["transparency"]] = 255
        return Image.fromarray(light)
    if not image.has_transparency_data:
        return image if image.mode in ("L", "RGB") else image.convert("RGB")
    image = image.convert("RGBA")
    colors = np.asarray(image)[sample_rows(image.height)].reshape(-1, 4)
    ground = Image.new("RGB", image.size, (_ground(colors, np.ones(len(colors))),) * 3)
    ground.paste(image, mask=image)
    return ground


def _ground(colors: Bytes, counts: Ints) -> int:
    """Choose the ground for transparent pixels: white, unless what is opaque is light."""
    opaque = counts * (colors[:, 3] > 127)
    dark, light = colors[:, :3].max(axis=1) < 128, colors[:, :3] @ (0.3, 0.6, 0.1) > 190
    return 0 if 100 * opaque[dark].sum() < opaque.sum() < 10 * opaque[light].sum() else 255


def sample_rows(height: int, most: int = 200) -> Ints:
    """Rows spread over a picture by the golden ratio, which keeps in step with no lattice."""
    if height <= most:
        return np.arange(height)
    return (np.arange(most) * 0.6180339887 % 1 * height).astype(int)
