import contextlib
import json
import os
import pty
import re
import subprocess
import sys
from pathlib import Path

import pytest

import mizmaze
from mizmaze.cli.commands import COMMANDS

MIZMAZE = [sys.executable, "-m", "mizmaze"]


def test_the_main_job(command):
    status, out, err = command(
        "generate --size 40x25 --algorithm eller --seed 7 --solution -o maze.png -o maze.json"
    )
    maze = mizmaze.generate(40, 25, algorithm="eller", seed=7).with_solution()
    assert (status, out, err) == (0, "", "seed 7\n")
    assert mizmaze.load("maze.json") == maze
    assert Path("maze.png").read_bytes() == maze.to_bytes("png")

    way = maze.solve((3, 4), (30, 20))
    answer = json.loads(command("solve maze.json --start 3,4 --finish 30,20 --json")[1])
    assert maze.check(answer.pop("moves"), (3, 4), (30, 20)).shortest
    assert answer == {
        "steps": way.steps,
        "unit": "cell",
        "start": [3, 4],
        "finish": [30, 20],
        "path": [list(cell) for cell in way],
    }
    _, out, err = command("solve maze.json --start 3,4 --finish 30,20")
    assert out.count(".") == 2 * way.steps - 1
    assert err.startswith(f"{way.steps} steps from 3,4 to 30,20")

    found = json.loads(command("inspect maze.json --json")[1])
    assert (found["cells"], found["perfect"], found["regions"], found["loops"]) == (
        1000,
        True,
        1,
        0,
    )
    assert "perfect          yes" in command("inspect maze.json")[1]
    assert command("render maze.json --plain --format svg")[1].encode() == maze.plain().to_bytes(
        "svg"
    )


def test_a_new_seed_is_reported(command):
    _, out, err = command("generate --size 6x5")
    assert command(f"generate --size 6x5 --seed {err.split()[1]}")[1] == out


def test_no_path(command):
    Path("sealed.txt").write_text("#####\n#S#E#\n#####\n")
    status, out, err = command("solve sealed.txt")
    assert (status, out, err[:7]) == (1, "", "no path")
    assert command("render sealed.txt -o sealed.png")[0] == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("generate --size 0x5", "at least 1"),
        ("generate --size big", "WIDTHxHEIGHT"),
        ("generate --algorithm elller", "choose from backtracker"),
        ("generate --seed -1", "at least 0"),
        ("generate --seed x", "--seed"),
        ("generate --braid nan", "from 0 to 1"),
        ("generate --join 0.5", "option of eller"),
        ("generate --sise 4", "--size"),
        ("generate --grid polar --size 4x5", "rings"),
        ("generate --grid triangle --size 1x5", "width of 2"),
        ("generate --size 9000x9000 --start 9000,0 -o a.json", "outside"),
        ("generate --size 9000x9000 -o nowhere/a.png", "folder nowhere does not exist"),
        ("generate --size 9000x9000 -o a.bmp", ".png"),
        ("generate --size 3000x3000 -o a.txt -o a.svg", "too many to draw"),
        ("generate --size 900000x900000 --algorithm wilson", "backtracker or eller"),
        ("generate --size 900000000000000 --grid polar", "smaller size"),
        ("generate --size 90000000 --shape star", "smaller size"),
        ("generate --grid hex -o a.png -o a.txt", "cannot hold a hex maze"),
        ("generate --format zarr", "more than one file"),
        ("generate --cell-size 1000 --size 500 --ends -o a.txt -o a.png", "smaller cell size"),
        ("generate --paper letter -o a.png", "only for pdf"),
        ("generate --wall-tiles 2", "only for tmx"),
        ("solve nothing.json", "cannot read nothing.json"),
        ("solve", "FILE"),
        ("inspect .", "folder"),
        ("shake", "No such command"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(command, line, message):
    status, out, err = command(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert not os.listdir()


def test_users_text_cannot_steer_the_terminal(command):
    assert "\x1b" not in command("solve", "\x1b[2J\nx.json")[2]


def test_one_recipe_gives_the_same_bytes_in_any_process():
    line = "generate --size 15 --seed 9 --braid 0.3 --shape heart --solution --format json"
    outputs = {
        subprocess.check_output(
            [*MIZMAZE, *line.split()],
            env={**os.environ, "MIZMAZE_KERNELS": way, "PYTHONHASHSEED": salt},
        )
        for way, salt in [("interpreted", "1"), ("compiled", "2")]
    }
    assert len(outputs) == 1


def test_a_small_maze_loads_nothing_heavy():
    heavy = {"numba", "PIL", "rich", "scipy", "zarr", "networkx", "psutil", "pydantic"}
    program = (
        "import sys, mizmaze.cli; mizmaze.cli.run(['generate', '--ends']); print(*sys.modules)"
    )
    assert not heavy & set(
        subprocess.check_output([sys.executable, "-c", program], text=True).split()
    )


def test_a_pipe_from_one_command_to_another():
    for grid in "square", "hex":
        maze = subprocess.check_output([*MIZMAZE, "generate", "--size", "7x5", "--grid", grid])
        found = json.loads(
            subprocess.check_output([*MIZMAZE, "inspect", "-", "--json"], input=maze)
        )
        assert (found["grid"], found["cells"], found["perfect"]) == (grid, 35, True)


@pytest.mark.parametrize("grid", ["square", "hex", "triangle", "polar", "hex --size 19x10"])
def test_a_terminal_gets_a_colored_maze_that_fits(grid):
    ours, theirs = pty.openpty()
    env = {**os.environ, "COLUMNS": "60", "LINES": "20", "NO_COLOR": ""}
    with subprocess.Popen(
        [*MIZMAZE, "generate", "--solution", "--grid", *grid.split()], stdout=theirs, env=env
    ):
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError):  # Raised when the other end closes.
            while part := os.read(ours, 9999):
                shown += part
    lines = re.sub("\x1b.*?m", "", shown.decode()).splitlines()
    assert b"\x1b[1;32mS" in shown
    assert 12 < len(lines) <= 18
    assert max(map(len, lines)) <= 60


def test_the_help_lists_every_command(command):
    assert set(re.findall(r"(?m)^  ([a-z]+)  ", command("--help")[1])) == set(COMMANDS)
