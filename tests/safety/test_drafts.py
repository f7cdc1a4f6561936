"""Drafts: none outlives its writer for long, and no one removes those of a live writer."""

import contextlib
import os
import signal
import subprocess
import sys

import psutil
import pytest

from mizmaze import generate
from mizmaze.runtime import files

WRITER = """
import os, sys
from mizmaze.runtime import files, interrupts

{}
with files.replacing_folder("b.zarr") as folder, files.replacing("a.json") as file:
    (folder / "part").touch()
    print(flush=True)
    sys.stdin.read()
"""

AS_ON_WINDOWS = """
def remove(path, remove=os.remove):
    if not file.closed:
        raise PermissionError
    remove(path)

os.remove = remove
interrupts.exit_on_signals()
"""


@contextlib.contextmanager
def writing(folder, setup=""):
    """Yield a process that has drafts of a file and a folder, until its input is closed."""
    line = [sys.executable, "-c", WRITER.format(setup)]
    with subprocess.Popen(line, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdout.readline()
        yield child


@pytest.mark.parametrize("name", ["a.json", "b.zarr"])
def test_a_rerun_removes_a_killed_writers_drafts_and_no_others(tmp_path, name):
    with writing(tmp_path) as alive:
        kept = os.listdir(tmp_path)
        with writing(tmp_path) as killed:
            killed.kill()
        assert len(os.listdir(tmp_path)) == 4
        generate(3, seed=1).save(tmp_path / name)
        assert sorted(os.listdir(tmp_path)) == sorted([*kept, name])
    assert (alive.returncode, sorted(os.listdir(tmp_path))) == (0, ["a.json", "b.zarr"])


@pytest.mark.skipif(not hasattr(os, "waitid"), reason="needs a zombie")
def test_a_killed_writer_need_not_have_been_waited_for(tmp_path):
    with writing(tmp_path) as killed:
        killed.kill()
        os.waitid(os.P_PID, killed.pid, os.WEXITED | os.WNOWAIT)
        assert psutil.pid_exists(killed.pid)
        generate(3, seed=1).save(tmp_path / "a.json")
    assert os.listdir(tmp_path) == ["a.json"]


def test_the_drafts_of_another_machine_are_kept(tmp_path):
    with writing(tmp_path, "import socket; socket.gethostname = lambda: 'elsewhere'") as unseen:
        unseen.kill()
    generate(3, seed=1).save(tmp_path / "a.json")
    assert len(os.listdir(tmp_path)) == 3


def test_a_draft_that_is_being_read_is_kept(tmp_path):
    with writing(tmp_path) as killed:
        killed.kill()
    [draft] = tmp_path.glob(".a.json*")
    with files.protecting(draft):
        generate(3, seed=1).save(tmp_path / "a.json")
    assert sorted(os.listdir(tmp_path)) == [draft.name, "a.json"]


def test_a_large_folder_is_not_searched_at_every_write(tmp_path, monkeypatch):
    searches = []
    monkeypatch.setattr(os, "listdir", lambda folder: searches.append(folder) or ["a"] * 1000)
    for _ in range(20):
        files.remove_drafts(tmp_path / "a.json")
    assert len(searches) == 2


def test_a_signal_is_heard_after_an_event_loop_has_taken_the_wakeups(tmp_path):
    """On Windows, asyncio does that for each new loop, such as Zarr's."""
    with writing(tmp_path, AS_ON_WINDOWS + "import signal; signal.set_wakeup_fd(-1)") as child:
        child.send_signal(signal.SIGTERM)
        assert (child.wait(60), os.listdir(tmp_path)) == (128 + signal.SIGTERM, [])


def test_a_signal_closes_a_draft_before_it_removes_it(tmp_path):
    with writing(tmp_path, AS_ON_WINDOWS) as child:
        child.send_signal(signal.SIGTERM)
        assert (child.wait(), os.listdir(tmp_path)) == (128 + signal.SIGTERM, [])
