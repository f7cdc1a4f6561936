"""The columns that a table has only on request: another prompt, measures, a trace, a picture."""

from dataclasses import dataclass
from typing import Annotated

from mizmaze.dataset import prompts
from mizmaze.dataset.rows import Row, maze_of
from mizmaze.runtime.options import Option, Options
from mizmaze.solvers import METHOD, SOLVERS, search_in, traced

_TRACE = Option(
    "For a table: add the cells that this solver looks at:", choices=SOLVERS, aliases=METHOD.aliases
)
_ENCODING = Option(
    "For a table: how a prompt gives the maze, by default the first of:", choices=prompts.ENCODINGS
)
_MEASURES = "difficulty", "deep_wrong_turns", "dead_ends", "junctions", "loops"


@dataclass(frozen=True)
class Extras(Options):
    """The options for a table's extra columns, which do not affect which mazes it has."""

    encoding: Annotated[str | None, _ENCODING] = None
    measures: Annotated[bool, Option("For a table: add each maze's difficulty, and more.")] = False
    trace: Annotated[str | None, _TRACE] = None
    picture: Annotated[bool, Option("For a table: add a PNG of each maze.")] = False

    @property
    def lists_cells(self) -> bool:
        """Whether a row has some text or numbers for each cell."""
        return bool(self.trace) or self.encoding not in (None, "grid")

    def added_to(self, rows: list[Row]) -> list[Row]:
        """Return the rows with those columns."""
        for row in rows:
            maze = maze_of(row)
            if self.encoding and self.encoding != "grid":
                row["prompt"] = prompts.with_positions(maze, self.encoding)
                row["encoding"] = self.encoding
            if self.measures:
                measures = maze.inspect()
                row |= {name: getattr(measures, name) for name in _MEASURES}
            if self.trace:
                found, cells = traced(search_in(maze), self.trace)
                row["solver"], row["trace_xy"] = self.trace, maze.route(cells).points.tolist()
                row["gave_up"] = found.way is None
            if self.picture:
                row["picture"] = maze.to_bytes("png")
                row["picture_prompt"] = prompts.for_picture(maze.grid)
        return rows
