"""A simulated solver with a short look-ahead, against which `difficulty` is checked.

It shares no code with the measure. At a fork it looks a few cells down each passage that it has
not tried, ignores those that visibly end, and usually takes the one that comes nearest to the
finish as the crow flies. When nothing is left to try it walks back. Every step counts.
"""

import math
import random

LOOK_AHEAD = 3
SLIPS = 0.3  # How often it takes any passage and not the most promising.


def simulated_steps(maze, runs=20, seed=0):
    """The mean steps that the solver takes between the maze's ends."""
    maze = maze.with_ends()
    graph = maze.to_networkx()
    remoteness = {
        cell: math.dist(at, graph.nodes[maze.finish]["pos"]) for cell, at in graph.nodes("pos")
    }
    ways = {cell: list(graph[cell]) for cell in graph}
    rng = random.Random(seed)
    return sum(_run(ways, remoteness, maze.start, maze.finish, rng) for _ in range(runs)) / runs


def _run(ways, remoteness, start, finish, rng):
    trail, tried, steps = [start], {start}, 0
    while trail[-1] != finish:
        views = {
            way: _look(ways, way, tried, finish) for way in ways[trail[-1]] if way not in tried
        }
        promise = {way: min(map(remoteness.get, view)) for way, view in views.items() if view}
        if not promise:
            trail.pop()
        else:
            slips = min(promise.values()) > 0 and rng.random() < SLIPS
            trail.append(rng.choice(list(promise)) if slips else min(promise, key=promise.get))
            tried.add(trail[-1])
        steps += 1
    return steps


def _look(ways, first, tried, finish):
    """The farthest cells in sight down a passage: none if it ends, the finish if that shows."""
    seen, edge = {first}, [first]
    for _ in range(LOOK_AHEAD):
        if finish in seen:
            break
        edge = [way for cell in edge for way in ways[cell] if way not in seen and way not in tried]
        seen.update(edge)
    return [finish] if finish in seen else edge
