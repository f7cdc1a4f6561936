"""Whole processes: start-up, cold and warm, and peak memory.

python benchmarks/processes.py [DAEDALUS]
"""

import statistics
import sys
import tempfile
from pathlib import Path

from timing import MIZMAZE, run, table

import mizmaze

PYTHON = [sys.executable, "-c"]


def median(*command, repeats=5):
    return statistics.median(run(*command).seconds for _ in range(repeats))


def start_up(daedalus, folder):
    numpy = median(*PYTHON, "import numpy", repeats=15)
    print(f"import numpy: {numpy:.2f} s\n")
    rows = []
    for side in 20, 200, 1000, 2000, 4000, 8000:
        command = [*MIZMAZE, "generate", "--size", side, "--seed", 1, "-o", folder / "a.txt"]
        # An empty cache is a first run: whatever is to be compiled is compiled then.
        caches = [{"NUMBA_CACHE_DIR": str(folder / f"{side}-{each}")} for each in range(3)]
        cold = statistics.median(run(*command, env=cache).seconds for cache in caches)
        run(*command)
        warm = median(*command, repeats=15 if side == 20 else 3)
        row = [f"{side}x{side}", f"{cold:.2f}", f"{warm:.2f}", f"{warm / numpy:.1f}"]
        if daedalus:
            script = f"fRndOld 0 MazeSize {side} {side} 3 Recursive SaveText '{folder / 'b.txt'}'"
            theirs = median(daedalus, script, repeats=3)
            row += [f"{theirs:.3f}", f"{theirs / warm:.2f}"]
        rows.append(row)
    heading = ["Backtracker to a text file", "First run, s", "Later runs, s", "× import numpy"]
    table(heading + ["Daedalus, s", "Speed × Daedalus"] * bool(daedalus), *rows)


def memory():
    rows = []
    for algorithm in mizmaze.ALGORITHMS:
        program = f"import mizmaze; mizmaze.generate({{}}, algorithm={algorithm!r}, seed=1)"
        run(*PYTHON, program.format(1000))
        small, large = (run(*PYTHON, program.format(side)).peak for side in (1000, 4000))
        rows.append([algorithm, f"{(large - small) / (4000**2 - 1000**2):.1f}"])
    table(["Algorithm", "Peak bytes for each further cell"], *rows)

    program = (
        "import mizmaze; print(mizmaze.generate(10_000, seed=1).with_solution().solution.steps)"
    )
    done = run(*PYTHON, program)
    print(f"10,000x10,000, made, given ends and solved ({int(done.output):,} steps): ", end="")
    print(f"{done.seconds:.1f} s, {done.peak / 1e6:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        start_up(sys.argv[1] if sys.argv[1:] else None, Path(name))
    memory()
