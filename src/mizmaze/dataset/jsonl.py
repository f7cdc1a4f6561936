"""A table as JSON Lines: one object to a line."""

import base64
from collections.abc import Iterable, Iterator
from typing import BinaryIO

import orjson  # The standard library's encoder would take as long as all the rest.

from mizmaze.dataset.rows import Row

_PNG = "data:image/png;base64,"  # The form in which models' APIs take a picture.


def write(batches: Iterable[list[Row]], file: BinaryIO) -> None:
    """Write the rows."""
    for rows in batches:
        file.write(
            b"".join([orjson.dumps(row, _as_url, orjson.OPT_APPEND_NEWLINE) for row in rows])
        )


def _as_url(picture: bytes) -> str:
    return _PNG + base64.b64encode(picture).decode()


def read(file: BinaryIO) -> Iterator[Row]:
    """Yield the rows, as `write` was given them."""
    for row in map(orjson.loads, filter(bytes.strip, file)):
        if "picture" in row:
            row["picture"] = base64.b64decode(row["picture"].removeprefix(_PNG), validate=True)
        yield row
