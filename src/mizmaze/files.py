"""Write files so that a failure or an interruption leaves what was there before."""

import contextlib
import glob
import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import BinaryIO

from mizmaze.errors import TooLargeError, WriteError
from mizmaze.memory import describe

FilePath = str | os.PathLike[str]


def check_writable(path: FilePath, folder: bool = False) -> None:
    """Refuse, before any long work, a path that a file (or a `folder`) cannot be written to."""
    target = Path(os.path.realpath(path))
    with _reporting(path):
        if not target.parent.is_dir():
            raise WriteError(
                f"the folder {Path(path).parent} does not exist; create it, or write elsewhere"
            )
        if target.exists() and target.is_dir() != folder:
            kind = "file" if folder else "folder"
            raise WriteError(f"{os.fspath(path)} is a {kind}; choose another name")
        if not all(os.access(each, os.W_OK) for each in (target.parent, target) if each.exists()):
            raise WriteError(f"{os.fspath(path)} may not be written; choose another folder or name")
        _draft(target).exists()  # Raises if the name is too long.


def check_folder_holds(path: Path, what: str, expected: Callable[[], set[str]]) -> None:
    """Refuse to write over a folder with other names in it than `expected`, or if that fails."""
    if path.exists() and (found := {each.name for each in path.iterdir()}):
        with contextlib.suppress(Exception):  # Anything may go wrong in another tool's folder.
            if found <= expected():
                return
        raise WriteError(
            f"the folder {path} holds something other than {what}; choose another name"
        )


@contextlib.contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` once it is whole."""
    check_writable(path)
    target = Path(os.path.realpath(path))
    draft = _draft(target)
    with _reporting(path):
        if target.exists() and not target.is_file():  # A pipe or a device must stay one.
            with target.open("wb") as file:
                yield file
            return
        try:
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextlib.contextmanager
def replacing_folder(path: FilePath) -> Iterator[Path]:
    """Yield a folder's path; what is put there takes the place of `path` once it is whole."""
    check_writable(path, folder=True)
    target = Path(os.path.realpath(path))
    draft, old = _draft(target), _draft(target)
    with _reporting(path):
        try:
            yield draft
            if target.exists():
                target.rename(old)
            draft.rename(target)
        finally:
            if old.exists() and not target.exists():
                old.rename(target)
            shutil.rmtree(draft, ignore_errors=True)
            shutil.rmtree(old, ignore_errors=True)


def require_disk(sizes: Mapping[FilePath, int]) -> None:
    """Refuse files of those sizes if any disk lacks the room for its share of them."""
    wanted: dict[int, int] = {}
    for path, size in sizes.items():
        target = Path(os.path.realpath(path))
        if target.exists() and not (target.is_file() or target.is_dir()):
            continue
        disk = target.parent.stat().st_dev
        wanted[disk] = wanted.get(disk, 0) + size
        if wanted[disk] > (room := shutil.disk_usage(target.parent).free):
            raise TooLargeError(
                f"the disk for {os.fspath(path)} needs about {describe(wanted[disk])} and has "
                f"{describe(room)} free; make room, or choose .zarr or a smaller size"
            )


def remove_drafts(path: FilePath) -> None:
    """Remove what killed processes left of their attempts to write `path`."""
    import psutil

    target = Path(os.path.realpath(path))
    for draft in target.parent.glob(f".{glob.escape(target.name[:100])}.*-????????.part"):
        writer = draft.suffixes[-2][1:-9]
        if writer.isdigit() and not psutil.pid_exists(int(writer)):
            (shutil.rmtree if draft.is_dir() else os.remove)(draft)


def _draft(target: Path) -> Path:
    """A hidden name beside the target that no reader takes for a maze."""
    return target.with_name(f".{target.name[:100]}.{os.getpid()}-{os.urandom(4).hex()}.part")


@contextlib.contextmanager
def _reporting(path: FilePath) -> Iterator[None]:
    try:
        yield
    except (WriteError, BrokenPipeError):
        raise
    except OSError as error:
        raise WriteError(f"cannot write {os.fspath(path)}: {error.strerror or error}") from error
