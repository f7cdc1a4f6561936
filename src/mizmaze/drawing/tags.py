"""Tags, which show where on paper a passage goes on after a portal, such as a stair."""

import string
from typing import Any, NamedTuple

import numpy as np

from mizmaze.drawing.layer import Layer
from mizmaze.drawing.lines import Lines
from mizmaze.drawing.marks import gate_middles
from mizmaze.drawing.style import Style
from mizmaze.maze import Maze
from mizmaze.runtime.arrays import Floats

_LETTERS = string.ascii_uppercase.translate(dict.fromkeys(map(ord, "FIOS")))  # Those read as marks.
_POINTER = np.array([(0, -0.5), (0.38, -0.14), (0.38, 0.44), (-0.38, 0.44), (-0.38, -0.14)])


class Tag(NamedTuple):
    """One end of an open portal. The other has the same text."""

    cell: int
    side: int
    text: str
    rise: int  # How many sheets up it leads.


def tags_of(maze: Maze) -> list[Tag]:
    """Tag the open portals: with numbers from top to bottom, and with letters elsewhere."""
    grid, found, counts = maze.grid, list[Tag](), [0, 0]
    for side in grid.sides if grid.kind.adds else ():
        near = np.flatnonzero((maze.passages >> side & 1) > (maze.passages >> 7))
        near = near[grid.is_portal(near, side) & (side < grid.ways_back(near, side))]
        far, backs = grid.neighbors(near, side), grid.ways_back(near, side)
        numbered = abs(grid.positions(far)[1] - grid.positions(near)[1]) > 1
        rises = grid.sheet_of(far) - grid.sheet_of(near)
        for one, other, back, rise, is_number in np.c_[near, far, backs, rises, numbered].tolist():
            text = str(counts[1] + 1) if is_number else _lettered(counts[0])
            counts[is_number] += 1
            found += Tag(one, side, text, rise), Tag(other, back, text, -rise)
    return found


def _lettered(number: int) -> str:
    before, last = divmod(number, len(_LETTERS))
    return (_lettered(before - 1) if before else "") + _LETTERS[last]


def tag_layers(maze: Maze, style: Style, clear: float) -> list[Layer]:
    """Return the layers of the tags, and of the sheets' titles."""
    tags = tags_of(maze)
    flat, rising = ([tag for tag in tags if bool(tag.rise) == each] for each in (False, True))
    return [
        *(_outside(maze, flat, style) if flat else ()),
        *((*_on_signs(maze, rising, style, clear), _titles(maze, style)) if rising else ()),
    ]


def _written(tags: list[Tag], places: Floats, sizes: tuple[float, float], *look: Any) -> Layer:
    """Write the tags at those places, in type within a height and a width."""
    from mizmaze.drawing.words import centered, text_layer
    from mizmaze.outlines.lettering import face_of

    role, color, font = look
    face = face_of(font)
    size = min(sizes[0], sizes[1] / max(face.width(tag.text) for tag in tags))
    texts = (centered(face, t.text, at, size) for t, at in zip(tags, places.tolist(), strict=True))
    return text_layer(role, color, face, texts)


def _outside(maze: Maze, tags: list[Tag], style: Style) -> list[Layer]:
    """Write the tags of portals within a sheet, just outside their openings."""
    cells, sides = np.transpose([tag[:2] for tag in tags])
    gates, centers = gate_middles(maze.grid, cells, sides), maze.grid.layout.centers(cells)
    side = maze.grid.layout_class.narrowest  # Several short sides may face one place.
    places, sizes = gates + (gates - centers) * side**2, (0.62 * side, 0.75 * side)
    return [_written(tags, places, sizes, "labels", style.wall_color, style.label_font)]


def _on_signs(maze: Maze, tags: list[Tag], style: Style, clear: float) -> list[Layer]:
    """Write the tags of portals between sheets, on signs that point up or down."""
    centers = maze.grid.layout.centers(np.array([tag.cell for tag in tags]))
    pointing = np.array([[tag.rise] for tag in tags])
    signs = Lines.of(centers[:, None] + pointing[:, None] * _POINTER * clear)
    places, sizes = centers + pointing * (0, 0.1 * clear), (0.68 * clear, 0.66 * clear)
    letters = _written(tags, places, sizes, "tags", style.paper_color, style.label_font)
    return [Layer("stairs", style.wall_color, signs), letters]


def _titles(maze: Maze, style: Style) -> Layer:
    """Write a title over each sheet, at the corner that is farther from any door."""
    from mizmaze.drawing.words import centered, text_layer
    from mizmaze.outlines.lettering import face_of

    grid = maze.grid
    face, size, titles = face_of(style.label_font), 0.72 * grid.layout.heading, []
    x, y = grid.layout.centers(np.array([cell for cell, _ in maze.doors], int)).T
    for sheet in range(grid.sheet_count):
        (left, top), (right, _) = grid.layout.sheet_bounds(sheet)
        title = f"{style.floor_label} {sheet + 1}".strip()
        doors = x[(abs(y - top) < 2) & (x > left - 4) & (x < right + 4)]
        # A door's word spreads to both sides of it, and a title may take only what is left.
        word, most = max(1.4, 0.13 * (right - left)), (right - left) / 2
        free = [np.min(abs(doors - corner) - word, initial=most) for corner in (left, right)]
        size = min(size, max(*free, most / 2) / face.width(title))
        titles.append((title, top, *((right, -1) if free[1] > free[0] else (left, 1))))
    texts = (
        centered(
            face, title, (corner + way * face.width(title, size) / 2, top - 0.3 - 0.4 * size), size
        )
        for title, top, corner, way in titles
    )
    return text_layer("labels", style.wall_color, face, texts)
