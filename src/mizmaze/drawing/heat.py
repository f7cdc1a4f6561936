"""The heat map: every cell shaded by its distance from the start."""

from collections.abc import Sequence

import numpy as np

from mizmaze.drawing.lines import Lines
from mizmaze.grids import Grid
from mizmaze.grids.search import breadth_first
from mizmaze.maze import Maze
from mizmaze.runtime.arrays import Ints

_SHADES = 48
# From near to far. It darkens steadily, so it reads in gray too, but never hides a dark wall.
_RAMP = np.array(
    [(255, 250, 214), (255, 214, 130), (250, 155, 105), (222, 104, 133), (150, 92, 180)]
)

Shades = Sequence[tuple[str, Ints]]  # Colors, each with its cells.


def heat_shades(maze: Maze) -> list[tuple[str, Ints]]:
    """Each shade's color and cells. With no start, distances are from the most central cell."""
    grid, cells = maze.grid, maze.grid.cells()
    if maze.start is not None:
        source = maze.cell_at(maze.start)
    else:
        middle = np.mean(grid.lattice.bounds(), axis=0)
        source = cells[np.hypot(*(grid.lattice.centers(cells) - middle).T).argmin()]
    tree = breadth_first(maze.passages, grid.links, [source])
    distance = tree.distances()[cells].astype(np.int64)
    shades = distance * (_SHADES - 1) // max(distance.max(), 1)
    reached = np.unique(shades[distance >= 0]).tolist()
    return [(_color(shade), cells[shades == shade]) for shade in reached]


def _color(shade: int) -> str:
    stops = np.linspace(0, _SHADES - 1, len(_RAMP))
    return "#" + bytes(round(np.interp(shade, stops, channel)) for channel in _RAMP.T).hex()


def cell_outlines(grid: Grid, cells: Ints) -> Lines:
    """Return closed lines that cover the cells."""
    return outlines_by_cell(grid, cells)[0]


def outlines_by_cell(grid: Grid, cells: Ints) -> tuple[Lines, Ints]:
    """Return closed lines that cover the cells, and the cell of each line."""
    parts, owners, sides, slots = [], [], grid.flat.sides, grid.flat.slots
    if regions := grid.regions:
        for sheet, shift in enumerate(grid.layout.shifts):
            rings, own = regions.regions(cells[grid.sheet_of(cells) == sheet] % slots)
            parts.append(Lines.round_about(rings.placed(1, shift)).closed())
            owners.append(own + sheet * slots)
        cells = cells[~regions.listed[cells % slots]]
    corners = np.stack([grid.layout.corners(cells, side) for side in (*sides, 0)], axis=1)
    bends = np.stack([grid.layout.side_bends(cells, side) for side in sides], axis=1)
    bends[np.abs(np.diff(corners, axis=1)).max(axis=2, initial=0) < 1e-9] = 0
    return Lines.joined([*parts, Lines.of(corners, bends)]), np.concatenate([*owners, cells])
