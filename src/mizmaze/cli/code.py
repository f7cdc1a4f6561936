"""A user's own function, named as FILE.py:NAME. Nothing but the command loads one."""

import contextlib
import functools
import inspect
import runpy
import sys
import traceback
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import Any

from mizmaze.errors import InputError


def is_code(given: str) -> bool:
    """Whether an option's value names a file of Python."""
    return given.endswith(".py") or ".py:" in given


def load(given: str) -> Callable[..., Any]:
    """Run the file, and give its function. What goes wrong in either is the user's error."""
    path, _, name = (f"{given}:" if given.endswith(".py") else given).rpartition(":")
    if not Path(path).is_file():
        raise InputError(f"there is no file {path}; check the name")
    sys.path.insert(0, str(Path(path).parent))  # As Python does for a script.
    with _theirs(path):
        names = runpy.run_path(path)
    if not callable(function := names.get(name)):
        own = [key for key, each in names.items() if inspect.isfunction(each)] or ["NAME"]
        raise InputError(f"name a function of {path}, as in {path}:{own[0]}; it has no {name!r}")

    def steps(running: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        while True:
            with _theirs(path):
                try:
                    step = next(running)
                except StopIteration as returned:
                    return returned.value
            yield step

    @functools.wraps(function)
    def guarded(*arguments: Any) -> Any:
        with _theirs(path):
            result = function(*arguments)
        return steps(result) if isinstance(result, Generator) else result

    return guarded


@contextlib.contextmanager
def _theirs(path: str) -> Iterator[None]:
    """Report errors in a user's file as theirs, and send what it prints to standard error."""
    try:
        with contextlib.redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        lines = [
            each.lineno
            for each in traceback.extract_tb(error.__traceback__)
            if each.filename == path
        ]
        where = f"{path}, line {lines[-1]}" if lines else path
        raise InputError(f"{where}: {type(error).__name__}: {error}") from None
