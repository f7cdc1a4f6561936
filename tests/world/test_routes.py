"""`World.solve` gives the one way, and carves only the regions on it."""

import itertools

import numpy as np
import pytest

import mizmaze
from mizmaze import World
from mizmaze.world import regions


@pytest.mark.parametrize("algorithm", ["backtracker", "wilson", "kruskal", "prim"])
@pytest.mark.parametrize("x, y", [(0, 0), (-(10**30), 10**30)])
@pytest.mark.sampled
def test_a_route_is_what_a_search_of_its_window_finds(algorithm, x, y):
    world, ends = World(7, algorithm), ((x, y), (x + 200, y - 70))
    route = world.solve(*ends)
    window = world.window_on(route)
    assert (route[0], route[-1]) == ends
    assert route == window.solve(*ends) == window.solution
    assert world.solve(*reversed(ends)) == route[::-1]
    assert window.doors == ()


def test_routes_in_a_closed_world_of_several_blocks():
    world = World(2, "wilson", size=(4300, 900))
    maze = world.window(0, 0, 4300, 900)
    cells = [(0, 0), (4299, 899), *np.random.default_rng(0).integers(0, (4300, 900), (5, 2))]
    for ends in itertools.pairwise(cells):
        assert world.solve(*ends) == maze.solve(*ends)
    assert world.window_on(world.solve((0, 0), (0, 1))).origin == (0, 0)


def test_only_a_route_of_this_world_is_drawn():
    route = World(7).solve((0, 0), (3, 2))
    assert World(7).window_on(route[5:6]).solution == [route[5]]
    for wrong in World(8).solve((0, 0), (3, 2)), route[::2], route[:0], list(route):
        with pytest.raises(mizmaze.InputError, match="this world's solve"):
            World(7).window_on(wrong)


def test_a_cell_reaches_itself():
    assert World(1).solve((-5, 9), (-5, 9)) == [(-5, 9)]


def test_only_the_regions_on_the_way_are_carved_and_the_limit_counts_them():
    world, ends = World(8, "prim"), ((0, 0), (600, 300))
    regions.region.cache_clear()
    route = world.solve(*ends)
    crossed = len({regions.locate(world.recipe, cell) for cell in route})
    assert regions.region.cache_info().misses == crossed
    assert world.solve(*ends, max_regions=crossed) == route
    with pytest.raises(mizmaze.TooLargeError, match=f"more than {crossed - 1} regions"):
        world.solve(*ends, max_regions=crossed - 1)


@pytest.mark.parametrize(
    "start, finish",
    [
        ((0, 0), (10**1000, 0)),
        ((0, 0), (400_000, 0)),
        # Near each other, but in different blocks of level 100.
        ((256 * (15**100 // 2), 0), (256 * (15**100 // 2 + 1), 0)),
    ],
    ids=["far", "winding", "parted"],
)
def test_a_long_route_is_refused_before_anything_is_carved(start, finish):
    regions.region.cache_clear()
    with pytest.raises(mizmaze.TooLargeError, match="raise the limit"):
        World(1).solve(start, finish)
    assert regions.region.cache_info().misses == 0


def test_no_limit_allows_what_memory_cannot_hold():
    with pytest.raises(mizmaze.TooLargeError, match="of memory"):
        World(1).solve((0, 0), (10**400, 0), max_regions=10**500)


def test_ends_are_checked():
    with pytest.raises(mizmaze.InputError, match="the start must be two whole numbers"):
        World(1).solve("ab", (0, 0))
    with pytest.raises(mizmaze.InputError, match="the finish 3,9 is outside"):
        World(1, size=(10, 5)).solve((0, 0), (3, 9))
