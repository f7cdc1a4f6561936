"""The marks on a maze. Start and finish differ in shape, so color is never the only signal."""

import itertools
import math

import numpy as np

from mizmaze.drawing.lines import Lines, Point, circle
from mizmaze.drawing.outline import door_of
from mizmaze.grids import Grid
from mizmaze.grids.geometry import outward
from mizmaze.maze import Maze
from mizmaze.runtime.arrays import Floats, Ints

ARROW_REACH = 0.82  # How far from its gap an arrow ends.


def center_of(maze: Maze, cell: int) -> Point:
    """Return the middle of a cell on paper."""
    x, y = maze.grid.layout.centers(np.array([cell]))[0].tolist()
    return x, y


def gate_middles(grid: Grid, cells: Ints, sides: Ints) -> Floats:
    """Return the middle of each cell's own one of `sides`, on paper."""
    return np.asarray(np.mean(grid.layout.gates(cells, sides), axis=0))


def squeeze(maze: Maze, cells: Ints) -> Floats:
    """The share of its usual size at which a mark fits each cell, if a curve narrows that."""
    if (regions := maze.grid.regions) is None:
        return np.ones(len(cells))
    return (2.1 * regions.clearance(cells % maze.grid.flat.slots)).clip(0.7, 1)


def way_out(maze: Maze, cell: int, leaving: bool = False) -> tuple[Point, Point] | None:
    """The middle of the gap that leads out of an end, and the unit direction out through it."""
    sides = [side for each, side in (*maze.doors, *maze.exits) if each == cell]
    if not sides:
        return None
    grid, side = maze.grid, sides[-leaving]  # One cell may be both ends.
    if grid.regions:
        door, depth = door_of(maze, cell, side)
        middle = door.middle + door.out * depth + grid.layout.shifts[grid.sheet_of(cell)]
        out = door.out
    else:
        begin, end = (each[0] for each in grid.layout.side_ends(np.array([cell]), side))
        middle, out = (begin + end) / 2, outward(end - begin)
    # In a tip, the cell's own mark can lie beyond the line from one doorpost to the other.
    x, y = middle + max(float((center_of(maze, cell) - middle) @ out) + 0.3, 0) * out
    return (float(x), float(y)), (float(out[0]), float(out[1]))


def start_mark(center: Point, radius: float) -> Lines:
    """Return the start's mark, a disc."""
    return circle(center, radius * 0.8)


def finish_mark(center: Point, radius: float) -> Lines:
    """Return the finish's mark, a star."""
    spokes = [(radius * (1.1, 0.55)[spoke % 2], spoke * math.pi / 5) for spoke in range(10)]
    return Lines.of([(center[0] + r * math.sin(a), center[1] - r * math.cos(a)) for r, a in spokes])


def arrow(gap: Point, out: Point, entering: bool) -> Lines:
    """An arrow just outside a gap, pointing in or out. Its size follows the length of `out`."""
    (x, y), (dx, dy) = gap, out
    half = [(0.0, 0.07), (0.34, 0.07), (0.34, 0.24), (0.68, 0.0)]
    shape = half + [(along, -aside) for along, aside in half[-2::-1]]
    placed = [(ARROW_REACH - along if entering else 0.14 + along, aside) for along, aside in shape]
    return Lines.of(
        [(x + dx * along - dy * aside, y + dy * along + dx * aside) for along, aside in placed]
    )


def route_line(maze: Maze) -> Lines:
    """Return the solution, with only the points at which it turns."""
    assert maze.solution is not None
    grid, layout, cells = maze.grid, maze.grid.layout, maze.cells_on(maze.solution)
    # At a portal it runs to the middle of the side, and goes on from the same side elsewhere.
    gates: dict[int, list[Floats]] = {}
    for side in grid.sides:
        steps = np.flatnonzero(grid.neighbors(cells[:-1], side) == cells[1:])
        steps = steps[maze.passages[cells[steps]] >> side & 1 == 1]
        for step in steps[grid.is_portal(cells[steps], side)].tolist():
            near, far = cells[step : step + 1], cells[step + 1 : step + 2]
            sides = (near, side), (far, int(grid.ways_back(near, side)[0]))
            gates[step + 1] = [np.mean(layout.side_ends(*each), axis=0) for each in sides]

    parts = []
    for first, end in itertools.pairwise([0, *sorted(gates), len(cells)]):
        points, bends = layout.track(cells[first:end])
        if not bends.any():
            before, after = gates.get(first, [])[1:], gates.get(end, [])[:1]
            points = np.concatenate([*before, points, *after])
            turns = np.abs(np.diff(points, 2, axis=0)).max(axis=1, initial=0) > 1e-6
            points, bends = points[np.r_[True, turns, True][: len(points)]], np.zeros(1)
        parts.append(Lines.of(points, bends))
    return Lines.joined(parts)
