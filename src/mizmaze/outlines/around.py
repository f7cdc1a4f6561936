"""A maze that goes round or beside a picture, which stands whole, to be colored in."""

import numpy as np

from mizmaze.errors import TooSmallError
from mizmaze.grids import Grid
from mizmaze.grids.curve import Curve
from mizmaze.grids.geometry import lengths, near_pairs
from mizmaze.grids.search import label_regions
from mizmaze.grids.trace import filled
from mizmaze.outlines.drawn import LEAST_PART

_CLEAR = 0.85  # From a picture to the nearest center of a cell.
_LANES = 3.4  # The cells that a maze needs to pass a picture and still have choices.
_SHARE = 0.68  # Of the maze's width, the most that a picture in it takes.
_NO_ROOM = "a {} maze has no room for this picture or text; use a larger size"
_BANNER = 1.7  # A picture that is so many times wider than high stands above the maze.


def around(lattice: Grid, ink: Curve) -> Grid:
    """Return the lattice with a picture above it, in its middle or, if it is small, in a corner."""
    low, high = np.round(lattice.lattice.bounds(), 7)
    size, middle = high - low, (low + high) / 2
    if lattice.layout_class.shape != "rectangle":
        diameter = max(size[0] - 2 * _LANES, 0.55 * size[0])
        return without_pictures(lattice, [ink.centered(diameter / lengths(ink.size), middle)])
    if is_banner := ink.size[0] > _BANNER * ink.size[1]:
        ink = ink.placed((size * (1, 0.4) / ink.size).min())
        ink = ink.centered(1, low + np.array([size[0], ink.size[1]]) / 2)
    elif (room := size - 2 * _LANES).min() >= 0.55 * size.min():
        ink = ink.centered((np.minimum(room, _SHARE * size) / ink.size).min(), middle)
        return without_pictures(lattice, [ink])
    else:
        room = size - _LANES + np.array([1, 0])
        ink = ink.placed((np.minimum(room, _SHARE * size) / ink.size).min())
        ink = ink.centered(1, (high[0], low[1]) + ink.size * (-0.5, 0.5))
    if ink.size.max() < 2:
        raise TooSmallError(_NO_ROOM.format(lattice.size))
    left, bottom = low[0] if is_banner else ink.bounds[0][0], ink.bounds[1][1]
    box = Curve.of([[(left, low[1]), (high[0], low[1]), (high[0], bottom), (left, bottom)]])
    grid = without_pictures(lattice, [box]).inked(ink.rounded(3))
    centers = grid.lattice.centers(cells := grid.cells())
    # The finish is off the corner, so that its door faces down.
    foot = lengths(centers - high + np.array([1.5, 0]))
    start, finish = (int(cells[each.round(6).argmin()]) for each in (centers.sum(axis=1), foot))
    grid.own_ends = start, finish
    return grid


def without_pictures(lattice: Grid, inks: list[Curve]) -> Grid:
    """Return the lattice with some pictures as decoration, and without the cells they touch."""
    ink, cells = Curve.joined(inks).rounded(3), lattice.lattice_cells()
    centers = lattice.lattice.centers(cells).round(7)
    free = ~filled(ink).contains(centers) & (lattice.blank()[cells] == 0)
    free[near_pairs(centers, ink.divided(0.2).points, _CLEAR)[0]] = False
    grid = lattice.masked(free)
    part = label_regions(grid.unwalled(), grid.links)[0][cells]
    if (sizes := np.bincount(part, free)).max() < LEAST_PART:
        raise TooSmallError(_NO_ROOM.format(lattice.size))
    return lattice.masked(part == sizes.argmax()).inked(ink)
