"""The grid of a recipe that has a shape, text or mask, at a size that suits its level."""

import math
from collections.abc import Callable

import numpy as np

from mizmaze.errors import TooSmallError
from mizmaze.grids import GRIDS, Grid
from mizmaze.grids.curve import Curve
from mizmaze.outlines import picture
from mizmaze.outlines.bridges import join_islands
from mizmaze.outlines.fit import SHEET, lattice_for, least_side, placing, scale_for, shaped
from mizmaze.outlines.shapes import SHAPES, silhouette
from mizmaze.recipe import Recipe, levels
from mizmaze.runtime.arrays import Floats

Check = Callable[[Recipe, Grid], None]
THINNEST_STROKE = 1.25  # Cells, on average, across the strokes of letters that can be read.
_USUAL_SIDE = 32  # Cells along the longer side of a shape or picture.
_HIDING_SIDE = 72  # The same for one that hides a picture.
_LETTER_CELLS, _LETTER_AREA = 56, 0.2  # Those of an easy letter, and its usual area in square ems.
_USUAL_TEXT_LEVEL = 6
_UNBROKEN = 9  # The most letters that stay on one line, on a sheet that can be turned to suit.


def masked_grid(recipe: Recipe, check: Check) -> Grid:
    """The recipe's grid, masked and joined. `check` may refuse its size before work is done."""
    kind = GRIDS[recipe.grid]
    if recipe.text:
        return text_grid(recipe, check)
    if recipe.shape:
        curve, least = silhouette(recipe.shape), float(SHAPES[recipe.shape].least)
    else:
        stencil, is_array = picture.stencil_of(recipe.mask), picture.is_array(recipe.mask)
        size = stencil.shape[1], stencil.shape[0]
        if kind.tiled and (recipe.size or (is_array and size)) == size:  # It is cell for cell.
            check(recipe, lattice := kind(*size))
            return join_islands(lattice.masked(stencil.ravel()))
        curve = picture.curve_of(stencil, max(recipe.size or [0]), drawn=not is_array)
        least = max(size) if is_array else least_side(curve)

    side = max(least, _HIDING_SIDE if recipe.hides else 0 if recipe.difficulty else _USUAL_SIDE)
    scale = max(side / curve.size.max(), scale_for(kind, curve.area, recipe.cells_wanted))
    lattice = kind(*recipe.size) if recipe.size else lattice_for(kind, curve, scale)
    check(recipe, lattice)
    return shaped(lattice, curve)


def text_grid(recipe: Recipe, check: Check, sheet: Floats = SHEET, turns: bool = True) -> Grid:
    """Return the grid of a text, for a sheet that holds so many cells and that perhaps `turns`."""
    from mizmaze.outlines.chain import lettered
    from mizmaze.outlines.text import lettering

    kind, text = GRIDS[recipe.grid], str(recipe.text)
    if recipe.size:
        lattice = kind(*recipe.size)
    else:
        letters = lettering(text, recipe.font, sheet, _UNBROKEN * turns).letters
        scale = _cells_to_an_em(recipe, letters, np.array([sheet, sheet[::-1]][: 1 + turns]))
        lattice = lattice_for(kind, Curve.joined(letters), scale)
    check(recipe, lattice)

    room = np.ptp(lattice.lattice.bounds(), axis=0).round(7)
    words = lettering(text, recipe.font, room, _UNBROKEN * turns)
    scale, shift = placing(lattice, words.whole)
    if scale < 0.95 * (least := THINNEST_STROKE / words.whole.stroke):
        raise TooSmallError(
            f"the text is too small to read at size {lattice.size}; "
            f"use {lattice_for(kind, words.whole, least).size} or more, or leave the size out"
        )
    return lettered(lattice, words, scale, shift)


def _cells_to_an_em(recipe: Recipe, letters: list[Curve], sheets: Floats) -> float:
    """Choose the text's scale: as the level asks, but fit for a pencil and large enough to read."""
    whole, level = Curve.joined(letters), levels.number_of(recipe.difficulty or _USUAL_TEXT_LEVEL)
    growth = max(math.sqrt(levels.cells_at(level) / levels.cells_at(levels.WORDS["easy"])), 0.9)
    area = max(whole.area / len(letters), _LETTER_AREA)
    wanted = scale_for(GRIDS[recipe.grid], area, _LETTER_CELLS * growth)
    fitting = (sheets / whole.size).min(axis=1).max()
    return max(min(wanted, float(fitting)), THINNEST_STROKE / whole.stroke)
