"""Open a user's picture. Nothing that an SVG links to is opened."""

import io
import os
import re
import threading
from collections.abc import Callable
from importlib import resources
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image, ImageOps

from mizmaze.errors import InputError, MazeError
from mizmaze.runtime import memory

PDFIUM = threading.Lock()  # PDFium may be in only one thread at a time.
SVG_ERRORS = ElementTree.ParseError, LookupError, RecursionError, ValueError

_EMBEDDED_PICTURES = tuple(f"data:image/{kind};" for kind in ("png", "jpeg", "jpg", "gif", "webp"))
_FAMILY = "Noto Sans"
_SVG_SIDE = 1200  # Pixels.
_BYTES_TO_A_PIXEL = 32  # A copy in RGBA, and a few arrays of floats.


def open_picture(path: str | os.PathLike[str], what: str) -> Image.Image:
    """Return the picture in a file, the right way up. `what` says what it is for."""
    try:
        source: io.BytesIO | Path = Path(path)
        if Path(path).suffix.lower() == ".svg":
            data = Path(path).read_bytes()
            source = io.BytesIO(svg_as_png(data, lambda *size: (_SVG_SIDE,) * 2, text=True))
        with Image.open(source) as image:
            return upright(image, what)
    except MazeError:
        raise
    except (OSError, SyntaxError, Image.DecompressionBombError, *SVG_ERRORS) as error:
        cause = getattr(error, "strerror", None) or "it is damaged, too large or no picture"
        raise InputError(
            f"cannot read {what} {os.fspath(path)} ({cause}); give a PNG, JPEG or SVG file"
        ) from None


def upright(image: Image.Image, what: str) -> Image.Image:
    """Return a copy that is turned as its camera says, if there is the memory to work on it."""
    needed = _BYTES_TO_A_PIXEL * image.width * image.height
    memory.require(needed, what, "allow more, or give a smaller picture")
    return ImageOps.exif_transpose(image)


def svg_as_png(
    data: bytes, size_for: Callable[[float, float], tuple[int, ...]], text: bool = False
) -> bytes:
    """Return the drawing, with its text in the bundled fonts or else without it.

    It fits within the pixels that `size_for` gives for its own width and height.
    """
    import resvg_py

    root = ElementTree.fromstring(data.lstrip())
    _drop_links(root)
    width, height = size_for(*_svg_size(root))
    return bytes(
        resvg_py.svg_to_bytes(
            ElementTree.tostring(root, "unicode"),
            width=width,
            height=height,
            dpi=96,
            skip_system_fonts=True,
            font_files=_fonts_for(root) if text else None,
            font_family=_FAMILY,
            serif_family=_FAMILY,  # resvg falls back on this for any family that it lacks.
        )
    )


def _fonts_for(root: ElementTree.Element) -> list[str]:
    """Return the bundled font files that the drawing's text needs. Refuses what none has."""
    import uharfbuzz

    texts = (each for each in root.iter() if each.tag.rpartition("}")[2] == "text")
    missing = {char for each in texts for char in "".join(each.itertext())}
    missing = {char for char in missing if char.isprintable() and char not in " \ufe0f"}
    folder = Path(str(resources.files("manimgx_fonts")))
    fonts: list[str] = []
    for path in [folder / "NotoSans[wght].ttf", *sorted(folder.glob("*.ttf"), key=str)]:
        if missing:
            known = set(map(chr, uharfbuzz.Face(path.read_bytes()).unicodes))
            if missing & known or not fonts:
                fonts.append(str(path))
            missing -= known
    if missing:
        raise InputError(f"no bundled font has {min(missing)!r}; turn the SVG's text into paths")
    return fonts


def _drop_links(root: ElementTree.Element) -> None:
    """Remove each reference to another file, which resvg would read from the disk."""
    for element in root.iter():
        # To resvg, even "#name" is a file's name if it is a picture's source.
        is_picture = element.tag.rpartition("}")[2] in ("image", "feImage")
        allowed = _EMBEDDED_PICTURES if is_picture else "#"
        for name, target in list(element.items()):
            if name.rpartition("}")[2] == "href" and not target.startswith(allowed):
                del element.attrib[name]


def _svg_size(root: ElementTree.Element) -> tuple[float, float]:
    """The drawing's width and height, in any one unit. resvg fits it within the size asked for."""
    sides = [re.fullmatch(r"(\d*\.?\d+)[a-z]*", root.get(side, "")) for side in ("width", "height")]
    numbers = [side[1] for side in sides if side]
    if len(numbers) < 2:
        numbers = root.get("viewBox", "").replace(",", " ").split()[2:]
    width, height = map(float, numbers) if len(numbers) == 2 else (1, 1)
    return (width, height) if min(width, height) > 0 else (1, 1)
