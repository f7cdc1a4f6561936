"""The grid of a scene: a rectangle with clearings for a hero, a goal and some scenery."""

import numpy as np

from mizmaze.grids import Grid
from mizmaze.grids.curve import Curve
from mizmaze.maze import Opening
from mizmaze.outlines.around import without_pictures
from mizmaze.runtime.arrays import Floats
from mizmaze.runtime.random import Random, draw

_HERO, _GOAL, _SCENERY = 0.3, 0.26, 0.17  # Their sides, as shares of the whole scene's.
_WORD = 0.08  # The share of its width that an arrow and its word take.
_MAZE = 0.72  # About the share of the cells that the clearings leave.
_SPARE = 12  # Cells that the narrows between clearings take from a small maze's choices.


def cells_with_clearings(cells: float) -> float:
    """Return the cells of a lattice that holds a maze of so many and its pictures."""
    return (cells + _SPARE) / _MAZE


def scene_grid(lattice: Grid, scenery: int, rng: Random) -> tuple[Grid, tuple[Opening, ...]]:
    """Return the lattice with its clearings, and doors that open on the hero's and the goal's."""
    centers = lattice.lattice.centers(lattice.cells()).round(6)
    low, high = centers.min(axis=0), centers.max(axis=0)
    step = np.array([1, lattice.layout_class.spacing[1]])
    side, way = float(np.sqrt(np.prod(high - low + 1))), 1 - 2 * (draw(rng, 3) == 0)

    def span(share: float, least: int, word: float = 0) -> Floats:
        """Return the way from a clearing's first center to its last."""
        return np.asarray(
            (np.rint((share + np.array([word, 0])) * side / step).clip(min=least) - 1) * step
        )

    hero, goal, small = span(_HERO, 2, _WORD), span(_GOAL, 2, _WORD), span(_SCENERY, 1)
    left, right = (low[0], high[0] - goal[0]) if way > 0 else (high[0] - hero[0], low[0])
    corners = np.array([(left, low[1]), (right, high[1] - goal[1])])
    boxes = [np.array([at, at + size]) for at, size in zip(corners, (hero, goal), strict=True)]
    lanes = max(0.1 * side, 1) + 0.9  # From one clearing's centers to the next one's.
    free = centers[np.c_[centers - low, high - centers - small].min(axis=1) > lanes - 1.1]
    for _ in range(scenery):
        for first, last in boxes:
            free = free[np.c_[first - free - small, free - last].max(axis=1) > lanes]
        if len(free):
            boxes.append(np.array([at := free[draw(rng, len(free))], at + small]))
    rings = (box[[[0, 0], [1, 0], [1, 1], [0, 1]], [0, 1]] for box in boxes)
    grown = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * 0.01
    grid = without_pictures(lattice, [Curve.of(ring + grown for ring in rings)]).inked(None)
    return grid, (_door(grid, boxes[0], way, -0.1), _door(grid, boxes[1], -way, 0.1))


def _door(grid: Grid, box: Floats, way: int, lower: float) -> Opening:
    """Return the side on the outline in the middle of a clearing's right (1) or left (-1) edge."""
    cells, sides = grid.outline
    begins, ends = grid.lattice.gates(cells, sides)
    wanted = np.array([box[int(way > 0), 0] + way / 2, box[:, 1].mean() + lower])
    slant = abs(ends - begins)[:, 0]
    nearest = (abs((begins + ends) / 2 - wanted).sum(axis=1) + 2 * slant).round(6).argmin()
    return int(cells[nearest]), int(sides[nearest])
