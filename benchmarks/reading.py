"""Reading and solving a picture, against Pillow with SciPy's breadth-first search.

python benchmarks/reading.py [PICTURE]

A PICTURE has a pixel to the tile and gaps at the top and bottom. By default one is made.
"""

import io
import sys
from pathlib import Path

import numpy as np
from PIL import Image
from scipy import sparse
from timing import seconds, table

import mizmaze


def made(side):
    """A maze with a gap at the top and one at the bottom, as a one-bit PNG."""
    tiles = mizmaze.generate(side, side, seed=1).to_array()
    tiles[0, 1] = tiles[-1, -2] = 0
    Image.fromarray(tiles == 0).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def with_scipy(data):
    """The steps from gap to gap, in tiles. It is told where to look, and checks nothing."""
    clear = np.asarray(Image.open(io.BytesIO(data)).convert("L")) > 127
    number = np.cumsum(clear, dtype=np.int32).reshape(clear.shape) - 1
    across, down = clear[:, :-1] & clear[:, 1:], clear[:-1] & clear[1:]
    one = np.r_[number[:, :-1][across], number[:-1][down]]
    other = np.r_[number[:, 1:][across], number[1:][down]]
    last = int(number[-1, -1])
    graph = sparse.csr_array((np.ones(len(one)), (one, other)), (last + 1, last + 1))
    _, came = sparse.csgraph.breadth_first_order(graph, 0, directed=False)
    steps = 0
    while last:
        last, steps = came[last], steps + 1
    return steps


def with_mizmaze(data):
    """The same steps: two to a cell, and one through each gap."""
    return 2 * mizmaze.loads(data).solve().steps + 2


if __name__ == "__main__":
    pictures = {name: Path(name).read_bytes() for name in sys.argv[1:]}
    rows = []
    for name, data in (pictures or {"2001x2001 pixels": made(1000)}).items():
        assert with_mizmaze(data) == with_scipy(data)
        ours, theirs = (
            seconds(lambda _, solve=solve, data=data: solve(data))
            for solve in (with_mizmaze, with_scipy)
        )
        rows.append([name, f"{ours:.3f}", f"{theirs:.3f}", f"{theirs / ours:.1f}x"])
    table(["Picture", "mizmaze, s", "Pillow and SciPy, s", "As fast"], *rows)
