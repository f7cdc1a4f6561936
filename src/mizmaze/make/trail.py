"""Labels along the solution, and wrong ones on the decoys: only the true way reads right."""

import dataclasses
import re

import numpy as np

from mizmaze.errors import TooSmallError, named
from mizmaze.grids.search import START, breadth_first
from mizmaze.make.keys import at_portal
from mizmaze.maze import Label, Maze
from mizmaze.recipe.labels import labels_of
from mizmaze.runtime.arrays import Ints
from mizmaze.runtime.random import draw, source

_RARE = "JQVZ"  # Wrong letters.
_DEPTH = 2  # The steps from the route to a decoy's label.
_WRONG_TO_A_TRUE = 4  # At most, where every decoy's label would be too many.


def with_trail(maze: Maze, way: Ints) -> Maze:
    """Return the maze with its recipe's trail laid along the cells of `way`."""
    labels = labels_of(str(maze.recipe.get("trail", "")))
    numbers = {maze.cell_at(label.position): number for number, label in enumerate(maze.labels)}
    met = [numbers[cell] for cell in way.tolist() if cell in numbers]
    if not labels or (met == [*range(len(labels))] and not numbers.keys() & {way[0], way[-1]}):
        return maze
    rng = source(maze.seed or 0, "trail")
    free = np.flatnonzero(~at_portal(maze, way[1:-1])) + 1  # A stair leaves no room.
    if len(free) < len(labels):
        raise TooSmallError(
            f"{named('trail')} has {len(labels)} labels, and the way through this maze has room "
            f"for {len(free)}; use a larger size, ends farther apart or a shorter trail"
        )
    forks, decoys = _decoys(maze, way)
    steps = _places(free, forks, len(labels))
    found = [(int(way[step]), label) for step, label in zip(steps, labels, strict=True)]
    others = _others(labels)
    for decoy in range(min(len(decoys), max(_WRONG_TO_A_TRUE * len(labels), 60))):
        due = min(int(np.searchsorted(steps, forks[decoy], "right")), len(labels) - 1)
        found.append((int(decoys[decoy]), others[due][draw(rng, len(others[due]))]))
    placed = tuple(Label(maze.position_of(cell), text) for cell, text in found)
    return dataclasses.replace(maze, labels=placed)


def _decoys(maze: Maze, way: Ints) -> tuple[Ints, Ints]:
    """For each wrong turn, deepest first: the step where it leaves, and a cell a little way in."""
    grid = maze.grid
    tree = breadth_first(maze.passages, grid.links, way)
    cells, steps = np.flatnonzero(tree.distances() == _DEPTH), tree.origins()
    tree.came[cells] = START  # So that each owns all that lies beyond it.
    owners = np.full(grid.slots, -1, np.int32)
    owners[cells] = np.arange(len(cells))
    tree.spread(owners)
    sizes = np.bincount(owners[owners >= 0], minlength=len(cells))
    cells = cells[np.argsort(-sizes, kind="stable")]
    cells = cells[(steps[cells] < len(way) - 1) & ~at_portal(maze, cells)]
    return steps[cells], cells


def _places(free: Ints, forks: Ints, count: int) -> list[int]:
    """A free step in each equal stretch of the way: just past its deepest fork, or its middle."""
    edges, forks = len(free) * np.arange(count + 1) // count, np.searchsorted(free, forks + _DEPTH)
    places = []
    for first, end in zip(edges[:-1].tolist(), edges[1:].tolist(), strict=True):
        edge = (end - first) // 4
        past = forks[(forks >= first + edge) & (forks < end - edge)]
        places.append(int(free[past[0] if len(past) else (first + end - 1) // 2]))
    return places


def _others(labels: list[str]) -> list[list[str]]:
    """Return, for each label, some that are wrong in its place.

    None goes on from where the trail stops, and none is a new word or could spell a rude one.
    """
    own = [[each for each in dict.fromkeys(labels) if each != label] or ["?"] for label in labels]
    if all(re.fullmatch(r"-?[0-9]+", label) for label in labels):
        numbers = set(map(int, labels))
        gaps = [gap * sign for gap in range(1, len(labels) + 5) for sign in (1, -1)]
        near = [[int(label) + gap for gap in gaps] for label in labels]
        return [
            [str(n) for n in some if n not in numbers and min(numbers) < n < max(numbers)][:4]
            or rest
            for some, rest in zip(near, own, strict=True)
        ]
    if all(re.fullmatch("[A-Za-z]", label) for label in labels):
        rare = [each for each in _RARE if each not in "".join(labels).upper()]
        return [
            [each if label.isupper() else each.lower() for each in rare] or rest
            for label, rest in zip(labels, own, strict=True)
        ]
    return own
