"""The work file: an SQLite database of numbered blocks, which holds a long job's last checkpoint.

All writes since the last checkpoint are one transaction, so a kill at any moment undoes them.
SQLite does not notice damage to a block, so a table of its own holds a checksum for each.
"""

import contextlib
import json
import sqlite3
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mizmaze.errors import ReadError, WriteError

VERSION = 2
_APPLICATION = int.from_bytes(b"MzMz")
_KINDS = "cells", "stack", "note"


class WorkFile:
    """Blocks of bytes by kind and number, and the state of the job."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def get(self, kind: str, number: int) -> bytes | None:
        """Return a block, if it was ever put."""
        data, checksum = self._database.execute(
            f"SELECT (SELECT CAST(data AS BLOB) FROM {kind} WHERE number = :number),"
            " (SELECT checksum + 0 FROM checksums WHERE kind = :kind AND number = :number)",
            {"kind": kind, "number": number},
        ).fetchone()
        if checksum != (None if data is None else zlib.crc32(data)):
            raise sqlite3.DataError(f"block {number} of its {kind} fails its checksum")
        return None if data is None else bytes(data)

    def put(self, kind: str, number: int, data: bytes) -> None:
        """Keep a block of the kind "cells" or "stack"."""
        upsert = "ON CONFLICT (number) DO UPDATE SET data = excluded.data"
        self._database.execute(f"INSERT INTO {kind} VALUES (?, ?) {upsert}", (number, data))
        row = kind, number, zlib.crc32(data)
        self._database.execute("INSERT OR REPLACE INTO checksums VALUES (?, ?, ?)", row)

    def state(self) -> dict[str, Any] | None:
        """Return the state at the last checkpoint."""
        data = self.get("note", 0)
        return None if data is None else dict(json.loads(data))

    def checkpoint(self, state: dict[str, Any]) -> None:
        """Make all that was put permanent, together with the state."""
        self.put("note", 0, json.dumps(state).encode())
        self._database.execute("COMMIT")
        self._database.execute("BEGIN EXCLUSIVE")


@contextlib.contextmanager
def opened(path: Path | None) -> Iterator[WorkFile]:
    """Open a work file for this process alone. With no path, it is a temporary one."""
    try:
        with contextlib.closing(
            sqlite3.connect(path or "", timeout=0, isolation_level=None)
        ) as database:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")  # Held across checkpoints.
            database.execute("PRAGMA page_size = 16384")
            database.execute("BEGIN EXCLUSIVE")
            _check_ours(database, path)
            yield WorkFile(database)
    except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite's messages quote damaged text.
        raise _explained(error, path or "a temporary file") from error


def _check_ours(database: sqlite3.Connection, path: Path | None) -> None:
    marks = "application_id", "user_version", "schema_version"
    found = [database.execute(f"PRAGMA {mark}").fetchone()[0] for mark in marks]
    if found == [0, 0, 0]:
        database.execute(f"PRAGMA application_id = {_APPLICATION}")
        for kind in _KINDS:
            database.execute(f"CREATE TABLE {kind} (number INTEGER PRIMARY KEY, data BLOB)")
    elif found[0] != _APPLICATION or found[1] not in (1, VERSION):
        raise WriteError(
            f"{path} is no work file of this version; move it, or name another work file"
        )
    if found[1] < VERSION:
        _add_checksums(database)


def _add_checksums(database: sqlite3.Connection) -> None:
    """Bring a file of version 1 up to date."""
    database.create_function("crc32", 1, zlib.crc32)
    database.execute("CREATE TABLE checksums (kind, number, checksum, PRIMARY KEY (kind, number))")
    for kind in _KINDS:
        database.execute(f"INSERT INTO checksums SELECT '{kind}', number, crc32(data) FROM {kind}")
    database.execute(f"PRAGMA user_version = {VERSION}")


def _explained(error: Exception, name: object) -> Exception:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_BUSY:
        return WriteError(f"another run is using {name}; wait for it, or name another work file")
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
        fix = "make room, then run this again to go on from there"
        return WriteError(f"cannot write {name} ({error}); {fix}")
    if code == sqlite3.SQLITE_NOTADB:
        return WriteError(f"{name} is damaged or is no work file; move it, or name another")
    return ReadError(f"{name} is damaged ({error}); delete it to begin again")
