import itertools
import json
import signal
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from checks import tiles_are_perfect

import mizmaze
from mizmaze import Stream, generate, stream

STREAM = [sys.executable, "-m", "mizmaze", "stream", "--width", "40", "--seed", "3"]


@pytest.mark.parametrize("width", [1, 2, 13])
@pytest.mark.parametrize("height", [1, 2, 30])
def test_finished_at_any_time_it_is_the_maze_that_generate_makes(width, height, both_ways):
    rows = stream(width, seed=5)
    tiles = Stream.to_maze([*itertools.islice(rows, height - 1), rows.finish()]).to_array()
    assert tiles_are_perfect(tiles)
    assert (tiles == generate(width, height, algorithm="eller", seed=5).to_array()).all()
    assert list(rows) == []
    with pytest.raises(mizmaze.InputError, match="finished"):
        rows.finish()


@pytest.mark.parametrize("before", [0, 1, 40])
def test_a_saved_state_resumes_exactly(before):
    rows = stream(23, seed=10**30, join=0.3)
    rows.take(before)
    resumed = Stream.resume(json.loads(json.dumps(rows.state())))
    assert (resumed.take(20) == rows.take(20)).all()
    assert (resumed.finish() == rows.finish()).all()
    assert resumed.state() == rows.state()


def test_version_1_of_the_state_opens():
    state = {
        "format": "mizmaze stream",
        "version": 1,
        "seed": "1",
        "join": 0.6,
        "down": 0.4,
        "height": 5,
    }
    state |= {"finished": False, "random": [1, 2, 3, 4], "next": [3, 2, 1], "entered": [1, 0, 1]}
    assert Stream.resume(state).state() == state
    assert Stream.resume(state).finish().tolist() == [3, 8, 1]


@pytest.mark.parametrize(
    "change",
    [
        {"version": 2},
        {"next": [3, 4, 1, 2]},
        {"next": [9, 2, 3, 4]},
        {"next": [-1, 2, 3, 4]},
        {"next": [2, 2, 3, 4]},
        {"random": [1]},
        {"entered": []},
        {"seed": None},
    ],
)
def test_a_damaged_state_is_refused(change):
    state = stream(4, seed=1).state() | {"entered": [1] * 4}
    with pytest.raises(mizmaze.ReadError):
        Stream.resume(state | change)


@pytest.mark.thorough
def test_memory_does_not_grow_with_the_rows():
    rows = stream(50, seed=1)
    rows.take(100_000)
    tracemalloc.start()
    for _ in itertools.islice(rows, 20_000):
        pass
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000


def test_the_command_with_a_height(command):
    made = command("generate --algorithm eller --size 17x300 --seed 3 --down 0.2")[1]
    assert command("stream --width 17 --height 300 --seed 3 --down 0.2") == (0, made, "seed 3\n")


def test_ctrl_c_closes_the_maze():
    with subprocess.Popen(STREAM, stdout=subprocess.PIPE) as process:
        text = process.stdout.read(50_000)
        process.send_signal(signal.SIGINT)
        text += process.stdout.read()
    assert process.returncode == 0
    tiles = np.frombuffer(text, np.uint8).reshape(-1, 82)[:, :-1] == ord("#")
    assert tiles[-1].all()
    assert tiles_are_perfect(tiles)


def test_a_closed_pipe_ends_it_quietly():
    with subprocess.Popen(STREAM, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.read(1000)
        process.stdout.close()
        assert process.stderr.read() == b"seed 3\n"
    assert process.returncode == 0
