"""3MF: a marble maze to print, as the core specification's package of one mesh."""

import io
import zipfile
from collections.abc import Iterator
from typing import BinaryIO

from mizmaze.drawing import Style
from mizmaze.drawing.makers.solid import Solid, solid_of
from mizmaze.formats.numbers import text, words
from mizmaze.maze import Maze

_MODEL = "3D/3dmodel.model"
_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
_TYPES = (
    '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
    '<Default Extension="rels" '
    'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="model" '
    'ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/></Types>\n'
)
_RELATIONSHIPS = (
    '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
    f'<Relationship Id="model" Target="/{_MODEL}" '
    'Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>\n'
)
_ROWS = 20_000  # Points or triangles that are text at one time.


def write(maze: Maze, file: BinaryIO, style: Style) -> str:
    """Write the solid, and report its size and its ball."""
    solid = solid_of(maze, style)
    parts = {
        _MODEL: _model(solid, f"Maze, {maze.grid.size}, {maze.grid.name} grid"),
        "[Content_Types].xml": iter([_XML, _TYPES]),
        "_rels/.rels": iter([_XML, _RELATIONSHIPS]),
    }
    # Straight into a pipe, which cannot seek, the archive would have other bytes.
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as package:
        for name, pieces in parts.items():
            entry = zipfile.ZipInfo(name)  # Its date is a fixed one.
            entry.compress_type, entry.create_system = zipfile.ZIP_DEFLATED, 0
            with package.open(entry, "w") as part:
                part.writelines(piece.encode() for piece in pieces)
    file.write(archive.getvalue())
    return solid.report


def _model(solid: Solid, title: str) -> Iterator[str]:
    yield (
        f'{_XML}<model unit="millimeter" xml:lang="en" '
        'xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">\n'
        f'<metadata name="Title">{title}</metadata>\n'
        f'<metadata name="Description">{solid.report}</metadata>\n'
        f'<resources><object id="1" type="model" name="{title}"><mesh><vertices>\n'
    )
    for first in range(0, len(solid.points), _ROWS):
        x, y, z = (words(each, 5) for each in solid.points[first : first + _ROWS].T)
        yield text('<vertex x="', x, '" y="', y, '" z="', z, '"/>\n')
    yield "</vertices><triangles>\n"
    for first in range(0, len(solid.triangles), _ROWS):
        rows = solid.triangles[first : first + _ROWS].tolist()
        yield "".join(f'<triangle v1="{a}" v2="{b}" v3="{c}"/>\n' for a, b, c in rows)
    yield '</triangles></mesh></object></resources>\n<build><item objectid="1"/></build></model>\n'
