"""`mizmaze dataset`."""

import json
from typing import Annotated

import numpy as np
from typer import Option

from mizmaze.algorithms import ALGORITHMS
from mizmaze.cli import options
from mizmaze.cli.console import say, showing_progress
from mizmaze.recipe import parse_size

EXAMPLES = """
  mizmaze dataset --count 100000 --size 10x10 --seed 1 --split 0.8,0.1,0.1 -o mazes.npz
  mizmaze dataset --count 1000 -a wilson,prim --braid 0.2 --min-steps 12 -o mixed.zarr
"""


def command(
    count: Annotated[int, Option(metavar="N", help="How many mazes.")],
    output: Annotated[
        str,
        Option("--output", "-o", metavar="FILE", help=".npz, or .zarr for more than memory holds."),
    ],
    size: options.Size = "10x10",
    seed: options.Seed = None,
    split: Annotated[
        str | None, Option(metavar="SHARES", help="The splits' shares, such as 0.8,0.1,0.1.")
    ] = None,
    algorithm: Annotated[
        list[str] | None,
        Option(
            "--algorithm",
            "-a",
            metavar="NAMES",
            help=f"One, or several to take in turn: {', '.join(ALGORITHMS)}. By default the first.",
        ),
    ] = None,
    braid: options.Braid = 0.0,
    join: options.Join = None,
    down: options.Down = None,
    pick: options.Pick = None,
    corners: Annotated[
        bool, Option("--corners", help="Solve from corner to corner, and not between random cells.")
    ] = False,
    min_steps: Annotated[
        int, Option(metavar="N", show_default=False, help="The least length of a solution.")
    ] = 0,
    symmetry: Annotated[
        bool, Option("--symmetry", help="Count rotations and reflections as the same layout.")
    ] = False,
    patience: Annotated[
        int | None,
        Option(
            metavar="N",
            help="Give up after this many rejections in a row (100,000; fewer past 1,000 cells).",
        ),
    ] = None,
    compress: Annotated[bool, Option("--compress", help="Compress the .npz file.")] = False,
    workers: options.Workers = 1,
) -> None:
    """Make many distinct, solved mazes as arrays."""
    from mizmaze.dataset import make_dataset
    from mizmaze.dataset.plan import parse_split

    names = [name.strip() for names in algorithm or ["backtracker"] for name in names.split(",")]
    shares = [1.0] if split is None else parse_split(split)
    with showing_progress("making mazes") as progress:
        data = make_dataset(
            count,
            *parse_size(str(size)),
            seed=seed,
            algorithm=names,
            braid=braid,
            join=join,
            down=down,
            pick=pick,
            corners=corners,
            min_steps=min_steps,
            split=shares,
            symmetry=symmetry,
            patience=patience,
            output=output,
            compress=compress,
            workers=workers,
            progress=progress,
        )
    splits = data["split"][:]
    sizes = " + ".join(f"{np.count_nonzero(splits == each):,}" for each in range(len(shares)))
    say(f"kept {sizes} of {data['candidates'][-1] + 1:,} candidates")
    say(f"seed {json.loads(str(data['recipe']))['seed']}")
