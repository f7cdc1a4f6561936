"""Tiles as a Zarr array: what `to_array()` gives, in compressed chunks that load one by one."""

import contextlib
import dataclasses
import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import zarr

from mizmaze.drawing import Style
from mizmaze.errors import ReadError, WriteError
from mizmaze.formats import stores
from mizmaze.formats.json import loaded_recipe, restored, stored_recipe
from mizmaze.formats.stores import Array
from mizmaze.grids import estimates
from mizmaze.maze import Maze
from mizmaze.maze.tiles import WALL, Tiles, load_tiles, tiles_of
from mizmaze.runtime import interrupts, memory
from mizmaze.runtime.arrays import Bytes

VERSION = 1
CHUNK = 1024  # Tiles along a chunk's side.
_TILES_AT_ONCE = 1 << 21
_BUFFER_BITS = 1 << 27


def create(
    store: Any,
    rows: int,
    columns: int,
    recipe: Mapping[str, Any],
    chunk_rows: int = CHUNK,
    overwrite: bool = False,
) -> Array:
    """Return a new array of tiles. It counts as partly written until `mark_complete`."""
    noted: dict[str, Any] = {"version": VERSION, "complete": False, "recipe": stored_recipe(recipe)}
    return stores.create(
        store,
        shape=(rows, columns),
        chunks=(min(chunk_rows, rows), min(CHUNK * CHUNK // chunk_rows, columns)),
        dtype="uint8",
        overwrite=overwrite,
        fill_value=WALL,
        dimension_names=("y", "x"),
        attributes=_attributes(noted, (rows, columns)),
    )


def _attributes(noted: Mapping[str, Any], shape: tuple[int, ...]) -> dict[str, Any]:
    return {"mizmaze": noted, stores.CHECKSUM: stores.checksum(noted, {"": (shape, "uint8")})}


def about(array: Array) -> dict[str, Any]:
    """Return what mizmaze noted in an array; nothing, if another tool wrote it."""
    noted = array.attrs.get("mizmaze")
    return noted if isinstance(noted, dict) else {}


def mark_complete(array: Array, **facts: Any) -> None:
    """Note that every chunk has been written, and any further facts."""
    with interrupts.shielded():
        array.update_attributes(_attributes(about(array) | {"complete": True} | facts, array.shape))


def check_replaceable(path: Path) -> None:
    """Refuse to write over anything but a maze of ours, or over a closed world: days of work."""
    noted, world = {}, False
    with contextlib.suppress(Exception):  # Anything may go wrong in another tool's folder.
        noted = about(array := zarr.open_array(path, mode="r"))
        world = _is_closed_world(noted["recipe"], array.shape)
    stores.check_only_ours(path, "a maze", () if noted else None)
    if world:
        raise WriteError(
            f"{path} holds a closed world, which only world --closed goes on with; "
            "delete it, or choose another name"
        )


def _is_closed_world(recipe: Mapping[str, Any], shape: tuple[int, ...]) -> bool:
    """Whether an array holds a whole closed world, and not a window on one."""
    closed = recipe.get("world") == "closed"
    return closed and shape == (2 * recipe["height"] + 1, 2 * recipe["width"] + 1)


def write(maze: Maze, path: Path, style: Style) -> None:
    """Write a maze's tiles, and note any ends beside them."""
    left, top = maze.origin
    ends = () if maze.start is None else (maze.start, *maze.finishes)
    tiles = tiles_of(maze)._replace(
        ends=tuple((x - left, y - top) for x, y in ends), doors=bool(maze.doors)
    )
    write_tiles(tiles, path, style, **{"unit": "tile"} if maze.unit == "tile" else {})


def write_tiles(tiles: Tiles, path: Path, style: Style, **facts: Any) -> None:
    """Write tiles a row of chunks at a time. The row waits as bits, and is low if it is long."""
    height = min(CHUNK, 1 << max(_BUFFER_BITS // tiles.columns, 2).bit_length() - 1)
    with interrupts.shielded():  # Zarr's threads would go on writing to a draft that was removed.
        array = create(path, tiles.rows, tiles.columns, tiles.recipe, height)
    waiting = np.empty((height, (tiles.columns + 7) // 8), np.uint8)
    top = filled = 0
    for band in tiles.bands():
        bits = np.packbits(band, axis=1)
        while len(bits):
            taken = min(len(bits), height - filled)
            waiting[filled : filled + taken], bits = bits[:taken], bits[taken:]
            filled += taken
            if filled == height or top + filled == tiles.rows:
                for left in range(0, tiles.columns, _TILES_AT_ONCE // height):
                    width = min(_TILES_AT_ONCE // height, tiles.columns - left)
                    part = np.unpackbits(waiting[:filled, left // 8 :], axis=1, count=width)
                    with interrupts.shielded():
                        array[top : top + filled, left : left + width] = part
                top, filled = top + filled, 0
    if any(tiles.origin):
        facts["origin"] = [str(part) for part in tiles.origin]
    if tiles.ends:
        facts |= {"ends": [list(end) for end in tiles.ends], "doors": tiles.doors}
    mark_complete(array, **facts)


def is_intact(array: Array) -> bool:
    """Whether its notes and shape are as they were written, if they have a checksum."""
    found = array.attrs.get(stores.CHECKSUM)
    return found is None or found == _attributes(about(array), array.shape)[stores.CHECKSUM]


class Store:
    """A whole array of tiles, open for reading."""

    def __init__(self, path: Path) -> None:
        self.path, self.recipe = path, {}
        try:
            self.array = zarr.open_array(path, mode="r")
            noted = about(self.array)
            self.recipe = loaded_recipe(noted.get("recipe", {}))
            left, top = map(int, noted.get("origin", (0, 0)))
            self.origin = left, top
            self.ends = tuple((int(x), int(y)) for x, y in noted.get("ends", ()))
            self.doors = bool(noted.get("doors"))
        except Exception:  # Zarr passes on whatever its JSON parser and codecs raise.
            raise ReadError(
                f"{path} is a folder, and not one maze as a Zarr array, or else its zarr.json is "
                "damaged; give a maze's file"
            ) from None
        if noted.get("version", VERSION) != VERSION:
            raise ReadError(
                f"{path} has format version {noted['version']!r}, not {VERSION}; upgrade mizmaze"
            )
        if self.array.ndim != 2 or not self.array.size:
            raise ReadError(
                f"{path} has the shape {self.array.shape}; tiles are a 2-D array of 0 and 1"
            )
        if not is_intact(self.array):
            raise ReadError(f"{path} is damaged (its zarr.json fails its checksum); make it again")
        if noted and not (noted.get("complete") and stores.has_every_chunk(path, self.array)):
            raise ReadError(f"{path} is only partly written; run the command that makes it again")
        self.rows, self.columns = self.array.shape
        self.in_cells = noted.get("unit") != "tile" and self.rows % 2 == self.columns % 2 == 1
        chunk = math.prod(self.array.chunks) * self.array.dtype.itemsize
        memory.require(estimates.NUMBER * chunk, f"reading {path}", "save it in smaller chunks")

    def block(self, rows: slice, columns: slice) -> Bytes:
        """Return some of the tiles."""
        try:
            block = np.asarray(self.array[rows, columns])
        except MemoryError:
            raise
        except Exception as error:
            fix = "make it again"
            if _is_closed_world(self.recipe, self.array.shape):
                fix = f"run its world --closed command again, with --seed {self.recipe['seed']}"
            cause = str(error).partition(". ")[0]
            raise ReadError(f"{self.path} has a damaged chunk ({cause}); {fix}") from None
        if block.dtype.kind not in "biu" or block.max(initial=0) > 1 or block.min(initial=0) < 0:
            raise ReadError(f"{self.path} holds values other than 0 and 1; use 1 for a wall")
        return block.astype(np.uint8, copy=False)

    def tiles(self) -> Tiles:
        """Return all the tiles, band by band."""
        about = self.recipe, self.origin, self.ends, self.doors
        return Tiles(self.rows, self.columns, self._bands, *about)

    def _bands(self) -> Iterator[Bytes]:
        height = min(self.array.chunks[0], max(_BUFFER_BITS // self.columns, 1))
        width = max(_TILES_AT_ONCE // height // 8, 1) * 8
        at_once = max(_TILES_AT_ONCE // self.columns, 1)
        waiting = np.empty((height, (self.columns + 7) // 8), np.uint8)
        for top in range(0, self.rows, height):
            bits = waiting[: self.rows - top]
            for left in range(0, self.columns, width):
                block = self.block(slice(top, top + height), slice(left, left + width))
                bits[:, left // 8 : (left + width) // 8] = np.packbits(block, axis=1)
            for first in range(0, len(bits), at_once):
                yield np.unpackbits(bits[first : first + at_once], axis=1, count=self.columns)


def read(path: Path) -> Maze:
    """Read a whole array into memory."""
    store = Store(path)
    maze = load_tiles(store.array.shape, store.tiles().whole, not store.in_cells, str(path))
    cells = [maze.cell_at(end, "an end at") for end in store.ends]
    maze = restored(maze.without_ends() if store.recipe or cells else maze, store.recipe)
    maze = dataclasses.replace(maze, origin=store.origin)
    if not cells:
        return maze
    doors = tuple(
        gap for cell in dict.fromkeys(cells) for gap in maze.exits if store.doors and gap[0] == cell
    )
    start, *finishes = map(maze.position_of, cells)
    exits = tuple(gap for gap in maze.exits if gap not in doors)
    return dataclasses.replace(
        maze, exits=exits, doors=doors, start=start, finishes=tuple(finishes)
    )


def file_size(rows: int, columns: int, style: Style) -> int:
    """Return about the bytes that so many tiles take: a little over a bit each."""
    return rows * columns // 7
