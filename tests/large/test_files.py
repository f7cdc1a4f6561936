import dataclasses
import json
import os
from pathlib import Path

import numpy as np
import pytest
import zarr
from hypothesis import given
from hypothesis import strategies as st

import mizmaze
from mizmaze import Maze, formats, generate
from mizmaze.drawing import Style
from mizmaze.large.census import take_census
from mizmaze.large.solving import solved
from mizmaze.maze.tiles import tiles_of
from mizmaze.runtime import memory


@pytest.fixture
def cramped(monkeypatch):
    """Make every saved maze too large to load."""

    def refuse(path, *args, **keywords):
        raise mizmaze.TooLargeError(f"{path} is too large; allow more memory")

    monkeypatch.setattr("mizmaze.readers.read_file", refuse)


def without_wholes(measures):
    return dataclasses.replace(
        measures, longest_path=None, solution_length=None, difficulty=None, deep_wrong_turns=None
    )


def on_disk(path, *ends):
    with solved(path, *ends, page=8, block=8) as route:
        return [tuple(point) for part in route.parts() for point in part.tolist()]


@pytest.mark.parametrize("kind", ["txt", "npy", "png"])
@pytest.mark.parametrize("algorithm", ["backtracker", "eller"])
def test_band_by_band_the_file_is_the_same(command, monkeypatch, kind, algorithm):
    expected = generate(700, 600, algorithm=algorithm, seed=1).to_bytes(kind)
    monkeypatch.setattr(memory, "fits", lambda needed: needed < 1_000_000)
    assert command(f"generate --size 700x600 --algorithm {algorithm} --seed 1 -o a.{kind}")[0] == 0
    assert Path(f"a.{kind}").read_bytes() == expected


@pytest.mark.parametrize("size", [(600, 530), (70_000, 3)])
def test_plain_zarr_reads_it(tmp_path, size):
    maze = generate(*size, seed=1)
    maze.save(tmp_path / "a.zarr")
    array = zarr.open_array(tmp_path / "a.zarr")
    assert (array[:] == maze.to_array()).all()
    assert array.attrs["mizmaze"] == {
        "version": 1,
        "complete": True,
        "recipe": {**maze.recipe, "seed": "1"},
    }
    assert mizmaze.load(tmp_path / "a.zarr") == maze


@given(st.integers(0, 999), st.integers(1, 9), st.integers(1, 9), st.integers(1, 7))
def test_one_pass_finds_what_the_whole_maze_shows(interpreted, seed, width, height, band):
    tiles = (np.random.default_rng(seed).random((2 * height + 1, 2 * width + 1)) < 0.5).view(
        np.uint8
    )
    tiles[::2, ::2], tiles[1::2, 1::2] = 1, 0
    bands = [tiles[top : top + band] for top in range(0, len(tiles), band)]
    assert take_census(bands).measures == without_wholes(Maze.from_array(tiles).inspect())


@pytest.mark.parametrize("kind", ["zarr", "txt", "npy"])
@pytest.mark.parametrize("choices", [{}, {"braid": 0.1, "rooms": 3}, {"shape": "heart"}])
def test_inspect_in_one_pass(command, cramped, kind, choices):
    maze = generate(600, 300, seed=1, **choices).with_solution()
    maze.save(f"a.{kind}")
    assert json.loads(command(f"inspect a.{kind} --json")[1]) == dataclasses.asdict(
        without_wholes(maze.inspect())
    )


def test_text_as_people_save_it_and_text_cut_short(command, cramped):
    text = generate(9, seed=2).with_ends((8, 0), (8, 8)).to_bytes("txt")
    Path("a.txt").write_bytes(
        b"\xef\xbb\xbf\r\n" + b"\r\n".join(map(bytes.rstrip, text.splitlines())) + b"\r\n\r\n"
    )
    assert json.loads(command("inspect a.txt --json")[1])["perfect"]
    for cut in 20, 30:
        Path("a.txt").write_bytes(text[:-cut])
        assert command("inspect a.txt")[0] == 2


@pytest.mark.parametrize("size", [(1, 1), (1, 30), (40, 1), (23, 31)])
@pytest.mark.parametrize("algorithm", ["backtracker", "kruskal"])
@pytest.mark.sampled
def test_the_search_on_disk_finds_the_one_path(tmp_path, size, algorithm, both_ways):
    maze, path = generate(*size, algorithm=algorithm, seed=4), tmp_path / "a.zarr"
    maze.save(path)
    ends = (size[0] // 2, size[1] // 3), (size[0] - 1, 0)
    assert on_disk(path, *ends) == maze.solve(*ends)
    assert on_disk(path) == maze.solve()
    assert on_disk(path, ends[0]) == maze.solve(ends[0])
    assert on_disk(path, None, ends[0]) == maze.solve(None, ends[0])

    marked = maze.with_ends((0, 0), (size[0] - 1, size[1] - 1))
    marked.save(path)
    assert on_disk(path) == marked.solve()


def test_solving_on_disk_from_the_command(command, cramped):
    maze = generate(50, 40, seed=1)
    maze.save("a.zarr")
    way, line = maze.solve((3, 4), (49, 0)), "solve a.zarr --start 3,4 --finish 49,0"
    answer = {"steps": way.steps, "unit": "cell", "start": [3, 4], "finish": [49, 0]}
    assert json.loads(command(f"{line} --json --no-path")[1]) == answer
    listed = json.loads(command(f"{line} --json")[1])
    assert maze.check(listed.pop("moves"), way[0], way[-1]).shortest
    assert listed == answer | {"path": np.array(way).tolist()}
    assert command(line)[1].split() == [f"{x},{y}" for x, y in way]
    assert "order is x,y" in command("solve a.zarr --start 3,4 --finish 0,49")[2]


def test_solving_ends_on_a_maze_that_is_not_perfect(command, cramped):
    generate(20, seed=1, braid=0.5).save("loops.zarr")
    assert "has loops" in command("solve loops.zarr --start 0,0 --finish 9,9")[2]
    tiles = generate(20, seed=1).to_array()
    tiles[20], tiles[1, 2], tiles[2, 1] = 1, 1, 1
    Maze.from_array(tiles).save("parts.zarr")
    for start in "0,0", "5,5":
        assert command(f"solve parts.zarr --start {start} --finish 19,19")[0] == 1


@pytest.mark.parametrize("kind", ["zarr", "json"])
def test_any_window(command, kind):
    maze = generate(600, 530, seed=1)
    maze.save(f"a.{kind}")
    assert command(f"render a.{kind} --at 500,505 --size 30x20 -o part.json")[0] == 0
    part = mizmaze.load("part.json")
    assert part.origin == (500, 505)
    assert (part.to_array() == maze.to_array()[1010:1051, 1000:1061]).all()
    assert "leaves the maze" in command(f"render a.{kind} --at 590,0 --size 30x20")[2]


def test_a_large_maze_converts_band_by_band(command, cramped):
    maze = generate(600, 530, seed=1)
    maze.save("a.zarr")
    assert command("render a.zarr -o a.png")[0] == 0
    assert Path("a.png").read_bytes() == maze.to_bytes("png")
    assert command("render a.zarr -o a.txt")[0] == command("render a.txt -o b.zarr")[0] == 0
    assert (zarr.open_array("b.zarr")[:] == maze.to_array()).all()
    assert "render it to .zarr" in command("solve a.txt --start 0,0 --finish 1,1")[2]
    assert "use png, txt, npy, zarr" in command("render a.zarr -o a.svg")[2]


def test_a_partly_written_store_is_never_taken_for_a_whole_one(command):
    maze = generate(600, 530, seed=1)
    maze.save("a.zarr")

    def failing():
        yield from list(tiles_of(maze).bands())[:-1]
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        formats.save_tiles(tiles_of(maze)._replace(bands=failing), "a.zarr", Style())
    assert os.listdir() == ["a.zarr"]
    assert mizmaze.load("a.zarr") == maze

    Path("a.zarr/c/1/0").write_bytes(b"rot")
    assert "damaged chunk" in command("inspect a.zarr")[2]
    os.remove("a.zarr/c/1/0")
    assert "partly written" in command("inspect a.zarr")[2]


def test_what_a_killed_writer_left_is_cleared_away(tmp_path):
    dead, alive = (tmp_path / f".a.txt.{pid}-0123abcd.part" for pid in (2**22 + 9, os.getpid()))
    dead.touch()
    alive.touch()
    formats.save_tiles(tiles_of(generate(3)), tmp_path / "a.txt", Style())
    assert (dead.exists(), alive.exists()) == (False, True)


@pytest.mark.parametrize("ends", [((3, 1), (4, 2)), ((7, 3), (0, 0)), ((0, 0), (0, 0))])
def test_zarr_keeps_the_ends(tmp_path, ends):
    maze = generate(8, 4, seed=1).with_ends(*ends)
    maze.save(tmp_path / "a.zarr")
    loaded = mizmaze.load(tmp_path / "a.zarr")
    assert (loaded.start, loaded.finish) == ends
    assert loaded.plain() == maze.plain()
    assert on_disk(tmp_path / "a.zarr") == maze.solve()


def test_zarr_keeps_a_windows_place(tmp_path):
    window = mizmaze.World(seed=1).window(-(10**30), 5, 9, 7)
    window.save(tmp_path / "a.zarr")
    loaded = mizmaze.load(tmp_path / "a.zarr")
    assert (loaded.origin, set(loaded.exits)) == (window.origin, set(window.exits))


def test_a_window_as_text_is_read_in_one_pass(command, cramped):
    for x in range(0, 60, 3):
        window = mizmaze.World(seed=1).window(x, 0, 4, 30)
        window.save("a.txt")
        Path("b.txt").write_text("\n".join(map(str.rstrip, Path("a.txt").read_text().split("\n"))))
        for name in "a.txt", "b.txt":
            assert (
                json.loads(command(f"inspect {name} --json")[1])["passages"]
                == window.inspect().passages
            )


def test_zarr_keeps_the_unit(command):
    tiles = np.pad(generate(4, seed=1).to_array(), ((0, 1), (0, 0)))
    maze = Maze.from_array(tiles).with_ends((1, 1), (7, 7))
    maze.save("a.zarr")
    assert mizmaze.load("a.zarr") == maze
    assert command("render a.zarr --at 0,0 --size 9x9 -o b.zarr")[0] == 0
    assert mizmaze.load("b.zarr").unit == "tile"
    assert (mizmaze.load("b.zarr").to_array() == tiles[:9]).all()


def test_on_disk_ends_are_neither_guessed_nor_dropped(command, cramped):
    maze = generate(9, seed=1)
    zarr.save_array("theirs.zarr", maze.to_array())
    assert "does not show" in command("solve theirs.zarr")[2]
    assert command("solve theirs.zarr --ends")[0] == 0
    maze.with_ends().save("ours.zarr")
    assert command("render ours.zarr -o copy.zarr")[0] == 0
    assert zarr.open("copy.zarr").attrs.asdict() == zarr.open("ours.zarr").attrs.asdict()


def test_nothing_writes_over_a_closed_world(tmp_path):
    mizmaze.World(seed=1, size=(20, 20)).save(tmp_path / "a.zarr")
    with pytest.raises(mizmaze.WriteError, match="closed world"):
        generate(3).save(tmp_path / "a.zarr")
