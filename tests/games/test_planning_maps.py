"""Moving AI's map and scenario, and PointMaze's lists."""

import dataclasses
import itertools
import json
import math

import networkx as nx
import numpy as np
import pytest

import mizmaze
from mizmaze.cli import run


def read_map(path):
    kind, height, width, word, *rows = path.read_text().splitlines()
    assert (kind, word) == ("type octile", "map")
    assert (height, width) == (f"height {len(rows)}", f"width {len(rows[0])}")
    return np.array([[".@".index(char) for char in row] for row in rows])


def read_problems(path):
    tiles = read_map(path)
    version, *rows = path.with_suffix(".map.scen").read_text().splitlines()
    assert version == "version 1"
    problems = []
    for row in rows:
        bucket, name, width, height, *ends, length = row.split("\t")
        assert (name, int(height), int(width)) == (path.name, *tiles.shape)
        assert int(bucket) == float(length) // 4
        problems.append((tuple(map(int, ends[:2])), tuple(map(int, ends[2:])), float(length)))
    return problems


def octile_graph(tiles):
    graph = nx.Graph()
    free = {(x, y) for y, x in np.argwhere(tiles == 0).tolist()}
    for (x, y), dx, dy in itertools.product(free, (-1, 0, 1), (-1, 0, 1)):
        if (dx or dy) and {(x + dx, y + dy), (x + dx, y), (x, y + dy)} <= free:
            graph.add_edge((x, y), (x + dx, y + dy), weight=math.hypot(dx, dy))
    return graph


@pytest.mark.parametrize(
    ("choices", "style", "diagonal"),
    [
        ({}, {}, False),
        ({"braid": 1}, {}, False),
        ({"rooms": 2}, {}, True),
        ({"braid": 0.5}, {"passage_tiles": 2}, True),
    ],
)
def test_every_length_is_the_octile_optimum(choices, style, diagonal, tmp_path):
    mizmaze.generate(10, 7, seed=2, **choices).save(path := tmp_path / "a.map", **style)
    graph, problems = octile_graph(read_map(path)), read_problems(path)
    starts, goals, lengths = zip(*problems, strict=True)
    assert len(set(starts)) == len(set(goals)) == len(problems) == 100
    assert any(length % 1 for length in lengths) == diagonal
    for start, goal, length in problems:
        assert length == pytest.approx(nx.dijkstra_path_length(graph, start, goal), abs=1e-7)


def test_the_map_is_the_maze_and_the_first_problem_its_own(tmp_path):
    maze = mizmaze.generate(8, 5, seed=1).with_ends((1, 2), (6, 3))
    maze.save(path := tmp_path / "a.map")
    assert np.array_equal(read_map(path), maze.to_array())
    assert read_problems(path)[0] == ((3, 5), (13, 7), 2 * maze.solve().steps)
    assert maze.to_bytes("map") == path.read_bytes()


def test_the_nearest_finish_is_the_goal(tmp_path):
    maze = dataclasses.replace(mizmaze.generate(9, 1), start=(6, 0), finishes=((0, 0), (8, 0)))
    maze.save(path := tmp_path / "a.map")
    assert read_problems(path)[0] == ((13, 1), (17, 1), 4)


def test_no_problem_joins_parts_that_are_sealed_apart(tmp_path):
    maze = mizmaze.Maze.from_array([[0, 0, 1, 1], [1, 1, 0, 0]]).with_ends((0, 0), (3, 1))
    maze.save(path := tmp_path / "a.map")
    assert [length for *_, length in read_problems(path)] == [1] * 4


@pytest.mark.parametrize(
    "old",
    [
        lambda: mizmaze.generate(5, seed=1, rooms=1).with_ends((2, 2), (0, 4)),
        lambda: mizmaze.generate(1, seed=1),
        lambda: mizmaze.World(seed=1).window(0, 0, 6, 6),
        lambda: mizmaze.Maze.from_array([[0, 1]]),
    ],
)
def test_our_own_scenario_is_replaced_with_its_map(old, tmp_path):
    old().save(path := tmp_path / "a.map")
    new = mizmaze.generate(7, 3, seed=2)
    new.save(path)
    assert np.array_equal(read_map(path), new.to_array())
    assert read_problems(path)[0][2] == 2 * new.solve().steps


@pytest.mark.parametrize(
    "edit", [lambda text: text[: text.rindex("\n", 0, -1) + 1], lambda _: "my notes", lambda _: ""]
)
def test_an_edited_scenario_is_never_overwritten(edit, tmp_path):
    mizmaze.generate(5, seed=1).save(path := tmp_path / "a.map")
    scenario = tmp_path / "a.map.scen"
    scenario.write_text(edit(scenario.read_text()))
    before = path.read_bytes(), scenario.read_bytes()
    with pytest.raises(mizmaze.WriteError, match=r"a\.map\.scen holds other problems"):
        mizmaze.generate(5, seed=2).save(path)
    assert (path.read_bytes(), scenario.read_bytes()) == before


def test_a_name_that_loaders_would_split_is_refused(tmp_path):
    with pytest.raises(mizmaze.InputError, match="no spaces"):
        mizmaze.generate(3).save(tmp_path / "my maze.map")
    assert not list(tmp_path.iterdir())


def test_pointmaze_has_plain_numbers_and_a_closed_border():
    maze = mizmaze.generate(4, 3, seed=1)
    assert maze.to_pointmaze() == maze.to_array().tolist()
    expected = maze.to_array().tolist()
    expected[3][1], expected[5][7] = "r", "g"
    found = maze.with_ends((0, 1), (3, 2)).to_pointmaze()
    assert found == expected
    assert {type(item) for row in found for item in row} == {int, str}


def test_pointmaze_walls_in_windows_and_free_tiles():
    window = np.array(mizmaze.World(seed=1).window(-3, 9, 6, 5).to_pointmaze())
    assert window.shape == (11, 13)
    assert window[[0, -1]].all()
    assert window[:, [0, -1]].all()
    free = mizmaze.Maze.from_array([[0, 0]]).with_ends((1, 0), (0, 0))
    assert free.to_pointmaze() == [[1, 1, 1, 1], [1, "g", "r", 1], [1, 1, 1, 1]]


def test_pointmaze_leaves_out_a_start_that_is_the_finish():
    assert mizmaze.generate(1).with_ends().to_pointmaze(passage_tiles=3)[2] == [1, 0, "g", 0, 1]


def test_pointmaze_from_the_command(capsysbinary):
    assert (
        run(["generate", "--size", "4", "--seed", "1", "--ends", "--format", "pointmaze.json"]) == 0
    )
    expected = mizmaze.generate(4, seed=1).with_ends().to_pointmaze()
    assert json.loads(capsysbinary.readouterr().out) == expected
