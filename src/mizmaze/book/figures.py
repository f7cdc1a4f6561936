"""A puzzle as a book shows it, in black and grays, and its answer. Their layers are in points."""

import dataclasses
from typing import NamedTuple

import numpy as np

from mizmaze.book import kdp
from mizmaze.book.illustration import Clearings
from mizmaze.book.puzzles import Puzzle, detached
from mizmaze.book.recipe import BookRecipe
from mizmaze.drawing import Layer, Lines, Point, Style, marks, scene
from mizmaze.drawing.locks import lock_layers
from mizmaze.drawing.paper import INCH, THINNEST_LINE, printed_wall
from mizmaze.drawing.signs import Signs
from mizmaze.drawing.tags import tag_layers
from mizmaze.drawing.tubes import middle_lines
from mizmaze.drawing.words import trail_layers
from mizmaze.formats.document import Box
from mizmaze.formats.fitting import fit
from mizmaze.maze import Maze

BLACK, GRAY, PALE = "#000000", "#777777", "#cccccc"

_ROUNDS = 4


class Figure(NamedTuple):
    """Layers on a page, with the scale and shift that put the scene there."""

    layers: list[Layer]
    pitch: float
    shift: Point


def style_of(recipe: BookRecipe) -> Style:
    """Return black ink, and the book's own words."""
    inks = dict.fromkeys(("wall_color", "solution_color", "start_color", "finish_color"), BLACK)
    words = {"start_label": recipe.start_label, "finish_label": recipe.finish_label}
    return Style.of(inks | words | {"label_font": recipe.font, "language": recipe.language})


def puzzle_figure(puzzle: Puzzle, room: Box, style: Style, signs: Signs, bold: float = 1) -> Figure:
    """Return the puzzle with its pictures and words, as large as can be. `signs` are in points."""
    maze, story = _arranged(puzzle.maze, room), puzzle.story
    room, ends = room.inset(*[3] * 4), (maze.start, maze.finish)
    # An end with no door has its picture in a key, which the scene draws.
    doors = [marks.way_out(maze, maze.cell_at(end or ())) for end in ends]
    named = zip(("start_picture", "finish_picture"), story[1:3], doors, strict=True)
    style = style.replace(look=puzzle.look, **{n: None if door else p for n, p, door in named})

    def signs_at(pitch: float) -> Signs:
        return Signs(signs.arrow / pitch, signs.type_size / pitch, signs.picture / pitch)

    pitch, shift, in_cells = fit(maze, style, room, signs_at, 0)
    if not signs.type_size:  # A sample is not to be solved, so its labels may be of any size.
        in_cells = in_cells._replace(least_type=0)
    pictures: list[Layer] = []
    has_pictures = signs.picture and any([*story[1:3], *story.scenery])
    for left in reversed(range(_ROUNDS if has_pictures else 0)):
        in_cells = signs_at(tried := pitch)._replace(least_type=in_cells.least_type)
        free = Clearings(maze, style, in_cells, room, pitch)
        pictures = [
            free.by_door(picture, bool(end), large=bool(story.scenery))
            for end, picture in enumerate(story[1:3])
            if picture and doors[end]
        ]
        pitch = room.fit(tuple(free.low), tuple(free.high))[0]
        if pitch > 0.95 * tried or not left:  # Or else the words would shrink.
            pictures += free.scenery(story.scenery)
            pitch, shift = room.fit(tuple(free.low.tolist()), tuple(free.high.tolist()))
            break
    wall = bold * printed_wall(pitch) * (1.3 if puzzle.look == "rounded" and pitch > 20 else 1)
    layers = scene.layers(maze, style, wall / pitch, in_cells) + pictures
    if story.scenery and maze.grid.curve is None and not maze.grid.has_crossings:
        layers = [layer for layer in layers if layer.role != "ground"]  # It would box them in.
    return Figure([printable(layer.placed(pitch, shift)) for layer in layers], pitch, shift)


def answer_figure(puzzle: Puzzle, room: Box, style: Style, overshoot: float) -> Figure:
    """The puzzle's look in thin gray, and the way in bold black, from door to door and beyond."""
    maze = _arranged(puzzle.maze, room)
    low, high = maze.grid.layout.bounds()
    pitch, shift = room.inset(*[overshoot + 2] * 4).fit(low.tolist(), high.tolist())
    wall = min(max(0.07 * pitch, THINNEST_LINE), 1.5) / pitch
    width = min(max(0.26 * pitch, 1.4), 3.2) / pitch
    maze, black = maze.with_solution(), style
    style = style.replace(wall_color=GRAY, look=puzzle.look)
    ways = [_whole_route(maze, style, wall, width)]
    for end, position in enumerate([maze.start, maze.finish]):
        center = marks.center_of(maze, cell := maze.cell_at(position or ()))
        if gap := marks.way_out(maze, cell, leaving=bool(end)):
            ways.append(Lines.of([center, gap[0], gap[0] + np.array(gap[1]) * overshoot / pitch]))
    layers = [
        *(  # A tint of gray would be too faint for a press.
            each._replace(color=PALE) if each.role in ("ground", "solution") else each
            for each in scene.floor_layers(maze, style, wall)
        ),
        *scene.wall_layers(maze, style, wall),
        Layer("solution", BLACK, Lines.joined(ways), width),
        *tag_layers(maze, style, 1 - wall),
        *(trail_layers(maze, black, 0.8 - wall) if maze.labels else ()),
        *lock_layers(maze, black, 1 - wall),
    ]
    return Figure([each._replace(texts=()).placed(pitch, shift) for each in layers], pitch, shift)


def _whole_route(maze: Maze, style: Style, wall: float, width: float) -> Lines:
    """Return the solution unbroken. At an answer's size, gaps at bridges would leave scraps."""
    if not maze.grid.has_crossings:
        return scene.route_lines(maze, style, wall, width)
    way = maze.cells_on(maze.solve())
    maze.grid.open_along(passages := np.zeros(maze.grid.slots, np.uint8), way)
    return middle_lines(maze.grid, passages, way)


def _arranged(maze: Maze, room: Box) -> Maze:
    """Return the maze with its sheets in the rows that suit the room."""
    return detached(dataclasses.replace(maze, grid=maze.grid.arranged(room.width / room.height)))


def printable(layer: Layer) -> Layer:
    """Make a line thick enough for a press, and a picture opaque, gray and fine enough."""
    if layer.image is None:
        return layer._replace(width=layer.width and max(layer.width, THINNEST_LINE))
    from PIL import Image

    picture = Image.fromarray(layer.image)
    flat = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("L")
    size = np.ceil(np.ptp(layer.lines.points, axis=0) / INCH * kdp.PICTURE_DPI / 16 + 0.1) * 16
    return layer._replace(image=np.asarray(flat.resize(size.astype(int).tolist())))
