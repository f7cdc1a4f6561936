"""A signal ends any job, in silence, and leaves nothing behind. Each job here would last long."""

import contextlib
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from timing import MIZMAZE

import mizmaze
from mizmaze.runtime import interrupts

PATIENCE = 60  # Only a failing test waits so long; benchmarks/stopping.py measures the delay.


@pytest.fixture(autouse=True)
def ctrl_c_is_heard():
    """A shell's background job ignores it, and so would the commands that these tests start."""
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, usual)


@contextlib.contextmanager
def started(folder, line, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*MIZMAZE, *line.split()], cwd=folder, **pipes, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(ready, process):
    deadline = time.monotonic() + PATIENCE
    while not ready():
        assert process.poll() is None and time.monotonic() < deadline
        time.sleep(0.005)


@pytest.mark.parametrize(
    ("line", "sign", "number"),
    [
        ("generate --size 50000 -a eller -o a.zarr", ".*/c/0/0", signal.SIGHUP),
        ("generate --size 2000 --ends -o a.json -o a.svg", ".a.svg*", signal.SIGTERM),
        ("dataset --count 9000000 --workers 2 -o a.zarr", ".*/steps", signal.SIGINT),
    ],
)
@pytest.mark.thorough
def test_no_draft_and_no_worker_is_left(tmp_path, line, sign, number):
    with started(tmp_path, line) as process:
        wait_until(lambda: any(tmp_path.glob(sign)), process)
        family = psutil.Process(process.pid).children()
        process.send_signal(number)
        said = process.communicate(timeout=PATIENCE)[1].decode().splitlines()
    assert (process.returncode, os.listdir(tmp_path)) == (128 + number, [])
    assert [line for line in said if not line.startswith("seed")] == []
    alive = psutil.wait_procs(family, timeout=0)[1]  # They held the pipe, so they have ended.
    assert not any(each.is_running() and each.num_threads() > 1 for each in alive)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("library", ["_multiarray_umath", "llvmlite"])
def test_ctrl_c_while_starting_or_walking(tmp_path, library):
    with started(tmp_path, "generate --size 1x600000 -a wilson --seed 1") as process:
        maps = f"/proc/{process.pid}/maps"
        wait_until(lambda: library in open(maps).read(), process)  # noqa: SIM115
        process.send_signal(signal.SIGINT)
        assert (*process.communicate(timeout=PATIENCE), process.returncode) == (b"", b"", 130)


def test_a_stream_into_a_full_pipe_is_closed_whole(tmp_path):
    env = os.environ | {"PYTHONUNBUFFERED": "1"}
    with started(tmp_path, "stream --width 40", env=env, bufsize=0) as process:
        first = process.stdout.read(1)
        for number in signal.SIGSTOP, signal.SIGCONT, signal.SIGINT:
            time.sleep(0.3)
            process.send_signal(number)
        rest = process.communicate(timeout=PATIENCE)[0]
    assert (process.returncode, mizmaze.loads(first + rest).inspect().perfect) == (0, True)


def test_a_stream_to_a_file_is_kept_after_ctrl_c(tmp_path):
    with started(tmp_path, "stream --width 5 -o a.txt") as process:
        wait_until(lambda: any(tmp_path.glob(".a.txt*")), process)
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == 0
    assert mizmaze.load(tmp_path / "a.txt").inspect().perfect


@pytest.mark.parametrize("algorithm", ["wilson", "aldous-broder"])
def test_a_random_walk_comes_back_to_python_often(algorithm):
    from mizmaze.make import make
    from mizmaze.recipe import Recipe

    def stop(*news):
        heard.append(news)
        if len(heard) == 3:
            raise KeyboardInterrupt

    heard = []
    with pytest.raises(KeyboardInterrupt):
        make(Recipe.of(1, 100_000, algorithm=algorithm, seed=1), stop)


def test_the_library_finishes_a_shielded_step_before_it_stops():
    done = []
    with pytest.raises(KeyboardInterrupt), interrupts.shielded():
        signal.raise_signal(signal.SIGINT)
        done.append(True)
    assert done
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
