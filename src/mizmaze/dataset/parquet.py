"""A table as Parquet, written a group of rows at a time."""

import itertools
import json
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from mizmaze.dataset.rows import Row

# Bytes, before compression. The writer holds a note on each group, so they must not be many.
_GROUP = 1 << 25

_XY = pa.list_(pa.int32())
_COUNTS = "steps width height version deep_wrong_turns dead_ends junctions loops"
_TYPES = dict.fromkeys(_COUNTS.split(), pa.int32()) | {
    "difficulty": pa.float64(),
    "start_xy": _XY,
    "finish_xy": _XY,
    "trace_xy": pa.list_(_XY),
    "gave_up": pa.bool_(),
    "candidate": pa.int64(),
    "picture": pa.struct({"bytes": pa.binary(), "path": pa.string()}),
}
_FEW_VALUES = ["split", "steps", "width", "height", "algorithm", "recipe", "version"]

_COLUMNS = "mizmaze_columns"  # A second copy of their names, which no page's checksum covers.

# By this note, Hugging Face's `datasets` shows the column as pictures.
_PICTURES = {"huggingface": json.dumps({"info": {"features": {"picture": {"_type": "Image"}}}})}


def write(batches: Iterable[list[Row]], file: BinaryIO) -> None:
    """Write the rows, of which there is at least one."""
    converted = map(_as_arrow, batches)
    first = next(converted)
    with pq.ParquetWriter(
        file,
        first.schema,
        compression="zstd",
        use_dictionary=_FEW_VALUES,
        write_statistics=["split", "steps", "width", "height"],
        write_page_checksum=True,
    ) as writer:
        group: list[Any] = []
        size = 0
        for batch in itertools.chain([first], converted):
            if size >= _GROUP:
                writer.write_table(pa.Table.from_batches(group))
                group, size = [], 0
            group.append(batch)
            size += batch.nbytes
        writer.write_table(pa.Table.from_batches(group))


def _as_arrow(rows: list[Row]) -> Any:
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    if "picture" in columns:
        columns["picture"] = [{"bytes": picture, "path": None} for picture in columns["picture"]]
    types = {name: _TYPES.get(name, pa.string()) for name in columns}
    notes = {_COLUMNS: " ".join(types)} | (_PICTURES if "picture" in types else {})
    return pa.record_batch(columns, pa.schema(types, notes))


def read(file: BinaryIO) -> Iterator[Row]:
    """Yield the rows, as `write` was given them."""
    table = pq.ParquetFile(file, page_checksum_verification=True)
    names = table.schema_arrow.names
    written = (table.schema_arrow.metadata or {}).get(_COLUMNS.encode(), b"").decode().split()
    if len(written) == len(names) and {*written} != {*names}:  # A user may add or drop columns.
        raise ValueError("a column's name has changed")
    for batch in table.iter_batches(1024):
        for row in batch.to_pylist():
            yield row | {"picture": row["picture"]["bytes"]} if "picture" in row else row
