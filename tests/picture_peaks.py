"""Print the memory that each job on some pictures asked for and took, as lines of JSON.

It runs as a process of its own, since Pillow's and OpenCV's memory shows only in the resident size.
"""

import contextlib
import json
import re
import sys
from pathlib import Path

import numba

import mizmaze
from mizmaze.readers import read
from mizmaze.runtime import memory


def status(field):
    return 1024 * int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1])


def jobs(data):
    """Each job's name, the bytes that it asked for, and how far it raised the resident size."""
    done, before = [], 0

    def begin(needed, what="reading it"):
        nonlocal before
        if done:
            done[-1].append(status("VmHWM") - before)
        Path("/proc/self/clear_refs").write_text("5")  # Forget the peak so far.
        before = status("VmRSS")
        done.append([what, needed])

    def noting(needed, what, fix):
        """Steps on cells come within the steps on the picture, and have tests of their own."""
        if "picture" in fix:
            begin(needed, what)

    memory.require = noting
    with contextlib.suppress(mizmaze.MazeError):
        reading = read(data)
        if isinstance(reading.maze, mizmaze.Maze):
            begin(None, "solving on cells")  # The solvers have their own estimates.
        reading.to_png(reading.solve()[0])
    begin(None)
    return [job for job in done if job[1]]


if __name__ == "__main__":
    numba.njit(lambda: 0)()  # The budget counts the compiler apart,
    jobs(Path(sys.argv[1]).read_bytes())  # and all else that is loaded.
    for name in sys.argv[1:]:
        print(json.dumps(jobs(Path(name).read_bytes())))
