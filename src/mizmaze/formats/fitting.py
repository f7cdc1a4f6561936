"""Fit a maze into a box on a page, with signs whose sizes are set on paper."""

from collections.abc import Callable
from typing import NamedTuple

from mizmaze.drawing import Point, Style, scene
from mizmaze.drawing.paper import SMALLEST_LABEL
from mizmaze.drawing.signs import Signs
from mizmaze.formats.document import Box
from mizmaze.maze import Maze

_ROUNDS = 3


class Fit(NamedTuple):
    """A point of the scene lands at `point * pitch + shift`."""

    pitch: float
    shift: Point
    signs: Signs


def fit(
    maze: Maze, style: Style, room: Box, signs_at: Callable[[float], Signs], margin: float
) -> Fit:
    """Fit a maze and its signs into a box, in a few rounds, as each size affects the other."""
    pitch, shift = room.fit(*(corner.tolist() for corner in maze.grid.layout.bounds()))
    for _ in range(_ROUNDS):
        low, high = scene.extent(maze, style, signs := signs_at(pitch))
        pitch, shift = room.fit((low - margin).tolist(), (high + margin).tolist())
    return Fit(pitch, shift, signs._replace(least_type=SMALLEST_LABEL / pitch))
