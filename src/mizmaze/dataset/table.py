"""A dataset as a table with a row for each maze, which is never whole in memory."""

import contextlib
import itertools
import os
from collections.abc import Generator, Iterator
from concurrent.futures import Executor
from pathlib import Path
from types import ModuleType
from typing import Any

from mizmaze.dataset import estimates
from mizmaze.dataset.extras import Extras
from mizmaze.dataset.recipe import DatasetRecipe
from mizmaze.dataset.rows import VERSION, Row, rows_of, split_names
from mizmaze.dataset.selection import parts, usual_patience
from mizmaze.errors import InputError, ReadError, named, naming_packages
from mizmaze.runtime import files, memory
from mizmaze.runtime.progress import Progress, quiet
from mizmaze.runtime.workers import map_in_order

_BATCH = 1 << 20  # Bytes of rows, as objects.


def is_table(path: files.FilePath) -> bool:
    """Whether the name is that of a table."""
    return Path(path).name.lower().endswith((".jsonl", ".parquet"))


def _is_parquet(path: files.FilePath) -> bool:
    return Path(path).name.lower().endswith(".parquet")


def _format(path: files.FilePath) -> ModuleType:
    if _is_parquet(path):
        with naming_packages():
            from mizmaze.dataset import parquet

        return parquet
    from mizmaze.dataset import jsonl

    return jsonl


def check(
    path: files.FilePath, dataset: DatasetRecipe, count: int, extras: Extras, compress: bool
) -> None:
    """Refuse, before any work, a table that cannot be written."""
    if compress and not _is_parquet(path):
        raise InputError(f"{named('compress')} is not for .jsonl; for a small file use .parquet")
    _format(path)  # Its package may not be installed.
    files.check_writable(path)
    sizes = dataset.each_size()
    for size in sizes:
        if size.grid.count == 1:
            raise InputError("a prompt needs a start and a finish; use a size larger than 1x1")
        size.check_fits()
    needed = estimates.for_table(
        [size.grid for size in sizes], count, extras.lists_cells, extras.picture
    )
    memory.require(needed, f"a table of {count:,} mazes", "ask for fewer, or a smaller size")


def write(
    path: files.FilePath,
    dataset: DatasetRecipe,
    count: int,
    extras: Extras,
    patience: int | None,
    pool: Executor,
    progress: Progress,
) -> dict[str, Any]:
    """Write the table. Returns its recipe, and how many rows each split has."""
    counts = dict.fromkeys(split_names(dataset), 0)
    wanted = extras.lists_cells, extras.picture
    largest = max(estimates.for_row(size.grid, *wanted) for size in dataset.each_size())

    def batches(rows: Iterator[Row]) -> Iterator[list[Row]]:
        plain = iter(lambda: list(itertools.islice(rows, max(_BATCH // largest, 1))), [])
        has_more = any(wanted) or extras.measures
        for batch in map_in_order(pool, extras.added_to, plain) if has_more else plain:
            for row in batch:
                counts[row["split"]] += 1
            yield batch
            progress("making mazes", sum(counts.values()), count)

    with (
        contextlib.closing(_rows(dataset, count, patience, pool)) as rows,
        files.replacing(path) as file,
    ):
        _format(path).write(batches(rows), file)
    return {"recipe": dataset.to_json(), "rows": counts}


def _rows(
    dataset: DatasetRecipe, count: int, patience: int | None, pool: Executor
) -> Generator[Row, None, None]:
    """Yield the rows. The sizes take turns, so that each has its share."""
    sizes, runs = dataset.each_size(), []
    for turn, size in enumerate(sizes):
        share = len(range(turn, count, len(sizes)))
        made = parts(size, share, patience or usual_patience(size), pool, quiet, len(sizes))
        runs.append(rows_of(dataset, turn, made))
    for run in itertools.islice(itertools.cycle(runs), count):
        yield next(run)


def load_rows(path: files.FilePath) -> Iterator[Row]:
    """Yield the rows of a saved table, one at a time.

    Args:
        path: A .jsonl or .parquet file.

    Returns:
        A dict for each maze, which is the same from either format. A "picture" is a PNG's bytes.

    Raises:
        ReadError: The file is missing, damaged or of a later version, once reading gets so far.
    """
    name = os.fspath(path)
    if not is_table(path):
        raise ReadError(f"{name} is not a .jsonl or .parquet table; for arrays use load_dataset")
    read = _format(path).read
    try:
        with open(path, "rb") as file:
            for row in read(file):
                if (found := row["version"]) != VERSION:
                    raise ReadError(f"{name} is of version {found}, not {VERSION}; upgrade mizmaze")
                yield row
    except (MemoryError, ReadError):
        raise
    except Exception as error:  # Each format has errors of its own.
        cause = getattr(error, "strerror", None) or str(error).partition(". ")[0]
        cause = f"it has no {cause}" if isinstance(error, KeyError) else cause
        raise ReadError(f"{name} is damaged or is no table ({cause}); make it again") from None
