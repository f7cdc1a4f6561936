"""A maze's true outline and the ink of its drawing, with the doors cut through them."""

from collections.abc import Iterator

import numpy as np

from mizmaze.drawing.lines import NO_LINES, Lines
from mizmaze.grids.clipping import bar, without
from mizmaze.grids.geometry import cross
from mizmaze.grids.regions import Door
from mizmaze.maze import Maze
from mizmaze.runtime.arrays import Floats


def door_of(maze: Maze, cell: int, side: int) -> tuple[Door, float]:
    """Return a gap in a curved outline, on the first sheet, and the depth of the ink beyond it."""
    regions = maze.grid.regions
    assert regions is not None
    (door,) = regions.doors(np.array([cell % maze.grid.flat.slots]), np.array([side]))
    depth = regions.depth(door) if maze.grid.ink else 0
    return door, depth if depth < np.inf else 1


def _doors_by_sheet(maze: Maze) -> Iterator[tuple[Floats, list[tuple[Door, float]]]]:
    gaps = [*maze.doors, *maze.exits] if maze.grid.regions else []
    for sheet, shift in enumerate(maze.grid.layout.shifts):
        yield shift, [door_of(maze, *gap) for gap in gaps if maze.grid.sheet_of(gap[0]) == sheet]


def edge_lines(maze: Maze) -> Lines:
    """Return the curve round the cells, without its doors."""
    regions, parts = maze.grid.regions, []
    assert regions is not None
    edge = regions.edge
    steps = edge.points[edge.following] - edge.points
    for shift, doors in _doors_by_sheet(maze):
        drawn = (regions.edge_cells > 0) | (maze.grid.ink is None)
        drawn[[segment for door, _ in doors for segment in door.segments]] = False
        at = np.flatnonzero(drawn)
        firsts = np.r_[-1, edge.following[at]][:-1] != at
        goes_on = ~firsts & (abs(cross(steps[at], steps[at - 1])) < 1e-9)
        kept = np.c_[firsts, ~np.roll(goes_on, -1)]  # Each segment's beginning, and its end.
        points = np.stack([edge.points[at], edge.points[edge.following[at]]], axis=1)[kept]
        parts.append(Lines(points + shift, np.nonzero(kept)[1] == 0, np.zeros(len(points))))
    return Lines.joined(parts)


def ink_lines(maze: Maze) -> Lines:
    """Return the rings of the maze's drawing, if it has one."""
    parts = [NO_LINES]
    for shift, doors in _doors_by_sheet(maze) if maze.grid.ink else ():
        ink = maze.grid.ink
        for door, depth in doors:
            ends = door.middle - 0.3 * door.out, door.middle + depth * door.out
            ink = without(ink, bar(*ends, door.width)) if ink and door.width else ink
        parts += [Lines.round_about(ink.placed(1, shift))] if ink else []
    return Lines.joined(parts)
