"""Drawing, warm, by processor time, in turns with Matplotlib and, given one, another mizmaze.

python benchmarks/drawing.py [PYTHONPATH_OF_ANOTHER_VERSION]
"""

import io
import os
import statistics
import subprocess
import sys

from timing import cpu, ratio, table

import mizmaze

ROUNDS = 3
PICTURES = {
    "SVG, 500x500": ("svg", 500, "square"),
    "PDF, 500x500": ("pdf", 500, "square"),
    "PNG, 200x200 hex": ("png", 200, "hex"),
}
BOOKS = {
    "A book of 100 puzzles": {"count": 100},
    "An illustrated book of 60": {"count": 60, "theme": "animals"},
}


def seconds(name):
    if name in BOOKS:
        return cpu(lambda: mizmaze.make_book(io.BytesIO(), paper="letter", seed=1, **BOOKS[name]))
    suffix, side, grid = PICTURES[name]
    return cpu(mizmaze.generate(side, grid=grid, seed=1).to_bytes, suffix)


def matplotlib_seconds(name):
    """It is handed the walls already traced and joined, as one path."""
    import numpy as np
    from matplotlib.figure import Figure
    from matplotlib.patches import PathPatch
    from matplotlib.path import Path

    from mizmaze.drawing import scene

    suffix, side, grid = PICTURES[name]
    maze = mizmaze.generate(side, grid=grid, seed=1)
    frame = scene.frame(maze, style := mizmaze.Style())
    lines = scene.wall_layers(maze, style, frame.wall / frame.scale)[0].lines
    points = lines.placed(frame.scale, frame.shift).points
    figure = Figure((frame.width / 72, frame.height / 72), dpi=72)
    path = Path(points, np.where(lines.firsts, Path.MOVETO, Path.LINETO))
    figure.add_artist(PathPatch(path, fill=False, linewidth=frame.wall, transform=None))
    return cpu(lambda: figure.savefig(io.BytesIO(), format=suffix))


class Version:
    """A process that stays warm, and times what it is asked to."""

    def __init__(self, path):
        self.process = subprocess.Popen(
            [sys.executable, __file__, "--serve"],
            env=os.environ | {"PYTHONPATH": path},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def seconds(self, name):
        print(name, file=self.process.stdin, flush=True)
        return float(self.process.stdout.readline())


def main(path=None):
    other, rows = path and Version(path), []
    for name in [*PICTURES, *BOOKS]:
        rivals = [name in PICTURES and matplotlib_seconds, other and other.seconds]
        rounds = [[each and each(name) for each in [seconds, *rivals]] for _ in range(ROUNDS + 1)]
        ours, *theirs = zip(*rounds[1:], strict=True)
        ratios = [ratio(each, ours) if each[0] else "" for each in theirs]
        rows.append([name, f"{statistics.median(ours):.2f}", *ratios])
    table(["Work", "Seconds", "Speed × Matplotlib", "Speed × the other version"], *rows)


if __name__ == "__main__":
    if sys.argv[1:] == ["--serve"]:
        for line in sys.stdin:
            print(seconds(line.strip()), flush=True)
    else:
        main(*sys.argv[1:])
