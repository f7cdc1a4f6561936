"""Keep kernels' machine code on disk, under names that change whenever the code would.

What is read here gets run, so a file counts only if it is whole and no other user could write it.
"""

import contextlib
import enum
import hashlib
import inspect
import os
import stat
import sys
from collections.abc import Callable
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

_CHECKSUM_BYTES = 32
_CONSTANT = int | float | complex | str | bytes | enum.Enum | np.generic | np.dtype


def file_name(kernel: Callable[..., Any], *settings: object) -> str:
    """Return the name for the code of a kernel that is compiled with those settings."""
    described = repr((_describe(kernel, (), set()), settings))
    digest = hashlib.blake2b(described.encode(), digest_size=12).hexdigest()
    return f"{kernel.__module__}.{kernel.__name__}-{digest}.kernel"


def _describe(value: Any, names: tuple[str, ...], seen: set[object]) -> object:
    """Return all that Numba compiles in for a value, of which code may read those attributes."""
    if isinstance(value, FunctionType) and value not in seen:
        seen.add(value)
        body = inspect.unwrap(value)
        names = _names(body.__code__)
        closure = tuple(cell.cell_contents for cell in body.__closure__ or ())
        used = tuple(map(body.__globals__.get, names))
        parts = body is value, body.__code__, body.__defaults__, closure, used
        return value.__qualname__, _describe(parts, names, seen)
    if isinstance(value, CodeType):
        constants = _describe(value.co_consts, (), seen)
        return value.co_code, value.co_exceptiontable, value.co_names, value.co_varnames, constants
    if isinstance(value, ModuleType | type) and value is not np:  # NumPy counts by its version.
        return value.__name__, [
            _describe(vars(value)[name], tuple(each for each in names if each != name), seen)
            for name in (*names, "_fields")
            if name in vars(value)
        ]
    if isinstance(value, np.ndarray):
        return value.dtype, value.shape, hashlib.blake2b(value.tobytes()).digest()
    if isinstance(value, tuple):
        return getattr(value, "_fields", ()), [_describe(part, names, seen) for part in value]
    return value if isinstance(value, _CONSTANT) else getattr(value, "__name__", None)


def _names(code: CodeType) -> tuple[str, ...]:
    """Return the globals and attributes that code names, with those of the code nested in it."""
    nested = [each for each in code.co_consts if isinstance(each, CodeType)]
    return *code.co_names, *[name for each in nested for name in _names(each)]


def read(name: str) -> bytes | None:
    """Return the code that is stored under a name, if any is sound."""
    for folder in _folders():
        with contextlib.suppress(OSError):
            if not _is_trusted(folder.stat()):
                continue
            with open(folder / name, "rb") as file:
                checksum, code = file.read(_CHECKSUM_BYTES), file.read()
                if _is_trusted(os.fstat(file.fileno())) and checksum == _checksum(name, code):
                    return code
    return None


def write(name: str, code: bytes) -> None:
    """Store code where that can be done. It needs no lock, as half a file fails its checksum."""
    for folder in _folders():
        with contextlib.suppress(OSError):
            folder.mkdir(0o700, parents=True, exist_ok=True)
            if _is_trusted(folder.stat()):
                (folder / name).unlink(missing_ok=True)  # It may have another owner or mode.
                (folder / name).touch(0o644)
                (folder / name).write_bytes(_checksum(name, code) + code)
                return


def _checksum(name: str, code: bytes) -> bytes:
    """Return a digest that covers the name too, so that no file passes for another."""
    return hashlib.blake2b(name.encode() + code, digest_size=_CHECKSUM_BYTES).digest()


def _is_trusted(found: os.stat_result) -> bool:
    """Return whether only this user, or root, can change a file or folder."""
    if sys.platform == "win32":  # It reports neither owners nor others' rights here.
        return True
    return found.st_uid in (os.geteuid(), 0) and not found.st_mode & (stat.S_IWGRP | stat.S_IWOTH)


def _folders() -> list[Path]:
    """Return where Numba keeps its own cache: where it is told, with the package, or the user's."""
    if told := os.environ.get("NUMBA_CACHE_DIR"):
        return [Path(told, "mizmaze")]
    own = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return [
        Path(__file__).with_name("__pycache__"),
        Path(own or os.path.expanduser("~/.cache"), "mizmaze"),
    ]
