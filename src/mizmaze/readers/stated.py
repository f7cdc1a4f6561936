"""Ends that a file states as numbers, which may be x,y or row,column, from 0 or from 1."""

from collections.abc import Callable
from typing import NamedTuple

from mizmaze.grids import Position

Ends = tuple[Position, Position]


class StatedEnds(NamedTuple):
    """Two pairs of numbers, and what the file says of them."""

    pairs: Ends
    row_first: bool | None = None  # None if the file does not say.
    bases: tuple[int, ...] = (0,)

    def meanings(self, is_open: Callable[[Position], bool]) -> list[Ends]:
        """Return each pair of open positions that the numbers may stand for."""
        found: dict[bool, list[Ends]] = {False: [], True: []}
        for row_first, ends in found.items():
            for base in self.bases:
                start, finish = (
                    (second - base, first - base) if row_first else (first - base, second - base)
                    for first, second in self.pairs
                )
                if is_open(start) and is_open(finish):
                    ends.append((start, finish))
        if self.row_first is not None and found[self.row_first]:
            return found[self.row_first]
        return list(dict.fromkeys(found[False] + found[True]))

    def doubt(self, meanings: list[Ends]) -> str:
        """Return why so many meanings give no ends."""
        ends = "the file's ends, {},{} and {},{},".format(*self.pairs[0], *self.pairs[1])
        if not meanings:
            return f"{ends} lie in a wall or outside the maze"
        counted = ", counted from 0 or from 1" * (len(self.bases) > 1)
        return f"{ends} may be x,y or row,column{counted}"
