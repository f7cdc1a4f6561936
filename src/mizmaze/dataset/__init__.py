"""Many distinct, solved mazes as arrays or as a table. docs/research.md describes them."""

import dataclasses
import os
import zipfile
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Annotated, Any

import numpy as np

from mizmaze.dataset import table
from mizmaze.dataset.candidates import make_candidates
from mizmaze.dataset.extras import Extras
from mizmaze.dataset.recipe import DatasetRecipe
from mizmaze.dataset.rows import maze_of
from mizmaze.dataset.scoring import score
from mizmaze.dataset.selection import Arrays, parts, usual_patience
from mizmaze.dataset.table import load_rows
from mizmaze.errors import InputError, ReadError, named, whole_number
from mizmaze.make import finished
from mizmaze.maze import Maze
from mizmaze.recipe.fields import size_of
from mizmaze.runtime import files
from mizmaze.runtime.options import Option, call, checked
from mizmaze.runtime.progress import Progress, quiet
from mizmaze.runtime.workers import Workers, executor

__all__ = ["load_dataset", "load_rows", "make_dataset", "maze_of", "remake", "score"]

MAX_COUNT = 10**12
_MAX_NUMBER = 2**62
_ARRAYS = {"connections", "split", "starts", "finishes", "steps", "solutions", "offsets"}
_ARRAYS |= {"algorithms", "candidates", "recipe"}


def make_dataset(
    count: int,
    width: int | None = None,
    height: int | None = None,
    *,
    sizes: str | Sequence[int | str | tuple[int, int]] | None = None,
    seed: int | None = None,
    algorithm: str | Sequence[str] = "backtracker",
    braid: float = 0.0,
    join: float | None = None,
    down: float | None = None,
    pick: str | None = None,
    corners: bool = False,
    min_steps: int = 0,
    max_steps: int | None = None,
    split: Sequence[float] = (1.0,),
    symmetry: bool = False,
    encoding: str | None = None,
    measures: bool = False,
    trace: str | None = None,
    picture: bool = False,
    patience: int | None = None,
    output: files.FilePath | None = None,
    compress: bool = False,
    workers: int | Executor = 1,
    progress: Progress = quiet,
) -> dict[str, Any]:
    """Make `count` solved mazes, no two with the same layout.

    Args:
        width, height, seed, braid, join, down, pick: As for `generate`; the usual size is 10x10.
        sizes: For a table, several sizes that rows take in turn, such as `[5, (8, 6)]`.
        count: How many mazes.
        progress: Called with the task, how many mazes are done, and of how many.
        algorithm: A name, or several, which candidates take in turn.
        corners: Solve from the top left to the bottom right, and not between any two cells,
            or for "puzzle" between opposite edges.
        min_steps, max_steps: Reject mazes with a shorter solution, or a longer one.
        split: The shares of the splits, such as `(0.8, 0.1, 0.1)`.
        symmetry: Count rotations and reflections of a layout as the same.
        encoding: For a table, how a prompt gives the maze: "grid", "adjacency" or "coordinates".
        measures: For a table, add each maze's difficulty and other measures.
        trace: For a table, a solver's name: add the cells that it looks at.
        picture: For a table, add a PNG of each maze and a prompt to go with it.
        patience: Give up after this many rejections in a row.
        output: A path that ends in .npz or .zarr, or for a table in .jsonl or .parquet.
            With .zarr the arrays stay on disk.
        compress: Make an .npz file smaller, and slower to write and read.
        workers: A number of processes, or any executor. The result is the same.

    Returns:
        The arrays by name, as docs/research.md lists them. For a table, only its "recipe", and
        as "rows" how many each split has; `load_rows` reads it.

    Raises:
        InputError: A choice cannot be used, or there are not so many distinct mazes.
        WriteError: The output cannot be written.

    >>> make_dataset(20, 6, 4, seed=1)["connections"].shape
    (20, 2, 4, 6)
    """
    size = size_of(10 if width is None and height is not None else width, height)
    dataset, extras = call(DatasetRecipe, locals()), call(Extras, locals())
    return write_dataset(count, output, dataset, extras, patience, compress, workers, progress)


@checked
def write_dataset(
    count: Annotated[int, Option("How many mazes.", low=1, high=MAX_COUNT)],
    output: Annotated[
        files.FilePath | None,
        Option(
            "Arrays: .npz, or .zarr for more than memory holds. A table: .jsonl or .parquet.",
            "FILE",
            short="o",
        ),
    ],
    dataset: DatasetRecipe,
    extras: Extras,
    patience: Annotated[
        int | None, Option("Give up after so many rejections in a row.", low=1, high=_MAX_NUMBER)
    ] = None,
    compress: Annotated[bool, Option("Compress the .npz file.")] = False,
    workers: Workers = 1,
    progress: Progress = quiet,
) -> dict[str, Any]:
    """Make many distinct, solved mazes, as arrays or as a table of prompts."""
    if output is not None and table.is_table(output):
        table.check(output, dataset, count, extras, compress)
        with executor(workers) as pool:
            return table.write(output, dataset, count, extras, patience, pool, progress)
    wanted = {"sizes": dataset.sizes, **extras.given}
    if for_tables := [name for name, value in wanted.items() if value]:
        raise InputError(
            f"{named(for_tables[0])} is for a table; give {named('output')} a name that ends in "
            ".jsonl or .parquet"
        )
    if compress and output is None:
        raise InputError(f"{named('compress')} is for a file; give {named('output')} too")
    patience = patience or usual_patience(dataset)
    on_disk = output is not None and _check_output(output)
    dataset.check_fits(count)
    dataset.check_fits(count, in_memory=not on_disk)

    with executor(workers) as pool:
        made = parts(dataset, count, patience, pool, progress)
        if output is not None and on_disk:
            from mizmaze.dataset import folder

            with files.replacing_folder(output) as draft:
                folder.write(made, dataset.to_json(), draft)
            return folder.read(Path(output))
        arrays = {**_gathered(made), "recipe": np.array(dataset.to_json())}
    if output is not None:
        save: Any = np.savez_compressed if compress else np.savez
        with files.replacing(output) as file:
            save(file, **arrays)
    return arrays


def load_dataset(path: files.FilePath) -> dict[str, Any]:
    """Return the arrays of a saved dataset, once all of it has passed its checksums.

    Args:
        path: An .npz file or a .zarr folder.

    Returns:
        What `make_dataset` returned. The arrays of a .zarr stay on disk until they are indexed.

    Raises:
        ReadError: Any part of it is damaged or missing.
    """
    if table.is_table(path):
        raise ReadError(f"{os.fspath(path)} is a table, and holds no arrays; use load_rows")
    try:
        if os.path.isdir(path):
            from mizmaze.dataset import folder

            folder.verify(Path(path))
            arrays = folder.read(Path(path))
        else:
            with zipfile.ZipFile(path) as archive:  # NumPy may stop short of a member's checksum.
                if damaged := archive.testzip():
                    raise ValueError(f"{damaged} fails its checksum")
            with np.load(path) as opened:
                arrays = dict(opened)
        if missing := _ARRAYS - arrays.keys():
            raise ValueError(f"it has no {min(missing)}")
    except MemoryError:
        raise
    except Exception as error:  # Each layer has errors of its own.
        cause = getattr(error, "strerror", None) or str(error).partition(". ")[0]
        raise ReadError(
            f"{os.fspath(path)} is damaged or is no dataset ({cause}); make it again"
        ) from None
    DatasetRecipe.from_json(str(arrays["recipe"]))  # Refuses a later version.
    return arrays


def remake(recipe: Any, candidate: int) -> Maze:
    """One maze of a dataset, with its ends and solution, from the "recipe" and its number alone.

    Args:
        recipe: The dataset's "recipe".
        candidate: The maze's number among its "candidates", or a row's "candidate".

    Returns:
        The maze.

    Raises:
        ReadError: That is not a dataset's recipe.

    >>> data = make_dataset(20, 6, 4, seed=1)
    >>> remake(data["recipe"], data["candidates"][7]).solution.steps == int(data["steps"][7])
    True
    """
    sizes = DatasetRecipe.from_json(str(recipe)).each_size()
    given = whole_number("the candidate's number", candidate, 0, _MAX_NUMBER)
    number, dataset = given // len(sizes), sizes[given % len(sizes)]
    dataset.check_fits()
    cells, _, way = make_candidates(dataset, np.array([number], np.int64))
    choices = dataset.recipes[number % len(dataset.algorithm)].record()
    maze = Maze(dataset.grid, finished(cells[0]), {**choices, "candidate": number}, generated=True)
    route = maze.route(way)
    if dataset.keeps_ends(choices["algorithm"]):
        recipe = {**maze.recipe, "start": route[0], "finish": route[-1]}
        maze = dataclasses.replace(maze, recipe=recipe, own_ends=(route[0], route[-1]))
    return dataclasses.replace(maze, start=route[0], finishes=(route[-1],), solution=route)


def _check_output(path: files.FilePath) -> bool:
    """Refuse a path that a dataset cannot go to, and say whether it names a Zarr folder."""
    name = Path(path).name.lower()
    if not name.endswith((".npz", ".zarr")):
        raise InputError(
            f"cannot write a dataset to {os.fspath(path)}; "
            "use .npz or .zarr for arrays, or .jsonl or .parquet for a table"
        )
    files.check_writable(path, folder=name.endswith(".zarr"))
    if name.endswith(".zarr"):
        from mizmaze.dataset import folder

        folder.check_replaceable(Path(path))
    return name.endswith(".zarr")


def _gathered(made: Iterable[Arrays]) -> Arrays:
    """Return the parts joined in memory."""
    pieces: dict[str, list[Any]] = {}
    for part in made:
        for name, rows in part.items():
            pieces.setdefault(name, []).append(rows)
    return {name: np.concatenate(pieces.pop(name)) for name in list(pieces)}
