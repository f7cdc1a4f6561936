"""A dataset as a Zarr group, written a little at a time so that it may be larger than memory."""

import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import zarr
from zarr.codecs import BloscCodec

from mizmaze import files
from mizmaze.dataset.plan import FORMAT
from mizmaze.dataset.selection import Arrays

_CHUNK = 1 << 20  # Bytes, before compression.
_BUFFER = 1 << 24


def check_replaceable(path: Path) -> None:
    """Refuse to write over a folder that holds anything but a dataset of ours."""

    def ours() -> set[str]:
        about: Any = zarr.open_group(path, mode="r").attrs["mizmaze"]
        return {"zarr.json", *about["arrays"]} if about["format"] == FORMAT else set()

    files.check_folder_holds(path, "a dataset", ours)


def write(parts: Iterable[Arrays], recipe: str, path: Path) -> None:
    """Write the arrays, with the recipe as an attribute."""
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
    group.attrs.update({"mizmaze": about, "recipe": recipe})


def _append(group: zarr.Group, waiting: dict[str, list[Any]]) -> None:
    for name, pieces in waiting.items():
        rows = np.concatenate(pieces)
        if name not in group:
            group.create_array(
                name,
                shape=(0, *rows.shape[1:]),
                chunks=_chunks(rows.shape[1:], _CHUNK // rows.itemsize),
                dtype=rows.dtype,
                compressors=BloscCodec(cname="lz4", shuffle="bitshuffle"),
            )
        array: Any = group[name]
        array.append(rows)


def _chunks(row: tuple[int, ...], items: int) -> tuple[int, ...]:
    """As many whole rows as make about `items`, or a piece of one row if it is larger."""
    fitting = [max(items // math.prod(row[axis:]), 1) for axis in range(len(row) + 1)]
    return fitting[0], *map(min, fitting[1:], row)


def read(path: Path) -> dict[str, Any]:
    """The arrays, which load only what is asked of them, and the recipe."""
    group = zarr.open_group(path, mode="r")
    return {**dict(group.arrays()), "recipe": np.array(group.attrs["recipe"])}
