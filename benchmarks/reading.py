"""Reading and solving a picture, against Pillow with SciPy.

python benchmarks/reading.py [PICTURE ...]

A PNG has a pixel to the tile and gaps at the top and bottom, and is timed against a breadth-first
search. A JPEG is a photograph, and is timed against decoding and labelling alone. By default one
of each is made.
"""

import io
import sys
from pathlib import Path

import numpy as np
from PIL import Image
from scipy import ndimage, sparse
from timing import seconds, table

import mizmaze

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from photographs import photograph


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


def labeled(data):
    """The least that any reader of a photograph does: decode it, and label its light regions."""
    gray = np.asarray(Image.open(io.BytesIO(data)).convert("L"))
    return ndimage.label(gray > gray.mean())


def solved(data):
    return mizmaze.loads(data).solve()


if __name__ == "__main__":
    pictures = {name: Path(name).read_bytes() for name in sys.argv[1:]} or {
        "2001x2001 tiles": made(1000),
        "3000x4000 photograph": photograph(1, (3000, 4000), most=30).data,
    }
    rows = []
    for name, data in pictures.items():
        is_tiles = data.startswith(b"\x89PNG")
        assert not is_tiles or with_mizmaze(data) == with_scipy(data)
        ours, theirs = (
            seconds(lambda _, work=work, data=data: work(data))
            for work in ((with_mizmaze, with_scipy) if is_tiles else (solved, labeled))
        )
        rows.append([name, f"{ours:.3f}", f"{theirs:.3f}", f"{ours / theirs:.2f}"])
    table(["Picture", "mizmaze, s", "Pillow and SciPy, s", "Ratio"], *rows)
