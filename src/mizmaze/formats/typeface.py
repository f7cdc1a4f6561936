"""A font as a PDF embeds it."""

import io
import itertools
import re
import zlib
from collections.abc import Iterator, Mapping
from typing import Any

import pydyf
import uharfbuzz
from fontTools.ttLib import TTFont

from mizmaze.errors import InputError
from mizmaze.outlines.lettering import Face, Glyph, right_to_left
from mizmaze.runtime.fonts import check_characters

_NO_EMBEDDING = 0x0302  # In fsType: restricted, not to be subset, or bitmaps only.
_TO_UNICODE = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


class Typeface(Face):
    """A font that HarfBuzz cuts down to the glyphs that are used."""

    def __init__(self, data: bytes) -> None:
        check_characters("0123456789", data)
        super().__init__(data)
        self._tables = TTFont(io.BytesIO(data), fontNumber=0)
        if "glyf" not in self._tables:
            raise InputError(
                "only a font with TrueType outlines can be embedded, and this one has none "
                "(most .otf files do not); give its .ttf version"
            )
        if "OS/2" in self._tables and self._tables["OS/2"].fsType & _NO_EMBEDDING:
            raise InputError("the font's license forbids embedding it; choose another")

    def advance(self, glyph: int) -> float:
        """Return a glyph's own width, in ems."""
        return float(self.font.get_glyph_h_advance(glyph) / self.em)

    def clusters(self, line: str) -> Iterator[tuple[str, list[Glyph]]]:
        """Yield each group of glyphs with its characters, all in order from left to right.

        A PDF reader takes text in that order, and itself turns round what reads from the right.
        A line with no such text is one group, since readers split words at accents otherwise.
        """
        glyphs, _ = self.shape(line)
        if not any(map(right_to_left, line)):
            yield line, glyphs
            return
        ends = dict(itertools.pairwise([*sorted({glyph.place for glyph in glyphs}), len(line)]))
        for place, group in itertools.groupby(glyphs, lambda glyph: glyph.place):
            characters = line[place : ends[place]]
            yield characters[:: -1 if right_to_left(characters) else 1], list(group)

    def embed(self, pdf: Any, glyphs: Mapping[int, str]) -> bytes:
        """Add the font to a PDF with only those glyphs, and return the reference to it."""

        def added(made: Any) -> bytes:
            pdf.add_object(made)
            return bytes(made.reference)

        wanted = uharfbuzz.SubsetInput()
        wanted.glyph_set.update(glyphs)
        wanted.flags = uharfbuzz.SubsetFlags.RETAIN_GIDS | uharfbuzz.SubsetFlags.NO_LAYOUT_CLOSURE
        data = uharfbuzz.subset(self.font.face, wanted).blob.data
        tag = "".join(chr(ord("A") + int(digit)) for digit in f"{zlib.crc32(data):06}"[-6:])
        name = re.sub(r"[^\w-]", "", self._tables["name"].getDebugName(6) or "", flags=re.ASCII)
        name, head, lines = f"/{tag}+{name}", self._tables["head"], self._tables["hhea"]
        box = head.xMin, head.yMin, head.xMax, head.yMax
        heights = {"Ascent": lines.ascent, "Descent": lines.descent, "CapHeight": lines.ascent}
        descriptor = {
            "Type": "/FontDescriptor", "FontName": name, "Flags": 4, "ItalicAngle": 0, "StemV": 80,
            "FontBBox": pydyf.Array([side * 1000 // self.em for side in box]),
            **{key: value * 1000 // self.em for key, value in heights.items()},
            "FontFile2": added(pydyf.Stream([data], {"Length1": len(data)}, compress=True)),
        }  # fmt: skip
        glyph_font = {
            "Type": "/Font", "Subtype": "/CIDFontType2", "BaseFont": name,
            "CIDSystemInfo": "<</Registry (Adobe) /Ordering (Identity) /Supplement 0>>",
            "CIDToGIDMap": "/Identity", "FontDescriptor": added(pydyf.Dictionary(descriptor)),
            "W": pydyf.Array([f"{each} [{1000 * self.advance(each):g}]" for each in glyphs]),
        }  # fmt: skip
        meanings = "\n".join(
            f"1 beginbfchar <{glyph:04x}> <{text.encode('utf-16-be').hex()}> endbfchar"
            for glyph, text in glyphs.items()
        )
        font = {
            "Type": "/Font", "Subtype": "/Type0", "BaseFont": name, "Encoding": "/Identity-H",
            "DescendantFonts": pydyf.Array([added(pydyf.Dictionary(glyph_font))]),
            "ToUnicode": added(pydyf.Stream([_TO_UNICODE.format(meanings)], compress=True)),
        }  # fmt: skip
        return added(pydyf.Dictionary(font))
