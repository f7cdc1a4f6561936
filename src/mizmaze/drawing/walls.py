"""A maze's walls as long lines, each wall in exactly one, so that a pen seldom lifts."""

from typing import NamedTuple

import numpy as np

from mizmaze.drawing.lines import NO_LINES, Lines
from mizmaze.drawing.outline import edge_lines
from mizmaze.drawing.rounding import rounded
from mizmaze.grids import Grid
from mizmaze.grids.cells import OUTSIDE
from mizmaze.grids.regions import Walls
from mizmaze.maze import Maze
from mizmaze.runtime.arrays import Bools, Bytes, Floats, Ints
from mizmaze.runtime.compiler import helper, kernel

_CURVED = -1  # In place of a straight wall's heading.


def walls_of(grid: Grid, passages: Bytes) -> Walls:
    """Return every inner wall that stands, and the outer ones unless a curve is the outline."""
    layout, cells, found = grid.layout, np.flatnonzero(passages < OUTSIDE), []
    listed = np.resize(grid.regions.listed, grid.slots) if grid.regions else None
    for side in grid.flat.sides:
        shut = cells[passages[cells] >> side & 1 == 0]
        beyond = grid.beside(shut, side)
        if listed is None:
            shut = shut[(beyond > shut) | (passages[beyond] >= OUTSIDE)]
        else:
            whole = ~(listed[shut] & listed[beyond]) & (passages[beyond] < OUTSIDE)
            shut = shut[(beyond > shut) & whole]
        begins, ends = layout.side_ends(shut, side)
        real = np.maximum(*np.abs(ends - begins).T) > 1e-6
        shut, begins, ends = (each.compress(real, axis=0) for each in (shut, begins, ends))
        sides = np.full(len(shut), side, np.uint8)
        found.append(Walls(shut, sides, begins, ends, layout.side_bends(shut, side)))
    for sheet, shift in enumerate(layout.shifts) if grid.regions else ():
        assert grid.regions is not None
        own, sides, begins, ends, bends = grid.regions.walls
        own = np.where(own, own + sheet * grid.flat.slots, 0)
        walls = Walls(own, sides, begins + shift, ends + shift, bends)
        found.append(walls.only(passages[own] >> sides & 1 == 0))
    return Walls(*map(np.concatenate, zip(*found, strict=True)))


def wall_lines(maze: Maze, soft: bool = False) -> tuple[Lines, Lines]:
    """Return the walls joined end to end, and any curved outline. `soft` rounds the walls."""
    grid = maze.grid
    walls = walls_of(grid, maze.passages if grid.regions else maze.with_gaps())
    if grid.regions and grid.regions.has_slivers:
        walls = _without_stubs(walls, grid.regions.edge.points + grid.layout.shifts[:, None])
    return _joined(*walls[2:], soft), edge_lines(maze) if grid.regions else NO_LINES


def _without_stubs(walls: Walls, outline: Floats) -> Walls:
    """Drop the walls between slivers that have a free end, and so keep nothing apart."""
    keys = _keys(np.r_[walls.begins, walls.ends, outline.reshape(-1, 2)])
    _, corners, meeting = np.unique(keys, return_inverse=True, return_counts=True)
    is_free = (meeting[corners[: 2 * len(walls.cells)]] == 1).reshape(2, -1).any(axis=0)
    return walls.only(~is_free | (walls.cells > 0))


def _joined(begins: Floats, ends: Floats, bends: Floats, soft: bool) -> Lines:
    """Walls as long lines. `soft` rounds each corner that has two walls."""
    if not len(bends):
        return NO_LINES
    places = np.concatenate([begins, ends])
    _, first, corners = np.unique(_keys(places), return_index=True, return_inverse=True)
    corners = np.ascontiguousarray(corners.reshape(2, -1).T, np.int32)
    # A round grid's headings fall on ties, which machines would round differently.
    turns = np.arctan2(*(ends - begins).T) / np.pi * 720 + 0.01
    headings = turns.round().astype(np.int32) % 720
    headings[bends != 0] = _CURVED

    left = np.bincount(corners.ravel())
    free = left == 2 if soft else None
    # Sorting numbers that end in the wall's is several times quicker than a stable argsort.
    meeting = np.sort(corners.T.astype(np.int64) << 32 | np.arange(len(bends)), axis=None)
    meeting = meeting.astype(np.int32)
    graph = _Graph(corners, headings, meeting, np.r_[0, np.cumsum(left)], left)
    steps = np.empty((2 * len(bends), 2), np.int32)
    corner, wall = steps[: _chain(np.zeros(len(bends), bool), graph, steps)].T
    forward = np.where(corners[wall, 1] == corner, 1, -1) * (wall >= 0)
    lines = Lines(places.take(first[corner], axis=0), wall < 0, bends[wall] * forward)
    return lines if free is None else rounded(*_rotate_loops(lines, free[corner]))


def _keys(places: Floats) -> Ints:
    """Return a key for each corner. The odd offset keeps corners clear of ties in rounding."""
    x, y = np.floor(places * 64 + 0.381).astype(np.int64).T
    return np.asarray((x << 31) + y)


def _rotate_loops(lines: Lines, free: Bools) -> tuple[Lines, Bools]:
    """Move the start of each loop off a free corner, so that the corner can be rounded."""
    firsts = np.flatnonzero(lines.firsts)
    ends = np.r_[firsts[1:], len(free)]
    loops = free[firsts] & (lines.bends[firsts + 1] == 0)
    firsts, ends, points = firsts[loops], ends[loops], lines.points.copy()
    along = points[firsts + 1] - points[firsts]
    points[firsts] += along / 2 / np.hypot(*along.T).clip(min=1)[:, None]
    moved = Lines(points, lines.firsts, lines.bends).with_points(ends, points[firsts])
    return moved, np.insert(free, ends, False)


class _Graph(NamedTuple):
    corners: Ints  # The two of each wall.
    headings: Ints
    meeting: Ints  # The walls at each corner in turn,
    firsts: Ints  # and where each corner's begin.
    left: Ints  # How many at each corner are not yet drawn.


@kernel(cost=5)
def _chain(drawn: Bools, graph: _Graph, steps: Ints) -> int:
    """List each line's corners, with the wall that leads to each, or -1. Returns their count."""
    count = 0
    # A line must end at each corner with an odd number of walls, so starting there makes fewest.
    for corner in range(len(graph.left)):
        if graph.left[corner] % 2:
            count = _follow(drawn, graph, corner, steps, count)
    for corner in range(len(graph.left)):
        if graph.left[corner]:
            count = _follow(drawn, graph, corner, steps, count)
    return count


@helper
def _follow(drawn: Bools, graph: _Graph, corner: int, steps: Ints, count: int) -> int:
    """Go from corner to corner until no wall is left there, straight on where possible."""
    steps[count, 0], steps[count, 1], heading = corner, -1, -2
    while graph.left[corner]:
        wall = -1
        for place in range(graph.firsts[corner], graph.firsts[corner + 1]):
            other = graph.meeting[place]
            straight_on = graph.headings[other] == heading
            if not drawn[other] and (wall < 0 or straight_on):
                wall = other
                if straight_on:
                    break
        drawn[wall] = True
        graph.left[corner] -= 1
        corner = graph.corners[wall, 0] + graph.corners[wall, 1] - corner
        graph.left[corner] -= 1
        count += graph.headings[wall] != heading or heading == _CURVED  # Or the piece grows.
        steps[count, 0], steps[count, 1], heading = corner, wall, graph.headings[wall]
    return count + 1


def solid_blocks(solid: Ints) -> Lines:
    """Return a rectangle for each run of solid tiles."""
    ys, edges = np.nonzero(np.diff(solid.astype(bool), axis=1, prepend=False, append=False))
    xs = edges.reshape(-1, 2)[:, [0, 1, 1, 0]]
    return Lines.of(np.stack([xs, ys[::2, None] + (0, 0, 1, 1)], axis=-1))
