"""A user's own algorithm: a generator that yields each two cells to join."""

import random
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from mizmaze.carvers.carving import Carving
from mizmaze.errors import InputError, written
from mizmaze.grids import Grid, Position
from mizmaze.grids.cells import ABSENT, VISITED
from mizmaze.runtime.events import OPEN, record
from mizmaze.runtime.random import draw


def name_of(function: Callable[..., Any]) -> str:
    """Return the name by which messages and recipes call a user's function."""
    return str(getattr(function, "__name__", "your function"))


def most_steps(grid: Grid) -> int:
    """Return the steps after which a user's function is taken never to stop."""
    return 1000 * grid.count + 100_000


def carve(carving: Carving, function: Callable[..., Any]) -> None:
    """Open the walls that it asks for, once each is known to be one."""
    grid, cells, name = carving.grid, carving.cells, name_of(function)
    present = grid.cells()
    places = map(tuple, np.transpose(grid.positions(present)).tolist())
    position = dict(zip(present.tolist(), places, strict=True))
    beyond = grid.all_neighbors(present).tolist()
    walls = {
        position[cell]: {
            position[other]: (cell, others.index(other), other)
            for other in sorted(others)
            if cells[other] != ABSENT
        }
        for cell, others in zip(position, beyond, strict=True)
    }
    neighbors = {cell: list(others) for cell, others in walls.items()}
    pairs = function(neighbors, random.Random(draw(carving.rng, 1 << 62)))
    if not isinstance(pairs, Iterable):
        raise InputError(f"{name} must yield pairs of cells, but it returned {pairs!r:.50}")
    for step, pair in enumerate(pairs, 1):
        if step > most_steps(grid):
            raise InputError(f"{name} is still going after {step - 1:,} steps; does it ever stop?")
        cell, side, other = _wall(walls, pair, f"step {step} of {name}")
        if not cells[cell] >> side & 1:
            cells[cell] |= VISITED | 1 << side
            cells[other] |= VISITED | 1 << int(grid.ways_back(np.array(cell), side))
            record(carving.log, OPEN, cell, other)


def _wall(
    walls: dict[Position, dict[Position, tuple[int, int, int]]], pair: Any, step: str
) -> tuple[int, int, int]:
    try:
        one, other = map(tuple, pair)
        missing = [each for each in (one, other) if each not in walls]
    except (TypeError, ValueError):
        raise InputError(
            f"{step} yields {pair!r:.60}; yield two cells, as in: yield cell, other"
        ) from None
    if missing:
        raise InputError(f"{step} yields {written(missing[0])}, which is no cell of this maze")
    if other not in walls[one]:
        raise InputError(
            f"{step} joins {written(one)} and {written(other)}, which are not neighbors"
        )
    return walls[one][other]
