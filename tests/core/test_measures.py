import networkx as nx
import numpy as np
import pytest
from checks import from_text
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr
from simulated_solver import simulated_steps

import mizmaze
from mizmaze import Maze, generate
from mizmaze.grids import GRIDS


def agrees_with_networkx(maze):
    found, graph = maze.inspect(), maze.to_networkx()
    degrees = [degree for _, degree in graph.degree]
    parts = [graph.subgraph(part) for part in nx.connected_components(graph)]
    assert (found.cells, found.passages, found.regions) == (
        len(graph),
        len(graph.edges),
        len(parts),
    )
    assert (found.perfect, found.loops) == (nx.is_tree(graph), len(nx.cycle_basis(graph)))
    assert (found.dead_ends, found.straights + found.turns) == (degrees.count(1), degrees.count(2))
    assert found.junctions == sum(degree > 2 for degree in degrees)
    assert found.longest_path == (None if found.loops else max(map(nx.diameter, parts)))


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("choices", [{}, {"braid": 0.5}, {"rooms": 2}, {"shape": "star"}])
@pytest.mark.sampled
def test_counts(grid, choices, both_ways):
    choices = {name: choices[name] for name in choices if name not in GRIDS[grid].excludes}
    maze = generate(9, grid=grid, seed=1, **choices)
    agrees_with_networkx(maze)
    assert maze.inspect().solution_length == maze.solve().steps


@given(st.integers(0, 999), st.integers(1, 9), st.integers(2, 9))
def test_counts_on_random_tiles(interpreted, seed, width, height):
    tiles = np.random.default_rng(seed).random((height, width)) < 0.4
    tiles[0, 0] = False
    agrees_with_networkx(Maze.from_array(tiles))


def test_no_longest_path_is_given_where_there_are_loops():
    assert Maze.from_array([[0, 0], [0, 0], [0, 1]]).inspect().longest_path is None


def test_straights_and_turns():
    found = from_text("#######/#     #/##### #/#     #/#######").inspect()
    assert (found.straights, found.turns, found.dead_ends) == (2, 2, 2)
    assert generate(8, grid="triangle", seed=1).inspect().straights == 0


def test_difficulty_counts_only_wrong_turns_that_stay_plausible():
    def comb(tooth):
        tiles = np.ones((12, 12), np.uint8)
        tiles[0], tiles[: tooth + 1, 3] = 0, 0
        return Maze.from_array(tiles).with_ends((0, 0), (11, 0)).inspect().difficulty

    assert comb(0) == comb(3) == 11
    assert comb(5) == pytest.approx(11 + 0.15 * 2 * 2)
    assert from_text("#####/#S#E#/#####").inspect().difficulty is None


@pytest.mark.parametrize("algorithm", ["backtracker", "wilson"])
@pytest.mark.thorough
def test_difficulty_ranks_mazes_as_the_simulated_solver_does(algorithm):
    mazes = [generate(20, algorithm=algorithm, seed=seed) for seed in range(200)]
    effort, measures = list(map(simulated_steps, mazes)), [maze.inspect() for maze in mazes]
    by_difficulty = spearmanr(effort, [each.difficulty for each in measures]).statistic
    assert by_difficulty > 0.7
    assert by_difficulty > spearmanr(effort, [each.solution_length for each in measures]).statistic


def test_levels_of_difficulty_are_ordered_and_reproducible():
    mazes = [generate(12, seed=4, difficulty=level) for level in ("easy", "medium", "hard")]
    easy, medium, hard = (maze.inspect().difficulty for maze in mazes)
    assert easy < medium < hard
    assert all(generate(**maze.recipe) == maze for maze in mazes)


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("share", [0.1, 0.5, 1])
@pytest.mark.thorough
def test_braid_removes_that_share_of_the_dead_ends_that_can_go(grid, share, both_ways):
    plain, braided = (
        generate(16, grid=grid, shape="star", algorithm="prim", seed=2, braid=b) for b in (0, share)
    )
    unwalled = Maze(plain.grid, plain.grid.unwalled()).to_networkx()
    before, after = plain.to_networkx(), braided.to_networkx()
    can_go = [cell for cell, degree in before.degree if degree == 1 < unwalled.degree[cell]]
    assert sum(after.degree[cell] > 1 for cell in can_go) - round(share * len(can_go)) in (0, 1)
    assert nx.is_connected(after)
    assert all(after.has_edge(*edge) for edge in before.edges)


@pytest.mark.parametrize("grid", [name for name in GRIDS if "rooms" not in GRIDS[name].excludes])
def test_rooms_are_open_apart_and_joined_on(grid):
    maze = generate(20, grid=grid, rooms=5, seed=3)
    graph, unwalled = maze.to_networkx(), Maze(maze.grid, maze.grid.unwalled()).to_networkx()
    rooms = [{(x + i, y + j) for i in range(w) for j in range(h)} for x, y, w, h in maze.rooms]
    assert len(rooms) == 5
    assert len(set().union(*rooms)) == sum(map(len, rooms))
    assert all(
        len(graph.subgraph(room).edges) == len(unwalled.subgraph(room).edges) for room in rooms
    )
    assert nx.is_connected(graph)


def test_rooms_have_no_posts_in_tiles():
    maze = generate(20, rooms=4, seed=3)
    for x, y, width, height in maze.rooms:
        assert not maze.to_array()[2 * y + 1 : 2 * (y + height), 2 * x + 1 : 2 * (x + width)].any()
    assert Maze.from_array(maze.to_array()).rooms == maze.rooms
    with pytest.raises(mizmaze.InputError, match="fewer rooms"):
        generate(5, rooms=9)
