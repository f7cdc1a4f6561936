"""A closed world in a Zarr store. Workers write its chunks themselves, so a run can be resumed.

The chunks are their own record of progress: one that is there and passes its checksum is
finished.
"""

import contextlib
import functools
import os
from collections.abc import Iterator
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

import numpy as np
import zarr
from zarr.abc.store import Store
from zarr.storage import FsspecStore, LocalStore

from mizmaze.drawing import Style
from mizmaze.errors import MazeError, WriteError
from mizmaze.formats import stores
from mizmaze.formats import zarr as layout
from mizmaze.formats.json import stored_recipe
from mizmaze.formats.stores import Array
from mizmaze.maze.tiles import WALL, tile_bands
from mizmaze.runtime import files
from mizmaze.runtime.progress import Progress, quiet
from mizmaze.runtime.workers import map_in_order
from mizmaze.world.areas import BLOCK, blocks, whole
from mizmaze.world.recipe import Area, WorldRecipe
from mizmaze.world.regions import passages

Target = files.FilePath | Store  # A path, a URL such as s3://bucket/maze.zarr, or a store.

_TASKS = 10_000  # Past this many, tasks grow longer, so that a scheduler can keep up.
_LONGEST_TASK = 8  # Blocks.


def check(recipe: WorldRecipe, target: Target) -> bool:
    """Refuse a target that cannot take this world. Says whether it has been begun there."""
    with _reporting(target):
        if folder := _folder(target):
            files.check_writable(folder, folder=True)
        array = _existing(target)
        if array is not None and _holds(array, recipe):
            return True
        if array is not None and layout.about(array):
            raise _taken(target, array)
        if folder and stores.contents(folder):
            raise WriteError(f"{target} holds something other than a maze; choose another name")
        if folder:
            files.require_disk({folder: layout.file_size(*_shape(recipe), Style())})
        return False


def recipe_in(target: Target, unfinished: bool = False) -> WorldRecipe | None:
    """Return the recipe of the world in a target. With `unfinished`, a complete one gives None."""
    with contextlib.suppress(Exception):  # What is wrong with the target is for `check` to say.
        array = _existing(target)
        if array is not None and not (unfinished and layout.about(array)["complete"]):
            made = _recipe(array)
            found = WorldRecipe(
                int(made["seed"]), made["algorithm"], (made["width"], made["height"])
            )
            return found if _holds(array, found) and layout.is_intact(array) else None
    return None


def write(recipe: WorldRecipe, target: Target, pool: Executor, progress: Progress = quiet) -> None:
    """Write every chunk that is not yet there."""
    begun = check(recipe, target)
    folder, area = _folder(target), whole(recipe)
    target = folder or target  # Workers have working folders of their own.
    with _reporting(target):
        if not begun:
            if not folder:
                _claim(target)
            layout.create(_store(target), *_shape(recipe), recipe.record(), overwrite=not folder)
        array = zarr.open_array(_store(target), mode="r+")

    total, done = area.width * area.height, 0
    length = min(max(total // BLOCK**2 // _TASKS, 1), _LONGEST_TASK)
    task = functools.partial(_write_strip, recipe, target, begun)
    for cells in map_in_order(pool, task, blocks(area, length * BLOCK)):
        # A store in memory reaches another process as a copy, which takes writes quite happily.
        if not done and array[1, 1] == WALL:
            raise _unshared(target)
        done += cells
        progress("carving", done, total)

    with _reporting(target):
        for draft in folder.rglob("*.partial") if folder else ():  # Left by killed workers.
            draft.unlink(missing_ok=True)
        layout.mark_complete(array)


def _write_strip(recipe: WorldRecipe, target: Target, begun: bool, strip: Area) -> int:
    """Make and write some blocks that lie side by side. Returns how many cells they have."""
    with _reporting(target):
        found = _existing(target)
        if found is None or not _holds(found, recipe):
            raise _unshared(target)
        array = zarr.open_array(_store(target), mode="r+").with_config({"write_empty_chunks": True})
    for block in blocks(strip):
        bands = blocks(block, BLOCK, layout.CHUNK // 2)  # Each is one row of chunks.
        if wanted := [band for band in bands if not (begun and _is_finished(array, band))]:
            cells = passages(recipe, block)
            for band in wanted:
                rows, columns = _tiles_of(array, band)
                tiles = np.concatenate(list(tile_bands([cells[band.within(block)]])))
                tiles = tiles[: rows.stop - rows.start, : columns.stop - columns.start]
                with _reporting(target):
                    array[rows, columns] = tiles
    return strip.width * strip.height


def _tiles_of(array: Array, area: Area) -> tuple[slice, slice]:
    """The tiles of some cells and of the walls before them. The last cells take the far wall."""
    bottom, right = 2 * (area.y + area.height), 2 * (area.x + area.width)
    return (
        slice(2 * area.y, bottom + (bottom == array.shape[0] - 1)),
        slice(2 * area.x, right + (right == array.shape[1] - 1)),
    )


def _is_finished(array: Array, area: Area) -> bool:
    """Whether a chunk is written. A missing one reads as solid wall, which no world's cell is."""
    rows, columns = _tiles_of(array, area)
    try:
        finished = not np.asarray(array[rows, columns])[1::2, 1::2].any()
    except Exception:  # Each codec has errors of its own.
        return False
    # The far wall may have chunks to itself, which would not show that way, so it is written again.
    if finished and rows.stop % layout.CHUNK == 1:
        array[-1, columns] = WALL
    if finished and columns.stop % layout.CHUNK == 1:
        array[rows, -1] = WALL
    return finished


def _claim(target: Target) -> None:
    try:
        zarr.open_group(_store(target), mode="w-")
    except FileExistsError:
        raise WriteError(f"{target} holds something other than a maze; choose another") from None


def _shape(recipe: WorldRecipe) -> tuple[int, int]:
    area = whole(recipe)
    return 2 * area.height + 1, 2 * area.width + 1


def _recipe(array: Array) -> dict[str, Any]:
    return dict(layout.about(array).get("recipe", {}))


def _holds(array: Array, recipe: WorldRecipe) -> bool:
    """Whether an array is this very world, laid out as `write` does it."""
    shape = _shape(recipe)
    return (
        layout.about(array).get("version") == layout.VERSION
        and _recipe(array) == stored_recipe(recipe.record())
        and "origin" not in layout.about(array)
        and array.shape == shape
        and array.chunks == tuple(min(side, layout.CHUNK) for side in shape)
    )


def _folder(target: Target) -> Path | None:
    """Return the full path of a target that is a folder."""
    if isinstance(target, Store):
        return None
    path = os.fspath(target).removeprefix("file://")  # By URL, Zarr would make no folders.
    return None if "://" in path else Path(os.path.realpath(path))


def _store(target: Target) -> Store:
    if isinstance(target, Store):
        return target
    folder = _folder(target)
    return LocalStore(folder) if folder else FsspecStore.from_url(str(target))


def _existing(target: Target) -> Array | None:
    try:
        return zarr.open_array(_store(target), mode="r")
    except (FileNotFoundError, ValueError):  # Nothing is there, or something that is no array.
        return None


def _taken(target: Target, array: Array) -> WriteError:
    made = _recipe(array)
    if not layout.is_intact(array):
        return WriteError(f"{target} is damaged (its zarr.json fails its checksum); delete it")
    if made.get("world") != "closed":
        return WriteError(f"{target} holds another maze; delete it, or choose another name")
    return WriteError(
        f"{target} holds another maze, the {made['width']}x{made['height']} {made['algorithm']} "
        f"world of seed {made['seed']}; ask for that one, delete it, or choose another name"
    )


def _unshared(target: Target) -> WriteError:
    return WriteError(
        f"the workers do not see the same {target} as this process; "
        "write to a shared folder or an object store"
    )


@contextlib.contextmanager
def _reporting(target: Target) -> Iterator[None]:
    try:
        yield
    except (MazeError, MemoryError):
        raise
    except Exception as error:  # Each kind of store has errors of its own.
        cause = getattr(error, "strerror", None) or error
        raise WriteError(f"cannot write {target}: {cause}") from error
