"""Words as glyphs and their outlines: joined, ordered and placed as their script requires."""

import functools
import itertools
import os
import unicodedata
from importlib import resources
from typing import NamedTuple

import numpy as np
import uharfbuzz
from fontTools.unicodedata import script

from mizmaze.grids.curve import Curve
from mizmaze.runtime.arrays import Floats
from mizmaze.runtime.fonts import check_characters, font_bytes

_ALONG = np.arange(1, 9)[:, None] / 8  # Where a Bézier curve is cut into straight pieces.

_Point = tuple[float, float]


class Glyph(NamedTuple):
    """A glyph's number in its font, the character that it stands for, and where it lies in ems."""

    id: int
    text: str
    place: int  # That of the character, in its line.
    x: float
    y: float


class Face:
    """A font, which HarfBuzz shapes and draws."""

    def __init__(self, data: bytes, weight: int | None = None) -> None:
        self.data, self.font = data, uharfbuzz.Font(uharfbuzz.Face(data))
        self.font.set_variations({"wght": weight} if weight else {})
        self.em = self.font.face.upem
        self._shaped: dict[str, tuple[list[Glyph], float]] = {}

    def width(self, text: str, size: float = 1) -> float:
        """Return how wide a line of text is."""
        return self.shape(text)[1] * size

    def shape(self, text: str) -> tuple[list[Glyph], float]:
        """Return a line's glyphs from left to right, and its width. Refuses what the font lacks."""
        if text not in self._shaped:
            check_characters(text, self.data)
            glyphs, pen = [], 0
            for first, end, backwards in _runs(text):
                buffer = uharfbuzz.Buffer()
                buffer.add_codepoints(list(map(ord, text[first:end])))
                buffer.direction, buffer.language = "rtl" if backwards else "ltr", "und"
                buffer.guess_segment_properties()
                uharfbuzz.shape(self.font, buffer, {"liga": False})  # "ﬁ" would defeat a search.
                for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
                    place = first + info.cluster
                    x, y = (pen + at.x_offset) / self.em, at.y_offset / self.em
                    glyphs.append(Glyph(info.codepoint, text[place], place, x, y))
                    pen += at.x_advance
            self._shaped[text] = glyphs, pen / self.em
        return self._shaped[text]

    def outline(self, *glyphs: Glyph) -> Curve:
        """Return the rings of some glyphs, in ems, with y running down from the baseline."""
        rings = []
        for glyph in glyphs:
            self.font.draw_glyph_with_pen(glyph.id, pen := _Pen())
            drawn = [
                (np.array(ring) / self.em + (glyph.x, glyph.y)) * (1, -1) for ring in pen.rings
            ]
            clockwise = Curve.of(drawn).area > 0  # TrueType's are, and PostScript's are not.
            rings += [ring if clockwise else ring[::-1] for ring in drawn if len(ring) > 2]
        return Curve.of(rings)


def face_of(path: str | os.PathLike[str] | None) -> Face:
    """Return the face of a font file, or else the usual bold one."""
    return _face(font_bytes(path, bold=True))


def fat_face(text: str) -> Face | None:
    """Return Noto Sans Black, if it has all of a text's characters."""
    face = _face((resources.files("manimgx_fonts") / "NotoSans[wght].ttf").read_bytes(), 900)
    glyphs = (face.font.get_nominal_glyph(ord(each)) for each in "".join(text.split()))
    return face if all(glyphs) else None


@functools.lru_cache(maxsize=4)
def _face(data: bytes, weight: int | None = None) -> Face:
    return Face(data, weight)


class _Pen:
    """A pen that records the outlines that HarfBuzz draws, under fontTools' method names."""

    def __init__(self) -> None:
        self.rings: list[list[_Point]] = []

    def moveTo(self, point: _Point) -> None:
        self.rings.append([point])

    def lineTo(self, point: _Point) -> None:
        self.rings[-1].append(point)

    def curveTo(self, *controls: _Point) -> None:
        points: list[Floats] = [np.array(each) for each in (self.rings[-1][-1], *controls)]
        while len(points) > 1:  # De Casteljau's method.
            points = [one + (other - one) * _ALONG for one, other in itertools.pairwise(points)]
        self.rings[-1] += points[0].tolist()

    qCurveTo = curveTo

    def closePath(self) -> None:
        """Do nothing, since a ring is closed anyway."""


def right_to_left(text: str) -> bool:
    """Whether a line starts at the right, as its first letter says."""
    kinds = map(unicodedata.bidirectional, text)
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"


def _runs(text: str) -> list[tuple[int, int, bool]]:
    """From left to right, where each run of one script lies, and whether it reads backwards."""
    scripts = [script(char) for char in text]
    own = [each for each in scripts if each not in ("Zyyy", "Zinh")]
    current = own[0] if own else ""
    for place, each in enumerate(scripts):  # Spaces, digits and accents go with what they follow.
        scripts[place] = current = each if each in own else current

    runs = []
    for (level, _), group in itertools.groupby(
        _reordered(text), lambda char: (char[1], scripts[char[0]])
    ):
        places = [place for place, _ in group]
        runs.append((min(places), max(places) + 1, level % 2 == 1))
    return runs


def _reordered(text: str) -> list[tuple[int, int]]:
    """Return each character's place in the text and its level of direction, from left to right."""
    if not any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in text):
        return [(place, 0) for place in range(len(text))]
    from fpdf.bidi import BidiParagraph  # Unicode's whole algorithm, in plain Python.

    ordered = BidiParagraph(text).get_reordered_characters()
    return [(char.character_index, char.embedding_level) for char in ordered]
