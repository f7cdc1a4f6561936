"""Choose a grid's size for an outline, and fit the outline to it, keeping its proportions."""

import math

import numpy as np

from mizmaze.errors import TooSmallError
from mizmaze.grids import Grid
from mizmaze.grids.curve import Curve
from mizmaze.grids.geometry import lengths
from mizmaze.outlines.bridges import join_islands
from mizmaze.outlines.cells import covered, without_crumbs
from mizmaze.runtime.arrays import Floats

SHEET = np.array([80.0, 54.0])  # The cells of 3 mm that A4 holds, beside its words and arrows.


def least_side(curve: Curve) -> float:
    """Return the cells along a picture's longer side at which its limbs are two cells thick."""
    return float(min(2 * curve.size.max() / curve.stroke, SHEET[1]))


def shaped(lattice: Grid, curve: Curve) -> Grid:
    """Return the lattice in the shape of a curve, which is as large as it allows."""
    grid = covered(lattice, curve.placed(*placing(lattice, curve)))
    if not grid.count:
        raise TooSmallError(
            f"the outline is too thin to cover a cell at size {grid.size}; use a larger size"
        )
    return join_islands(without_crumbs(grid))


def placing(lattice: Grid, curve: Curve) -> tuple[float, Floats]:
    """Return the scale and shift at which a curve fills a lattice."""
    low, high = np.round(lattice.lattice.bounds(), 7)
    # The extra keeps a diamond's edge from running through the very centers of cells.
    scale = float(((high - low + 0.013) / room_needed(type(lattice), curve)).min())
    return scale, (low + high) / 2 - np.mean(curve.bounds, axis=0) * scale


def lattice_for(kind: type[Grid], curve: Curve, scale: float) -> Grid:
    """Return the least lattice that shows the curve at about that scale."""
    small, large = (np.ptp(kind(side, side).lattice.bounds(), axis=0) for side in (2, 4))
    sides = 2 + 2 * (room_needed(kind, curve) * scale - small) / (large - small)
    width, height = (max(math.ceil(side - 0.2001), 2) for side in sides)
    return kind(width, height)


def scale_for(kind: type[Grid], area: float, cells: float) -> float:
    """Return the scale at which an area holds about that many cells."""
    return math.sqrt(cells * math.prod(kind.layout_class.spacing) / area)


def room_needed(kind: type[Grid], curve: Curve) -> Floats:
    """Return the curve's width and height; on a round grid, its diameter."""
    if kind.layout_class.shape == "rectangle":
        return curve.size
    return np.full(2, 2 * lengths(curve.points - np.mean(curve.bounds, axis=0)).max())
