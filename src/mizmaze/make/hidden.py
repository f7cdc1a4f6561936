"""The cells of a picture that a maze's solution is to fill."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mizmaze.errors import TooSmallError, named
from mizmaze.grids import Grid, SquareGrid
from mizmaze.grids.curve import Curve
from mizmaze.grids.geometry import lengths
from mizmaze.outlines import fit
from mizmaze.outlines.cells import covered
from mizmaze.outlines.shapes import SHAPES, is_file, silhouette, solid
from mizmaze.recipe import Recipe
from mizmaze.runtime.arrays import Bools, Floats

_BLOCK = 2  # The picture is made of squares this many cells across, so a way can go in and out.
_MARGIN = 2  # Cells round it.
_USUAL_BLOCKS = 24  # Along its longer side.
_THINNEST_STROKE, _USUAL_STROKE = 1.5, 2.2  # Blocks across the strokes of a letter.


class _Picture(NamedTuple):
    curve: Curve
    least: float  # The scale, in blocks, below which it cannot be recognized.
    usual: float
    blocks: Callable[[Grid], Grid]  # Gives a lattice its shape.


def lattice_hiding(recipe: Recipe, kind: type[Grid]) -> Grid:
    """Return a lattice in which the picture shows well."""
    curve, least, usual, _ = _picture(recipe, fit.SHEET)
    low, high = curve.placed(_BLOCK * max(least, 0 if recipe.difficulty else usual)).bounds
    lattice = fit.lattice_for(kind, Curve.of([[low, high + 2 * _MARGIN + _BLOCK]]), 1)
    return kind(lattice.width + lattice.width % 2, lattice.height + lattice.height % 2)


def hidden_cells(recipe: Recipe, grid: Grid) -> Bools:
    """Return flags, in the flat array, for the picture at its largest within the maze."""
    low, high = np.round(grid.lattice.bounds(), 6)
    picture, cells = _picture(recipe, high - low), grid.cells()
    centers, edge = (grid.lattice.centers(each).round(6) for each in (cells, grid.outline[0]))
    middle = (low + high) / 2 if grid.mask is None else _deepest(centers, edge)
    scale = float(((high - low - 2 * _MARGIN) / _BLOCK / picture.curve.size).min())
    while scale >= 0.7 * picture.least:
        blocks = picture.blocks(fit.lattice_for(SquareGrid, picture.curve, scale))
        size = np.array([blocks.width, blocks.height])
        corner = np.rint(middle / _BLOCK - size / 2 + 1e-4)
        x, y = (np.floor(centers / _BLOCK + 1e-4) - corner).clip(-1, size).astype(int).T
        under = blocks.index(x, y)
        hidden = np.zeros(grid.slots, bool)
        hidden[cells] = blocks.blank()[under] == 0
        whole = len(np.unique(under[hidden[cells]])) == blocks.count
        if whole and not hidden[grid.outline[0]].any():
            return hidden
        scale *= 0.95
    option = named("reveal_text" if recipe.reveal_text else "reveal")
    least = lattice_hiding(recipe.replace(difficulty=1), type(grid)).size
    raise TooSmallError(
        f"the picture of {option} would not show in this {grid.size} maze; "
        + (f"use {least} or more" if grid.is_full else "use a larger size, or a plainer outline")
    )


def _picture(recipe: Recipe, room: Floats) -> _Picture:
    if recipe.reveal_text:
        from mizmaze.outlines.lettering import face_of
        from mizmaze.outlines.text import in_lines, lettering

        face = face_of(recipe.font)
        curve = lettering(in_lines(recipe.reveal_text, face, room), face).whole
        fitting = ((fit.SHEET - 2 * _MARGIN) / _BLOCK / curve.size).min()
        return _Picture(
            curve,
            _THINNEST_STROKE / curve.stroke,
            min(_USUAL_STROKE / curve.stroke, fitting),
            lambda lattice: covered(lattice, curve.placed(*fit.placing(lattice, curve))),
        )
    if is_file(recipe.reveal):
        from mizmaze.outlines.ink import ink_of

        curve = solid(ink_of(recipe.reveal, "the hidden picture"))
        least = min(fit.least_side(curve), _USUAL_BLOCKS)
    else:
        curve, least = silhouette(recipe.reveal), SHAPES[recipe.reveal].least
    side = float(curve.size.max())
    return _Picture(
        curve,
        max(least, 10) / side,
        _USUAL_BLOCKS / side,
        lambda lattice: fit.shaped(lattice, curve),
    )


def _deepest(centers: Floats, edge: Floats) -> Floats:
    """Return about the place that is farthest from the edge."""
    centers, edge = (each[:: len(each) // 1500 + 1] for each in (centers, edge))
    return np.asarray(centers[lengths(centers[:, None] - edge).min(axis=1).round(6).argmax()])
