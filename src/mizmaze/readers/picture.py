"""A maze with no square lattice, such as a round, hexagonal or hand-drawn one."""

from dataclasses import dataclass
from typing import ClassVar, NoReturn

import numpy as np

from mizmaze.errors import InputError, NoPathError, whole_pair
from mizmaze.grids import Position
from mizmaze.kernels.cells import Bools, Bytes
from mizmaze.route import Route


@dataclass(frozen=True, eq=False, repr=False)
class Picture:
    """A maze that is solved on its pixels. It has no cells, and so no measures."""

    unit: ClassVar[str] = "pixel"

    effort: Bytes  # For each pixel: 0 for a wall or the outside, and more the nearer a wall is.
    walls: Bools
    passage: float  # A typical passage's width.
    start: Position | None = None
    finishes: tuple[Position, ...] = ()

    @property
    def width(self) -> int:
        """The width in pixels."""
        return int(self.effort.shape[1])

    @property
    def height(self) -> int:
        """The height in pixels."""
        return int(self.effort.shape[0])

    @property
    def finish(self) -> Position | None:
        """The finish, if the picture shows one."""
        return self.finishes[0] if self.finishes else None

    def solve(
        self,
        start: Position | None = None,
        finish: Position | None = None,
        method: str = "shortest",
    ) -> Route:
        """The way between two pixels along the middle of the passages, never round the outside."""
        from mizmaze.readers.pictures.middle import easiest_way

        if method != "shortest":
            raise InputError(f"the {method} method needs cells, and this picture has none; omit it")
        start, finish = (
            found if given is None else self._checked(given, what)
            for given, found, what in (
                (start, self.start, "the start"),
                (finish, self.finish, "the finish"),
            )
        )
        if start is None or finish is None:
            raise InputError(
                "this picture does not show clearly where the maze starts and finishes; "
                "give --start and --finish as x,y in pixels"
            )
        way = easiest_way(self.effort, start, finish)
        if way is None:
            raise NoPathError.between(start, finish)
        return Route(way)

    def nearest(self, position: Position) -> Position:
        """The pixel within the maze's passages that is nearest to a position."""
        x, y = position
        reach = 8
        while True:
            left, top = max(x - reach, 0), max(y - reach, 0)
            ys, xs = np.nonzero(self.effort[top : y + reach + 1, left : x + reach + 1])
            apart = np.hypot(xs + left - x, ys + top - y)
            if len(apart) and apart.min() <= reach:
                return int(xs[apart.argmin()]) + left, int(ys[apart.argmin()]) + top
            reach *= 2

    def inspect(self) -> NoReturn:
        """Refuse: measures count cells."""
        raise InputError(
            "this picture has no square lattice, so it has no cells to measure; it can be solved"
        )

    def _checked(self, position: Position, what: str) -> Position:
        x, y = whole_pair(what, position)
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise InputError(
                f"{what} {x},{y} is outside the picture; the order is x,y, "
                f"with x from 0 to {self.width - 1} and y from 0 to {self.height - 1}"
            )
        near_x, near_y = self.nearest((x, y))
        # A point just outside a gap stands for the gap, if no wall lies between.
        count = 2 * (abs(near_x - x) + abs(near_y - y)) + 1
        between = np.linspace((y, x), (near_y, near_x), count).round().astype(int)
        if (
            self.walls[tuple(between.T)].any()
            or np.hypot(near_x - x, near_y - y) > 2 * self.passage
        ):
            where = "inside a wall" if self.walls[y, x] else "outside the maze"
            raise InputError(
                f"{what} {x},{y} is {where}; the nearest open pixel is {near_x},{near_y}"
            )
        return near_x, near_y

    def __repr__(self) -> str:
        return f"<Picture {self.width}x{self.height} pixels>"
