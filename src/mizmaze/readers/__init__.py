"""Read a maze from a file, telling its form by its contents.

`load` and `loads` give the maze. `read` and `read_file` also keep the picture that it came from,
and `solve` solves what they give, in any unit.
"""

import contextlib
import io
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from mizmaze.errors import InputError, ReadError, TooLargeError, named, whole_number
from mizmaze.formats import json, npy
from mizmaze.grids.estimates import ARRAYS, NUMBER, OBJECTS
from mizmaze.maze import Maze
from mizmaze.readers.ends import with_found_ends
from mizmaze.readers.limits import LIMITS, Limits, check_memory
from mizmaze.readers.picture import Picture
from mizmaze.readers.reading import Reading
from mizmaze.readers.sides import is_maz, read_maz
from mizmaze.readers.signatures import check_readable, picture_format
from mizmaze.readers.units import Solved, solve

__all__ = [
    "LIMITS",
    "Limits",
    "Picture",
    "Reading",
    "Solved",
    "load",
    "loads",
    "read",
    "read_file",
    "solve",
]

_OURS = r'"format"\s*:\s*"mizmaze"'


def load(
    path: str | os.PathLike[str], limits: Limits = LIMITS, *, page: int | None = None
) -> Maze | Picture:
    """Read the maze in a file: text, data, a picture, a PDF, an SVG or a Zarr folder.

    Args:
        path: The file. Its contents tell its form, not its name.
        limits: The most bytes and pixels to accept.
        page: The page of a PDF, from 1. It is needed if there are several.

    Returns:
        The maze, or a `Picture` if the file is a picture with no square lattice.

    Raises:
        ReadError: It is damaged, holds no maze, or cannot be read with certainty.
        TooLargeError: It is past `limits`, or there is not the memory for it.
    """
    return read_file(path, limits, page=page).maze


def loads(
    data: bytes | str, name: str = "the input", limits: Limits = LIMITS, *, page: int | None = None
) -> Maze | Picture:
    """Read the maze in a file's contents.

    Args:
        data: The contents.
        name: What messages call them.
        limits: The most bytes and pixels to accept.
        page: The page of a PDF, from 1. It is needed if there are several.

    Returns:
        What `load` gives.

    Raises:
        ReadError: It is damaged, holds no maze, or cannot be read with certainty.
        TooLargeError: It is past `limits`, or there is not the memory for it.

    >>> loads("#####\\n#S E#\\n#####").solve()
    Route([(0, 0), (1, 0)])
    """
    return read(data, name, limits, page=page).maze


def read_file(
    path: str | os.PathLike[str], limits: Limits = LIMITS, *, page: int | None = None
) -> Reading:
    """Read a file as `load` does, and keep the picture that the maze came from.

    Args:
        path: The file, or a Zarr folder.
        limits: The most bytes and pixels to accept.
        page: The page of a PDF, from 1. It is needed if there are several.

    Returns:
        The maze, with its picture and its place in it.

    Raises:
        ReadError: It is damaged, holds no maze, or cannot be read with certainty.
        TooLargeError: It is past `limits`, or there is not the memory for it.
    """
    name = os.fspath(path)
    if Path(path).is_dir():
        if not os.path.exists(Path(path, "zarr.json")):
            raise ReadError(f"{name} is a folder with no zarr.json; give a maze's file")
        from mizmaze.formats import zarr

        with _naming(name):
            _refuse_page(page)
        return Reading(zarr.read(Path(path)))
    try:
        with open(path, "rb") as file:
            with _naming(name):
                size = os.fstat(file.fileno()).st_size
                limits.check_bytes(size)
                check_memory(size)
            return read(file, name, limits, page=page)
    except OSError as error:
        raise ReadError(f"cannot read {name}: {error.strerror}; check the name") from None


def read(
    data: bytes | str | BinaryIO,
    name: str = "the input",
    limits: Limits = LIMITS,
    *,
    page: int | None = None,
) -> Reading:
    """Read a file's contents as `loads` does, and keep the picture that the maze came from.

    Args:
        data: The contents, or a file that is open for reading bytes.
        name: What messages call them.
        limits: The most bytes and pixels to accept.
        page: The page of a PDF, from 1. It is needed if there are several.

    Returns:
        The maze, with its picture and its place in it.

    Raises:
        ReadError: It is damaged, holds no maze, or cannot be read with certainty.
        TooLargeError: It is past `limits`, or there is not the memory for it.
    """
    if page is not None:
        page = whole_number(named("page"), page, 1)
    with _naming(name):
        if not isinstance(data, bytes | str):
            data = _contents(data, limits)
        limits.check_bytes(len(data))
        if isinstance(data, str) and re.match(r"\ufeff?\s*<[?!a-z]", data):
            data = data.encode(errors="replace")  # Markup, which may be an SVG.
        check_readable(data)
        kind = picture_format(data) if isinstance(data, bytes) else None
        if kind != "PDF":
            _refuse_page(page)
        if isinstance(data, bytes) and kind:
            from mizmaze.readers.pictures import read_picture

            return read_picture(data, kind, limits, page)
        if isinstance(data, bytes) and data.startswith(npy.MAGIC):
            return Reading(with_found_ends(npy.read(data)))
        if isinstance(data, bytes) and is_maz(data):
            return Reading(read_maz(data))
        return _from_text(data, limits)


def _refuse_page(page: int | None) -> None:
    if page not in (None, 1):
        raise InputError(
            f"it has no page {page}, as only a PDF has pages; leave out {named('page')}"
        )


def _contents(file: BinaryIO, limits: Limits) -> bytes:
    """Read in parts, since a pipe has no size to check and may have no end."""
    whole = io.BytesIO()
    while part := file.read(1 << 22):
        whole.write(part)
        limits.check_bytes(whole.tell())
        check_memory(whole.tell())  # Growing may copy it.
    return whole.getvalue()


def _from_text(data: bytes | str, limits: Limits) -> Reading:
    from mizmaze.readers.data import documents, tables
    from mizmaze.readers.text import read_page
    from mizmaze.readers.text.page import Page

    check_memory(NUMBER * len(data))
    text = documents.without_fence(_decoded(data))
    is_document = documents.is_document(text)
    if is_document and re.search(_OURS, text):
        return Reading(json.read(text))
    lines = 1 + max(text.count("\n"), text.count("\r"))
    limits.check_area(len(text) // lines - 1, lines, "characters")
    objects = lines + text.count("[") + text.count("{")
    if is_document:
        check_memory(2 * ARRAYS * len(text) + OBJECTS * objects)
        return documents.read_document(text, limits)
    check_memory(ARRAYS * len(text) + OBJECTS * (objects + len(text) // lines))
    page = Page.of(text, limits)
    return Reading(tables.read_table(page)) if tables.is_table(page) else read_page(page)


def _decoded(data: bytes | str) -> str:
    try:
        text = data.decode("utf-8-sig") if isinstance(data, bytes) else data.removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise ReadError(
            f"it is neither a known picture nor UTF-8 text (see byte {error.start:,}); "
            "save text as UTF-8, and a picture as PNG, JPEG, GIF, BMP, WebP, SVG or PDF"
        ) from None
    if "\0" in text:
        raise ReadError("it holds zero bytes, so it is not UTF-8 text; save it as UTF-8")
    return text


@contextlib.contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except TooLargeError as error:
        raise type(error)(f"{name}: {error}") from None
    except (InputError, ReadError) as error:
        raise ReadError(f"{name}: {error}") from None
