"""The HTTP API as plain functions, which know no web framework. No request names a file."""

import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from mizmaze.errors import InputError, spelling
from mizmaze.outlines.shapes import is_file
from mizmaze.runtime import memory
from mizmaze.runtime.options import Option, call, declared
from mizmaze.runtime.progress import Progress, quiet
from mizmaze.web.api import books, endless, limits, mazes, menus, outlines, uploads
from mizmaze.web.api.replies import Reply


class Endpoint(NamedTuple):
    """A request's function, which returns a Reply or else what JSON can hold."""

    function: Callable[..., Any]
    body: str = ""  # "file" or "json", for a POST.
    heavy: bool = False  # Whether it takes long however little memory it needs.
    for_page: bool = False  # Whether its answer suits the page's scripts, and may change with them.

    @property
    def options(self) -> dict[str, Option]:
        """The options that a request may give."""
        return {name: each for name, each in declared(self.function).items() if not each.local}


ENDPOINTS = {
    "choices": Endpoint(menus.choices),
    "maze.{format}": Endpoint(mazes.maze_file),
    "measures": Endpoint(mazes.measures),
    "book.pdf": Endpoint(books.book, heavy=True),
    "cover.pdf": Endpoint(books.cover, heavy=True),
    "solve": Endpoint(uploads.solve, "file", heavy=True),
    "solve.png": Endpoint(uploads.solved_picture, "file", heavy=True),
    "stream": Endpoint(endless.stream, "json"),
    "world": Endpoint(endless.window),
    "world/way": Endpoint(endless.way, heavy=True),
    "board": Endpoint(mazes.board, for_page=True),
    "route": Endpoint(mazes.route, for_page=True),
    "film": Endpoint(mazes.film, for_page=True),
    "sheet": Endpoint(mazes.sheet, for_page=True),
    "preview": Endpoint(mazes.preview, for_page=True),
    "book/preview": Endpoint(books.preview, heavy=True, for_page=True),
    "shapes": Endpoint(outlines.shapes, for_page=True),
    "outline": Endpoint(outlines.outline, "file"),
    "reading": Endpoint(uploads.shown, "file", heavy=True, for_page=True),
}


def answer(
    path: str, query: Mapping[str, Any], data: bytes = b"", progress: Progress = quiet, **parts: str
) -> Reply:
    """Answer a request. `parts` are those that stand in its path's braces."""
    endpoint = ENDPOINTS[path]
    if endpoint.body == "json":
        query = {**query, **_as_object(data)}
    for name in query.keys() - endpoint.options:
        raise InputError(f"there is no parameter {name!r:.50} here; /openapi.json lists them")
    for name, value in query.items():
        if endpoint.options[name].is_input and is_file(value):
            raise InputError(f"{name} takes only a shape's name here; use the command for a file")
    with spelling(lambda name: {"ends": "ends=true", "font": ""}.get(name, name)):
        result = call(endpoint.function, query, data=data, given=query, progress=progress, **parts)
    return result if isinstance(result, Reply) else Reply(json.dumps(result).encode())


def answer_within(
    path: str, query: Mapping[str, Any], data: bytes, heavy: bool, parts: Mapping[str, str]
) -> Reply:
    """Answer a request within the memory that a heavy or a light one may take."""
    with memory.within(limits.MEMORY if heavy else memory.taken() + limits.LIGHT_MEMORY):
        return answer(path, query, data, quiet, **parts)


def _as_object(data: bytes) -> dict[str, Any]:
    try:
        return {**json.loads(data)}
    except (ValueError, TypeError, RecursionError):
        raise InputError("the body must be a JSON object; send one") from None
