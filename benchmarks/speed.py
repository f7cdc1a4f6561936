"""Carving and solving on one core, warm, by processor time, in turns with Daedalus.

python benchmarks/speed.py DAEDALUS
"""

import argparse
import io
import statistics
import tempfile
from pathlib import Path

import numpy as np
from daedalus import SCRIPTS, Daedalus
from PIL import Image
from scipy import sparse
from scipy.sparse.csgraph import minimum_spanning_tree
from timing import cpu, ratio, seconds, table

import mizmaze
from mizmaze import carvers
from mizmaze.make import lay_out
from mizmaze.recipe import Recipe
from mizmaze.runtime.random import source

SIDE, LARGER = 2000, 6325  # The second has ten times the cells.
SEEDS = range(1, 8)
SOLVING = "shortest path"


def scipy_tree(seed):
    cells = np.arange(SIDE * SIDE).reshape(SIDE, SIDE)
    one = np.r_[cells[:, :-1].ravel(), cells[:-1].ravel()]
    other = np.r_[cells[:, 1:].ravel(), cells[1:].ravel()]
    weights = np.random.default_rng(seed).random(len(one)) + 1
    graph = sparse.csr_array((weights, (one, other)), shape=(cells.size, cells.size))
    return cpu(minimum_spanning_tree, graph)


def our_time(name, side, seed):
    if name == SOLVING:
        return cpu(mizmaze.generate(side, seed=seed).solve, (0, 0), (side - 1, side - 1))
    return cpu(lambda: mizmaze.generate(side, algorithm=name, seed=seed))


def its_time(name, side, seed, peer):
    if name == SOLVING:
        return peer.extra(side, seed, "Shortest", "Recursive")
    return peer.extra(side, seed, SCRIPTS[name])


def rate(side, times):
    millions = side**2 / statistics.median(times) / 1e6
    return f"{millions:.{int(millions < 10)}f}"


def rates(peer):
    """The two programs take turns, seed by seed, so that both meet the same conditions."""
    print(f"SciPy's minimum spanning tree: {rate(SIDE, [scipy_tree(1)])} million cells a second\n")
    rows = []
    for name in [*SCRIPTS, SOLVING]:
        side, tenfold = (1000, 3162) if name == "aldous-broder" else (SIDE, LARGER)
        our_time(name, side, 0)
        turns = [(our_time(name, side, seed), its_time(name, side, seed, peer)) for seed in SEEDS]
        ours, theirs = zip(*turns, strict=True)
        textures = ""
        if name in SCRIPTS:
            own = mizmaze.generate(300, algorithm=name, seed=1).inspect().dead_ends / 300**2
            textures = f"{own:.1%} / {peer.dead_ends(SCRIPTS[name]):.1%}"
        large = rate(tenfold, [our_time(name, tenfold, 1)])
        rows.append(
            [name, rate(side, ours), rate(side, theirs), ratio(theirs, ours), large, textures]
        )
    heading = "Work", "Rate", "Daedalus's", "Speed × Daedalus", "Rate, 10× cells"
    table([*heading, "Dead ends, ours / its"], *rows)


def other_grids():
    def per_cell(**choices):
        grid = lay_out(Recipe.of(500, 500, **choices))

        def carve(seed):
            carvers.carve("backtracker", carvers.Carving(grid, grid.blank(), source(seed, "carve")))

        whole = seconds(lambda seed: mizmaze.generate(500, seed=seed, **choices), 9)
        return np.array([seconds(carve, 9), whole]) / grid.count

    plain = per_cell()
    kinds = {"hex": {"grid": "hex"}, "triangle": {"grid": "triangle"}}
    rows = [[name, *(per_cell(**choices) / plain).round(1)] for name, choices in kinds.items()]
    table(["500x500, time per cell × plain square's", "Carving", "With laying out the grid"], *rows)


def writing(peer, folder):
    maze = mizmaze.generate(SIDE, seed=1)
    picture = Image.open(io.BytesIO(maze.to_bytes("png", cell_size=2))).convert("1")
    save = f"SaveText '{folder / 'b.txt'}'"
    turns = [
        (
            cpu(lambda: maze.save(folder / "a.png", cell_size=2)),
            cpu(picture.save, folder / "b.png"),
            cpu(maze.save, folder / "a.txt"),
            peer.extra(SIDE, seed, save, "Binary"),
        )
        for seed in SEEDS
    ]
    png, pillow, text, theirs = zip(*turns, strict=True)
    table(
        ["Writing 2000x2000", "Seconds", "Peer", "Speed × the peer"],
        ["PNG", f"{statistics.median(png):.3f}", "Pillow, given the pixels", ratio(pillow, png)],
        ["text", f"{statistics.median(text):.3f}", "Daedalus", ratio(theirs, text)],
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("daedalus", help="the path of a Daedalus 3.5 binary")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        peer = Daedalus(args.daedalus, Path(name))
        rates(peer)
        other_grids()
        writing(peer, Path(name))


if __name__ == "__main__":
    main()
