"""The table of formats. Each has a file here, with `write(maze, file, style)` in it.

`write` may return a report for the user, such as the ball that a solid takes.

A banded format also has `write_tiles(tiles, file, style)`, which never holds the whole maze,
and `file_size(rows, columns, style)`, which foresees the bytes that it will write.

A format with companions also has `companions(maze, path, style)`, which gives the contents of the
files to put beside it, by path. It must not name a file that is someone else's.
"""

import importlib
import io
import os
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, BinaryIO, NamedTuple

from mizmaze.drawing import Style
from mizmaze.drawing.languages import language
from mizmaze.drawing.outline import door_of
from mizmaze.errors import InputError, TooLargeError, named
from mizmaze.formats import limits
from mizmaze.formats.limits import Subject
from mizmaze.grids import SQUARE, Kind
from mizmaze.make.design import with_design_checked
from mizmaze.maze import Maze
from mizmaze.maze.tiles import Tiles
from mizmaze.runtime import files, memory
from mizmaze.runtime.options import declared

_ALL = "sheets", "portals", "crossings"
# The formats that can hold what an option adds to a maze.
HOLDING = {
    "trail": ("png", "svg", "pdf", "html", "gif", "json", "box"),
    "around": ("png", "svg", "pdf", "html", "gif", "json"),
    "keys": ("png", "svg", "pdf", "html", "json", "box", "tmx", "tmj", "tiles.json"),
}


class Format(NamedTuple):
    """A format's properties, which are known without importing its writer."""

    about: str
    media_type: str
    module: str
    memory: Callable[[Subject, Style], int] = limits.band_bytes
    kinds: tuple[str, ...] = ()  # By these or by its name, a style's options say what heeds them.
    square_only: bool = False
    shows: Collection[str] = ()  # Which of sheets, portals and crossings it can hold.
    banded: bool = False
    folder: bool = False  # If so, its writers take a folder's path and not a file.
    companions: bool = False  # If so, saving it writes other files beside it.
    whole: bool = True  # Whether it is of use without those.
    solved: bool = True  # Whether it can show a solution.

    @property
    def single(self) -> bool:
        """Whether one file will do, as on standard output or in a download."""
        return self.whole and not self.folder

    @property
    def is_text(self) -> bool:
        """Whether a terminal can show it."""
        return self.media_type.startswith("text") or self.media_type.endswith(("json", "xml"))

    def holds(self, grid: Kind) -> bool:
        """Whether it can hold a maze on that grid."""
        return grid.adds <= {*self.shows} and (grid.tiling.tiled or not self.square_only)

    def writer(self) -> ModuleType:
        """Return the module that writes it."""
        return importlib.import_module(self.module)


_TEXT = "text/plain; charset=utf-8"
_HTML = "text/html; charset=utf-8"
_BYTES = "application/octet-stream"
_JSON = "application/json"

# The families of formats, with the properties that each shares.
_picture = partial(Format, kinds=("picture",), shows=_ALL)
_tiles = partial(Format, square_only=True, banded=True)
_map = partial(Format, memory=limits.map_bytes, kinds=("tilemap",), square_only=True)
_level = partial(_map, shows=("sheets",))
_tiled = partial(_level, kinds=("tilemap", "tileset"), companions=True, whole=False)
_solid = partial(Format, memory=limits.mesh_bytes, kinds=("solid",), solved=False)
_laser = partial(Format, memory=limits.mesh_bytes, kinds=("laser",), solved=False)

# A file's format is the longest name here that its own name ends with, after a dot.
FORMATS = {
    "png": _picture("picture", "image/png", "mizmaze.formats.png", limits.png_bytes, banded=True),
    "svg": _picture("vector picture", "image/svg+xml", "mizmaze.formats.svg", limits.svg_bytes),
    "pdf": _picture(
        "one page to print", "application/pdf", "mizmaze.formats.pdf", limits.line_bytes
    ),
    "html": Format(
        "playable page in one file", _HTML, "mizmaze.formats.html", limits.game_bytes, shows=_ALL
    ),
    "gif": _picture(
        "animation of the carving", "image/gif", "mizmaze.formats.gif", limits.gif_bytes
    ),
    "json": Format("everything, to load again", _JSON, "mizmaze.formats.json", shows=_ALL),
    "txt": _tiles("tiles as # and space", _TEXT, "mizmaze.formats.txt"),
    "box": Format(
        "box drawing, as on a terminal", _TEXT, "mizmaze.formats.box", limits.box_bytes, shows=_ALL
    ),
    "npy": _tiles("tiles for NumPy", _BYTES, "mizmaze.formats.npy", solved=False),
    "zarr": _tiles(
        "tiles in chunks, for large mazes",
        _BYTES,
        "mizmaze.formats.zarr",
        folder=True,
        solved=False,
    ),
    "tmx": _tiled("Tiled map, with its tileset", "application/xml", "mizmaze.formats.tmx"),
    "tmj": _tiled("Tiled map as JSON, with its tileset", _JSON, "mizmaze.formats.tmj"),
    "tiles.json": _level("flat tiles for game engines", _JSON, "mizmaze.formats.flat"),
    "pointmaze.json": _map(
        "PointMaze's maze_map", _JSON, "mizmaze.formats.pointmaze", solved=False
    ),
    "map": _map(
        "Moving AI map",
        _TEXT,
        "mizmaze.formats.movingai",
        memory=limits.scenario_bytes,
        solved=False,
        companions=True,
    ),
    "stl": _solid("marble maze to 3D-print", "model/stl", "mizmaze.formats.stl"),
    "3mf": _solid("marble maze to 3D-print", "model/3mf", "mizmaze.formats.threemf"),
    "dxf": _laser("walls and base to laser-cut", "image/vnd.dxf", "mizmaze.formats.dxf"),
    "cut.svg": _laser("walls and base to laser-cut", "image/svg+xml", "mizmaze.formats.cut"),
}
BANDED = [name for name, kind in FORMATS.items() if kind.banded]


def format_of(path: files.FilePath) -> str:
    """Return the format that a file's extension names."""
    name = Path(path).name.lower()
    known = [each for each in FORMATS if name.endswith(f".{each}")]
    if not known:
        endings = ", ".join(f".{each}" for each in FORMATS)
        raise InputError(
            f"cannot tell the format of {os.fspath(path)}; end its name with one of {endings}"
        )
    return max(known, key=len)


def check_format(name: str, grid: Kind, streamed: bool = False) -> Format:
    """The named format, if it can hold a maze on that grid and, if `streamed`, is a single file."""
    if name not in FORMATS:
        raise InputError(f"unknown {named('format')} {name!r}; choose from {', '.join(FORMATS)}")
    if not FORMATS[name].holds(grid):
        others = ", ".join(each for each, kind in FORMATS.items() if kind.holds(grid))
        raise InputError(f"{name} cannot hold {grid.described()}; choose from {others}")
    if streamed and not FORMATS[name].single:
        raise InputError(f"{name} takes more than one file; save it to a path that ends in .{name}")
    return FORMATS[name]


def check_output(path: files.FilePath, grid: Kind) -> Format:
    """Refuse, before any long work, a path that a maze on that grid cannot be saved to."""
    kind = check_format(format_of(path), grid)
    files.check_writable(path, kind.folder)
    if kind.folder:
        kind.writer().check_replaceable(Path(path))
    return kind


def applicable(name: str) -> list[str]:
    """Return the style's options that change that format, or else that kind of file."""
    kinds = {name, "any", *FORMATS[name].kinds} if name in FORMATS else {name}
    return [each for each, option in declared(Style).items() if kinds & {*option.applies_to}]


def check_applicable(style: Style, names: Collection[str], maze: Maze | None = None) -> None:
    """Refuse an option of the style that would change none of those formats, for that maze."""
    for option, value in style.given.items():
        heeding = [name for name in names if option in applicable(name)]
        need = declared(Style)[option].needs
        if option == "language" and maze and any(_has_words(maze, each, style) for each in heeding):
            continue
        if maze and heeding and need and value:
            if not any(need in _parts(maze, name, style) for name in heeding):
                raise InputError(
                    f"{named(option)} would change nothing here; leave it out, or add {named(need)}"
                )
        elif not heeding:
            if "overlay" in names:
                raise InputError(f"{named(option)} cannot change a picture that was read; omit it")
            raise _only_for(option, (name for name in FORMATS if option in applicable(name)))


def _only_for(option: str, names: Iterable[str]) -> InputError:
    return InputError(
        f"{named(option)} is only for {', '.join(names)}; leave it out, or write such a file"
    )


def _has_words(maze: Maze, name: str, style: Style) -> bool:
    """Return whether a file has words of a language, apart from its floors' headings."""
    labeled = _parts(maze, name, style) & {"ends", "solution"}
    return name in ("pdf", "html") and bool(labeled or language(style.language).instruction(maze))


def _parts(maze: Maze, name: str, style: Style) -> set[str]:
    """Return what a file has for a style to change, by the option that adds each."""
    is_game, is_sheet = name == "html", name == "pdf"
    ends = is_game or maze.start is not None or _adds_ends(maze, name, style)
    has = {
        "ends": ends,
        "solution": is_game or maze.solution is not None,
        "floors": maze.grid.sheet_count > 1,
        "trail": maze.labels
        or maze.locks
        or maze.grid.kind.adds - {"crossings"}
        or (is_sheet and (ends or style.title)),
        "wall_width": not is_sheet or style.wall_width or style.margin is not None,
    }
    return {part for part, present in has.items() if present}


def check_solved(option: str, names: Collection[str]) -> None:
    """Refuse an option that asks for the solution, if none of those formats can show one."""
    if not any(FORMATS[name].solved for name in names):
        raise _only_for(option, (name for name, kind in FORMATS.items() if kind.solved))


def style_for(
    name: str, style: Style | None, keywords: Mapping[str, Any], maze: Maze | None = None
) -> Style:
    """The style that the library is given. A Style may serve many formats; keywords are for one."""
    if not isinstance(style, Style | None):
        raise InputError(f"style must be a mizmaze.Style, not {style!r:.50}")
    check_applicable(Style.of(keywords), [name], maze)
    return Style.of((style or Style()).given | dict(keywords))


def shown(maze: Maze, name: str, style: Style) -> Maze:
    """Return the maze as that format shows it. Every output goes through here.

    A drawing of a puzzle has its ends, unless the plain view was asked for.
    """
    is_picture = "picture" in FORMATS[name].kinds
    if maze.labels and name not in HOLDING["trail"]:
        raise InputError(f"{name} cannot hold a trail's labels; write a file such as maze.pdf")
    if maze.locks and name not in (others := HOLDING["keys"]):
        raise InputError(f"{name} cannot hold keys and locks; choose from {', '.join(others)}")
    if maze.grid.flat.is_around and name not in HOLDING["around"]:
        raise InputError(
            f"this maze goes round its picture or text, which {name} cannot show; write a file "
            f"such as maze.pdf, or use a larger size or level, or {named('silhouette')}"
        )
    if maze.stays_plain and is_picture and style.has_pictures:
        picture = named("start_picture" if style.start_picture else "finish_picture")
        raise InputError(f"the plain view has no end for {picture}; leave one of them out")
    if maze.start is None and _adds_ends(maze, name, style):
        maze = maze.with_ends()
    maze = with_design_checked(maze)
    # A door that an earlier release put deep in a notch may have no part of today's curve.
    doors = maze.doors if is_picture and maze.grid.regions else ()
    lost = any(door_of(maze, *door)[0].width < 0.4 for door in doors)
    return maze.with_cell_edges() if style.outline == "cells" or lost else maze


def _adds_ends(maze: Maze, name: str, style: Style) -> bool:
    if "picture" in FORMATS[name].kinds:
        return (maze.is_puzzle or style.has_pictures) and not maze.stays_plain
    return name == "box" and maze.is_puzzle and not maze.stays_plain


def check_cost(maze: Maze, name: str, style: Style) -> None:
    """Refuse a format that is past its own limits for this maze, or past the memory allowed."""
    needed = FORMATS[name].memory(Subject.of(maze), style)
    memory.require(
        needed, f"writing a {maze.grid.size} maze as {name}", limits.memory_advice(style)
    )


def write(maze: Maze, name: str, file: BinaryIO, style: Style) -> str | None:
    """Write a maze to an open file. Returns the writer's report, if it has one."""
    kind = check_format(name, maze.grid.kind, streamed=True)
    check_cost(maze := shown(maze, name, style), name, style)
    report: str | None = kind.writer().write(maze, file, style)
    return report


def to_bytes(maze: Maze, name: str, style: Style) -> bytes:
    """Return a maze as the contents of a file."""
    file = io.BytesIO()
    write(maze, name, file, style)
    return file.getvalue()


def save(maze: Maze, path: files.FilePath, style: Style) -> str | None:
    """Write a maze to a path, in the format of its extension. Returns any report, as `write`."""
    with files.protecting(*style.inputs):
        kind = check_output(path, maze.grid.kind)
    check_cost(maze := shown(maze, format_of(path), style), format_of(path), style)
    beside = kind.writer().companions(maze, Path(path), style) if kind.companions else {}
    with files.together():
        with (files.replacing_folder if kind.folder else files.replacing)(path) as target:
            report: str | None = kind.writer().write(maze, target, style)
        for other, contents in beside.items():
            with files.replacing(other) as file:
                file.write(contents)
    return report


def save_tiles(tiles: Tiles, path: files.FilePath, style: Style) -> None:
    """Write tiles to a path, in a banded format, without ever holding them all."""
    kind = check_output(path, SQUARE)
    check_banded(format_of(path))
    files.remove_drafts(path)
    files.require_disk({path: kind.writer().file_size(tiles.rows, tiles.columns, style)})
    with (files.replacing_folder if kind.folder else files.replacing)(path) as target:
        kind.writer().write_tiles(tiles, target, style)


def check_banded(name: str) -> None:
    """Refuse a format that needs the whole maze at once."""
    if name not in BANDED:
        others = ", ".join(BANDED)
        raise TooLargeError(f"{name} needs the whole maze in memory; for this size use {others}")
