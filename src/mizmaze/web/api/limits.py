"""What one request may ask for. docs/http-api.md states these, and the page reads some."""

from mizmaze.errors import TooLargeError

SIDE = 2000
CELLS = 500_000
COMPARED_CELLS = 40_000  # With a difficulty or a hidden picture, which try many mazes.
TEXT = 40
ROOMS = 500
OUTLINE_SIDE = 600  # Pixels, to which the page reduces a picture.
OUTLINE_LETTERS = 16_000  # Its outline goes in a link.
PIXELS = 50_000_000
TILES = 4 * CELLS  # In a game's map.
STREAM_WIDTH = 500
STREAM_ROWS = 1000
WINDOW_SIDE = 512
COORDINATE_DIGITS = 100
ROUTE_REGIONS = 500
BOOK_PUZZLES = 200
PAPER_INCHES = 17  # A3 fits. With the count of puzzles, this bounds the cells in a book.
BODY_BYTES = 30_000_000
HELD_BYTES = 8 * BODY_BYTES  # In all the uploads that are arriving or waiting.
JSON_BYTES = 100_000  # A body that is no file.
UPLOAD_PIXELS = 52_000_000  # A phone's 50 megapixels may be 8192x6144.
FREE_FORM_PIXELS = 13_000_000  # After a photograph is reduced.
PICTURE_CELLS = 5_000_000  # The page shows the picture itself, and so needs none of its cells.
MEMORY = 1 << 30  # For the process that works on a request.
LIGHT_MEMORY = 64 << 20  # A request whose work needs more is a large job.
SECONDS = 120

LESS = "ask for less, or use the mizmaze command"


def check(what: str, amount: int, most: int, fix: str = LESS) -> None:
    """Refuse an amount that is past a limit."""
    if amount > most:
        raise TooLargeError(f"{what} may be at most {most:,} here, not {amount:,}; {fix}")
