"""Checks that a text holds one maze, and not two that could be taken for one."""

import itertools

import numpy as np

from mizmaze.maze.tiles import on_lattice
from mizmaze.readers.text.page import Page, extent
from mizmaze.runtime.arrays import Bools, Ints

_MOST_TRIED = 20


def rows_after_blanks(page: Page) -> Ints:
    """Return the rows that have more blank lines above them than others do."""
    steps = np.diff(page.numbers)
    return np.flatnonzero(steps > max(steps.min(), 1)) + 1 if len(steps) else steps


def check_stacked_tiles(page: Page, solid: Bools, starts: Bools) -> None:
    """Refuse two mazes of tiles, one above the other. `starts` are the rows with a start in."""
    height, borders = len(solid), is_border(solid, 2)
    seams = np.flatnonzero(borders[:-1] & borders[1:]) + 1
    for row in rows_after_blanks(page)[:_MOST_TRIED].tolist():
        walled = 2 < row < height - 2 and row in seams and not solid[[row - 2, row + 1]].all()
        if walled or (starts[:row].any() and starts[row:].any()):
            raise page.second_maze(row)
    # With no blank line it may be a thick wall, unless each part is a whole maze of cells.
    for row, end in itertools.pairwise([*seams[:2].tolist(), height]):
        if min(row, end - row) >= 5 and _has_cells(solid[:row]) and _has_cells(solid[row:end]):
            raise page.second_maze(row)


def check_stacked_lines(page: Page, solid: Bools, down: int) -> None:
    """Refuse two mazes, one above the other, whose borders would pass for a corridor's walls."""
    level, sides = solid[::2, 1::2], solid[1::2, [0, -1]]
    borders = is_border(level, min(level.shape[1] // 3, 2), 3)
    others = (~level[[0, -1]]).sum() + (~sides).sum() - 2
    seams = np.flatnonzero(~solid[1::2].any(axis=1) & borders[:-1] & borders[1:])
    for row in seams[(seams > 1) & (seams < len(sides) - 2)][:_MOST_TRIED].tolist():
        # A corridor from side to side would have the only two gaps, and lead into both halves.
        corridor = others == 0 and not level[row : row + 2].all(axis=1).any()
        above, below = extent(solid[: 2 * row + 1]), extent(solid[2 * row + 2 :])
        if above[2:] != below[2:] or (others <= 4 and not corridor):
            raise page.second_maze((row + 1) * down)


def is_border(walls: Bools, gaps: int, least: int = 5) -> Bools:
    """Return the rows with at most so many gaps between their first wall and their last."""
    count = walls.sum(axis=1)
    span = walls.shape[1] - walls.argmax(axis=1) - walls[:, ::-1].argmax(axis=1)
    return np.asarray((span - count <= gaps) & (count + gaps >= least) & (count > gaps))


def _has_cells(solid: Bools) -> bool:
    _, _, left, right = extent(solid)
    return right - left >= 4 and on_lattice(solid[:, left : right + 1])


def check_side_by_side(page: Page, ink: Bools, left: int, wide: int = 1) -> None:
    """Refuse two mazes with empty columns between them. `ink` begins at the column `left`."""
    height, width = ink.shape
    gaps = height - ink.sum(axis=0)
    edges = np.flatnonzero(np.diff(gaps == height, prepend=False, append=False))
    for first, after in edges.reshape(-1, 2).tolist():
        if height < 4 or first < 5 or after > width - 5 or ink[0].mean() < 0.6:
            continue
        doors = gaps[[first - 1, after]]
        # A corridor from top to bottom would have the only two gaps, and lead into both halves.
        corridor = doors.min() > 0 and not gaps[[0, -1]].any()
        if doors.max() <= min(height // 4, 2) and not corridor:
            raise page.second_maze(0, left + after * wide)
