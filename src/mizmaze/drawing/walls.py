"""A maze's walls as long lines, each wall in exactly one, so that a pen seldom lifts."""

import numpy as np

from mizmaze.drawing.lines import Line
from mizmaze.grids import SquareGrid
from mizmaze.kernels.cells import OUTSIDE, E, Floats, Ints, N, S, W
from mizmaze.maze import Maze


def wall_lines(maze: Maze) -> list[Line]:
    """The walls, joined end to end."""
    begins, ends, bends = wall_pieces(maze)
    if not len(bends):
        return []
    places = np.concatenate([begins, ends])
    # The odd offset keeps every lattice's corners clear of the edges that rounding cuts along.
    keys = np.floor(places * 64 + 0.381).astype(np.int64) @ (1 << 31, 1)
    _, first, corner = np.unique(keys, return_index=True, return_inverse=True)
    headings = np.arctan2(*(ends - begins).T) / np.pi * 720
    kinds = np.where(bends, -1, headings.round().astype(int) % 720)
    return _chain(places[first], corner.reshape(2, -1), bends.tolist(), kinds.tolist())


def wall_pieces(maze: Maze) -> tuple[Floats, Floats, Floats]:
    """Where each side that is a wall begins and ends, and its bend. A shared wall comes once."""
    grid, drawn = maze.grid, maze.with_gaps()
    cells = np.flatnonzero(drawn < OUTSIDE)
    found = []
    for side in grid.sides:
        beyond = grid.neighbours(cells, side)
        walled = cells[
            (drawn[cells] >> side & 1 == 0) & ((beyond > cells) | (drawn[beyond] >= OUTSIDE))
        ]
        begins, ends = grid.side_ends(walled, side)
        real = np.abs(ends - begins).max(axis=1, initial=0) > 1e-6
        found.append((begins[real], ends[real], grid.side_bends(walled, side)[real]))
    begins, ends, bends = map(np.concatenate, zip(*found, strict=True))
    return begins, ends, bends


def _chain(corners: Floats, joins: Ints, bends: list[float], kinds: list[int]) -> list[Line]:
    """Follow walls from corner to corner until none is left, going straight on where possible."""
    points = [(x, y) for x, y in corners.tolist()]
    begin, end = joins.tolist()
    waiting: list[list[int]] = [[] for _ in points]
    for wall, (one, other) in enumerate(zip(begin, end, strict=True)):
        waiting[one].append(wall)
        waiting[other].append(wall)

    def follow(corner: int) -> Line:
        line, curves, kind = [points[corner]], [], None
        while walls := waiting[corner]:
            wall = next((each for each in walls if kinds[each] == kind), walls[0])
            forward = begin[wall] == corner
            corner = end[wall] if forward else begin[wall]
            walls.remove(wall)
            waiting[corner].remove(wall)
            if kinds[wall] == kind and not bends[wall]:
                line[-1] = points[corner]
            else:
                line.append(points[corner])
                curves.append(bends[wall] if forward else -bends[wall])
            kind = kinds[wall]
        return Line(line, curves if any(curves) else ())

    # A line must end at each corner with an odd number of walls, so starting there makes fewest.
    lines = [follow(corner) for corner, walls in enumerate(waiting) if len(walls) % 2]
    return lines + [follow(corner) for corner, walls in enumerate(waiting) if walls]


def pillars(maze: Maze) -> list[Line]:
    """A dot for each post of a square maze that loops leave standing alone, as tiles have it."""
    if not isinstance(maze.grid, SquareGrid):
        return []
    cells = maze.grid.rows(maze.passages)
    alone = (cells[:-1, :-1] & (E | S) == E | S) & (cells[1:, 1:] & (N | W) == N | W)
    for x, y, width, height in maze.rooms:
        alone[y : y + height - 1, x : x + width - 1] = False
    # Some renderers skip a line with no length at all.
    return [Line([(x, y), (x + 0.002, y)]) for y, x in (np.argwhere(alone) + 1).tolist()]


def solid_blocks(solid: Ints) -> list[Line]:
    """A rectangle for each run of solid tiles."""
    ys, edges = np.nonzero(np.diff(solid.astype(bool), axis=1, prepend=False, append=False))
    runs = zip(ys[::2].tolist(), edges[::2].tolist(), edges[1::2].tolist(), strict=True)
    return [Line([(left, y), (right, y), (right, y + 1), (left, y + 1)]) for y, left, right in runs]
