"""Find how much memory is free, and refuse work that needs more."""

import contextlib
import re
import sys
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path
from typing import Annotated

from mizmaze.errors import InputError, NoRoomError, named, whole_number
from mizmaze.runtime.options import Option

FLOOR = 256 << 20  # The least budget.
_LIBRARIES = 215 << 20  # What Python, NumPy, Numba and Zarr take, at the peak of compiling.
_COMPILER = {"llvmlite.binding": 45 << 20, "numba": 115 << 20}  # Its part of that, by module.
_ALWAYS_FITS = 20 << 20  # Not worth asking the system about.
_UNKNOWN = 2 << 30
_SAFE_SHARE = 0.8
_CGROUPS = Path("/sys/fs/cgroup")

_budget: ContextVar[int | None] = ContextVar("budget", default=None)


@contextlib.contextmanager
def within(budget: int | str | None) -> Iterator[None]:
    """Plan all work so that the whole process stays under `budget`: bytes, or such as "512M"."""
    token = _budget.set(_budget.get() if budget is None else parse(budget))
    try:
        yield
    finally:
        _budget.reset(token)


def free() -> int:
    """The bytes that work may take: the rest of the budget, or a safe share of what is free."""
    allowed, taken = _allowed_and_taken()
    return max(allowed - taken, 0)


def taken() -> int:
    """Return the bytes that the process has, or will have once its libraries are loaded."""
    return _allowed_and_taken()[1]


def _allowed_and_taken() -> tuple[int, int]:
    try:
        import psutil
    except ImportError:  # As in a browser, which cannot be asked.
        return _budget.get() or _UNKNOWN, _LIBRARIES

    process = psutil.Process()
    resident, virtual = process.memory_info()[:2]
    room = [int(psutil.virtual_memory().available), *_container_room(resident)]
    if hasattr(psutil, "RLIMIT_AS") and (limit := process.rlimit(psutil.RLIMIT_AS)[0]) > 0:
        room.append(limit - virtual)
    budget = max(resident + int(min(room) * _SAFE_SHARE), FLOOR)
    to_come = sum(size for module, size in _COMPILER.items() if module not in sys.modules)
    taken = max(resident + to_come, _LIBRARIES)
    return min(budget, _budget.get() or budget), taken


def fits(needed: int) -> bool:
    """Whether work that needs so many bytes can be done."""
    return needed <= _ALWAYS_FITS or needed <= free()


def _container_room(
    resident: int, membership: Path = Path("/proc/self/cgroup"), root: Path = _CGROUPS
) -> list[int]:
    """Return what is left under each limit on this process's control group and those above it."""
    room = []
    for controllers, group in re.findall(
        r"(?m)^\d+:(|[^:]*\bmemory\b[^:]*):/(.*)", _read(membership)
    ):
        for part in Path(group), *Path(group).parents:
            folder = root / controllers / part
            limit = _read(folder / ("memory.limit_in_bytes" if controllers else "memory.max"))
            # The page cache counts as used, but gives way, so only the rest is taken off.
            used = re.search(r"(?m)^(?:anon|total_rss) (\d+)", _read(folder / "memory.stat"))
            if limit.strip().isdigit():
                room.append(int(limit) - (int(used[1]) if used else resident))
    return room


def _read(path: Path) -> str:
    """Return a system file's text, or nothing if a sandbox or another system lacks it."""
    try:
        return path.read_text()
    except OSError:
        return ""


def require(needed: int, what: str, fix: str) -> None:
    """Refuse work that would need more memory than is free."""
    if not fits(needed):
        allowed, taken = _allowed_and_taken()
        raise NoRoomError(
            f"{what} needs about {describe(taken + needed)} of memory in all, "
            f"and {describe(allowed)} can be used; {fix}"
        )


def parse(amount: int | str) -> int:
    """Return a budget in bytes, which as text is such as `512M` or `1.5G`, in powers of 1024."""
    if isinstance(amount, str):
        match = re.fullmatch(r"\s*(\d{1,15}(?:\.\d+)?)\s*([KMGT])(?:i?B)?\s*", amount, re.I)
        if not match:
            raise InputError(
                f"{amount!r} is not an amount; write {named('memory')} like 512M or 2G"
            )
        amount = int(float(match[1]) * 1024 ** (1 + "KMGT".index(match[2].upper())))
    if whole_number(named("memory"), amount) < FLOOR:
        raise InputError(
            f"the libraries alone need more {named('memory')}; allow {describe(FLOOR)} or more"
        )
    return amount


Budget = Annotated[
    int | str | None, Option("Stay under this much memory, such as 512M.", "AMOUNT", parse=parse)
]


def describe(amount: int) -> str:
    """Return an amount of bytes, in the form that `parse` reads."""
    power = min(max((amount.bit_length() - 1) // 10, 1), 4)
    return f"{amount / 1024**power:.1f}".removesuffix(".0") + "KMGT"[power - 1]
