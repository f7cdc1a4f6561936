"""The marks on a maze. Start and finish differ in shape, so colour is never the only signal."""

import math

import numpy as np

from mizmaze.drawing.lines import Line, Point, circle
from mizmaze.maze import Maze

ARROW_REACH = 0.82  # How far from its gap an arrow ends.


def centre_of(maze: Maze, cell: int) -> Point:
    """The middle of a cell on paper."""
    x, y = maze.grid.centres(np.array([cell]))[0].tolist()
    return x, y


def way_out(maze: Maze, cell: int) -> tuple[Point, Point] | None:
    """The middle of the gap that leads out of an end, and the unit direction out through it."""
    sides = [side for each, side in (*maze.doors, *maze.exits) if each == cell]
    if not sides:
        return None
    begin, end = (ends[0] for ends in maze.grid.side_ends(np.array([cell]), sides[0]))
    dx, dy = (end - begin) / np.hypot(*(end - begin))
    x, y = (begin + end) / 2
    return (float(x), float(y)), (float(dy), float(-dx))


def start_mark(centre: Point, radius: float) -> Line:
    """A disc."""
    return circle(centre, radius * 0.8)


def finish_mark(centre: Point, radius: float) -> Line:
    """A star."""
    spokes = [(radius * (1.1, 0.55)[spoke % 2], spoke * math.pi / 5) for spoke in range(10)]
    return Line([(centre[0] + r * math.sin(a), centre[1] - r * math.cos(a)) for r, a in spokes])


def arrow(gap: Point, outward: Point, entering: bool) -> Line:
    """An arrow just outside a gap, pointing in or out. Its size follows the length of `outward`."""
    (x, y), (dx, dy) = gap, outward
    half = [(0.0, 0.07), (0.34, 0.07), (0.34, 0.24), (0.68, 0.0)]
    shape = half + [(along, -aside) for along, aside in half[-2::-1]]
    placed = [(ARROW_REACH - along if entering else 0.14 + along, aside) for along, aside in shape]
    return Line(
        [(x + dx * along - dy * aside, y + dy * along + dx * aside) for along, aside in placed]
    )


def route_line(maze: Maze) -> Line:
    """The solution, with only the points at which it turns."""
    assert maze.solution is not None
    points, bends = maze.grid.track(maze.cells_on(maze.solution))
    if not bends.any():
        turns = np.abs(np.diff(points, 2, axis=0)).max(axis=1, initial=0) > 1e-6
        points, bends = points[np.r_[True, turns, True][: len(points)]], bends[:0]
    return Line([(x, y) for x, y in points.tolist()], bends.tolist())
