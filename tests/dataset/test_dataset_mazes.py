"""The arrays hold distinct, correctly solved mazes, whatever the count and the workers."""

import itertools
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import mizmaze
from mizmaze import carvers, make_dataset
from mizmaze.dataset import load_dataset, load_rows, maze_of, remake, selection
from mizmaze.dataset.candidates import generators
from mizmaze.dataset.distinct import Seen, connections_of, splits_of
from mizmaze.grids import SquareGrid


def graph_of(connections):
    graph = nx.Graph()
    graph.add_nodes_from(np.ndindex(connections.shape[1:]))
    for rightward, row, column in np.argwhere(connections).tolist():
        graph.add_edge((row, column), (row + 1 - rightward, column + rightward))
    return graph


def solution(data, i):
    return data["solutions"][data["offsets"][i] :][: data["steps"][i] + 1]


def tiles_of(connections):
    height, width = connections.shape[1:]
    tiles = np.ones((2 * height + 1, 2 * width + 1), np.uint8)
    tiles[1::2, 1::2], tiles[2::2, 1::2], tiles[1::2, 2::2] = 0, ~connections[0], ~connections[1]
    return tiles


def images(connections):
    tiles = tiles_of(connections)
    turned = [np.rot90(each, turns) for each in (tiles, tiles.T) for turns in range(4)]
    return frozenset(each.tobytes() for each in turned if each.shape == tiles.shape)


def assert_same(one, other):
    assert list(one) == list(other)
    for name in one:
        assert one[name].dtype == other[name].dtype
        assert np.array_equal(one[name], other[name]), name


@pytest.mark.parametrize("braid", [0, 0.6])
@pytest.mark.parametrize("algorithm", mizmaze.ALGORITHMS)
def test_every_maze_is_joined_and_its_solution_is_a_shortest_way(algorithm, braid):
    data = make_dataset(12, 7, 4, seed=3, algorithm=algorithm, braid=braid)
    assert data["connections"].shape == (12, 2, 4, 7)
    assert data["connections"].dtype == bool
    assert len(data["solutions"]) == (data["steps"] + 1).sum()
    for i, connections in enumerate(data["connections"]):
        graph, way = graph_of(connections), list(map(tuple, solution(data, i).tolist()))
        assert len(graph) == 28
        assert nx.is_connected(graph)
        assert nx.is_tree(graph) == (not braid)
        assert nx.is_path(graph, way)
        assert (way[0], way[-1]) == (tuple(data["starts"][i]), tuple(data["finishes"][i]))
        assert 0 < len(way) - 1 == nx.shortest_path_length(graph, way[0], way[-1])


@pytest.mark.parametrize("corners", [False, True])
def test_a_puzzle_keeps_the_ends_that_it_was_designed_for(corners):
    data = make_dataset(12, 12, seed=1, algorithm="puzzle,prim", corners=corners)
    assert json.loads(str(data["recipe"]))["version"] == 3
    assert (data["starts"][::2, 0] == 0).all() and (data["finishes"][::2, 0] == 11).all()
    assert data["steps"][::2].min() > 0.25 * 144
    plain = make_dataset(12, 12, seed=1, algorithm="prim", corners=corners)
    for name in "connections", "starts", "finishes":
        assert np.array_equal(data[name][1::2], plain[name][1::2])
    maze = remake(data["recipe"], 2)
    assert maze.own_ends == (tuple(data["starts"][2, ::-1]), tuple(data["finishes"][2, ::-1]))
    assert mizmaze.loads(maze.to_bytes("json")) == maze


@pytest.mark.parametrize("size", [(2, 1), (1, 2), (2, 2), (1, 5), (3, 2)])
def test_a_tiny_puzzle_has_two_ends(size):
    assert all(make_dataset(1, *size, seed=each, algorithm="puzzle")["steps"] for each in range(8))


@pytest.mark.parametrize("suffix", ["npz", "zarr", "jsonl", "parquet"])
def test_puzzles_that_version_0_2_stored_are_remade_as_they_were(suffix):
    path = Path(__file__).parent.parent / f"stored/version-2/puzzles.{suffix}"
    if suffix in ("jsonl", "parquet"):
        for row in load_rows(path):
            maze, stored = remake(row["recipe"], row["candidate"]), maze_of(row)
            assert np.array_equal(maze.passages, stored.passages)
            assert (maze.start, maze.finish) == (stored.start, stored.finish)
        return
    data = {name: np.asarray(rows[...]) for name, rows in load_dataset(path).items()}
    for i, candidate in enumerate(data["candidates"]):
        maze = remake(data["recipe"], candidate)
        assert np.array_equal(maze.to_array(), tiles_of(data["connections"][i]))
        assert np.array_equal(maze.solution.points[:, ::-1], solution(data, i))


def test_the_batch_kernel_carves_what_the_backtracker_does_alone():
    data, grid = make_dataset(40, 6, 5, seed=9), SquareGrid(6, 5)
    for number, connections in zip(data["candidates"], data["connections"], strict=True):
        job = carvers.Carving(grid, grid.blank(), generators(9, np.array([number]))[0])
        carvers.carve("backtracker", job)
        assert np.array_equal(connections_of(job.cells[None], grid)[0], connections)


def test_compiled_and_interpreted_kernels_agree(monkeypatch):
    made = []
    for way in "interpreted", "compiled":
        monkeypatch.setenv("MIZMAZE_KERNELS", way)
        made.append(make_dataset(60, 3, seed=2, algorithm=["wilson", "backtracker"], min_steps=2))
    assert_same(*made)


def test_a_seed_keeps_its_dataset():
    data = make_dataset(8, 3, seed=1, split=(0.5, 0.5))
    assert (
        np.packbits(data["connections"]).tobytes().hex() == "f860ac196bc2534196bc60ae1169c68af190"
    )
    assert data["steps"].tolist() == [1, 1, 4, 5, 2, 7, 2, 3]
    assert data["split"].tolist() == [1, 1, 1, 0, 1, 1, 0, 0]


def test_layouts_are_distinct_where_repeats_are_common():
    data = make_dataset(30_000, 5, seed=1, split=(0.8, 0.1, 0.1))
    assert data["candidates"][-1] > 31_000
    assert len({each.tobytes() for each in data["connections"]}) == 30_000
    assert np.bincount(data["split"]) / 30_000 == pytest.approx([0.8, 0.1, 0.1], abs=0.01)


def test_first_occurrences_are_kept_in_order():
    data = make_dataset(40, 3, seed=5, min_steps=3)
    firsts = {}
    for number in range(data["candidates"][-1] + 1):
        maze = remake(data["recipe"], number)
        if maze.solution.steps >= 3:
            firsts.setdefault(maze.to_array().tobytes(), number)
    assert data["candidates"].tolist() == list(firsts.values())
    assert data["steps"].min() == 3


@pytest.mark.parametrize(("size", "all_mazes"), [((2, 2), 4), ((2, 3), 15), ((3, 3), 192)])
def test_every_maze_of_a_small_grid_is_found_and_no_more(size, all_mazes):
    with pytest.raises(mizmaze.InputError, match=f"found only {all_mazes} of {all_mazes + 1} "):
        make_dataset(all_mazes + 1, *size, seed=1, algorithm="wilson", patience=2500)


def test_the_backtracker_stops_at_the_mazes_it_can_reach():
    grid = nx.grid_2d_graph(3, 3)

    def depth_first(tree, root):
        ways = nx.shortest_path(tree, root)
        return all(one in ways[other] or other in ways[one] for one, other in grid.edges)

    trees = filter(nx.is_tree, map(nx.Graph, itertools.combinations(grid.edges, 8)))
    reachable = sum(len(tree) == 9 and any(depth_first(tree, r) for r in grid) for tree in trees)
    with pytest.raises(mizmaze.InputError, match=f"found only {reachable} of 192 .* 100,000 cand"):
        make_dataset(192, 3, seed=1)


@pytest.mark.parametrize("batch", [1, 200, 1 << 19])
def test_patience_counts_rejections_in_a_row_exactly(batch, monkeypatch):
    whole = make_dataset(60, 3, seed=4)
    runs = np.diff(whole["candidates"], prepend=-1) - 1
    monkeypatch.setattr(selection, "_BATCH", batch)
    assert_same(make_dataset(60, 3, seed=4, patience=runs.max() + 1), whole)
    with pytest.raises(mizmaze.InputError, match=f"found only {runs.argmax()} of 60"):
        make_dataset(60, 3, seed=4, patience=runs.max())


@pytest.mark.parametrize("size", [(3, 3), (4, 2), (2, 4)])
@pytest.mark.thorough
def test_symmetry_keeps_exactly_one_of_each_family(size):
    choices = {"seed": 1, "algorithm": "kruskal", "patience": 5000}
    every = make_dataset(192 if size == (3, 3) else 56, *size, **choices)
    families = set(map(images, every["connections"]))
    data = make_dataset(len(families), *size, symmetry=True, **choices)
    assert set(map(images, data["connections"])) == families
    with pytest.raises(mizmaze.InputError, match=f"found only {len(families)} "):
        make_dataset(len(families) + 1, *size, symmetry=True, **choices)


@pytest.mark.parametrize("symmetry", [False, True])
def test_a_layout_has_one_split_whatever_the_seed_or_algorithm(symmetry):
    name = images if symmetry else np.ndarray.tobytes
    splits = []
    for seed, algorithm in (1, "wilson"), (2, "prim"):
        data = make_dataset(
            400, 3, 4, seed=seed, algorithm=algorithm, split=(0.5, 0.3, 0.2), symmetry=symmetry
        )
        splits.append(dict(zip(map(name, data["connections"]), data["split"], strict=True)))
    shared = splits[0].keys() & splits[1].keys()
    assert {splits[0][each] for each in shared} == {0, 1, 2}
    assert all(splits[0][each] == splits[1][each] for each in shared)


def test_an_empty_share_gets_nothing_even_from_the_extreme_keys():
    assert splits_of(np.array([1, 2**63 - 1]), (0, 0.333, 0.333, 0.333, 0)).tolist() == [1, 3]


def test_keys_that_want_the_same_place_are_told_apart():
    keys = np.array([6, 13, 20, 13, 6, 27, 34])  # A table for four keys has seven places.
    assert Seen(4).admit(keys, 4).tolist() == [True, True, True, False, False, True, False]


def test_a_larger_count_begins_with_the_smaller_one():
    choices = {"seed": 7, "algorithm": ["backtracker", "eller", "prim"], "split": (0.6, 0.4)}
    small, large = make_dataset(101, 4, 3, **choices), make_dataset(500, 4, 3, **choices)
    for name in small.keys() - {"recipe"}:
        assert np.array_equal(small[name], large[name][: len(small[name])]), name
    assert small["recipe"] == large["recipe"]


def test_workers_change_nothing(monkeypatch):
    monkeypatch.setattr(selection, "_BATCH", 1000)
    alone = make_dataset(300, 4, seed=1, min_steps=2)
    assert_same(make_dataset(300, 4, seed=1, min_steps=2, workers=2), alone)
    with ThreadPoolExecutor(3) as pool:
        assert_same(make_dataset(300, 4, seed=1, min_steps=2, workers=pool), alone)


def test_any_maze_can_be_made_again_alone():
    names = ["eller", "backtracker", "growing-tree"]
    data = make_dataset(9, 6, 4, seed=10**40, algorithm=names, braid=0.3, join=0.9, pick="oldest")
    assert json.loads(str(data["recipe"]))["seed"] == str(10**40)
    assert data["algorithms"].tolist() == [0, 1, 2] * 3
    for i, number in enumerate(data["candidates"]):
        maze = remake(data["recipe"], number)
        assert maze.recipe["algorithm"] == names[i % 3]
        assert np.array_equal(maze.to_array(), tiles_of(data["connections"][i]))
        assert np.array_equal(np.array(maze.solution)[:, ::-1], solution(data, i))
        assert maze.solve() == maze.solution
    assert remake(data["recipe"], 2**32 * 3).plain().to_bytes("txt") != (
        remake(data["recipe"], 0).plain().to_bytes("txt")
    )


def test_an_algorithms_own_option_reaches_it():
    across = [
        make_dataset(20, 8, seed=1, algorithm="eller", join=join)["connections"][:, 1].mean()
        for join in (0.1, 0.9)
    ]
    assert across[1] > 2 * across[0]


def test_every_pair_of_ends_is_as_likely():
    data = make_dataset(12_000, 2, 20, seed=1, algorithm="backtracker")
    for name in "starts", "finishes":
        counts = np.bincount(data[name] @ [2, 1], minlength=40)
        assert ((counts - 300) ** 2 / 300).sum() < 80  # Chi-square with 39 degrees of freedom.


@pytest.mark.parametrize("size", [(1, 1), (2, 1), (1, 300), (70_000, 1), (1, 70_000)])
def test_no_integer_overflows_in_a_long_corridor(size):
    width, height = size
    data = make_dataset(1, width, height, corners=True)
    assert data["steps"].tolist() == [width * height - 1]
    assert data["solutions"].tolist() == [list(each) for each in np.ndindex(height, width)]


def test_no_integer_overflows_in_a_large_maze():
    data = make_dataset(2, 1000, seed=1, corners=True)
    assert data["steps"].min() > 2**15
    assert data["offsets"].tolist() == [0, data["steps"][0] + 1]
    assert data["finishes"].tolist() == [[999, 999]] * 2
    way = solution(data, 1)
    rows, columns = np.minimum(way[:-1], way[1:]).T
    assert (np.abs(np.diff(way, axis=0)).sum(axis=1) == 1).all()
    assert data["connections"][1][np.abs(np.diff(way[:, 1])), rows, columns].all()
