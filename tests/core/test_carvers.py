import random

import numpy as np
import pytest
import textbook
from checks import (
    JOINS,
    RAGGED,
    from_text,
    is_depth_first,
    is_spanning_tree,
    looks_uniform,
    passages,
    tiles_are_perfect,
)
from hypothesis import given
from hypothesis import strategies as st

import mizmaze
from mizmaze import ALGORITHMS, generate
from mizmaze.carvers import ANY_GRID, boruvka
from mizmaze.carvers.carving import PICKS
from mizmaze.grids import GRIDS
from mizmaze.make import make
from mizmaze.recipe import Recipe
from mizmaze.runtime import random as kernel_random
from mizmaze.runtime.events import logged, new_log

OUTLINES = {"full": {}, "ragged": {"mask": RAGGED}, "star": {"shape": "star"}} | JOINS
CASES = [
    (algorithm, grid, outline)
    for algorithm in ALGORITHMS
    for grid in GRIDS
    for outline in OUTLINES
    if algorithm in ANY_GRID or (grid, outline) == ("square", "full")
    if grid == "square" or outline not in JOINS
    if algorithm != "puzzle"  # No textbook has it. test_puzzle.py holds it to its aims.
]


def by_the_book(maze, **options):
    grid = maze.grid.to_carve(kernel_random.source(maze.seed, "stairs", 0))
    cells = grid.cells()
    names = dict(zip(cells.tolist(), maze.route(cells), strict=True))
    beyond = np.stack([grid.neighbors(cells, side) for side in grid.sides], axis=1).tolist()
    around = {
        name: list(map(names.get, row)) for name, row in zip(names.values(), beyond, strict=True)
    }
    plain = getattr(textbook, maze.recipe["algorithm"].replace("-", "_"))
    return set(map(frozenset, plain(around, textbook.Draws(maze.seed), **options)))


def as_carved(maze):
    """Its passages, where a bridge or a tunnel with its two ends is one cell."""
    grid = maze.grid.to_carve(kernel_random.source(maze.seed, "stairs", 0))
    pairs = passages(maze)
    if maze.grid.has_crossings:
        pairs = (
            {maze.position_of(grid.node_of(maze.cell_at(end))) for end in pair} for pair in pairs
        )
    return {frozenset(pair) for pair in pairs if len(pair) == 2}


@pytest.mark.parametrize(("algorithm", "grid", "outline"), CASES)
@pytest.mark.sampled
def test_every_carver_is_its_textbook_version(algorithm, grid, outline, both_ways):
    size = (6, 6) if grid == "polar" else (9, 7) if outline in ("ragged", *JOINS) else (35, 8)
    for seed in range(3):
        maze = generate(*size, algorithm=algorithm, grid=grid, seed=seed, **OUTLINES[outline])
        assert is_spanning_tree(maze)
        assert as_carved(maze) == by_the_book(maze)


@pytest.mark.parametrize(
    ("algorithm", "options"),
    [("growing-tree", {"pick": pick}) for pick in PICKS]
    + [("eller", {"join": join, "down": down}) for join in (0, 0.3, 1) for down in (0, 0.8, 1)],
)
def test_options(algorithm, options, both_ways):
    maze = generate(12, 11, algorithm=algorithm, seed=5, **options)
    assert is_spanning_tree(maze)
    assert passages(maze) == by_the_book(maze, **options)


@pytest.mark.parametrize(
    "choices",
    [{}, {"grid": "hex"}, {"grid": "triangle"}, {"shape": "moon"}, {"wrap": "x"}, {"wrap": "y"}],
)
@pytest.mark.thorough
def test_settling_edges_ahead_of_kruskal_gives_the_same_tree(choices, monkeypatch):
    if choices:  # Several bands and rounds all the same, in a maze that the textbook makes quickly.
        monkeypatch.setenv("MIZMAZE_KERNELS", "compiled")
        for name, value in ("FEW", 20), ("_BAND_ROWS", 16), ("_LEAST_BAND", 1):
            monkeypatch.setattr(boruvka, name, value)
    size = (70, 60) if choices else (230, 210)
    maze = generate(*size, algorithm="kruskal", seed=3, **choices)
    assert passages(maze) == by_the_book(maze)


@given(
    st.sampled_from(list(ALGORITHMS)),
    st.integers(1, 14),
    st.integers(1, 14),
    st.integers(0, 10**30),
)
def test_any_size_is_perfect(interpreted, algorithm, width, height, seed):
    tiles = generate(width, height, algorithm=algorithm, seed=seed).to_array()
    assert tiles.shape == (2 * height + 1, 2 * width + 1)
    assert tiles.dtype == np.uint8
    assert tiles_are_perfect(tiles)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.sampled
def test_small_and_thin_mazes_have_one_passage_fewer_than_cells(algorithm, both_ways):
    for width, height in (1, 1), (1, 2), (2, 1), (3, 2), (2, 2), (3, 3), (4, 5):
        for seed in range(25):
            measures = generate(width, height, algorithm=algorithm, seed=seed).inspect()
            assert (measures.regions, measures.passages) == (1, width * height - 1)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.sampled
def test_long_sides_overflow_nothing(algorithm):
    walks = algorithm in ("wilson", "aldous-broder")  # Along a corridor, for its length squared.
    for side in 128, 256, 2000, *([4000] if walks else [32_768, 65_537]):
        for size in (side, 2), (2, side), (side, 1):
            assert tiles_are_perfect(generate(*size, algorithm=algorithm, seed=1).to_array())


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("algorithm", ANY_GRID)
def test_tiny_grids(algorithm, grid, interpreted):
    for side in 1, 2, 3:
        maze = generate(side, algorithm=algorithm, grid=grid, seed=side).with_solution()
        assert is_spanning_tree(maze)


def test_the_backtracker_makes_a_depth_first_tree():
    assert all(is_depth_first(generate(9, 8, seed=seed)) for seed in range(10))
    assert not is_depth_first(generate(9, 8, algorithm="kruskal", seed=1))


@pytest.mark.parametrize(
    ("algorithm", "uniform"),
    [("wilson", True), ("aldous-broder", True), ("kruskal", False), ("backtracker", False)],
)
@pytest.mark.thorough
def test_uniformity_over_all_192_mazes_of_3x3(algorithm, uniform):
    mazes = (
        generate(3, algorithm=algorithm, seed=seed).passages.tobytes() for seed in range(19_200)
    )
    assert looks_uniform(mazes, 192) == uniform


@pytest.mark.thorough
def test_wilson_is_uniform_where_cells_have_unequal_numbers_of_neighbors():
    mazes = (generate(2, grid="polar", algorithm="wilson", seed=seed) for seed in range(8000))
    assert looks_uniform((maze.passages.tobytes() for maze in mazes), 320)  # A wheel of six spokes.


@pytest.mark.parametrize(
    ("algorithm", "percent", "within"),
    [
        ("backtracker", 10.0, 0.3),
        ("eller", 30.0, 0.4),
        ("kruskal", 30.5, 0.3),
        ("hunt-and-kill", 10.2, 1.0),  # The reference hunts in another order.
        ("wilson", 29.4, 0.3),
        ("prim", 35.6, 0.3),
        ("growing-tree", 10.0, 0.3),
        ("aldous-broder", 29.3, 0.3),
        ("sidewinder", 27.6, 0.3),
        ("binary-tree", 25.0, 0.3),
        ("division", 23.3, 0.3),
    ],
)
@pytest.mark.sampled
def test_dead_ends_match_those_of_daedalus(algorithm, percent, within):
    counts = [
        generate(100, algorithm=algorithm, seed=seed).inspect().dead_ends for seed in range(20)
    ]
    assert np.mean(counts) / 100 == pytest.approx(percent, abs=within)


@pytest.mark.parametrize(
    "broken",
    [
        "#####/#   #/# # #/#   #/#####",
        "#####/# # #/# # #/# # #/#####",
        "#######/#   # #/# # ###/#   # #/#######",
    ],
)
def test_the_checks_notice_a_broken_maze(broken):
    maze = from_text(broken)
    assert not is_spanning_tree(maze)
    assert not tiles_are_perfect(maze.to_array())
    assert not maze.inspect().perfect


def test_the_textbook_notices_another_maze():
    assert passages(generate(6, seed=1)) != by_the_book(generate(6, seed=2))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_recording_does_not_change_the_maze(algorithm, interpreted):
    recipe, log = Recipe.of(9, 8, algorithm=algorithm, seed=4), new_log(100_000)
    assert make(recipe, log=log) == make(recipe)
    assert len(logged(log)) >= 56


@pytest.mark.thorough
def test_global_random_state_is_neither_read_nor_changed():
    random.seed(1)
    np.random.seed(1)
    before = random.getstate(), np.random.get_state()[1].tolist(), np.random.get_state()[2]
    first, unseeded = generate(9, seed=3, braid=0.5, rooms=1).with_solution(), generate(9)
    assert before == (
        random.getstate(),
        np.random.get_state()[1].tolist(),
        np.random.get_state()[2],
    )
    random.seed(1)
    assert generate(9).seed != unseeded.seed
    random.random()
    assert generate(9, seed=3, braid=0.5, rooms=1).with_solution() == first
    assert generate(9, seed=unseeded.seed) == unseeded == generate(**unseeded.recipe)


@pytest.mark.parametrize("count", [3, 3 << 29, 5 << 30, 10**13])
def test_bounded_draws_are_even(count):
    rng = kernel_random.source(1, "test")
    draws = [kernel_random.draw(rng, count) for _ in range(6000)]
    assert looks_uniform((draw * 3 // count for draw in draws), 3)
    assert looks_uniform((draw % 3 for draw in draws), 3)


@pytest.mark.parametrize("algorithm", sorted(set(ALGORITHMS) - set(ANY_GRID)))
@pytest.mark.parametrize("choices", [{"grid": "hex"}, {"shape": "heart"}])
def test_row_algorithms_name_those_that_would_work(algorithm, choices):
    with pytest.raises(mizmaze.InputError, match=r"full rows.*backtracker.*wilson"):
        generate(10, algorithm=algorithm, **choices)
