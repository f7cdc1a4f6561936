"""A book's puzzles: all different, each with real choices, and with its ends far apart."""

import copy
import dataclasses
import math
from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from mizmaze.book.geometry import PageGeometry
from mizmaze.book.page import Page
from mizmaze.book.recipe import BookRecipe
from mizmaze.book.scenes import cells_with_clearings, scene_grid
from mizmaze.book.themes import Story
from mizmaze.carvers import ALGORITHMS
from mizmaze.carvers.puzzle import CHOICE, wrong_turns
from mizmaze.drawing.paper import MM, paper_size
from mizmaze.errors import InputError
from mizmaze.grids import Grid
from mizmaze.grids.entrances import DOWN, Entrances
from mizmaze.grids.geometry import lengths
from mizmaze.make import check_fits, flat_grid, lay_out, make_on
from mizmaze.make.outline import masked_grid
from mizmaze.maze import Maze, Opening
from mizmaze.outlines.shapes import SHAPES, is_file
from mizmaze.recipe import Recipe
from mizmaze.recipe.fields import check_seed
from mizmaze.recipe.levels import cell_width, level_of, number_of
from mizmaze.runtime.random import Random, draw, source
from mizmaze.solvers.measures.effort import Effort, effort_of

_TO_A_CELL = 0.7  # The usual difficulty of a puzzle, for each of its cells.
_TRIES = 8  # For a classic algorithm. The puzzle algorithm compares designs of its own.
_MOST_CANDIDATES = 300  # If none of so many will do, the grid has few others.
_CHOICES = 2
_WEAVE = 0.7
_LEAST_SIDE = 9  # In cells, that a maze round a picture needs with its arrows.
_KEPT = "outline", "mosaic"  # What a grid caches that is small for the time that it takes.
_OPENED = {"braid", "rooms", "dungeon"}  # They would cut short a designed route.
STARS = 5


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


def stars_of(puzzles: Sequence[Puzzle]) -> list[int]:
    """Return each puzzle's stars: by its rank in the book or, if all are alike, by its level."""
    asked, *others = {puzzle.maze.recipe.get("difficulty") for puzzle in puzzles}
    if asked and not others:  # Children compare their names' sheets.
        return [(number_of(asked) + 1) // 2] * len(puzzles)
    figures = np.array([puzzle.difficulty for puzzle in puzzles])
    if figures.max() < 2 * figures.min() or len(puzzles) == 1:
        return [min((puzzle.level + 1) // 2, STARS) for puzzle in puzzles]
    ranks = np.searchsorted(np.sort(figures), figures)
    return [min(1 + STARS * int(rank) // max(ranks.max(), 1), STARS) for rank in ranks]


def detached(maze: Maze) -> Maze:
    """Return the maze on a copy of its grid, without the large tables that it has cached."""
    kept = {name: each for name, each in vars(maze.grid).items() if name in _KEPT}
    grid, kept = copy.deepcopy((maze.grid, kept))  # A copied curve drops its tables too.
    vars(grid).update(kept)
    return dataclasses.replace(maze, grid=grid)


def identity(maze: Maze) -> Hashable:
    """Return what two puzzles share if their walls are the same, whatever their ends and looks."""
    return maze.grid.name, maze.grid.size, maze.passages.tobytes()


class Maker:
    """Makes puzzles that are unlike any that it has `seen`, and adds them to those."""

    def __init__(self, recipe: BookRecipe, geometry: PageGeometry, seen: set[Hashable]) -> None:
        self._recipe, self._seen, slot = recipe, seen, geometry.puzzle_slots(1)[0]
        self._room, self._text_room = geometry.maze_room(slot), geometry.text_room(slot)
        self._whole = geometry.figure_room(slot).inset(*[4] * 4)  # For a scene with its pictures.
        self._last_doors: dict[tuple[str, str], set[Opening]] = {}  # By grid and outline.

    def puzzle(self, page: Page, place: int) -> Puzzle:
        """Return the puzzle for a page. Its place picks its random numbers."""
        if page.saved:
            maze = page.saved.with_ends()
            maze.solve()
            if identity(maze) in self._seen:
                raise InputError(f"the maze of {page.kind.shape} is excluded, or is there twice")
        else:
            recipe = self._recipe_of(page)
            flat = None if self._is_scene(page) else self._grid(page, recipe)
            if page.may_change and flat and flat.is_around:
                grid = "square" if flat.follows_curve and page.options else page.kind.grid
                kind = page.kind._replace(grid=grid, shape="rectangle")
                return self.puzzle(page._replace(kind=kind, options={}), place)
            tries = 1 if recipe.algorithm == "puzzle" else _TRIES
            good = filter(self._will_do, self._candidates(page, recipe, flat, place))
            if not (mazes := list(islice(good, tries))):
                raise InputError(
                    f"there are too few different {page.kind.shape} mazes of this size with two "
                    "real choices; ask for fewer puzzles, or for a higher level"
                )
            maze = min(mazes, key=partial(_miss, page))
        self._seen.add(identity(maze))
        self._last_doors[page.kind[:2]] = set(maze.doors)
        look = "rounded" if page.kind.look == "weave" else page.kind.look
        return Puzzle(detached(maze), page.kind.shape, _effort(maze).difficulty, look, page.story)

    def _will_do(self, maze: Maze) -> bool:
        if identity(maze) in self._seen:
            return False
        if maze.reveals or maze.is_game_level or maze.recipe.keys() & _OPENED:
            return True  # Their turns are not the book's to design.
        way = maze.cells_on(maze.solve())
        return wrong_turns(maze.grid, maze.passages, way, CHOICE) >= _CHOICES

    def _is_scene(self, page: Page) -> bool:
        return page.is_scene and not ALGORITHMS[self._recipe.algorithm].needs_rows

    def _recipe_of(self, page: Page) -> Recipe:
        book, kind, given = self._recipe, page.kind, page.options
        hides, loops = given.keys() & {"reveal", "reveal_text"}, given.keys() & _OPENED
        algorithm = "backtracker" if loops and book.algorithm == "puzzle" else book.algorithm
        is_shape = kind.shape in SHAPES and kind.shape != kind.layout_class.shape
        options: dict[str, Any] = {
            "algorithm": "puzzle" if hides else algorithm,
            "grid": kind.grid,
            "shape": kind.shape if is_shape else None,
            "mask": kind.shape if is_file(kind.shape) else None,
            "text": page.text,
            "font": book.font if page.text or "reveal_text" in given else None,
            "weave": _WEAVE * (kind.look == "weave"),
            "difficulty": page.level,
            "trail": page.trail,
        }
        return Recipe(**options | dict(given))

    def _grid(self, page: Page, recipe: Recipe) -> Grid:
        """Return a page's flat grid. A picture or a text has the passages of its level."""
        if page.kind.is_drawn or (recipe.masked and page.options):
            area = math.prod(paper_size(self._recipe.paper)) / MM**2 / self._recipe.per_page
            pitch = max(cell_width(recipe.difficulty, area) * MM, page.kind.least_pitch)
            room = self._whole.width, (self._text_room if page.text else self._room).height
            return masked_grid(recipe, check_fits, (np.array([room]) / pitch).clip(min=_LEAST_SIDE))
        if recipe.size or recipe.hides or _picks_ends(recipe):
            return flat_grid(recipe)
        return page.kind.fitted(max(page.cells, recipe.trail_cells), self._room)

    def _candidates(
        self, page: Page, recipe: Recipe, flat: Grid | None, place: int
    ) -> Iterator[Maze]:
        """Yield mazes for a page, or scenes if it has no grid. Plain ones start at the top."""
        kind, rng = page.kind, source(check_seed(self._recipe.seed), "puzzle", place)
        cells = cells_with_clearings(max(page.cells, recipe.trail_cells))
        lattice = flat or kind.fitted(cells, self._whole, filling=True)
        is_plain = flat and not (flat.own_ends or _picks_ends(recipe))
        entrances = Entrances(lattice) if is_plain else None
        for attempt in range(_MOST_CANDIDATES):
            grid, doors = lattice, _doors(entrances, rng) if entrances else ()
            if not flat:
                grid, doors = scene_grid(lattice, len(page.story.scenery), rng)
            if flat and attempt < _TRIES and self._last_doors.get(kind[:2], set()) & {*doors}:
                continue  # Small mazes with the same door look like twins.
            start, finish = [_position(grid, cell) for cell, _ in doors] or (None, None)
            one = recipe.replace(
                seed=draw(rng, 10**10),
                difficulty=recipe.difficulty if recipe.algorithm == "puzzle" else None,
                start=start,
                finish=finish,
            )
            maze = make_on(lay_out(one, grid), one)
            if doors:
                yield dataclasses.replace(maze, doors=doors, start=start, finishes=(finish or (),))
            else:
                yield maze.with_ends()


def _picks_ends(recipe: Recipe) -> bool:
    """Whether a maze is sized and given its ends as `generate` does it, and not by the book."""
    return bool(recipe.kind.adds - {"crossings"}) or recipe.is_game_level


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
