"""The figures in the rules for an Amazon KDP paperback.

Every book has embedded fonts, no transparency, and no line that is too thin.
"""

from mizmaze.drawing.paper import INCH, paper_size
from mizmaze.errors import InputError

FEWEST_PAGES = 24
SMALLEST_TYPE, PICTURE_DPI = 7, 300

# For the cover, in points.
PAGE_THICKNESS = {"white": 0.002252 * INCH, "cream": 0.0025 * INCH}
BLEED, SAFE, FOLD = 0.125 * INCH, 0.25 * INCH, 0.0625 * INCH
BARCODE = 2 * INCH, 1.2 * INCH
PAGES_FOR_SPINE_TEXT = 80

_WIDTHS, _HEIGHTS = (4, 8.5), (6, 11.69)
_INSIDE = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875}  # Inches, up to those pages.
_MOST = {  # Pages, by stock and trim.
    "white": {(4, 6): 828, (8.25, 6): 800, (8.27, 11.69): 780, (8.5, 6): 590},
    "cream": {(4, 6): 776, (8.25, 6): 750, (8.27, 11.69): 730, (8.5, 6): 550},
}


def check(paper: str, stock: str, pages: int, per_page: int) -> None:
    """Refuse a trim or a length that KDP does not print."""
    width, height = (round(side / INCH, 2) for side in paper_size(paper))
    if not (_WIDTHS[0] <= width <= _WIDTHS[1] and _HEIGHTS[0] <= height <= _HEIGHTS[1]):
        raise InputError(
            f"KDP prints pages {_WIDTHS[0]} to {_WIDTHS[1]} inches wide and {_HEIGHTS[0]} to "
            f"{_HEIGHTS[1]} high, not {width:g}x{height:g}; try 8.5x11 or 6x9"
        )
    if pages < FEWEST_PAGES:
        raise InputError(
            f"KDP needs at least {FEWEST_PAGES} pages and this book has {pages}; "
            f"ask for more puzzles{', or fewer to a page' * (per_page > 1)}"
        )
    if pages > (most := _most_pages(stock, width, height)):
        raise InputError(
            f"KDP binds at most {most} pages of this size on {stock} paper and this book has "
            f"{pages}; ask for fewer puzzles, or more to a page"
        )


def _most_pages(stock: str, width: float, height: float) -> int:
    """Return the most pages for a trim. An odd one gets that of the standard ones as large."""
    limits = _MOST[stock].items()
    return min(most for (across, down), most in limits if width >= across and height >= down)


def inside_margin(pages: int) -> float:
    """Return the least margin at the spine, in points."""
    return INCH * next(margin for most, margin in _INSIDE.items() if pages <= most)
