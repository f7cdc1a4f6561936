"""SVG for a laser: red hairlines to cut and blue ones to engrave, in millimeters."""

from typing import BinaryIO

from mizmaze.drawing import Style
from mizmaze.drawing.makers.sheet import sheet_of
from mizmaze.formats.numbers import number
from mizmaze.formats.svg import INKSCAPE, layer_tag, path_data
from mizmaze.maze import Maze

_HAIRLINE = 0.0254  # A thousandth of an inch. Some drivers would raster a wider line.


def write(maze: Maze, file: BinaryIO, style: Style) -> str:
    """Write the sheet, and report its size, its pieces and its ball."""
    sheet = sheet_of(maze, style)
    width, depth = number(sheet.width), number(sheet.depth)
    file.write(
        f'<svg xmlns="http://www.w3.org/2000/svg" {INKSCAPE} class="mizmaze-cut" '
        f'width="{width}mm" height="{depth}mm" viewBox="0 0 {width} {depth}">\n'
        f"<title>Maze to cut, {maze.grid.size}, {maze.grid.name} grid</title>\n"
        f"<desc>{sheet.report}</desc>\n".encode()
    )
    layers = ("engrave", "#0000ff", sheet.engraved), ("cut", "#ff0000", sheet.cut)
    for place, (name, color, lines) in enumerate(layers, 1):
        paint = f'fill="none" stroke="{color}" stroke-width="{_HAIRLINE}"'
        file.write(layer_tag(place, name))
        file.writelines(
            f'<path {paint} d="{path_data(ring, "Z")}"/>\n'.encode() for ring in lines.batches(1)
        )
        file.write(b"</g>\n")
    file.write(b"</svg>\n")
    return sheet.report
