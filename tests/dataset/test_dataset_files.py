"""The dataset command, its files and its refusals."""

import json
import tracemalloc

import numpy as np
import pytest
import zarr

import mizmaze
from mizmaze import make_dataset
from mizmaze.cli import run
from mizmaze.dataset import folder, remake, selection
from mizmaze.runtime import memory


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def dataset(line):
    return run(["dataset", *line.split()])


@pytest.mark.parametrize("more", ["", "--compress"])
def test_the_command_writes_what_the_library_gives(more, capsys):
    line = "--count 50 --size 5x4 --seed 1 --split 0.8,0.1,0.1 -a wilson,eller -a prim --symmetry"
    assert dataset(f"{line} --braid 0.2 --min-steps 8 --corners -o m.npz {more}") == 0
    expected = make_dataset(
        *(50, 5, 4),
        seed=1,
        split=(0.8, 0.1, 0.1),
        algorithm=["wilson", "eller", "prim"],
        symmetry=True,
        braid=0.2,
        min_steps=8,
        corners=True,
    )
    with np.load("m.npz", allow_pickle=False) as data:
        assert {each.compress_type for each in data.zip.infolist()} == {8 if more else 0}
        assert list(data) == list(expected)
        assert all(np.array_equal(data[name], expected[name]) for name in data)
    out, err = capsys.readouterr()
    assert not out
    assert err.startswith(f"kept {np.count_nonzero(expected['split'] == 0)} + ")
    assert err.endswith("seed 1\n")


def test_the_seed_that_is_shown_gives_the_same_bytes(tmp_path, capsys):
    dataset("--count 10 --size 4 -o a.npz")
    dataset(f"--count 10 --size 4 -o b.npz --seed {capsys.readouterr().err.split()[-1]}")
    assert (tmp_path / "a.npz").read_bytes() == (tmp_path / "b.npz").read_bytes()


def test_zarr_holds_the_same_arrays(monkeypatch):
    expected = make_dataset(300, 5, 4, seed=1, split=(0.5, 0.5))
    monkeypatch.setattr(selection, "_BATCH", 2000)
    monkeypatch.setattr(folder, "_BUFFER", 15_000)
    monkeypatch.setattr(folder, "_CHUNK", 2000)
    assert dataset("--count 7 -o m.zarr") == 0  # An earlier dataset gives way.
    returned = make_dataset(300, 5, 4, seed=1, split=(0.5, 0.5), output="m.zarr")
    group = zarr.open_group("m.zarr", mode="r")
    assert group.attrs["recipe"] == str(expected["recipe"]) == str(returned["recipe"])
    assert returned.keys() == expected.keys()
    for name in expected.keys() - {"recipe"}:
        assert group[name].dtype == expected[name].dtype
        assert np.array_equal(group[name][:], expected[name])
        assert np.array_equal(returned[name][:], expected[name])


def test_a_maze_larger_than_a_chunk_is_cut_up(monkeypatch):
    monkeypatch.setattr(folder, "_CHUNK", 100)
    stored = make_dataset(2, 20, seed=1, output="m.zarr")["connections"]
    assert stored.chunks == (1, 1, 5, 20)
    assert np.array_equal(stored[:], make_dataset(2, 20, seed=1)["connections"])


@pytest.mark.thorough
def test_a_set_too_large_for_memory_is_refused_but_goes_to_zarr(tmp_path, monkeypatch):
    monkeypatch.setenv("MIZMAZE_KERNELS", "compiled")
    monkeypatch.setattr(memory, "free", lambda: 140 << 20)
    monkeypatch.setattr(folder, "_BUFFER", 1 << 21)
    with pytest.raises(mizmaze.TooLargeError, match=r"\.zarr"):
        make_dataset(2000, 100, seed=1, output="m.npz")
    assert not list(tmp_path.iterdir())
    tracemalloc.start()
    try:
        stored = make_dataset(2000, 100, seed=1, output="m.zarr")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 30 << 20 < stored["connections"].nbytes


@pytest.mark.parametrize("name", ["m.npz", "m.zarr"])
def test_a_request_that_cannot_be_met_leaves_the_old_file(name, tmp_path, capsys):
    def everything():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    assert dataset(f"--count 4 --size 2x2 -o {name}") == 0
    before, _ = everything(), capsys.readouterr()
    assert dataset(f"--count 5 --size 2x2 -o {name}") == 2
    assert "found only 4 of 5 distinct 2x2 mazes: the next 100,000 " in capsys.readouterr().err
    assert everything() == before


@pytest.mark.parametrize("first", [None, "dataset --count 2", "generate"])
def test_a_folder_with_anything_else_in_it_is_left_alone(first, tmp_path, capsys):
    if first:
        assert run([*first.split(), "-o", "m.zarr"]) == 0
    (tmp_path / "m.zarr").mkdir(exist_ok=True)
    (tmp_path / "m.zarr/labels.csv").write_text("mine")
    assert dataset("--count 3 -o m.zarr") == 2
    assert "something other than a dataset" in capsys.readouterr().err
    assert (tmp_path / "m.zarr/labels.csv").read_text() == "mine"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--count 0", "count must be at least 1"),
        ("--count 1000000000000", "memory"),
        ("--size 0x3", "width must be at least 1"),
        ("--size 900000x900000", "smaller size"),
        ("--split 0.8,0.1", "add up to 0.9"),
        ("--split 80,10,10", "from 0 to 1, not 80.0; give shares that add up to 1"),
        ("--split 1.5,-0.5", "from 0 to 1"),
        ("--split nan", "from 0 to 1"),
        ("--split train", "--split must be a list of numbers"),
        ("-a wilson,maze", "unknown --algorithm 'maze'"),
        ("-a wilson,prim --join 0.5", "join is an option of eller"),
        ("--size 3x3 --min-steps 9", "over 8 steps"),
        ("--size 3x3 -a binary-tree --corners --min-steps 5 --patience 50", "only 0 of 5"),
        ("--braid 2", "from 0 to 1"),
        ("--patience 0", "at least 1"),
        ("--workers 0", "at least 1"),
        ("-o m.png", "use .npz or .zarr"),
        ("-o nowhere/m.npz", "does not exist"),
    ],
)
def test_bad_input_gets_one_line(line, cause, tmp_path, capsys):
    usual = [each for each in ("--count 5", "-o m.npz") if each.split()[0] not in line.split()]
    assert dataset(" ".join([*usual, line])) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert cause in message
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("choices", [{"algorithm": []}, {"split": 0.8}, {"split": "half"}])
def test_bad_arguments_raise_a_typed_error(choices):
    with pytest.raises(mizmaze.InputError):
        make_dataset(3, **choices)


def test_numpy_numbers_serve_as_arguments():
    data = make_dataset(np.int64(3), np.uint8(20), braid=np.float32(0.5), split=np.ones(2) / 2)
    assert data["connections"].shape == (3, 2, 20, 20)


def test_only_a_recipe_of_this_version_is_read():
    recipe = json.loads(str(make_dataset(1, 3)["recipe"]))
    with pytest.raises(mizmaze.ReadError, match="upgrade"):
        remake(json.dumps(recipe | {"version": 4}), 0)
    with pytest.raises(mizmaze.ReadError, match="not a dataset's recipe"):
        remake("mazes.npz", 0)
