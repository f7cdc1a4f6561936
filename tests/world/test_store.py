"""Closed worlds in Zarr: the same however they ran, and finished by running again."""

import contextlib
import importlib
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
import pytest
import zarr
from zarr.storage import FsspecStore, MemoryStore

import mizmaze
from mizmaze import World
from mizmaze.cli import run
from mizmaze.runtime import workers
from mizmaze.world import areas, store

SIZE = 8300, 40  # Three blocks.
LONG = 45_000, 2  # More blocks than two workers are given ahead, and too few cells to compile for.

# The command, except that it hands out no more work once the first task is done.
STALLING = """
import sys
from mizmaze.runtime import workers
from mizmaze.__main__ import main
from mizmaze.world import store

def stalling(*args):
    results = workers.map_in_order(*args)
    yield next(results)
    print("stalled", flush=True)
    sys.stdin.read()

store.map_in_order = stalling
main()
"""


def expected(size=SIZE, seed=7):
    return World(seed, size=size).window(0, 0, *size).to_array()


def stored(target):
    return zarr.open_array(target, mode="r")[:]


def chunks(folder):
    """Each chunk's inode and time, which change when it is written again."""
    found = [each for each in folder.glob("c/*/*") if each.name.isdigit()]
    return {each: (each.stat().st_ino, each.stat().st_mtime_ns) for each in found}


def command(path, *more, size=SIZE):
    return ["world", "--closed", "--size", "{}x{}".format(*size), "-o", str(path), *more]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def built(monkeypatch):
    """The blocks that this process builds for a store."""
    seen, passages = [], store.passages
    monkeypatch.setattr(store, "passages", lambda *args: seen.append(args[1]) or passages(*args))
    return seen


@pytest.mark.parametrize("size", [(1, 1), (512, 512), (4096, 3), (3, 4097), (4200, 600)])
def test_a_store_holds_the_tiles_of_the_world(tmp_path, size):
    World(7, size=size).save(tmp_path / "a.zarr")
    maze = mizmaze.load(tmp_path / "a.zarr")
    assert np.array_equal(maze.to_array(), expected(size))
    assert (maze.seed, maze.recipe["world"]) == (7, "closed")


def test_tasks_of_several_blocks_give_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "_TASKS", 1)
    World(7, size=(8300, 600)).save(tmp_path / "a.zarr")
    assert np.array_equal(stored(tmp_path / "a.zarr"), expected((8300, 600)))


def test_other_stores_and_executors(tmp_path):
    world = World(7, size=SIZE)
    through_fsspec = FsspecStore.from_url(f"file://{tmp_path}/b", {"auto_mkdir": True})
    with ThreadPoolExecutor(2) as pool:
        for target in MemoryStore(), f"memory://{tmp_path.name}.zarr", through_fsspec:
            world.save(target, workers=pool)
            assert np.array_equal(stored(target), expected())
    world.save(f"file://{tmp_path}/a.zarr")
    assert np.array_equal(stored(tmp_path / "a.zarr"), expected())


@pytest.mark.parametrize("name", ["txt", "npy", "png", "json"])
def test_other_formats_match_the_maze_in_memory(tmp_path, monkeypatch, name):
    monkeypatch.setattr(areas, "_BAND", 1)  # Several bands,
    monkeypatch.setattr(areas, "BLOCK", 256)  # of several blocks.
    world = World(7, size=(330, 300))
    style = {"cell_size": 4} if name == "png" else {}
    world.save(tmp_path / f"a.{name}", **style)
    whole = world.window(0, 0, 330, 300).to_bytes(name, **style)
    assert (tmp_path / f"a.{name}").read_bytes() == whole


@pytest.mark.parametrize("harm", [os.remove, lambda path: os.truncate(path, 20)])
def test_only_what_is_missing_or_cut_short_is_built_again(tmp_path, built, harm):
    world, path = World(7, size=SIZE), tmp_path / "a.zarr"
    world.save(path)
    harm(path / "c/0/9")
    (path / "c/0/9.0f.partial").touch()
    built.clear()
    world.save(path)
    assert [block.x for block in built] == [4096]
    assert np.array_equal(mizmaze.load(path).to_array(), expected())
    assert not list(path.rglob("*.partial"))


def test_a_missing_chunk_of_solid_wall_is_noticed(tmp_path):
    world, path = World(7, size=(512, 5)), tmp_path / "a.zarr"
    world.save(path)
    (path / "c/0/1").unlink()
    world.save(path)
    assert mizmaze.load(path).inspect().perfect


@pytest.mark.parametrize(
    "other", [World(8, size=(30, 20)), World(7, "prim", size=(30, 20)), World(7, size=(30, 21))]
)
def test_another_maze_is_left_alone(tmp_path, other):
    World(7, size=(30, 20)).save(tmp_path / "a.zarr")
    with pytest.raises(mizmaze.WriteError, match="holds another maze"):
        other.save(tmp_path / "a.zarr")
    assert np.array_equal(stored(tmp_path / "a.zarr"), expected((30, 20)))


def test_other_data_is_left_alone(tmp_path):
    (tmp_path / "notes.zarr").mkdir()
    (tmp_path / "notes.zarr/notes.txt").write_text("mine")
    zarr.create_array(tmp_path / "array.zarr", data=np.ones((3, 3)))
    zarr.create_group(tmp_path / "group.zarr")
    before = sorted(tmp_path.rglob("*"))
    for name in "notes", "array", "group":
        with pytest.raises(mizmaze.WriteError, match="something other than a maze"):
            World(7, size=(9, 9)).save(tmp_path / f"{name}.zarr")
    assert sorted(tmp_path.rglob("*")) == before


def test_a_world_too_large_for_the_disk_is_refused(tmp_path):
    with pytest.raises(mizmaze.TooLargeError, match="the disk"):
        World(7, size=(10**10, 10**10)).save(tmp_path / "a.zarr")
    assert not list(tmp_path.iterdir())


@pytest.mark.thorough
def test_a_killed_run_leaves_no_workers_and_the_same_command_finishes_it(tmp_path, interpreted):
    path = tmp_path / "a.zarr"
    words = command(path, "--workers", "2", size=LONG)  # With no seed.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", STALLING, *words], **pipes) as process:
        try:
            assert process.stdout.readline() == "stalled\n"
            children = psutil.Process(process.pid).children()
        finally:
            process.kill()

    def over(child):
        with contextlib.suppress(psutil.NoSuchProcess):
            return child.status() == psutil.STATUS_ZOMBIE
        return True

    assert len(children) >= 2
    wait_for(lambda: all(map(over, children)))
    with pytest.raises(mizmaze.ReadError, match="partly written"):
        mizmaze.load(path)
    seed = int(zarr.open_array(path).attrs["mizmaze"]["recipe"]["seed"])
    before = chunks(path)

    assert run(words) == 0
    assert len(before.items() - chunks(path).items()) <= 2 * 7  # Of the two blocks in hand.
    assert np.array_equal(mizmaze.load(path).to_array(), expected(LONG, seed))


@pytest.fixture(scope="module")
def cluster():
    distributed = pytest.importorskip("distributed")
    with (
        pytest.MonkeyPatch.context() as patch,
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            env={"MIZMAZE_KERNELS": "interpreted"},  # Or each would load Numba.
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},  # Or it takes a fixed port.
        ) as running,
    ):
        patch.setattr(workers, "CONNECT_SECONDS", 120)  # The machine may be busy.
        yield running


def test_a_cluster_that_lacks_the_package_is_reported(cluster):
    class Unloadable:
        def __reduce__(self):
            return importlib.import_module, ("not_installed",)

    with (
        pytest.raises(mizmaze.MazeError, match=r"not_installed.*install the same version"),
        workers.executor(1, cluster.scheduler_address) as pool,
    ):
        list(workers.map_in_order(pool, id, [Unloadable()]))


def test_workers_must_share_the_store(cluster):
    for target in MemoryStore(), "memory://private.zarr":
        with pytest.raises(mizmaze.WriteError, match="do not see the same"):
            World(7, size=(9, 9)).save(target, scheduler=cluster.scheduler_address)


def test_a_cluster_feeds_other_formats(cluster, tmp_path):
    size, more = (8300, 3), ["--seed", "7", "--scheduler", cluster.scheduler_address]
    assert run(command(tmp_path / "a.npy", *more, size=size)) == 0
    assert np.array_equal(np.load(tmp_path / "a.npy"), expected(size))


@pytest.mark.thorough
def test_a_cluster_outlives_a_killed_worker(cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # The workers stay where they were.
    words = command("a.zarr", "--seed", "7", "--scheduler", cluster.scheduler_address, size=LONG)
    nanny = next(iter(cluster.workers.values()))
    victim = psutil.Process(nanny.pid)

    def killing(*args):
        results = workers.map_in_order(*args)
        yield next(results)
        victim.kill()
        yield from results

    monkeypatch.setattr(store, "map_in_order", killing)
    assert run(words) == 0
    wait_for(lambda: nanny.pid not in (None, victim.pid))  # Not to close it as it starts again.
    cluster.wait_for_workers(2, timeout=120)
    assert np.array_equal(mizmaze.load("a.zarr").to_array(), expected(LONG))
