"""Write files so that no input is lost, and a failure leaves what was there before.

Each file or folder is written as a hidden draft, which takes its name only when it is whole.
"""

import collections
import contextlib
import functools
import io
import itertools
import os
import re
import shutil
import stat
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

from mizmaze.errors import TooLargeError, WriteError
from mizmaze.runtime import interrupts
from mizmaze.runtime.memory import describe

FilePath = str | os.PathLike[str]

_NAME_IN_DRAFT = 40  # Characters. At four bytes each, a draft's name still fits any disk.
_DRAFT = re.compile(r"\.(?P<name>.+)\.((?P<host>\w{8})-)?(?P<pid>\d{1,9})-[0-9a-f]{8}\.part")
_NAMES_PER_WRITE = 100  # How much of a folder may be searched for drafts, on average.

_inputs: ContextVar[tuple[FilePath | int, ...]] = ContextVar("inputs", default=())
_drafts: ContextVar[dict[Path, FilePath] | None] = ContextVar("drafts", default=None)
_writes_until_search: collections.Counter[Path] = collections.Counter()


@contextlib.contextmanager
def protecting(*inputs: FilePath | int | None, but: object = None) -> Iterator[None]:
    """Protect inputs: within the block, refuse any output that would change these files.

    `but` is an input of an outer block that is meant to be written again.
    """
    token = _inputs.set(
        tuple(each for each in (*_inputs.get(), *inputs) if each not in (None, but))
    )
    try:
        yield
    finally:
        _inputs.reset(token)


def check_no_input(output: FilePath | int, name: str) -> None:
    """Refuse an output that is an input under any name, or lies within one, or holds one."""
    if _is_input(output):
        raise WriteError(
            f"writing {name} would change a file that is being read or printed to; write elsewhere"
        )


def _is_input(path: FilePath | int) -> bool:
    return any(_within(path, each) or _within(each, path) for each in _inputs.get())


def _within(inner: FilePath | int, outer: FilePath | int) -> bool:
    """Return whether `inner` is `outer`, or is in that folder. Pipes and devices never are."""
    above = () if isinstance(inner, int) else Path(os.path.realpath(inner)).parents
    for place in inner, *above:
        with contextlib.suppress(OSError):
            found = os.stat(place)
            kept = stat.S_ISREG(found.st_mode) or stat.S_ISDIR(found.st_mode)
            if kept and os.path.samestat(found, os.stat(outer)):
                return True
    return False


def check_apart(outputs: Iterable[FilePath]) -> None:
    """Refuse outputs of which one would replace another. Many disks ignore case."""
    places = sorted((Path(os.path.realpath(path).lower()), os.fspath(path)) for path in outputs)
    for (outer, other), (inner, one) in itertools.pairwise(places):
        if inner.is_relative_to(outer):
            raise WriteError(f"{other} would overwrite {one}; give each a name of its own")


def check_writable(path: FilePath, folder: bool = False) -> None:
    """Refuse, before any long work, a path that a file (or a `folder`) cannot be written to."""
    target = Path(os.path.realpath(path))
    with _reporting(path):
        check_no_input(path, os.fspath(path))
        if not target.parent.is_dir():
            raise WriteError(
                f"the folder {Path(path).parent} does not exist; create it, or write elsewhere"
            )
        if target.exists() and target.is_dir() != folder:
            kind = "file" if folder else "folder"
            raise WriteError(f"{os.fspath(path)} is a {kind}; choose another name")
        if not all(os.access(each, os.W_OK) for each in (target.parent, target) if each.exists()):
            raise WriteError(f"{os.fspath(path)} may not be written; choose another folder or name")


@contextlib.contextmanager
def together() -> Iterator[dict[Path, FilePath]]:
    """Put all that is written within the block in place at its end, or none of it."""
    if (drafts := _drafts.get()) is not None:
        yield drafts
        return
    token = _drafts.set(drafts := {})
    try:
        with interrupts.cleaning_up(lambda: list(map(_remove, drafts))):
            yield drafts
            with interrupts.shielded():
                for draft, path in drafts.items():
                    _put_in_place(draft, path)
    finally:
        _drafts.reset(token)


@contextlib.contextmanager
def replacing(path: FilePath | BinaryIO) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` once it is whole. An open file is written to."""
    if isinstance(path, io.RawIOBase):  # Unlike a buffered file, it may take only part of a write.
        yield (buffered := io.BufferedWriter(path))
        buffered.detach()
    elif not isinstance(path, str | os.PathLike):
        yield path
    elif _is_special(path):
        with _reporting(path), open(path, "wb") as file:
            yield file
    else:
        with _draft_of(path, folder=False) as draft, contextlib.ExitStack() as stack:
            with interrupts.shielded():  # Windows cannot delete a draft that is still open.
                opened = stack.enter_context(draft.open("r+b"))
                stack.enter_context(interrupts.cleaning_up(opened.raw.close))
            yield opened
            opened.flush()
            os.fsync(opened.fileno())


def replacing_folder(path: FilePath) -> contextlib.AbstractContextManager[Path]:
    """Yield a folder that takes the place of `path` once it is whole."""
    return _draft_of(path, folder=True)


@contextlib.contextmanager
def _draft_of(path: FilePath, folder: bool) -> Iterator[Path]:
    check_writable(path, folder)
    remove_drafts(path)
    target = Path(os.path.realpath(path))
    draft = _draft_path(target)
    with together() as drafts, _reporting(path):
        with interrupts.shielded():
            drafts[draft] = path
            (draft.mkdir if folder else draft.touch)(exist_ok=False)
        if target.exists():  # At once, so that a private maze is never open to others.
            shutil.copymode(target, draft)
        yield draft


def _put_in_place(draft: Path, path: FilePath) -> None:
    target = Path(os.path.realpath(path))
    with _reporting(path):
        if not target.is_dir():
            draft.replace(target)
            return
        old = target.rename(_draft_path(target))
        try:
            draft.rename(target)
        except OSError:
            old.rename(target)
            raise
        _remove(old)


def require_disk(sizes: Mapping[FilePath, int]) -> None:
    """Refuse files of those sizes if any disk lacks the room for its share of them."""
    wanted: dict[int, int] = {}
    for path, size in sizes.items():
        if _is_special(path):
            continue
        folder = Path(os.path.realpath(path)).parent
        disk = folder.stat().st_dev
        wanted[disk] = wanted.get(disk, 0) + size
        if wanted[disk] > (room := shutil.disk_usage(folder).free):
            raise TooLargeError(
                f"the disk for {os.fspath(path)} needs about {describe(wanted[disk])} and has "
                f"{describe(room)} free; make room, or choose .zarr or a smaller size"
            )


def remove_drafts(path: FilePath) -> None:
    """Remove the drafts that killed processes left beside `path`."""
    target = Path(os.path.realpath(path))
    if _writes_until_search[folder := target.parent] > 0:  # Or filling a folder would be quadratic.
        _writes_until_search[folder] -= 1
        return
    with contextlib.suppress(OSError):  # A folder may take files, and yet not list them.
        names = os.listdir(folder)
        if len(names) >= _NAMES_PER_WRITE:
            _writes_until_search[folder] = len(names) // _NAMES_PER_WRITE
        for name in names:
            if _is_abandoned(name, target) and not _is_input(folder / name):
                _remove(folder / name)


def _is_abandoned(name: str, target: Path) -> bool:
    """Return whether a name is that of a draft whose writer is known to have ended."""
    if not (draft := _DRAFT.fullmatch(name)) or (pid := int(draft["pid"])) == os.getpid():
        return False
    if draft["host"] != _host_id() and (draft["host"] or draft["name"] != target.name):
        return False
    import psutil

    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.Error as error:
        return isinstance(error, psutil.NoSuchProcess)


@functools.cache
def _host_id() -> str:
    """Return a digest of the machine, container and user, within which a process can be seen."""
    import socket

    place = [socket.gethostname(), os.path.expanduser("~")]
    with contextlib.suppress(OSError):  # Only Linux has it.
        place.append(os.readlink("/proc/self/ns/pid"))
    return f"{zlib.crc32(ascii(place).encode()):08x}"


def _is_special(path: FilePath) -> bool:
    """Return whether it is a pipe or a device, which must stay one."""
    return os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))


def _draft_path(target: Path) -> Path:
    """Return a new name for a draft, which says who writes it and passes for no maze."""
    unique = f"{_host_id()}-{os.getpid()}-{os.urandom(4).hex()}"
    return target.with_name(f".{target.name[:_NAME_IN_DRAFT]}.{unique}.part")


def _remove(draft: Path) -> None:
    with contextlib.suppress(OSError):
        (shutil.rmtree if draft.is_dir() else os.remove)(draft)


@contextlib.contextmanager
def _reporting(path: FilePath) -> Iterator[None]:
    try:
        yield
    except (WriteError, BrokenPipeError):
        raise
    except OSError as error:
        raise WriteError(f"cannot write {os.fspath(path)}: {error.strerror or error}") from error
