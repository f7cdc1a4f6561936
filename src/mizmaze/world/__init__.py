"""The endless world: one perfect maze over the whole plane, of which any part is built alone.

Wandering borders cut the plane into regions. Each region is carved by an ordinary carver, and a
tree over the regions says which borders have a door. docs/world.md gives the argument.
"""

import os
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from mizmaze import formats
from mizmaze.algorithms import ALGORITHMS, ANY_GRID
from mizmaze.drawing import Style
from mizmaze.errors import InputError, check_choice, whole_number, whole_pair
from mizmaze.grids import Position
from mizmaze.maze import Maze
from mizmaze.progress import Progress, quiet
from mizmaze.recipe import MAX_SIDE, check_seed
from mizmaze.route import Route
from mizmaze.workers import InProcess, executor
from mizmaze.world import areas, routes
from mizmaze.world.plan import Area, Plan
from mizmaze.world.routes import MAX_REGIONS

if TYPE_CHECKING:
    from mizmaze.world.store import Target

__all__ = ["MAX_REGIONS", "World"]


@dataclass(frozen=True, init=False, repr=False)
class World:
    """A perfect maze with no edge or, given a `size`, a closed one of that many cells.

    It stores nothing: the same seed and algorithm give the same cells, in any order of asking.

    >>> world = World(seed=7)
    >>> world.window(-10**30, 5, 40, 25).origin == (-10**30, 5)
    True
    >>> world.solve((0, 0), (30, -20))[-1]
    (30, -20)
    """

    plan: Plan

    def __init__(
        self,
        seed: int | None = None,
        algorithm: str = "backtracker",
        *,
        size: tuple[int, int] | None = None,
    ) -> None:
        if isinstance(algorithm, str) and algorithm in ALGORITHMS.keys() - ANY_GRID:
            raise InputError(
                f"{algorithm} needs full rows, and a world's regions have none; "
                f"choose from {', '.join(ANY_GRID)}"
            )
        check_choice("algorithm", algorithm, ANY_GRID)
        if size is not None:
            size = _size(*whole_pair("the size", size, "width,height"))
        object.__setattr__(self, "plan", Plan(check_seed(seed), algorithm, size))

    @property
    def seed(self) -> int:
        """The seed, also when none was given."""
        return self.plan.seed

    @property
    def algorithm(self) -> str:
        """The algorithm that carves each region."""
        return self.plan.algorithm

    @property
    def size(self) -> tuple[int, int] | None:
        """A closed world's width and height."""
        return self.plan.size

    def window(self, x: int, y: int, width: int, height: int) -> Maze:
        """The part whose top left cell is `(x, y)`. Its exits are the passages that leave it."""
        return areas.maze_of(self.plan, self.area(x, y, width, height), InProcess())

    def solve(self, start: Position, finish: Position, max_regions: int = MAX_REGIONS) -> Route:
        """The one way between two cells, for which only the regions on it are carved.

        A way through more than `max_regions` is refused at once, with TooLargeError.
        """
        ends = self._cell("the start", start), self._cell("the finish", finish)
        return routes.find(self.plan, *ends, whole_number("the limit on regions", max_regions, 1))

    def window_on(self, route: Route) -> Maze:
        """A window just large enough for a route from `solve`, with the route as its solution."""
        if not isinstance(route, Route) or not route:
            raise InputError("window_on needs a route; give it what this world's solve returns")
        return areas.with_route(self.window(*areas.around(self.plan, route, areas.MARGIN)), route)

    def save(
        self,
        target: "Target",
        *,
        workers: int | Executor = 1,
        scheduler: str | None = None,
        progress: Progress = quiet,
        **style: Any,
    ) -> None:
        """Write a closed world, in the format of the target's extension.

        Args:
            target: A path or, for Zarr, also a URL or a store. Zarr goes on from an earlier run.
            workers: How many processes to work in, or an executor to use.
            scheduler: The address of a Dask scheduler, whose workers must all see the target.
            style: Style's fields, as for `Maze.save`.
        """
        from mizmaze.world import store

        area, look = areas.whole(self.plan), Style.of(style)
        path = target if isinstance(target, str | os.PathLike) else None
        name = "zarr" if path is None else formats.format_of(path)
        with executor(workers, scheduler) as pool:
            if path is None or name == "zarr":
                store.write(self.plan, target, pool, progress)
            elif areas.in_bands([name], look):
                formats.save_tiles(areas.tiles_of(self.plan, area, pool, progress), path, look)
            else:
                formats.check_output(path, "square")
                formats.save(areas.maze_of(self.plan, area, pool, progress), path, look)

    def area(self, x: int, y: int, width: int, height: int) -> Area:
        """A rectangle, once it is known to be part of this world."""
        area = Area(*self._cell("the window's first cell", (x, y)), *_size(width, height))
        self._cell("the window's last cell", (area.x + area.width - 1, area.y + area.height - 1))
        return area

    def _cell(self, what: str, position: Position) -> Position:
        x, y = whole_pair(what, position)
        if self.size is not None and not (0 <= x < self.size[0] and 0 <= y < self.size[1]):
            raise InputError(
                f"{what} {x},{y} is outside the closed world; the order is x,y, with "
                f"x from 0 to {self.size[0] - 1} and y from 0 to {self.size[1] - 1}"
            )
        return x, y

    def __repr__(self) -> str:
        size = "" if self.size is None else f", size={self.size}"
        return f"World(seed={self.seed}, algorithm={self.algorithm!r}{size})"


def _size(width: int, height: int) -> tuple[int, int]:
    return (
        whole_number("the width", width, 1, MAX_SIDE),
        whole_number("the height", height, 1, MAX_SIDE),
    )
