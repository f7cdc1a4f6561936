"""Solve a maze on disk by keeping one hand on the wall.

With no loops, that walk goes once each way along every passage. A step that undoes the one
before cancels it, so what is left at any moment is the one path from the start.
"""

import functools

import numpy as np

from mizmaze import memory
from mizmaze.formats.zarr import Store
from mizmaze.grids import Position
from mizmaze.kernels.cells import Bytes, Ints, index
from mizmaze.kernels.compiler import helper, kernel
from mizmaze.large.stack import Stack
from mizmaze.large.window import Page, Window
from mizmaze.progress import Progress
from mizmaze.tiles import WALL

_PAGES_TO_A_BLOCK = 2  # Each way. A block is read at once, and is best a chunk.

DX, DY = np.array([0, 1, 0, -1]), np.array([-1, 0, 1, 0])

# For a cell's walls and the heading into it, the way out: right, ahead, left or back.
_TURNS = np.array(
    [
        next(
            (side for side in (ahead + np.array([1, 0, 3])) % 4 if not walls >> side & 1), ahead ^ 2
        )
        for walls in range(16)
        for ahead in range(4)
    ]
)

# The walker's state. Positions are in tiles, as `y * columns + x`.
_X, _Y, _HEADING, _DEPTH, _STEPS, _BELOW = range(6)
# Its search for the two border cells that are farthest apart: the least depth since the last
# border cell; the deepest border cell; the one farthest from here, less the depth; the best pair.
_LOW, _DEEPEST, _DEEPEST_AT, _BEHIND, _BEHIND_AT, _APART, _ONE, _OTHER = range(6, 14)


class Follower:
    """Walks over a store's tiles, with the recent pages kept as bits."""

    def __init__(self, store: Store, page: int, longest: int, progress: Progress) -> None:
        self._store, self._longest, self._progress = store, longest, progress
        self._window = Window(page, page, self._fill)
        self._page, self._block = page, _PAGES_TO_A_BLOCK * page
        kept = max(min(memory.free() // 2, 512 << 20) * 8 // self._block**2, 9)
        self._bits = functools.lru_cache(kept)(self._read)
        self._state = np.zeros(14, np.int64)

    def _read(self, column: int, row: int) -> Bytes:
        """A block of pages. The border stays solid, so that no gap leads out of the maze."""
        side, store = self._block, self._store
        left, top = column * side, row * side
        tiles = np.full((side, side), WALL, np.uint8)
        rows = slice(max(top, 1), min(top + side, store.rows - 1))
        columns = slice(max(left, 1), min(left + side, store.columns - 1))
        if rows.start < rows.stop and columns.start < columns.stop:
            part = tiles[
                rows.start - top : rows.stop - top, columns.start - left : columns.stop - left
            ]
            part[:] = store.block(rows, columns)
        return np.packbits(tiles, axis=1)

    def _fill(self, page: Page, part: Bytes) -> None:
        (column, x), (row, y) = (divmod(place * self._page, self._block) for place in page)
        bits = self._bits(column, row)[y : y + self._page, x // 8 : (x + self._page) // 8]
        part[:] = np.unpackbits(bits, axis=1)

    def go(self, start: Position, finish: Position, sides: Stack, task: str) -> bool:
        """Walk until the finish is reached, or every passage has been walked both ways."""
        state, window, store = self._state, self._window, self._store
        state[:] = 0
        state[[_X, _Y]] = 2 * start[0] + 1, 2 * start[1] + 1
        state[[_DEEPEST_AT, _BEHIND_AT, _ONE, _OTHER]] = state[_Y] * store.columns + state[_X]
        goal = 2 * finish[0] + 1, 2 * finish[1] + 1
        alone = store.block(
            slice(state[_Y] - 1, state[_Y] + 2), slice(state[_X] - 1, state[_X] + 2)
        )
        if _sealed(alone, start, store):
            return start == finish
        window.move_to(int(state[_X]), int(state[_Y]))
        while (state[_X], state[_Y]) != goal:
            if state[_STEPS] >= self._longest:
                return False
            self._progress(task, int(state[_STEPS]), self._longest)
            state[[_DEPTH, _BELOW]] = sides.depth, len(sides) - sides.depth
            budget = min(sides.room - 1, self._longest - state[_STEPS])
            budget = min(budget, sides.depth) if state[_BELOW] else budget
            frame = window.left, window.top, store.columns, store.rows
            at_edge = _follow(window.rows, frame, state, sides.top, goal, int(budget))
            sides.depth = int(state[_DEPTH])
            sides.settle()
            if at_edge:
                window.move_to(int(state[_X]), int(state[_Y]))
        return True

    def farthest_pair(self, sides: Stack) -> list[Position]:
        """The two border cells that are farthest apart by path, found in one walk round."""
        self.go((0, 0), (-1, -1), sides, "choosing ends")
        tiles = (divmod(int(at), self._store.columns) for at in sorted(self._state[[_ONE, _OTHER]]))
        return [(x // 2, y // 2) for y, x in tiles]


def _sealed(tiles: Bytes, cell: Position, store: Store) -> bool:
    """Whether the cell in the middle of these nine tiles has no passage, gaps aside."""
    inner = (
        cell[1] > 0,
        cell[0] < store.columns // 2 - 1,
        cell[1] < store.rows // 2 - 1,
        cell[0] > 0,
    )
    return not (np.array(inner) & (tiles[1 + DY, 1 + DX] == 0)).any()


@kernel(cost=1)
def _follow(
    tiles: Bytes,
    frame: tuple[int, int, int, int],
    state: Ints,
    sides: Bytes,
    goal: Position,
    budget: int,
) -> bool:
    """Take up to `budget` steps. Stops at the goal, and returns True if at the window's edge."""
    left, top, columns, rows = frame
    x, y, heading, depth, low = (
        state[_X],
        state[_Y],
        state[_HEADING],
        state[_DEPTH],
        state[_LOW] - state[_BELOW],
    )
    steps, at_edge = 0, False
    while steps < budget and not (x == goal[0] and y == goal[1]):
        column, row = x - left, y - top
        if not (0 < column < tiles.shape[1] - 1 and 0 < row < tiles.shape[0] - 1):
            at_edge = True
            break
        walls = tiles[index(row - 1), index(column)] | tiles[index(row), index(column + 1)] << 1
        walls |= (
            tiles[index(row + 1), index(column)] << 2 | tiles[index(row), index(column - 1)] << 3
        )
        heading = index(int(_TURNS[index(walls << 2 | heading)]))
        x, y = x + 2 * int(DX[heading]), y + 2 * int(DY[heading])
        steps += 1

        undoes = (depth > 0) & (sides[index(max(depth - 1, 0))] == heading ^ 2)
        sides[index(depth)] = heading
        depth += 1 - 2 * undoes
        low = min(low, depth)
        if x == 1 or y == 1 or x == columns - 2 or y == rows - 2:
            _pass_border(state, y * columns + x, depth + state[_BELOW], low + state[_BELOW])
            low = depth
    state[_X], state[_Y], state[_HEADING], state[_DEPTH], state[_LOW] = (
        x,
        y,
        heading,
        depth,
        low + state[_BELOW],
    )
    state[_STEPS] += steps
    return at_edge


@helper
def _pass_border(state: Ints, here: int, depth: int, low: int) -> None:
    """Two cells of the walk are their depths apart, less twice the least depth between them."""
    if state[_DEEPEST] - 2 * low > state[_BEHIND]:
        state[_BEHIND], state[_BEHIND_AT] = state[_DEEPEST] - 2 * low, state[_DEEPEST_AT]
    if state[_BEHIND] + depth > state[_APART]:
        state[_APART], state[_ONE], state[_OTHER] = state[_BEHIND] + depth, state[_BEHIND_AT], here
    if depth > state[_DEEPEST]:
        state[_DEEPEST], state[_DEEPEST_AT] = depth, here
