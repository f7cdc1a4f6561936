"""Disjoint sets: each item points to another of its set, and the set's leader to itself."""

from mizmaze.kernels.cells import Ints, index
from mizmaze.kernels.compiler import helper


@helper
def leader(sets: Ints, item: int) -> int:
    """The leader of `item`'s set. Halves the way there for next time."""
    item = index(item)
    while sets[item] != item:
        sets[item] = sets[index(sets[item])]
        item = index(sets[item])
    return item


@helper
def unite(sets: Ints, one: int, other: int) -> bool:
    """Merge two items' sets under the lower leader, and say whether they were apart."""
    one, other = leader(sets, one), leader(sets, other)
    sets[index(max(one, other))] = min(one, other)
    return one != other
