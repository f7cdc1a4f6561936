"""Measure a job's peak memory against what it said it would need. For Linux only.

Run as a script, it takes jobs as JSON and runs each in a fork of one warm process.
"""

import ctypes
import gc
import json
import os
import re
import sys
from pathlib import Path

import numba

from mizmaze.cli import run
from mizmaze.runtime import memory


def resident(field="VmRSS"):
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) << 10


def measure(line):
    """The status, the peak above the start, and the most that any estimate allowed for."""
    promises, fits = [0], memory.fits

    def noting(needed):
        promises.append(resident() - before + needed)
        return fits(needed)

    memory.fits = noting
    ctypes.CDLL(None).malloc_trim(0)  # Or the job would reuse what the warming up freed.
    before = resident()
    Path("/proc/self/clear_refs").write_text("5")
    status = run(line.split())
    return status, resident("VmHWM") - before, max(promises)


def in_fork(work, *args):
    answer, theirs = os.pipe()
    if not (child := os.fork()):
        os.write(theirs, json.dumps(work(*args)).encode())
        os._exit(0)
    os.close(theirs)
    os.waitpid(child, 0)
    return json.loads(os.read(answer, 1000))


if __name__ == "__main__":
    warm_ups, lines = json.loads(sys.argv[1])
    results, sys.stdout = sys.stdout, open(os.devnull, "w")  # noqa: SIM115
    numba.njit(lambda: 0)()  # A job may have to compile, and no estimate counts the compiler.
    for each in warm_ups:
        run(each.split())
    gc.collect()
    for each in lines:
        in_fork(measure, each)  # This leaves its kernels in the cache, however cold that was.
        print(json.dumps(in_fork(measure, each)), file=results, flush=True)
