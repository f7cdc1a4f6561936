"""What shows the ends: a mark in the cell, an arrow at its door, and then a picture and a word."""

import math
import os
from typing import NamedTuple

import numpy as np

from mizmaze.drawing import marks
from mizmaze.drawing.layer import Layer
from mizmaze.drawing.lines import Lines, Point, circle
from mizmaze.drawing.style import Style
from mizmaze.maze import Maze
from mizmaze.outlines.shapes import SHAPES, drawing, is_file
from mizmaze.runtime.arrays import Floats

_LONG = 2  # A maze so many times as wide as it is high has its pictures above it.
_FAR = 2.2  # Half heights, beyond which a picture no longer seems to belong to its arrow.
_PIXELS = 900  # The most along the side of a picture from a file.


class Signs(NamedTuple):
    """Sizes in cells, which on paper suit the reader and not the maze."""

    arrow: float = 1
    type_size: float = 0  # With none, there are no words.
    picture: float = 0  # With none, a picture's size follows the maze's.
    least_type: float = 0  # A trail in smaller type is refused.


def picture_side(extent: float) -> float:
    """Return the size of an end's picture, in a maze so many cells long."""
    return max(2.0, 0.15 * extent)


def end_layers(maze: Maze, style: Style, clear: float, signs: Signs) -> list[Layer]:
    """Return the layers of both ends. `clear` is the width of a passage."""
    layers: list[Layer] = []
    taken: list[tuple[Floats, Floats]] = []
    ends = [
        ("start", marks.start_mark, [maze.start] if maze.start else []),
        ("finish", marks.finish_mark, list(maze.finishes)),
    ]
    for name, mark, positions in ends:
        color, shapes, rings = getattr(style, f"{name}_color"), [], []
        gaps = {
            cell: marks.way_out(maze, cell, name == "finish")
            for cell in map(maze.cell_at, positions)
        }
        for cell, gap in gaps.items():
            room = clear * marks.squeeze(maze, np.array([cell]))[0]
            shapes.append(mark(marks.center_of(maze, cell), 0.4 * room))
            if gap:
                outward = gap[1][0] * signs.arrow, gap[1][1] * signs.arrow
                shapes.append(marks.arrow(gap[0], outward, entering=name == "start"))
            elif signs.arrow > 1.5:
                rings.append(circle(marks.center_of(maze, cell), 0.55 * signs.arrow))
        if rings:
            layers.append(Layer(name, color, Lines.joined(rings), 0.1 * signs.arrow))
        if shapes:
            layers.append(Layer(name, color, Lines.joined(shapes)))
        # Ends with no door share one key, beside the maze.
        named = {gap: cell for cell, gap in reversed(gaps.items())}
        for gap, cell in reversed(named.items()) if signs.type_size or style.has_pictures else ():
            sheet = maze.grid.layout.sheet_bounds(int(maze.grid.sheet_of(cell)))
            board = _board(np.ptp(sheet, axis=0).max(), style, name, signs, keyed=gap is None)
            layers += _placed(maze, sheet, board, gap, signs, taken)
    return layers


def bounds_of(layers: list[Layer]) -> tuple[Floats, Floats]:
    """Return the top left and the bottom right of their lines."""
    rows = np.concatenate([layer.lines.points for layer in layers]).T.copy()  # Quicker to reduce.
    return rows.min(axis=1), rows.max(axis=1)


def _board(extent: float, style: Style, name: str, signs: Signs, keyed: bool) -> list[Layer]:
    """An end's picture over its word. If it has no door to stand at, its mark comes with them."""
    layers, size, color = [], signs.type_size, getattr(style, f"{name}_color")
    side = signs.picture or picture_side(extent)
    if picture := getattr(style, f"{name}_picture"):
        layers.append(picture_layer(picture, side, style.wall_color, color))
    line = bounds_of(layers)[1][1] + 0.8 * (size or side / 4) if layers else 0
    left = 0.0
    if size and (word := getattr(style, f"{name}_label")):
        from mizmaze.drawing.words import centered, text_layer
        from mizmaze.outlines.lettering import face_of

        face = face_of(style.label_font)
        text = centered(face, word, (0, line), size)
        layers.append(text_layer("words", style.wall_color, face, [text]))
        left = text.x - 0.6 * size
    if keyed and layers:
        mark = marks.start_mark if name == "start" else marks.finish_mark
        layers.append(Layer(f"{name}-key", color, mark((left, line), 0.42 * (size or side / 4))))
    return layers


def picture_layer(
    given: str | os.PathLike[str], side: float, ink: str, color: str, light: bool = False
) -> Layer:
    """Return a picture about the origin. A `light` one has thin lines, to be colored in."""
    if not is_file(given):
        curve, is_drawn = drawing(str(given), light), bool(SHAPES[str(given)].emoji)
        curve = curve.centered(side / curve.size.max() * (1 if is_drawn else 0.7), np.zeros(2))
        return Layer("picture", ink if is_drawn else color, Lines.round_about(curve), holes=True)
    from mizmaze.runtime.pictures import open_picture

    image = open_picture(given, "the picture").convert("RGBA")
    image = image.crop(image.getbbox())
    image.thumbnail((_PIXELS, _PIXELS))
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * image.size
    frame = Lines.of(corners * side / 2 / max(image.size))
    return Layer("picture", ink, frame, image=np.asarray(image))


def _outline(maze: Maze, sheet: tuple[Floats, Floats]) -> Floats:
    """Return the corners on the edge of that part of the maze."""
    grid = maze.grid
    curves = [
        each.divided(0.5).points for each in (grid.ink, grid.regions and grid.regions.edge) if each
    ]
    drawn = (points + shift for points in curves for shift in grid.layout.shifts)
    corners = np.concatenate([*grid.layout.gates(*grid.outline), *drawn])
    return corners[((corners > sheet[0] - 0.1) & (corners < sheet[1] + 0.1)).all(axis=1)]


def _placed(
    maze: Maze,
    sheet: tuple[Floats, Floats],
    board: list[Layer],
    gap: tuple[Point, Point] | None,
    signs: Signs,
    taken: list[tuple[Floats, Floats]],
) -> list[Layer]:
    """The board by its door, or else beyond the maze, and clear of that and of those `taken`."""
    if not board:
        return []
    low, high = sheet
    own_low, own_high = bounds_of(board)
    half, space = (own_high - own_low) / 2, 0.22 * signs.arrow
    doors = maze.grid.layout.centers(np.array([cell for cell, _ in maze.doors], int))
    above = -1 if (doors[:, 1] > (low[1] + high[1]) / 2).any() else 1  # Away from the other end.
    key = ((low[0] + high[0]) / 2, high[1] if above > 0 else low[1]), (0, above)
    door, outward = map(np.array, gap or key)
    outline = _outline(maze, sheet)

    def beyond(axis: int, way: float, over: bool = False) -> tuple[Floats, int]:
        middle, edge = door + outward * signs.arrow * marks.ARROW_REACH, way * door[axis]
        if axis == 0 and (over or board[0].role == "words"):  # It takes less paper there.
            middle[1] = min(door[1], middle[1]) - half[1] - 0.42 * signs.arrow
        else:
            edge = max(edge + 0.3 * signs.arrow, way * middle[axis])
            if axis and 2 * half[0] < high[0] - low[0]:
                reach = half[0] - signs.arrow * (abs(outward[0]) > 0.4)
                middle[0] = middle[0].clip(low[0] + reach, high[0] - reach)
        across, margin = 1 - axis, 1 if axis else 0.55
        beside = abs(outline[:, across] - middle[across]) < half[across] + margin
        edge = np.max(way * outline[beside, axis], initial=edge)
        middle[axis] = way * (edge + space + half[axis])
        return middle, axis

    ways = [(axis, np.sign(outward[axis])) for axis in (1, 0) if abs(outward[axis]) > 0.4]
    if board[0].role == "picture":  # Beside the maze, it would take more of its width.
        long = (high - low)[0] > _LONG * (high - low)[1]
        ways = [way for way in ways if way[0]] or ([(1, -1.0), (1, 1.0)] if long else ways)
    middle, axis = min((beyond(*way) for way in ways), key=lambda at: math.dist(at[0], door))
    if abs(outward[1]) <= 0.4 and axis and abs(middle[1] - door[1]) > _FAR * half[1]:
        middle, axis = beyond(0, np.sign(outward[0]), over=True)
    for other, other_half in taken:
        if (abs(middle - other) < half + other_half + space).all():
            aside = 1 - axis
            step = (half + other_half + 3 * space)[aside]
            middle[aside] = other[aside] + (step if middle[aside] >= other[aside] else -step)
    taken.append((middle, half))
    x, y = (middle - (own_low + own_high) / 2).tolist()
    return [layer.placed(1, (x, y)) for layer in board]
