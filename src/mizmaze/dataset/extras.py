"""The columns that a table has only on request: a solver's trace, and a picture."""

from dataclasses import dataclass
from typing import Annotated

from mizmaze.dataset import prompts
from mizmaze.dataset.rows import Row, maze_of
from mizmaze.runtime.options import Option, Options
from mizmaze.solvers import METHOD, SOLVERS, search_in, traced

_TRACE = Option(
    "For a table: add the cells that this solver looks at:", choices=SOLVERS, aliases=METHOD.aliases
)


@dataclass(frozen=True)
class Extras(Options):
    """The options for a table's extra columns, which do not affect which mazes it has."""

    trace: Annotated[str | None, _TRACE] = None
    picture: Annotated[bool, Option("For a table: add a PNG of each maze.")] = False

    def added_to(self, rows: list[Row]) -> list[Row]:
        """Return the rows with those columns."""
        for row in rows:
            maze = maze_of(row)
            if self.trace:
                found, cells = traced(search_in(maze), self.trace)
                row["solver"], row["trace_xy"] = self.trace, maze.route(cells).points.tolist()
                row["gave_up"] = found.way is None
            if self.picture:
                row["picture"] = maze.to_bytes("png")
                row["picture_prompt"] = prompts.for_picture(maze.grid)
        return rows
