"""The three views of a maze: plain, with ends, and solved."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated, Any

from mizmaze.errors import InputError, named
from mizmaze.formats import check_solved
from mizmaze.grids import Grid, Position, positions_in
from mizmaze.maze import Maze
from mizmaze.recipe import Recipe
from mizmaze.recipe.fields import position
from mizmaze.runtime.options import Option, Options
from mizmaze.solvers import check_on_grid

_FINISH = position("finish", "Finish here.")


def _finishes(given: Any) -> tuple[Position, ...]:
    return tuple(dict.fromkeys(map(_FINISH.check, positions_in(given))))


Start = Annotated[Position | None, position("start", "Start here, from 0,0 at the top left.")]
Finish = Annotated[Position | None, _FINISH]
Finishes = Annotated[
    tuple[Position, ...] | None,
    Option("Finish here; of several, the nearest counts.", "X,Y", parse=_finishes, many=True),
]
Plain = Annotated[bool, Option("Show no ends, even on a puzzle.", minor=True)]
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
    finish: Finishes = None
    solution: Annotated[bool, Option("Show the way; implies ends.")] = False

    @property
    def marked(self) -> bool:
        """Whether it has ends at all."""
        return bool(self.ends or self.start or self.finish or self.solution)

    def designing(self, recipe: Recipe) -> Recipe:
        """Return the recipe with these ends as its own, if it is made for its ends."""
        if recipe.is_designed and (self.start or self.finish):
            what = f"without {named('keep_walls')}, a puzzle"
            return recipe.replace(start=self.start, finish=only_one(self.finish, what))
        return recipe

    def check_shown(self, formats: Collection[str]) -> None:
        """Refuse a solution that none of those formats would show."""
        if self.solution and formats:
            check_solved("solution", formats)

    def check(self, grid: Grid) -> None:
        """Refuse ends that are not on the grid, before it is carved."""
        if self.start or self.finish:
            check_on_grid(Maze(grid, grid.blank()), self.start, self.finish)

    def of(self, maze: Maze, plain: bool = False) -> Maze:
        """Return that view of a maze, less its own ends if it is to be `plain`."""
        maze = maze.plain() if plain else maze
        if self.marked:
            maze = maze.with_ends(self.start, self.finish)
        return maze.with_solution() if self.solution else maze


def only_one(finishes: tuple[Position, ...] | None, what: str) -> Position | None:
    """Return the finish, if any, for a job that cannot have several."""
    if finishes and len(finishes) > 1:
        raise InputError(f"{what} has only one finish; give {named('finish')} once")
    return finishes[0] if finishes else None
