"""A window of three pages by three, which slides over a maze to stay round a walker."""

from collections.abc import Callable

import numpy as np

from mizmaze.runtime.arrays import Bytes

Page = tuple[int, int]  # Its column and row among the pages.
Handler = Callable[[Page, Bytes], None]  # Is given a page, and that page's part of the window.


class Window:
    """The window. Kernels work on `flat` as on any maze, and pause when they reach its edge."""

    def __init__(
        self, page_width: int, page_height: int, fill: Handler, keep: Handler = lambda *_: None
    ) -> None:
        """Make a window that calls `fill` for each page that enters, and `keep` as it leaves."""
        self._width, self._height, self._fill, self._keep = page_width, page_height, fill, keep
        self.rows = np.zeros((3 * page_height, 3 * page_width), np.uint8)
        self.flat = self.rows.ravel()
        self.stride = 3 * page_width
        self.left = self.top = 0
        self._parts = [part for row in np.vsplit(self.rows, 3) for part in np.hsplit(row, 3)]
        self._pages: dict[Page, Bytes] = {}

    def move_to(self, x: int, y: int) -> None:
        """Put the page of `(x, y)` in the middle."""
        column, row = x // self._width - 1, y // self._height - 1
        places = [(column + across, row + down) for down in range(3) for across in range(3)]
        old, self._pages = self._pages, dict(zip(places, self._parts, strict=True))
        for page, part in old.items():
            if page not in self._pages:
                self._keep(page, part)

        # One shift of the flat array moves all the pages that stay.
        shift = self.index(column * self._width, row * self._height)
        flat = self.flat.data  # A memory view shifts in place, where NumPy may make a copy.
        if 0 < shift < len(flat):
            flat[:-shift] = flat[shift:]
        elif 0 < -shift < len(flat):
            flat[-shift:] = flat[:shift]
        self.left, self.top = column * self._width, row * self._height

        for page, part in self._pages.items():
            if page not in old:
                self._fill(page, part)

    def keep_all(self) -> None:
        """Call `keep` for the pages that are still in the window."""
        for page, part in self._pages.items():
            self._keep(page, part)

    def index(self, x: int, y: int) -> int:
        """Return where a position of the maze lies in `flat`."""
        return (y - self.top) * self.stride + x - self.left

    def position(self, index: int) -> tuple[int, int]:
        """Return the position in the maze of an index of `flat`."""
        y, x = divmod(index, self.stride)
        return x + self.left, y + self.top
