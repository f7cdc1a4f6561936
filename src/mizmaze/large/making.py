"""A plain backtracker or Eller's maze as tiles, without the maze ever being whole in memory."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from mizmaze import formats
from mizmaze.drawing import Style
from mizmaze.errors import InputError, WriteError, choose
from mizmaze.grids import estimates
from mizmaze.large import backtracker, workfile, workload
from mizmaze.large.backtracker import Paging
from mizmaze.large.stream import Stream, check_width
from mizmaze.maze.tiles import Tiles, tile_bands
from mizmaze.recipe import Recipe
from mizmaze.runtime import files, memory
from mizmaze.runtime.arrays import Bytes
from mizmaze.runtime.memory import within
from mizmaze.runtime.progress import Progress, quiet

_MOST_ROOM = 256 << 20  # More pages in memory than this save next to no time.


def generate_file(
    path: files.FilePath,
    width: int,
    height: int | None = None,
    *,
    algorithm: str = "backtracker",
    seed: int | None = None,
    join: float | None = None,
    down: float | None = None,
    memory: int | str | None = None,
    work_file: files.FilePath | None = None,
    progress: Progress = quiet,
    style: Style | None = None,
    **options: Any,
) -> int:
    """Write the maze that `generate` makes, at any size, without holding it in memory.

    After an interruption, the same call goes on from the backtracker's last checkpoint.

    Args:
        path: Ends in .zarr, .txt, .npy or .png.
        width, height, seed, join, down: As for `generate`.
        algorithm: "backtracker" or "eller".
        memory: The process stays under this, such as "512M".
        work_file: Where the backtracker keeps its cells; by default beside `path`.
        progress: Called with the task, how much of it is done, and of what total.
        style, options: As for `Maze.save`.

    Returns:
        The seed.

    Raises:
        TooLargeError: There is too little memory for one row, or too little disk.
        WriteError: A file cannot be written, or the work file holds another job.
    """
    recipe = Recipe.of(width, height, algorithm=algorithm, seed=seed, join=join, down=down)
    choose("algorithm for a maze larger than memory", recipe.algorithm, workload.ALGORITHMS)
    name = formats.format_of(path)
    job = workload.Workload(recipe, [name], formats.style_for(name, style, options))
    if job.style.needs_scene and name == "png":
        raise InputError(
            "a heat map, a look or a picture needs the whole maze in memory; use generate and save"
        )
    formats.check_output(path, job.grid.kind)
    formats.check_banded(job.formats[0])
    work_path = Path(work_file or workload.work_path_for(recipe, path))
    job.check_disk([path], work_path)
    with within(memory), made_tiles(recipe, work_path, progress) as tiles:
        formats.save_tiles(tiles, path, job.style)
    return int(tiles.recipe["seed"])


@contextlib.contextmanager
def made_tiles(
    recipe: Recipe,
    work_path: Path,
    progress: Progress = quiet,
    paging: Paging | None = None,
) -> Iterator[Tiles]:
    """Yield the maze's tiles. The work file goes only once the caller has finished with them."""
    choices = recipe.record()
    width, height = choices["width"], choices["height"]
    check_width(width)
    if recipe.algorithm == "eller":
        yield _tiles(
            choices, lambda: Stream(width, recipe.seed, **recipe.options).bands(height), progress
        )
        return

    files.check_writable(work_path)
    spare = max(memory.free() - estimates.for_rows(width), 0)
    paging = paging or Paging(min(spare // 3, _MOST_ROOM))
    with workfile.opened(work_path) as work:
        state = work.state() or backtracker.first_state(choices, paging)
        if not workload.is_same_job(state["recipe"], recipe):
            theirs = "size {width}x{height} and seed {seed}".format(**state["recipe"])
            raise WriteError(
                f"{work_path} holds an unfinished maze of {theirs}; finish that, or delete the file"
            )
        work.checkpoint(state)
        pages = backtracker.carve(work, state, paging, progress)
        yield _tiles(state["recipe"], pages.bands, progress)
    work_path.unlink()
    Path(f"{work_path}-journal").unlink(missing_ok=True)  # A killed run leaves one.


def _tiles(
    choices: dict[str, Any], cells: Callable[[], Iterator[Bytes]], progress: Progress
) -> Tiles:
    rows, columns = 2 * choices["height"] + 1, 2 * choices["width"] + 1
    return Tiles(rows, columns, lambda: tile_bands(cells()), choices).reporting("writing", progress)
