"""Rasterize a page of a PDF, or an SVG drawing. Nothing that either links to is opened."""

import math

from PIL import Image

from mizmaze.errors import InputError, ReadError, named
from mizmaze.readers.limits import Limits, check_picture
from mizmaze.readers.pictures.decode import decode
from mizmaze.runtime.pictures import PDFIUM, SVG_ERRORS, svg_as_png

# More walls take more bytes, and need more pixels to stay apart.
_PIXELS_PER_BYTE = 40
_FEWEST_PIXELS, _MOST_PIXELS = 2_000_000, 25_000_000


def render_pdf(data: bytes, page: int | None, limits: Limits) -> Image.Image:
    """Return a page, counted from 1. It may be left out if there is only one."""
    import pypdfium2

    try:
        with PDFIUM, pypdfium2.PdfDocument(data) as document:
            sheet = document[_page_index(page, len(document))]
            across, down = sheet.get_size()
            width, _ = _raster_size(across, down, len(data) // len(document), limits)
            image: Image.Image = sheet.render(width / across).to_pil()
            return image.copy()  # PDFium owns the first one's pixels.
    except pypdfium2.PdfiumError as error:
        raise ReadError(
            f"the PDF is damaged or locked ({str(error).rstrip('.')}); get it again, or unlock it"
        ) from None


def render_svg(data: bytes, limits: Limits) -> Image.Image:
    """Return an SVG drawing. One of mizmaze's own tells by its layers what pixels might not."""
    for layer, what in ("stairs", "has floors"), ("shadow", "is a weave"):
        if b'class="walls"' in data and f'class="{layer}"'.encode() in data:
            raise ReadError(f"the maze {what}, which no drawing can give back; solve its .json")
    try:
        png = svg_as_png(data, lambda across, down: _raster_size(across, down, len(data), limits))
    except InputError:
        raise
    except SVG_ERRORS as error:
        raise ReadError(f"the SVG is damaged or cut short ({error}); get it again") from None
    return decode(png, "Png", limits)


def _page_index(page: int | None, count: int) -> int:
    if page is None and count > 1:
        raise InputError(f"the PDF has {count:,} pages; give {named('page')}, from 1 to {count}")
    number = 1 if page is None else page
    if not 1 <= number <= count:
        raise InputError(f"the PDF has no page {number}; give {named('page')} from 1 to {count:,}")
    return number - 1


def _raster_size(width: float, height: float, length: int, limits: Limits) -> tuple[int, int]:
    """Return the size to draw at, for a drawing of that shape and so many bytes. It is checked."""
    wanted = min(max(_PIXELS_PER_BYTE * length, _FEWEST_PIXELS), _MOST_PIXELS)
    pixels = min(wanted, 0.9 * limits.pixels, 0.9 * limits.free_form_pixels)  # Sides round up.
    shape = width / height
    if not 1e-4 < shape < 1e4:
        raise ReadError("the drawing is too thin to hold a maze; give a drawing of a maze")
    size = math.ceil(math.sqrt(pixels * shape)), math.ceil(math.sqrt(pixels / shape))
    limits.check_area(*size)
    check_picture(size, copies=6)
    return size
