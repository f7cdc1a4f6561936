"""Breadth-first search along passages: the walk behind shortest paths, distances and regions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mizmaze.grids.cells import OUTSIDE, PASSAGES, Links, across, way_back
from mizmaze.runtime.arrays import Bytes, Ints, unsigned
from mizmaze.runtime.compiler import kernel
from mizmaze.runtime.events import VISIT, Log, record

# What `came` holds for a cell, when it is not the side that leads back towards the start.
START, UNSEEN, GOAL = 8, 16, 32

# The lowest side in a set of them.
FIRST = np.array([max((bits & -bits).bit_length() - 1, 0) for bits in range(64)], np.uint8)


class SearchTree(NamedTuple):
    """What a search found."""

    links: Links
    order: Ints  # The cells it reached, nearest first.
    came: Bytes
    goal: int  # The goal at which it stopped, or 0 (never a present cell).

    def distances(self) -> Ints:
        """Return, for every cell, the steps from the nearest start; -1 where it was not reached."""
        distance = np.full(len(self.came), -1, np.int32)
        distance[self.order[self.came[self.order] == START]] = 0
        _inherit(self.order, self.links, self.came, distance, 1)
        return distance

    def spread(self, labels: Ints) -> None:
        """Give every reached cell the label of the start that it was reached from."""
        _inherit(self.order, self.links, self.came, labels, 0)

    def origins(self) -> Ints:
        """Return, for every cell, the number of the start that it was reached from, or else 0."""
        starts = self.order[self.came[self.order] == START]
        numbers = np.zeros(len(self.came), np.int32)
        numbers[starts] = np.arange(len(starts))
        self.spread(numbers)
        return numbers

    def way_to(self, cell: int) -> Ints:
        """Return the cells from the start to `cell`."""
        return way_by(self.came, self.links, cell, len(self.order))


def way_by(came: Bytes, links: Links, cell: int, most: int) -> Ints:
    """Return the cells, no more than `most`, from a start to `cell`, as `came` leads back."""
    way = np.empty(most, np.int32)
    return way[trace_back(way, links, came, int(cell)) :].copy()


def breadth_first(
    cells: Bytes,
    links: Links,
    starts: Sequence[int] | Ints,
    goals: Sequence[int] = (),
    log: Log = None,
) -> SearchTree:
    """Spread out from `starts` until one of `goals` is reached, or nothing more can be."""
    came = np.full(len(cells), UNSEEN, np.uint8)
    came[list(goals)] = GOAL
    order = np.empty(len(cells), np.int32)
    order[: len(starts)] = starts
    came[order[: len(starts)]] = START
    if reached := [goal for goal in goals if came[goal] == START]:
        return SearchTree(links, order[: len(starts)], came, reached[0])
    count, goal = continue_search(cells, links, came, order, len(starts), log)
    return SearchTree(links, order[:count], came, goal)


def way_between(cells: Bytes, links: Links, start: int, goal: int) -> Ints:
    """Return the cells of a shortest way between two that are known to be joined."""
    return breadth_first(cells, links, [start], [goal]).way_to(goal)


def label_regions(cells: Bytes, links: Links) -> tuple[Ints, int]:
    """Number the joined regions from 1. Returns each cell's number (0 if absent) and the count."""
    labels = np.zeros(len(cells), np.int32)
    return labels, _label(cells, links, labels, np.empty(len(cells), np.int32))


@kernel(cost=2)
def continue_search(
    cells: Bytes, links: Links, came: Bytes, queue: Ints, tail: int, log: Log
) -> tuple[int, int]:
    """Search on from the cells in `queue[:tail]`. Returns the new tail, and the goal met or 0."""
    head = 0
    while head < tail:
        cell = unsigned(queue[unsigned(head)])
        head += 1
        ways = cells[cell] & PASSAGES & ~(1 << came[cell])
        while ways:
            side = unsigned(int(FIRST[unsigned(ways)]))
            ways &= ways - 1
            other = across(links, cell, side)
            state = came[other]
            if state >= UNSEEN:
                came[other] = way_back(links, cell, side)
                queue[unsigned(tail)] = other
                tail += 1
                record(log, VISIT, other, cell)
                if state == GOAL:
                    return tail, other
    return tail, 0


@kernel(cost=0.7)
def _inherit(order: Ints, links: Links, came: Bytes, values: Ints, increase: int) -> None:
    for cell in order:
        if came[cell] != START:
            values[cell] = values[across(links, cell, came[cell])] + increase


@kernel(cost=0.1)
def trace_back(way: Ints, links: Links, came: Bytes, cell: int) -> int:
    """Fill the end of `way` with the cells from the start to `cell`. Returns where they begin."""
    first = len(way) - 1
    way[first] = cell
    while came[cell] != START:
        cell = across(links, cell, came[cell])
        first -= 1
        way[first] = cell
    return first


@kernel(cost=2)
def _label(cells: Bytes, links: Links, labels: Ints, waiting: Ints) -> int:
    count = 0
    for first in range(len(cells)):
        if cells[first] & OUTSIDE or labels[first]:
            continue
        count += 1
        labels[first], waiting[0], left = count, first, 1
        while left:
            left -= 1
            cell = unsigned(waiting[left])
            for side in range(len(links.sides)):
                other = across(links, cell, side)
                if cells[cell] >> side & 1 and not labels[other]:
                    labels[other], waiting[left] = count, other
                    left += 1
    return count
