"""Solve a `.zarr` that is too large for memory."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mizmaze.errors import InputError, NoPathError, TooLargeError, ends_needed
from mizmaze.formats.json import own_ends
from mizmaze.formats.zarr import CHUNK, Store
from mizmaze.grids import Position
from mizmaze.large import workfile
from mizmaze.large.search import DX, DY, Search
from mizmaze.large.stack import Stack
from mizmaze.large.survey import survey
from mizmaze.runtime.arrays import Ints
from mizmaze.runtime.progress import Progress, quiet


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
        """Yield the positions, both ends included, as arrays of `(x, y)`."""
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
    """Yield the path that solving the maze in memory would give."""
    store = Store(path)
    for name, end in ("start", start), ("finish", finish):
        if end is not None and not any(store.origin):
            _check_cell(store, name, *end)
    found = survey(path, progress)
    own = found.with_ends().ends if start is None or finish is None else ()
    for fault, present in (
        ("is a window", any(store.origin)),
        ("has loops", found.measures.loops),
        ("has several finishes", finish is None and len(own) > 2),
    ):
        if present:
            raise TooLargeError(
                f"{path} {fault}, so it cannot be solved on disk; allow more memory"
            )
    own_start, own_finish = (*own, None, None)[:2]
    start, finish = start or own_start, finish or own_finish

    with workfile.opened(None) as work:
        search = Search(store, page, lambda: Stack(work, block), found.measures.passages, progress)
        if start is None or finish is None:
            if not (suggest or store.recipe):
                raise ends_needed("cell")
            if not (found.measures.perfect and found.is_full):
                raise TooLargeError("ends cannot be suggested for this maze on disk; give both")
            start, finish = _suggested(search, store, start, finish)
        if (sides := search.find(start, finish, "solving")) is None:
            raise NoPathError.between(start, finish)
        yield LongRoute(start, finish, sides)


def _suggested(
    search: Search, store: Store, start: Position | None, finish: Position | None
) -> tuple[Position, Position]:
    """Return the ends that `solvers.ends` would add to those given."""
    width, height = store.columns // 2, store.rows // 2
    axis = int(width <= height)
    first, last = ((0, -1), (width - 1, -1)) if axis == 0 else ((-1, 0), (-1, height - 1))
    own = own_ends(store.recipe)
    if own and start in (None, own[0]) and finish in (None, own[1]):
        return own
    if given := start or finish:
        far = last if 2 * given[axis] + 1 <= (width, height)[axis] else first
        other = search.farthest_on(far, given)
        return (given, other) if start else (other, given)
    finish = search.farthest_on(last, (0, 0))
    return search.farthest_on(first, finish), finish


def _check_cell(store: Store, name: str, x: int, y: int) -> None:
    width, height = store.columns // 2, store.rows // 2
    if not (0 <= x < width and 0 <= y < height):
        raise InputError(
            f"the {name} {x},{y} is outside the maze; the order is x,y, "
            f"with x from 0 to {width - 1} and y from 0 to {height - 1}"
        )
    if store.block(slice(2 * y + 1, 2 * y + 2), slice(2 * x + 1, 2 * x + 2)).any():
        raise InputError(f"the {name} {x},{y} is inside a wall; choose an open cell")
