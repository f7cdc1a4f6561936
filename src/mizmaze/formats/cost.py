"""What writing a maze will take, foreseen from its grid so that too much is refused early."""

from mizmaze import drawing
from mizmaze.drawing import Style
from mizmaze.grids import Grid

# Bytes at the peak, as measured.
_BANDS = 16 << 20
_ROUTE, _LINES, _EXPORT = 30, 900, 100  # For each cell.
_PAINT = 7  # For each pixel.
MAX_OVERSAMPLED = 40_000_000  # Pixels, of a byte each, in which slanted edges are smoothed.


def banded(grid: Grid, style: Style, ends: bool, solution: bool) -> int:
    """The memory that a format takes if it goes out a band of rows at a time."""
    return min(_cells(grid) * 16, _BANDS)


def exported(grid: Grid, style: Style, ends: bool, solution: bool) -> int:
    """The same for one that lists every tile at once."""
    return _cells(grid) * _EXPORT


def drawn(grid: Grid, style: Style, ends: bool, solution: bool) -> int:
    """The same for one that is made of lines. Refuses a grid that is past their limit."""
    cells = _cells(grid) if grid.mask is None else grid.count
    drawing.check_drawable(cells)
    return cells * _LINES


def painted(grid: Grid, style: Style, ends: bool, solution: bool) -> int:
    """The same for a PNG. Refuses a grid that is past the limit on pixels in colour."""
    tiled = grid.name == "square" and grid.mask is None and not style.heatmap
    if tiled and not ends:
        return banded(grid, style, ends, solution)
    needed = _cells(grid) * _ROUTE * solution if tiled else drawn(grid, style, ends, solution)
    low, high = grid.bounds()
    cell = style.sizes(float((high - low).max()), ends or grid.name != "square" or style.heatmap)[0]
    width, height = (round(side * cell) for side in (high - low).tolist())
    drawing.check_pixels(width, height)
    pixels = int(width * height)
    return needed + pixels * _PAINT + min(16 * pixels, MAX_OVERSAMPLED)


def _cells(grid: Grid) -> int:
    """About how many cells the lattice has, worked out without building anything."""
    return round(grid.width * grid.height * (3.2 if grid.round else 1))
