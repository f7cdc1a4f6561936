"""The executors, and the map over them."""

import itertools
import operator
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import mizmaze
from mizmaze.runtime import workers
from mizmaze.runtime.workers import executor, map_in_order


@pytest.mark.parametrize("count", [1, 2])
def test_results_and_errors_come_in_order(count):
    with executor(count) as pool:
        where = next(map_in_order(pool, operator.call, [os.getpid]))
        assert (where == os.getpid()) == (count == 1)
        results = map_in_order(pool, int, [*map(str, range(30)), "x"])
        assert list(itertools.islice(results, 30)) == list(range(30))
        with pytest.raises(ValueError, match="'x'"):
            next(results)


def test_only_a_few_tasks_run_ahead():
    items = itertools.count()
    with ThreadPoolExecutor(2) as pool:
        assert next(map_in_order(pool, abs, items)) == 0
    assert next(items) <= 3 * os.cpu_count() + 1


def test_workers_that_join_late_are_soon_used():
    items, widths = itertools.count(), itertools.chain([1], itertools.repeat(10))
    with ThreadPoolExecutor(2) as pool:
        workers._capacities[pool] = lambda: next(widths)
        assert list(itertools.islice(map_in_order(pool, abs, items), 3)) == [0, 1, 2]
    assert next(items) > 30


def test_a_worker_that_dies_is_reported():
    with pytest.raises(mizmaze.MazeError, match="was killed"), executor(2) as pool:
        list(map_in_order(pool, os._exit, [1]))


@pytest.mark.parametrize(
    "count, scheduler, message",
    [
        (0, None, "at least 1"),
        (1.5, None, "whole number"),
        (10**6, None, "at most"),
        (2, "tcp://127.0.0.1:1", "only one"),
        (1, "", "not a scheduler's address"),
    ],
)
def test_bad_choices_are_refused(count, scheduler, message):
    with pytest.raises(mizmaze.InputError, match=message), executor(count, scheduler):
        pass


def test_a_scheduler_that_does_not_answer(monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = "tcp://{}:{}".format(*deaf.getsockname())
        with pytest.raises(mizmaze.InputError, match="no Dask scheduler"), executor(1, address):
            pass


@pytest.mark.parametrize("form", ["http://{}:{}", "tls://{}:{}"])
def test_a_mistaken_address_gets_one_line_and_no_traceback_at_exit(form):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        words = ["-m", "mizmaze", "world", "--scheduler", form.format(*deaf.getsockname())]
        done = subprocess.run([sys.executable, *words], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "no Dask scheduler" in done.stderr


def test_without_dask(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(mizmaze.InputError, match=r"mizmaze\[dask\]"), executor(1, "tcp://"):
        pass
