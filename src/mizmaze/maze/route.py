"""A way through a maze."""

import dataclasses
import operator
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from mizmaze.errors import written
from mizmaze.grids import Position
from mizmaze.runtime import notebook
from mizmaze.runtime.arrays import Ints

if TYPE_CHECKING:
    from mizmaze.maze import Maze


class Route(Sequence[Position]):
    """A sequence of positions, both ends included. It equals a list of the same positions.

    The positions are kept in one array, counted from `origin`, which may be any distance away.
    """

    points: Ints  # A row for each position, counted from `origin`.
    origin: Position
    visited: int | None  # How many cells its solver looked at, if that is known.
    _maze: "Maze | None" = None  # The one it was found in, for a notebook's picture.

    def __init__(self, points: Ints, origin: Position = (0, 0), visited: int | None = None) -> None:
        self.points, self.origin = points, (*origin, 0)[: points.shape[1]]
        self.visited = visited
        self.points.flags.writeable = False

    def __reduce__(self) -> tuple[type["Route"], tuple[Ints, Position, int | None]]:
        return Route, (self.points, self.origin, self.visited)

    @property
    def steps(self) -> int:
        """The number of moves: one fewer than the positions."""
        return len(self.points) - 1

    def __len__(self) -> int:
        return len(self.points)

    @overload
    def __getitem__(self, item: int) -> Position: ...
    @overload
    def __getitem__(self, item: slice) -> "Route": ...
    def __getitem__(self, item: int | slice) -> "Position | Route":
        if isinstance(item, slice):
            return Route(self.points[item], self.origin)
        return tuple(map(operator.add, self.points[item].tolist(), self.origin))

    def __iter__(self) -> Iterator[Position]:
        for first in range(0, len(self), 4096):
            part = self.points[first : first + 4096]
            if any(self.origin):
                part = part + np.array(self.origin, object)
            yield from map(tuple, part.tolist())

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Ints:
        far = max(map(abs, self.origin)) >= 2**62  # Then only Python's integers are exact.
        return np.asarray(self.points + np.array(self.origin, object if far else np.int64), dtype)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence):
            return NotImplemented
        return len(self) == len(other) and all(map(tuple.__eq__, self, map(tuple, other)))

    __hash__ = None  # type: ignore[assignment]

    def found_in(self, maze: "Maze", visited: int) -> "Route":
        """Return the route as a solver's result."""
        route = Route(self.points, self.origin, visited)
        route._maze = maze
        return route

    def _repr_html_(self) -> str | None:
        """Return what Jupyter shows: the route's figures, and its picture if its maze is known."""
        if not self:
            return None
        figures = written(self[0]), written(self[-1]), self.steps, self.visited
        shown = notebook.table(("start", "finish", "steps", "cells visited"), [figures])
        if self._maze:
            ended = self._maze.with_ends(self[0], self[-1])
            # A trail or a hidden picture holds only between the maze's own ends.
            png = dataclasses.replace(ended, solution=self, labels=(), reveals=False)._repr_png_()
            shown += notebook.image(png, "png", "The route in its maze") if png else ""
        return shown

    def __repr__(self) -> str:
        if len(self) <= 8:
            return f"Route({list(self)})"
        return f"Route([{self[0]}, {self[1]}, ..., {self[-1]}], steps={self.steps})"
