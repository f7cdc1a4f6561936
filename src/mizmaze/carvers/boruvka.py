"""A round of Borůvka's algorithm, which opens only walls that Kruskal's would open too.

Kruskal's comes to the lightest wall round a set while that set is still apart, and so opens it.
Opening all such walls at once reads memory in order, where Kruskal's jumps about at random.
"""

import numpy as np

from mizmaze.kernels.cells import Bytes, Ints, Links, index, open_wall
from mizmaze.kernels.compiler import kernel
from mizmaze.kernels.walls import Walls, cell_and_side

_NONE = np.iinfo(np.int64).max


def settle(cells: Bytes, links: Links, walls: Walls, sets: int) -> tuple[Walls, int]:
    """Open each set's lightest wall. Returns the walls still between sets, and how many sets."""
    lightest = np.full(sets, _NONE)
    _find_lightest(lightest, walls)
    towards = np.arange(sets, dtype=np.int32)
    _open_lightest(lightest, walls, towards, cells, links)
    names = lightest.view(np.int32)[:sets]
    sets = _rename(towards, names)
    return walls.first(_drop_inner(names, walls)), sets


@kernel(cost=1)
def _find_lightest(lightest: Ints, walls: Walls) -> None:
    for wall in range(len(walls.ticket)):
        ticket, one, other = walls.ticket[wall], index(walls.one[wall]), index(walls.other[wall])
        lightest[one] = min(lightest[one], ticket)
        lightest[other] = min(lightest[other], ticket)


@kernel(cost=3)
def _open_lightest(lightest: Ints, walls: Walls, towards: Ints, cells: Bytes, links: Links) -> None:
    """Point each set at the one beyond its lightest wall; of two that agree, just one points."""
    for wall in range(len(walls.ticket)):
        ticket, one, other = walls.ticket[wall], index(walls.one[wall]), index(walls.other[wall])
        ours, theirs = lightest[one] == ticket, lightest[other] == ticket
        towards[one] += (other - one) * (ours & (not theirs))
        towards[other] += (one - other) * theirs
    for ticket in lightest:
        if ticket != _NONE:
            cell, side = cell_and_side(ticket)
            open_wall(cells, links, cell, side)


@kernel(cost=1)
def _rename(towards: Ints, names: Ints) -> int:
    """Number the merged sets from 0."""
    count = 0
    for each in range(len(towards)):
        names[each] = count
        count += towards[each] == each
    for each in range(len(towards)):
        leader = index(towards[index(towards[index(towards[each])])])
        while towards[leader] != leader:
            leader = index(towards[leader])
        towards[each], names[each] = leader, names[leader]
    return count


@kernel(cost=2)
def _drop_inner(names: Ints, walls: Walls) -> int:
    kept = 0
    for wall in range(len(walls.ticket)):
        one, other = names[index(walls.one[wall])], names[index(walls.other[wall])]
        walls.ticket[index(kept)] = walls.ticket[wall]
        walls.one[index(kept)], walls.other[index(kept)] = one, other
        kept += one != other
    return kept
