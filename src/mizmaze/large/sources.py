"""Saved tiles, read a band at a time."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, TextIO

import numpy as np

from mizmaze.errors import ReadError
from mizmaze.grids import Position
from mizmaze.large.census import off_the_lattice
from mizmaze.maze.tiles import BAND, Tiles
from mizmaze.runtime.arrays import Bytes

_LONGEST_LINE = 1 << 22
_MOST_MARKS = 1000


class Marks(NamedTuple):
    """The cells that a text marks, noted as it is read."""

    starts: list[Position]
    finishes: list[Position]


def is_banded(path: Path) -> bool:
    """Whether a saved maze can be read a band at a time."""
    return path.is_dir() or (path.is_file() and path.suffix.lower() in (".txt", ".npy"))


def saved_tiles(path: Path) -> tuple[Tiles, Marks]:
    """The tiles of a `.zarr`, `.txt` or `.npy`. A text's rows are estimated from its size."""
    marks = Marks([], [])
    if path.is_dir():
        from mizmaze.formats.zarr import Store

        if not (store := Store(path)).in_cells:
            raise off_the_lattice()
        return store.tiles(), marks
    if path.suffix.lower() == ".npy":
        return _npy_tiles(path), marks

    def bands() -> Iterator[Bytes]:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            yield from text_bands(file, marks)

    columns = next(bands(), np.zeros((0, 0))).shape[1]
    return Tiles(path.stat().st_size // (columns + 1), columns, bands, {}), marks


def text_bands(file: TextIO, marks: Marks) -> Iterator[Bytes]:
    """Yield the tiles in text that has `#` for a wall. The first row sets the width."""
    lines = _without_last_blanks(iter(lambda: file.readline(_LONGEST_LINE), ""))
    rows: list[str] = []
    width = y = 0
    del marks.starts[:], marks.finishes[:]
    for number, line in enumerate(map(str.rstrip, lines), 1):
        # A row of posts is never blank or short; a row of cells may be open to its end.
        of_posts = y % 2 == 0
        if line or not of_posts:
            width = width or len(line)
            odd = line.encode("ascii", "replace").translate(None, b"# .SF")
            if odd or not width * of_posts <= len(line) <= width < _LONGEST_LINE:
                raise ReadError(
                    f"line {number} is not a row of {width} tiles; text too large for memory "
                    "must be # and space, as mizmaze writes it"
                )
            rows.append(line.ljust(width))
            _note_marks(line, y, marks)
            y += 1
        if len(rows) * (width + 16) > BAND:
            yield _walls(rows)
            rows = []
    if rows:
        yield _walls(rows)


def _note_marks(line: str, y: int, marks: Marks) -> None:
    for letter, found in zip("SF", marks, strict=True):
        for mark in re.finditer(letter, line) if letter in line else ():
            # The reader takes a maze with a mark between its cells for free tiles.
            if not mark.start() % 2 == y % 2 == 1 or len(found) == _MOST_MARKS:
                raise off_the_lattice()
            found.append((mark.start() // 2, y // 2))


def _without_last_blanks(lines: Iterator[str]) -> Iterator[str]:
    blanks = 0
    for line in lines:
        if line.isspace():
            blanks += 1
        else:
            yield from itertools.repeat("", blanks)
            yield line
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
