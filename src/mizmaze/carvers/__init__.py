"""The carvers, one to a file, and their table, which feeds the options, the page and the tests."""

import importlib
import math
from collections.abc import Callable
from typing import NamedTuple

from mizmaze.carvers.carving import Carving as Carving


class Algorithm(NamedTuple):
    """What there is to know about an algorithm without running it."""

    module: str  # Has `carve(carving, **options)`, which makes a perfect maze.
    title: str
    how: str
    like: str
    needs_rows: bool = False  # If so, it works only on a square grid with no mask.
    options: tuple[str, ...] = ()  # The fields of a recipe that it alone reads.
    memory: int = 0  # Bytes for each square cell, beyond the maze and a byte more.
    steps: Callable[[int, int], float] | None = None  # A random walk's, by cells and by length.


ALGORITHMS = {
    "backtracker": Algorithm(
        "mizmaze.carvers.backtracker",
        "Recursive backtracker",
        "Go on to a random unvisited neighbor, remembering the way on a stack. "
        "When there is none, go back along the stack until there is.",
        "Long winding passages, few dead ends and a long solution.",
    ),
    "eller": Algorithm(
        "mizmaze.carvers.eller",
        "Eller's",
        "Make one row at a time. Join some neighbors that are in different sets, give each set "
        "at least one way down, and in the last row join all that is left.",
        "Many short dead ends, and a last row that is more open than the rest.",
        needs_rows=True,
        options=("join", "down"),
    ),
    "kruskal": Algorithm(
        "mizmaze.carvers.kruskal",
        "Kruskal's",
        "Every cell starts as a set of its own. Take the walls in random order, and open each "
        "one that lies between two different sets.",
        "Many short dead ends, with no favored direction.",
        memory=16,
    ),
    "hunt-and-kill": Algorithm(
        "mizmaze.carvers.hunt_and_kill",
        "Hunt-and-kill",
        "Walk to random unvisited neighbors until stuck. Then hunt, from the top, for an "
        "unvisited cell beside the maze, join it on, and walk from there.",
        "Long winding passages like the backtracker's, with a shorter solution.",
    ),
    "wilson": Algorithm(
        "mizmaze.carvers.wilson",
        "Wilson's",
        "From a cell outside the maze, walk at random until the maze is met, rubbing out each "
        "loop as it closes. Add what is left of the walk.",
        "No bias at all: every possible maze is equally likely.",
        steps=lambda cells, length: 0.7 * length**2 + cells * math.log(cells),
    ),
    "prim": Algorithm(
        "mizmaze.carvers.prim",
        "Prim's",
        "Keep a frontier of the cells that touch the maze. Join a random one to the maze, and "
        "add its neighbors to the frontier.",
        "Passages that spread from one spot, very many short dead ends and a direct solution.",
    ),
    "growing-tree": Algorithm(
        "mizmaze.carvers.growing_tree",
        "Growing tree",
        "Keep a list of active cells. Pick one and carve to an unvisited neighbor, which "
        "becomes active too; a cell with no such neighbor leaves the list.",
        "Winding if it picks the newest cell, bushy if a random one, fan-like if the oldest.",
        options=("pick",),
        memory=4,
    ),
    "aldous-broder": Algorithm(
        "mizmaze.carvers.aldous_broder",
        "Aldous-Broder",
        "Wander at random, and open the way into each cell on the first visit to it.",
        "Every possible maze is equally likely, as with Wilson's, but the last cells take long.",
        steps=lambda cells, length: 2.5 * length**2 + cells * math.log(cells) ** 2 / 2,
    ),
    "puzzle": Algorithm(
        "mizmaze.carvers.puzzle",
        "Puzzle",
        "Lay a wandering route from the start to the finish. Then grow decoys from it, a step "
        "each in turn, of which a few are long and head for the finish or the start.",
        "A route that goes everywhere, with many wrong turns that are worth taking.",
        memory=360,
    ),
    "sidewinder": Algorithm(
        "mizmaze.carvers.sidewinder",
        "Sidewinder",
        "Cut each row into runs by the toss of a coin, and open north from one cell of each run.",
        "An open top row, and no dead end on the way up.",
        needs_rows=True,
    ),
    "binary-tree": Algorithm(
        "mizmaze.carvers.binary_tree",
        "Binary tree",
        "Every cell opens north or east, by the toss of a coin.",
        "A strong diagonal drift, with the top row and the last column wide open.",
        needs_rows=True,
    ),
    "division": Algorithm(
        "mizmaze.carvers.division",
        "Recursive division",
        "Split the field by a wall with one door, then split each half the same way.",
        "Long straight walls and boxes within boxes.",
        needs_rows=True,
    ),
}

OWN = Algorithm("mizmaze.carvers.own", "Your own", "", "", memory=2000)

ANY_GRID = tuple(name for name, algorithm in ALGORITHMS.items() if not algorithm.needs_rows)
ALIASES = {
    "dfs": "backtracker",
    "depth-first": "backtracker",
    "recursive-backtracker": "backtracker",
    "recursive-backtracking": "backtracker",
    "recursive-division": "division",
}


def carve(algorithm: str, carving: Carving, **options: object) -> None:
    """Run the named algorithm or, if there is none of that name, the `function` given."""
    importlib.import_module(ALGORITHMS.get(algorithm, OWN).module).carve(carving, **options)
