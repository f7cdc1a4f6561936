"""The route first, and then the decoys: a maze that is designed for its start and its finish."""

from collections.abc import Callable

import numpy as np

from mizmaze.carvers.carving import Carving
from mizmaze.carvers.puzzle import decoys, picture, route
from mizmaze.grids import Grid
from mizmaze.grids.entrances import Entrances
from mizmaze.grids.search import breadth_first
from mizmaze.runtime.arrays import Bools, Bytes, Ints
from mizmaze.runtime.events import PUSH, VISIT, record

_CHOICES = 3  # A small puzzle should have so many real ones, if it can.
CHOICE, _DEEP = 3, 4  # The steps in a wrong turn that is a real choice, and in a deep one.
_ENOUGH = 0.042  # Deep wrong turns to a cell, which count before the length of the route.
_TRIED_CELLS = 6000  # In all the designs that are compared.
_FEWEST_TRIES, _MOST_TRIES = 4, 16


def carve(
    carving: Carving,
    ends: tuple[int, int] | None = None,
    hardness: float = 1,
    hidden: Bools | None = None,
    longest: float = np.inf,
) -> None:
    """Carve the best of a few designs. If cells are `hidden`, the route fills them.

    The route is kept to `longest` cells where it can be.
    """
    grid, rng = carving.grid, carving.rng
    start, finish = ends or Entrances(grid).pick(rng)
    if hidden is not None:
        way = picture.way_filling(carving, start, finish, hidden)
        _lay(carving, way)
        picture.grow_lookalikes(carving, way)
        decoys.fill(carving)
        return

    def design(carving: Carving) -> Ints:
        way = route.wandering(
            carving, start, finish, min(0.7 + 0.3 * hardness, 2 * longest / grid.count)
        )
        _lay(carving, way)
        decoys.grow_from(carving, way, hardness)
        return way

    tries = min(_TRIED_CELLS // grid.count, _MOST_TRIES)
    if tries > 1:
        rng[:] = _best_source(carving, design, tries, hardness, longest)
    design(carving)


def _lay(carving: Carving, way: Ints) -> None:
    record(carving.log, VISIT, way[0], way[0])
    carving.lay(way)
    record(carving.log, PUSH, way[-1], way[-1])


def _best_source(
    carving: Carving, design: Callable[[Carving], Ints], tries: int, hardness: float, longest: float
) -> Ints:
    """Return the state of the random source from which the best design comes."""
    merits, states = list[tuple[float, ...]](), []
    most = tries if longest == np.inf else 4 * tries  # A picture may need more, to keep its level.
    good_enough = 2, True, _CHOICES, hardness**2 * _ENOUGH
    while len(merits) < tries or (len(merits) < most and max(merits) < (2, True)):
        states.append(carving.rng.copy())
        trial = Carving(carving.grid, carving.cells.copy(), carving.rng)
        way = design(trial)
        choices, deep = (
            wrong_turns(trial.grid, trial.cells, way, depth) for depth in (CHOICE, _DEEP)
        )
        miss = abs(len(way) / carving.grid.count - (0.3 + 0.08 * hardness))
        share = hardness * deep / carving.grid.count
        promised = min(choices, 2), len(way) <= longest
        merits.append(
            (*promised, min(choices, _CHOICES), min(share, _ENOUGH), 20 * share - 3 * miss)
        )
        if len(merits) >= _FEWEST_TRIES and max(merits) > good_enough:
            break
    return states[merits.index(max(merits))]


def wrong_turns(grid: Grid, passages: Bytes, way: Ints, depth: int) -> int:
    """Count the wrong turns that reach `depth` steps from the route."""
    tree = breadth_first(passages, grid.links, way)
    cells = np.flatnonzero(tree.distances() == depth)
    for _ in range(depth - 1):
        cells = np.unique(grid.neighbors(cells, tree.came[cells]))
    return int(np.count_nonzero(grid.neighbors(cells, tree.came[cells]) != way[-1]))
