"""Make a path longer by detours, each in place of one of its steps."""

import itertools
from collections.abc import Mapping

from mizmaze.runtime.random import Random, draw

Graph = Mapping[int, list[int]]


def lengthened(
    path: list[int],
    graph: Graph,
    free: set[int],
    rng: Random,
    most: float,
    longest: int = 1,
    blocks: Mapping[int, int] | None = None,
) -> list[int]:
    """Return the path with up to `most` of the `free` nodes, which it takes `longest` at a time.

    With `blocks`, each detour keeps to one, and that block is filled before another is begun.
    """

    def detour(node: int, goal: int, so_far: list[int]) -> list[int] | None:
        for onward in graph[node]:
            strays = blocks and so_far and blocks[onward] != blocks[so_far[0]]
            if onward in free and onward not in so_far and not strays:
                if goal in graph[onward]:
                    return [*so_far, onward]
                if len(so_far) + 1 < longest and (found := detour(onward, goal, [*so_far, onward])):
                    return found
        return None

    after, waiting, urgent = dict(itertools.pairwise(path)), path[:-1], False
    while waiting and (most > 0 or urgent):
        place = -1 if urgent else draw(rng, len(waiting))
        node, waiting[place] = waiting[place], waiting[-1]
        waiting.pop()
        found = detour(node, after[node], [])
        if found:
            after.update(itertools.pairwise([node, *found, after[node]]))
            free.difference_update(found)
            waiting += node, *reversed(found)
            most -= len(found)
        urgent = bool(found and blocks and not urgent)
    longer = path[:1]
    while longer[-1] in after:
        longer.append(after[longer[-1]])
    return longer
