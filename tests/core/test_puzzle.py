"""The puzzle algorithm, and the levels, trails and hidden pictures that build on it."""

import math
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from checks import RAGGED, is_spanning_tree, passages
from scipy import ndimage
from scipy.spatial import KDTree
from simulated_solver import simulated_steps

import mizmaze
from mizmaze import generate
from mizmaze.grids import GRIDS
from mizmaze.make.hidden import hidden_cells
from mizmaze.recipe import Recipe


def branches(maze):
    """For each wrong turn: the step of the solution at which it leaves, and its cells' depths."""
    graph, way = maze.to_networkx(), list(maze.solve())
    off = graph.subgraph(graph.nodes - way)
    return [
        (step, nx.shortest_path_length(off, first))
        for step, fork in enumerate(way[:-1])
        for first in graph[fork]
        if first in off
    ]


def wrong_turns(maze, depth):
    return sum(max(cells.values()) + 1 >= depth for _, cells in branches(maze))


@pytest.fixture(scope="module")
def twenty():
    return [generate(30, algorithm="puzzle", seed=seed).with_solution() for seed in range(20)]


def test_the_route_goes_everywhere_and_has_many_deep_wrong_turns(twenty):
    for maze in twenty:
        assert maze.inspect().deep_wrong_turns == wrong_turns(maze, 4) >= 4 * 9
        assert np.mean(KDTree(maze.solution).query(list(np.ndindex(30, 30)))[0] <= 3) >= 0.85
        assert max(len(cells) for _, cells in branches(maze)) <= 0.15 * 900


@pytest.mark.thorough
def test_it_costs_the_simulated_solver_more_than_a_backtrackers_maze(twenty):
    plain = [generate(30, seed=seed) for seed in range(20)]
    assert sum(map(simulated_steps, twenty)) > 1.05 * sum(map(simulated_steps, plain))


def test_some_long_decoys_head_for_each_end(twenty):
    def gains(maze, goal):
        for step, cells in branches(maze):
            nearest = min(math.dist(cell, goal) for cell in cells)
            yield max(cells.values()) >= 15 and math.dist(maze.solution[step], goal) - nearest >= 5

    assert sum(any(gains(maze, maze.finish)) for maze in twenty) >= 16
    assert sum(any(gains(maze, maze.start)) for maze in twenty) >= 14


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize(
    "outline", [{}, {"mask": RAGGED}, {"shape": "star"}], ids=["full", "ragged", "star"]
)
@pytest.mark.sampled
def test_it_is_perfect_at_any_size(grid, outline, both_ways):
    for side in (4, 7) if outline else (1, 2, 3, 7):
        assert is_spanning_tree(generate(side, grid=grid, algorithm="puzzle", seed=side, **outline))


def test_its_ends_are_in_its_recipe_and_others_never_carve_again(tmp_path, command):
    maze = generate(12, 9, algorithm="puzzle", seed=1, start=(5, 4))
    ends = maze.recipe["start"], maze.recipe["finish"]
    assert maze.start is None
    assert ends[0] == (5, 4)
    assert generate(**maze.recipe) == maze
    assert passages(maze.with_ends((0, 0), (3, 3))) == passages(maze)
    for name in "a.json", "a.zarr":
        maze.save(name)
        ended = mizmaze.load(name).with_ends()
        assert (ended.start, ended.finish) == ends

    line = "generate --size 12x9 -a puzzle --seed 1 --start 5,4 --format json"
    assert mizmaze.loads(command(line)[1]) == maze.with_ends()
    kept = mizmaze.loads(command(line, "--keep-walls")[1])
    assert kept == generate(12, 9, algorithm="puzzle", seed=1).with_ends((5, 4))


def test_it_is_the_default_only_where_a_maze_is_designed():
    for choices in {"difficulty": 3}, {"trail": "AB"}, {"reveal": "heart"}:
        assert generate(**choices).recipe["algorithm"] == "puzzle"
    assert generate(shape="heart").recipe["algorithm"] == "backtracker"
    assert generate(difficulty="easy", algorithm="wilson").recipe["algorithm"] == "wilson"


@pytest.mark.parametrize(
    "choices",
    [*({"grid": grid} for grid in GRIDS), {"shape": "heart"}, {"shape": "star"}],
    ids=str,
)
def test_easy_is_about_a_hundred_cells_with_real_choices(choices):
    for seed in range(10):
        maze = generate(difficulty="easy", seed=seed, **choices)
        assert 80 <= maze.grid.count <= 125
        assert wrong_turns(maze, 3) >= 2


@pytest.mark.parametrize("name", ["Al", "Emma", "Mia", "MOM", "Wim", "Alexander", "محمد", "דן"])
@pytest.mark.sampled
def test_an_easy_name_has_few_cells_and_real_choices(name):
    for seed in range(3):
        maze = generate(text=name, difficulty="easy", seed=seed)
        assert maze.grid.count <= 70 * len(name)
        assert wrong_turns(maze, 3) >= 2


def test_levels_rise_with_and_without_a_size():
    assert generate(difficulty="4", seed=1).to_bytes("txt") == generate(
        difficulty="Easy", seed=1
    ).to_bytes("txt")
    figures = [generate(difficulty=level, seed=1).inspect().difficulty for level in range(1, 11)]
    assert figures == sorted(figures)
    for seed in range(5):
        easy, hard = (
            generate(20, difficulty=level, seed=seed).inspect() for level in ("easy", "hard")
        )
        assert easy.difficulty < hard.difficulty


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize(
    ("trail", "labels"),
    [
        ("2, 4,6,8,", "2 4 6 8"),
        ("Cat nap", "C a t n a p"),
        ([10, -5], "10 -5"),
        ("שלום", "ש ל ו ם"),
    ],
)
def test_only_the_true_way_reads_right(grid, trail, labels):
    maze = generate(grid=grid, trail=trail, difficulty=5, seed=1).with_solution()
    written = dict(maze.labels)
    assert [written.pop(cell) for cell in maze.solution if cell in written] == labels.split()
    true = [step for step, cell in enumerate(maze.solution) if cell in dict(maze.labels)]
    for fork, cells in branches(maze):
        due = labels.split()[sum(step <= fork for step in true) :][:1]
        assert not {written.get(cell) for cell in cells} & {*due}
    for _, cells in branches(maze):
        assert max(cells.values()) < 1 or written.keys() & cells.keys()
    assert mizmaze.loads(maze.to_bytes("json")) == maze


@pytest.mark.parametrize(
    ("trail", "allowed"),
    [
        ("ship,shop,shed,fish", "ship shop shed fish"),
        ("CUP", "C U P J Q V Z"),
        ("2,4,6,8,10", "2 3 4 5 6 7 8 9 10"),
        ("1,2,3", "1 2 3"),
    ],
)
def test_a_wrong_label_is_no_new_word_and_never_goes_on_counting(trail, allowed):
    mazes = (generate(trail=trail, difficulty="easy", seed=seed) for seed in range(8))
    assert {text for maze in mazes for _, text in maze.labels} <= set(allowed.split())


@pytest.mark.parametrize("text", ["HAPPY BIRTHDAY", "THANK YOU"])
def test_no_part_of_a_hidden_letter_is_left_out(text):
    maze = generate(reveal_text=text, seed=2).with_solution()
    left = hidden_cells(Recipe(reveal_text=text), maze.grid)
    left[maze.cells_on(maze.solution)] = False
    assert np.bincount(ndimage.label(maze.grid.rows(left))[0].ravel())[1:].max() < 8


def test_a_trail_is_text_and_its_order_in_the_file_tells_nothing():
    maze = generate(trail="<b>,&,z", difficulty="easy", seed=1)
    texts = list(ElementTree.fromstring(maze.to_bytes("svg")).iterfind(".//{*}text"))
    assert sorted(each.text for each in texts) == sorted(label.text for label in maze.labels)
    assert [float(each.get("x")) for each in texts] == sorted(
        float(each.get("x")) for each in texts
    )
    assert "<b>" in str(maze)
    with pytest.raises(mizmaze.InputError, match="cannot hold a trail"):
        maze.to_bytes("txt")


@pytest.mark.parametrize(
    "choices",
    [
        {"reveal": "cat"},
        {"reveal_text": "Hi Mum"},
        {"reveal": "heart", "grid": "hex"},
        {"reveal": "star", "shape": "circle"},
        {"reveal": "heart", "grid": "triangle"},
        {"reveal": "heart", "grid": "polar"},
    ],
    ids=str,
)
@pytest.mark.thorough
def test_the_solution_fills_the_picture_and_the_walls_do_not_show_it(choices):
    maze = generate(seed=1, **choices).with_solution()
    assert is_spanning_tree(maze)
    hidden = hidden_cells(Recipe(**choices), maze.grid)
    on_way = hidden[maze.cells_on(maze.solution)]
    assert on_way.mean() > 0.9
    assert on_way.sum() > (0.96 if maze.grid.name in ("square", "hex") else 0.75) * hidden.sum()
    cells = maze.grid.cells()
    for kind in np.bitwise_count(maze.passages) == 1, maze.grid.straight(maze.passages):
        inside, outside = (kind[cells[hidden[cells] == side]].mean() for side in (True, False))
        assert abs(inside - outside) < 0.09
    assert b'class="solution" fill="#' in mizmaze.loads(maze.to_bytes("json")).to_bytes("svg")
    assert "solution" not in maze.plain().to_bytes("svg").decode()


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"difficulty": 11}, "easy, medium, hard or a level from 1 to 10"),
        ({"trail": " , "}, "trail is empty"),
        ({"trail": "abcdefghij", "width": 3}, "has room for"),
        ({"trail": "a" * 13 + ","}, "up to 12 characters"),
        ({"trail": "AB", "braid": 0.5}, "do not go together"),
        ({"reveal": "cat", "width": 10}, "would not show"),
        ({"reveal": "cat", "algorithm": "prim"}, "only puzzle"),
        ({"reveal": "cat", "reveal_text": "A"}, "do not go together"),
        ({"reveal": "nowhere.png"}, "cannot read the hidden picture"),
        ({"algorithm": "puzzle", "start": (99, 0)}, "outside the maze"),
    ],
)
def test_bad_choices(choices, message):
    with pytest.raises(mizmaze.InputError, match=message):
        generate(**choices)
