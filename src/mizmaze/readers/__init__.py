"""Read a maze from a file, telling its form by its contents.

`load` and `loads` give the maze. `read` and `read_file` also keep the picture that it came from.
"""

import contextlib
import io
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from mizmaze.errors import InputError, ReadError, TooLargeError
from mizmaze.formats import json, npy
from mizmaze.maze import Maze
from mizmaze.readers.ends import with_found_ends
from mizmaze.readers.limits import LIMITS, Limits, check_memory
from mizmaze.readers.picture import Picture
from mizmaze.readers.reading import Reading
from mizmaze.readers.signatures import check_readable, picture_format

__all__ = ["LIMITS", "Limits", "Picture", "Reading", "load", "loads", "read", "read_file"]


def load(path: str | os.PathLike[str], limits: Limits = LIMITS) -> Maze | Picture:
    """The maze in a file. A picture with no square lattice gives a `Picture`."""
    return read_file(path, limits).maze


def loads(data: bytes | str, name: str = "the input", limits: Limits = LIMITS) -> Maze | Picture:
    """The maze in a file's contents. `name` is for messages.

    >>> loads("#####\\n#S E#\\n#####").solve()
    Route([(0, 0), (1, 0)])
    """
    return read(data, name, limits).maze


def read_file(path: str | os.PathLike[str], limits: Limits = LIMITS) -> Reading:
    """Read a file, or a Zarr folder."""
    if Path(path).is_dir():
        from mizmaze.formats import zarr

        return Reading(zarr.read(Path(path)))
    name = os.fspath(path)
    try:
        with open(path, "rb") as file:
            with _naming(name):
                size = os.fstat(file.fileno()).st_size
                limits.check_bytes(size)
                check_memory(size)
            return read(file, name, limits)
    except OSError as error:
        raise ReadError(f"cannot read {name}: {error.strerror}; check the name") from None


def read(data: bytes | str | BinaryIO, name: str = "the input", limits: Limits = LIMITS) -> Reading:
    """Read a file's contents, or an open file. `name` is for messages."""
    with _naming(name):
        if not isinstance(data, bytes | str):
            data = _contents(data, limits)
        limits.check_bytes(len(data))
        check_readable(data)
        if isinstance(data, str):
            return Reading(_from_text(data.removeprefix("\ufeff"), limits))
        if data.startswith(npy.MAGIC):
            return Reading(with_found_ends(npy.read(data)))
        if kind := picture_format(data):
            from mizmaze.readers.pictures import read_picture

            return read_picture(data, kind, limits)
        check_memory(len(data) * (1 if data.isascii() else 4))
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise ReadError(
                f"it is neither a known picture nor UTF-8 text (see byte {error.start:,}); "
                "save text as UTF-8, and a picture as PNG, JPEG, GIF, BMP or WebP"
            ) from None
        return Reading(_from_text(text, limits))


def _contents(file: BinaryIO, limits: Limits) -> bytes:
    """Read in parts, since a pipe has no size to check and may have no end."""
    whole = io.BytesIO()
    while part := file.read(1 << 22):
        whole.write(part)
        limits.check_bytes(whole.tell())
        check_memory(whole.tell())  # Growing may copy it.
    return whole.getvalue()


def _from_text(text: str, limits: Limits) -> Maze:
    if re.match(r"\s*\{", text):
        return json.read(text)
    from mizmaze.readers.text import read_text

    return read_text(text, limits)


@contextlib.contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except TooLargeError as error:
        raise TooLargeError(f"{name}: {error}") from None
    except (InputError, ReadError) as error:
        raise ReadError(f"{name}: {error}") from None
