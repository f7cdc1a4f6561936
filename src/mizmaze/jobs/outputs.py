"""Where a job's maze goes: to files, to standard output, or to both."""

import contextlib
import dataclasses
import os
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any

from mizmaze import formats
from mizmaze.drawing import Style
from mizmaze.errors import GaveUpError, InputError, choose, named
from mizmaze.formats import FORMATS
from mizmaze.grids import SQUARE, Kind
from mizmaze.jobs import Tell, tell_nobody
from mizmaze.maze import Maze
from mizmaze.maze.tiles import Tiles
from mizmaze.runtime import files
from mizmaze.runtime.options import Option, Options


def _paths(given: Any) -> tuple[str, ...]:
    paths: list[Any] = [given] if isinstance(given, str | os.PathLike) else given
    return tuple(dict.fromkeys(map(os.fspath, paths)))


def _format(name: str) -> str:
    return choose(named("format"), name.removeprefix("."), FORMATS)


_FILES = f"Write a file, or several: .{' .'.join(FORMATS)}"


@dataclasses.dataclass(frozen=True)
class Outputs(Options):
    """The output options. With no files the maze goes to standard output, if not `taken`."""

    heading = "The output"

    output: Annotated[
        Sequence[str], Option(_FILES, "FILE", parse=_paths, short="o", many=True)
    ] = ()
    format: Annotated[
        str | None, Option("Write that format to standard output.", "NAME", parse=_format)
    ] = None
    taken: bool = False

    @property
    def paths(self) -> list[str]:
        """The files."""
        return [path for path in self.output if path != "-"]

    @property
    def to_stdout(self) -> bool:
        """Whether standard output gets the maze."""
        return not self.taken and bool(self.format or "-" in self.output or not self.output)

    def without(self, paths: Sequence[str] = (), stdout: bool = False) -> "Outputs":
        """Return the outputs that are left when those have been seen to."""
        left = [path for path in self.paths if path not in paths]
        printed = self.to_stdout and not stdout
        return Outputs([*left, *["-"] * printed], self.format, taken=not printed)

    def names(self, grid: Kind = SQUARE) -> list[str]:
        """Return the formats to be written, with that of standard output last."""
        names = list(map(formats.format_of, self.paths))
        if self.to_stdout:
            usual = "box" if sys.stdout.isatty() else "txt" if grid.tiled else "json"
            names.append(self.format or usual)
        return names

    def check(self, style: Style | None = None, grid: Kind = SQUARE) -> None:
        """Refuse what cannot be written, or a style that none heeds, before the work starts."""
        with files.protecting(*(style.inputs if style else ())):
            for path in self.paths:
                formats.check_output(path, grid)
        files.check_apart(self.paths)
        if self.format and self.to_stdout:
            kind = formats.check_format(self.format, grid, streamed=True)
            if not kind.is_text and sys.stdout.isatty():
                raise InputError(
                    f"a terminal cannot show {self.format}; use -o maze.{self.format}, or a pipe"
                )
        if style is not None:
            formats.check_applicable(style, self.names(grid))

    def write(self, maze: Maze, style: Style, tell: Tell = tell_nobody) -> None:
        """Write the maze everywhere it is wanted, or else to none of the files."""
        self.check(grid=maze.grid.kind)
        names = self.names(maze.grid.kind)
        if maze.locks and self.to_stdout and not self.format and names[-1] == "txt":
            names[-1] = "json"  # Tiles cannot hold keys.
        for name in names:
            formats.check_cost(formats.shown(maze, name, style), name, style)
        with together():
            reports = {path: formats.save(maze, path, style) for path in self.paths}
            if self.to_stdout and names[-1] == "box" and sys.stdout.isatty():
                _show(maze, tell)
            elif self.to_stdout:
                reports[names[-1]] = formats.write(maze, names[-1], sys.stdout.buffer, style)
        for name, report in reports.items():
            if report:
                tell(f"{name}: {report}")

    def write_tiles(self, tiles: Tiles, style: Style) -> None:
        """Write tiles everywhere they are wanted, band by band."""
        with together():
            for path in self.paths:
                formats.save_tiles(tiles, path, style)
            if self.to_stdout:
                FORMATS[self.names()[-1]].writer().write_tiles(tiles, sys.stdout.buffer, style)

    def write_as(self, name: str, contents: Callable[[], bytes]) -> "Outputs":
        """Write those wherever that format is wanted. Returns the outputs that are left."""
        paths = [path for path in self.paths if formats.format_of(path) == name]
        printed = self.to_stdout and self.format == name
        data = contents() if paths or printed else b""
        for target in [*paths, sys.stdout.buffer] if printed else paths:
            with files.replacing(target) as file:
                file.write(data)
        return self.without(paths, printed)


def _show(maze: Maze, tell: Tell) -> None:
    """Draw it on the terminal."""
    from mizmaze.formats.box import as_text, colored

    columns = shutil.get_terminal_size().columns
    text = as_text(maze, columns)
    sys.stdout.write(text if os.environ.get("NO_COLOR") else colored(text))
    if max(map(len, text.split("\n"))) > columns:
        sys.stdout.flush()
        tell("this maze is wider than the terminal; add -o maze.png to see it whole")


@contextlib.contextmanager
def together() -> Iterator[None]:
    """Within the block, hold files back until all is written or the pipe's reader has gone.

    A solver that gives up is no failure of its film, either.
    """
    harmless = None
    with files.together():
        try:
            yield
            if sys.stdout:
                sys.stdout.flush()
        except (BrokenPipeError, GaveUpError) as error:
            harmless = error
    if harmless:
        raise harmless
