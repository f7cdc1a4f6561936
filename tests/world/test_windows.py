"""Windows agree with each other, and together are one perfect maze."""

import hashlib
import pickle
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import ANY

import numpy as np
import pytest
from scipy import ndimage

import mizmaze
from mizmaze import World
from mizmaze.carvers import ANY_GRID
from mizmaze.world import borders, recipe, regions, tree
from mizmaze.world.recipe import SIDE, X, Y

# The last two lie where blocks of levels 2 and 20 meet.
PLACES = [(0, 0), (-(10**30), 10**18), (SIDE * 112, -SIDE * 113), (SIDE * (15**20 // 2), 0)]


def forget():
    for module in borders, recipe, regions, tree:
        for value in vars(module).values():
            getattr(value, "cache_clear", lambda: None)()


def digest(maze):
    return hashlib.blake2b(maze.to_array(), digest_size=8).hexdigest()


@pytest.mark.parametrize("x, y", PLACES)
def test_windows_agree_in_any_order(x, y):
    tiles = World(7).window(x - 100, y - 100, 400, 300).to_array()
    rng = np.random.default_rng(1)
    for _ in range(25):
        forget()
        left, top, width, height = rng.integers([0, 0, 1, 1], [300, 200, 100, 100]).tolist()
        part = World(7).window(x - 100 + left, y - 100 + top, width, height).to_array()
        rows, columns = slice(2 * top, 2 * (top + height) + 1), slice(2 * left, None)
        assert np.array_equal(part, tiles[rows, columns][:, : 2 * width + 1])


@pytest.mark.parametrize("algorithm", ANY_GRID)
@pytest.mark.parametrize("x, y", PLACES[1:3])
@pytest.mark.sampled
def test_a_window_has_no_loop_and_no_sealed_part(algorithm, x, y):
    window = World(3, algorithm).window(x - 100, y - 100, 300, 300)
    assert window.inspect().loops == 0
    parts, count = ndimage.label(window.to_array() == 0)
    at_the_edge = {*parts[0], *parts[-1], *parts[:, 0], *parts[:, -1]} - {0}
    assert len(at_the_edge) == count


@pytest.mark.parametrize("seed", range(10))
def test_each_cell_is_in_one_region_and_each_region_is_joined(seed):
    world = World(seed).recipe
    area = recipe.Area(-300, -300, 600, 600)
    owners = np.zeros((600, 600), int)
    for address in world.near(area):
        box, grid, _ = regions.region(world, address)
        mask = grid.mask.reshape(box.height, box.width)
        assert ndimage.label(mask)[1] == 1
        if shared := area.overlap(box):
            owners[shared.within(area)] += mask[shared.within(box)]
    assert (owners == 1).all()


@pytest.mark.parametrize("size", [None, (SIDE * 130, SIDE * 40)])
@pytest.mark.thorough
def test_the_doors_make_a_tree_of_the_regions(size):
    world = World(5, size=size).recipe
    if size is None:  # A whole block of level 2.
        across = down = range(-112, 113)
    else:  # Parts of two such blocks.
        across, down = range(1, world.last(X) + 1), range(1, world.last(Y) + 1)
    tiles = np.ones((2 * len(down) + 1, 2 * len(across) + 1), np.uint8)
    tiles[1::2, 1::2] = 0
    tiles[1::2, 2:-1:2] = [[not tree.has_door(world, (i, j), X) for i in across[1:]] for j in down]
    tiles[2:-1:2, 1::2] = [[not tree.has_door(world, (i, j), Y) for i in across] for j in down[1:]]
    assert mizmaze.Maze.from_array(tiles).inspect().perfect


@pytest.mark.parametrize(
    "size",
    [
        (1, 1),
        (1, 900),
        (700, 2),
        (3, 700),
        (700, 9),
        (255, 900),
        (639, 640),
        (895, 896),
        (4100, 650),
    ],
)
@pytest.mark.parametrize("algorithm", ["backtracker", "wilson"])
def test_a_closed_world_is_perfect(size, algorithm):
    maze = World(4, algorithm, size=size).window(0, 0, *size)
    assert maze.inspect().perfect
    assert maze.exits == ()
    assert maze.recipe["world"] == "closed"


def test_a_window_knows_where_it_is():
    window = World(7, "prim").window(-(10**30), 5, 30, 20)
    assert window.origin == (-(10**30), 5)
    assert window.recipe == {"algorithm": "prim", "seed": 7, "world": "open"}
    assert window.exits
    assert window.start is None
    assert mizmaze.loads(window.to_bytes("json")) == window


def test_a_seed_keeps_its_world():
    assert {name: digest(World(7, name).window(0, 0, 300, 300)) for name in ANY_GRID} == {
        "backtracker": "eeca5721217ca865",
        "kruskal": "ed6f8cd6af79cf48",
        "hunt-and-kill": "dcad32f726a0db6a",
        "wilson": "805af16e95501705",
        "prim": "4c50380e2721227d",
        "growing-tree": "eeca5721217ca865",
        "aldous-broder": "caefede407d8884b",
        "puzzle": ANY,  # test_golden.py pins it.
    }
    assert digest(World(7).window(10**30, -(10**30), 300, 300)) == "235f6eac44838ecb"
    assert digest(World(7, size=(900, 700)).window(0, 0, 900, 700)) == "340dd84ff29a11b0"
    assert World(7).solve((SIDE * 7, 0), (SIDE * 8, 0)).steps == 138160


def test_interpreted_and_compiled_kernels_agree(monkeypatch):
    made = []
    for way in "interpreted", "compiled":
        monkeypatch.setenv("MIZMAZE_KERNELS", way)
        forget()
        made.append(
            (
                World(7, size=(650, 9)).window(380, 0, 9, 9),
                World(7, size=(5, 650)).window(0, 0, 5, 650),
            )
        )
    assert made[0] == made[1]


def test_threads_can_share_a_world():
    def look(number):
        return World(11).window(50 * number, 0, 100, 100)

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(look, range(16)))
    forget()
    assert together == list(map(look, range(16)))


def test_a_world_is_a_value():
    world = World()
    assert world == World(world.seed) == pickle.loads(pickle.dumps(world))
    assert World(1).window(0, 0, 9, 9).to_bytes("txt") != World(2).window(0, 0, 9, 9).to_bytes(
        "txt"
    )


def test_numpy_integers_do_not_wrap():
    far = np.int64(2**63 - 1)
    assert World(np.uint8(7)).window(far, far, np.int8(100), 5) == World(7).window(
        2**63 - 1, 2**63 - 1, 100, 5
    )


@pytest.mark.parametrize("algorithm", sorted(set(mizmaze.ALGORITHMS) - set(ANY_GRID)))
def test_algorithms_that_need_rows_are_refused(algorithm):
    with pytest.raises(mizmaze.InputError, match="needs full rows"):
        World(1, algorithm)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: World(1, "best"), "unknown algorithm"),
        (lambda: World(-1), "seed must be at least 0"),
        (lambda: World(1, size=5), "two whole numbers"),
        (lambda: World(1).window(0.5, 0, 5, 5), "two whole numbers"),
        (lambda: World(1).window(0, 0, 0, 5), "width must be at least 1"),
        (lambda: World(1).window(0, 0, 10**9, 10**9), "past the limit"),
        (lambda: World(1, size=(9, 5)).window(0, 0, 5, 9), "outside the closed world"),
        (lambda: World(1).save("a.zarr"), "endless world has no whole"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(mizmaze.InputError, match=message):
        call()
