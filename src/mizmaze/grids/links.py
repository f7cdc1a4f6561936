"""Building and reading a grid's neighbor tables."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from mizmaze.grids.cells import Links
from mizmaze.runtime.arrays import Ints


class Change(NamedTuple):
    """A new step for one side of some cells."""

    cells: Ints | slice
    side: int
    step: int


class Spans(NamedTuple):
    """Bridges and tunnels. Each runs from its first cell, by the side `onward`, to its last."""

    first: Ints
    last: Ints
    onward: Ints


def uniform_links(steps: list[int]) -> Links:
    """Return the links of a grid whose cells are all alike, and whose sides face each other."""
    sides = tuple(range(len(steps)))
    back = [(side + len(steps) // 2) % len(steps) for side in sides]
    return Links(sides, np.array(steps, np.int64), np.array(back, np.uint8))


def relinked(links: Links, slots: int, changes: Iterable[Change]) -> Links:
    """Return any links with some steps changed. Each kind of cell that changes gets a new row."""
    steps, backs = np.atleast_2d(links.step).astype(np.int32), links.back
    kind = links.kind.copy() if len(links.kind) else np.zeros(slots, np.uint8)
    for cells, side, step in changes:
        used = np.zeros(len(steps), bool)
        used[kind[cells]] = True
        rows = steps[used]
        rows[:, side] = step
        kind = kind.astype(np.min_scalar_type(len(steps) + len(rows)), copy=False)
        kind[cells] = (len(steps) - 1 + np.cumsum(used)).astype(kind.dtype)[kind[cells]]
        steps, backs = np.r_[steps, rows], backs if backs.ndim == 1 else np.r_[backs, backs[used]]
    return Links(links.sides, steps, backs, kind)


def neighbors_by(links: Links, cells: Ints, sides: Ints | int) -> Ints:
    """Return the cell beyond the given side of each cell, or 0 where it has no such side."""
    if links.step.ndim == 1:
        return np.asarray(cells + links.step[sides])
    return np.asarray(np.maximum(cells + links.step[links.kind[cells], sides], 0))


def backs_by(links: Links, cells: Ints, sides: Ints | int) -> Ints:
    """Return the side of each of those neighbors that leads back."""
    backs = links.back[sides] if links.back.ndim == 1 else links.back[links.kind[cells], sides]
    return np.broadcast_to(backs, cells.shape)
