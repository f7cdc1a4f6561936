"""PDF: a sheet to hand out."""

from typing import BinaryIO

from mizmaze.drawing import Style
from mizmaze.formats.document import Document
from mizmaze.formats.sheet import sheet_of
from mizmaze.maze import Maze
from mizmaze.runtime.fonts import font_bytes


def write(maze: Maze, file: BinaryIO, style: Style) -> None:
    """Write the sheet. A font is loaded and embedded only if it has words."""
    size, paper, pages, fit = sheet_of(maze, style)
    document, face = Document(*size, style.title), None
    if any(layer.texts for layers in (paper, *pages) for layer in layers):
        from mizmaze.formats.typeface import Typeface

        face = Typeface(font_bytes(style.label_font, bold=True))
    for page in pages:
        document.paint(paper, face=face)
        document.paint(page, fit.pitch, fit.shift, face)
        document.end_page()
    file.write(document.to_bytes())
