"""A PDF that is painted page by page. Lengths are in points, from the page's top left."""

import functools
import io
import tempfile
import weakref
import zlib
from collections.abc import Callable, Iterable
from typing import IO, TYPE_CHECKING, NamedTuple

import numpy as np
import pydyf

from mizmaze.drawing import Layer, Lines, Point
from mizmaze.drawing.layer import Text
from mizmaze.drawing.style import rgb
from mizmaze.formats.numbers import Words, joined, number, only_at, text, words
from mizmaze.runtime.arrays import Bytes, Floats

if TYPE_CHECKING:
    from mizmaze.formats.typeface import Typeface

PREVIEWED = 4  # Pages.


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
        """Return the box with those edges moved inward."""
        return Box(self.left + left, self.top + top, self.right - right, self.bottom - bottom)

    def moved(self, across: float, down: float) -> "Box":
        """Return the same box, elsewhere."""
        return self.inset(across, down, -across, -down)

    def divided(self, count: int, gap: float) -> list["Box"]:
        """Return equal slots in reading order, in the columns that make them most nearly square."""

        def steps(columns: int) -> tuple[float, float]:
            return (self.width + gap) / columns, (self.height + gap) / (count // columns)

        columns = max(
            (n for n in range(1, count + 1) if count % n == 0), key=lambda n: min(steps(n))
        )
        across, down = steps(columns)
        corners = [
            (self.left + place % columns * across, self.top + place // columns * down)
            for place in range(count)
        ]
        return [Box(x, y, x + across - gap, y + down - gap) for x, y in corners]

    def fit(self, low: Point, high: Point) -> tuple[float, Point]:
        """The scale and shift that center a drawing with those corners here, at its largest."""
        scale = min(self.width / (high[0] - low[0]), self.height / (high[1] - low[1]))
        x, y = self.middle
        return scale, (x - scale * (low[0] + high[0]) / 2, y - scale * (low[1] + high[1]) / 2)


class _Spooled(pydyf.Object):  # type: ignore[misc]
    """An object whose data waits in a file, so that a long book's pages are not all in memory."""

    def __init__(self, data: bytes, spool: IO[bytes]) -> None:
        super().__init__()
        self._spool, self._at, self._length = spool, spool.seek(0, io.SEEK_END), spool.write(data)

    @property
    def data(self) -> bytes:
        self._spool.seek(self._at)
        return self._spool.read(self._length)


class Document:
    """A PDF being written. The same calls give the same bytes."""

    def __init__(self, width: float, height: float, title: str = "") -> None:
        self._size, self._pdf = (width, height), pydyf.PDF()
        self._page: list[str] = []
        self._spool = tempfile.SpooledTemporaryFile(max_size=4_000_000)  # noqa: SIM115
        weakref.finalize(self, self._spool.close)
        self._fonts = pydyf.Dictionary()
        self._pdf.add_object(self._fonts)
        self._images = pydyf.Dictionary()
        self._used: dict[Typeface, dict[int, str]] = {}  # Glyphs, with the text of each.
        self._painted: list[Callable[[], Layer]] = []
        self._first_pages: list[list[Callable[[], Layer]]] = []
        if title:
            self._pdf.info["Title"] = pydyf.String(title)

    def paint(
        self,
        layers: Iterable[Layer],
        scale: float = 1,
        shift: Point = (0, 0),
        face: "Typeface | None" = None,
    ) -> None:
        """Paint a scene, with its words in `face`. A point lands at `point * scale + shift`."""
        for layer in layers:
            if layer.texts and face:
                for line, x, y, size, _ in layer.texts:
                    at = x * scale + shift[0], y * scale + shift[1]
                    self.write(line, face, size * scale, at, layer.color)
                continue
            self._painted.append(functools.partial(layer.placed, scale, shift))
            if layer.image is not None:
                self._place(layer.image, layer.lines.placed(scale, shift).points)
                continue
            if not layer.lines:
                continue
            if layer.width is None:
                setup, end = _color(layer.color), "f"
            else:
                joints = "2 J 0 j" if layer.square else "1 J 1 j"
                setup = f"{_color(layer.color).upper()} {layer.width * scale:.2f} w {joints}"
                end = "S"
            lines = layer.lines.closed() if layer.width is None else layer.lines
            paths = (self._path(batch.placed(scale, shift)) for batch in lines.batches())
            self._page += setup, *paths, end

    def _place(self, image: Bytes, corners: Floats) -> None:
        def added(pixels: Bytes, space: str, **more: bytes) -> bytes:
            about = {
                "Type": "/XObject", "Subtype": "/Image", "ColorSpace": space, "BitsPerComponent": 8,
                "Width": image.shape[1], "Height": image.shape[0],
            }  # fmt: skip
            self._pdf.add_object(
                made := pydyf.Stream([pixels.tobytes()], about | more, compress=True)
            )
            return bytes(made.reference)

        name = f"I{zlib.crc32(image.tobytes())}x{image.size}"  # One that comes again is kept once.
        if name not in self._images and image.shape[2:] != (4,):
            self._images[name] = added(image, "/DeviceGray" if image.ndim == 2 else "/DeviceRGB")
        elif name not in self._images:
            opacity = added(image[..., 3], "/DeviceGray")
            self._images[name] = added(image[..., :3], "/DeviceRGB", SMask=opacity)
        (left, top), (right, bottom) = corners[0], corners[2]
        matrix = (
            f"{right - left:.2f} 0 0 {bottom - top:.2f} {left:.2f} {self._size[1] - bottom:.2f}"
        )
        self._page.append(f"q {matrix} cm /{name} Do Q")

    def _path(self, lines: Lines) -> str:
        def places(points: Floats) -> Words:
            x, y = words(np.concatenate([points[:, 0], self._size[1] - points[:, 1]]), 2).reshape(
                2, -1
            )
            return joined(x, " ", y, " ")

        if not lines.bends.any():
            return text(places(lines.points), np.where(lines.firsts, b"m ", b"l "))
        # PDF has no arcs. A cubic strays from an eighth of a circle by 4 parts in a million.
        lines = lines.divided(lambda radius: np.pi / 4)
        at, centers, _, sweeps = lines.arcs()
        reach = (4 / 3 * np.tan(sweeps / 4))[:, None] * (-1, 1)
        begins, ends = lines.points[at - 1], lines.points[at]
        controls = joined(
            places(begins + (begins - centers)[:, ::-1] * reach),
            places(ends - (ends - centers)[:, ::-1] * reach),
        )
        kinds = np.array([b"l ", b"m ", b"c "])[lines.firsts + 2 * (lines.bends != 0)]
        return text(only_at(at, controls, len(kinds)), places(lines.points), kinds)

    def write(
        self, line: str, face: "Typeface", size: float, at: Point, color: str = "#000000"
    ) -> None:
        """Write a line of text whose baseline begins, on the left, `at` that point."""
        self._painted.append(functools.partial(_outlined, line, face, size, at, color))
        meanings = self._used.setdefault(face, {})
        parts = [f"BT {_color(color)} 1 0 0 1 {at[0]:.2f} {self._size[1] - at[1]:.2f} Tm"]
        parts.append(f"/F{list(self._used).index(face)} {size:.2f} Tf 0 Ts")
        pen = rise = 0.0
        for characters, glyphs in face.clusters(line):
            shown = []
            for glyph in glyphs:
                if glyph.y != rise:
                    shown.append(f"{(rise := glyph.y) * size:.2f} Ts")
                shown.append(f"[{(pen - glyph.x) * 1000:.0f}<{glyph.id:04x}>] TJ")
                pen = glyph.x + face.advance(glyph.id)
                meanings.setdefault(glyph.id, glyph.text if len(glyphs) > 1 else characters)
            if "".join(meanings[glyph.id] for glyph in glyphs) != characters:  # For a search.
                actual = f"<feff{characters.encode('utf-16-be').hex()}>"
                shown = [f"/Span <</ActualText {actual}>> BDC", *shown, "EMC"]
            parts += shown
        parts.append("ET")
        self._page.append(" ".join(parts))

    def end_page(self) -> None:
        """Finish the page, which may be blank."""
        contents = pydyf.Stream(
            [zlib.compress("\n".join(self._page).encode())], {"Filter": "/FlateDecode"}
        )
        self._pdf.add_object(contents := _Spooled(contents.data, self._spool))
        if self._painted and len(self._first_pages) < PREVIEWED:
            self._first_pages.append(self._painted)
        self._page, self._painted = [], []
        resources = {"Font": self._fonts.reference} | (
            {"XObject": self._images} if self._images else {}
        )
        page = {
            "Type": "/Page",
            "Parent": self._pdf.pages.reference,
            "MediaBox": pydyf.Array([0, 0, *(number(side, 4) for side in self._size)]),
            "Resources": pydyf.Dictionary(resources),
            "Contents": contents.reference,
        }
        self._pdf.add_page(pydyf.Dictionary(page))

    def preview(self) -> list[str]:
        """Return the first few pages that are not blank, as SVG."""
        from mizmaze.formats.svg import on_paper

        pages = ([layer() for layer in page] for page in self._first_pages)
        return [on_paper(page, *self._size).decode() for page in pages]

    def save(self, file: IO[bytes]) -> None:
        """Write the finished file."""
        for place, (face, glyphs) in enumerate(self._used.items()):
            self._fonts[f"F{place}"] = face.embed(self._pdf, glyphs)
        self._pdf.write(file, version=b"1.4")

    def to_bytes(self) -> bytes:
        """Return the finished file."""
        self.save(file := io.BytesIO())
        return file.getvalue()


def _outlined(line: str, face: "Typeface", size: float, at: Point, color: str) -> Layer:
    from mizmaze.drawing.words import text_layer

    return text_layer("text", color, face, [Text(line, *at, size, 0)])


def _color(color: str) -> str:
    """Return a fill color. Grays are set as grays, so that a press uses its black ink alone."""
    red, green, blue = (f"{channel / 255:.3f}" for channel in rgb(color))
    return f"{red} g" if red == green == blue else f"{red} {green} {blue} rg"
