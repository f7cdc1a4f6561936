"""A sheet to hand out, with one maze as large as the page allows. Lengths are in points."""

import dataclasses
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

from mizmaze.drawing import Layer, Lines, Style, scene
from mizmaze.drawing.languages import language
from mizmaze.drawing.layer import Text
from mizmaze.drawing.marks import ARROW_REACH
from mizmaze.drawing.paper import MM, PAPERS, paper_size, printed_wall
from mizmaze.drawing.sheets import sheet_scenes
from mizmaze.drawing.signs import Signs
from mizmaze.drawing.style import TRANSPARENT
from mizmaze.errors import InputError, named
from mizmaze.formats.document import Box
from mizmaze.formats.fitting import Fit, fit
from mizmaze.maze import Maze
from mizmaze.recipe.levels import NAMES, cell_width, parse_level

_BORDER = 10 * MM  # Most printers cannot reach the paper's edge.
_ARROW = 8 * MM  # The shortest, on A4.
_TYPE, _TITLE, _SMALLEST_TYPE = (13, 20), 28, 7  # Points, on A4.
_SMALL = 28, 22, 17, 13  # Millimeters on A4, for pictures that give way to passages.
_LEADING = 1.5
_TURNING = 1.08  # The paper is turned only if that makes the maze so many times larger.


class Sheet(NamedTuple):
    """What the PDF and the page's Print both paint."""

    size: tuple[float, float]
    paper: list[Layer]  # The background and the headings, which every page has.
    pages: list[list[Layer]]  # The scene on each, in cells.
    fit: Fit


def sheet_of(maze: Maze, style: Style) -> Sheet:
    """Lay the sheet out, with walls that suit the paper unless a width is set."""
    answer = style.answer_label * (maze.solution is not None)
    task = language(style.language).instruction(maze) * (maze.solution is None)
    lines = ("title", style.title), ("answer_label", answer), ("instruction", task)
    headings = [each for each in lines if each[1]]
    size = paper_size(style.paper)
    zoom = min(min(size) / (210 * MM), 1.4) ** 0.5  # Type shrinks less than the paper does.
    sizes = [
        zoom * _TITLE * (0.6 if line or name == "instruction" else 1)
        for line, (name, _) in enumerate(headings)
    ]
    if style.floor_pages:
        maze = dataclasses.replace(maze, grid=maze.grid.arranged(paged=True))
    fitted = _laid_out(maze, style, size, zoom, _LEADING * sum(sizes))
    if style.paper.strip().lower() in PAPERS:
        turned = _laid_out(maze, style, size[::-1], zoom, _LEADING * sum(sizes))
        if turned.pitch > _TURNING * fitted.pitch:
            size, fitted = size[::-1], turned

    layers = scene.layers(maze, style, _wall(maze, style, fitted.pitch), fitted.signs)
    pages = list(sheet_scenes(maze.grid, layers)) if style.floor_pages else [layers]
    paper = [*_background(style, *size), *_headings(style, headings, sizes, size[0])]
    return Sheet(size, paper, pages, fitted)


def _background(style: Style, width: float, height: float) -> Iterator[Layer]:
    if style.background not in (TRANSPARENT, Style.background):
        edge = Lines.of([(0, 0), (width, 0), (width, height), (0, height)])
        yield Layer("background", style.background, edge)


def _headings(
    style: Style, headings: list[tuple[str, str]], sizes: list[float], width: float
) -> Iterator[Layer]:
    """Yield the headings, centered, and made smaller if they would not fit."""
    top = _BORDER
    for (name, text), most in zip(headings, sizes, strict=True):
        from mizmaze.drawing.words import text_layer
        from mizmaze.outlines.lettering import face_of

        face = face_of(style.label_font)
        size = min(most, (width - 2 * _BORDER) / max(face.width(text), 1e-9))
        if size < _SMALLEST_TYPE:
            raise InputError(
                f"{named(name)} is too long for the page; shorten it, or use larger paper"
            )
        length = face.width(text, size)
        line = Text(text, (width - length) / 2, top + most, size, length)
        yield text_layer("heading", style.wall_color, face, [line])
        top += _LEADING * most


def _laid_out(maze: Maze, style: Style, size: tuple[float, float], zoom: float, head: float) -> Fit:
    """Fit the maze on the page. Its pictures shrink, if that keeps its level's wide passages."""

    def signs_at(pitch: float, picture: float = 0) -> Signs:
        type_size = min(max(pitch, zoom * _TYPE[0]), zoom * _TYPE[1])
        arrow = max(zoom * _ARROW / ARROW_REACH / pitch, 0.6)
        return Signs(arrow, type_size / pitch, zoom * picture * MM / pitch)

    room = Box(0, 0, *size).inset(*[_BORDER] * 4).inset(top=head)
    margin = 0.3 if style.margin is None else style.margin / _in_pixels(maze, style).scale
    usual, level = fit(maze, style, room, signs_at, margin), maze.recipe.get("difficulty")
    if not style.has_pictures or str(level) not in NAMES:
        return usual
    promised = MM * cell_width(parse_level("difficulty", level), room.width * room.height / MM**2)
    smaller = (fit(maze, style, room, partial(signs_at, picture=each), margin) for each in _SMALL)
    return next((each for each in chain([usual], smaller) if each.pitch >= promised), usual)


def _wall(maze: Maze, style: Style, pitch: float) -> float:
    """Return the walls' thickness in cells."""
    if style.wall_mm:
        wall = style.wall_mm * MM / pitch
        style.check_walls(wall, maze.grid.layout_class.narrowest * maze.grid.layout.roominess)
        return wall
    if style.wall_width or (maze.unit == "tile" and style.look == "lines"):
        frame = _in_pixels(maze, style)
        return frame.wall / frame.scale
    return min(printed_wall(pitch) / pitch * (1.3 if style.look == "rounded" else 1), 0.25)


def _in_pixels(maze: Maze, style: Style) -> scene.Frame:
    return scene.frame(maze, style.replace(wall_mm=None))
