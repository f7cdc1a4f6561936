"""Every option of `dataset` does what its help says, or is refused with advice that works."""

import contextlib
import json
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest
import zarr

from mizmaze import InputError, make_dataset
from mizmaze.dataset import load_dataset, load_rows, remake, write_dataset
from mizmaze.runtime import workers
from mizmaze.runtime.options import declared

pytestmark = pytest.mark.usefixtures("interpreted")

USUAL = {"count": 8, "size": "4x3", "seed": 1}
TABLES, ARRAYS = (".jsonl", ".parquet"), (".npz", ".zarr")
MOST_REFUSALS = 2


class Made(NamedTuple):
    """A dataset in any of its forms."""

    path: Path
    rows: list[dict]

    def column(self, name):
        return [row[name] for row in self.rows]

    def has(self, name, *values):
        return {*self.column(name)} == {*values}

    def share(self, where):
        """The share of those tiles that are open."""
        return 1 - np.mean([tiles[where] for tiles in self.column("tiles")])


def read(path):
    """What the file holds, which must also be what its recipe makes."""
    if path.suffix in TABLES:
        rows = list(load_rows(path))
    else:
        data = {name: np.asarray(rows[...]).tolist() for name, rows in load_dataset(path).items()}
        rows = [
            {"recipe": data["recipe"], "candidate": candidate, "split": split, "steps": steps}
            for candidate, split, steps in zip(
                data["candidates"], data["split"], data["steps"], strict=True
            )
        ]
    for row in rows:
        maze = remake(row["recipe"], row["candidate"])
        assert maze.solution.steps == row["steps"]
        row |= {"size": maze.grid.size, "ends": (maze.start, maze.finish), "tiles": maze.to_array()}
        row |= {"algorithm": maze.recipe["algorithm"], "loops": maze.inspect().loops}
        row["layout"] = row["tiles"].tobytes()
    return Made(path, rows)


def compressed(made):
    if made.path.suffix == ".npz":
        with zipfile.ZipFile(made.path) as archive:
            return {each.compress_type for each in archive.infolist()} == {zipfile.ZIP_DEFLATED}
    if made.path.suffix == ".zarr":
        return zarr.open_group(made.path, mode="r")["connections"].compressors
    import pyarrow.parquet

    return pyarrow.parquet.read_metadata(made.path).row_group(0).column(0).compression == "ZSTD"


def unlike_when_turned(made):
    tiles = made.column("tiles")
    images = [{each[::y, ::x].tobytes() for y in (1, -1) for x in (1, -1)} for each in tiles]
    return len(set(map(frozenset, images))) == len(tiles)


# For each option: a value, any others that let it show, and what must then be true.
SAMPLES = {
    "count": (3, {}, lambda made: len(made.rows) == 3),
    "output": (None, {}, lambda made: len(made.rows) == USUAL["count"]),
    "size": ("3x5", {}, lambda made: made.has("size", "3x5")),
    "sizes": ("3,4x5", {}, lambda made: made.column("size") == ["3x3", "4x5"] * 4),
    "seed": (0, {}, lambda made: json.loads(made.rows[0]["recipe"])["seed"] == "0"),
    "algorithm": ("prim,puzzle", {}, lambda made: made.has("algorithm", "prim", "puzzle")),
    "braid": (1, {}, lambda made: min(made.column("loops")) > 0),
    "join": (1, {"size": "9x4"}, lambda made: made.share(np.s_[1, 1:-1]) == 1),
    "down": (1, {"size": "9x4"}, lambda made: made.share(np.s_[2, 1::2]) == 1),
    "pick": ("oldest", {"corners": True}, lambda made: max(made.column("steps")) <= 7),
    "corners": (True, {}, lambda made: made.has("ends", ((0, 0), (3, 2)))),
    "min_steps": (7, {}, lambda made: min(made.column("steps")) >= 7),
    "max_steps": (2, {}, lambda made: max(made.column("steps")) <= 2),
    "split": ("0.5,0.5", {}, lambda made: len({*made.column("split")}) == 2),
    "symmetry": (True, {"size": "3x2", "count": 5, "algorithm": "wilson"}, unlike_when_turned),
    "encoding": ("adjacency", {}, lambda made: "\n(3,2): (" in made.rows[0]["prompt"]),
    "measures": (True, {}, lambda made: min(made.column("difficulty")) >= 1),
    "trace": ("astar", {}, lambda made: made.has("solver", "astar")),
    "picture": (True, {}, lambda made: {each[1:4] for each in made.column("picture")} == {b"PNG"}),
    "patience": (1, {"min_steps": 5}, lambda made: len(made.rows) < USUAL["count"]),
    "compress": (True, {}, compressed),
    "workers": (2, {}, lambda made: len(made.rows) == USUAL["count"]),
}
SAME_MAZES = {"output", "encoding", "measures", "trace", "picture", "compress", "workers"}


def follow(advice, options):
    """Return the options, changed as the message says."""
    if found := re.search(r"(?:ends in|use) (\.jsonl|\.parquet)", advice):
        return options | {"output": f"set{found[1]}"}
    if found := re.search(r"is an option of ([\w-]+)", advice):
        return options | {"algorithm": found[1]}
    if found := re.search(r"--(\w+) and --\w+ do not go together", advice):
        return options | {found[1]: None}
    if found := re.search(r"raise --max-steps to at least (\d+)", advice):
        return options | {"max_steps": found[1]}
    if found := re.search(r"ask for at most (\d+),", advice):
        return options | {"count": found[1]}
    if "lower --min-steps" in advice:
        most = re.search(r"over (\d+) steps", advice)
        return options | {"min_steps": int(most[1]) // 2 if most else options["min_steps"] - 3}
    if "a higher --max-steps" in advice:
        return options | {"max_steps": 99}
    pytest.fail(f"no advice to follow in {advice!r}")


@pytest.fixture
def make(command):
    """Run the command, following any advice. Returns the dataset and the options that made it."""

    def run(options):
        for _ in range(MOST_REFUSALS + 1):
            words = [
                f"--{name.replace('_', '-')}" + f"={value}" * (value is not True)
                for name, value in options.items()
                if value is not None
            ]
            before = {*Path().iterdir()}
            status, _, said = command("dataset", *words)
            if status == 0:
                return read(Path(options["output"])), options
            assert (status, {*Path().iterdir()}) == (2, before)
            options = follow(said, options)
        pytest.fail(f"the advice does not work: {said}")

    return run


@pytest.mark.parametrize("suffix", [*ARRAYS, *TABLES])
@pytest.mark.parametrize("name", declared(write_dataset))
@pytest.mark.sampled
def test_each_option_is_delivered(make, monkeypatch, name, suffix):
    asked = []

    def threads(count):
        asked.append(count)
        return contextlib.nullcontext(pool)

    monkeypatch.setattr(workers, "_processes", threads)
    value, others, holds = SAMPLES[name]
    usual = USUAL | others | {"output": f"set{suffix}"}
    with ThreadPoolExecutor(2) as pool:
        made, options = make(usual | ({} if value is None else {name: value}))
    assert holds(made)
    assert asked == [2] * (name == "workers")

    without = options | {name: usual.get(name), "count": usual["count"], "output": "plain.jsonl"}
    plain, _ = make(without)
    mazes = [[each.column(key) for key in ("layout", "ends")] for each in (made, plain)]
    assert (mazes[0] == mazes[1]) == (name in {*SAME_MAZES, "split"})


@pytest.mark.parametrize(
    "options",
    [
        {"size": None, "sizes": "8,3", "min_steps": 100},
        {"size": None, "sizes": "3,4", "corners": True, "max_steps": 1, "algorithm": "prim"},
        {"min_steps": 50, "max_steps": 3},
        {"min_steps": 11, "patience": 60},
        {"algorithm": "puzzle", "max_steps": 1, "patience": 9},
        {"size": 2, "patience": 50},
    ],
    ids=str,
)
def test_bounds_that_cannot_be_met_are_refused_with_advice_that_works(make, options):
    options = USUAL | {"output": "set.jsonl"} | options
    made, followed = make(options)
    assert followed != options
    assert len(made.rows) == int(followed["count"])


def test_there_is_nothing_to_compress_without_a_file():
    with pytest.raises(InputError, match="give output too"):
        make_dataset(2, 3, compress=True)
