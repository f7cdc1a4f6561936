"""Bounds on the memory that a dataset takes, in the sizes of `grids/estimates.py`."""

from mizmaze.grids import Grid
from mizmaze.grids.estimates import ARRAYS, BAND, LINE, NUMBER, OBJECTS, usual_steps


def for_arrays(grid: Grid, count: int, in_memory: bool) -> int:
    """Bound a dataset's arrays, which are held twice while they are joined, unless on disk."""
    kept = 2 * count * (2 * grid.count + NUMBER * usual_steps(grid) + 2 * ARRAYS)
    return _for_candidates(grid.slots, count) + (kept if in_memory else min(2 * kept, 5 * BAND))


def for_row(grid: Grid, listed: bool, picture: bool) -> int:
    """Bound one row of a table, in which the cells may be `listed`."""
    return 2 * LINE + grid.slots * (OBJECTS if listed else 2 * ARRAYS if picture else 2 * NUMBER)


def for_table(grids: list[Grid], count: int, listed: bool, picture: bool) -> int:
    """Bound a table: each size's candidates, a few rows, and a group of them for the file."""
    row = max(for_row(grid, listed, picture) for grid in grids)
    return _for_candidates(sum(grid.slots for grid in grids), count) + 4 * row + 6 * BAND


def _for_candidates(slots: int, count: int) -> int:
    """Bound the digests of the layouts seen, and one batch of candidates."""
    return 2 * NUMBER * count + 3 * ARRAYS * min(count * slots, max(slots, 1 << 19))
