"""A film is a look for every cell, and a list of steps that each change a few looks.

A look is one number: from the lowest bit, six for passages, three for the shade, three for the
thread (one more than the side that it runs through, or 0), and the rest for the number of a set.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from mizmaze.grids import Grid
from mizmaze.grids.cells import OUTSIDE, PASSAGES
from mizmaze.runtime.arrays import Bytes, Ints

SHADE, THREAD, SET = 6, 9, 12  # Where each part of a look begins.

PLAIN = 0  # Part of the maze.
SOLID = 1  # Not yet carved.
HELD = 2  # On the stack, the frontier or the walk.
DROPPED = 3  # Tried and given up.
FOCUS = 4  # In the row or chamber being worked on.
WAY = 5  # On the solution.

Events = list[list[int]]  # Each is a kind, a cell and another cell.


class Lesson(NamedTuple):
    """What there is to read beside a film."""

    title: str
    rules: tuple[str, ...]  # The algorithm, in numbered steps.
    counted: str  # What each step's count is a count of.
    legend: dict[int, str]  # What the shades mean.
    note: str = ""  # What else is to be seen.


class Film(NamedTuple):
    """A film of an algorithm. Changes hold the old look too, so it can play backwards."""

    first: Ints  # Every cell's look before the first step.
    changes: Ints  # Rows of cell, old look, new look.
    steps: Ints  # Rows of caption, cell (or 0), other cell (or 0), count, changes so far.
    captions: list[str]
    rules: list[int]  # For each caption, the number of the rule that it follows, or 0.
    lesson: Lesson


class Recorder:
    """A film being made. Changes belong to the step that was begun last."""

    def __init__(self, grid: Grid, passages: Bytes, shade: int = PLAIN) -> None:
        self.grid = grid
        self.cells: list[int] = np.flatnonzero(passages < OUTSIDE).tolist()
        beyond = np.stack([grid.neighbors(np.array(self.cells), s) for s in grid.sides], axis=1)
        self._beyond: dict[int, list[int]] = dict(zip(self.cells, beyond.tolist(), strict=True))
        self._first = (passages & PASSAGES).astype(np.int32) | shade << SHADE
        self._looks: list[int] = self._first.tolist()
        self._changes: list[int] = []
        self._steps: list[int] = []
        self._captions: dict[tuple[int, str], int] = {}
        self.count = 0

    def step(self, rule: int, caption: str, cell: int = 0, other: int = 0) -> None:
        """Begin a step that follows a rule, at `cell` or at the wall between it and `other`."""
        self._end_step()
        self._steps += self._captions.setdefault((rule, caption), len(self._captions)), cell, other

    def _end_step(self) -> None:
        if self._steps:
            self._steps += self.count, len(self._changes) // 3

    def change(self, cell: int, look: int) -> None:
        """Give a cell a look."""
        if look != self._looks[cell]:
            self._changes += cell, self._looks[cell], look
            self._looks[cell] = look

    def show(self, cell: int, shade: int, thread_to: int = 0, in_set: int = 0) -> None:
        """Give a cell a shade, and perhaps a thread to a neighbor or the number of a set."""
        thread = self._beyond[cell].index(thread_to) + 1 if thread_to else 0
        passages = self._looks[cell] & PASSAGES
        self.change(cell, passages | shade << SHADE | thread << THREAD | in_set << SET)

    def show_all(self, cells: Iterable[int], shade: int) -> None:
        """Give some cells a shade and nothing else."""
        for cell in cells:
            self.show(cell, shade)

    def shade_of(self, cell: int) -> int:
        """Return a cell's present shade."""
        return self._looks[cell] >> SHADE & 7

    def is_open(self, cell: int, other: int) -> bool:
        """Whether there is a passage between two neighbors."""
        return bool(self._looks[cell] >> self._beyond[cell].index(other) & 1)

    def flip_wall(self, cell: int, other: int) -> None:
        """Open the wall between two neighbors, or build it if it is open."""
        for near, far in (cell, other), (other, cell):
            self.change(near, self._looks[near] ^ 1 << self._beyond[near].index(far))

    def carve(self, cell: int, other: int) -> None:
        """Open a wall, and make plain whichever of its cells were solid."""
        self.flip_wall(cell, other)
        self.show_all([each for each in (cell, other) if self.shade_of(each) == SOLID], PLAIN)

    def finish(self, lesson: Lesson) -> Film:
        """Return the film."""
        self._end_step()
        changes = np.array(self._changes, np.int32).reshape(-1, 3)
        steps = np.array(self._steps, np.int32).reshape(-1, 5)
        captions, rules = [text for _, text in self._captions], [rule for rule, _ in self._captions]
        return Film(self._first, changes, steps, captions, rules, lesson)
