"""How a book's time grows with its count, and how steadily its puzzles get harder.

The baseline for steadiness is a book glued together from separate mazes of growing size.
"""

import io
import itertools
import statistics
import time

from simulated_solver import simulated_steps

import mizmaze
from mizmaze.solvers.measures import difficulty

COUNTS = 25, 100, 400
SEEDS = range(5)


def seconds(count):
    """CPU time."""
    began = time.process_time()
    mizmaze.make_book(io.BytesIO(), count=count, paper="letter", seed=1)
    return time.process_time() - began


def falls(figures):
    return sum(later < earlier for earlier, later in itertools.pairwise(figures))


def steadiness(name, books):
    turns = sum(len(mazes) - 1 for mazes in books)
    easier = sum(falls(map(difficulty, mazes)) for mazes in books)
    shorter = sum(falls(maze.solve().steps for maze in mazes) for mazes in books)
    climbs = [simulated_steps(mazes[-1]) / simulated_steps(mazes[0]) for mazes in books]
    print(
        f"{name}: easier on {easier} and shorter on {shorter} of {turns} page turns; the last "
        f"costs the solver {statistics.median(climbs):.0f}x the first (least {min(climbs):.0f})"
    )


def main():
    seconds(COUNTS[0])  # Loads the kernels and the font.
    times = {count: seconds(count) for count in COUNTS}
    for count, taken in times.items():
        ratio = taken / count / (times[100] / 100)
        print(f"{count} puzzles: {taken:.1f} s; for each, {ratio:.2f} times as long as among 100")

    books = [mizmaze.make_book(io.BytesIO(), count=24, seed=seed).puzzles for seed in SEEDS]
    steadiness("book", [[puzzle.maze for puzzle in puzzles] for puzzles in books])
    sides = [[round(puzzle.maze.grid.count**0.5) for puzzle in puzzles] for puzzles in books]
    glued = [
        [mizmaze.generate(side, seed=100 * seed + n) for n, side in enumerate(sorted(sides[seed]))]
        for seed in SEEDS
    ]
    steadiness("glued", glued)


if __name__ == "__main__":
    main()
