"""Films of the real carvers and solvers at work, which the page and the GIF both only play."""

from typing import Any

import numpy as np

from mizmaze.carvers import ALGORITHMS
from mizmaze.drawing.films import carving, solving
from mizmaze.drawing.films.film import Film, Recorder
from mizmaze.errors import InputError, TooLargeError
from mizmaze.grids import Grid, estimates
from mizmaze.grids.search import label_regions
from mizmaze.make import make_on
from mizmaze.maze import Maze
from mizmaze.outlines.shapes import is_file
from mizmaze.recipe import Recipe
from mizmaze.runtime import memory
from mizmaze.runtime.arrays import Ints
from mizmaze.runtime.events import logged, new_log
from mizmaze.runtime.options import declared
from mizmaze.solvers import METHOD, run, search_in
from mizmaze.solvers.search import Method

__all__ = ["MAX_CELLS", "MAX_EVENTS", "Film", "check_filmable", "film_carving", "film_solving"]

MAX_CELLS = 10_000
MAX_EVENTS = 1_000_000

_EVENTS_TO_A_CELL = 400  # More than a random walk takes.
_NO_RECIPE = (
    "this maze's carving cannot be shown, because no recipe of its own makes it again; "
    "use a whole maze from generate, or its .json"
)


def film_carving(maze: Maze) -> Film:
    """Carve the maze again from its recipe, and film that."""
    check_filmable(maze.grid)
    if maze.is_game_level:
        raise InputError("the making of a dungeon, or of a sparse or locked maze, cannot be shown")
    if maze.events is not None:
        return carving.film(maze.grid, "", maze.events)
    recipe, log = _recipe_of(maze), new_log(MAX_EVENTS)
    if not np.array_equal(make_on(maze.grid, recipe, log=log).passages, maze.passages):
        raise InputError(_NO_RECIPE)
    return carving.film(maze.grid, recipe.algorithm, _events(log))


def film_solving(maze: Maze, method: Method = "shortest") -> Film:
    """Film a solver looking for the way between the maze's ends. It may give up."""
    check_filmable(maze.grid)
    if maze.locks:
        raise InputError("a search for keys cannot be animated; show the solution instead")
    (maze := maze.with_ends()).solve()  # Refuses ends that nothing joins.
    log, method = new_log(MAX_EVENTS), METHOD.check(method)
    way, _ = run(search := search_in(maze)._replace(log=log), method)
    recorder, name = Recorder(maze.grid, maze.passages), "" if callable(method) else method
    return solving.film(
        recorder, name, _events(log).tolist(), search.start, [] if way is None else way.tolist()
    )


def check_filmable(grid: Grid) -> int:
    """Refuse a maze with too many cells to animate. Returns a bound on its film's memory."""
    if grid.count > MAX_CELLS:
        raise TooLargeError(
            f"{grid.count:,} cells are too many to animate; "
            f"use at most {MAX_CELLS:,}, such as 100x100"
        )
    needed = estimates.OBJECTS * min(_EVENTS_TO_A_CELL * grid.count, MAX_EVENTS)
    memory.require(needed, "the animation", "allow more, or use a smaller size")
    return needed


def _recipe_of(maze: Maze) -> Recipe:
    """Return the maze's recipe, if it can be carved on the maze's grid. A file may say anything."""
    names = {"width", "height", "start", "finish", *declared(Recipe)} - {"size"}
    from_file = is_file(maze.recipe.get("reveal", "")) or {"reveal_text", "font"} <= {*maze.recipe}
    if str(algorithm := maze.recipe.get("algorithm")).startswith("own "):
        raise InputError(
            "your own algorithm is not saved with its maze; make the GIF with the maze"
        )
    if (
        maze.seed is None
        or algorithm not in ALGORITHMS
        or from_file
        or not set(maze.recipe) <= names
    ):
        raise InputError(_NO_RECIPE)
    choices: dict[str, Any] = {**maze.recipe, "mask": None}  # The grid has the mask.
    recipe, grid = Recipe.of(**choices), maze.grid
    if (
        recipe.kind != grid.kind
        or recipe.sheet_count != grid.sheet_count
        or (ALGORITHMS[recipe.algorithm].needs_rows and grid.mask is not None)
        or label_regions(maze.passages, grid.links)[1] != 1
    ):
        raise InputError(_NO_RECIPE)
    return recipe


def _events(log: Ints) -> Ints:
    events = logged(log)
    if events is None:
        raise TooLargeError(
            f"this takes more than {MAX_EVENTS:,} events, too many to animate; "
            "use a smaller size or another algorithm"
        )
    return events
