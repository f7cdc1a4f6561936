import os
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from timing import MIZMAZE, run

import mizmaze
from mizmaze import generate
from mizmaze.large import workfile
from mizmaze.large.backtracker import Paging
from mizmaze.large.making import made_tiles
from mizmaze.recipe import Recipe
from mizmaze.runtime import memory

TINY = Paging(room=0, page_side=4, stack_block=8, checkpoint_seconds=0)

# Carves with tiny pages, and prints how many cells are done at every turn.
CARVER = """
import sys, numpy
from pathlib import Path
from mizmaze.large.backtracker import Paging
from mizmaze.large.making import made_tiles
from mizmaze.recipe import Recipe
tell = lambda task, done, total: task == "carving" and print(done, flush=True)
paging = Paging(0, 4, 16, 0.01)
with made_tiles(Recipe.of(130, 110, seed=8), Path("job.work"), tell, paging=paging) as tiles:
    numpy.save("done.npy", tiles.whole())
"""


class Stop(Exception):
    pass


def leave_unfinished(recipe, path, share=0.5):
    def stop(task, done, total):
        if done > share * total:
            raise Stop

    with pytest.raises(Stop), made_tiles(recipe, path, stop, paging=TINY):
        pass


@pytest.mark.parametrize("size", [(1, 1), (2, 1), (1, 150), (150, 1), (3, 70), (16, 16), (45, 37)])
def test_on_disk_it_is_the_same_maze(tmp_path, size, both_ways):
    paging = TINY._replace(checkpoint_seconds=9)
    with made_tiles(Recipe.of(*size, seed=6), tmp_path / "a.work", paging=paging) as tiles:
        assert (tiles.whole() == generate(*size, seed=6).to_array()).all()
    assert not os.listdir(tmp_path)


def test_cells_and_stack_really_spill(tmp_path):
    leave_unfinished(Recipe.of(40, 40, seed=1), tmp_path / "a.work")
    database = sqlite3.connect(tmp_path / "a.work")
    assert all(
        database.execute(f"SELECT count(*) FROM {kind}").fetchone()[0] > 20
        for kind in ("cells", "stack")
    )
    database.close()


@pytest.mark.thorough
def test_killed_at_random_moments_it_resumes_to_the_same_maze(tmp_path):
    rng, resumed_at = random.Random(1), []
    while not (tmp_path / "done.npy").exists():
        env = {**os.environ, "MIZMAZE_KERNELS": "interpreted"}
        with subprocess.Popen(
            [sys.executable, "-c", CARVER], cwd=tmp_path, stdout=subprocess.PIPE, env=env
        ) as process:
            resumed_at.append(int(process.stdout.readline() or 10**9))
            wanted = resumed_at[-1] + rng.randint(1500, 3000)
            if wanted < 13_000 and any(int(line) > wanted for line in process.stdout):
                time.sleep(rng.random() * 0.005)
                process.kill()
            else:
                process.communicate()
                assert process.returncode == 0
    assert resumed_at == sorted(resumed_at)
    assert len(set(resumed_at)) > 2
    assert (np.load(tmp_path / "done.npy") == generate(130, 110, seed=8).to_array()).all()
    assert os.listdir(tmp_path) == ["done.npy"]


def test_the_same_command_resumes_even_with_no_seed(command):
    leave_unfinished(Recipe.of(30, 20, seed=77), Path("a.txt.work"))
    status, _, err = command("generate --size 30x21 -o a.txt")
    assert (status, "unfinished maze of size 30x20 and seed 77" in err) == (2, True)
    assert command("generate --size 30x20 --seed 1 -o a.txt")[0] == 2
    assert command("generate --size 30x20 -o a.txt") == (0, "", "seed 77\n")
    assert Path("a.txt").read_bytes() == generate(30, 20, seed=77).to_bytes("txt")
    assert os.listdir() == ["a.txt"]


def test_two_runs_cannot_share_a_work_file(tmp_path):
    with workfile.opened(tmp_path / "job.work") as work:
        work.checkpoint({})
        other = subprocess.run(
            [sys.executable, "-c", CARVER], cwd=tmp_path, capture_output=True, text=True
        )
    assert "another run is using job.work" in other.stderr


def test_another_file_is_not_taken_for_a_work_file(command):
    Path("a.txt.work").write_text("my notes, which are long enough to have a header " * 9)
    database = sqlite3.connect("b.txt.work")
    database.execute("CREATE TABLE mine (x)")
    database.close()
    before = {name: Path(name).read_bytes() for name in os.listdir()}
    assert all("no work file" in command(f"generate --size 9 -o {name}.txt")[2] for name in "ab")
    assert before == {name: Path(name).read_bytes() for name in os.listdir()}


def test_a_full_disk_loses_no_checkpoint(tmp_path, monkeypatch):
    recipe, path, connect = Recipe.of(150, 150, seed=2), tmp_path / "a.work", sqlite3.connect

    def cramped(*args, **keywords):
        database = connect(*args, **keywords)
        database.execute("PRAGMA page_size = 16384")
        database.execute("PRAGMA max_page_count = 7")
        return database

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", cramped)
        with (
            pytest.raises(mizmaze.WriteError, match="make room"),
            made_tiles(recipe, path, paging=TINY._replace(checkpoint_seconds=0.005)),
        ):
            pass
    heard = []
    with made_tiles(
        recipe, path, lambda *news: heard.append(news), paging=Paging(1 << 20)
    ) as tiles:
        assert (tiles.whole() == generate(150, seed=2).to_array()).all()
    assert heard[0][1] > 1


def test_too_little_disk_is_foreseen(command, monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=10**9)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    for line in "--size 50000x50000 -o a.zarr", "--size 20000x20000 --algorithm eller -o a.txt":
        status, _, err = command(f"generate --memory 512M {line}")
        assert (status, "make room" in err, os.listdir()) == (2, True, [])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--size 9 --memory 100M", "256M or more"),
        ("--size 9 --memory lots", "512M"),
        ("--size 9000 --algorithm kruskal --memory 512M", "backtracker or eller"),
        ("--size 30000 --solution --memory 512M -o a.txt", "no ends"),
        ("--size 90000000x9 --algorithm eller --memory 256M -o a.zarr", "swap the width"),
    ],
)
def test_what_cannot_fit_is_refused(command, line, message):
    status, _, err = command(f"generate {line}")
    assert (status, message in err, os.listdir()) == (2, True, [])


def test_a_containers_limit_counts(tmp_path):
    for folder, limit in (".", "max"), ("outer", "1000"), ("outer/inner", "5000"):
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / "memory.max").write_text(limit + "\n")
        (tmp_path / folder / "memory.stat").write_text("anon 300\nfile 600\n")
    (tmp_path / "cgroup").write_text("0::/outer/inner\n")
    assert min(memory._container_room(50, tmp_path / "cgroup", tmp_path)) == 700
    (tmp_path / "outer/memory.stat").unlink()  # As in gVisor.
    assert min(memory._container_room(50, tmp_path / "cgroup", tmp_path)) == 950


@pytest.mark.thorough
def test_whole_processes_stay_under_the_least_budget(tmp_path):
    path = tmp_path / "a.zarr"
    runs = [
        run(*MIZMAZE, *line.split(), path, "--memory", "256M")
        for line in (
            "generate --size 7000x6000 --seed 1 -o",
            "inspect",
            "solve --no-path --start 0,0 --finish 6999,5999",
        )
    ]
    maze = generate(7000, 6000, seed=1)
    assert (mizmaze.load(path).passages == maze.passages).all()
    assert "perfect          yes" in runs[1].output
    assert runs[2].output.startswith(f"{maze.solve((0, 0), (6999, 5999)).steps:,} steps")
    assert max(each.peak for each in runs) < 256 << 20


def test_the_work_file_cannot_be_an_output(command):
    status, _, err = command("generate --size 9000 --memory 256M -o a.npy --work-file ./a.npy")
    assert (status, "would overwrite" in err) == (2, True)


def test_from_the_library_nothing_is_left_behind(tmp_path):
    leave_unfinished(Recipe.of(30, 20, seed=77), tmp_path / "a.npy.work")
    (tmp_path / "a.npy.work-journal").touch()
    assert mizmaze.generate_file(tmp_path / "a.npy", 30, 20) == 77
    assert (np.load(tmp_path / "a.npy") == generate(30, 20, seed=77).to_array()).all()
    assert os.listdir(tmp_path) == ["a.npy"]


@pytest.mark.parametrize(
    "line", ["render a.zarr -o a.svg", "render a.zarr --heatmap -o a.png", "solve a.zarr -o a.png"]
)
def test_drawing_keeps_to_the_budget_too(command, line):
    generate(600, seed=1).save("a.zarr")
    status, _, err = command(f"{line} --memory 256M")
    assert (status, "256M can be used" in err, os.listdir()) == (2, True, ["a.zarr"])
