"""SVG: plain paths with attributes, which every renderer and pen plotter understands."""

from typing import BinaryIO

from mizmaze import drawing
from mizmaze.drawing import Layer, Line, Point, Style
from mizmaze.drawing.style import TRANSPARENT
from mizmaze.drawing.walls import wall_lines
from mizmaze.maze import Maze

_LINES_TO_A_PATH = 5000  # XML parsers refuse very long attributes.
_OUTLINE = 0.08  # Cells.


def write(maze: Maze, file: BinaryIO, style: Style) -> None:
    """Write a picture measured in pixels or, if the style has a width on paper, in millimetres."""
    frame = drawing.frame(maze, style)
    zoom, unit = (style.width_mm / frame.width, "mm") if style.width_mm else (1, "")
    width, height = _number(frame.width * zoom), _number(frame.height * zoom)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}{unit}" height="{height}{unit}" '
        f'viewBox="0 0 {width} {height}" role="img">',
        f"<title>Maze, {maze.grid.size}, {maze.grid.name} grid</title>",
    ]
    # A plotter would trace the background's edge, and paper is white already.
    if style.background != TRANSPARENT and not (unit and style.background == Style.background):
        parts.append(f'<rect width="{width}" height="{height}" fill="{style.background}"/>')
    shift = frame.shift[0] * zoom, frame.shift[1] * zoom
    for layer in drawing.layers(maze, style, frame.wall / frame.scale):
        parts += _paths(_for_pen(layer, maze) if unit else layer, frame.scale * zoom, shift)
    file.write("\n".join([*parts, "</svg>\n"]).encode())


def _for_pen(layer: Layer, maze: Maze) -> Layer:
    """A pen cannot fill, so marks and solid tiles become outlines. A heat map stays filled."""
    if layer.width is not None or layer.name == "heat":
        return layer
    if layer.name == "walls":  # Tracing each block would go twice over the edges that they share.
        return layer._replace(lines=wall_lines(maze), width=_OUTLINE, square=True)
    closed = [line if line.bends else Line([*line.points, line.points[0]]) for line in layer.lines]
    return layer._replace(lines=closed, width=_OUTLINE)


def _paths(layer: Layer, scale: float, shift: Point) -> list[str]:
    if layer.width is None:
        paint, close = f'fill="{layer.color}"', "Z"
        if layer.name in ("heat", "walls"):  # Smoothing would show the seams between their parts.
            paint += ' shape-rendering="crispEdges"'
    else:
        cap, join = ("square", "miter") if layer.square else ("round", "round")
        paint, close = f'fill="none" stroke="{layer.color}"', ""
        paint += f' stroke-width="{_number(layer.width * scale)}"'
        paint += f' stroke-linecap="{cap}" stroke-linejoin="{join}"'
    data = [path_data(line, scale, shift) + close for line in layer.lines]
    groups = (
        data[first : first + _LINES_TO_A_PATH] for first in range(0, len(data), _LINES_TO_A_PATH)
    )
    return [f'<path class="{layer.name}" {paint} d="{"".join(group)}"/>' for group in groups]


def path_data(line: Line, scale: float = 1, shift: Point = (0, 0)) -> str:
    """A line in the syntax of a path's `d`."""
    points = [
        f"{_number(x * scale + shift[0])} {_number(y * scale + shift[1])}" for x, y in line.points
    ]
    if not line.bends:
        return "M" + "L".join(points)
    data = ["M" + points[0]]
    for point, bend in zip(points[1:], line.bends, strict=True):
        radius = _number(abs(bend) * scale)
        data.append(f"A{radius} {radius} 0 0 {int(bend > 0)} {point}" if bend else f"L{point}")
    return "".join(data)


def _number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").removesuffix(".")
