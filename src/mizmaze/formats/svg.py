"""SVG: plain paths with attributes, which every renderer and pen plotter understands."""

import base64
import html
import io
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np

from mizmaze.drawing import Layer, Lines, Point, Style, scene
from mizmaze.drawing.makers.pens import by_pen
from mizmaze.drawing.paper import MM, SMALLEST_LABEL
from mizmaze.drawing.signs import Signs
from mizmaze.drawing.style import TRANSPARENT
from mizmaze.formats.numbers import joined, number, only_at, text, words
from mizmaze.maze import Maze
from mizmaze.runtime.arrays import Bytes

INKSCAPE = 'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'

_LINES_TO_A_PATH = 5000  # XML parsers refuse very long attributes.
_GROUND_LAYER = 99  # Past any pen's, even with all a heat map's shades.
_PIXEL_MM = 25.4 / 96
_IN_PARTS = "heat", "walls", "ground", "solution"  # Roles whose areas are filled piece by piece.


def write(maze: Maze, file: BinaryIO, style: Style) -> None:
    """Write a picture measured in pixels or, if the style has a width on paper, in millimeters."""
    frame = scene.frame(maze, style.replace(wall_mm=None))
    zoom, unit = (style.width_mm / frame.width, "mm") if style.width_mm else (1, "")
    width, height = number(frame.width * zoom), number(frame.height * zoom)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}{unit}" height="{height}{unit}" '
        f'viewBox="0 0 {width} {height}" role="img"{f" {INKSCAPE}" if unit else ""}>',
        f"<title>Maze, {maze.grid.size}, {maze.grid.name} grid</title>",
    ]
    # A plotter would trace the background's edge, and paper is white already.
    if style.background != TRANSPARENT and not (unit and style.background == Style.background):
        ground = f'<rect width="{width}" height="{height}" fill="{style.background}"/>'
        parts.append(
            f"{layer_tag(_GROUND_LAYER, 'ground').decode()}{ground}</g>" if unit else ground
        )
    wall = (
        style.wall_mm / (zoom if unit else _PIXEL_MM) if style.wall_mm else frame.wall
    ) / frame.scale
    style.check_walls(wall, maze.grid.layout_class.narrowest * maze.grid.layout.roominess)
    signs = Signs(least_type=SMALLEST_LABEL / MM / zoom / frame.scale) if unit else frame.signs
    layers = scene.layers(maze, style, wall, signs)
    scale, shift = frame.scale * zoom, (frame.shift[0] * zoom, frame.shift[1] * zoom)
    if unit:
        body = _plot(by_pen(layers, maze, style), layers, scale, shift)
    else:
        body = _picture(layers, style, scale, shift)
    file.write("\n".join([*parts, ""]).encode())
    file.writelines(body)
    file.write(b"</svg>\n")


def on_paper(layers: list[Layer], width: float, height: float) -> bytes:
    """Layers that are measured in points, as a picture of that size. Text becomes outlines."""
    sides = f'width="{number(width / MM)}mm" height="{number(height / MM)}mm"'
    box = f"{number(width)} {number(height)}"
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {sides} viewBox="0 0 {box}" role="img">\n'
    body = _picture([layer._replace(texts=()) for layer in layers], Style(), 1, (0, 0))
    return b"".join([head.encode(), *body, b"</svg>\n"])


def _picture(layers: list[Layer], style: Style, scale: float, shift: Point) -> Iterator[bytes]:
    for layer in layers:
        if layer.image is not None:
            yield _image(layer, scale, shift)
        elif layer.texts and not style.label_font:
            yield from _texts(layer, scale, shift)
        else:
            yield from _paths(layer, scale, shift)


def _plot(
    pens: dict[str, list[Layer]], layers: list[Layer], scale: float, shift: Point
) -> Iterator[bytes]:
    """Yield a layer for each pen, and over those any pictures from files."""
    for place, parts in enumerate(pens.values(), 1):
        yield layer_tag(place, ", ".join(dict.fromkeys(part.role for part in parts)))
        for part in parts:
            yield from _paths(part, scale, shift)
        yield b"</g>\n"
    yield from (_image(layer, scale, shift) for layer in layers if layer.image is not None)


def layer_tag(place: int, name: str) -> bytes:
    """Return the tag that opens a layer. Plotters take its number from its label."""
    return (
        f'<g id="layer{place}" inkscape:groupmode="layer" inkscape:label="{place} {name}">\n'
    ).encode()


def _texts(layer: Layer, scale: float, shift: Point) -> Iterator[bytes]:
    """Yield a layer's texts, centered so that they keep their places in any font."""
    yield (
        f'<g class="{layer.role}" fill="{layer.color}" font-family="FiraGO, Fira Sans, Arial, '
        f'sans-serif" font-weight="bold" text-anchor="middle">\n'
    ).encode()
    for each in layer.texts:
        x, y = (each.x + each.width / 2) * scale + shift[0], each.y * scale + shift[1]
        place = f'x="{number(x)}" y="{number(y)}" font-size="{number(each.size * scale)}"'
        yield f"<text {place}>{html.escape(each.text)}</text>\n".encode()
    yield b"</g>\n"


def data_url(pixels: Bytes | None) -> str:
    """Return a layer's pixels as a PNG within a URL."""
    from PIL import Image

    Image.fromarray(np.asarray(pixels)).save(png := io.BytesIO(), "PNG")
    return f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"


def _image(layer: Layer, scale: float, shift: Point) -> bytes:
    corner, _, opposite, _ = layer.lines.placed(scale, shift).points
    x, y, width, height = map(number, [*corner, *(opposite - corner)])
    return (
        f'<image class="{layer.role}" x="{x}" y="{y}" width="{width}" height="{height}" '
        f'href="{data_url(layer.image)}"/>\n'
    ).encode()


def _paths(layer: Layer, scale: float, shift: Point) -> Iterator[bytes]:
    if layer.width is None:
        paint, close = f'fill="{layer.color}"', "Z"
        if layer.role in _IN_PARTS:  # Smoothing would show the seams between the parts.
            paint += ' shape-rendering="crispEdges"'
    else:
        cap, join = ("square", "miter") if layer.square else ("round", "round")
        paint, close = f'fill="none" stroke="{layer.color}"', ""
        paint += f' stroke-width="{number(layer.width * scale)}"'
        paint += f' stroke-linecap="{cap}" stroke-linejoin="{join}"'
    for lines in layer.lines.batches(_LINES_TO_A_PATH):
        data = path_data(lines.placed(scale, shift), close)
        yield f'<path class="{layer.role}" {paint} d="{data}"/>\n'.encode()


def path_data(lines: Lines, close: str) -> str:
    """Return lines in the syntax of a path's `d`."""
    moves = np.where(lines.firsts, f"{close}M".encode(), b"L")
    if len(at := np.flatnonzero(lines.bends)):
        radii = words(abs(lines.bends[at]), 3)
        turns = np.where(lines.bends[at] > 0, b" 0 0 1 ", b" 0 0 0 ")
        moves[at] = b"A"
        moves = joined(moves, only_at(at, joined(radii, " ", radii, turns), len(moves)))
    x, y = words(lines.points.ravel(), 3).reshape(-1, 2).T
    return text(moves, x, " ", y).removeprefix(close) + close
