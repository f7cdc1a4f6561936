"""Make a maze: whole if it fits in memory, and otherwise a part at a time."""

import shutil
import sys
from pathlib import Path
from typing import Annotated

from mizmaze.drawing import Style
from mizmaze.errors import InputError, TooSmallError
from mizmaze.jobs import Tell, tell_nobody
from mizmaze.jobs.batch import MAX_BATCH, write_batch
from mizmaze.jobs.outputs import Outputs
from mizmaze.jobs.sheets import Sheets
from mizmaze.jobs.views import KeepWalls, Plain, View
from mizmaze.large.workload import work_path_for
from mizmaze.make import lay_out, make_on
from mizmaze.outlines.shapes import SHAPES
from mizmaze.recipe import Recipe
from mizmaze.runtime.files import FilePath
from mizmaze.runtime.memory import Budget, within
from mizmaze.runtime.options import Option, refuse_together
from mizmaze.runtime.progress import Progress, quiet

_TOO_SMALL = "this outline would not show in a terminal of this size; add -o maze.png"


def generate(
    recipe: Recipe,
    view: View,
    outputs: Outputs,
    style: Style,
    answers_file: Annotated[
        str | None, Option("Also write the solved maze; implies ends.", "FILE")
    ] = None,
    plain: Plain = False,
    count: Annotated[
        int | None, Option("Make so many, to files with {n} in their names.", low=1, high=MAX_BATCH)
    ] = None,
    keep_walls: KeepWalls = False,
    memory: Budget = None,
    work_file: Annotated[
        FilePath | None, Option("Where a maze too large for memory is carved.", "FILE", minor=True)
    ] = None,
    progress: Progress = quiet,
    tell: Tell = tell_nobody,
) -> None:
    """Make a maze."""
    for name, value in (view.given | {"answers_file": answers_file}).items():
        refuse_together(plain=plain, **{name: value})
    refuse_together(solution=view.solution, answers_file=answers_file)
    view = view.replace(ends=True) if answers_file else view
    kind, recipe = recipe.kind, recipe if keep_walls else view.designing(recipe)
    sheets = Sheets(outputs, answers_file, view, plain)
    if count:
        with within(memory):
            write_batch(recipe, sheets, style, count, progress, tell)
        return
    sheets.check(style, kind)
    on_screen = outputs.to_stdout and sys.stdout.isatty()
    if on_screen and not (outputs.paths or recipe.size or recipe.difficulty or recipe.hides):
        recipe = _fitting_terminal(recipe, tell)

    with within(memory):
        workload = sheets.workload(recipe, style)
        work_path = Path(work_file or work_path_for(recipe, *outputs.paths[:1]))
        if workload.in_parts(resuming=work_path.exists()):
            from mizmaze.large.making import made_tiles

            workload.check_disk(outputs.paths, work_path)
            with made_tiles(recipe, work_path, progress) as tiles:
                tell(f"seed {tiles.recipe['seed']}")
                try:
                    outputs.write_tiles(tiles, style)
                except BrokenPipeError:
                    if work_path.exists():
                        tell(f"the pipe closed early, so the maze is kept in {work_path}")
                    raise
            return
        view.check(workload.grid)
        maze = make_on(workload.grid, recipe, progress)
        tell(f"seed {maze.seed}")
        sheets.write(maze, style, tell)


def _fitting_terminal(recipe: Recipe, tell: Tell) -> Recipe:
    from mizmaze.formats.box import fitting

    columns, lines = shutil.get_terminal_size()
    lines -= 2
    if recipe.kind.adds & {"portals", "sheets"}:  # Tags and titles take room.
        columns, lines = columns - 6, lines // recipe.sheet_count - 2
    recipe = recipe.replace(size=recipe.size_near(*fitting(recipe.kind.tiling, columns, lines)))
    try:
        grid = lay_out(recipe)
    except TooSmallError:
        raise InputError(_TOO_SMALL) from None
    least = 0.7 * SHAPES[recipe.shape].least if recipe.shape else 0
    if grid.flat.is_around or (grid.curve and grid.curve.size.max() < least):
        raise InputError(_TOO_SMALL)
    tell(f"size {grid.size}")
    return recipe
