"""The maze on a book's title page and cover."""

import math
from collections.abc import Sequence

from mizmaze.book.page import Page
from mizmaze.book.puzzle_kinds import Kind
from mizmaze.book.puzzles import Maker, Puzzle
from mizmaze.book.recipe import MAX_COUNT, BookRecipe
from mizmaze.book.themes import Theme
from mizmaze.formats.document import Box
from mizmaze.recipe.fields import check_seed

_CELLS, _ROOM = 240, Box(0, 0, 500, 500)


def themed_title_maze(recipe: BookRecipe, theme: Theme) -> Puzzle:
    """Return one of the theme's outlines, which differs from one seed to the next."""
    stories = list({each.outline: each for each in theme.stories[::-1] if each.outline}.values())
    story = stories[-check_seed(recipe.seed) % len(stories)]
    kind = Kind("square", story.outline, "rounded")
    maker = Maker(BookRecipe(seed=recipe.seed), _ROOM, _ROOM, set())
    return maker.puzzle(Page(kind, max(_CELLS, 1.5 * kind.fewest), story), MAX_COUNT)


def own_title_maze(puzzles: Sequence[Puzzle]) -> Puzzle:
    """Return the puzzle that shows best from afar: one with an outline, and of a middling size."""

    def dullness(puzzle: Puzzle) -> tuple[bool, float]:
        return puzzle.maze.grid.curve is None, abs(math.log(puzzle.maze.grid.count / _CELLS))

    return min(puzzles, key=dullness)
