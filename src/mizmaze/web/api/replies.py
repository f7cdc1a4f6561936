"""The reply to a request, and the status of a refusal."""

import zlib
from collections.abc import Mapping
from typing import NamedTuple

from mizmaze.errors import MazeError, NoPathError, TooLargeError


class Reply(NamedTuple):
    """A body and its headers."""

    data: bytes
    media_type: str = "application/json"
    headers: Mapping[str, str] = {}

    @classmethod
    def file(
        cls, data: bytes, media_type: str, name: str, seed: int | None = None, keep: bool = False
    ) -> "Reply":
        """Make a reply that saves under `name`, which must hold none of a user's text."""
        how = "attachment" if keep else "inline"
        headers = {"Content-Disposition": f'{how}; filename="{name}"'}
        return cls(data, media_type, headers | ({} if seed is None else {"X-Seed": str(seed)}))


def mark_of(data: bytes, *more: object) -> str:
    """Return four characters for a file's name, which tell apart mazes that share a seed."""
    return f"{zlib.crc32(data + repr(more).encode()) & 0xFFFF:04x}"


def status_of(error: MazeError) -> int:
    """Return the HTTP status that refuses a request for this reason."""
    if isinstance(error, NoPathError):
        return 422
    return 413 if isinstance(error, TooLargeError) else 400
