"""Run several solvers on one maze, and draw what each looked at."""

import dataclasses
import math
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from mizmaze.drawing import Layer, Style, scene
from mizmaze.drawing.signs import bounds_of
from mizmaze.errors import InputError, named
from mizmaze.formats import format_of, layered, style_for
from mizmaze.jobs.outputs import Outputs, together
from mizmaze.make.design import with_design_checked
from mizmaze.maze import Maze
from mizmaze.runtime import files, notebook
from mizmaze.runtime.arrays import Ints
from mizmaze.solvers import METHOD, SOLVERS, name_of, run, search_in, traced
from mizmaze.solvers.search import Method

_MOST_DRAWN = 40_000  # Cells.
_PANEL, _TYPE, _GAP = 220, 10, 16  # Points.
_WALL = 0.125  # Cells.
_LOOKED_AT = "#ffd98c"
_HEADING = "method", "steps", "cells visited"


class Trial(NamedTuple):
    """How one solver did."""

    method: str  # Its name.
    steps: int | None  # The length of its way, or None if it gave up.
    visited: int  # How many cells it looked at.


class Comparison(list[Trial]):
    """A list with a `Trial` for each solver. It prints as a table, and a notebook also draws it."""

    def __init__(self, maze: Maze, methods: Iterable[tuple[str, Method]], drawn: bool) -> None:
        search, self._maze = search_in(maze), maze
        self._searches: list[tuple[Ints | None, Ints, Trial]] = []
        for name, each in methods:
            (way, visited), seen = traced(search, each) if drawn else (run(search, each), None)
            self.append(Trial(name, None if way is None else len(way) - 1, visited))
            if seen is not None:
                self._searches.append((way, np.unique(seen), self[-1]))

    def save(self, path: files.FilePath, style: Style | None = None) -> None:
        """Draw what each solver looked at, side by side.

        Args:
            path: Ends in .png, .svg or .pdf.
            style: The colors, and for a PNG the `dpi`.

        Raises:
            InputError: The format is another, or the maze has over 40,000 cells.
            WriteError: The file cannot be written.
        """
        _check_drawable(self._maze, [name := format_of(path)])
        with files.replacing(path) as file:
            file.write(self.picture(name, style_for(name, style, {})))

    def picture(self, format: str, style: Style) -> bytes:
        """Return the contents of a file."""
        maze, panels = with_design_checked(self._maze), []
        kept = [each for each in self._searches if each[2] in self]  # A list can be changed.
        for way, seen, trial in sorted(kept, key=lambda each: self.index(each[2])):
            shown = dataclasses.replace(maze, solution=None if way is None else maze.route(way))
            panels.append(_panel(shown, seen, trial, style))
        return layered.picture_of(_side_by_side(panels), format, style.dpi)

    def _rows(self) -> list[tuple[str, str, str]]:
        return [
            (method, "gave up" if steps is None else f"{steps:,}", f"{visited:,}")
            for method, steps, visited in self
        ]

    def __str__(self) -> str:
        rows = _HEADING, *self._rows()
        width = max(16, *(len(row[0]) for row in rows))
        return "\n".join(f"{name:<{width}}{steps:>10}{seen:>16}" for name, steps, seen in rows)

    def _repr_html_(self) -> str:
        shown = notebook.table(_HEADING, self._rows())
        if self and self._searches:
            picture = self.picture("png", Style(dpi=96))
            shown += notebook.image(picture, "png", "The cells that each solver looked at")
        return shown


def compare(
    maze: Maze, methods: Method | Iterable[Method] | Mapping[str, Method] | None = None
) -> Comparison:
    """Run several solvers on one maze, as `solve --compare` does.

    Args:
        maze: It is solved between its own ends, or else suggested ones.
        methods: Names or your own generators, as for `Maze.solve`. By default, all the built-in.
            A dict gives each a name of your choice.

    Returns:
        Each solver's steps and the cells that it visited, in the order given.

    Raises:
        NoPathError: Nothing joins the ends.
        InputError: A method is unknown, or one of your own breaks the rules.

    >>> from mizmaze import generate
    >>> [trial.method for trial in compare(generate(8, seed=1), ["bfs", "astar"])]
    ['shortest', 'astar']
    """
    if not isinstance(maze, Maze):
        raise InputError(f"compare takes a Maze, not {maze!r:.50}; for a file, use load first")
    given = list(SOLVERS) if methods is None else methods
    given = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    solvers = list(map(METHOD.check, given.values() if isinstance(given, Mapping) else given))
    names = map(str, given) if isinstance(given, Mapping) else map(name_of, solvers)
    if not solvers:
        raise InputError(f"no method is given; choose from {', '.join(SOLVERS)}")
    maze.solve()  # It refuses ends that are unknown, or that nothing joins.
    drawn = maze.grid.count <= _MOST_DRAWN
    return Comparison(maze.with_ends(), zip(names, solvers, strict=True), drawn)


def write_comparison(
    maze: Maze, methods: Sequence[Method], outputs: Outputs, style: Style
) -> Comparison:
    """Compare solvers on a maze that has its ends. A user's own, alone, meets all the built-in."""
    _check_drawable(maze, drawn := outputs.names())
    alone = len(methods) <= 1 and all(map(callable, methods))
    solvers = [*SOLVERS, *methods] if alone else methods
    comparison = Comparison(maze, [(name_of(each), each) for each in solvers], bool(drawn))
    with together():
        for name in dict.fromkeys(drawn):
            outputs.write_as(name, partial(comparison.picture, name, style))
    return comparison


def _check_drawable(maze: Maze, formats: Sequence[str]) -> None:
    if set(formats) - set(layered.FORMATS):
        raise InputError(
            f"{named('compare')} draws only {', '.join(layered.FORMATS)}; write one of those"
        )
    if formats and maze.grid.count > _MOST_DRAWN:
        raise InputError(
            f"a comparison of over {_MOST_DRAWN:,} cells cannot be drawn; ask for its table alone"
        )


def _panel(maze: Maze, cells: Ints, trial: Trial, style: Style) -> list[Layer]:
    from mizmaze.drawing.words import centered, text_layer
    from mizmaze.outlines.lettering import face_of

    low, high = scene.extent(maze, style)
    scale, face = _PANEL / float((high - low).max()), face_of(style.label_font)
    layers = scene.shaded_walls(maze, style, _WALL, [(_LOOKED_AT, cells)])
    layers += scene.mark_layers(maze, style, _WALL)
    outcome = "gave up" if trial.steps is None else f"{trial.steps:,} steps"
    lines = trial.method, f"{outcome}, {trial.visited:,} cell{'s' * (trial.visited != 1)} visited"
    middle = float(high[0] - low[0]) * scale / 2
    texts = (
        centered(face, line, (middle, (1.25 * row - 2) * _TYPE - _WALL * scale), _TYPE)
        for row, line in enumerate(lines)
    )
    placed = [layer.placed(scale, tuple((-low * scale).tolist())) for layer in layers]
    return [*placed, text_layer("words", style.wall_color, face, texts)]


def _side_by_side(panels: list[list[Layer]]) -> list[Layer]:
    size = np.ptp(bounds_of(panels[0]), axis=0) + _GAP
    across = len(panels) if len(panels) <= 3 else math.ceil(len(panels) / 2)
    size[0] = max(size[0], 17 * _TYPE)
    return [
        layer.placed(1, (place % across * size[0], place // across * size[1]))
        for place, panel in enumerate(panels)
        for layer in panel
    ]
