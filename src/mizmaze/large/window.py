"""A window of three pages by three, which slides over a maze to stay round a walker."""

from collections.abc import Callable, Iterator

import numpy as np

from mizmaze.kernels.cells import Bytes

Page = tuple[int, int]  # Its column and row among the pages.


class Window:
    """Kernels work on `flat` as on any maze in memory, and pause when they reach its edge."""

    def __init__(self, page_width: int, page_height: int) -> None:
        self._width, self._height = page_width, page_height
        self.rows = np.zeros((3 * page_height, 3 * page_width), np.uint8)
        self.flat = self.rows.ravel()
        self.stride = 3 * page_width
        self.left = self.top = 0

    def move_to(self, x: int, y: int, fill: Callable[[Page, Bytes], None]) -> None:
        """Put the page of `(x, y)` in the middle, and have each page filled in."""
        self.left = (x // self._width - 1) * self._width
        self.top = (y // self._height - 1) * self._height
        for page, part in self.pages():
            fill(page, part)

    def pages(self) -> Iterator[tuple[Page, Bytes]]:
        """Each page in the window, and its part of the array."""
        for top in range(0, len(self.rows), self._height):
            for left in range(0, self.stride, self._width):
                page = (self.left + left) // self._width, (self.top + top) // self._height
                yield page, self.rows[top : top + self._height, left : left + self._width]

    def index(self, x: int, y: int) -> int:
        """Where a position of the maze lies in `flat`."""
        return (y - self.top) * self.stride + x - self.left

    def position(self, index: int) -> tuple[int, int]:
        """The position in the maze of an index of `flat`."""
        y, x = divmod(index, self.stride)
        return x + self.left, y + self.top
