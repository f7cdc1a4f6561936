"""Any layers that are measured in points, as a picture that just holds them."""

import io
import math

from mizmaze.drawing import Layer
from mizmaze.drawing.paper import INCH
from mizmaze.drawing.signs import bounds_of
from mizmaze.formats import svg
from mizmaze.formats.document import Document

FORMATS = ("png", "svg", "pdf")

_MARGIN = 8


def picture_of(layers: list[Layer], format: str, dpi: int = 300) -> bytes:
    """Return a file's contents. `dpi` is for a PNG."""
    low, high = bounds_of(layers)
    # A square cap on a slant reaches farther than half of a stroke's width.
    margin = _MARGIN + 0.71 * max(layer.width or 0 for layer in layers)
    layers = [layer.placed(1, tuple((margin - low).tolist())) for layer in layers]
    width, height = (high - low + 2 * margin).tolist()
    if format == "pdf":
        document = Document(width, height)
        document.paint(layers)
        document.end_page()
        return document.to_bytes()
    drawing = svg.on_paper(layers, width, height)
    return drawing if format == "svg" else _png(drawing, round(width / INCH * dpi), dpi)


def gray_png(layers: list[Layer], dpi: int) -> bytes:
    """Paint layers as a gray PNG, by way of PDF, whose renderer is several times quicker."""
    import pypdfium2

    from mizmaze.runtime.pictures import PDFIUM

    data = picture_of([layer._replace(texts=()) for layer in layers], "pdf")
    with PDFIUM, pypdfium2.PdfDocument(data) as document:
        image = document[0].render(dpi / INCH, grayscale=True).to_pil().convert("L")
    image.save(file := io.BytesIO(), "PNG", dpi=(dpi, dpi), compress_level=2)
    return file.getvalue()


def _png(drawing: bytes, width: int, dpi: int) -> bytes:
    from PIL import Image

    from mizmaze.runtime.pictures import svg_as_png

    png = svg_as_png(drawing, lambda across, down: (width, math.ceil(width * down / across)))
    drawn = Image.open(io.BytesIO(png))
    page = Image.new("RGB", drawn.size, "white")
    page.paste(drawn.convert("RGB"), mask=drawn.getchannel("A"))
    page.save(file := io.BytesIO(), "PNG", dpi=(dpi, dpi))
    return file.getvalue()
