"""A scene as a pen plotter can draw it: lines only, color by color, with little travel."""

import numpy as np

from mizmaze.drawing import Layer, Lines, Style
from mizmaze.drawing.makers.travel import in_drawing_order
from mizmaze.drawing.walls import wall_lines
from mizmaze.errors import InputError, named
from mizmaze.maze import Maze

_OUTLINE = 0.08  # Cells.


def by_pen(layers: list[Layer], maze: Maze, style: Style) -> dict[str, list[Layer]]:
    """The layers of each color, in the order to draw them. Tints and pictures are left out."""
    if any(layer.role == "ground" for layer in layers):
        if style.heatmap:
            raise InputError(
                f"a pen cannot shade tubes; leave out {named('heatmap')} or {named('width_mm')}"
            )
        layers = _with_tubes_outlined(layers, 1 if maze.grid.has_crossings else 0.4)
    pens: dict[str, list[Layer]] = {}
    for layer in _without_paper(layers):
        if layer.image is None and len(layer.lines) and layer.role not in ("rooms", "filled"):
            if layer.role == "tags":  # Light on dark, but a pen only outlines the sign.
                layer = layer._replace(color=style.wall_color)
            layer, before = _outlined(layer, maze), pens.setdefault(layer.color, [])
            pen = before[-1].lines.points[-1] if before else np.zeros(2)
            before.append(layer._replace(lines=in_drawing_order(layer.lines, pen)))
    return pens


def _outlined(layer: Layer, maze: Maze) -> Layer:
    """Return a layer with its marks and solid tiles as outlines, since a pen cannot fill."""
    if layer.width is not None or layer.role in ("heat", "solution"):
        return layer
    if layer.role == "walls":  # Tracing each block would go twice over the edges that they share.
        return layer._replace(lines=wall_lines(maze)[0], width=_OUTLINE, square=True)
    return layer._replace(lines=layer.lines.closed(), width=_OUTLINE / (1 + 3 * layer.holes))


def _with_tubes_outlined(layers: list[Layer], spread: float) -> list[Layer]:
    """Return the layers with each tube, a dark stroke under a light one, as its outline."""
    from mizmaze.drawing.makers.areas import TOLERANCE, edges, stroked, uncovered

    at = next(place for place, layer in enumerate(layers) if layer.role == "walls")
    dark, rails, light = layers[at : at + 3]
    assert dark.width is not None and light.width is not None
    wall = (dark.width - light.width) / 2
    # Floors may be only half a wall apart, and the outlines of two must not run together.
    tubes = stroked(dark.lines, light.width + spread * wall).simplify(TOLERANCE)
    lines = edges(tubes).closed()
    if len(rails.lines):  # There the light one leads out of a door.
        lines = uncovered(lines, (stroked(light.lines, light.width) - tubes).offset(wall / 4))
    others = layers[:at] + layers[at + 3 :]
    return [
        dark._replace(lines=lines, width=wall),
        *(e for e in others if e.role not in ("ground", "edge", "shadow")),
    ]


def _without_paper(layers: list[Layer]) -> list[Layer]:
    """Return the layers without patches of paper, and with the route cut short of them."""
    covers = [each.lines for each in layers if each.role == "paper"]
    layers = [each for each in layers if each.role != "paper"]
    if not covers:
        return layers
    from mizmaze.drawing.makers.areas import filled, uncovered

    cover = filled(Lines.joined(covers))
    return [
        each._replace(lines=uncovered(each.lines, cover))
        if each.role == "solution" and each.width
        else each
        for each in layers
    ]
