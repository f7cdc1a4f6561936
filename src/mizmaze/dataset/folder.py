"""A dataset as a Zarr group, written a little at a time so that it may be larger than memory."""

import contextlib
import math
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, cast

import numpy as np
import zarr

from mizmaze.dataset.recipe import FORMAT
from mizmaze.dataset.selection import Arrays
from mizmaze.formats import stores
from mizmaze.runtime import interrupts

_CHUNK = 1 << 20  # Bytes, before compression.
_BUFFER = 1 << 24


def check_replaceable(path: Path) -> None:
    """Refuse to write over a folder that holds anything but a dataset of ours."""
    arrays = None
    with contextlib.suppress(Exception):  # Anything may go wrong in another tool's folder.
        about: Any = zarr.open_group(path, mode="r").attrs["mizmaze"]
        arrays = list(about["arrays"]) if about["format"] == FORMAT else None
    stores.check_only_ours(path, "a dataset", arrays)


def write(parts: Iterable[Arrays], recipe: str, path: Path) -> None:
    """Write the arrays, with the recipe as an attribute."""
    with interrupts.shielded():  # Zarr's threads would go on writing to a draft that was removed.
        group = zarr.create_group(path)
    waiting: dict[str, list[Any]] = {}
    size = 0
    for part in parts:
        for name, rows in part.items():
            waiting.setdefault(name, []).append(rows)
            size += rows.nbytes
        if size > _BUFFER:
            _append(group, waiting)
            waiting, size = {}, 0
    _append(group, waiting)
    about = {"format": FORMAT, "arrays": sorted(group.array_keys())}
    notes: dict[str, Any] = {"mizmaze": about, "recipe": recipe}
    with interrupts.shielded():
        group.update_attributes({**notes, stores.CHECKSUM: _checksum(group, notes)})


def _checksum(group: zarr.Group, notes: Mapping[str, Any]) -> int:
    layouts = {name: (array.shape, str(array.dtype)) for name, array in group.arrays()}
    return stores.checksum([notes["mizmaze"], notes["recipe"]], layouts)


def _append(group: zarr.Group, waiting: dict[str, list[Any]]) -> None:
    for name, pieces in waiting.items():
        rows = np.concatenate(pieces)
        with interrupts.shielded():
            if name not in group:
                chunks = _chunks(rows.shape[1:], _CHUNK // rows.itemsize)
                shape = 0, *rows.shape[1:]
                stores.create(group.store, name=name, shape=shape, chunks=chunks, dtype=rows.dtype)
            array: Any = group[name]
            array.with_config({"write_empty_chunks": True}).append(rows)


def _chunks(row: tuple[int, ...], items: int) -> tuple[int, ...]:
    """Return as many whole rows as make about `items`, or a piece of one row if it is larger."""
    fitting = [max(items // math.prod(row[axis:]), 1) for axis in range(len(row) + 1)]
    return fitting[0], *map(min, fitting[1:], row)


def verify(path: Path) -> None:
    """Read every chunk, and raise an error unless all is as it was written."""
    group = zarr.open_group(path, mode="r")
    for name in cast(Any, group.attrs["mizmaze"])["arrays"]:
        group[name]  # Listing the arrays would only warn of one that is damaged.
    found = group.attrs.get(stores.CHECKSUM)
    if found is not None and found != _checksum(group, group.attrs):
        raise ValueError("a zarr.json fails its checksum")
    for name, array in group.arrays():
        if found is not None and not stores.has_every_chunk(path / name, array):
            raise ValueError(f"a chunk of {name} is missing")
        for place in np.ndindex(array.cdata_shape):
            array.blocks[place]


def read(path: Path) -> dict[str, Any]:
    """Return the arrays, which load only what is asked of them, and the recipe."""
    group = zarr.open_group(path, mode="r")
    return {**dict(group.arrays()), "recipe": np.array(group.attrs["recipe"])}
