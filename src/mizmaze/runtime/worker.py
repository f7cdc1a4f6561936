"""A worker process for the server, which takes one request at a time and can be killed.

A process pool cannot stop one task, and would import the script of whoever mounts the page.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from typing import Any

import psutil

from mizmaze.errors import MazeError, naming_packages


class Worker:
    """A worker process, as the server sees it."""

    def __init__(self) -> None:
        self._process = psutil.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            # Ctrl-C is for the server, whose end ends this. Windows has its own way to say so.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def call(self, function: Callable[..., Any], *args: Any) -> Any:
        """Return or raise what the function does. Raises EOFError if the process ends first."""
        try:
            pickle.dump((function, args), self._process.stdin)
            self._process.stdin.flush()
            outcome = pickle.load(self._process.stdout)
        except (OSError, ValueError, pickle.UnpicklingError):
            raise EOFError from None
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    @property
    def memory(self) -> int:
        """Its resident bytes, which are 0 once it has ended."""
        try:
            family = self._process, *self._process.children()  # Windows starts it by a launcher.
            return sum(each.memory_info().rss for each in family)
        except psutil.Error:
            return 0

    def stop(self) -> None:
        """End it at once."""
        if self._process.poll() is None:
            self._process.kill()
            self._process.wait()


def serve() -> None:
    """Answer calls, in the worker process, until the server has gone."""
    calls: queue.SimpleQueue[tuple[Callable[..., Any], tuple[Any, ...]]] = queue.SimpleQueue()
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # On Windows, loading some libraries blocks while standard input is being read.
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)  # Nothing that a library prints may come between the answers.

    def listen() -> None:
        try:
            while True:
                calls.put(pickle.load(requests))
        finally:
            os._exit(0)

    def answer(function: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        try:
            with naming_packages():
                return function(*args)
        except (MazeError, MemoryError) as error:
            return error
        except Exception:
            return RuntimeError(traceback.format_exc())

    threading.Thread(target=listen, daemon=True).start()
    while True:
        pickle.dump(answer(*calls.get()), answers)
        answers.flush()
