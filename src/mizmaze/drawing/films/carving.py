"""Turn each carver's events into a film, with a caption for every step."""

from collections.abc import Callable

import numpy as np

from mizmaze.drawing.films import sets
from mizmaze.drawing.films.film import DROPPED, FOCUS, HELD, PLAIN, SOLID, Events, Film, Recorder
from mizmaze.drawing.films.lessons import CARVING, OWN_CARVING, WOVEN
from mizmaze.drawing.films.weaving import replay_on_weave
from mizmaze.grids import Grid
from mizmaze.runtime.arrays import Ints
from mizmaze.runtime.events import CHAMBER, HUNT, OPEN, POP, PUSH, ROW, VISIT, WALK


def film(grid: Grid, algorithm: str, events: Ints) -> Film:
    """Return the film of a carver's events, and of any rooms and loops opened afterwards."""
    show, lesson = _SCRIPTS.get(algorithm, _own), CARVING.get(algorithm, OWN_CARVING)
    builds = algorithm == "division"
    inner = grid.to_carve(None)
    recorder = Recorder(grid, grid.unwalled()) if builds else Recorder(inner, inner.blank(), SOLID)
    opened = np.flatnonzero(events[:, 0] == OPEN)
    extra = opened[0 if builds else inner.count - 1 :]
    if len(events) and events[0, 0] == VISIT:
        where = "the start" if algorithm == "puzzle" else "a random cell"
        recorder.step(1, f"Begin at {where}", int(events[0, 1]))
        recorder.show(int(events[0, 1]), PLAIN)
    show(recorder, np.delete(events, extra, axis=0).tolist())
    ending = "It has finished" if show is _own else "Every cell is joined, by exactly one path"
    recorder.step(0, ending)
    recorder.show_all(recorder.cells, PLAIN)
    recorder.count *= algorithm not in _LETTING_GO
    if grid.has_crossings:
        recorder = replay_on_weave(recorder.finish(lesson), inner, grid)
        lesson = lesson._replace(note=f"{lesson.note} {WOVEN}".strip())
    for _, cell, other in events[extra].tolist():
        if not recorder.is_open(cell, other):
            recorder.step(0, "Open another wall, which makes a room or a loop", cell, other)
            recorder.carve(cell, other)
    if len(extra):
        recorder.step(0, "The maze is finished")
    legend = lesson.legend | ({} if builds else {SOLID: "Not carved"})
    return recorder.finish(lesson._replace(legend=legend))


def _own(recorder: Recorder, events: Events) -> None:
    for _, cell, other in (each for each in events if each[0] == OPEN):
        recorder.step(1, "Open the wall between two cells", cell, other)
        recorder.carve(cell, other)
        recorder.count += 1


def _backtracker(recorder: Recorder, events: Events) -> None:
    stack: list[int] = []
    for kind, cell, other in events:
        if kind == OPEN:
            recorder.step(2, "Carve to an unvisited neighbor, and push it", other)
            recorder.carve(cell, other)
        elif kind == PUSH:
            recorder.show(cell, HELD, stack[-1] if stack else 0)
            stack.append(cell)
        elif kind == POP:
            stack.pop()
            recorder.step(3, "Nowhere new to go, so pop the stack", stack[-1])
            recorder.show(cell, PLAIN)
        recorder.count = len(stack)


def _growing_tree(recorder: Recorder, events: Events) -> None:
    for kind, cell, other in events:
        if kind == OPEN:
            recorder.step(2, "Carve from an active cell to a new one", other)
            recorder.carve(cell, other)
        elif kind == PUSH:
            recorder.show(cell, HELD)
            recorder.count += 1
        elif kind == POP:
            recorder.step(3, "This cell has nowhere to go, so it leaves the list", cell)
            recorder.show(cell, PLAIN)
            recorder.count -= 1


def _prim(recorder: Recorder, events: Events) -> None:
    for kind, cell, other in events:
        if kind == OPEN:
            recorder.step(2, "Join a random cell of the frontier to the maze", other)
            recorder.carve(cell, other)
            recorder.show(other, PLAIN)
            recorder.count -= 1
        elif kind == PUSH:
            recorder.show(cell, HELD)
            recorder.count += 1


def _hunt_and_kill(recorder: Recorder, events: Events) -> None:
    walk: list[int] = []
    passed: list[int] = []
    for kind, cell, other in events:
        if kind == HUNT:
            recorder.step(3, "Stuck, so hunt for a new cell beside the maze", cell)
            recorder.show_all(walk, PLAIN)
            recorder.show(cell, DROPPED)
            walk, passed = [], [*passed, cell]
        elif kind == OPEN:
            rule = (4, "Found one: join it on") if passed else (2, "Walk to a new neighbor")
            recorder.step(*rule, other)
            recorder.show_all(passed, SOLID)
            recorder.carve(cell, other)
            recorder.show(other, HELD, cell)
            walk.append(other)
            passed = []
        recorder.count = len(walk)


def _wilson(recorder: Recorder, events: Events) -> None:
    walk: list[int] = []
    erased: set[int] = set()
    for kind, cell, other in events:
        if kind == WALK and recorder.shade_of(cell) == HELD:
            recorder.step(4, "The walk has met itself, so rub out the loop", cell)
            while walk[-1] != cell:
                erased.add(walk[-1])
                recorder.show(walk.pop(), DROPPED)
            recorder.count = len(walk)
        elif kind == WALK:
            rule = (3, "Walk at random") if walk else (2, "Start a walk outside the maze")
            recorder.step(*rule, cell)
            recorder.show(cell, HELD, walk[-1] if walk else 0)
            walk.append(cell)
            erased.discard(cell)
            recorder.count = len(walk)
        elif kind == OPEN:
            recorder.step(5, "The walk has met the maze, so carve along it", other)
            recorder.show_all(erased, SOLID)
            recorder.carve(cell, other)
            recorder.show(cell, PLAIN)
            walk, erased = [], set()
            recorder.count -= 1


def _aldous_broder(recorder: Recorder, events: Events) -> None:
    recorder.count = len(recorder.cells) - 1
    for kind, cell, other in events:
        if kind == WALK:
            recorder.step(2, "Wander on, over a cell that is already carved", cell)
        elif kind == OPEN:
            recorder.step(3, "A new cell, so open the way into it", other)
            recorder.carve(cell, other)
            recorder.count -= 1


def _puzzle(recorder: Recorder, events: Events) -> None:
    laying = True
    for kind, cell, other in events:
        laying &= kind != PUSH
        if kind == OPEN:
            recorder.step(2 if laying else 3, "Lay the route" if laying else "Grow a decoy", other)
            recorder.carve(cell, other)
            if laying:
                recorder.show(other, HELD, cell)
                recorder.count += 1


def _north_or_east(recorder: Recorder, events: Events) -> None:
    row = range(0)
    for kind, cell, other in events:
        if kind == ROW:
            recorder.step(1, "Begin a row")
            recorder.show_all(row, PLAIN)
            row = range(cell, other + 1)
            recorder.show_all(row, FOCUS)
        else:
            east, end = other == cell + 1, cell
            while not east and recorder.is_open(end, end + 1):
                end += 1
            x, y = recorder.grid.positions(end)
            forced = y == 0 if east else x == recorder.grid.width - 1
            rule, caption = (2, "Open east") if east else (3, "Open north")
            if forced:
                rule, caption = 4, f"{caption}: there is no choice here"
            recorder.step(rule, caption, cell, other)
            recorder.carve(cell, other)
            recorder.count += 1


def _division(recorder: Recorder, events: Events) -> None:
    chamber: set[int] = set()
    for kind, cell, other in events:
        if kind == CHAMBER:
            (left, right), (top, bottom) = recorder.grid.positions([cell, other])
            block = recorder.grid.index(*np.mgrid[left : right + 1, top : bottom + 1])
            last, chamber = chamber, set(block.ravel().tolist())
            recorder.step(1, "Take a chamber")
            recorder.show_all(last - chamber, PLAIN)
            recorder.show_all(chamber - last, FOCUS)
        else:
            recorder.step(2, "Split it by a wall with one door", cell, other)
            recorder.flip_wall(cell, other)
            recorder.count += 1


_SCRIPTS: dict[str, Callable[[Recorder, Events], None]] = {
    "backtracker": _backtracker,
    "eller": sets.eller,
    "kruskal": sets.kruskal,
    "hunt-and-kill": _hunt_and_kill,
    "wilson": _wilson,
    "prim": _prim,
    "growing-tree": _growing_tree,
    "aldous-broder": _aldous_broder,
    "puzzle": _puzzle,
    "sidewinder": _north_or_east,
    "binary-tree": _north_or_east,
    "division": _division,
}
# Those whose count is of something that is let go at the end.
_LETTING_GO = "backtracker", "hunt-and-kill", "wilson", "prim", "growing-tree", "aldous-broder"
