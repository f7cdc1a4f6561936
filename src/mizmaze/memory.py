"""How much memory there is to work in."""

import re
from pathlib import Path

from mizmaze.errors import InputError, TooLargeError

_ALWAYS_FITS = 50 << 20  # Not worth asking the system about.
_CGROUPS = Path("/sys/fs/cgroup")


def free() -> int:
    """The bytes that this process could still take. A container's limit counts."""
    import psutil

    room = [int(psutil.virtual_memory().available), *_container_room()]
    if hasattr(psutil, "RLIMIT_AS"):
        process = psutil.Process()
        limit = process.rlimit(psutil.RLIMIT_AS)[0]
        room += [limit - process.memory_info().vms] if limit > 0 else []
    return max(min(room), 0)


def _container_room(
    membership: Path = Path("/proc/self/cgroup"), root: Path = _CGROUPS
) -> list[int]:
    """What is left under each limit on this process's control group and those above it."""
    room = []
    for line in membership.read_text().splitlines() if membership.exists() else []:
        _, controllers, group = line.split(":", 2)
        if controllers not in ("", "memory"):
            continue
        limit_file = "memory.limit_in_bytes" if controllers else "memory.max"
        for folder in (
            root / controllers / part.relative_to("/")
            for part in (Path(group), *Path(group).parents)
        ):
            if (folder / limit_file).exists() and (
                limit := (folder / limit_file).read_text().strip()
            ) != "max":
                # The page cache counts as used, but gives way, so only the rest is taken off.
                used = re.search(
                    r"^(?:anon|total_rss) (\d+)", (folder / "memory.stat").read_text(), re.MULTILINE
                )
                room.append(int(limit) - (int(used[1]) if used else 0))
    return room


def require(needed: int, what: str, fix: str) -> None:
    """Refuse work that would need more memory than is free."""
    if needed > _ALWAYS_FITS and needed > (room := free()):
        raise TooLargeError(
            f"{what} needs about {describe(needed)} of memory, and {describe(room)} is free; {fix}"
        )


def parse(text: str) -> int:
    """Read an amount such as `512M` or `1.5G`. The units are powers of 1024."""
    match = re.fullmatch(r"\s*(\d{1,15}(?:\.\d+)?)\s*([KMGT])(?:i?B)?\s*", text, re.IGNORECASE)
    if not match:
        raise InputError(f"{text!r} is not an amount of memory; write it like 512M or 2G")
    return int(float(match[1]) * 1024 ** (1 + "KMGT".index(match[2].upper())))


def describe(amount: int) -> str:
    """An amount of bytes, in the form that `parse` reads."""
    power = min(max((amount.bit_length() - 1) // 10, 1), 4)
    return f"{amount / 1024**power:.1f}".removesuffix(".0") + "KMGT"[power - 1]
