"""Depth-first search of a maze on disk.

With no loops, no cell can be met twice, so the stack is all that the search must remember. On
reaching the finish, the stack is the path.
"""

import functools
from collections.abc import Callable

import numpy as np

from mizmaze.formats.zarr import Store
from mizmaze.grids import Position
from mizmaze.grids.cells import square_cell
from mizmaze.grids.search import FIRST
from mizmaze.large.stack import Stack
from mizmaze.large.window import Page, Window
from mizmaze.maze.tiles import WALL
from mizmaze.runtime import memory
from mizmaze.runtime.arrays import Bytes, Ints, unsigned
from mizmaze.runtime.compiler import helper, kernel
from mizmaze.runtime.progress import Progress

_PAGES_TO_A_BLOCK = 2  # Each way. A block is read at once, and is best a chunk.
_MOST_KEPT = 512 << 20  # Bytes of recent blocks.
_NOWHERE = -1, -1

DX, DY = np.array([0, 1, 0, -1]), np.array([-1, 0, 1, 0])

# What the search keeps between pauses: the tile that it is on, the first side still to be tried
# there, the stack's depth in memory and on disk, and the farthest cell so far of the side sought.
_X, _Y, _UNTRIED, _DEPTH, _SPILLED, _MOVES, _FAR_DEPTH, _FAR_X, _FAR_Y = range(9)
_PAUSED, _AT_EDGE, _EXHAUSTED = range(3)


class Search:
    """A search of a store's tiles, with the recent pages kept as bits."""

    def __init__(
        self, store: Store, page: int, stack: Callable[[], Stack], passages: int, progress: Progress
    ) -> None:
        self._store, self._new_stack = store, stack
        self._most_moves, self._progress = 2 * passages, progress
        self._window = Window(page, page, self._fill)
        self._page, self._block = page, _PAGES_TO_A_BLOCK * page
        kept = max(min(memory.free() // 2, _MOST_KEPT) * 8 // self._block**2, 9)
        self._bits = functools.lru_cache(kept)(self._read)
        self._state = np.zeros(9, np.int64)

    def find(
        self, start: Position, finish: Position, task: str, line: tuple[int, int] = _NOWHERE
    ) -> Stack | None:
        """Return the sides on the way to the finish, or None once all in reach has been seen."""
        state, window, stack = self._state, self._window, self._new_stack()
        state[:] = 0
        state[[_X, _Y]] = state[[_FAR_X, _FAR_Y]] = 2 * start[0] + 1, 2 * start[1] + 1
        goal, outcome = (2 * finish[0] + 1, 2 * finish[1] + 1), _AT_EDGE
        while (state[_X], state[_Y]) != goal and outcome != _EXHAUSTED:
            if outcome == _AT_EDGE:
                window.move_to(int(state[_X]), int(state[_Y]))
            self._progress(task, int(state[_MOVES]), self._most_moves)
            state[[_DEPTH, _SPILLED]] = stack.depth, len(stack) - stack.depth
            moves = min(stack.room, stack.depth - 1) if state[_SPILLED] else stack.room
            frame = window.left, window.top
            outcome = _search(window.rows, frame, state, stack.top, (*goal, *line), moves)
            stack.depth = int(state[_DEPTH])
            stack.settle()
        return None if outcome == _EXHAUSTED else stack

    def farthest_on(self, line: Position, start: Position) -> Position:
        """Return the farthest cell of the column `(x, -1)` or of the row `(-1, y)`.

        Of those that tie it is the last, which is the last for breadth-first search too.
        """
        self.find(start, _NOWHERE, "choosing ends", (2 * line[0] + 1, 2 * line[1] + 1))
        return int(self._state[_FAR_X]) // 2, int(self._state[_FAR_Y]) // 2

    def _read(self, column: int, row: int) -> Bytes:
        """Return a block of pages. The border stays solid, so that no gap leads out of the maze."""
        side, store = self._block, self._store
        left, top = column * side, row * side
        tiles = np.full((side, side), WALL, np.uint8)
        rows = slice(max(top, 1), min(top + side, store.rows - 1))
        columns = slice(max(left, 1), min(left + side, store.columns - 1))
        if rows.start < rows.stop and columns.start < columns.stop:
            down, across = rows.start - top, columns.start - left
            part = store.block(rows, columns)
            tiles[down : down + len(part), across : across + part.shape[1]] = part
        return np.packbits(tiles, axis=1)

    def _fill(self, page: Page, part: Bytes) -> None:
        (column, x), (row, y) = (divmod(place * self._page, self._block) for place in page)
        bits = self._bits(column, row)[y : y + self._page, x // 8 : (x + self._page) // 8]
        part[:] = np.unpackbits(bits, axis=1)


@kernel(cost=1)
def _search(
    tiles: Bytes,
    frame: Position,
    state: Ints,
    stack: Bytes,
    goal: tuple[int, int, int, int],
    moves: int,
) -> int:
    """Make up to so many moves. The stack holds the side by which each step was taken.

    `goal` is the tile to stop at, and then the column and the row whose farthest tile is wanted.
    """
    left, top = frame
    x, y, untried, depth = state[_X], state[_Y], state[_UNTRIED], state[_DEPTH]
    outcome, moved = _PAUSED, 0
    while moved < moves and not (x == goal[0] and y == goal[1]):
        if not (0 < x - left < tiles.shape[1] - 1 and 0 < y - top < tiles.shape[0] - 1):
            outcome = _AT_EDGE
            break
        on_line = x == goal[2] or y == goal[3]
        if on_line and not untried and depth + state[_SPILLED] >= state[_FAR_DEPTH]:
            state[_FAR_DEPTH], state[_FAR_X], state[_FAR_Y] = depth + state[_SPILLED], x, y

        back = _opposite(stack[unsigned(depth - 1)]) if depth else 4
        choices = _open_sides(tiles, x - left, y - top) >> untried << untried & ~(1 << back)
        if choices:
            side = unsigned(int(FIRST[unsigned(choices)]))
            stack[unsigned(depth)] = side
            depth, untried = depth + 1, 0
        elif depth:
            side = back
            depth, untried = depth - 1, _opposite(back) + 1
        else:
            outcome = _EXHAUSTED
            break
        x, y, moved = x + 2 * int(DX[side]), y + 2 * int(DY[side]), moved + 1
    state[_X], state[_Y], state[_UNTRIED], state[_DEPTH] = x, y, untried, depth
    state[_MOVES] += moved
    return outcome


@helper
def _open_sides(tiles: Bytes, x: int, y: int) -> int:
    north, south = tiles[unsigned(y - 1), unsigned(x)], tiles[unsigned(y + 1), unsigned(x)]
    west, east = tiles[unsigned(y), unsigned(x - 1)], tiles[unsigned(y), unsigned(x + 1)]
    return unsigned(square_cell(north, east, south, west)) ^ 15


@helper
def _opposite(side: int) -> int:
    return unsigned(side) ^ 2
