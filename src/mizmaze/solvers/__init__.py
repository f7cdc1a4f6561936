"""Ends, and the ways between them. Each solver has a file, with `find` in it."""

import dataclasses
from collections.abc import Callable, Iterable
from typing import TypeVar

import numpy as np

from mizmaze.errors import GaveUpError, InputError, NoPathError, ends_needed, named, written
from mizmaze.grids import Finishes, Position, estimates, positions_in
from mizmaze.grids.estimates import ARRAYS, LINE, NUMBER
from mizmaze.maze import Maze
from mizmaze.maze.locks import check_walk
from mizmaze.maze.route import Route
from mizmaze.runtime import memory
from mizmaze.runtime.arrays import Ints
from mizmaze.runtime.events import FILL, PUSH, VISIT, WALK, logged, new_log
from mizmaze.runtime.options import Option
from mizmaze.solvers import (
    astar,
    backtracker,
    dead_end_fill,
    ends,
    own,
    recursive,
    shortest,
    tremaux,
    wall_follower,
)
from mizmaze.solvers.search import Found, Method, Search
from mizmaze.solvers.units import solve_in as solve_in

T = TypeVar("T")

SOLVERS = {
    "shortest": shortest.find,
    "backtracker": backtracker.find,
    "recursive": recursive.find,
    "astar": astar.find,
    "wall-follower": wall_follower.find,
    "tremaux": tremaux.find,
    "dead-end-fill": dead_end_fill.find,
}
METHOD = Option(
    "",
    choices=SOLVERS,
    aliases={"bfs": "shortest", "breadth-first": "shortest", "a*": "astar", "a-star": "astar"}
    | {"trémaux": "tremaux", "right-hand": "wall-follower", "dead-end-filling": "dead-end-fill"}
    | dict.fromkeys(("dfs", "depth-first", "recursive-backtracker"), "backtracker"),
    name="method",
    default="shortest",
    code=True,
)


def solve(
    maze: Maze,
    start: Position | None = None,
    finish: Finishes | None = None,
    method: Method = "shortest",
) -> Route:
    """Return the way from `start` to `finish`. Another tool's maze must say where its ends are."""
    search, method = search_in(maze, start, finish), METHOD.check(method)
    way, visited = run(search, method)
    if way is None:
        where = maze.position_of(search.start), maze.position_of(search.goals[0])
        if method not in ("shortest", "astar") and shortest.find(search).way is not None:
            why = "came full circle" if method == "wall-follower" else "returned no path"
            raise GaveUpError(
                f"{name_of(method)} {why}, and gave up; "
                f"there is a path from {written(where[0])} to {written(where[1])}, "
                f"which {named('method')} shortest finds"
            )
        if maze.is_window:
            raise NoPathError.between(*where, "if this is a window, the way may leave it")
        if maze.locks:
            raise NoPathError.between(*where, "the key of a lock between them lies beyond it")
        raise NoPathError.between(*where)
    _check_memory(maze, estimates.for_route(len(way)))
    return maze.route(way).found_in(maze, visited)


def search_in(maze: Maze, start: Position | None = None, finish: Finishes | None = None) -> Search:
    """Return the search between those ends, or the maze's own."""
    if not maze.generated:
        check_on_grid(maze, start, finish)
        if (start is None and maze.start is None) or (finish is None and not maze.finishes):
            raise ends_needed(maze.unit)  # An end that is neither given nor marked is not guessed.
    search = Search(maze, *_end_cells(maze, start, finish))
    if len(search.goals) > 1 and (way := shortest.find(search).way) is not None:
        return search._replace(goals=[int(way[-1])])  # The nearest counts, for every method.
    return search


def run(search: Search, method: Method) -> Found:
    """Run a solver whose name has been checked."""
    if search.maze.locks and method != "shortest":
        raise InputError(f"{name_of(method)} cannot fetch keys; use {named('method')} shortest")
    name = "recursive" if callable(method) else method  # It too is plain Python.
    each = {"shortest": NUMBER, "backtracker": NUMBER, "recursive": LINE}.get(name, ARRAYS)
    _check_memory(search.maze, estimates.for_cells(search.maze.grid, each), name)
    return own.find(method, search) if callable(method) else SOLVERS[method](search)


def traced(search: Search, method: Method) -> tuple[Found, Ints]:
    """Return what `run` finds, and the cells in the order in which the solver came to them."""
    events, capacity = None, 4 * search.maze.grid.count
    while events is None:
        memory.require(12 * capacity, "recording the search", "choose a smaller maze")
        found = run(search._replace(log=(log := new_log(capacity))), method)
        events, capacity = logged(log), 8 * capacity
    cells = events[np.isin(events[:, 0], (VISIT, PUSH, WALK, FILL)), 1]
    return found, cells if search.start in cells[:1] else np.insert(cells, 0, search.start)


def name_of(method: Method) -> str:
    """Return what to call a solver."""
    return str(getattr(method, "__name__", "your solver")) if callable(method) else method


def with_route(maze: Maze, positions: Iterable[Position]) -> Maze:
    """Return the maze with any walk as its solution."""
    route = maze.route(own.cells_along(maze, positions, "the route"))
    check_walk(maze, maze.cells_on(route), "the route")
    if route[0] != maze.start or route[-1] not in maze.finishes:
        maze = with_ends(maze, route[0], route[-1])
    return dataclasses.replace(maze, solution=route)


def check_on_grid(maze: Maze, start: Position | None, finish: Finishes | None) -> None:
    """Refuse any given end that is not a cell of the maze."""
    for name, given in ("start", start), ("finish", finish):
        for position in positions_in(given):
            maze.cell_at(position, f"the {name}")


def nearest(
    finish: Finishes | None, solve_to: Callable[[Position | None], T], steps: Callable[[T], int]
) -> T:
    """Solve for each finish in turn, and return the answer with the fewest steps."""
    answers, failure = [], None
    for each in positions_in(finish) or [None]:
        try:
            answers.append(solve_to(each))
        except NoPathError as error:
            failure = failure or error
    if failure and not answers:
        raise failure
    return min(answers, key=steps)


def with_ends(maze: Maze, start: Position | None = None, finish: Finishes | None = None) -> Maze:
    """The maze with those ends. The walls of another tool's maze open only for a suggested pair."""
    if start is None and finish is None and maze.start is not None and maze.finishes:
        return dataclasses.replace(maze, solution=None)
    _check_memory(maze, estimates.for_ends(maze.grid))
    first, goals = _end_cells(maze, start, finish)
    suggested = start is None and finish is None and maze.start is None and not maze.finishes
    may_open = maze.unit == "cell" and (maze.generated or suggested) and not maze.is_window
    return dataclasses.replace(
        maze,
        start=maze.position_of(first),
        finishes=tuple(map(maze.position_of, goals)),
        doors=ends.doors_for(maze, [first, *goals]) if may_open else (),
        stays_plain=False,
        solution=None,
    )


def _end_cells(
    maze: Maze, start: Position | None, finish: Finishes | None
) -> tuple[int, list[int]]:
    """Return the ends given; failing those, the maze's own; failing those, suggested ones."""
    start = maze.start if start is None else start
    finishes = positions_in(finish) or maze.finishes
    goals = list(dict.fromkeys(maze.cell_at(each, "the finish") for each in finishes))
    first = 0 if start is None else maze.cell_at(start, "the start")
    if first and goals:
        return first, goals
    if maze.own_ends:  # One of its own ends brings the other with it.
        own_first, own_last = ends.suggest(maze)
        if goals == [own_last] or first == own_first:
            return own_first, [own_last]
    _check_memory(maze, estimates.for_ends(maze.grid))
    if first:
        return first, [ends.opposite(maze, first)]
    if goals:
        return ends.opposite(maze, goals[0]), goals
    first, last = ends.suggest(maze)
    return first, [last]


def _check_memory(maze: Maze, needed: int, method: str = "") -> None:
    other = "use another method" if method == "recursive" else "solve it as a .zarr, on disk"
    memory.require(needed, f"solving a {maze.grid.size} maze", f"allow more, or {other}")
