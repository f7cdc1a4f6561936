"""Datasets as .jsonl and .parquet tables."""

import io
import itertools
import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest
from PIL import Image

import mizmaze
from mizmaze import ReadError, make_dataset
from mizmaze.dataset import load_dataset, load_rows, maze_of, parquet, remake, selection, table
from mizmaze.solvers import SOLVERS

pytestmark = pytest.mark.usefixtures("command", "interpreted")

BOTH = pytest.mark.parametrize("name", ["t.jsonl", "t.parquet"])
STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}


def rows(count, name="t.jsonl", **choices):
    make_dataset(count, seed=1, output=name, **choices)
    return list(load_rows(name))


def layout(row):
    return re.sub("[SF]", " ", row["maze"])


def test_a_table_has_the_mazes_of_the_arrays():
    choices = {"width": 5, "height": 3, "algorithm": "wilson,prim", "split": (0.4, 0.3, 0.3)}
    data, made = make_dataset(20, seed=1, **choices), rows(20, **choices)
    for index, row in enumerate(made):
        assert row["split"] == ["train", "validation", "test"][data["split"][index]]
        assert row["start_xy"] == data["starts"][index][::-1].tolist()
        assert row["finish_xy"] == data["finishes"][index][::-1].tolist()
        assert (row["steps"], row["recipe"]) == (data["steps"][index], str(data["recipe"]))
        assert row["candidate"] == data["candidates"][index]


def test_the_prompt_alone_leads_to_the_moves_and_does_not_hold_them():
    words = set()
    for row in rows(12, width=6, height=4, braid=1, min_steps=2):
        before, drawing, after = row["prompt"].split("```")
        lines, (x, y) = drawing.strip().split("\n"), 2 * np.array(row["start_xy"]) + 1
        assert lines[y][x] == "S"
        for dx, dy in map(STEPS.get, row["moves"]):
            assert lines[y + dy][x + dx] == " "
            x, y = x + 2 * dx, y + 2 * dy
        assert lines[y][x] == "F"
        assert sorted(re.sub("[# \n]", "", drawing)) == ["F", "S"]
        assert row["moves"] not in row["prompt"]
        words.add((before, after))
    assert len(words) == 1


def test_a_row_gives_its_maze_back_whatever_the_size():
    made = rows(3, sizes=[(2, 1), (1, 3), 2], braid=1)
    made += rows(8, sizes=[3, "7x4"], algorithm="wilson,prim", braid=0.5)
    for row in made:
        maze, again = maze_of(row), remake(row["recipe"], row["candidate"])
        assert maze.to_bytes("txt").decode() == row["maze"]
        assert np.array_equal(maze.passages, again.passages)
        assert (list(again.start), list(again.finish)) == (row["start_xy"], row["finish_xy"])
        assert again.recipe["algorithm"] == row["algorithm"]
        assert maze.check(f"Answer: {row['moves']}").shortest
        assert not maze.check(row["moves"][:-1]).solved


def test_the_rows_depend_on_neither_format_nor_workers_nor_count(monkeypatch):
    choices = {"sizes": "3,4x3", "split": (0.5, 0.5), "max_steps": 4, "trace": "bfs"}
    expected = rows(21, **choices)
    monkeypatch.setattr(selection, "_BATCH", 200)
    monkeypatch.setattr(table, "_BATCH", 20_000)
    monkeypatch.setattr(parquet, "_GROUP", 5000)
    with ThreadPoolExecutor(2) as pool:
        assert rows(21, "t.parquet", workers=pool, **choices) == expected
    assert pq.ParquetFile("t.parquet").num_row_groups > 1
    assert rows(1, **choices) == expected[:1]
    assert expected[0]["id"] == "e2e22b667c8797e6710e5c8e"  # Users keep scores by it.


def test_mixed_sizes_take_turns_with_no_duplicates_and_no_leaks():
    choices = {"split": (0.5, 0.5), "algorithm": "wilson", "min_steps": 2, "max_steps": 4}
    made = rows(81, sizes="3,4x2", **choices)
    assert [(row["width"], row["height"]) for row in made] == ([(3, 3), (4, 2)] * 41)[:81]
    assert {row["steps"] for row in made} == {2, 3, 4}
    assert len(set(map(layout, made))) == len({row["id"] for row in made}) == 81
    splits = {layout(row): row["split"] for row in made}
    shared = [row for row in rows(60, width=3, **choices) if layout(row) in splits]
    assert len(shared) > 5
    assert all(row["split"] == splits[layout(row)] for row in shared)


@pytest.mark.parametrize("algorithm", ["eller", "sidewinder"])
def test_a_maze_is_not_the_top_of_a_taller_one(algorithm):
    made = rows(4, sizes="12x4,12x5", algorithm=algorithm)
    assert len({tuple(layout(row).split("\n")[:6]) for row in made}) == 4


def test_an_upper_bound_on_steps_serves_arrays_too():
    plain, bounded = make_dataset(30, 5, seed=1), make_dataset(5, 5, seed=1, max_steps=6)
    assert bounded["candidates"].tolist() == plain["candidates"][plain["steps"] <= 6][:5].tolist()
    assert [json.loads(str(each["recipe"]))["version"] for each in (plain, bounded)] == [1, 2]
    assert remake(bounded["recipe"], bounded["candidates"][4]).solution.steps <= 6


@pytest.mark.parametrize("method", SOLVERS)
def test_a_trace_begins_at_the_start_and_holds_the_way(method):
    for row in rows(3, width=5, trace=method):
        trace = list(map(tuple, row["trace_xy"]))
        assert (row["solver"], list(trace[0])) == (method, row["start_xy"])
        assert all(one != other for one, other in itertools.pairwise(trace))
        if method in ("shortest", "backtracker", "recursive"):
            way = maze_of(row).solve()
            assert [cell for cell in trace if cell in way] == way
            assert trace[-1] == way[-1]


@BOTH
def test_a_picture_is_the_maze_without_its_answer(name):
    (row,) = rows(1, name, width=4, height=3, picture=True)
    assert row["picture"] == maze_of(row).to_bytes("png")
    colors = {color for _, color in Image.open(io.BytesIO(row["picture"])).getcolors(9999)}
    assert {(0x12, 0x99, 0x4A), (0xE0, 0x2D, 0x2D)} <= colors
    assert (0x2F, 0x6F, 0xED) not in colors
    assert "#" not in row["picture_prompt"]


@BOTH
def test_the_command_writes_what_the_library_does_or_leaves_the_old_file(command, name):
    status, out, err = command(f"dataset --count 6 --sizes 2 --sizes 3 --seed 1 -o {name}")
    assert (status, out, err) == (0, "", "wrote 6 train\nseed 1\n")
    assert list(load_rows(name)) == rows(6, sizes=[2, 3])
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, _, err = command(f"dataset --count 10 --sizes 2,3 --patience 60 -o {name}")
    assert (status, "at most 4 of each size" in err) == (2, True)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--sizes 4,5 -o t.npz", "--sizes is for a table"),
        ("--trace shortest -o t.zarr", "--trace is for a table"),
        ("--picture -o t.npz", "--picture is for a table"),
        ("--trace luck", "unknown --trace"),
        ("--size 4 --sizes 5,6", "do not go together"),
        ("--sizes 4,big", "not a size"),
        ("--sizes 4x5,5x4 --symmetry", "one size turned"),
        ("--sizes 9,3 --min-steps 9", "3x3 maze has over 8 steps"),
        ("--sizes 4,1", "larger than 1x1"),
        ("--min-steps 5 --max-steps 4", "5 steps or more"),
        ("--corners --max-steps 17", "18 steps or more"),
        ("--size 9 --corners --max-steps 16 --patience 3", "over 16 steps"),
        ("--compress", "use .parquet"),
        ("--count 1000000000000", "memory"),
    ],
)
def test_bad_input_gets_one_line(command, line, cause):
    usual = [each for each in ("--count 5", "-o t.jsonl") if each.split()[0] not in line.split()]
    status, _, err = command(" ".join(["dataset --seed 1", *usual, line]))
    assert (status, cause in err, err.count("\n")) == (2, True, 1), err
    assert not list(Path().iterdir())


@BOTH
def test_a_table_that_is_cut_short_is_refused(name):
    rows(3, name, width=3)
    Path(name).write_bytes(Path(name).read_bytes()[:-20])
    with pytest.raises(mizmaze.ReadError, match="damaged"):
        list(load_rows(name))
    with pytest.raises(mizmaze.ReadError, match="load_rows"):
        load_dataset(name)


def test_a_later_version_and_a_strange_row_are_refused():
    (row,) = rows(1, width=3)
    Path("t.jsonl").write_text(json.dumps(row | {"version": 2}))
    with pytest.raises(mizmaze.ReadError, match="upgrade"):
        list(load_rows("t.jsonl"))
    for strange in {}, "text", {"maze": ""}, {"maze": layout(row)}, {"maze": row["maze"][:-4]}:
        with pytest.raises(mizmaze.ReadError, match="not a row"):
            maze_of(strange)


def test_a_trace_says_whether_its_solver_gave_up():
    found = rows(12, width=8, braid=1, trace="wall-follower")
    assert {row["gave_up"] for row in found} == {True, False}
    assert all(row["gave_up"] == (row["trace_xy"][-1] != row["finish_xy"]) for row in found)


def test_a_damaged_name_of_a_parquet_column_is_an_error(tmp_path):
    make_dataset(3, 4, seed=1, output=(path := tmp_path / "d.parquet"))
    path.write_bytes(path.read_bytes().replace(b"\x05steps", b"\x05staps", 1))
    with pytest.raises(ReadError, match="damaged"):
        list(load_rows(path))
