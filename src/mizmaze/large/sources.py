"""Saved tiles, read a band at a time."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

import numpy as np

from mizmaze import memory
from mizmaze.errors import ReadError, TooLargeError
from mizmaze.kernels.cells import Bytes
from mizmaze.tiles import BAND, Tiles

_PER_TILE = 12  # Bytes at the peak of loading a maze and then measuring or solving it.
_LONGEST_LINE = 1 << 22


def fits_in_memory(path: Path) -> bool:
    """False for a `.zarr`, `.txt` or `.npy` that is too large to load and work on whole."""
    if path.is_dir():
        from mizmaze.formats.zarr import Store

        return memory.fits(_PER_TILE * math.prod(Store(path).array.shape))
    banded = path.is_file() and path.suffix.lower() in (".txt", ".npy")
    return not banded or memory.fits(_PER_TILE * path.stat().st_size)


def saved_tiles(path: Path, for_copy: bool = False) -> Tiles:
    """The tiles of a `.zarr`, `.txt` or `.npy`. Unless `for_copy`, a text's rows are estimated."""
    if path.is_dir():
        from mizmaze.formats.zarr import Store

        store = Store(path)
        if for_copy and store.ends:
            raise TooLargeError(
                f"{path} has ends, and is too large to draw with them; allow more memory"
            )
        return store.tiles()
    if path.suffix.lower() == ".npy":
        return _npy_tiles(path)

    def bands() -> Iterator[Bytes]:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            yield from text_bands(file)

    columns = next(bands(), np.zeros((0, 0))).shape[1]
    rows = sum(map(len, bands())) if for_copy else path.stat().st_size // (columns + 1)
    return Tiles(rows, columns, bands, {})


def text_bands(file: TextIO) -> Iterator[Bytes]:
    """The tiles in text that has `#` for a wall. The first row sets the width."""
    lines = _without_last_blanks(iter(lambda: file.readline(_LONGEST_LINE), ""))
    rows: list[str] = []
    width, of_posts = 0, True
    for number, line in enumerate(map(str.rstrip, lines), 1):
        # A row of posts is never blank or short; a row of cells may be open to its end.
        if line or not of_posts:
            width = width or len(line)
            odd = line.encode("ascii", "replace").translate(None, b"# .SF")
            if odd or not width * of_posts <= len(line) <= width < _LONGEST_LINE:
                raise ReadError(
                    f"line {number} is not a row of {width} tiles; text too large for memory "
                    "must be # and space, as mizmaze writes it"
                )
            rows.append(line.ljust(width))
            of_posts = not of_posts
        if len(rows) * (width + 16) > BAND:
            yield _walls(rows)
            rows = []
    if rows:
        yield _walls(rows)


def _without_last_blanks(lines: Iterator[str]) -> Iterator[str]:
    blanks = 0
    for line in lines:
        if line.isspace():
            blanks += 1
        else:
            yield from [*[""] * blanks, line]
            blanks = 0


def _walls(rows: list[str]) -> Bytes:
    codes = np.frombuffer("".join(rows).encode(), np.uint8).reshape(len(rows), -1)
    return np.asarray(codes == ord("#")).view(np.uint8)


def _npy_tiles(path: Path) -> Tiles:
    try:
        layout = np.lib.format.open_memmap(path, "r")
        rows, columns = layout.shape
        if layout.dtype.kind not in "biu" or not layout.flags.c_contiguous:
            raise ValueError
    except Exception:  # The header is Python source, and its parser raises errors of many kinds.
        raise ReadError(
            f"{path} is damaged, or is not rows of whole numbers; save it again"
        ) from None

    def bands() -> Iterator[Bytes]:
        # Read and not mapped, because mapped pages would count as this process's memory.
        with path.open("rb") as file:
            file.seek(layout.offset)
            at_once = max(BAND // columns, 1)
            for top in range(0, rows, at_once):
                band = np.fromfile(file, layout.dtype, min(at_once, rows - top) * columns)
                if band.max() > 1 or band.min() < 0:
                    raise ReadError(f"{path} holds values other than 0 and 1; use 1 for a wall")
                yield band.astype(np.uint8, copy=False).reshape(-1, columns)

    return Tiles(rows, columns, bands, {})
