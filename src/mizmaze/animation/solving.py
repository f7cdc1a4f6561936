"""What each solver's events mean."""

from collections import deque

from mizmaze.animation.reel import DROPPED, HELD, WAY, Events, Film, Reel
from mizmaze.kernels.events import PUSH


def film(reel: Reel, method: str, events: Events, way: list[int]) -> Film:
    """The film of a search that found `way`."""
    if method == "shortest":
        _breadth_first(reel, events, way[0])
        reel.step("The finish is reached: trace the way back")
        counted, legend = "In the queue", {HELD: "The queue", DROPPED: "Searched"}
    else:
        _depth_first(reel, events)
        reel.step("The finish is reached: the stack is the solution")
        counted, legend = "On the stack", {HELD: "The stack", DROPPED: "Dead end"}
    for before, cell in zip([0, *way], way, strict=False):
        reel.show(cell, WAY, before)
    return reel.finish(counted, legend | {WAY: "The solution"})


def _breadth_first(reel: Reel, events: Events, start: int) -> None:
    queue = deque([start])
    reel.step("Put the start in the queue", start)
    reel.show(start, HELD)
    reel.count = 1
    for _, cell, came_from in events:
        reel.step("Spread one step from the oldest cell in the queue", cell)
        while reel.shade_of(came_from) == HELD:
            reel.show(queue.popleft(), DROPPED)
        reel.show(cell, HELD)
        queue.append(cell)
        reel.count = len(queue)


def _depth_first(reel: Reel, events: Events) -> None:
    stack: list[int] = []
    for kind, cell, _ in events:
        if kind == PUSH:
            reel.step(
                "Try the next passage, and push its cell" if stack else "Push the start", cell
            )
            reel.show(cell, HELD, stack[-1] if stack else 0)
            stack.append(cell)
        else:
            stack.pop()
            reel.step("A dead end, so pop the stack", stack[-1])
            reel.show(cell, DROPPED)
        reel.count = len(stack)
