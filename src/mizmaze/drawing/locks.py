"""The signs of keys and locks. Each pair shares a number, so neither needs a color."""

import numpy as np

from mizmaze.drawing import marks
from mizmaze.drawing.layer import Layer
from mizmaze.drawing.lines import Lines, circle
from mizmaze.drawing.style import Style
from mizmaze.errors import TooSmallError
from mizmaze.maze import Maze
from mizmaze.maze.locks import lock_cells, lock_sides
from mizmaze.runtime.arrays import Floats

# Lengths are shares of a passage's width, about a sign's middle.
DIGIT = 0.58  # The size of the type.
_STROKE = 0.075
_LARGEST = 1.2  # To be read, a sign may grow so much. A larger one would hide the walls.
_BODY = Lines.of([(-0.38, -0.14), (0.38, -0.14), (0.38, 0.46), (-0.38, 0.46)])
_SHACKLE = Lines.of(
    [(-0.2, -0.12), (-0.2, -0.22), (0, -0.42), (0.2, -0.22), (0.2, -0.12)], [0, 0.2, 0.2, 0]
)
_BOW = np.array([-0.13, -0.13])
_BLADE = Lines.of(
    [[(0.09, 0.09), (0.41, 0.41)], [(0.37, 0.37), (0.29, 0.45)], [(0.26, 0.26), (0.16, 0.36)]]
)


def lock_places(maze: Maze) -> Floats:
    """Return the middle of each locked passage on paper."""
    return marks.gate_middles(maze.grid, lock_cells(maze)[:, 1], lock_sides(maze))


def lock_layers(maze: Maze, style: Style, clear: float, least: float = 0) -> list[Layer]:
    """Return the layers of any keys and padlocks, in passages that wide."""
    if not maze.locks:
        return []
    from mizmaze.drawing.words import centered, text_layer
    from mizmaze.outlines.lettering import face_of

    cells, face = lock_cells(maze)[:, 0], face_of(style.label_font)
    size = clear * float(marks.squeeze(maze, cells).min())
    size *= 1 if maze.grid.layout_class.square_corners else 0.85
    size = max(size, least / DIGIT)
    if size > _LARGEST * clear:
        raise TooSmallError(
            "the keys' numbers would be too small to read; use a smaller size, or draw the maze "
            f"{size / _LARGEST / clear + 0.05:.1f} times as large"
        )
    keys, locks = maze.grid.layout.centers(cells), lock_places(maze)
    ink, paper, bow = style.wall_color, style.paper_color, circle(_BOW, 0.3)

    def at(places: Floats, *shapes: Lines) -> Lines:
        return Lines.joined(shape.placed(size, place) for place in places for shape in shapes)

    def numbers(role: str, color: str, places: Floats) -> Layer:
        numbered = enumerate(places.tolist(), 1)
        texts = (centered(face, str(number), place, DIGIT * size) for number, place in numbered)
        return text_layer(role, color, face, texts)

    return [
        Layer("paper", paper, Lines.joined([at(keys, bow), at(locks, circle((0, -0.2), 0.22))])),
        Layer("keys", ink, at(keys, bow, _BLADE), _STROKE * size),
        Layer("locks", ink, at(locks, _SHACKLE), 1.3 * _STROKE * size),
        Layer("locks", ink, at(locks, _BODY)),
        numbers("keys", ink, keys + _BOW * size),
        numbers("tags", paper, locks + np.array([0, 0.16 * size])),
    ]
