"""Draw or convert a saved maze, or a window of it: whole if it fits, and otherwise in bands."""

from pathlib import Path
from typing import Annotated, Any

from mizmaze.drawing import Style
from mizmaze.errors import InputError, TooLargeError, keyword, named, spelling
from mizmaze.formats import BANDED, check_applicable, format_of, style_for
from mizmaze.grids import Finishes, Position
from mizmaze.jobs import Tell, tell_nobody
from mizmaze.jobs.inputs import File, Page, read_input, with_cells
from mizmaze.jobs.outputs import Outputs
from mizmaze.jobs.views import At, View
from mizmaze.large import sources
from mizmaze.large.cropping import window
from mizmaze.large.survey import survey
from mizmaze.maze import Maze
from mizmaze.recipe.fields import parse_size
from mizmaze.runtime import files
from mizmaze.runtime.memory import Budget, within
from mizmaze.runtime.options import Option, call, checked
from mizmaze.runtime.progress import Progress, quiet


def render(
    file: File,
    view: View,
    outputs: Outputs,
    style: Style,
    page: Page = None,
    plain: Annotated[bool, Option("Drop the ends and the solution that were saved.")] = False,
    at: At = None,
    size: Annotated[
        tuple[int, int] | None, Option("Draw only a window of this size.", "WxH", parse=parse_size)
    ] = None,
    memory: Budget = None,
    progress: Progress = quiet,
    asked: Style | None = None,  # The part of the style that must be heeded, if not all of it.
    tell: Tell = tell_nobody,
) -> None:
    """Draw or convert a saved maze."""
    if at and not size:
        raise InputError(f"{named('at')} places a window; give {named('size')} too")
    with within(memory), files.protecting(file):
        outputs.check(asked or style)
        view.check_shown(outputs.names())
        try:
            if size:
                x, y = at or (0, 0)
                maze = crop_file(file, x, y, *size, page=page)
            else:
                maze = with_cells(read_input(file, page), file)
            maze = view.of(maze, plain)
            check_applicable(asked or style, outputs.names(maze.grid.kind), maze)
            outputs.write(maze, style, tell)
            return
        except TooLargeError as error:
            heated = style.needs_scene and "png" in outputs.names()
            if not sources.is_banded(Path(file)) or view.marked or heated or size:
                raise
            if not all(name in BANDED for name in outputs.names()):
                raise TooLargeError(f"{error}; for any size use {', '.join(BANDED)}") from None
            maze = None  # Its memory is needed.
        found = survey(Path(file), progress)
        tiles = found.plain() if plain else found.with_ends()
        if "png" in outputs.names() and (tiles.ends or not found.is_full):
            what, or_plain = ("ends", f", add {named('plain')}") if tiles.ends else ("shape", "")
            raise TooLargeError(
                f"{file} is too large to paint with its {what}; allow more memory{or_plain}, "
                "or draw a window of it"
            )
        outputs.write_tiles(tiles.reporting("writing", progress), style)


def render_file(
    file: files.FilePath,
    output: files.FilePath,
    *,
    plain: bool = False,
    ends: bool = False,
    start: Position | None = None,
    finish: Finishes | None = None,
    solution: bool = False,
    at: Position | None = None,
    size: tuple[int, int] | None = None,
    page: int | None = None,
    memory: int | str | None = None,
    progress: Progress = quiet,
    style: Style | None = None,
    **options: Any,
) -> None:
    """Draw or convert a saved maze, as the `render` command does.

    Args:
        file: Any file that `load` reads. A .zarr, .txt or .npy may be larger than memory.
        output: The file to write, in the format of its extension.
        plain: Drop the ends and the solution that were saved.
        ends, start, finish, solution: Add suggested ends, your own, or the solution.
        at, size: Draw only the window with this top left cell and this width and height.
        page: The page of a PDF, from 1.
        memory: The process stays under this, such as "512M".
        progress: Called with the task, how much of it is done, and of what total.
        style, options: As for `Maze.save`.

    Raises:
        ReadError: The file is missing, damaged or holds no maze.
        WriteError: The output cannot be written, or is the file itself.
    """
    with spelling(keyword):
        style = style_for(format_of(output), style, options)
        call(render, locals(), style=style, asked=Style.of(options), progress=progress)


@checked
def crop_file(file: File, x: int, y: int, width: int, height: int, *, page: Page = None) -> Maze:
    """Return a window of a saved square maze. Of a .zarr, only that part is read.

    Args:
        file: Any file that `load` reads.
        x, y: The window's top left cell.
        width, height: Its size in cells.
        page: The page of a PDF, from 1.

    Returns:
        A maze with the positions of the whole, whose exits are the passages that leave it.

    Raises:
        InputError: The window leaves the maze.
        ReadError: The file is missing, damaged or holds no maze.
    """
    source = Path(file) if Path(file).is_dir() else with_cells(read_input(file, page), file)
    return window(source, x, y, width, height)
