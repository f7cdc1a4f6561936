"""A list of weighted walls, for the carvers that build a minimum spanning tree."""

from typing import NamedTuple

from mizmaze.kernels.cells import Ints
from mizmaze.kernels.compiler import helper


class Walls(NamedTuple):
    """For each wall, its ticket and the sets on its two sides."""

    ticket: Ints
    one: Ints
    other: Ints

    def first(self, count: int) -> "Walls":
        """The first `count` walls."""
        return Walls(self.ticket[:count], self.one[:count], self.other[:count])


@helper
def ticket(weight: int, cell: int, side: int) -> int:
    """One number that names a wall and sorts by the top 29 bits of its weight, with no ties."""
    return weight >> 3 << 34 | cell << 3 | side


@helper
def cell_and_side(ticket: int) -> tuple[int, int]:
    """The wall that a ticket names."""
    return ticket >> 3 & 0x7FFF_FFFF, ticket & 7
