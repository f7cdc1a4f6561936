"""Solve a saved maze: in memory if it fits, and otherwise on disk."""

import contextlib
import dataclasses
import functools
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

import numpy as np

from mizmaze import formats, readers
from mizmaze.drawing import Style
from mizmaze.errors import (
    GaveUpError,
    InputError,
    TooLargeError,
    keyword,
    named,
    spelling,
    whole_position,
)
from mizmaze.grids import Position
from mizmaze.jobs import Tell, tell_nobody
from mizmaze.jobs.answers import Answer, Listing
from mizmaze.jobs.inputs import File, Page, read_input, with_cells
from mizmaze.jobs.outputs import Outputs, together
from mizmaze.jobs.views import Finishes, Start, Suggest, only_one
from mizmaze.large.sources import is_banded
from mizmaze.maze import Maze
from mizmaze.runtime import files
from mizmaze.runtime.arrays import Ints
from mizmaze.runtime.memory import Budget, within
from mizmaze.runtime.options import Option, Options, call, refuse_together
from mizmaze.runtime.progress import Progress, quiet
from mizmaze.solvers import METHOD, nearest
from mizmaze.solvers.search import Method
from mizmaze.solvers.units import UNITS, cell_of_tile, tile_of_cell, tiles_along

if TYPE_CHECKING:
    from mizmaze.jobs.compare import Comparison


@dataclasses.dataclass(frozen=True)
class Question(Options):
    """Between which ends a maze is to be solved, and how."""

    heading = "The question"

    start: Start = None
    finish: Finishes = None
    ends: Suggest = False
    unit: Annotated[str | None, Option("Of the ends and the answer:", choices=UNITS)] = None
    method: Annotated[Any, dataclasses.replace(METHOD, many=True)] = "shortest"

    @property
    def methods(self) -> tuple[Method, ...]:
        """The solvers that were named, of which only a comparison can have several."""
        methods = self.given.get("method", ())
        return tuple(dict.fromkeys(methods)) if isinstance(methods, tuple) else (methods,)

    @property
    def solver(self) -> Method:
        """The one solver to use."""
        if len(self.methods) > 1:
            raise InputError(f"give one {named('method')}, or add {named('compare')} for several")
        return self.methods[0] if self.methods else "shortest"

    def put_to(self, reading: readers.Reading) -> readers.Solved:
        """Solve what was read, as far as the nearest finish."""
        shown: list[Maze] = []

        def solve_to(finish: Position | None) -> readers.Solved:
            solved = self._put_with(reading, finish)
            shown.extend([solved.maze] if solved.maze else [])
            return solved

        best = nearest(self.finish, solve_to, lambda solved: solved.path.steps)
        if best.maze is None or len(shown) == 1:
            return best
        maze = best.maze.with_ends(finish=[each.finish for each in shown if each.finish])
        return best._replace(maze=dataclasses.replace(maze, solution=best.maze.solution))

    def _put_with(self, reading: readers.Reading, finish: Position | None) -> readers.Solved:
        try:
            return readers.solve(
                reading, self.start, finish, self.solver, suggest=self.ends, unit=self.unit
            )
        except InputError as error:
            if self.unit or not any(_is_pixel(end, reading) for end in (self.start, finish)):
                raise
            hint = f"if you meant pixels, add {named('unit')} pixel"
            with reading.naming_size():
                raise type(error)(f"{error}; {hint}") from None


def _is_pixel(end: Position | None, reading: readers.Reading) -> bool:
    """Whether an end lies beyond the cells of a picture, and yet within its pixels."""
    maze, image = reading.maze, reading.image
    if end is None or image is None or not isinstance(maze, Maze):
        return False
    x, y = end[:2]
    return 0 <= x < image.width and 0 <= y < image.height and (x >= maze.width or y >= maze.height)


def solve(
    file: File,
    question: Question,
    listing: Listing,
    outputs: Outputs,
    style: Style,
    compare: Annotated[bool, Option("Set all methods, or those named, side by side.")] = False,
    page: Page = None,
    memory: Budget = None,
    progress: Progress = quiet,
    tell: Tell = tell_nobody,
    asked: Style | None = None,  # The part of the style that must be heeded, if not all of it.
) -> "Answer | Comparison":
    """Find the way through a maze."""
    refuse_together(json=listing.json, format=outputs.format)
    refuse_together(no_path=listing.no_path, format=outputs.format)
    outputs = outputs.without(
        stdout=listing.json or listing.no_path or (compare and not outputs.format)
    )
    asked = asked or style
    with within(memory), files.protecting(file, *style.inputs):
        outputs.check(asked)
        if compare:
            from mizmaze.jobs.compare import write_comparison

            with_cells(reading := read_input(file, page), file)
            solved = question.replace(method="shortest").put_to(reading).maze
            assert solved is not None
            return write_comparison(solved, question.methods, outputs, style)
        try:
            return _in_memory(read_input(file, page), question, outputs, style, asked, tell)
        except TooLargeError as error:
            if not is_banded(Path(file)) or outputs.paths or outputs.format:
                raise
            if not Path(file).is_dir():
                raise TooLargeError(f"{error}; or render it to .zarr, and solve that") from None
        return _on_disk(Path(file), question, progress)


def solve_file(
    file: files.FilePath,
    start: Position | None = None,
    finish: Position | Sequence[Position] | None = None,
    *,
    output: files.FilePath | None = None,
    ends: bool = False,
    unit: str | None = None,
    method: Method = "shortest",
    page: int | None = None,
    memory: int | str | None = None,
    progress: Progress = quiet,
    style: Style | None = None,
    **options: Any,
) -> Answer:
    """Find the way through a saved maze, as the `solve` command does.

    Args:
        file: Any file that `load` reads. A .zarr with no loops may be larger than memory.
        start, finish: The ends, by default those that the file shows.
        output: A file to write the solved maze to. A .png of a picture is drawn over the original.
        ends: Suggest any end that is neither given nor shown.
        unit: That of the ends and the answer: "cell", "tile" or "pixel".
        method: As for `Maze.solve`.
        page: The page of a PDF, from 1.
        memory: The process stays under this, such as "512M".
        progress: Called with the task, how much of it is done, and of what total.
        style, options: As for `Maze.save`. Over a picture, only the marks' colors count.

    Returns:
        The answer, which yields its positions when it is iterated.

    Raises:
        NoPathError: Nothing joins the ends.
        ReadError: The file is missing, damaged or holds no maze.
        WriteError: The output cannot be written, or is the file itself.
    """
    given = {**locals(), "no_path": True}
    with spelling(keyword):
        style = formats.style_for(formats.format_of(output) if output else "json", style, options)
        return cast(
            Answer, call(solve, given, style=style, asked=Style.of(options), progress=progress)
        )


def _in_memory(
    reading: readers.Reading,
    question: Question,
    outputs: Outputs,
    style: Style,
    asked: Style,
    tell: Tell,
) -> Answer:
    if isinstance(reading.maze, Maze):
        outputs.check(grid=reading.maze.grid.kind)
    elif {*map(formats.format_of, outputs.paths), outputs.format or "png"} != {"png"}:
        raise InputError(
            "the picture has no square lattice, so its solution can only be drawn over it; "
            "write a .png, or use --json"
        )
    if reading.image is not None:
        formats.check_applicable(
            asked, [each.replace("png", "overlay") for each in outputs.names()]
        )
    try:
        path, unit, route, maze = question.put_to(reading)
    except GaveUpError:  # Its try is what there is to watch.
        if ended := question.replace(method="shortest").put_to(reading).maze:
            outputs.write_as("gif", lambda: _searching(ended, question.solver, style))
        raise
    with together():
        if reading.image is not None:
            outputs = outputs.write_as("png", functools.partial(reading.to_png, route, style))
        if maze is not None:
            outputs = outputs.write_as("gif", lambda: _searching(maze, question.solver, style))
            outputs.write(maze, style, tell)
        elif outputs.to_stdout:
            tell("add -o solved.png to see the way, or --json to list it")
    return Answer.of(path, unit, maze.grid if maze else None, reading.drawn_size)


def _searching(maze: Maze, method: Method, style: Style) -> bytes:
    from mizmaze.formats.gif import filmed

    return filmed(maze, method, style)


def _on_disk(path: Path, question: Question, progress: Progress) -> Answer:
    from mizmaze.large.solving import solved

    ends = [question.start, only_one(question.finish, "a maze that is solved on disk")]
    in_tiles = question.unit == "tile"
    ends = [end and whole_position("an end", end) for end in ends]
    cells = [cell_of_tile(end) if end and in_tiles else end for end in ends]
    if question.unit == "pixel" or cells.count(None) > ends.count(None):
        raise TooLargeError(f"{path} is too large to solve but from cell to cell; give cells")
    held = contextlib.ExitStack()  # The route's file, which lasts for as long as its answer.
    route = held.enter_context(solved(path, cells[0], cells[1], progress, question.ends))

    def parts(held: object = held) -> Iterator[Ints]:
        last = np.empty((0, 2), int)
        for part in route.parts():
            yield tiles_along(np.r_[last, part])[len(last) :] if in_tiles else part
            last = part[-1:]

    place: Callable[[Position], Position] = tile_of_cell if in_tiles else lambda cell: cell
    steps, unit = route.steps * (1 + in_tiles), "tile" if in_tiles else "cell"
    return Answer(steps, unit, place(route.start), place(route.finish), parts, on_disk=True)
