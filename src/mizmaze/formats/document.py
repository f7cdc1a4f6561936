"""A PDF that is painted page by page. Lengths are in points, from the page's top left."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

from mizmaze.drawing import Layer, Line, Point
from mizmaze.drawing.lines import arc
from mizmaze.drawing.style import rgb

if TYPE_CHECKING:
    from mizmaze.formats.typeface import Typeface


class Box(NamedTuple):
    """A rectangle on the page."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        """The box with those edges moved inward."""
        return Box(self.left + left, self.top + top, self.right - right, self.bottom - bottom)

    def fit(self, low: Point, high: Point) -> tuple[float, Point]:
        """The scale and shift that centre a drawing with those corners here, at its largest."""
        scale = min(self.width / (high[0] - low[0]), self.height / (high[1] - low[1]))
        x, y = self.middle
        return scale, (x - scale * (low[0] + high[0]) / 2, y - scale * (low[1] + high[1]) / 2)


class _Canvas(Canvas):  # type: ignore[misc]
    def _make_preamble(self) -> None:
        self._preamble = ""  # The usual one names Helvetica, which is never embedded.


class _Info(pdfdoc.PDFInfo):  # type: ignore[misc]
    def format(self, document: object) -> object:
        """The title, if any, with none of the usual dates and placeholders."""
        entries = {"Title": pdfdoc.PDFString(self.title)} if self.title else {}
        return pdfdoc.PDFDictionary(entries).format(document)


class Document:
    """The same calls give the same bytes."""

    def __init__(self, width: float, height: float, title: str = "") -> None:
        self._height = height
        self._canvas = _Canvas(None, (width, height), invariant=True, pageCompression=False)
        self._pdf = self._canvas._doc
        self._pdf.defaultStreamFilters = [pdfdoc.PDFZCompress]  # Without the usual slow ASCII85.
        self._pdf.info = _Info()
        self._pdf.info.title = title

    def paint(self, layers: Iterable[Layer], scale: float = 1, shift: Point = (0, 0)) -> None:
        """Paint a drawing, each of whose points lands at `point * scale + shift`."""
        for layer in layers:
            if not layer.lines:
                continue
            if layer.width is None:
                setup, close, end = _color(layer.color), " h", "f"
            else:
                joints = "2 J 0 j" if layer.square else "1 J 1 j"
                setup = f"{_color(layer.color).upper()} {layer.width * scale:.2f} w {joints}"
                close, end = "", "S"
            paths = (self._path(line, scale, shift) + close for line in layer.lines)
            self._canvas.addLiteral("\n".join([setup, *paths, end]))

    def _path(self, line: Line, scale: float, shift: Point) -> str:
        left, top = shift[0], self._height - shift[1]

        def at(x: float, y: float) -> str:
            return f"{left + x * scale:.2f} {top - y * scale:.2f}"

        parts = [f"{at(*line.points[0])} m"]
        for begin, end, bend in line.pieces():
            if not bend:
                parts.append(f"{at(*end)} l")
                continue
            # PDF has no arcs. A cubic strays from an eighth of a circle by 4 parts in a million.
            (x, y), first, sweep = arc(begin, end, bend)
            count, radius = max(math.ceil(abs(sweep) * 4 / math.pi), 1), abs(bend)
            reach = 4 / 3 * math.tan(sweep / count / 4)
            for part in range(count):
                for step, lean in (part, reach), (part + 1, -reach), (part + 1, 0):
                    angle = first + sweep * step / count
                    dx, dy = radius * math.cos(angle), radius * math.sin(angle)
                    parts.append(at(x + dx - lean * dy, y + dy + lean * dx))
                parts.append("c")
        return " ".join(parts)

    def write(self, text: str, face: "Typeface", size: float, at: Point) -> None:
        """Write a line of black text whose baseline begins, on the left, `at` that point."""
        glyphs, _ = face.shape(text)
        parts = [f"BT 0 g 1 0 0 1 {at[0]:.2f} {self._height - at[1]:.2f} Tm"]
        pen, state = 0.0, None
        for char, x, y, width in glyphs:
            [(subset, code)] = face.font.splitString(char, self._pdf)
            if state != (subset, y):
                state, name = (subset, y), face.font.getSubsetInternalName(subset, self._pdf)
                parts.append(f"{name} {size:.2f} Tf {y * size:.2f} Ts")
            parts.append(f"[{(pen - x) * 1000:.0f}<{code.hex()}>] TJ")
            pen = x + width
        parts.append("ET")
        if "".join(glyph.char for glyph in glyphs) != text:  # Keeps it searchable.
            parts = [
                f"/Span <</ActualText <feff{text.encode('utf-16-be').hex()}>>> BDC",
                *parts,
                "EMC",
            ]
        self._canvas.addLiteral(" ".join(parts))

    def end_page(self) -> None:
        """Finish the page, which may be blank."""
        self._canvas.showPage()

    def to_bytes(self) -> bytes:
        """The finished file."""
        return bytes(self._canvas.getpdfdata())


def _color(color: str) -> str:
    """A fill colour. Greys are set as greys, so that a press uses its black ink alone."""
    red, green, blue = (f"{channel / 255:.3f}" for channel in rgb(color))
    return f"{red} g" if red == green == blue else f"{red} {green} {blue} rg"
