"""What one request may ask for. docs/http-api.md states these, and the page reads some."""

import contextlib
import threading
from collections.abc import Iterator

from fastapi import HTTPException

from mizmaze.errors import TooLargeError

SIDE = 2000
CELLS = 500_000
COMPARED_CELLS = 40_000  # With a difficulty, which makes many mazes.
TEXT = 40
ROOMS = 500
PIXELS = 50_000_000
TILES = 4 * CELLS  # In a game's map.
STREAM_WIDTH = 500
STREAM_ROWS = 1000
WINDOW_SIDE = 512
COORDINATE_DIGITS = 100
ROUTE_REGIONS = 500
BOOK_PUZZLES = 200
PAPER_INCHES = 17  # A3 fits. With the count of puzzles, this bounds the cells in a book.
BODY_BYTES = 20_000_000
UPLOAD_PIXELS = 25_000_000
FREE_FORM_PIXELS = 13_000_000  # A phone's photograph fits.
PICTURE_CELLS = 5_000_000  # The page shows the picture itself, and so needs none of its cells.

_LIGHT_CELLS = 10_000
_PATIENCE = 10  # Seconds that heavy work waits for its turn.
_running, _admitted = threading.Semaphore(3), threading.Semaphore(12)


def check(what: str, amount: int, most: int, fix: str) -> None:
    """Refuse an amount that is past a limit."""
    if amount > most:
        raise TooLargeError(f"{what} may be at most {most:,} here, not {amount:,}; {fix}")


@contextlib.contextmanager
def turn(cells: int = CELLS) -> Iterator[None]:
    """Heavy work takes turns, so that it never fills the memory or all the server's threads."""
    with contextlib.ExitStack() as held:
        if cells > _LIGHT_CELLS:
            for gate, patience in (_admitted, 0), (_running, _PATIENCE):
                if not gate.acquire(timeout=patience):
                    raise HTTPException(429, "the server is busy with large jobs; try again soon")
                held.callback(gate.release)
        yield
