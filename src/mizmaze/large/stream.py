"""Eller's algorithm without end."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mizmaze.carvers import eller
from mizmaze.carvers.carving import DOWN, JOIN
from mizmaze.errors import InputError, ReadError, named, whole_number
from mizmaze.grids import estimates
from mizmaze.grids.cells import N
from mizmaze.maze import Maze
from mizmaze.maze.tiles import BAND, tile_rows, top_row
from mizmaze.recipe import Recipe
from mizmaze.recipe.fields import check_seed
from mizmaze.runtime import memory
from mizmaze.runtime.arrays import Bytes
from mizmaze.runtime.random import source

MAX_WIDTH = 10**8
STATE_VERSION = 1


def check_width(width: int) -> None:
    """Refuse a maze so wide that even its rows do not fit."""
    fix = "allow more, or swap the width and height"
    memory.require(estimates.for_rows(width), f"a row of {width:,} cells", fix)


class Stream(Iterator[Bytes]):
    """Rows of a maze, for as long as they are asked for, in memory that depends on the width.

    A row is an array with a number for each cell: the sum of its open sides, which count
    north 1, east 2, south 4 and west 8.
    """

    def __init__(
        self,
        width: int,
        seed: int | None = None,
        join: float | None = None,
        down: float | None = None,
    ) -> None:
        self.width = whole_number(named("width"), width, 1, MAX_WIDTH)
        self.seed = check_seed(seed)
        self.height = 0  # The rows made so far.
        self.finished = False
        chances = Recipe(algorithm="eller", seed=self.seed, join=join, down=down).options
        self._chances = {"join": JOIN, "down": DOWN, **chances}
        check_width(self.width)
        self._row = eller.first_row(self.width, source(self.seed, "carve", 0), **self._chances)

    def __next__(self) -> Bytes:
        if self.finished:
            raise StopIteration
        return np.asarray(self.take(1)[0])

    def take(self, count: int) -> Bytes:
        """Make many rows at once, which is far quicker than a row at a time.

        Args:
            count: How many.

        Returns:
            An array of `(count, width)`.

        Raises:
            InputError: The stream is finished.
        """
        return self._carve(whole_number("the number of rows", count, 0), closing=False)

    def finish(self) -> Bytes:
        """Make the last row, which joins all that is left into a perfect maze.

        Returns:
            The row.

        Raises:
            InputError: The stream is finished already.
        """
        return np.asarray(self._carve(1, closing=True)[0])

    def bands(self, height: int) -> Iterator[Bytes]:
        """Yield the rest of a maze of that height, in bands of rows."""
        while self.height < height - 1:
            yield self.take(min(max(BAND // self.width, 1), height - 1 - self.height))
        yield self.finish()[None]

    def _carve(self, count: int, closing: bool) -> Bytes:
        if self.finished:
            raise InputError("this stream is finished; start another, or resume an earlier state")
        memory.require(count * (self.width + 2), f"{count:,} rows", "take fewer at a time")
        rows = np.empty((count, self.width + 2), np.uint8)
        if count:
            eller.carve_rows(rows, self._row, closing, None)
        self.height += count
        self.finished = closing
        return rows[:, 1:-1]

    @staticmethod
    def to_maze(rows: ArrayLike) -> Maze:
        """Make a maze of some rows.

        Args:
            rows: Consecutive rows of one stream.

        Returns:
            The maze. Ways out at the top or the bottom are its exits.

        Raises:
            InputError: They are not such rows.
        """
        try:
            cells = np.atleast_2d(np.asarray(rows, np.uint8))
            tiles = np.concatenate([top_row(cells), tile_rows(cells)])
        except (ValueError, IndexError, TypeError, OverflowError):
            raise InputError("give one or more rows of a stream, all of one width") from None
        return Maze.from_array(tiles).without_ends()

    def state(self) -> dict[str, Any]:
        """Return where the stream stands.

        Returns:
            Everything that `resume` needs, as values that JSON can hold.
        """
        return {
            "format": "mizmaze stream",
            "version": STATE_VERSION,
            "seed": str(self.seed),
            **self._chances,
            "height": self.height,
            "finished": self.finished,
            "random": self._row.rng.tolist(),
            "next": self._row.next[1:-1].tolist(),
            "entered": (self._row.entered[1:-1] // N).tolist(),
        }

    @classmethod
    def resume(cls, state: Mapping[str, Any]) -> "Stream":
        """Go on from a saved state.

        Args:
            state: What `state` gave.

        Returns:
            A stream that goes on exactly as that one would.

        Raises:
            ReadError: It is not a stream's state.
        """
        try:
            if state["version"] != STATE_VERSION:
                raise ValueError(f"its version is {state['version']!r}, not {STATE_VERSION}")
            resumed = cls(len(state["next"]), int(state["seed"]), state["join"], state["down"])
            resumed.height = whole_number("its height", state["height"], 0)
            resumed.finished = bool(state["finished"])
            row = resumed._row
            row.rng[:], row.next[1:-1] = np.reshape(state["random"], 4).tolist(), state["next"]
            row.entered[1:-1] = np.array(state["entered"], bool).reshape(resumed.width) * N
            _check_rings(row.next.tolist(), row.entered.tolist())
        except (LookupError, TypeError, ValueError, OverflowError) as error:
            raise ReadError(
                f"this is not a stream's state ({error}); use what state() gave"
            ) from None
        row.previous[row.next] = np.arange(len(row.next))
        return resumed


def _check_rings(following: list[int], entered: list[int]) -> None:
    """Refuse sets that are not rings from left to right, entered from above, that do not cross."""
    open_rings: list[tuple[int, int]] = []  # Each ring's first cell, and its next.
    for x, after in enumerate(following):
        first = open_rings.pop()[0] if open_rings and open_rings[-1][1] == x else x
        if (after <= x and after != first) or (after != x and not entered[x]):
            raise ValueError("its sets are tangled")
        if after > x:
            open_rings.append((first, after))
    if open_rings:
        raise ValueError("its sets are tangled")


def stream(
    width: int, seed: int | None = None, *, join: float | None = None, down: float | None = None
) -> Stream:
    """Return Eller's rows, without end. Finished after n rows, they are what `generate` makes.

    Args:
        width: The cells in a row.
        seed, join, down: As for `generate`.

    Returns:
        An iterator of rows.

    Raises:
        InputError: A choice cannot be used.

    >>> rows = stream(8, seed=7)
    >>> Stream.to_maze([next(rows), next(rows), rows.finish()]).inspect().perfect
    True
    """
    return Stream(width, seed, join, down)
