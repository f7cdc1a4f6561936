"""Messages and progress. They go to standard error, which leaves standard output to the maze."""

import contextlib
import sys
import threading
from collections.abc import Iterator
from typing import Any

from mizmaze.progress import Progress, quiet

_PATIENCE = 0.7  # Seconds. Shorter work shows nothing, and never loads Rich.


def say(message: str) -> None:
    """Print a message as one line, with any control characters from users' text made harmless."""
    print(
        "".join(char if char.isprintable() else repr(char)[1:-1] for char in message),
        file=sys.stderr,
    )


@contextlib.contextmanager
def showing_progress(task: str) -> Iterator[Progress]:
    """Yield a callback for long work, which a terminal shows as a bar with the time left."""
    if not sys.stderr.isatty():
        yield quiet
        return
    latest: tuple[str, int, int | None] = task, 0, None
    over = threading.Event()

    def report(task: str, done: int, total: int) -> None:
        nonlocal latest
        latest = task, done, total

    def display() -> None:
        if over.wait(_PATIENCE):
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
    try:
        yield report
    finally:
        over.set()
        thread.join()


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
