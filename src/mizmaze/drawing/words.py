"""Words in a scene, and the labels of a trail."""

import functools
from collections.abc import Iterable

import numpy as np

from mizmaze.drawing.layer import Layer, Text
from mizmaze.drawing.lines import Lines, Point, circle
from mizmaze.drawing.marks import squeeze
from mizmaze.drawing.style import Style
from mizmaze.errors import TooSmallError
from mizmaze.grids.curve import Curve
from mizmaze.maze import Maze
from mizmaze.outlines.lettering import Face, face_of

_RISE = 0.35  # From the baseline to the middle of a capital, in ems.


def centered(face: Face, text: str, middle: Point, size: float) -> Text:
    """Return a line of text about a point."""
    width = face.width(text, size)
    return Text(text, middle[0] - width / 2, middle[1] + _RISE * size, size, width)


def text_layer(role: str, color: str, face: Face, texts: Iterable[Text]) -> Layer:
    """Return those texts, with their outlines."""
    texts = tuple(texts)
    curve = Curve.joined(
        _outline(face, each.text).placed(each.size, (each.x, each.y)) for each in texts
    )
    return Layer(role, color, Lines.round_about(curve), holes=True, texts=texts)


@functools.lru_cache(maxsize=256)
def _outline(face: Face, text: str) -> Curve:
    return face.outline(*face.shape(text)[0])


def label_size(maze: Maze, style: Style) -> float:
    """Return the size of type at which the trail's widest label fits a passage one unit wide."""
    face = face_of(style.label_font)
    return min(0.8, 0.88 / max(*(face.width(label.text) for label in maze.labels), 0.1))


def trail_layers(maze: Maze, style: Style, room: float, least: float = 0) -> list[Layer]:
    """The labels, each in a circle that wide. Neither size nor order tells which are true."""
    face, labels = face_of(style.label_font), sorted(maze.labels)
    cells = np.array([maze.cell_at(label.position) for label in labels])
    centers, rooms = maze.grid.layout.centers(cells), room * squeeze(maze, cells)
    size = label_size(maze, style)
    if size * rooms.min() < least:
        raise TooSmallError(
            f"the trail's labels would be too small to read; use "
            f"shorter ones, a lower level or a smaller size, or draw the maze "
            f"{least / size / rooms.min() + 0.05:.1f} times as large"
        )
    places = zip(labels, centers.tolist(), (size * rooms).tolist(), strict=True)
    texts = (centered(face, label.text, at, height) for label, at, height in places)
    layers = [text_layer("labels", style.wall_color, face, texts)]
    if maze.solution is not None:  # The route would run through the letters.
        on_way = np.flatnonzero(np.isin(cells, maze.cells_on(maze.solution)))
        discs = Lines.joined(circle(centers[label], rooms[label] / 2) for label in on_way)
        layers.insert(0, Layer("paper", style.paper_color, discs))
    return layers
