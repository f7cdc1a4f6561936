"""How well `difficulty`, and the solution's length, rank 200 mazes as the simulated solver does."""

from scipy.stats import spearmanr
from simulated_solver import simulated_steps
from timing import table

import mizmaze

KINDS = [
    *({"algorithm": algorithm} for algorithm in mizmaze.ALGORITHMS),
    {"grid": "hex"},
    {"grid": "triangle"},
    {"shape": "heart"},
    {"braid": 0.5},
]


def correlations(choices):
    mazes = [mizmaze.generate(20, seed=seed, **choices).with_ends() for seed in range(200)]
    effort, measures = list(map(simulated_steps, mazes)), [maze.inspect() for maze in mazes]
    for name in "difficulty", "solution_length":
        yield f"{spearmanr(effort, [getattr(each, name) for each in measures]).statistic:.2f}"


if __name__ == "__main__":
    rows = ([" ".join(f"{k} {v}" for k, v in kind.items()), *correlations(kind)] for kind in KINDS)
    table(["200 mazes of 20x20", "Difficulty", "Solution length"], *rows)
