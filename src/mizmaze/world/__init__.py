"""The endless world: one perfect maze over the whole plane, of which any part is built alone.

Wandering borders cut the plane into regions. Each region is carved by an ordinary carver, and a
tree over the regions says which borders have a door. docs/endless-world.md gives the argument.
"""

import os
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from mizmaze import formats
from mizmaze.carvers import ANY_GRID
from mizmaze.drawing import Style
from mizmaze.errors import InputError, ReadError, named, whole_number, whole_position
from mizmaze.grids import SQUARE, Position
from mizmaze.maze import Maze
from mizmaze.maze.route import Route
from mizmaze.recipe import Recipe
from mizmaze.recipe.fields import check_seed, parse_size
from mizmaze.runtime.options import declared
from mizmaze.runtime.progress import Progress, quiet
from mizmaze.runtime.workers import InProcess, executor
from mizmaze.world import areas, routes
from mizmaze.world.recipe import Area, WorldRecipe
from mizmaze.world.routes import MAX_REGIONS

if TYPE_CHECKING:
    from mizmaze.world.store import Target

__all__ = ["MAX_REGIONS", "World"]


@dataclass(frozen=True, init=False, repr=False)
class World:
    """A perfect maze with no edge or, given a `size`, a closed one of that many cells.

    It stores nothing: the same seed and algorithm give the same cells, in any order of asking.

    Args:
        seed: By default a new one, kept in `.seed`.
        algorithm: One that needs no full rows.
        size: The width and height of a closed world.

    Raises:
        InputError: A choice cannot be used.

    >>> world = World(seed=7)
    >>> world.window(-10**30, 5, 40, 25).origin == (-10**30, 5)
    True
    >>> world.solve((0, 0), (30, -20))[-1]
    (30, -20)
    """

    recipe: WorldRecipe

    def __init__(
        self,
        seed: int | None = None,
        algorithm: str = "backtracker",
        *,
        size: tuple[int, int] | None = None,
    ) -> None:
        algorithm = declared(Recipe)["algorithm"].check(algorithm)
        if algorithm not in ANY_GRID:
            raise InputError(
                f"{algorithm} needs full rows, and a world's regions have none; "
                f"choose from {', '.join(ANY_GRID)}"
            )
        if size is not None:
            size = parse_size(size)
        object.__setattr__(self, "recipe", WorldRecipe(check_seed(seed), algorithm, size))

    @classmethod
    def resume(
        cls,
        target: "Target",
        *,
        workers: int | Executor = 1,
        scheduler: str | None = None,
        progress: Progress = quiet,
    ) -> "World":
        """Finish, or repair, the closed world that a Zarr store holds.

        Args:
            target, workers, scheduler, progress: As for `save`.

        Returns:
            The world.

        Raises:
            ReadError: The store holds no closed world.
        """
        from mizmaze.world import store

        if (begun := store.recipe_in(target)) is None:
            raise ReadError(f"{target} holds no closed world; give the .zarr of one")
        world = cls(begun.seed, begun.algorithm, size=begun.size)
        world.save(target, workers=workers, scheduler=scheduler, progress=progress)
        return world

    @property
    def seed(self) -> int:
        """The seed, also when none was given."""
        return self.recipe.seed

    @property
    def algorithm(self) -> str:
        """The algorithm that carves each region."""
        return self.recipe.algorithm

    @property
    def size(self) -> tuple[int, int] | None:
        """A closed world's width and height."""
        return self.recipe.size

    def window(self, x: int, y: int, width: int, height: int) -> Maze:
        """Build a part of the world.

        Args:
            x, y: Its top left cell.
            width, height: Its size in cells.

        Returns:
            A maze with the world's positions, whose exits are the passages that leave it.

        Raises:
            InputError: It leaves a closed world, or does not fit in memory.
        """
        return areas.maze_of(self.recipe, self.area(x, y, width, height), InProcess())

    def solve(self, start: Position, finish: Position, max_regions: int = MAX_REGIONS) -> Route:
        """Find the one way between two cells. Only the regions on it are carved.

        Args:
            start, finish: Positions.
            max_regions: The most regions that the way may pass through.

        Returns:
            The positions on the way, both ends included.

        Raises:
            TooLargeError: It passes through more. That is known before any is carved.
        """
        ends = self._cell("the start", start), self._cell("the finish", finish)
        return routes.find(self.recipe, *ends, whole_number(named("max_regions"), max_regions, 1))

    def window_on(self, route: Route) -> Maze:
        """Build the part of the world that a route lies in.

        Args:
            route: What this world's `solve` gave.

        Returns:
            A window just large enough, with the route as its solution.

        Raises:
            InputError: It is no route of this world.
        """
        if not isinstance(route, Route) or not route:
            raise InputError("window_on needs a route; give it what this world's solve returns")
        return areas.with_route(self.window(*areas.around(self.recipe, route, areas.MARGIN)), route)

    def save(
        self,
        target: "Target",
        *,
        workers: int | Executor = 1,
        scheduler: str | None = None,
        progress: Progress = quiet,
        style: Style | None = None,
        **options: Any,
    ) -> None:
        """Write a closed world, in the format of the target's extension.

        Args:
            target: A path or, for Zarr, also a URL or a store. Zarr goes on from an earlier run.
            workers: How many processes to work in, or an executor to use.
            scheduler: The address of a Dask scheduler, whose workers must all see the target.
            progress: Called with the task, how much of it is done, and of what total.
            style, options: As for `Maze.save`.

        Raises:
            InputError: The world is endless.
            WriteError: The target cannot be written, or holds another maze.
        """
        from mizmaze.world import store

        path = target if isinstance(target, str | os.PathLike) else None
        name = "zarr" if path is None else formats.format_of(path)
        area, look = areas.whole(self.recipe), formats.style_for(name, style, options)
        with executor(workers, scheduler) as pool:
            if path is None or name == "zarr":
                store.write(self.recipe, target, pool, progress)
            elif areas.in_bands([name], look):
                formats.save_tiles(areas.tiles_of(self.recipe, area, pool, progress), path, look)
            else:
                formats.check_output(path, SQUARE)
                formats.save(areas.maze_of(self.recipe, area, pool, progress), path, look)

    def area(self, x: int, y: int, width: int, height: int) -> Area:
        """Return a rectangle, once it is known to be part of this world."""
        x, y = self._cell("the window's first cell", (x, y))
        area = Area(x, y, *parse_size((width, height)))
        self._cell("the window's last cell", (area.x + area.width - 1, area.y + area.height - 1))
        return area

    def _cell(self, what: str, position: Position) -> Position:
        x, y = whole_position(what, position)
        if self.size is not None and not (0 <= x < self.size[0] and 0 <= y < self.size[1]):
            raise InputError(
                f"{what} {x},{y} is outside the closed world; the order is x,y, with "
                f"x from 0 to {self.size[0] - 1} and y from 0 to {self.size[1] - 1}"
            )
        return x, y

    def __repr__(self) -> str:
        size = "" if self.size is None else f", size={self.size}"
        return f"World(seed={self.seed}, algorithm={self.algorithm!r}{size})"
