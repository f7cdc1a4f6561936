"""The carvers that keep sets. A set is shown as a number, which the larger keeps when two merge."""

import itertools

from mizmaze.animation.reel import PLAIN, Events, Reel
from mizmaze.kernels.events import KEEP, ROW


class _Sets:
    def __init__(self, reel: Reel) -> None:
        self.reel = reel
        self.number: dict[int, int] = {}
        self.members: dict[int, set[int]] = {}

    def add(self, cell: int, number: int) -> None:
        self.number[cell] = number
        self.members.setdefault(number, set()).add(cell)
        self.reel.show(cell, PLAIN, in_set=number)

    def remove(self, cell: int) -> None:
        number = self.number.pop(cell)
        self.members[number].remove(cell)
        if not self.members[number]:
            del self.members[number]
        self.reel.show(cell, PLAIN)

    def merge(self, cell: int, other: int) -> None:
        pair = self.number[other], self.number[cell]
        smaller, larger = sorted(pair, key=lambda number: len(self.members[number]))
        for member in self.members.pop(smaller):
            self.add(member, larger)


def kruskal(reel: Reel, events: Events) -> None:
    """A cell is given its set's number when it first gets a passage."""
    sets, numbers = _Sets(reel), itertools.count(1)
    for kind, cell, other in events:
        if kind == KEEP:
            reel.step("Both sides are in one set, so the wall stays", cell, other)
            continue
        reel.step("Different sets, so open the wall and merge them", cell, other)
        reel.carve(cell, other)
        for new, beside in (cell, other), (other, cell):
            if new not in sets.number:
                sets.add(new, sets.number.get(beside) or next(numbers))
        if sets.number[cell] != sets.number[other]:
            sets.merge(cell, other)
        reel.count = len(sets.members) + len(reel.cells) - len(sets.number)


def eller(reel: Reel, events: Events) -> None:
    """Only the row in hand has sets, and the cells below that it has opened."""
    sets, row = _Sets(reel), range(0)
    for kind, cell, other in events:
        if kind == ROW:
            reel.step("Begin a row: a cell with no way in from above is a new set")
            for old in row:
                sets.remove(old)
            row = range(cell, other + 1)
            unused = (number for number in itertools.count(1) if number not in sets.members)
            for new in [each for each in row if each not in sets.number]:
                sets.add(new, next(unused))
        elif kind == KEEP:
            same = sets.number[cell] == sets.number[other]
            why = "They are in one set" if same else "The coin says no"
            reel.step(f"{why}, so the wall stays", cell, other)
        elif other in row:
            reel.step("Different sets: join them", cell, other)
            reel.carve(cell, other)
            sets.merge(cell, other)
        else:
            reel.step("Open a way down, which carries the set on", cell, other)
            reel.carve(cell, other)
            sets.add(other, sets.number[cell])
        reel.count = len(sets.members)
