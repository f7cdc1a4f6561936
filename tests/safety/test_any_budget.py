"""A maze that is too large to load gives what loading it would, or is refused."""

import io
import json
import os
import sys
from pathlib import Path

import pytest
import zarr

import mizmaze
from mizmaze import generate
from mizmaze.runtime import memory

PLAIN = generate(9, 7, seed=1)
MAZES = {
    "plain": PLAIN,
    "doors": PLAIN.with_ends(),
    "backwards": PLAIN.with_ends((8, 6), (0, 0)),
    "inner ends": PLAIN.with_ends((3, 3), (5, 2)).with_solution(),
    "one door": PLAIN.with_ends((0, 3), (5, 2)),
    "rooms": generate(14, seed=1, rooms=2, braid=0.3).with_ends(),
    "heart": generate(12, shape="heart", seed=1),
    "window": mizmaze.World(1).window(5, 5, 9, 7),
}


def contents(path):
    if not path.is_dir():
        return path.read_bytes()
    array = zarr.open_array(path)
    return array[:].tolist(), array.attrs.asdict()


def refuse(path, *args, **keywords):
    raise mizmaze.TooLargeError(f"{path} is too large; allow more memory")


@pytest.mark.parametrize("source", ["zarr", "txt", "npy"])
@pytest.mark.parametrize("name", MAZES)
@pytest.mark.sampled
def test_converting(command, monkeypatch, name, source):
    MAZES[name].save(f"a.{source}")
    for kind, view in [(kind, view) for kind in ("zarr", "txt", "png") for view in ("", "--plain")]:
        assert command(f"render a.{source} {view} -o whole.{kind}")[0] == 0
        with monkeypatch.context() as patch:
            patch.setattr("mizmaze.readers.read_file", refuse)
            status, _, err = command(f"render a.{source} {view} -o parts.{kind}")
        if kind == "png" and status:  # Only bare walls can be painted in bands.
            assert "too large to paint" in err and (name == "heart" or not view)
        else:
            assert status == 0, err
            assert contents(Path(f"parts.{kind}")) == contents(Path(f"whole.{kind}"))


@pytest.mark.parametrize("algorithm", ["backtracker", "prim", "binary-tree"])
def test_suggested_ends_are_the_same_pair_where_many_tie(command, monkeypatch, algorithm):
    for seed in range(8):
        generate(5, 4, seed=seed, algorithm=algorithm).save("a.zarr")
        whole = command("solve a.zarr --json")
        with monkeypatch.context() as patch:
            patch.setattr("mizmaze.readers.read_file", refuse)
            assert command("solve a.zarr --json") == whole


@pytest.mark.parametrize("kind", ["txt", "json", "png"])
def test_a_pipe_is_measured_whole_if_it_fits(command, monkeypatch, kind):
    def inspect(options=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(PLAIN.to_bytes(kind))))
        status, out, err = command(f"inspect - --json {options}")
        return status, json.loads(out)["passages"], json.loads(out)["longest_path"], bool(err)

    assert inspect("--memory 64G") == inspect() == (0, 62, PLAIN.inspect().longest_path, False)
    monkeypatch.setattr("mizmaze.jobs.inspect._MOST_PIPED", 50)
    assert inspect()[:2] == (0, 62)
    assert inspect()[3] == (kind == "txt")  # It says what it could not measure.


def test_a_pipes_unfinished_work_blocks_no_other(command, monkeypatch):
    def stop(*args):
        raise BrokenPipeError

    with monkeypatch.context() as patch:
        patch.setattr(memory, "fits", lambda needed: needed < 5000)
        patch.setattr("mizmaze.formats.txt.write_tiles", stop)
        seeds = [command(f"generate --size {side}")[2].split()[1] for side in (60, 61)]
    assert sorted(os.listdir()) == ["mizmaze-1.work", "mizmaze.work"]
    assert command("generate --size 5")[0] == 0
    for side, seed in zip((60, 61), seeds, strict=True):
        right = generate(side, seed=int(seed)).to_bytes("txt").decode()
        assert command(f"generate --size {side}")[1] == right
    assert os.listdir() == []
