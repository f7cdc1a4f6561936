"""Answer the API's requests inside a browser, in place of the server."""

import contextlib
import json
from collections.abc import Iterator, Mapping

from mizmaze.errors import MazeError
from mizmaze.runtime import memory
from mizmaze.runtime.progress import Progress, quiet
from mizmaze.web import api
from mizmaze.web.api import limits
from mizmaze.web.api.replies import Reply, status_of

# These need Pillow or Manifold, which have no wheels for browsers.
MISSING_FORMATS = "gif", "stl", "3mf", "dxf", "cut.svg"
NOTE = (
    "GIFs, 3D prints, laser files and solving pictures need the Python package mizmaze: "
    "install it, and run mizmaze serve."
)

# Kernels are interpreted here, perhaps on a phone. Safari's canvas holds 4096 by 4096 pixels.
LIMITS = {"CELLS": 100_000, "COMPARED_CELLS": 10_000, "ROUTE_REGIONS": 50, "PIXELS": 16_000_000}


def respond(
    path: str, query: Mapping[str, str], data: bytes = b"", progress: Progress = quiet
) -> tuple[int, Reply]:
    """Answer as the server would, except that a PNG comes as SVG, for the browser to paint.

    Raises:
        ModuleNotFoundError: A package is needed that has not been fetched, or has no wheel.
    """
    name, _, format = path.partition(".")
    path = "maze.{format}" if name == "maze" else path
    format = "svg" if format == "png" else format
    try:
        with _lower_limits(), memory.within(limits.MEMORY):
            return 200, api.answer(path, query, data, progress, format=format)
    except MazeError as error:
        return status_of(error), _refusal(str(error))
    except MemoryError:
        return 413, _refusal(f"this browser has not enough memory for this; {limits.LESS}")


def _refusal(detail: str) -> Reply:
    return Reply(json.dumps({"detail": detail}).encode())


@contextlib.contextmanager
def _lower_limits() -> Iterator[None]:
    """Apply a browser's limits within the block, which also runs while a site is written."""
    usual = {name: getattr(limits, name) for name in LIMITS}
    vars(limits).update(LIMITS)
    try:
        yield
    finally:
        vars(limits).update(usual)
