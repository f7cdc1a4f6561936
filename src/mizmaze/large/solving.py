"""Solve a `.zarr` that is too large for memory."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mizmaze.errors import InputError, NoPathError, TooLargeError
from mizmaze.formats.zarr import CHUNK, Store
from mizmaze.grids import Position
from mizmaze.kernels.cells import Ints
from mizmaze.large import workfile
from mizmaze.large.census import take_census
from mizmaze.large.follower import DX, DY, Follower
from mizmaze.large.stack import Stack
from mizmaze.progress import Progress, quiet


class LongRoute(NamedTuple):
    """A path of any length, held at two bits to a step."""

    start: Position
    finish: Position
    sides: Stack

    @property
    def steps(self) -> int:
        """The number of moves."""
        return len(self.sides)

    def parts(self) -> Iterator[Ints]:
        """The positions, both ends included, as arrays of `(x, y)`."""
        last = np.array([self.start])
        yield last
        for block in self.sides.blocks():
            for first in range(0, len(block), 1 << 15):
                sides = block[first : first + (1 << 15)]
                last = last[-1] + np.stack([DX[sides], DY[sides]], axis=-1).cumsum(axis=0)
                yield last


@contextlib.contextmanager
def solved(
    path: Path,
    start: Position | None = None,
    finish: Position | None = None,
    progress: Progress = quiet,
    suggest: bool = False,
    page: int = CHUNK // 2,
    block: int = 1 << 19,
) -> Iterator[LongRoute]:
    """Yield the path between the ends given, or else the two gaps, or else a suggested pair."""
    store = Store(path)
    if any(store.origin):
        raise TooLargeError(
            f"{path} is a window, and only a whole maze is solved on disk; allow more memory"
        )
    if len(store.ends) == 2:
        start, finish = start or store.ends[0], finish or store.ends[1]
    if (start is None) != (finish is None) or (start is None and store.ends):
        raise InputError("a maze this large needs one start and one finish; give both")
    for name, end in ("start", start), ("finish", finish):
        if end is not None:
            _check_cell(store, name, *end)
    measures, gaps = take_census(store.tiles().reporting("checking", progress).bands())
    if measures.loops:
        raise TooLargeError(
            f"{path} has loops, and only a maze with none can be solved on disk; allow more memory"
        )

    with workfile.opened(None) as work:
        walk = Follower(store, page, 2 * measures.passages, progress)
        if start is None or finish is None:
            whole = measures.perfect and measures.cells == measures.width * measures.height
            if len(gaps) != 2 and not (whole and (suggest or store.recipe)):
                raise InputError("this maze does not show where it starts and finishes; give both")
            start, finish = gaps if len(gaps) == 2 else walk.farthest_pair(Stack(work, block))
        sides = Stack(work, block)
        if not walk.go(start, finish, sides, "solving"):
            raise NoPathError.between(start, finish)
        yield LongRoute(start, finish, sides)


def _check_cell(store: Store, name: str, x: int, y: int) -> None:
    width, height = store.columns // 2, store.rows // 2
    if not (0 <= x < width and 0 <= y < height):
        raise InputError(
            f"the {name} {x},{y} is outside the maze; the order is x,y, "
            f"with x from 0 to {width - 1} and y from 0 to {height - 1}"
        )
    if store.block(slice(2 * y + 1, 2 * y + 2), slice(2 * x + 1, 2 * x + 2)).any():
        raise InputError(f"the {name} {x},{y} is inside a wall; choose an open cell")
