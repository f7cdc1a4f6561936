"""The maze on the title page and the cover of a book that has no hero."""

import math
from collections.abc import Sequence

from mizmaze.book.puzzles import Puzzle

_CELLS = 240


def own_title_maze(puzzles: Sequence[Puzzle]) -> Puzzle:
    """Return the puzzle that shows best from afar: one with an outline, and of a middling size."""

    def dullness(puzzle: Puzzle) -> tuple[bool, float]:
        return puzzle.maze.grid.curve is None, abs(math.log(puzzle.maze.grid.count / _CELLS))

    return min(puzzles, key=dullness)
