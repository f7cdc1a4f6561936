"""Fit rings to an outline. Squares go first, and settle its place, its gaps and its bridges."""

from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np

from mizmaze.grids import Grid, SquareGrid
from mizmaze.grids.curve import Curve
from mizmaze.grids.entrances import Entrances
from mizmaze.grids.geometry import lengths, near_pairs
from mizmaze.grids.trace import blurred, filled, thickened, trace

_DETAIL, _MARGIN = 4, 3  # Pixels to a cell, and cells round the maze.
_REACHED = 0.96  # The share of the squares that rings must come near.
Fit = TypeVar("Fit", Grid, Grid | None)


def fitted(lattice: Grid, fit: Callable[[Grid], Fit]) -> Grid | Fit:
    """Return what `fit` makes of a lattice or, if its cells follow a curve, of squares for it."""
    if not lattice.follows_curve:
        return fit(lattice)
    if (squares := fit(SquareGrid(lattice.width, lattice.height))) is None:
        return squares
    centers = squares.lattice.centers(squares.cells())
    for floor in _floors(squares):
        grid = lattice.masked(None, floor.rounded(3)).inked(squares.ink)
        reached = near_pairs(centers, grid.lattice.centers(grid.cells()), 1.5)[0]
        if len(np.unique(reached)) >= _REACHED * len(centers):
            break
    else:
        if squares.ink and squares.curve:  # A letter or a limb would be left empty.
            return None  # type: ignore[return-value]
    grid.is_around = squares.is_around
    if squares.own_ends and len(doors := np.unique(Entrances(grid).cells)) > 1:
        ends = squares.lattice.centers(np.array(squares.own_ends))
        apart = lengths(grid.lattice.centers(doors) - ends[:, None]).round(6)
        apart[1, apart[0].argmin()] = np.inf
        start, finish = doors[apart.argmin(axis=1)].tolist()
        grid.own_ends = start, finish
    return grid


def _floors(squares: Grid) -> Iterator[Curve]:
    """Yield the curves within which the rings might lie, with the best first."""
    if squares.curve is None:
        yield _round_picture(squares)
    elif squares.ink or squares.curve.stroke > 1 or not squares.regions:
        yield squares.curve
    if not squares.ink and squares.regions:
        yield squares.regions.edge  # With its margin and its bridges.


def _round_picture(squares: Grid) -> Curve:
    """Return a smooth line round the cells, which keeps clear of the picture."""
    assert squares.ink is not None
    present = (squares.blank()[squares.lattice_cells()] == 0).reshape(squares.height, -1)
    cover = np.kron(np.pad(present, _MARGIN), np.ones((_DETAIL, _DETAIL)))
    picture = filled(squares.ink).placed(_DETAIL, _DETAIL * _MARGIN).cover(*cover.shape[::-1])
    clear = 1 - blurred(thickened(picture > 0, 1).astype(float), 3)
    return trace(np.minimum(blurred(cover, 24), clear), 0.04).placed(1 / _DETAIL, -_MARGIN)
