"""What each carver's events mean. Nothing here makes a choice; it only shows those that were."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mizmaze.animation import sets
from mizmaze.animation.reel import DROPPED, FOCUS, HELD, PLAIN, SOLID, Events, Film, Reel
from mizmaze.grids import Grid
from mizmaze.kernels.cells import Ints
from mizmaze.kernels.events import CHAMBER, HUNT, OPEN, POP, PUSH, ROW, VISIT, WALK


def film(grid: Grid, algorithm: str, events: Ints) -> Film:
    """The film of a carver's events, and of any rooms and loops opened afterwards."""
    script = _SCRIPTS[algorithm]
    builds = algorithm == "division"
    reel = Reel(grid, grid.unwalled()) if builds else Reel(grid, grid.blank(), SOLID)
    extra = np.flatnonzero(events[:, 0] == OPEN)[0 if builds else grid.count - 1 :]
    if len(events) and events[0, 0] == VISIT:
        reel.step("Start at a random cell", int(events[0, 1]))
        reel.show(int(events[0, 1]), PLAIN)
    script.show(reel, np.delete(events, extra, axis=0).tolist())
    reel.step("Every cell is joined, by exactly one path")
    reel.show_all(reel.cells, PLAIN)
    reel.count *= not script.holds
    for _, cell, other in events[extra].tolist():
        if not reel.is_open(cell, other):
            reel.step("Open another wall, for a room or a loop", cell, other)
            reel.carve(cell, other)
    if len(extra):
        reel.step("The maze is finished")
    return reel.finish(script.counted, script.legend | ({} if builds else {SOLID: "Not carved"}))


def _backtracker(reel: Reel, events: Events) -> None:
    stack: list[int] = []
    for kind, cell, other in events:
        if kind == OPEN:
            reel.step("Carve to an unvisited neighbour, and push it", other)
            reel.carve(cell, other)
        elif kind == PUSH:
            reel.show(cell, HELD, stack[-1] if stack else 0)
            stack.append(cell)
        elif kind == POP:
            stack.pop()
            reel.step("Nowhere new to go, so pop the stack", stack[-1])
            reel.show(cell, PLAIN)
        reel.count = len(stack)


def _growing_tree(reel: Reel, events: Events) -> None:
    for kind, cell, other in events:
        if kind == OPEN:
            reel.step("Carve from an active cell to a new one", other)
            reel.carve(cell, other)
        elif kind == PUSH:
            reel.show(cell, HELD)
            reel.count += 1
        elif kind == POP:
            reel.step("This cell has nowhere to go, so it leaves the list", cell)
            reel.show(cell, PLAIN)
            reel.count -= 1


def _prim(reel: Reel, events: Events) -> None:
    for kind, cell, other in events:
        if kind == OPEN:
            reel.step("Join a random cell of the frontier to the maze", other)
            reel.carve(cell, other)
            reel.show(other, PLAIN)
            reel.count -= 1
        elif kind == PUSH:
            reel.show(cell, HELD)
            reel.count += 1


def _hunt_and_kill(reel: Reel, events: Events) -> None:
    walk: list[int] = []
    passed: list[int] = []
    for kind, cell, other in events:
        if kind == HUNT:
            reel.step("Stuck, so hunt for a new cell beside the maze", cell)
            reel.show_all(walk, PLAIN)
            reel.show(cell, DROPPED)
            walk, passed = [], [*passed, cell]
        elif kind == OPEN:
            reel.step("Found one: join it on" if passed else "Walk to a new neighbour", other)
            reel.show_all(passed, SOLID)
            reel.carve(cell, other)
            reel.show(other, HELD, cell)
            walk.append(other)
            passed = []
        reel.count = len(walk)


def _wilson(reel: Reel, events: Events) -> None:
    walk: list[int] = []
    erased: set[int] = set()
    for kind, cell, other in events:
        if kind == WALK and reel.shade_of(cell) == HELD:
            reel.step("The walk has met itself, so rub out the loop", cell)
            while walk[-1] != cell:
                erased.add(walk[-1])
                reel.show(walk.pop(), DROPPED)
            reel.count = len(walk)
        elif kind == WALK:
            reel.step("Walk at random" if walk else "Start a walk outside the maze", cell)
            reel.show(cell, HELD, walk[-1] if walk else 0)
            walk.append(cell)
            erased.discard(cell)
            reel.count = len(walk)
        elif kind == OPEN:
            reel.step("The walk has met the maze, so carve along it", other)
            reel.show_all(erased, SOLID)
            reel.carve(cell, other)
            reel.show(cell, PLAIN)
            walk, erased = [], set()
            reel.count -= 1


def _aldous_broder(reel: Reel, events: Events) -> None:
    reel.count = len(reel.cells) - 1
    for kind, cell, other in events:
        if kind == WALK:
            reel.step("Wander on, over a cell that is already carved", cell)
        elif kind == OPEN:
            reel.step("A new cell, so open the way into it", other)
            reel.carve(cell, other)
            reel.count -= 1


def _north_or_east(reel: Reel, events: Events) -> None:
    row = range(0)
    for kind, cell, other in events:
        if kind == ROW:
            reel.step("Begin a row")
            reel.show_all(row, PLAIN)
            row = range(cell, other + 1)
            reel.show_all(row, FOCUS)
        else:
            reel.step("Open east" if other == cell + 1 else "Open north", cell, other)
            reel.carve(cell, other)
            reel.count += 1


def _division(reel: Reel, events: Events) -> None:
    chamber: set[int] = set()
    for kind, cell, other in events:
        if kind == CHAMBER:
            (left, right), (top, bottom) = reel.grid.positions([cell, other])
            block = reel.grid.index(*np.mgrid[left : right + 1, top : bottom + 1])
            last, chamber = chamber, set(block.ravel().tolist())
            reel.step("Take a chamber")
            reel.show_all(last - chamber, PLAIN)
            reel.show_all(chamber - last, FOCUS)
        else:
            reel.step("Split it by a wall with one door", cell, other)
            reel.flip_wall(cell, other)
            reel.count += 1


class _Script(NamedTuple):
    show: Callable[[Reel, Events], None]
    counted: str
    legend: dict[int, str]
    holds: bool = True  # Whether the count is of something that is let go at the end.


_SCRIPTS = {
    "backtracker": _Script(_backtracker, "On the stack", {HELD: "The stack"}),
    "eller": _Script(sets.eller, "Sets in the row", {}, holds=False),
    "kruskal": _Script(sets.kruskal, "Sets", {}, holds=False),
    "hunt-and-kill": _Script(_hunt_and_kill, "In the walk", {HELD: "The walk", DROPPED: "Hunted"}),
    "wilson": _Script(_wilson, "In the walk", {HELD: "The walk", DROPPED: "Rubbed out"}),
    "prim": _Script(_prim, "In the frontier", {HELD: "The frontier"}),
    "growing-tree": _Script(_growing_tree, "Active cells", {HELD: "Active"}),
    "aldous-broder": _Script(_aldous_broder, "Cells left", {}),
    "sidewinder": _Script(_north_or_east, "Passages", {FOCUS: "The row"}, holds=False),
    "binary-tree": _Script(_north_or_east, "Passages", {}, holds=False),
    "division": _Script(_division, "Walls built", {FOCUS: "The chamber"}, holds=False),
}
