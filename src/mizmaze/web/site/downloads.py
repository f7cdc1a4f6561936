"""Fetch the pinned files with npm and pip, so that the user's own mirrors and proxies apply."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

from mizmaze.errors import MazeError, ReadError
from mizmaze.web.site.pins import PLATFORM, PYODIDE, PYTHON, WHEELS, Pin

_UNFETCHED = "could not fetch the site's files ({}); check the connection"


def fetch(folder: Path) -> dict[Pin, bytes]:
    """Return every pinned file's checked contents, fetching those that the folder lacks."""
    if not (folder / PYODIDE.file).exists():
        if not (npm := shutil.which("npm")):
            raise MazeError("npm is needed to fetch Pyodide; install Node.js, which brings it")
        line = [npm, "pack", f"pyodide@{PYODIDE.version}", "--pack-destination", str(folder)]
        run(line, f"npm {_UNFETCHED}")
    if wanted := [f"{w.name}=={w.version}" for w in WHEELS if not (folder / w.file).exists()]:
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary", ":all:"]
        target = ["--platform", PLATFORM, "--python-version", PYTHON, "--dest", str(folder)]
        run(pip + target + wanted, f"pip {_UNFETCHED}")
    return {pin: _checked(pin, folder / pin.file) for pin in (PYODIDE, *WHEELS)}


def run(line: list[str], failure: str, folder: str | None = None) -> None:
    """Run a program. If it fails, raise that message, with the cause between its braces."""
    done = subprocess.run(line, stdin=subprocess.DEVNULL, capture_output=True, cwd=folder)
    if done.returncode:
        said = done.stderr.decode(errors="replace").splitlines()
        cause = next((each for each in said if "err" in each[:20].lower()), "".join(said[-1:]))
        raise MazeError(failure.format(cause))


def _checked(pin: Pin, path: Path) -> bytes:
    if not path.exists() or hashlib.sha256(data := path.read_bytes()).hexdigest() != pin.sha256:
        raise ReadError(
            f"{pin.file} is not the file that was pinned; delete any copy that you kept, "
            "and check where npm and pip fetch from"
        )
    return data
