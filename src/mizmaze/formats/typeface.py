"""Words as glyphs for a PDF: joined, ordered and placed as their script requires."""

import io
import itertools
import unicodedata
from typing import NamedTuple

import bidi
import uharfbuzz
from bidi import algorithm
from fontTools.unicodedata import script
from reportlab.pdfbase.ttfonts import TTFont

from mizmaze.errors import InputError
from mizmaze.fonts import check_characters

_PRIVATE = 0xE000  # The first code that a font may use for a glyph that has none.


class Glyph(NamedTuple):
    """The character by which ReportLab knows a glyph, and its place and usual width in ems."""

    char: str
    x: float
    y: float
    width: float


class Typeface:
    """A font for one document at a time.

    ReportLab's own shaping orders right-to-left text only with a library that is not on PyPI, and
    finds fonts through a table that all threads share. So it is used only to embed the font.
    """

    def __init__(self, data: bytes, name: str) -> None:
        self._data = data
        self._shaped: dict[str, tuple[list[Glyph], float]] = {}
        check_characters("0123456789", data)
        self._shaper = uharfbuzz.Font(uharfbuzz.Face(data))
        if "glyf" not in self._shaper.face.table_tags:
            raise InputError(
                "only a font with TrueType outlines can be embedded, and this one has none "
                "(most .otf files do not); give its .ttf version"
            )
        try:
            self.font = TTFont(name, io.BytesIO(data))
        except Exception as error:  # The parser raises whatever a damaged table leads it to.
            raise InputError(f"the font cannot be embedded ({error}); choose another") from None

    def width(self, text: str, size: float = 1) -> float:
        """How wide a line of text is."""
        return self.shape(text)[1] * size

    def shape(self, text: str) -> tuple[list[Glyph], float]:
        """A line's glyphs from left to right, and its width. Refuses what the font lacks."""
        if text not in self._shaped:
            check_characters(text, self._data)
            glyphs, pen, em = [], 0, self._shaper.face.upem
            for run, backwards in _runs(text):
                buffer = uharfbuzz.Buffer()
                buffer.add_str(run)
                buffer.direction, buffer.language = "rtl" if backwards else "ltr", "und"
                buffer.guess_segment_properties()
                uharfbuzz.shape(self._shaper, buffer, {"liga": False})  # "ﬁ" would defeat a search.
                for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
                    char = self._char_for(info.codepoint)
                    width = self.font.face.getCharWidth(ord(char)) / 1000
                    glyphs.append(Glyph(char, (pen + at.x_offset) / em, at.y_offset / em, width))
                    pen += at.x_advance
            self._shaped[text] = glyphs, pen / em
        return self._shaped[text]

    def _char_for(self, glyph: int) -> str:
        face = self.font.face
        if glyph not in face.glyphToChar:
            code = next(code for code in itertools.count(_PRIVATE) if code not in face.charToGlyph)
            face.glyphToChar[glyph], face.charToGlyph[code] = [code], glyph
            advance = self._shaper.get_glyph_h_advance(glyph)
            face.charWidths[code] = advance * 1000 / self._shaper.face.upem
        return chr(face.glyphToChar[glyph][0])


def right_to_left(text: str) -> bool:
    """Whether a line starts at the right."""
    return bool(algorithm.get_base_level(text))


def _runs(text: str) -> list[tuple[str, bool]]:
    """From left to right, the pieces that have one script, and whether each reads backwards."""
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
        runs.append((text[min(places) : max(places) + 1], level % 2 == 1))
    return runs


def _reordered(text: str) -> list[tuple[int, int]]:
    """Each character's place in the text and its level of direction, from left to right."""
    if not any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in text):
        return [(place, 0) for place in range(len(text))]
    line = algorithm.get_empty_storage()
    line["base_level"], line["base_dir"] = (1, "R") if right_to_left(text) else (0, "L")
    algorithm.get_embedding_levels(text, line)
    for place, char in enumerate(line["chars"]):
        char["place"] = place
    for step in (
        algorithm.explicit_embed_and_overrides,
        algorithm.resolve_weak_types,
        algorithm.resolve_neutral_types,
        algorithm.resolve_implicit_levels,
        algorithm.reorder_resolved_levels,
    ):
        step(line, False)
    # Only these steps tell the levels, but only `get_display` knows Unicode's rule for brackets.
    ours = "".join(char["ch"] for char in line["chars"])
    if [*filter(str.isprintable, ours)] != [*filter(str.isprintable, bidi.get_display(text))]:
        raise InputError(
            f"cannot order the brackets in {text!r}, which reads both ways; leave them out"
        )
    return [(char["place"], char["level"]) for char in line["chars"]]
