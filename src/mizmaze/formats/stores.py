"""What Zarr folders of mazes and of datasets share: checksums, and the care in replacing one."""

import itertools
import json
import re
import zlib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import zarr
from zarr.codecs import BloscCodec, Crc32cCodec

from mizmaze.errors import WriteError

Array = zarr.Array[Any]

CHECKSUM = "mizmaze_crc32"  # The attribute that covers what the chunks' own checksums do not.

# Zarr's own files, those that a killed writer leaves, and those that file managers drop anywhere.
_OURS = re.compile(r"zarr\.json|c(/\d+)*|.*\.partial")
_LITTER = re.compile(r"\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|\.directory")


def create(parent: Any, **layout: Any) -> Array:
    """Return a new array in a store. Every chunk is written, so that one that is missing shows."""
    return zarr.create_array(
        parent,
        # Shuffling by bit puts the one bit of each tile that matters side by side.
        compressors=(BloscCodec(cname="lz4", shuffle="bitshuffle"), Crc32cCodec()),
        config={"write_empty_chunks": True},
        **layout,
    )


def checksum(notes: object, arrays: Mapping[str, tuple[tuple[int, ...], str]]) -> int:
    """Return the checksum of some attributes, and of each array's shape and type."""
    return zlib.crc32(json.dumps([notes, arrays], sort_keys=True).encode())


def has_every_chunk(folder: Path, array: Array) -> bool:
    """Whether no chunk is missing, which Zarr itself would read as blank."""
    places = itertools.product(*map(range, array.cdata_shape))
    return all((folder / array.metadata.encode_chunk_key(place)).is_file() for place in places)


def contents(folder: Path) -> list[Path]:
    """Return what a folder holds at its top, litter aside."""
    return [each for each in folder.glob("*") if not _LITTER.fullmatch(each.name)]


def check_only_ours(folder: Path, what: str, arrays: Collection[str] | None) -> None:
    """Refuse to replace a folder that holds more than those arrays, or None if it is not ours."""
    for each in folder.rglob("*"):
        parts = each.relative_to(folder).parts
        inner = "/".join(parts[parts[0] in (arrays or ()) :])
        ours = arrays is not None and (not inner or _OURS.fullmatch(inner))
        if each.is_symlink() or not (ours or _LITTER.fullmatch(each.name)):
            which = "" if arrays is None else f" ({'/'.join(parts)})"
            raise WriteError(
                f"the folder {folder} holds something other than {what}{which}; choose another name"
            )
