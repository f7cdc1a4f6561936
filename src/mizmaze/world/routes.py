"""The way between two cells: through the doors that the tree names, one region at a time."""

import itertools

import numpy as np

from mizmaze.errors import TooLargeError, named
from mizmaze.grids import Position, estimates
from mizmaze.grids.search import way_between
from mizmaze.maze.route import Route
from mizmaze.runtime import memory
from mizmaze.world.borders import border
from mizmaze.world.recipe import SIDE, WorldRecipe, X, Y
from mizmaze.world.regions import locate, region
from mizmaze.world.tree import Crossing, crossings

# A length in regions is known before any is carved, and it is what the work depends on.
MAX_REGIONS = 2_000


def find(recipe: WorldRecipe, start: Position, finish: Position, max_regions: int) -> Route:
    """Return the one way from `start` to `finish`."""
    steps = _crossings(recipe, start, finish, max_regions)
    parts = []
    for way_in, way_out in itertools.pairwise([None, *steps, None]):
        here = region(recipe, way_in.enters if way_in else locate(recipe, start))
        first, last = (
            here.threshold(border(recipe, *step.border).door)[0] if step else here.cell_at(end)
            for step, end in ((way_in, start), (way_out, finish))
        )
        way = way_between(here.cells, here.grid.links, first, last)
        parts.append((here.box, here.grid.masked(None), way))

    count, done = sum(len(way) for *_, way in parts), 0
    _check_fits(count)
    points = np.empty((count, 2), np.int64)
    for box, grid, way in parts:
        x, y = grid.positions(way.astype(np.int64))
        points[done : done + len(way), X] = x + (box.x - start[X])
        points[done : done + len(way), Y] = y + (box.y - start[Y])
        done += len(way)
    return Route(points, start)


def _crossings(
    recipe: WorldRecipe, start: Position, finish: Position, max_regions: int
) -> list[Crossing]:
    """Return the steps from region to region, unless there are too many."""
    first, last = locate(recipe, start), locate(recipe, finish)
    fewest = abs(first[X] - last[X]) + abs(first[Y] - last[Y])
    steps: list[Crossing] = []
    if fewest < max_regions:
        _check_fits(fewest * SIDE)
        for step in crossings(recipe, first, last):
            steps.append(step)
            if len(steps) == max_regions:
                break
            if len(steps) % 65536 == 0:
                _check_fits(len(steps) * SIDE)
        else:
            return steps
    raise TooLargeError(
        f"the route passes through more than {max_regions:,} regions of about {SIDE}x{SIDE} cells; "
        f"choose other cells, or raise the limit, {named('max_regions')}"
    )


def _check_fits(steps: int) -> None:
    # Past the largest amount that has a name, the exact figure adds nothing.
    memory.require(min(estimates.for_route(steps), 1 << 50), "the route", "choose nearer cells")
