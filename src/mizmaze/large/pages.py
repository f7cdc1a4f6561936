"""A square maze's cells in pages: the recent ones in memory, the rest in the work file."""

from collections import OrderedDict
from collections.abc import Iterator

import numpy as np

from mizmaze.grids.cells import VISITED
from mizmaze.large.window import Page
from mizmaze.large.workfile import WorkFile
from mizmaze.runtime.arrays import Bytes


class Pages:
    """A cache of pages. On disk a cell is its four passage bits, and is visited if any is set."""

    def __init__(self, work: WorkFile, width: int, height: int, side: int, room: int) -> None:
        """Make a cache of up to `room` bytes, whose pages hold `side` squared cells."""
        self._work, self._width, self._height = work, width, height
        # A thin maze gets long pages, so that they are not mostly empty.
        self.width = min(width, max(side, side * side // height))
        self.height = min(height, side * side // self.width)
        self._across, self._down = -(-width // self.width), -(-height // self.height)
        self._room = room
        self._recent: OrderedDict[Page, bytes] = OrderedDict()
        self._changed: set[Page] = set()

    def fill(self, page: Page, part: Bytes) -> None:
        """Copy a page into `part`. What lies beyond the maze counts as visited."""
        if not self._exists(page):
            part[:] = VISITED
            return
        if (data := self._recent.get(page)) is None:
            cells = self._read(page)
            cells |= (cells > 0) * np.uint8(VISITED)
            cells[self._height - page[1] * self.height :] = VISITED
            cells[:, self._width - page[0] * self.width :] = VISITED
            data = cells.tobytes()
        part[:] = np.frombuffer(data, np.uint8).reshape(part.shape)
        self._remember(page, data)

    def keep(self, page: Page, part: Bytes) -> None:
        """Take back a page that `fill` gave out."""
        if self._exists(page) and (data := part.tobytes()) != self._recent.get(page):
            self._changed.add(page)
            self._remember(page, data)

    def _exists(self, page: Page) -> bool:
        return 0 <= page[0] < self._across and 0 <= page[1] < self._down

    def _remember(self, page: Page, data: bytes) -> None:
        self._recent[page] = data
        self._recent.move_to_end(page)
        if len(self._recent) * len(data) > self._room:
            self._write(oldest := next(iter(self._recent)))
            del self._recent[oldest]

    def save(self) -> None:
        """Write every changed page to the work file."""
        for page in sorted(self._changed):
            self._write(page)

    def bands(self) -> Iterator[Bytes]:
        """The saved maze's rows, from the top. A very wide maze reads each page many times."""
        self._recent.clear()
        at_once = max(min(self._room // 4 // self._width, self.height), 1)
        band = np.empty((at_once, self._across * self.width), np.uint8)
        for row in range(self._down):
            rows_here = min(self.height, self._height - row * self.height)
            for top in range(0, rows_here, at_once):
                count = min(at_once, rows_here - top)
                for column in range(self._across):
                    cells = self._read((column, row))[top : top + count]
                    band[:count, column * self.width : (column + 1) * self.width] = cells
                yield band[:count, : self._width]

    def _write(self, page: Page) -> None:
        if page in self._changed:
            cells = np.frombuffer(self._recent[page], np.uint8)
            half = len(cells) // 2
            packed = cells[half:] & 15
            packed[:half] |= cells[:half] * np.uint8(16)
            self._work.put("cells", page[1] * self._across + page[0], packed.tobytes())
            self._changed.remove(page)

    def _read(self, page: Page) -> Bytes:
        cells = np.zeros(self.width * self.height, np.uint8)
        if data := self._work.get("cells", page[1] * self._across + page[0]):
            packed, half = np.frombuffer(data, np.uint8), len(cells) // 2
            cells[:half], cells[half:] = packed[:half] >> 4, packed & 15
        return cells.reshape(self.height, self.width)
