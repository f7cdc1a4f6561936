"""Choose the cells that stand for a curve, so that they join where it does and nowhere else."""

import numpy as np

from mizmaze.grids import Grid
from mizmaze.grids.curve import Curve
from mizmaze.grids.search import label_regions
from mizmaze.runtime.arrays import Bools, Ints

_SPECK = 0.4  # The least area of an island or a hole, in cells.
_ALONG = np.arange(1, 8)[:, None, None] / 8  # Where a passage is tried for a gap in the shape.


def covered(lattice: Grid, curve: Curve) -> Grid:
    """The lattice with the cells whose centers are inside the curve. They may be in islands."""
    large = abs(curve.areas) >= min(_SPECK, curve.areas.max())
    curve = curve.only(large).rounded(3)
    near = _near(lattice, curve)
    present = _inside(lattice, curve, near)
    _open_gaps(lattice, curve, present, near)
    _widen_necks(lattice, curve, present, near)
    _trim_bumps(lattice, curve, present, near)
    return lattice.masked(present[lattice.blank() == 0], curve)


def without_crumbs(grid: Grid) -> Grid:
    """Return the grid without the stray cells that a whisker or a thin leg leaves."""
    island, count = label_regions(grid.unwalled(), grid.links)
    if count < 2:
        return grid
    sizes = np.bincount(island)
    sizes[0] = 0
    return grid.masked((sizes >= min(4, sizes.max()))[island[grid.lattice_cells()]], grid.curve)


def _near(lattice: Grid, curve: Curve) -> Ints:
    """Return the cells at or beside the curve, in order. Of a round lattice, all."""
    if lattice.layout_class.shape != "rectangle":
        return lattice.lattice_cells()
    x, y = (curve.divided(0.5).points / lattice.layout_class.spacing).astype(int).T
    aside = 2 if lattice.layout_class.staggered else 1
    across, down = np.mgrid[-aside : aside + 1, -1:2].reshape(2, -1, 1)
    x, y = (x + across).clip(0, lattice.width - 1), (y + down).clip(0, lattice.height - 1)
    found = np.zeros(lattice.slots, bool)
    found[lattice.index(x, y)] = True
    return np.flatnonzero(found)


def _inside(lattice: Grid, curve: Curve, near: Ints) -> Bools:
    """Flags in the flat array. A cell that is not near the curve is as the one to its left."""
    tried = np.sort(np.r_[near, lattice.index(0, np.arange(lattice.height))])
    inside = curve.contains(lattice.lattice.centers(tried).round(7))
    runs = np.diff(tried, prepend=0, append=lattice.slots)
    return np.asarray(np.repeat(np.r_[False, inside], runs) & (lattice.blank() == 0))


def _open_gaps(lattice: Grid, curve: Curve, present: Bools, near: Ints) -> None:
    """Where a gap runs between two neighbors, take out the one that is nearer to it."""
    layout = lattice.lattice
    for side in lattice.sides:
        beyond = lattice.neighbors(near, side)
        both = present[near] & present[beyond] & (near < beyond)
        ones, others = near[both], beyond[both]
        begins, ends = layout.centers(ones).round(7), layout.centers(others).round(7)
        outside = ~curve.contains(begins + (ends - begins) * _ALONG)
        for pair in np.flatnonzero(outside.any(axis=0)).tolist():
            if present[ones[pair]] and present[others[pair]]:
                nearer = ones if np.flatnonzero(outside[:, pair]).mean() < 3 else others
                present[nearer[pair]] = False


def _widen_necks(lattice: Grid, curve: Curve, present: Bools, near: Ints) -> None:
    """Where cells touch only at a corner, and the shape runs through that, add one beside them."""
    for _ in range(len(lattice.sides) if lattice.layout_class.zigzags else 2):
        cells, sides = _sides(lattice, present, near, shared=False)
        begins, ends = (each.round(5) for each in lattice.lattice.gates(cells, sides))
        beyond = lattice.neighbors(cells, sides)
        real = (begins != ends).any(axis=1) & np.isin(beyond, near, kind="table")
        corners = (begins[real] * 64 + 0.381).astype(np.int64)
        keys = corners[:, 0] << 31 | corners[:, 1]
        _, first, counts = np.unique(keys, return_index=True, return_counts=True)
        necks = first[counts > 1]
        if not len(necks := necks[curve.contains(begins[real][necks])]):
            return
        present[beyond[real][necks]] = True


def _trim_bumps(lattice: Grid, curve: Curve, present: Bools, near: Ints) -> None:
    """Drop each cell with one neighbor that only bulges, and lies in no tip or limb."""
    cells, sides = _sides(lattice, present, near, shared=True)
    _, first, counts = np.unique(cells, return_index=True, return_counts=True)
    cells, sides = cells[first[counts == 1]], sides[first[counts == 1]]
    begins, ends = (each.round(7) for each in lattice.lattice.gates(cells, sides))
    wide = curve.contains(1.5 * begins - ends / 2) | curve.contains(1.5 * ends - begins / 2)
    if np.count_nonzero(wide) < np.count_nonzero(present) - 1:
        present[cells[wide]] = False


def _sides(lattice: Grid, present: Bools, near: Ints, shared: bool) -> tuple[Ints, Ints]:
    """Return the sides of the present cells that lead to another, or those that do not."""
    cells = near[present[near]]
    beyond = present[lattice.all_neighbors(cells)]
    rows, sides = np.nonzero(beyond == shared)
    return cells[rows], sides
