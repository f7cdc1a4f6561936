"""What `inspect` reports about a maze. Everything is measured; nothing is taken from the recipe."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mizmaze.grids import estimates
from mizmaze.grids.search import breadth_first, label_regions
from mizmaze.maze import Maze
from mizmaze.runtime import memory, notebook
from mizmaze.runtime.arrays import Ints
from mizmaze.solvers.measures.counts import count_degrees
from mizmaze.solvers.measures.effort import effort_of


@dataclass(frozen=True)
class Measures:
    """A maze's measures. Lengths are in steps; None is one that is lacking or out of reach."""

    grid: str
    width: int
    height: int
    unit: str
    cells: int
    passages: int
    perfect: bool  # One region and no loops: exactly one path between any two cells.
    regions: int
    loops: int
    dead_ends: int
    straights: int  # Cells with two passages that face each other.
    turns: int  # Cells with two that do not.
    junctions: int  # Cells with three or more.
    crossings: int = 0  # Places where one passage goes over another.
    longest_path: int | None = None  # None where there are loops.
    solution_length: int | None = None
    difficulty: float | None = None
    deep_wrong_turns: int | None = None  # Those that reach four or more steps from the solution.

    def _repr_html_(self) -> str:
        """Return the table that Jupyter shows."""
        rows = ((name.replace("_", " "), value) for name, value in vars(self).items())
        return notebook.table(("measure", "value"), rows)


def measure(maze: Maze) -> Measures:
    """Measure a maze, between its suggested ends if it has none of its own."""
    grid = maze.grid
    fix = "allow more, or inspect it as a .zarr or .txt, which is done a part at a time"
    needed = estimates.for_cells(grid, estimates.ARRAYS) + estimates.for_ends(grid)
    memory.require(needed, f"measuring a {grid.size} maze", fix)
    labels, regions = label_regions(maze.passages, grid.links)
    straights = int(np.count_nonzero(grid.straight(maze.passages)))
    degrees, filled = count_degrees(maze.passages), len(maze.filled_cells())
    degrees[0] -= filled
    counts = tally(degrees, straights, regions - filled)
    longest = None if counts["loops"] else _longest_path(maze, labels, regions)
    del labels
    steps, hardness, deep = effort_of(maze.with_ends()) or (None, None, None)
    return Measures(
        grid.name, grid.width, grid.height, maze.unit, **counts,
        crossings=len(grid.crossings(maze.passages)[0]),
        longest_path=longest, solution_length=steps, difficulty=hardness, deep_wrong_turns=deep,
    )  # fmt: skip


def tally(degrees: Ints, straights: int, regions: int) -> dict[str, Any]:
    """Return the counts that follow from how many cells have each number of passages."""
    cells, passages = int(degrees.sum()), int(degrees @ np.arange(len(degrees))) // 2
    return {
        "cells": cells,
        "passages": passages,
        "perfect": regions == 1 and passages == cells - 1,
        "regions": regions,
        "loops": passages - cells + regions,
        "dead_ends": int(degrees[1]),
        "straights": straights,
        "turns": int(degrees[2]) - straights,
        "junctions": int(degrees[3:].sum()),
    }


def difficulty(maze: Maze) -> float:
    """Return the difficulty alone; infinite if there is no way through."""
    figures = effort_of(maze.with_ends())
    return figures.difficulty if figures else float("inf")


def _longest_path(maze: Maze, labels: Ints, regions: int) -> int:
    """Return the length of the longest path in a forest, by two searches of all its trees."""
    tips = np.zeros(regions + 1, np.int32)
    tips[labels] = np.arange(len(labels), dtype=np.int32)
    order = breadth_first(maze.passages, maze.grid.links, tips[1:]).order
    tips[labels[order]] = order  # The last to be written, which is the farthest, stays.
    second = breadth_first(maze.passages, maze.grid.links, tips[1:])
    return len(second.way_to(second.order[-1])) - 1
