"""Turn each solver's events into a film, with a caption for every step."""

from collections import deque
from collections.abc import Callable
from functools import partial

from mizmaze.drawing.films.film import DROPPED, HELD, SOLID, WAY, Events, Film, Recorder
from mizmaze.drawing.films.lessons import OWN_SOLVING, SOLVING
from mizmaze.runtime.events import FILL, PUSH, QUEUE


def film(recorder: Recorder, method: str, events: Events, start: int, way: list[int]) -> Film:
    """Return the film of a search that found `way`, which is empty if it gave up."""
    lesson = SOLVING.get(method, OWN_SOLVING)
    script, ending = _SCRIPTS.get(method, (_own, "this is its path"))
    script(recorder, events, start)
    last = len(lesson.rules)
    recorder.step(last, f"The finish is reached: {ending}" if way else "It gives up")
    for before, cell in reversed(list(zip([0, *way], way, strict=False))):
        if method == "recursive":
            recorder.step(last, "Return True to the call that was waiting", cell)
            recorder.count -= 1
        recorder.show(cell, WAY, before)
    return recorder.finish(lesson._replace(legend=lesson.legend | {WAY: "The solution"}))


def _breadth_first(recorder: Recorder, events: Events, start: int) -> None:
    queue = deque([start])
    recorder.step(1, "Put the start in the queue", start)
    recorder.show(start, HELD)
    recorder.count = 1
    for _, cell, came_from in events:
        recorder.step(2, "Spread one step from the oldest cell in the queue", cell)
        while recorder.shade_of(came_from) == HELD:
            recorder.show(queue.popleft(), DROPPED)
        recorder.show(cell, HELD)
        queue.append(cell)
        recorder.count = len(queue)


def _depth_first(recorder: Recorder, events: Events, start: int, captions: tuple[str, ...]) -> None:
    stack: list[int] = []
    for kind, cell, _ in events:
        if kind == PUSH:
            recorder.step(1 + bool(stack), captions[bool(stack)], cell)
            recorder.show(cell, HELD, stack[-1] if stack else 0)
            stack.append(cell)
        else:
            stack.pop()
            recorder.step(3, captions[2], stack[-1])
            recorder.show(cell, DROPPED)
        recorder.count = len(stack)


def _astar(recorder: Recorder, events: Events, start: int) -> None:
    waiting = {start}
    recorder.step(1, "The start waits, with its estimate", start)
    recorder.show(start, HELD)
    recorder.count = 1
    for kind, cell, _ in events:
        if kind == QUEUE:
            waiting.add(cell)
        else:
            recorder.step(2, "Take the waiting cell with the least estimate", cell)
            waiting.remove(cell)
        recorder.show(cell, HELD if kind == QUEUE else DROPPED)
        recorder.count = len(waiting)


def _walk(
    recorder: Recorder, events: Events, start: int, onward: str, back: tuple[int, str]
) -> None:
    way = [start]
    recorder.step(1, "Stand at the start", start)
    recorder.show(start, HELD)
    for step, (_, cell, came_from) in enumerate(events):
        met = recorder.shade_of(cell) == HELD
        returning = events[step - 1][1:] == [came_from, cell] or way[-2:-1] == [cell]
        recorder.step(*(back if met and returning else (2, onward)), cell)
        turns_round = back[0] == 3 and not returning  # Trémaux's leaves a loop by the way it came.
        while met and way[-1] != cell and not turns_round:
            recorder.show(way.pop(), DROPPED)
        if not met:
            recorder.show(cell, HELD, came_from)
            way.append(cell)
        recorder.count += 1


def _dead_end_fill(recorder: Recorder, events: Events, start: int) -> None:
    onward = 0
    for _, cell, other in (each for each in events if each[0] == FILL):
        rule = (
            (2, "Go on filling towards the junction") if cell == onward else (1, "Fill a dead end")
        )
        recorder.step(*rule, cell)
        recorder.show(cell, SOLID)
        recorder.count, onward = recorder.count + 1, other


def _own(recorder: Recorder, events: Events, start: int) -> None:
    for _, cell, _ in events:
        recorder.step(1, "Look at a cell", cell)
        recorder.count += recorder.shade_of(cell) != DROPPED
        recorder.show(cell, DROPPED)


_PUSHES = (
    "Push the start",
    "Try the next passage, and push its cell",
    "A dead end, so pop the stack",
)
_CALLS = (
    "Call explore(start)",
    "Call explore on the next cell, and wait",
    "A dead end, so return False",
)
_follower = partial(_walk, onward="Take the rightmost passage", back=(2, "The wall leads back"))
_tremaux = partial(_walk, onward="Take an unmarked passage", back=(3, "Go back, and mark it again"))

# Each solver's script, and what is said when it reaches the finish.
_SCRIPTS: dict[str, tuple[Callable[[Recorder, Events, int], None], str]] = {
    "shortest": (_breadth_first, "trace the way back"),
    "backtracker": (partial(_depth_first, captions=_PUSHES), "the stack is the solution"),
    "recursive": (partial(_depth_first, captions=_CALLS), "return True"),
    "astar": (_astar, "trace the way back"),
    "wall-follower": (_follower, "leave out the detours"),
    "tremaux": (_tremaux, "follow the single marks"),
    "dead-end-fill": (_dead_end_fill, "no dead end is left"),
}
