"""What an outline costs: a sheet beside an earlier version's, and how the time grows with size.

Usage: python benchmarks/outlines.py PATH/TO/OTHER/src
"""

import os
import resource
import subprocess
import sys
import tempfile
from statistics import median

from timing import seconds, table

import mizmaze

SHEETS = "--shape cat", "--shape t-rex", "--shape rocket", "--text Emma"


def command(options, seed, source=None):
    """The processor time of a whole command that writes a medium sheet."""
    environment = os.environ | ({"PYTHONPATH": source} if source else {})
    line = f"-m mizmaze generate {options} --difficulty medium --seed {seed} -o sheet.pdf"
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            [sys.executable, *line.split()],
            cwd=folder,
            env=environment,
            check=True,
            capture_output=True,
        )
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def drawing(side, shape):
    return seconds(lambda seed: mizmaze.generate(side, shape=shape, seed=seed).grid.layout, 3)


if __name__ == "__main__":
    other = os.path.abspath(sys.argv[1])
    rows = [
        [each, f"{median(command(each, n) / command(each, n, other) for n in range(7)):.2f}"]
        for each in SHEETS
    ]
    table(["A medium sheet", "Time × the other version's"], *rows)
    rows = [
        [f"{side}x{side}", *(f"{drawing(side, each):.2f}" for each in ("heart", "cat"))]
        for side in (125, 250, 500, 1000)
    ]
    table(["Seconds to make and lay out", "heart", "cat"], *rows)
