"""The time for each cell with a weave, floors or a wrap, as a multiple of a plain square's."""

import numpy as np
from timing import seconds, table

import mizmaze
from mizmaze import carvers
from mizmaze.carvers import ANY_GRID
from mizmaze.make import lay_out
from mizmaze.recipe import Recipe
from mizmaze.runtime.random import source

CLASSIC = [name for name in ANY_GRID if name != "puzzle"]
KINDS = {
    "weave 0.5": {"width": 500, "weave": 0.5},
    "4 floors": {"width": 250, "floors": 4},
    "torus": {"width": 500, "wrap": "xy"},
}


def times(algorithm, **choices):
    grid = lay_out(Recipe.of(seed=1, **choices)).to_carve(source(1, "stairs"))

    def carve(seed):
        carvers.carve(algorithm, carvers.Carving(grid, grid.blank(), source(seed, "carve")))

    def whole(seed):
        mizmaze.generate(algorithm=algorithm, seed=seed, **choices)

    return np.array([seconds(carve, 7), seconds(whole, 7)])


def row(algorithm):
    ratios = (times(algorithm, **each) / times(algorithm, width=500) for each in KINDS.values())
    return algorithm, *("{:.1f} ({:.1f})".format(*each) for each in ratios)


if __name__ == "__main__":
    table(["Carving 250,000 cells (with laying out the grid)", *KINDS], *map(row, CLASSIC))
