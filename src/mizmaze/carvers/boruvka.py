"""Rounds of Borůvka's algorithm, which open only walls that Kruskal's would open too.

Kruskal's comes to the lightest wall round a set while that set is still apart, and so opens it.
Opening all such walls at once reads memory in order, where Kruskal's jumps about at random.
"""

import numpy as np

from mizmaze.carvers.carving import Carving
from mizmaze.carvers.walls import NAME, Walls, cell_and_side, weigh
from mizmaze.grids.cells import Links, open_wall
from mizmaze.runtime.arrays import Bytes, Ints, unsigned
from mizmaze.runtime.compiler import kernel

FEW = 10_000  # Sets that stay in the processor's cache.

_BAND_ROWS, _LEAST_BAND, _BAND_ROUNDS = 64, 1 << 15, 4
_NONE, _WAITS = np.iinfo(np.int64).max, -1


def settle(carving: Carving) -> tuple[Walls, int]:
    """Open most of the maze. Returns the walls that are still between sets, and how many sets."""
    cells, links = carving.cells, carving.grid.links
    row = int(links.step.max())
    length = min(max(_BAND_ROWS * row, _LEAST_BAND), len(cells))
    firsts = range(0, len(cells), length)
    row *= len(firsts) > 1

    # A band at a time stays in the cache. Its first row and the row after its last have walls in
    # other bands, so their cells wait; each is then the same set in both bands.
    sets, left = (len(firsts) + 1) * row, []
    for number, first in enumerate(firsts):
        walls = weigh(cells, links, carving.rng, range(first, min(first + length, len(cells))))
        count, waiting = length + row, np.r_[:row, length : length + row]
        for _ in range(_BAND_ROUNDS):
            walls, count, waiting = _round(carving, walls, count, waiting)
        names = np.arange(sets, sets + count, dtype=np.int32)
        names[waiting] = np.arange(number * row, (number + 2) * row)
        left.append((walls.sort_key.copy(), names[walls.one], names[walls.other]))
        sets += count

    walls = Walls(*map(np.concatenate, zip(*left, strict=True)))
    while len(walls.sort_key) > 2 * FEW:
        walls, sets, _ = _round(carving, walls, sets, waiting[:0])
    return walls, sets


def _round(carving: Carving, walls: Walls, sets: int, waiting: Ints) -> tuple[Walls, int, Ints]:
    """Open the lightest wall of each set that is not waiting. Returns all three, renumbered."""
    lightest = np.full(sets, _NONE)
    lightest[waiting] = _WAITS
    _find_lightest(lightest, walls)
    towards = np.arange(sets, dtype=np.int32)
    _open_lightest(lightest, walls, towards, carving.cells, carving.grid.links)
    names = lightest.view(np.int32)[:sets]
    sets = _rename(towards, names)
    return walls.first(_drop_inner(names, walls)), sets, names[waiting]


@kernel(cost=1)
def _find_lightest(lightest: Ints, walls: Walls) -> None:
    """Note each set's least weight, with that wall's place in the list in the low bits."""
    for wall in range(len(walls.sort_key)):
        # The list is in order of name, so ties fall alike.
        key = walls.sort_key[wall] & ~NAME | wall
        one, other = unsigned(walls.one[wall]), unsigned(walls.other[wall])
        lightest[one] = min(lightest[one], key)
        lightest[other] = min(lightest[other], key)


@kernel(cost=3)
def _open_lightest(lightest: Ints, walls: Walls, towards: Ints, cells: Bytes, links: Links) -> None:
    """Point each set at the one beyond its lightest wall; of two that agree, just one points."""
    for each in range(len(lightest)):
        key = lightest[each]
        if key != _WAITS and key != _NONE:
            wall = unsigned(key)
            beyond = unsigned(walls.one[wall] + walls.other[wall] - each)
            towards[each] = each if (lightest[beyond] == key) & (each < beyond) else beyond
            cell, side = cell_and_side(walls.sort_key[wall])
            open_wall(cells, links, cell, side)


@kernel(cost=1)
def _rename(towards: Ints, names: Ints) -> int:
    """Number the merged sets from 0."""
    count = 0
    for each in range(len(towards)):
        names[each] = count
        count += towards[each] == each
    for each in range(len(towards)):
        root = unsigned(towards[unsigned(towards[unsigned(towards[each])])])
        while towards[root] != root:
            root = unsigned(towards[root])
        towards[each], names[each] = root, names[root]
    return count


@kernel(cost=2)
def _drop_inner(names: Ints, walls: Walls) -> int:
    kept = 0
    for wall in range(len(walls.sort_key)):
        one, other = names[unsigned(walls.one[wall])], names[unsigned(walls.other[wall])]
        walls.sort_key[unsigned(kept)] = walls.sort_key[wall]
        walls.one[unsigned(kept)], walls.other[unsigned(kept)] = one, other
        kept += one != other
    return kept
