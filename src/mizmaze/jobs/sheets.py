"""The files that `generate` writes for one maze: a view of it, and perhaps its answer."""

from typing import NamedTuple

from mizmaze.drawing import Style
from mizmaze.formats import check_applicable, check_solved, format_of
from mizmaze.grids import Kind
from mizmaze.jobs import Tell, tell_nobody
from mizmaze.jobs.outputs import Outputs, together
from mizmaze.jobs.views import View
from mizmaze.large.workload import Workload
from mizmaze.maze import Maze
from mizmaze.recipe import Recipe
from mizmaze.runtime import files


class Sheets(NamedTuple):
    """Where a maze and its answer go, and which view of it is wanted."""

    outputs: Outputs
    answers_file: str | None
    view: View
    plain: bool

    @property
    def paths(self) -> list[str]:
        """All the files."""
        return [*self.outputs.paths, *filter(None, [self.answers_file])]

    def formats(self, grid: Kind) -> list[str]:
        """Return all the formats that are to be written."""
        return [*self.outputs.names(grid), *map(format_of, filter(None, [self.answers_file]))]

    def check(self, style: Style, grid: Kind) -> None:
        """Refuse what cannot be written, before the work starts."""
        files.check_apart(self.paths)
        with files.protecting(*style.inputs):
            self.outputs.check(grid=grid)
            Outputs(self.paths[-1:], taken=True).check(grid=grid)
        check_applicable(style, self.formats(grid))
        if self.answers_file:
            check_solved("answers_file", [format_of(self.answers_file)])
        self.view.check_shown(self.formats(grid))

    def workload(self, recipe: Recipe, style: Style) -> Workload:
        """Return all that is to be done with a recipe's maze."""
        solved = self.view.solution or bool(self.answers_file)
        return Workload(recipe, self.formats(recipe.kind), style, self.view.marked, solved)

    def write(self, maze: Maze, style: Style, tell: Tell = tell_nobody) -> None:
        """Write all the files, or none."""
        maze = self.view.of(maze, self.plain)
        answer = maze.with_solution() if self.answers_file else maze
        check_applicable(style, self.formats(maze.grid.kind), answer)
        with together():
            if self.answers_file:
                Outputs([self.answers_file]).write(answer, style, tell)
            self.outputs.write(maze, style, tell)
