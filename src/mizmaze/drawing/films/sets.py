"""The carvers that keep sets. A set is shown as a number, which the larger keeps when two merge."""

import itertools

from mizmaze.drawing.films.film import PLAIN, Events, Recorder
from mizmaze.runtime.events import KEEP, ROW


class _Sets:
    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.number: dict[int, int] = {}
        self.members: dict[int, set[int]] = {}

    def add(self, cell: int, number: int) -> None:
        self.number[cell] = number
        self.members.setdefault(number, set()).add(cell)
        self.recorder.show(cell, PLAIN, in_set=number)

    def remove(self, cell: int) -> None:
        number = self.number.pop(cell)
        self.members[number].remove(cell)
        if not self.members[number]:
            del self.members[number]
        self.recorder.show(cell, PLAIN)

    def merge(self, cell: int, other: int) -> None:
        pair = self.number[other], self.number[cell]
        smaller, larger = sorted(pair, key=lambda number: len(self.members[number]))
        for member in self.members.pop(smaller):
            self.add(member, larger)


def kruskal(recorder: Recorder, events: Events) -> None:
    """Film Kruskal's. A cell is given its set's number when it first gets a passage."""
    sets, numbers = _Sets(recorder), itertools.count(1)
    for kind, cell, other in events:
        if kind == KEEP:
            recorder.step(3, "Both sides are in one set, so the wall stays", cell, other)
            continue
        recorder.step(2, "Different sets, so open the wall and merge them", cell, other)
        recorder.carve(cell, other)
        for new, beside in (cell, other), (other, cell):
            if new not in sets.number:
                sets.add(new, sets.number.get(beside) or next(numbers))
        if sets.number[cell] != sets.number[other]:
            sets.merge(cell, other)
        recorder.count = len(sets.members) + len(recorder.cells) - len(sets.number)


def eller(recorder: Recorder, events: Events) -> None:
    """Film Eller's. Only the current row has sets, with the cells that it has opened below."""
    sets, row, last = _Sets(recorder), range(0), False
    for kind, cell, other in events:
        if kind == ROW:
            last = other == recorder.cells[-1]
            if last:
                recorder.step(
                    4, "The last row: no row below can join its sets, so it must join them all"
                )
            else:
                recorder.step(1, "Begin a row: a cell with no way in from above is a new set")
            for old in row:
                sets.remove(old)
            row = range(cell, other + 1)
            unused = (number for number in itertools.count(1) if number not in sets.members)
            for new in [each for each in row if each not in sets.number]:
                sets.add(new, next(unused))
        elif kind == KEEP:
            same = sets.number[cell] == sets.number[other]
            why = "They are in one set" if same else "The coin says no"
            recorder.step(4 if last else 2, f"{why}, so the wall stays", cell, other)
        elif other in row:
            how = "in the last row they must be joined" if last else "the coin says join them"
            recorder.step(4 if last else 2, f"Different sets, and {how}", cell, other)
            recorder.carve(cell, other)
            sets.merge(cell, other)
        else:
            recorder.step(3, "Open a way down, which carries the set on", cell, other)
            recorder.carve(cell, other)
            sets.add(other, sets.number[cell])
        recorder.count = len(sets.members)
