"""A maze with no square lattice, such as a round or hand-drawn one, or one in a photograph."""

import dataclasses
from dataclasses import dataclass
from typing import ClassVar, NoReturn

import numpy as np

from mizmaze.errors import (
    InputError,
    MazeError,
    NoPathError,
    ReadError,
    choose,
    ends_needed,
    whole_position,
    written,
)
from mizmaze.grids import Position
from mizmaze.grids.geometry import ramps
from mizmaze.maze.route import Route
from mizmaze.readers.limits import check_picture
from mizmaze.runtime.arrays import Bools, Bytes, Ints
from mizmaze.solvers.search import Method
from mizmaze.solvers.units import UNITS

WALL = 100  # The least ink, out of 255, that is taken for a wall.


@dataclass(frozen=True, eq=False, repr=False)
class Picture:
    """A maze that is solved on its pixels. It has no cells, and so no measures.

    Positions are pixels of the whole picture. The arrays and `gaps` are of the part that holds
    the maze, which begins at `corner` and has a sample for each `scale` pixels.
    """

    unit: ClassVar[str] = "pixel"

    width: int
    height: int
    ink: Bytes  # From 0 for the floor to 255 for a wall.
    inside: Bools  # False for the page round the maze.
    corner: Position
    scale: int
    passage: float  # A typical passage's width, in pixels.
    gaps: tuple[Position, ...] = ()
    unseen: Bools | None = None  # Where a wall could not be seen.
    start: Position | None = None
    finishes: tuple[Position, ...] = ()

    @property
    def finish(self) -> Position | None:
        """The finish, if the picture shows one."""
        return self.finishes[0] if self.finishes else None

    def solve(
        self,
        start: Position | None = None,
        finish: Position | None = None,
        method: Method = "shortest",
        *,
        unit: str | None = None,
    ) -> Route:
        """Find the way along the middle of the passages, and never round the outside.

        Args:
            start, finish: Pixels; by default the ends that the picture shows.
            method: Only "shortest", since the others need cells.
            unit: Only "pixel".

        Returns:
            The pixels on the way, each beside the one before.

        Raises:
            NoPathError: There is surely no way.
            ReadError: The picture leaves the way in doubt.
            InputError: An end is outside the maze or in a wall, or is needed and not shown.
        """
        from mizmaze.readers.pictures.clearest import clearest_way
        from mizmaze.readers.pictures.evidence import thickness

        if unit is not None and choose("unit", unit, UNITS) != self.unit:
            raise InputError(f"this picture has no square lattice, and so no {unit}s; use pixels")
        if method not in ("shortest", "bfs"):
            raise InputError("that method needs cells, and this picture has none; omit it")
        first = None if start is None else whole_position("the start", start)
        last = None if finish is None else whole_position("the finish", finish)
        # Lines that part their own gaps make no maze as walls. Ends on them show them to be paths.
        if self._is_on_a_line(first) and self._is_on_a_line(last) and self._parts_its_gaps():
            width = thickness(self.ink >= WALL) * self.scale
            lines = dataclasses.replace(self, ink=~self.ink, passage=width, gaps=())
            return lines.solve(first, last)
        check_picture(self.ink.shape, 16, "solving it on its pixels")
        start = self._checked(first, "the start") if first else self.start
        finish = self._checked(last, "the finish") if last else self.finish
        if start is None or finish is None:
            why = "this picture does not show clearly where the maze starts and finishes"
            raise ends_needed(self.unit, why, suggests=False)
        first, last = first or start, last or finish  # Those given may lie just outside a gap.
        ends = self._sample(start), self._sample(finish)
        way = clearest_way(self.ink, self.inside, self.passage / self.scale, *ends)
        if way is None:
            raise self._no_way(first, last, ends)
        if self.unseen is not None and self.unseen[way[:, 1], way[:, 0]].any():
            raise ReadError("the edge of a shadow may hide a wall; photograph it in even light")
        return Route(in_unit_steps(np.r_[[first, start], self.pixels(way[1:-1]), [finish, last]]))

    def nearest(self, position: Position) -> Position:
        """Return the pixel within the maze's passages that is nearest to a position."""
        return self._nearest_in(self.inside, position)

    def _nearest_in(self, where: Bools, position: Position) -> Position:
        height, width = self.ink.shape
        x, y = sample = self._sample(position)
        reach = 8
        while True:
            left, top = min(max(x - reach, 0), width), min(max(y - reach, 0), height)
            near = np.s_[top : max(y + reach + 1, 0), left : max(x + reach + 1, 0)]
            places = np.argwhere(where[near] & (self.ink[near] < WALL))[:, ::-1] + (left, top)
            apart = np.hypot(*(places - sample).T)
            if len(apart) and apart.min() <= reach:
                found_x, found_y = self.pixels(places[apart.argmin()]).tolist()
                return (found_x, found_y) if apart.min() else position
            reach *= 2

    def pixels(self, samples: Ints) -> Ints:
        """Return the pixel at the middle of each sample."""
        middles = samples * self.scale + self.scale // 2 + self.corner
        return np.asarray(np.clip(middles, 0, (self.width - 1, self.height - 1)))

    def with_ends_at(self, start: Position, finish: Position) -> "Picture":
        """Return the same picture with ends at two of its samples."""
        first, last = map(tuple, self.pixels(np.array([start, finish])).tolist())
        return dataclasses.replace(self, start=first, finishes=(last,))

    def inspect(self) -> NoReturn:
        """Refuse to measure it, since measures count cells."""
        raise InputError(
            "this picture has no square lattice, so it has no cells to measure; it can be solved"
        )

    def _sample(self, position: Position) -> Position:
        (x, y), (left, top) = position, self.corner
        return (x - left) // self.scale, (y - top) // self.scale

    def _is_on_a_line(self, position: Position | None) -> bool:
        if position is None:
            return False
        x, y = self._sample(position)
        height, width = self.ink.shape
        return 0 <= x < width and 0 <= y < height and bool(~self.ink[y, x] < WALL)

    def _parts_its_gaps(self) -> bool:
        from mizmaze.readers.pictures.masks import label

        regions = label(self.inside & (self.ink < WALL))
        return len({regions[y, x] for x, y in self.gaps}) > 1

    def _checked(self, position: Position, what: str) -> Position:
        x, y = checked_pixel(what, position, self.width, self.height)
        near_x, near_y = self.nearest((x, y))
        # A point just outside a gap stands for the gap, if no wall lies between.
        line = in_unit_steps(np.array([self._sample((x, y)), self._sample((near_x, near_y))]))
        across, down = np.clip(line, 0, np.array(self.ink.shape[::-1]) - 1).T
        walls = self.ink[down, across] >= WALL
        if walls.any() or np.hypot(near_x - x, near_y - y) > 2 * self.passage:
            where = "inside a wall" if walls[0] else "outside the maze"
            raise InputError(f"{what} {x},{y} is {where}; {self._instead((x, y))}")
        return near_x, near_y

    def _instead(self, position: Position) -> str:
        """Suggest a pixel in a true passage: the nearest open one may lie in a chink."""
        from mizmaze.readers.pictures.clearest import passages

        roomy = passages(self.ink, self.inside, self.passage / self.scale)
        return f"an open pixel near it is {written(self._nearest_in(roomy, position))}"

    def _no_way(
        self, start: Position, finish: Position, ends: tuple[Position, Position]
    ) -> MazeError:
        from mizmaze.readers.pictures.clearest import barrier, is_shut_off

        regions, sure = barrier(self.ink, self.inside, *ends)
        if not sure:
            for what, (x, y), end in zip(("start", "finish"), (start, finish), ends, strict=True):
                if is_shut_off(self.ink, self.inside, self.passage / self.scale, end):
                    return ReadError(
                        f"a line shuts the {what} {x},{y} off from the maze's passages; "
                        + self._instead((x, y))
                    )
            return ReadError(
                "the picture is not clear enough to tell whether a way leads "
                f"from {written(start)} to {written(finish)}; "
                "give a sharper one, with no bridges and nothing drawn in the passages"
            )
        if {regions[y, x] for x, y in ends} <= {regions[y, x] for x, y in self.gaps}:
            return NoPathError.between(start, finish, "the only way goes round the outside")
        return NoPathError.between(start, finish)

    def __repr__(self) -> str:
        return f"<Picture {self.width}x{self.height} pixels>"


def checked_pixel(what: str, position: Position, width: int, height: int) -> Position:
    """Return a position as whole numbers, or refuse it if it is outside the picture."""
    x, y = whole_position(what, position)
    if not (0 <= x < width and 0 <= y < height):
        raise InputError(
            f"{what} {x},{y} is outside the picture; the order is x,y, "
            f"with x from 0 to {width - 1} and y from 0 to {height - 1}"
        )
    return x, y


def in_unit_steps(points: Ints) -> Ints:
    """Return the pixels through some points, each beside the one before."""
    moves = np.diff(points, axis=0)
    leg, done = ramps(lengths := np.abs(moves).sum(axis=1))
    across = (done * np.abs(moves[leg, 0]) + lengths[leg] // 2) // lengths[leg]
    along = points[leg] + np.sign(moves[leg]) * np.c_[across, done - across]
    return np.asarray(np.r_[along, points[-1:]])
