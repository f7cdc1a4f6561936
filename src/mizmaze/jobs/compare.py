"""Run every solver on one maze, and draw what each looked at."""

import dataclasses
import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from mizmaze.drawing import Layer, Style, scene
from mizmaze.drawing.signs import bounds_of
from mizmaze.errors import InputError, named
from mizmaze.formats import layered
from mizmaze.jobs.outputs import Outputs, together
from mizmaze.make.design import with_design_checked
from mizmaze.maze import Maze
from mizmaze.runtime.arrays import Ints
from mizmaze.solvers import SOLVERS, name_of, run, search_in, traced
from mizmaze.solvers.search import Method

_MOST_DRAWN = 40_000  # Cells.
_PANEL, _TYPE, _GAP = 220, 10, 16  # Points.
_WALL = 0.125  # Cells.
_LOOKED_AT = "#ffd98c"


class Trial(NamedTuple):
    """How one solver did. Its steps are None if it gave up."""

    method: str
    steps: int | None
    visited: int


def compare(maze: Maze, methods: Sequence[Method], outputs: Outputs, style: Style) -> list[Trial]:
    """Run those solvers on a maze that has its ends. A user's own alone meet all the built-in."""
    drawn = outputs.names()
    if set(drawn) - set(layered.FORMATS):
        raise InputError(
            f"{named('compare')} draws only {', '.join(layered.FORMATS)}; write one of those"
        )
    if drawn and maze.grid.count > _MOST_DRAWN:
        raise InputError(
            f"a comparison of over {_MOST_DRAWN:,} cells cannot be drawn; leave out -o"
        )
    maze, built_in = with_design_checked(maze) if drawn else maze, not all(map(callable, methods))
    search, trials, panels = search_in(maze), [], []
    for each in methods if built_in else [*SOLVERS, *methods]:
        (way, visited), seen = traced(search, each) if drawn else (run(search, each), None)
        trials.append(Trial(name_of(each), None if way is None else len(way) - 1, visited))
        if seen is not None:
            shown = dataclasses.replace(maze, solution=None if way is None else maze.route(way))
            panels.append(_panel(shown, np.unique(seen), trials[-1], style))
    with together():
        for name in dict.fromkeys(drawn):
            outputs.write_as(
                name, partial(layered.picture_of, _side_by_side(panels), name, style.dpi)
            )
    return trials


def _panel(maze: Maze, cells: Ints, trial: Trial, style: Style) -> list[Layer]:
    from mizmaze.drawing.words import centered, text_layer
    from mizmaze.outlines.lettering import face_of

    low, high = scene.extent(maze, style)
    scale, face = _PANEL / float((high - low).max()), face_of(style.label_font)
    layers = scene.shaded_walls(maze, style, _WALL, [(_LOOKED_AT, cells)])
    layers += scene.mark_layers(maze, style, _WALL)
    outcome = "gave up" if trial.steps is None else f"{trial.steps:,} steps"
    lines = trial.method, f"{outcome}, {trial.visited:,} cells visited"
    middle = float(high[0] - low[0]) * scale / 2
    texts = (
        centered(face, line, (middle, (1.25 * row - 2) * _TYPE), _TYPE)
        for row, line in enumerate(lines)
    )
    placed = [layer.placed(scale, tuple((-low * scale).tolist())) for layer in layers]
    return [*placed, text_layer("words", style.wall_color, face, texts)]


def _side_by_side(panels: list[list[Layer]]) -> list[Layer]:
    size, across = np.ptp(bounds_of(panels[0]), axis=0) + _GAP, math.ceil(len(panels) / 2)
    size[0] = max(size[0], 17 * _TYPE)
    return [
        layer.placed(1, (place % across * size[0], place // across * size[1]))
        for place, panel in enumerate(panels)
        for layer in panel
    ]
