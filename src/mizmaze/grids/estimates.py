"""Cautious bounds on the memory that work takes, in bytes, which are checked before it begins.

Every estimate is a count of things times one of the sizes below. tests/test_memory_bounds.py
holds them above measured peaks.
"""

from mizmaze.grids.base import Grid

PIXEL = 4  # One pixel of one copy of a picture.
NUMBER = 8  # One item of a 64-bit array, or a search's queue and marks for one cell.
ARRAYS = 4 * NUMBER  # One item of each of the few arrays that NumPy work holds at once.
OBJECTS = 256  # A few Python objects, or the floats that say where a cell lies.
LINE = 1024  # A line of a drawing, through every stage to its text in a file.
AREA = 16 * LINE  # A square cell's walls, as polygons and then as triangles.
BAND = 16 << 20  # Work on one band of rows, unless one row takes more.


def for_cells(grid: Grid, each: int) -> int:
    """Bound work that takes so much for each cell, and that may build the grid's tables."""
    return grid.slots * (each + grid.table_bytes)


def for_ends(grid: Grid) -> int:
    """Bound finding the outline, on which any cell of a mask may lie, and searching from it."""
    masked = 0 if grid.mask is None else ARRAYS * (len(grid.sides) - 1)
    return for_cells(grid, NUMBER + masked) + OBJECTS * grid.rim_count


def for_route(steps: int) -> int:
    """Bound turning a route's cells into positions."""
    return 2 * ARRAYS * steps


def for_rows(width: int) -> int:
    """Bound what grows with the width, in a maze that is handled a band at a time."""
    return 2 * ARRAYS * width


def for_picture(size: tuple[int, ...], copies: int) -> int:
    """Bound work that takes as much as so many copies of a picture, with tables for its sides."""
    return BAND + copies * PIXEL * size[0] * size[1] + LINE * max(size)


def usual_steps(grid: Grid) -> int:
    """Return more steps than most routes have. A backtracker's, the longest, has dimension 7/4."""
    cells = grid.lattice_count
    long = max(grid.width, grid.height, cells**0.5)
    return min(int(2 * long * (cells / long) ** 0.75), cells)
