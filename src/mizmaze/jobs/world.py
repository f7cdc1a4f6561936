"""Show a window on the world or a route through it, or build a closed world."""

import sys
from typing import Annotated

from mizmaze import formats
from mizmaze.carvers import ANY_GRID
from mizmaze.drawing import Style
from mizmaze.errors import InputError, named
from mizmaze.formats.limits import Subject
from mizmaze.grids import SquareGrid, estimates
from mizmaze.jobs import Tell, tell_nobody
from mizmaze.jobs.answers import Answer
from mizmaze.jobs.outputs import Outputs
from mizmaze.jobs.views import At, View, only_one
from mizmaze.maze.route import Route
from mizmaze.recipe.fields import Seed, Size
from mizmaze.runtime import files, memory
from mizmaze.runtime.options import Option, refuse_together
from mizmaze.runtime.progress import Progress, quiet
from mizmaze.runtime.workers import Workers, executor
from mizmaze.world import MAX_REGIONS, World, areas
from mizmaze.world.recipe import Area

_WINDOW = 19, 10  # Fits a small terminal.

WorldAlgorithm = Annotated[str, Option(f"{', '.join(ANY_GRID)}.", "NAME", short="a")]


def world(
    view: View,
    outputs: Outputs,
    style: Style,
    seed: Seed = None,
    algorithm: WorldAlgorithm = "backtracker",
    at: At = None,
    size: Size = None,
    closed: Annotated[
        bool, Option("Make a whole maze of that size, with a wall round it.")
    ] = False,
    json: Annotated[bool, Option("Print the route from the start to the finish as JSON.")] = False,
    max_regions: Annotated[
        int, Option("Refuse a route through more regions than this.", low=1)
    ] = MAX_REGIONS,
    workers: Workers = 1,
    scheduler: Annotated[
        str | None, Option("Work on the cluster of this Dask scheduler.", "ADDRESS")
    ] = None,
    progress: Progress = quiet,
    tell: Tell = tell_nobody,
) -> Answer | None:
    """Explore the endless maze, or build a closed one."""
    refuse_together(closed=closed, at=at)
    refuse_together(json=json, format=outputs.format)
    if closed and size is None:
        raise InputError(f"a closed world needs a size; add one such as {named('size')} 5000x5000")
    if json and not (view.start and view.finish):
        raise InputError("--json prints a route, so give --start and --finish; or use -o FILE.json")
    made = World(seed, algorithm, size=size if closed else None)
    x, y = at or (0, 0)
    area = made.area(x, y, *size or _WINDOW)

    files.check_apart(outputs.paths)
    stores = [path for path in outputs.paths if closed and formats.format_of(path) == "zarr"]
    outputs = outputs.without(stores, stdout=json)
    outputs.check(style)
    if stores:
        from mizmaze.world import store

        if view.marked:
            raise InputError("a closed world's .zarr holds no ends or route; save it without them")
        # With no seed, the same command must still finish the same world.
        begun = (store.recipe_in(path, unfinished=True) for path in stores if seed is None)
        same = (each for each in begun if each and each._replace(seed=made.seed) == made.recipe)
        made = World(next(same, made.recipe).seed, algorithm, size=size)
        for path in stores:
            store.check(made.recipe, path)

    names, route = outputs.names(), None
    if view.start and (finish := only_one(view.finish, "a route through the world")):
        route = made.solve(view.start, finish, max_regions)
        if at is None and size is None:
            area = areas.around(made.recipe, route, areas.MARGIN)
        elif names:
            _check_holds(area, areas.around(made.recipe, route))
    on_screen = outputs.to_stdout and sys.stdout.isatty()
    banded = not view.marked and not on_screen and areas.in_bands(names, style)
    if names:
        _check_cost(area, names, style, view, route, banded)

    with executor(workers, scheduler) as pool:
        for path in stores:
            store.write(made.recipe, path, pool, progress)
        if names and banded:
            outputs.write_tiles(areas.tiles_of(made.recipe, area, pool, progress), style)
        elif names:
            maze = areas.maze_of(made.recipe, area, pool, progress)
            maze = view.of(maze) if closed or route is None else maze
            maze = maze if route is None else areas.with_route(maze, route)
            formats.check_applicable(style, names, maze)
            outputs.write(maze, style, tell)
    tell(f"seed {made.seed}")
    return Answer.of(route) if route else None


def _check_cost(
    area: Area, names: list[str], style: Style, view: View, route: Route | None, banded: bool
) -> None:
    """Refuse a format that cannot hold the area, before a store or any other file is begun."""
    if route:
        areas.check_fits(area, "to list the route without drawing it, use --json alone")
    elif not banded:
        areas.check_fits(area)
    grid = SquareGrid(area.width, area.height)
    steps = len(route) if route else estimates.usual_steps(grid) * view.solution
    for name in names:
        needed = formats.FORMATS[name].memory(Subject(grid, view.marked, steps), style)
        memory.require(needed, f"writing {grid.size} cells as {name}", "choose a smaller size")


def _check_holds(window: Area, needed: Area) -> None:
    if window.overlap(needed) != needed:
        raise InputError(
            f"the route leaves the window; use {named('at')} {needed.x},{needed.y} "
            f"{named('size')} {needed.width}x{needed.height}, or give neither"
        )
