"""From candidates to a dataset: keep, in order, the first of each layout whose length suits."""

import contextlib
import functools
from collections.abc import Iterator
from concurrent.futures import Executor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mizmaze.dataset.candidates import make_candidates
from mizmaze.dataset.distinct import Seen, connections_of, keys_of, splits_of
from mizmaze.dataset.recipe import DatasetRecipe
from mizmaze.errors import InputError, named
from mizmaze.runtime.arrays import Bools, Ints
from mizmaze.runtime.progress import Progress
from mizmaze.runtime.workers import map_in_order

Arrays = dict[str, NDArray[Any]]  # A row for each maze; "solutions" has one for each cell on a way.

_BATCH = 1 << 19  # Cells: enough to hide Python's share of the work, few enough for the cache.


def usual_patience(dataset: DatasetRecipe) -> int:
    """Return how many rejections in a row end the search. Slow mazes get fewer."""
    slowness = 100 if all(map(dataset.keeps_ends, dataset.algorithm)) else 1
    return max(min(10**8 // dataset.grid.count, 100_000) // slowness, 100)


def parts(
    dataset: DatasetRecipe,
    count: int,
    patience: int,
    pool: Executor,
    progress: Progress,
    sizes: int = 1,  # How many such runs are under way, one for each size of a mixed set.
) -> Iterator[Arrays]:
    """Yield the dataset, some mazes at a time. The size of the batches has no bearing on it."""
    seen = Seen(count)
    found = written = 0
    last = -1  # The number of the latest candidate kept.
    runs = _runs(count, max(_BATCH // sizes // dataset.grid.slots, 1))
    batches = map_in_order(pool, functools.partial(_batch, dataset), runs)
    with contextlib.closing(batches):  # type: ignore[type-var]
        for numbers, keys, arrays in batches:
            new = seen.admit(keys, count - found)
            kept = arrays["candidates"][new]
            # Unless the set is now whole, the rejections at the batch's end count too.
            ends = (
                np.r_[last, kept] if found + len(kept) == count else np.r_[last, kept, numbers.stop]
            )
            if len(long := np.flatnonzero(np.diff(ends) > patience)):
                raise _given_up(dataset, found + int(long[0]), count, patience, sizes > 1)
            if len(kept):
                part = _only(arrays, new)
                lengths = part["steps"].astype(np.int64) + 1
                part["offsets"] = written + np.cumsum(lengths) - lengths
                found, written, last = found + len(kept), written + int(lengths.sum()), kept[-1]
                yield part
            progress("making mazes", found, count)
            if found == count:
                return


def _runs(count: int, most: int) -> Iterator[range]:
    """Yield runs of candidates' numbers, without end. They start short, so a small set is quick."""
    first = 0
    while True:
        run = range(first, first + min(max(count, first), most))
        first = run.stop
        yield run


def _batch(dataset: DatasetRecipe, numbers: range) -> tuple[range, Ints, Arrays]:
    """Return the keys and arrays of those candidates that are neither too short nor too long."""
    candidates = np.arange(numbers.start, numbers.stop, dtype=np.int64)
    cells, steps, ways = make_candidates(dataset, candidates)
    connections = connections_of(cells, dataset.grid)
    keys = keys_of(connections, dataset.symmetry)
    x, y = dataset.grid.positions(ways)
    solutions = np.stack([y, x], axis=1)
    lasts = np.cumsum(steps + 1, dtype=np.int64) - 1
    arrays: Arrays = {
        "connections": connections,
        "split": splits_of(keys, dataset.split),
        "starts": solutions[lasts - steps],
        "finishes": solutions[lasts],
        "steps": steps,
        "solutions": solutions,
        "algorithms": (candidates % len(dataset.algorithm)).astype(np.uint8),
        "candidates": candidates,
    }
    wanted = (steps >= dataset.min_steps) & (steps <= (dataset.max_steps or dataset.grid.count))
    return numbers, keys[wanted], _only(arrays, wanted)


def _only(arrays: Arrays, wanted: Bools) -> Arrays:
    if wanted.all():
        return arrays
    on_ways = wanted.repeat(arrays["steps"] + 1)
    return {name: rows[on_ways if name == "solutions" else wanted] for name, rows in arrays.items()}


def _given_up(
    dataset: DatasetRecipe, found: int, count: int, patience: int, mixed: bool
) -> InputError:
    why, fixes = "repeats", [f"at most {found:,}" + " of each size" * mixed] * bool(found)
    if dataset.min_steps:
        why += f" or under {dataset.min_steps:,} steps"
        fixes.append(f"a lower {named('min_steps')}")
    if dataset.max_steps:
        why += f" or over {dataset.max_steps:,} steps"
        fixes.append(f"a higher {named('max_steps')}")
    return InputError(
        f"found only {found:,} of {count:,} distinct {dataset.grid.size} mazes: the next "
        f"{patience:,} candidates were all {why}; ask for {', '.join(fixes)}, a larger size, "
        "another algorithm or more patience"
    )
