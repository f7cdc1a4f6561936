"""Python and its packages, as the files that a browser fetches."""

import gzip
import hashlib
import io
import json
import re
import tarfile
import zipfile
from collections import ChainMap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mizmaze.web.site.bytecode import bytecode
from mizmaze.web.site.pins import PYODIDE, WHEELS, Pin

_PACKAGE = Path(__file__).parents[2]
# All else in the package is shipped. A game's file is made of the scripts in play/.
_LEFT_OUT = r".*__pycache__|web/static/(?!play/)|web/site/static/"
# The standard library's tools for programmers, and its slow twins of modules that are built in.
_TOOLS = r"_pyrepl/|(doctest|pdb|bdb|pydoc|_pydecimal|_pydatetime|_pyio)\.py"


def runtime(
    fetched: Mapping[Pin, bytes], node: str | None
) -> tuple[dict[str, bytes], dict[str, Any]]:
    """Return the files by path, and what the page must know of them.

    Each is named by its digest, so a new version of the site leaves most of them in the cache.
    """
    with tarfile.open(fileobj=io.BytesIO(fetched[PYODIDE])) as archive:
        pyodide = {
            Path(each.name).name: file.read()
            for each in archive
            if (file := archive.extractfile(each))
        }
    packages = {"mizmaze": _own_files()}
    for pin in WHEELS:
        for name, data in members(fetched[pin]).items():
            if re.match(f"{pin.module}/(?:{pin.kept})", name):
                part = Path(name).name if name.endswith(".ttf") else pin.module
                packages.setdefault(part, {})[name] = data
    compiled = bytecode(node, pyodide, ChainMap(*packages.values())) if node else {}
    stdlib = members(pyodide["python_stdlib.zip"])
    packages["stdlib"] = {name: stdlib[name] for name in stdlib if not re.match(_TOOLS, name)}
    contents = {name: _zipped(files, compiled) for name, files in packages.items()} | {
        "wasm": pyodide["pyodide.asm.wasm"],
        "loader": pyodide["pyodide.mjs"],
        "glue": pyodide["pyodide.asm.mjs"],
    }

    files, parts = {}, {}
    for name, content in contents.items():
        # Not every host compresses, and some would unpack a name in .gz.
        data = gzip.compress(content, 6, mtime=0)
        path = f"python/{name.partition('[')[0]}-{hashlib.sha256(data).hexdigest()[:12]}.bin"
        files[path], parts[name] = data, {"path": path, "size": len(data)}
    lock = json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}
    return files, {"parts": parts, "lock": lock}


def members(archive: bytes) -> dict[str, bytes]:
    """Return the files in a zip archive, by path."""
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {each.filename: opened.read(each) for each in opened.infolist() if not each.is_dir()}


def _own_files() -> dict[str, bytes]:
    paths = {each.relative_to(_PACKAGE).as_posix(): each for each in _PACKAGE.rglob("*")}
    kept = (name for name in paths if paths[name].is_file() and not re.match(_LEFT_OUT, name))
    return {f"mizmaze/{name}": paths[name].read_bytes() for name in kept}


def _zipped(files: Mapping[str, bytes], compiled: Mapping[str, bytes]) -> bytes:
    """Return a zip archive with no dates or compression, since gzip does better on the whole."""
    with zipfile.ZipFile(whole := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            path = f"{name}c" if name in compiled else name
            archive.writestr(zipfile.ZipInfo(path), compiled.get(name, files[name]))
    return whole.getvalue()
