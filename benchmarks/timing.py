"""What the benchmarks share: timing a call, and running a whole process."""

import os
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

MIZMAZE = [sys.executable, "-m", "mizmaze"]

# A process's peak starts from its parent's, so a small one does the starting.
_LAUNCHER = """
import os, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print("", status, time.perf_counter() - began, usage.ru_maxrss, file=sys.stderr)
"""


class Run(NamedTuple):
    seconds: float
    peak: int  # Resident bytes.
    output: str


def seconds(work, repeats=5):
    """The median time of `work(seed)` for the seeds from 1, after one call to warm it up."""
    work(0)
    return statistics.median(once(work, seed) for seed in range(1, repeats + 1))


def once(work, *args):
    """The time of one call."""
    began = time.perf_counter()
    work(*args)
    return time.perf_counter() - began


def run(*command, env=None):
    """Run a process to its end."""
    result = subprocess.run(
        [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        env={**os.environ, **(env or {})},
        text=True,
    )
    status, took, peak = result.stderr.split()[-3:]
    if int(status):
        raise RuntimeError(f"{command} failed: {result.stderr}")
    return Run(float(took), int(peak) * (1 if sys.platform == "darwin" else 1024), result.stdout)


def table(*rows):
    """Print rows as Markdown, the first being the heading."""
    for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]]:
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)
