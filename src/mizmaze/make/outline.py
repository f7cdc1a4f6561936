"""The grid of a recipe that has a shape, text or mask, at a size that suits its level."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from mizmaze.grids import GRIDS, Grid
from mizmaze.grids.curve import Curve
from mizmaze.grids.trace import filled
from mizmaze.outlines import picture
from mizmaze.outlines.around import around
from mizmaze.outlines.bridges import join_islands
from mizmaze.outlines.drawn import Drawing, drawn_grid
from mizmaze.outlines.fit import lattice_for, least_side, placing, room_needed, scale_for, shaped
from mizmaze.outlines.rings import fitted
from mizmaze.outlines.shapes import GEOMETRIC, SHAPES, line_art, silhouette, solid
from mizmaze.recipe import Recipe, levels
from mizmaze.runtime.arrays import Floats

Check = Callable[[Recipe, Grid], None]
_GOOD_SIDE, _USUAL_SIDE = 21, 32  # Cells along the longer side of a shape or picture.
_USUAL_LEVEL = 6  # Of a maze round a picture.
_HIDING_SIDE = 72  # The same for one that hides a picture.
_THINNEST_STROKE, _GOOD_STROKE, _USUAL_STROKE = 1.6, 2.15, 2.7  # Cells across a letter's strokes.
_GROWTH, _GROWTHS = 1.14, 6  # From one size that is tried to the next, and how many are.
_WALKED, _WELL_WALKED = 0.33, 0.6  # Of a drawing's floor, what its maze must and should have.
_FILLED, _SPREAD = 0.17, 0.3  # The least shares of all that its outline holds, and of its box.
_FEWEST_CELLS = 33, 120  # That a drawing must hold: at any level, and at most.
_BANNER = np.array([3.0, 1.0])  # The room for a text above a maze.


class _Subject(NamedTuple):
    """What a maze is to look like. A scale is in cells to a unit of its curves."""

    frame: Curve  # What fills the lattice.
    area: float  # That of its floor.
    least: float  # Below this scale it cannot be known.
    good: float  # From this one on, it is well seen.
    usual: float  # The scale if there is no level.
    grid: Callable[[Grid], Grid | None]  # Gives a lattice its shape.
    ink: Callable[[], Curve]  # As it stands whole.


def masked_grid(recipe: Recipe, check: Check, sheets: Floats | None = None) -> Grid:
    """Return the recipe's grid: within its outline, or round it if that cannot hold a puzzle.

    `check` may refuse a size before work is done. `sheets` bound its cells across and down.
    """
    kind = GRIDS[recipe.grid]
    if kind.tiled and (stencil := picture.cell_for_cell(recipe.mask, recipe.size)) is not None:
        check(recipe, lattice := kind(*stencil.shape[::-1]))
        return join_islands(lattice.masked(stencil.ravel()))
    is_free = bool(recipe.size) or (sheets is None and not levels.is_coarse(recipe.difficulty))
    if sheets is None:  # Floors share a page.
        sheets = levels.sheets_at(recipe.difficulty) / np.sqrt(recipe.floors)
    subject, best, merit = _subject(recipe, sheets[-1]), None, _WALKED
    fewest = np.clip(0 if is_free else 0.85 * recipe.cells_wanted, *_FEWEST_CELLS)
    for lattice in () if recipe.around else _lattices(recipe, subject, sheets, is_free):
        check(recipe, lattice)
        grid = fitted(lattice, subject.grid)
        walked = _walked(grid, fewest) if grid else 0
        if grid and walked >= merit and (is_free or levels.fits(grid, sheets)):
            best, merit = grid, walked + 0.03
        if merit > _WELL_WALKED:
            break
    cells = levels.cells_at(levels.number_of(recipe.difficulty or _USUAL_LEVEL))
    cells = max(min(3 * cells, 1.5 * cells + 200), 2.5 * recipe.trail_cells) / recipe.floors
    aspect = np.divide(*sheets[0]) * (0.85 if recipe.text else 1)  # A text's start is at the side.
    while not best:
        size = recipe.size or kind.layout_class.size_for(kind, cells, aspect)
        check(recipe, lattice := kind(*size))
        grid, cells = fitted(lattice, partial(around, ink=subject.ink())), 0.93 * cells
        best = grid if is_free or levels.fits(grid, sheets) else None
    return best


def _lattices(recipe: Recipe, subject: _Subject, sheets: Floats, is_free: bool) -> Iterator[Grid]:
    """Yield the lattices to try: from the size that the level asks for, finer, and then coarser."""
    kind, frame = GRIDS[recipe.grid], subject.frame
    if recipe.size:
        yield kind(*recipe.size)
        return
    wanted = scale_for(kind, subject.area, recipe.cells_wanted)
    first = max(subject.good, wanted, 0 if recipe.difficulty else subject.usual)
    first = max(first, _HIDING_SIDE * recipe.hides / frame.size.max())
    most = float(((sheets - 0.5) / room_needed(kind, frame)).min(axis=1).max())
    if is_free:  # A text keeps to a pencil's width while it can be read.
        most = max(0.87 * most, subject.least * _GROWTH**2 if recipe.text else first * _GROWTH**2)
    first, tried = min(first, most), set()
    for step in *range(_GROWTHS), -0.5, -1, -1.5, -2:
        scale = min(first * round(_GROWTH**step, 4), most)
        lattice = lattice_for(kind, frame, scale)
        if scale >= subject.least and lattice.size not in tried:
            tried.add(lattice.size)
            yield lattice


def _walked(grid: Grid, fewest: float) -> float:
    """Return the share of a drawing's floor that is maze; less for corridors, 0 for no puzzle."""
    if not (grid.ink and grid.curve):
        return 1
    area = grid.count * float(np.prod(grid.layout_class.spacing))
    loops = int(np.bitwise_count(grid.unwalled()[grid.cells()]).sum()) // 2 - grid.count + 1
    spread = (np.ptp(grid.lattice.centers(grid.cells()), axis=0) + 1).prod().round(6)
    has_choices = grid.count >= fewest and loops >= 0.28 * fewest and grid.own_ends
    fills = area >= _FILLED * filled(grid.ink).area and spread >= _SPREAD * grid.ink.size.prod()
    return min(area / grid.curve.area, 2.4 * loops / grid.count) if has_choices and fills else 0


def _subject(recipe: Recipe, sheet: Floats) -> _Subject:
    if recipe.text:
        return _text(recipe, sheet)
    name, outline_only = recipe.shape, recipe.silhouette or recipe.hides
    if name in GEOMETRIC or (name and outline_only):
        return _silhouette(silhouette(name), SHAPES[name].least, partial(line_art, name))
    if not name and picture.is_array(recipe.mask):
        stencil = picture.stencil_of(recipe.mask)
        curve = picture.curve_of(stencil, max(recipe.size or [0]))
        return _silhouette(curve, max(stencil.shape), curve.outlined)
    from mizmaze.outlines.ink import ink_of

    ink = line_art(name) if name else ink_of(recipe.mask)
    if outline_only:
        return _silhouette(curve := solid(ink), least_side(curve), lambda: ink)
    drawing = Drawing.of(ink)
    return _Subject(
        ink,
        0.8 * max(drawing.floor.area, 0.05 * ink.size.prod()),
        0,
        _GOOD_SIDE / ink.size.max(),
        _USUAL_SIDE / ink.size.max(),
        lambda lattice: drawn_grid(lattice, drawing.placed(*placing(lattice, ink))),
        lambda: ink,
    )


def _silhouette(curve: Curve, least: float, ink: Callable[[], Curve]) -> _Subject:
    side = float(curve.size.max())
    fill = partial(shaped, curve=curve)
    return _Subject(
        curve, curve.area, 0.75 * least / side, least / side, _USUAL_SIDE / side, fill, ink
    )


def _text(recipe: Recipe, sheet: Floats) -> _Subject:
    from mizmaze.outlines.name import name_in

    name = partial(name_in, str(recipe.text), recipe.font)
    ink, floor = name(sheet).drawing
    return _Subject(
        ink,
        0.85 * floor.area,
        _THINNEST_STROKE / floor.stroke,
        _GOOD_STROKE / floor.stroke,
        max(_USUAL_STROKE / floor.stroke, _USUAL_SIDE / 2 / ink.size.max()),
        lambda lattice: name(lattice.size_on_paper).grid(lattice),
        lambda: name(_BANNER).drawing.ink,
    )
