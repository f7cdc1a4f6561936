"""What a release stored still opens, and damage never passes for another maze."""

import json
import random
import shutil
from pathlib import Path

import numpy as np
import pytest
import zarr

import mizmaze
from mizmaze import MazeError, Stream, World, generate
from mizmaze.dataset import load_dataset, remake
from mizmaze.large.backtracker import Paging
from mizmaze.large.making import made_tiles
from mizmaze.recipe import Recipe

RELEASED = Path(__file__).parent.parent / "stored/version-1"


@pytest.fixture
def stored(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True))


def arrays(data):
    return {name: np.asarray(rows[...]).tolist() for name, rows in data.items()}


def test_mazes_of_version_1(stored):
    ends = (0, 0), (11, 8)
    rich = generate(12, 9, seed=5, rooms=1, braid=0.2).with_ends(*ends).with_solution()
    assert mizmaze.load("maze.json") == rich
    assert mizmaze.load("maze.zarr") == generate(12, 9, seed=5).with_ends(*ends)


@pytest.mark.parametrize("name", ["dataset.npz", "dataset.zarr"])
def test_datasets_of_version_1(stored, name):
    data = load_dataset(name)
    assert arrays(data) == arrays(mizmaze.make_dataset(6, 4, 3, seed=1))
    assert remake(data["recipe"], data["candidates"][5]).solution.steps == data["steps"][5]


def test_work_of_version_1_goes_on(stored, command):
    heard = []
    assert (
        mizmaze.generate_file("maze.txt", 40, 30, progress=lambda *news: heard.append(news)) == 77
    )
    assert heard[0][1] > 600
    assert Path("maze.txt").read_bytes() == generate(40, 30, seed=77).to_bytes("txt")

    assert command("world --closed --size 4200x3 -o world.zarr")[::2] == (0, "seed 3\n")
    whole = World(3, size=(4200, 3)).window(0, 0, 4200, 3)
    assert (mizmaze.load("world.zarr").passages == whole.passages).all()

    rows = Stream.resume(json.loads(Path("stream.json").read_text()))
    assert (rows.take(4) == mizmaze.stream(12, seed=7).take(9)[5:]).all()


def damage(chance, path):
    """Flip a bit, or overwrite, zero, cut or lose part of a file, or of one in a folder."""
    if path.is_dir():
        path = chance.choice(sorted(each for each in path.rglob("*") if each.is_file()))
    data = bytearray(path.read_bytes())
    used = [at for at, byte in enumerate(data) if byte not in b"\0 "]  # Most of SQLite's is spare.
    at, kind = chance.choice(used), chance.randrange(10)
    if kind < 6:
        data[at] ^= 1 << chance.randrange(8)
    elif kind < 8:
        length = min(chance.choice([1, 9, 4096]), len(data) - at)
        data[at : at + length] = chance.randbytes(length) if kind == 6 else bytes(length)
    else:
        del data[at:]
    path.write_bytes(data) if kind < 9 else path.unlink()


def outcomes(path, read, tries):
    """What comes of reading it, damaged in so many ways. Any error but a MazeError escapes."""
    chance, sound = random.Random(path.name), path.parent.with_name("sound")
    shutil.copytree(path.parent, sound)
    for _ in range(tries):
        damage(chance, path)
        try:
            yield read(path)
        except MazeError as error:
            assert ";" in str(error)
            yield None
        shutil.rmtree(path.parent)
        shutil.copytree(sound, path.parent)


def unfinished(path):
    def stop(task, done, total):
        if done > total / 2:
            raise KeyboardInterrupt

    paging = Paging(0, 8, 64, 0)
    with (
        pytest.raises(KeyboardInterrupt),
        made_tiles(Recipe.of(30, seed=7), path, stop, paging=paging),
    ):
        pass


def resumed(path):
    with made_tiles(Recipe.of(30, seed=7), path) as tiles:
        return tiles.whole().tolist()


MAZE = generate(30, seed=7)
DATASET = arrays(mizmaze.make_dataset(400, 4, seed=1))


def dataset(path):
    mizmaze.make_dataset(400, 4, seed=1, output=path)


@pytest.mark.parametrize(
    ("name", "write", "read", "right", "tries"),
    [
        ("maze.zarr", MAZE.with_ends().save, mizmaze.load, MAZE.with_ends(), 200),
        ("job.work", unfinished, resumed, MAZE.to_array().tolist(), 120),
        ("set.npz", dataset, lambda path: arrays(load_dataset(path)), DATASET, 100),
        ("set.zarr", dataset, lambda path: arrays(load_dataset(path)), DATASET, 50),
    ],
    ids=["maze", "work", "npz", "dataset"],
)
@pytest.mark.thorough
def test_damage_gives_the_same_or_an_error(tmp_path, name, write, read, right, tries):
    (path := tmp_path / "work" / name).parent.mkdir()
    write(path)
    found = list(outcomes(path, read, tries))
    assert all(each is None or each == right for each in found)
    assert sum(each is None for each in found) > tries / 3
    assert read(path) == right


def test_edited_json_gives_a_valid_maze_or_an_error(tmp_path):
    (path := tmp_path / "work/a.json").parent.mkdir()
    generate(6, grid="hex", seed=1, rooms=1).with_solution().save(path)
    valid = [maze for maze in outcomes(path, mizmaze.load, 400) if maze is not None]
    assert 5 < len(valid) < 200
    for maze in valid:
        assert mizmaze.loads(maze.to_bytes("json")) == maze
        assert maze.solution == maze.solve()
        assert maze.to_bytes("svg") and maze.inspect().regions == 1


def test_an_edited_state_gives_a_valid_stream_or_an_error():
    chance, rows, valid = random.Random(1), mizmaze.stream(8, seed=1), 0
    rows.take(5)
    for _ in range(400):
        state = rows.state()
        name = chance.choice(list(state))
        value = chance.choice([None, "x", [], -1, 0, 1, 2, 5, 9, 0.5, 10**30, float("inf")])
        if isinstance(state[name], list) and chance.random() < 0.8:
            state[name][chance.randrange(len(state[name]))] = value
        else:
            state[name] = value
        try:
            edited = Stream.resume(state)
            maze = Stream.to_maze([*edited.take(3), edited.finish()])
        except MazeError:
            continue
        valid += 1
        # Each part of what follows must be a tree, and lead back up to the rows before.
        found = maze.inspect()
        assert found.loops == 0 and found.regions <= max(len(maze.exits), 1)
    assert 40 < valid < 360


def test_running_a_closed_worlds_command_again_repairs_it(command):
    line = "world --closed --size 600x3 --seed 1 -o w.zarr"
    command(line)
    right, chunk = zarr.open("w.zarr", mode="r")[:], Path("w.zarr/c/0/1")
    data = bytearray(chunk.read_bytes())
    data[len(data) // 2] ^= 4
    chunk.write_bytes(data)
    status, _, err = command("inspect w.zarr")
    assert (status, "damaged chunk" in err, "--seed 1" in err) == (2, True, True)
    assert command(line)[0] == 0
    assert (mizmaze.load("w.zarr").to_array() == right).all()
