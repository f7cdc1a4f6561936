"""Carve and solve numbered candidates, many to a call. Number j depends on the recipe and j alone.

A batch's flat arrays lie end to end, so that kernels can loop over mazes without Python.
"""

from typing import NamedTuple

import numpy as np

from mizmaze import carvers
from mizmaze.carvers.backtracker import dig
from mizmaze.carvers.braid import braid
from mizmaze.dataset.recipe import DatasetRecipe
from mizmaze.grids.cells import VISITED, Links
from mizmaze.grids.entrances import Entrances
from mizmaze.grids.search import GOAL, START, UNSEEN, continue_search, trace_back
from mizmaze.recipe.fields import check_seed
from mizmaze.runtime.arrays import Bytes, Ints
from mizmaze.runtime.compiler import kernel
from mizmaze.runtime.random import WORD, Random, below, source, word

_STIRS = 20  # Draws that spread a candidate's number through the whole of its generator.


class Candidates(NamedTuple):
    """Mazes with their shortest ways."""

    cells: Bytes  # A flat array in each row, with the carver's marks still in it.
    steps: Ints
    ways: Ints  # The cells of each way in turn, from its start to its finish.


def make_candidates(dataset: DatasetRecipe, numbers: Ints) -> Candidates:
    """Return the candidates with those numbers. They take the recipe's algorithms in turn."""
    grid, recipes = dataset.grid, dataset.recipes
    present = grid.cells()
    rngs = generators(check_seed(dataset.seed), numbers)
    cells = np.tile(grid.blank(), (len(numbers), 1))
    corners = int(present[0]), int(present[-1])
    designed: dict[int, tuple[int, int]] = {}  # The ends of each row that is a puzzle.

    for turn, recipe in enumerate(recipes):
        rows = np.flatnonzero(numbers % len(recipes) == turn)
        if recipe.algorithm == "backtracker":
            stack = np.empty(grid.count, np.uint8)
            _dig_each(cells.ravel(), grid.links, rngs.ravel(), stack, present, rows)
        elif dataset.keeps_ends(recipe.algorithm):
            entrances = Entrances(grid)
            for row in rows.tolist():
                designed[row] = corners if dataset.corners else entrances.pick(rngs[row])
                carving = carvers.Carving(grid, cells[row], rngs[row])
                carvers.carve(recipe.algorithm, carving, ends=designed[row])
        else:
            options = recipe.options
            for row in rows.tolist():
                carving = carvers.Carving(grid, cells[row], rngs[row])
                carvers.carve(recipe.algorithm, carving, **options)
    if dataset.braid:
        for row in range(len(numbers)):
            braid(carvers.Carving(grid, cells[row], rngs[row]), dataset.braid)

    ends = np.tile([0, grid.count - 1], (len(numbers), 1))
    if not dataset.corners and grid.count > 1:
        _draw_ends(ends, rngs.ravel(), grid.count)
    ends = present[ends]
    for row, pair in designed.items():
        ends[row] = pair
    steps, ways = np.empty(len(numbers), np.int32), np.empty(cells.size, np.int32)
    came, queue = np.empty(grid.slots, np.uint8), np.empty(grid.slots, np.int32)
    first = _solve_each(cells.ravel(), grid.links, ends, came, queue, steps, ways)
    return Candidates(cells, steps, ways[first:])


def generators(seed: int, numbers: Ints) -> Random:
    """Return a generator in each row: the seed's own, with a candidate's number stirred in."""
    rngs = np.tile(source(seed, "dataset"), (len(numbers), 1))
    rngs[:, 0] ^= (numbers & WORD).astype(np.uint32)
    rngs[:, 1] ^= (numbers >> 32).astype(np.uint32)
    _stir(rngs.ravel())
    return rngs


@kernel(cost=8)
def _stir(rngs: Random) -> None:
    for first in range(0, len(rngs), 4):
        for _ in range(_STIRS):
            word(rngs[first : first + 4])


@kernel(cost=6)
def _dig_each(
    cells: Bytes, links: Links, rngs: Random, stack: Bytes, present: Ints, rows: Ints
) -> None:
    """Carve each of `rows` with the backtracker, as its `carve` does."""
    slots = len(cells) * 4 // len(rngs)
    for row in rows:
        maze, rng = cells[row * slots : (row + 1) * slots], rngs[4 * row : 4 * row + 4]
        first = present[below(rng, len(present))]
        maze[first] = VISITED
        dig(maze, links, rng, stack, first, 0, len(present), None)


@kernel(cost=2)
def _draw_ends(ends: Ints, rngs: Random, count: int) -> None:
    """Two different cells for each maze, numbered in reading order, every pair as likely."""
    for row in range(len(ends)):
        rng = rngs[4 * row : 4 * row + 4]
        start = below(rng, count)
        ends[row, 0], ends[row, 1] = start, (start + 1 + below(rng, count - 1)) % count


@kernel(cost=1)
def _solve_each(
    cells: Bytes, links: Links, ends: Ints, came: Bytes, queue: Ints, steps: Ints, ways: Ints
) -> int:
    """Solve each maze, from the last to the first. Returns where the routes begin."""
    slots, end = len(came), len(ways)
    for row in range(len(steps) - 1, -1, -1):
        start, finish = ends[row, 0], ends[row, 1]
        for cell in range(slots):
            came[cell] = UNSEEN
        came[finish] = GOAL
        came[start], queue[0] = START, start
        continue_search(cells[row * slots : (row + 1) * slots], links, came, queue, 1, None)
        first = trace_back(ways[:end], links, came, finish)
        steps[row], end = end - first - 1, first
    return end
