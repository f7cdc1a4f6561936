"""The three views of a maze: plain, with ends, and solved."""

from dataclasses import dataclass
from typing import Annotated

from mizmaze.grids import Grid, Position
from mizmaze.maze import Maze
from mizmaze.options import Option, Options
from mizmaze.recipe import Recipe, position

Start = Annotated[Position | None, position("start", "Start here, from 0,0 at the top left.")]
Finish = Annotated[Position | None, position("finish", "Finish here.")]
Suggest = Annotated[bool, Option("Add a suggested start and finish.")]
KeepWalls = Annotated[
    bool,
    Option(
        "Move a puzzle's ends, and do not design it for the start and finish given.", minor=True
    ),
]
At = Annotated[Position | None, position("at", "The top left cell of the window.", ("x,y",))]


@dataclass(frozen=True)
class View(Options):
    """Which view is wanted."""

    heading = "The ends"

    ends: Suggest = False
    start: Start = None
    finish: Finish = None
    solution: Annotated[bool, Option("Show the way; implies ends.")] = False

    @property
    def marked(self) -> bool:
        """Whether it has ends at all."""
        return bool(self.ends or self.start or self.finish or self.solution)

    def designing(self, recipe: Recipe) -> Recipe:
        """The recipe with these ends as its own, if it is a puzzle or has a trail."""
        if (recipe.algorithm == "puzzle" or recipe.trail) and (self.start or self.finish):
            return recipe.replace(start=self.start, finish=self.finish)
        return recipe

    def check(self, grid: Grid) -> None:
        """Refuse ends that are not on the grid, before it is carved."""
        for name, end in ("start", self.start), ("finish", self.finish):
            if end is not None:
                Maze(grid, grid.blank()).cell_at(end, f"the {name}")

    def of(self, maze: Maze) -> Maze:
        """That view of a maze."""
        if self.marked:
            maze = maze.with_ends(self.start, self.finish)
        return maze.with_solution() if self.solution else maze
