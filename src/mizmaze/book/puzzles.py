"""A book's puzzles: all different, each with real choices, and with its ends far apart."""

import dataclasses
import math
from collections.abc import Hashable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from mizmaze.book.page import Page
from mizmaze.book.recipe import BookRecipe
from mizmaze.book.themes import Story
from mizmaze.carvers.puzzle import CHOICE, wrong_turns
from mizmaze.drawing.paper import MM
from mizmaze.errors import InputError
from mizmaze.formats.document import Box
from mizmaze.grids import Grid
from mizmaze.grids.entrances import DOWN, Entrances
from mizmaze.grids.geometry import lengths
from mizmaze.make import check_fits, lay_out, make_on
from mizmaze.make.outline import masked_grid
from mizmaze.maze import Maze, Opening
from mizmaze.outlines.shapes import SHAPES
from mizmaze.recipe import Recipe
from mizmaze.recipe.fields import check_seed
from mizmaze.recipe.labels import labels_of
from mizmaze.recipe.levels import LEVELS, level_of
from mizmaze.runtime.random import Random, draw, source
from mizmaze.solvers.measures.effort import Effort, effort_of

_TO_A_CELL = 0.7  # The usual difficulty of a puzzle, for each of its cells.
_TRIES = 8  # For a classic algorithm. The puzzle algorithm compares designs of its own.
_MOST_CANDIDATES = 300  # If none of so many will do, the grid has few others.
_CHOICES = 2
_WEAVE = 0.7


class Puzzle(NamedTuple):
    """A maze with its ends, and with no solution in it."""

    maze: Maze
    shape: str
    difficulty: float
    look: str = "lines"
    story: Story = Story()

    @property
    def level(self) -> int:
        """The level whose mazes are usually about this difficult."""
        return max(round(level_of(max(self.difficulty, 1) / _TO_A_CELL)), 1)


def identity(maze: Maze) -> Hashable:
    """Return what two puzzles share if their walls are the same, whatever their ends and looks."""
    return maze.grid.name, maze.grid.size, maze.passages.tobytes()


class Maker:
    """Makes puzzles that are unlike any that it has `seen`, and adds them to those."""

    def __init__(self, recipe: BookRecipe, room: Box, text_room: Box, seen: set[Hashable]) -> None:
        self._recipe, self._room, self._text_room, self._seen = recipe, room, text_room, seen
        self._last_doors: dict[tuple[str, str], set[Opening]] = {}  # By grid and outline.

    def puzzle(self, page: Page, place: int) -> Puzzle:
        """Return the puzzle for a page. Its place picks its random numbers."""
        if page.saved:
            maze = page.saved.with_ends()
            maze.solve()
            if identity(maze) in self._seen:
                raise InputError(f"the maze of {page.kind.shape} is excluded, or is there twice")
        else:
            tries = 1 if self._recipe.algorithm == "puzzle" else _TRIES
            good = filter(self._will_do, self._candidates(page, place))
            if not (mazes := list(islice(good, tries))):
                raise InputError(
                    f"there are too few different {page.kind.shape} mazes of this size with two "
                    "real choices; ask for fewer puzzles, or for a higher level"
                )
            maze = min(mazes, key=partial(_miss, page))
        self._seen.add(identity(maze))
        self._last_doors[page.kind[:2]] = set(maze.doors)
        look = "rounded" if page.kind.look == "weave" else page.kind.look
        return Puzzle(maze, page.kind.shape, _effort(maze).difficulty, look, page.story)

    def _will_do(self, maze: Maze) -> bool:
        if identity(maze) in self._seen:
            return False
        way = maze.cells_on(maze.solve())
        return wrong_turns(maze.grid, maze.passages, way, CHOICE) >= _CHOICES

    def _candidates(self, page: Page, place: int) -> Iterator[Maze]:
        """Yield mazes for a page. Text is entered at its first letter, and others at the top."""
        book, room, kind = self._recipe, self._room, page.kind
        level = min(max(round(level_of(page.cells)), 1), LEVELS)
        recipe = Recipe(
            algorithm=book.algorithm,
            grid=kind.grid,
            shape=kind.shape
            if kind.shape in SHAPES and kind.shape != kind.layout_class.shape
            else None,
            text=page.text,
            font=book.font if page.text else None,
            weave=_WEAVE * (kind.look == "weave"),
            difficulty=level,
            trail=page.trail,
        )
        if page.text:
            millimeters = np.array([self._text_room.width, self._text_room.height]) / MM
            flat = masked_grid(recipe, check_fits, millimeters.clip(min=10))
        else:
            flat = kind.fitted(max(page.cells, 10 * len(labels_of(page.trail or ""))), room)
        rng = source(check_seed(book.seed), "puzzle", place)
        entrances = Entrances(flat)
        for attempt in range(_MOST_CANDIDATES):
            doors = () if page.text else _doors(entrances, rng)
            if attempt < _TRIES and self._last_doors.get(kind[:2], set()).intersection(doors):
                continue  # Small mazes with the same door look like twins.
            start, finish = [_position(flat, cell) for cell, _ in doors] or (None, None)
            one = recipe.replace(
                seed=draw(rng, 10**10),
                difficulty=level if book.algorithm == "puzzle" else None,
                start=start,
                finish=finish,
            )
            maze = make_on(lay_out(one, flat), one)
            if doors:
                yield dataclasses.replace(maze, doors=doors, start=start, finishes=(finish or (),))
            else:
                yield maze.with_ends()


def _position(grid: Grid, cell: int) -> tuple[int, ...]:
    return tuple(map(int, grid.positions(cell)))


def _doors(entrances: Entrances, rng: Random) -> tuple[Opening, ...]:
    """Return one side that faces up and one that faces down: the farthest apart of a few pairs."""
    facing = (entrances.facing(way * DOWN) for way in (-1, 1))
    pairs = np.array([each[[draw(rng, len(each)) for _ in range(3)]] for each in facing])
    best = pairs[:, lengths(np.subtract(*entrances.middles[pairs])).round(6).argmax()]
    return tuple(zip(entrances.cells[best].tolist(), entrances.sides[best].tolist(), strict=True))


def _miss(page: Page, maze: Maze) -> float:
    """How far a maze is from the difficulty of its place. Sorting then keeps the planned mix."""
    return abs(math.log(_effort(maze).difficulty / (_TO_A_CELL * page.cells)))


def _effort(maze: Maze) -> Effort:
    effort = effort_of(maze)
    assert effort is not None  # Every puzzle has been solved.
    return effort
