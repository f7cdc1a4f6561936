"""The wrong turns. A few are long, and all the others share what room is left."""

import numpy as np

from mizmaze.carvers.carving import Carving
from mizmaze.carvers.puzzle.growth import Growth
from mizmaze.grids.cells import ABSENT, VISITED
from mizmaze.grids.geometry import lengths
from mizmaze.runtime.arrays import Floats, Ints
from mizmaze.runtime.random import draw

_SPACING = 5  # Cells of the route from one decoy to the next.
_LONG = 0.06  # The share of the maze in a long decoy.
_LONG_PULL = 30
_IN_SIGHT = 3  # The steps of a decoy that are seen from the route.


def grow_from(carving: Carving, way: Ints, hardness: float) -> None:
    """Fill the maze. Hard decoys wind and lure; easy ones are bushy, and soon seen through."""
    growth, rounds = Growth(carving), round(_LONG * carving.grid.count)
    to_finish, to_start = _remoteness(carving, way[-1]), _remoteness(carving, way[0])
    early, late = np.array_split(way[:-1], 2)
    # The first kind heads for the finish. The second misleads someone who begins there.
    for forks, guide, count in (
        (early, to_finish, 1 + 2 * hardness),
        (late, to_start, 0.4 + hardness),
    ):
        growth.grow(_roomy(carving, forks, guide, round(count)), rounds, guide, _LONG_PULL)

    guide, pull = to_finish if hardness > 0.5 else -to_finish, round(100 * abs(2 * hardness - 1))
    heads = growth.grow(_forks(carving, way, guide * pull), _IN_SIGHT, guide, pull)
    growth.grow(heads, twigs=round(45 * (1 - hardness)))
    fill(carving)


def fill(carving: Carving) -> None:
    """Join on every cell that is left."""
    grid, cells = carving.grid, carving.cells
    left = np.flatnonzero(cells == 0)
    beside = np.unique(grid.all_neighbors(left))
    Growth(carving).grow(beside[cells[beside] & ABSENT == VISITED])


def _remoteness(carving: Carving, goal: int) -> Floats:
    """Return how far each cell is from another, as the crow flies."""
    lattice, cells = carving.grid.lattice, carving.grid.cells()
    found = np.zeros(carving.grid.slots)
    found[cells] = lengths(lattice.centers(cells) - lattice.centers(np.array([goal]))).round(6)
    return found


def _forks(carving: Carving, way: Ints, guide: Floats) -> Ints:
    """Choose the forks: in each few steps, where a decoy best follows the guide."""
    grid, steps = carving.grid, np.arange(len(way) - 1)
    beyond = grid.all_neighbors(way[:-1])
    lowest = np.where(carving.cells[beyond] == 0, guide[beyond], np.inf).min(axis=1)
    lure = guide[way[np.minimum(steps + _IN_SIGHT, len(way) - 1)]] - lowest
    lure = np.pad(lure, (0, -len(lure) % _SPACING), constant_values=-np.inf)
    return np.asarray(way[steps[::_SPACING] + lure.reshape(-1, _SPACING).argmax(axis=1)])


def _roomy(carving: Carving, way: Ints, guide: Floats, count: int) -> Ints:
    """Return one fork in each stretch of the way, from which a free cell leads down the guide."""
    grid, forks = carving.grid, []
    for stretch in np.array_split(way, count) if count else ():
        beyond = grid.all_neighbors(stretch)
        leads_down = (carving.cells[beyond] == 0) & (guide[beyond] < guide[stretch, None])
        if len(good := stretch[leads_down.any(axis=1)]):
            forks.append(good[draw(carving.rng, len(good))])
    return np.array(forks, int)
