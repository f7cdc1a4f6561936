"""Standard output, which is the maze's, and standard error, which takes messages and progress."""

import contextlib
import errno
import io
import os
import sys
import threading
import time
from collections.abc import Iterator
from typing import Any, TextIO

from mizmaze.errors import WriteError
from mizmaze.runtime import interrupts
from mizmaze.runtime.progress import Progress, quiet

_PATIENCE = 0.7  # Seconds. Shorter work shows nothing, and never loads Rich.


class _Output(io.FileIO):
    """Standard output as a file that fails once, with the cause, and then drops the rest."""

    failed = False

    def write(self, data: Any) -> int:
        if self.failed:
            return memoryview(data).nbytes
        try:
            while (count := super().write(data)) is None:  # A parent left the pipe non-blocking.
                time.sleep(0.001)
        except OSError as error:
            self.failed = True
            if error.errno == (errno.EINVAL if sys.platform == "win32" else errno.EPIPE):
                raise BrokenPipeError(errno.EPIPE, error.strerror) from None
            raise WriteError(
                f"cannot write standard output: {error.strerror}; check the disk, or use -o"
            ) from None
        return count


def standard_output() -> TextIO:
    """Standard output that writes every byte or fails. Python's does not, if it is unbuffered."""
    if sys.stdout is None:  # It was closed, so every write must fail.
        raw: Any = _Output(os.open(os.devnull, os.O_RDONLY), "w")
    elif sys.stdout.isatty():  # Windows has a class of its own for consoles.
        raw = getattr(sys.stdout.buffer, "raw", sys.stdout.buffer)
    else:
        raw = _Output(sys.stdout.fileno(), "w", closefd=False)
    return io.TextIOWrapper(io.BufferedWriter(raw), "utf-8", line_buffering=raw.isatty())


def say(message: str) -> None:
    """Print a message as one line, with any control characters from users' text made harmless."""
    line = "".join(char if char.isprintable() else repr(char)[1:-1] for char in message)
    with contextlib.suppress(OSError, AttributeError):  # A lost message must not lose the maze.
        sys.stderr.write(line + "\n")


@contextlib.contextmanager
def showing_progress() -> Iterator[Progress]:
    """Yield a callback for long work, which a terminal shows as a bar with the time left."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield quiet
        return
    latest: tuple[str, int, int | None] = "", 0, None
    over = threading.Event()

    def report(task: str, done: int, total: int) -> None:
        nonlocal latest
        latest = task, done, total

    def display() -> None:
        while not over.wait(_PATIENCE) and not latest[0]:  # A server never reports any.
            pass
        if over.is_set():
            return
        with _bar() as bar:
            name, row = None, None
            while not over.wait(0.1):
                task, done, total = latest
                if task != name:
                    if row is not None:
                        bar.remove_task(row)
                    name, row = task, bar.add_task(task, completed=done, total=total)
                bar.update(row, completed=done, total=total, refresh=True)

    thread = threading.Thread(target=display, daemon=True)
    thread.start()

    def clear() -> None:
        over.set()
        thread.join()

    with interrupts.cleaning_up(clear):  # The bar hides the cursor.
        yield report


def _bar() -> Any:
    from rich import progress
    from rich.console import Console

    columns = *progress.Progress.get_default_columns(), progress.TimeElapsedColumn()
    return progress.Progress(
        *columns,
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
