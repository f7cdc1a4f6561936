"""Plane geometry on arrays whose last axis is `(x, y)`."""

import numpy as np

from mizmaze.runtime.arrays import Floats, Ints


def dot(one: Floats, other: Floats) -> Floats:
    """Return the dot products."""
    return one[..., 0] * other[..., 0] + one[..., 1] * other[..., 1]


def cross(one: Floats, other: Floats) -> Floats:
    """Return the cross products: positive where `other` turns clockwise from `one` on the page."""
    return one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0]


def lengths(vectors: Floats) -> Floats:
    """Return how long each is."""
    return np.sqrt(dot(vectors, vectors))


def units(vectors: Floats) -> Floats:
    """Return each with a length of 1, unless it has none."""
    return np.asarray(vectors / np.maximum(lengths(vectors), 1e-12)[..., None])


def outward(vectors: Floats) -> Floats:
    """Return the unit normals that point out of a ring which runs clockwise along these."""
    return units(vectors[..., ::-1] * (1, -1))


def from_segments(points: Floats, begins: Floats, ends: Floats) -> Floats:
    """Return the way to each point from the nearest place on its segment."""
    along, offsets = ends - begins, points - begins
    share = (dot(offsets, along) / np.maximum(dot(along, along), 1e-18)).clip(0, 1)
    return np.asarray(offsets - along * share[..., None])


def ramps(counts: Ints) -> tuple[Ints, Ints]:
    """For runs of those lengths laid end to end: the run of each item, and its place in that."""
    run = np.repeat(np.arange(len(counts)), counts)
    return run, np.arange(len(run)) - (np.cumsum(counts) - counts)[run]


def near_pairs(points: Floats, others: Floats, reach: float) -> tuple[Ints, Ints]:
    """Return every point and other that are within reach of each other, in the points' order."""

    def squares(places: Floats) -> Ints:
        x, y = np.floor(places / reach).astype(np.int64).T
        return np.asarray((y << 31) + x)

    order = np.argsort(keys := squares(others), kind="stable")
    rows = (squares(points)[:, None] + (np.arange(-1, 2, dtype=np.int64) << 31)).ravel()
    first, end = np.searchsorted(keys[order], [rows - 1, rows + 2])
    row, place = ramps(end - first)
    point, other = row // 3, order[first[row] + place]
    near = lengths(points.take(point, 0) - others.take(other, 0)) <= reach  # Quicker than [point].
    return point[near], other[near]


def firsts_of(groups: Ints, merits: Floats) -> Ints:
    """Return the item of each group that has the most merit, and of equals the earliest."""
    order = np.lexsort((-merits, groups))
    return np.asarray(order[np.diff(groups[order], prepend=-1) != 0])


def sums(groups: Ints, vectors: Floats, count: int) -> Floats:
    """Return the sum of each group's vectors."""
    return np.stack([np.bincount(groups, part, count) for part in vectors.T], axis=-1)
