"""The log in which a kernel records what it does, so that an animation can replay it.

A log is an array of `(kind, cell, other)` rows, after a first row that counts them. Kernels take
`None` for no log, and are then compiled without the recording.
"""

import numpy as np

from mizmaze.runtime.arrays import Ints
from mizmaze.runtime.compiler import helper

Log = Ints | None

VISIT = 0  # `cell` becomes part of the maze, or a solver reaches it from `other`.
OPEN = 1  # A passage opens from `cell` to `other`; both are now part of the maze.
PUSH = 2  # `cell` goes on the stack, or joins the frontier, the active list or the run.
POP = 3  # `cell` leaves it.
WALK = 4  # A random walk stands on `cell`.
HUNT = 5  # The hunt looks at `cell`.
KEEP = 6  # The wall between `cell` and `other` is considered, and stays.
ROW = 7  # Work begins on the row from `cell` to `other`.
CHAMBER = 8  # Work begins on the rectangle with corners `cell` and `other`.
WALL = 9  # A wall is built between `cell` and `other`.
QUEUE = 10  # A solver puts `cell` among those that wait their turn.
FILL = 11  # It fills in the dead end `cell`.


def new_log(capacity: int) -> Ints:
    """Return an empty log with room for `capacity` events."""
    return np.zeros((capacity + 1, 3), np.int32)


def logged(log: Ints) -> Ints | None:
    """Return the events in `log`, or None if there were more than it had room for."""
    return log[1 : log[0, 0] + 1] if log[0, 0] < len(log) else None


@helper
def record(log: Log, kind: int, cell: int, other: int) -> None:
    """Add an event, if there is a log and it has room."""
    if log is not None:
        row = min(log[0, 0] + 1, len(log))
        log[0, 0] = row
        if row < len(log):
            log[row, 0], log[row, 1], log[row, 2] = kind, cell, other
