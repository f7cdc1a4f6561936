"""Disjoint sets: each item points to another of its set, and the set's root to itself."""

from mizmaze.runtime.arrays import Ints, unsigned
from mizmaze.runtime.compiler import helper


@helper
def find_root(sets: Ints, item: int) -> int:
    """Return the root of `item`'s set. Halves the way there for next time."""
    item = unsigned(item)
    while sets[item] != item:
        sets[item] = sets[unsigned(sets[item])]
        item = unsigned(sets[item])
    return item


@helper
def union(sets: Ints, one: int, other: int) -> bool:
    """Merge two items' sets under the lower root, and say whether they were apart."""
    one, other = find_root(sets, one), find_root(sets, other)
    sets[unsigned(max(one, other))] = min(one, other)
    return one != other
