"""Measure a saved maze: whole if it fits in memory, and otherwise in one pass."""

import io
import sys
from pathlib import Path
from typing import Any, BinaryIO

from mizmaze import readers
from mizmaze.errors import TooLargeError
from mizmaze.grids import estimates
from mizmaze.jobs import Tell, tell_nobody
from mizmaze.jobs.inputs import File, Page, read_input, with_cells
from mizmaze.large import sources
from mizmaze.large.census import take_census
from mizmaze.large.survey import survey
from mizmaze.runtime.memory import Budget, free, within
from mizmaze.runtime.options import checked
from mizmaze.runtime.progress import Progress, quiet
from mizmaze.solvers.measures import Measures

_MOST_PIPED = 1 << 30  # Bytes, which is the limit on a file.
_IN_ONE_PASS = "the longest path and the measures of the solution need more memory"


@checked
def inspect_file(
    file: File,
    *,
    page: Page = None,
    memory: Budget = None,
    progress: Progress = quiet,
    tell: Tell = tell_nobody,
) -> Measures:
    """Say whether a maze is perfect, and measure it.

    Args:
        file: Any file that `load` reads. A .zarr, .txt or .npy may be larger than memory.
        page: The page of a PDF, from 1.
        memory: The process stays under this, such as "512M".
        progress: Called with the task, how much of it is done, and of what total.
        tell: Called with a message if some measures were out of reach.

    Returns:
        The measures. For a maze larger than memory, the last four are None.

    Raises:
        ReadError: The file is missing, damaged or holds no maze.
    """
    with within(memory):
        if file == "-":
            return _measure_input(page, tell)
        try:
            return with_cells(read_input(file, page), file).inspect()
        except TooLargeError:
            if not sources.is_banded(Path(file)):
                raise
        measures = survey(Path(file), progress).measures
    tell(_IN_ONE_PASS)
    return measures


def _measure_input(page: int | None, tell: Tell) -> Measures:
    """Measure the maze on standard input, keeping what is read until its length is known."""
    most = min(max(free(), estimates.BAND) // estimates.NUMBER, _MOST_PIPED)
    head = sys.stdin.buffer.read(most)
    is_tiles = head.lstrip(b"\xef\xbb\xbf\r\n").startswith(b"#")
    try:
        if len(head) < most or not is_tiles:
            reading = readers.read(_rejoined(head), "standard input", page=page)
            return with_cells(reading, "standard input").inspect()
    except TooLargeError:
        if not is_tiles:
            raise
    text = io.TextIOWrapper(_rejoined(head), "utf-8-sig", "replace")
    measures = take_census(sources.text_bands(text, sources.Marks([], []))).measures
    tell(_IN_ONE_PASS)
    return measures


def _rejoined(head: bytes) -> BinaryIO:
    """Return standard input from its beginning, given what has been read of it."""
    parts: Any = io.BytesIO(head), sys.stdin.buffer

    class Whole(io.RawIOBase):
        def readable(self) -> bool:
            return True

        def readinto(self, buffer: Any) -> int:
            return int(parts[0].readinto(buffer) or parts[1].readinto(buffer))

    return io.BufferedReader(Whole())
