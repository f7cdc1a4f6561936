"""Python and its packages, as the files that a browser fetches."""

import gzip
import hashlib
import io
import json
import re
import tarfile
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mizmaze.web.site.pins import PYODIDE, WHEELS, Pin

_PACKAGE = Path(__file__).parents[2]
_OWN = r"(?!cli/|dataset/).*\.(py|toml)$|web/static/play/"


def runtime(fetched: Mapping[Pin, bytes]) -> tuple[dict[str, bytes], dict[str, Any]]:
    """Return the files by path, and what the page must know of them.

    Each is named by its digest, so a new version of the site leaves most of them in the cache.
    """
    files: dict[str, bytes] = {}

    def added(name: str, ending: str, data: bytes) -> str:
        path = f"python/{name}-{hashlib.sha256(data).hexdigest()[:12]}.{ending}"
        files[path] = data
        return path

    def packed(name: str, data: bytes) -> dict[str, Any]:
        """Add a gzipped file. Not every host compresses, and some would unpack a name in .gz."""
        data = gzip.compress(data, 6, mtime=0)
        return {"path": added(name, "bin", data), "size": len(data)}

    with tarfile.open(fileobj=io.BytesIO(fetched[PYODIDE])) as archive:
        pyodide = {
            Path(each.name).name: file.read()
            for each in archive
            if (file := archive.extractfile(each))
        }
    parts = {
        "wasm": packed("pyodide", pyodide["pyodide.asm.wasm"]),
        "stdlib": packed("stdlib", _zipped(members(pyodide["python_stdlib.zip"]))),
        "mizmaze": packed("mizmaze", _zipped(_own_files())),
    }
    for pin in WHEELS:
        pattern = re.compile(f"{pin.module}/(?:{pin.kept})")
        kept = {name: data for name, data in members(fetched[pin]).items() if pattern.match(name)}
        parts[pin.module] = packed(pin.name, _zipped(kept))
    return files, {
        "parts": parts,
        "pyodide": {  # Not every host knows that .mjs is a script.
            "loader": added("pyodide", "js", pyodide["pyodide.mjs"]),
            "module": added("pyodide.asm", "js", pyodide["pyodide.asm.mjs"]),
            "lock": json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}},
        },
    }


def members(archive: bytes) -> dict[str, bytes]:
    """Return the files in a zip archive, by path."""
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {each.filename: opened.read(each) for each in opened.infolist() if not each.is_dir()}


def _own_files() -> dict[str, bytes]:
    paths = {each.relative_to(_PACKAGE).as_posix(): each for each in _PACKAGE.rglob("*.*")}
    return {f"mizmaze/{n}": path.read_bytes() for n, path in paths.items() if re.match(_OWN, n)}


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """Return a zip archive with no dates or compression, since gzip does better on the whole."""
    with zipfile.ZipFile(whole := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return whole.getvalue()
