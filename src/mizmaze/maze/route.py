"""A way through a maze."""

import operator
from collections.abc import Iterator, Sequence
from typing import Any, overload

import numpy as np

from mizmaze.grids import Position
from mizmaze.runtime.arrays import Ints


class Route(Sequence[Position]):
    """A sequence of positions, both ends included. It equals a list of the same positions.

    The positions are kept in one array, counted from `origin`, which may be any distance away.
    """

    points: Ints  # A row for each position, counted from `origin`.
    origin: Position
    visited: int | None  # How many cells its solver looked at, if that is known.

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

    def __repr__(self) -> str:
        if len(self) <= 8:
            return f"Route({list(self)})"
        return f"Route([{self[0]}, {self[1]}, ..., {self[-1]}], steps={self.steps})"
