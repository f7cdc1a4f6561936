"""Mazes larger than memory. Takes a quarter of an hour, and 4 GB of disk in the temporary folder.

python benchmarks/large.py [SIDE]
"""

import json
import sys
import tempfile
from pathlib import Path

from timing import MIZMAZE, run, seconds, table

import mizmaze

SIDE = int(sys.argv[1]) if sys.argv[1:] else 50_000
BUDGET = "--memory", "512M"

# What `generate` does, with a clock between the carving and the writing.
CARVE_THEN_WRITE = """
import sys, time
from pathlib import Path
from mizmaze import formats
from mizmaze.runtime import memory
from mizmaze.drawing import Style
from mizmaze.large.making import made_tiles
from mizmaze.recipe import Recipe
side, path, began = int(sys.argv[1]), sys.argv[2], time.perf_counter()
with memory.within("512M"), made_tiles(Recipe.of(side, seed=1), Path(path + ".work")) as tiles:
    print(time.perf_counter() - began, Path(path + ".work").stat().st_size)
    formats.save_tiles(tiles, path, Style())
"""


def row(work, done, cells):
    return [
        work,
        f"{done.seconds:.0f}",
        f"{cells / done.seconds / 1e6:.0f}",
        f"{done.peak / 2**20:.0f}",
    ]


def main(folder):
    rows = []
    for height in 1000, 1000, 4 * SIDE**2 // 100_000:
        line = f"stream --width 100000 --height {height} --seed 1 > /dev/null"
        done = run("sh", "-c", f'exec "$@" {line}', "sh", *MIZMAZE)
        rows.append(row(f"Eller's, 100,000x{height:,}, as text", done, 100_000 * height))
    del rows[0]  # That run may have compiled.

    in_memory = 4000**2 / seconds(lambda seed: mizmaze.generate(4000, seed=seed))
    path, cells = folder / "maze.zarr", SIDE**2
    made = run(sys.executable, "-c", CARVE_THEN_WRITE, SIDE, path)
    carving, work_size = map(float, made.output.split())
    inspected = run(*MIZMAZE, "inspect", path, "--json", *BUDGET)
    ends = "--start", "0,0", "--finish", f"{SIDE - 1},{SIDE - 1}"
    solved = run(*MIZMAZE, "solve", path, *ends, "--json", "--no-path", *BUDGET)
    table(
        ["Work", "Seconds", "Million cells a second", "Peak MiB"],
        *rows,
        row(f"Backtracker, {SIDE:,}x{SIDE:,}, carving", made._replace(seconds=carving), cells),
        row("The same, written as Zarr too", made, cells),
        row("`inspect` of that", inspected, cells),
        row("`solve` of that, corner to corner", solved, cells),
    )
    stored = sum(each.stat().st_size for each in path.rglob("*"))
    print(f"On disk it carves at {cells / carving / in_memory:.2f} of its rate in memory.")
    print(f"Work file {work_size / 1e9:.2f} GB, Zarr {stored / 1e9:.2f} GB")
    print(
        "Perfect:",
        json.loads(inspected.output)["perfect"],
        "steps:",
        json.loads(solved.output)["steps"],
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
