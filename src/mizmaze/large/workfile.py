"""The work file: an SQLite database of numbered blocks, which holds a long job's last checkpoint.

All writes since the last checkpoint are one transaction, so a kill at any moment undoes them.
"""

import contextlib
import json
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mizmaze.errors import WriteError

VERSION = 1
_APPLICATION = int.from_bytes(b"MzMz")


class WorkFile:
    """Blocks of bytes by kind and number, and one note of where the job stands."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def get(self, kind: str, number: int) -> bytes | None:
        """A block, if it was ever put."""
        query = f"SELECT data FROM {kind} WHERE number = ?"
        row = self._database.execute(query, (number,)).fetchone()
        return None if row is None else bytes(row[0])

    def put(self, kind: str, number: int, data: bytes) -> None:
        """Keep a block of the kind "cells" or "stack"."""
        query = f"INSERT INTO {kind} VALUES (?, ?) ON CONFLICT DO UPDATE SET data = excluded.data"
        self._database.execute(query, (number, data))

    def note(self) -> dict[str, Any] | None:
        """What the last checkpoint noted."""
        data = self.get("note", 0)
        return None if data is None else dict(json.loads(data))

    def checkpoint(self, note: dict[str, Any]) -> None:
        """Make all that was put permanent, together with the note."""
        self.put("note", 0, json.dumps(note).encode())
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
    except sqlite3.Error as error:
        raise WriteError(_explain(error, path or "a temporary file")) from error


def _check_ours(database: sqlite3.Connection, path: Path | None) -> None:
    marks = "application_id", "user_version", "schema_version"
    found = [database.execute(f"PRAGMA {mark}").fetchone()[0] for mark in marks]
    if found == [0, 0, 0]:
        database.execute(f"PRAGMA application_id = {_APPLICATION}")
        database.execute(f"PRAGMA user_version = {VERSION}")
        for kind in "cells", "stack", "note":
            database.execute(f"CREATE TABLE {kind} (number INTEGER PRIMARY KEY, data BLOB)")
    elif found[:2] != [_APPLICATION, VERSION]:
        raise WriteError(
            f"{path} is no work file of this version; move it, or name another work file"
        )


def _explain(error: sqlite3.Error, name: object) -> str:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_BUSY:
        return f"another run is using {name}; wait for it, or name another work file"
    if code in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
        return f"{name} is damaged or is no work file; move it, or name another work file"
    return f"cannot write {name} ({error}); make room, then run this again to go on from there"
