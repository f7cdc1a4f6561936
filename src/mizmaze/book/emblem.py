"""The picture on a cover and a title page: a large hero before a round maze."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mizmaze.book.themes import Story, Theme
from mizmaze.drawing import Layer, Lines, Style, scene
from mizmaze.drawing.lines import circle
from mizmaze.formats.document import Box
from mizmaze.grids.curve import Curve
from mizmaze.make import make
from mizmaze.outlines.drawn import Drawing
from mizmaze.outlines.shapes import facing, line_art
from mizmaze.recipe import Recipe

WHITE = "#ffffff"


class Colors(NamedTuple):
    """The colors of the lines, of the hero's regions, of the goal and of the way to it."""

    ink: str
    hero: Sequence[str]
    goal: str
    route: str


def colored(name: str, box: Box, ink: str, fills: Sequence[str]) -> list[Layer]:
    """Return a picture that faces right, in a white border.

    Its regions take the fills in turn, from the largest. The last serves for all the rest.
    """
    art = line_art(name)
    if facing(name) == "left":
        art = Curve.of(ring[::-1] * (-1, 1) for ring in art.rings())
    scale, shift = box.fit(*(corner.tolist() for corner in art.bounds))
    art, floor = (each.placed(scale, shift) for each in Drawing.of(art))
    side, lines = float(art.size.max()), Lines.round_about(art)
    layers = [Layer("border", WHITE, lines.closed(), 0.05 * side)]
    areas = floor.areas
    largest_first = np.argsort(-areas.round(3), kind="stable")[: np.count_nonzero(areas > 0)]
    for place, ring in enumerate(largest_first):
        color = fills[min(place, len(fills) - 1)]
        region = floor.only(np.arange(len(areas)) == ring)
        layers.append(Layer("region", color, Lines.round_about(region)))
    return [*layers, Layer("picture", ink, lines, holes=True)]


def story_of(theme: Theme, hero: str) -> Story:
    """Return the story that a hero has on a cover: the first that the theme gives it."""
    told = (each for each in theme.stories if each.start_picture == hero)
    return next(told, Story(start_picture=hero))


def emblem(story: Story, room: Box, colors: Colors, seed: int, rings: int) -> list[Layer]:
    """Return the hero, as large as the room allows, and a maze whose way leads to its goal."""
    side = min(room.width, room.height)
    across, down = min(room.width, 1.3 * side), min(room.height, 1.3 * side)
    box = room.inset(*[(room.width - across) / 2, (room.height - down) / 2] * 2)
    disc = box.inset(left=across - 0.8 * side, bottom=down - 0.8 * side)
    maze = make(Recipe(grid="polar", size=(rings, rings), seed=seed)).with_solution()
    low, high = maze.grid.layout.bounds()
    pitch, shift = disc.inset(*[0.03 * side] * 4).fit(low.tolist(), high.tolist())
    style = Style(wall_color=colors.ink)
    way = Layer("solution", colors.route, scene.route_lines(maze, style, 0.18, 0.36), 0.36)
    layers = [Layer("card", WHITE, circle(disc.middle, 0.4 * side))]
    layers += [each.placed(pitch, shift) for each in (way, *scene.wall_layers(maze, style, 0.18))]
    if story.finish_picture:
        goal = box.inset(left=across - 0.24 * side, bottom=down - 0.24 * side)
        layers += colored(str(story.finish_picture), goal, colors.ink, [colors.goal])
    hero = box.inset(top=down - 0.78 * side, right=across - 0.78 * side)
    return layers + colored(str(story.start_picture), hero, colors.ink, colors.hero)
