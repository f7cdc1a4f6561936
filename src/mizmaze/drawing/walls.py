"""A maze's walls as long lines, each wall in exactly one, so that a pen seldom lifts."""

import math
from typing import NamedTuple

import numpy as np

from mizmaze.drawing.lines import NO_LINES, Lines
from mizmaze.grids import Grid
from mizmaze.grids.cells import OUTSIDE
from mizmaze.maze import Maze
from mizmaze.runtime.arrays import Bools, Bytes, Floats, Ints
from mizmaze.runtime.compiler import helper, kernel

_DOOR = 0.8  # The width below which a gap is widened, in cells.
_CURVED = -1  # In place of a straight wall's heading.


class Walls(NamedTuple):
    """Single walls: whose side each is, where it begins and ends, and its bend."""

    cells: Ints
    sides: Bytes
    begins: Floats
    ends: Floats
    bends: Floats

    def only(self, which: Bools) -> "Walls":
        """Return some of the walls."""
        return Walls._make(part[which] for part in self)

    def lines(self, grid: Grid) -> Lines:
        """Return a line for each, which follows any curve."""
        straight = Lines.of(np.stack([self.begins, self.ends], axis=1), self.bends[:, None])
        return along_curves(
            straight, 2 * np.arange(len(self.cells)) + 1, grid, self.cells, self.sides
        )


def along_curves(lines: Lines, ends: Ints, grid: Grid, cells: Ints, sides: Ints) -> Lines:
    """The lines, where the pieces that end at `ends` are those sides and so may follow a curve."""
    if grid.curve is None:
        return lines
    before, points = [], []
    for side in grid.sides:
        counts, between = grid.layout.side_curves(cells[sides == side], side)
        before.append(np.repeat(ends[sides == side], counts))
        points.append(between)
    return lines.with_points(np.concatenate(before), np.concatenate(points))


def walls_of(grid: Grid, passages: Bytes) -> Walls:
    """Return every side that is shut. One that two cells share on paper comes once."""
    layout, cells, found = grid.layout, np.flatnonzero(passages < OUTSIDE), []
    for side in grid.sides:
        shut = cells[passages[cells] >> side & 1 == 0]
        beyond = grid.beside(shut, side)
        shut = shut[(beyond > shut) | (passages[beyond] >= OUTSIDE)]
        begins, ends = layout.side_ends(shut, side)
        real = np.maximum(*np.abs(ends - begins).T) > 1e-6
        shut, begins, ends = (each.compress(real, axis=0) for each in (shut, begins, ends))
        sides = np.full(len(shut), side, np.uint8)
        found.append((shut, sides, begins, ends, layout.side_bends(shut, side)))
    return Walls(*map(np.concatenate, zip(*found, strict=True)))


def wall_lines(maze: Maze, soft: bool = False) -> tuple[Lines, Lines]:
    """The walls joined end to end, and apart from those any curved outline. `soft` rounds them."""
    grid, passages = maze.grid, maze.with_gaps()
    if grid.curve is None:
        return _joined(*walls_of(grid, passages)[2:], soft), NO_LINES
    passages = passages.copy()
    for cell, side in (*maze.doors, *maze.exits):
        passages[cell] |= sum(1 << each for each in gap_sides(maze, cell, side))
    walls = walls_of(grid, passages)
    outer = passages[grid.beside(walls.cells, walls.sides)] >= OUTSIDE
    # A bridge keeps thin walls, so that the letters which it joins still stand apart.
    ashore = grid.curve.contains(grid.layout.centers(walls.cells % grid.flat.slots))
    held = np.r_[walls.begins[outer], walls.ends[outer]]
    inner = _joined(*walls.only(~outer)[2:], soft, held)
    bridges, outline = (_curved(grid, walls.only(outer & each)) for each in (~ashore, ashore))
    return Lines.joined([inner, bridges]), outline


def _curved(grid: Grid, walls: Walls) -> Lines:
    lines = walls.lines(grid)
    at = np.flatnonzero(~lines.firsts)
    return _joined(lines.points[at - 1], lines.points[at], lines.bends[at])


def gap_sides(maze: Maze, cell: int, side: int) -> list[int]:
    """The sides that a gap takes, in order. On a curve, a short side takes others with it."""
    grid, sides = maze.grid, [side]
    if grid.curve is None:
        return sides
    cells, count = np.array([cell]), len(grid.sides)
    corners = [grid.layout.corners(cells, each)[0] for each in grid.sides]

    def width(run: list[int]) -> float:
        outer = (maze.passages[grid.beside(cells, each)[0]] >= OUTSIDE for each in run)
        return math.dist(corners[run[0]], corners[(run[-1] + 1) % count]) * all(outer)

    while width(sides) < _DOOR:
        wider = max([(sides[0] - 1) % count, *sides], [*sides, (sides[-1] + 1) % count], key=width)
        if width(wider) < width(sides) + 0.1:
            break
        sides = wider
    return sides


def _joined(
    begins: Floats, ends: Floats, bends: Floats, soft: bool = False, held: Floats = NO_LINES.points
) -> Lines:
    """Walls as long lines. `soft` rounds each corner that has two walls and is not `held`."""
    if not len(bends):
        return NO_LINES
    places = np.concatenate([begins, ends])
    keys, first, corners = np.unique(_keys(places), return_index=True, return_inverse=True)
    corners = np.ascontiguousarray(corners.reshape(2, -1).T, np.int32)
    # A round grid's headings fall on ties, which machines would round differently.
    turns = np.arctan2(*(ends - begins).T) / np.pi * 720 + 0.01
    headings = turns.round().astype(np.int32) % 720
    headings[bends != 0] = _CURVED

    left = np.bincount(corners.ravel())
    free = (left == 2) & ~np.isin(keys, _keys(held)) if soft else None
    # Sorting numbers that end in the wall's is several times quicker than a stable argsort.
    meeting = np.sort(corners.T.astype(np.int64) << 32 | np.arange(len(bends)), axis=None)
    meeting = meeting.astype(np.int32)
    graph = _Graph(corners, headings, meeting, np.r_[0, np.cumsum(left)], left)
    steps = np.empty((2 * len(bends), 2), np.int32)
    corner, wall = steps[: _chain(np.zeros(len(bends), bool), graph, steps)].T
    forward = np.where(corners[wall, 1] == corner, 1, -1) * (wall >= 0)
    lines = Lines(places.take(first[corner], axis=0), wall < 0, bends[wall] * forward)
    if free is None:
        return lines
    from mizmaze.drawing.rounding import rounded

    return rounded(*_reopened(lines, free[corner]))


def _keys(places: Floats) -> Ints:
    """Return a key for each corner. The odd offset keeps corners clear of ties in rounding."""
    x, y = np.floor(places * 64 + 0.381).astype(np.int64).T
    return np.asarray((x << 31) + y)


def _reopened(lines: Lines, free: Bools) -> tuple[Lines, Bools]:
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
