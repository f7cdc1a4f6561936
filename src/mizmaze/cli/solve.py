"""`mizmaze solve`."""

import functools
import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, NamedTuple

from typer import Option

from mizmaze import formats, memory
from mizmaze.cli import options
from mizmaze.cli.console import say, showing_progress
from mizmaze.cli.output import Outputs, output_options, read_input
from mizmaze.drawing import Style
from mizmaze.errors import InputError, TooLargeError, check_choice
from mizmaze.grids import Position
from mizmaze.kernels.cells import Ints
from mizmaze.large.sources import fits_in_memory
from mizmaze.maze import Maze
from mizmaze.solvers import SOLVERS, check_ends_known

EXAMPLES = """
  mizmaze solve maze.json --start 3,4 --finish 30,20
  mizmaze solve download.png -o solved.png
  mizmaze solve huge.zarr --memory 512M --json --no-path
"""


class Answer(NamedTuple):
    """A path, in parts that are arrays of `(x, y)` counted from `origin`."""

    steps: int
    unit: str
    start: Position
    finish: Position
    parts: Iterable[Ints]
    origin: Position = (0, 0)

    @property
    def summary(self) -> str:
        """The answer in a line."""
        ends = "from {},{} to {},{}".format(*self.start, *self.finish)
        return f"{self.steps:,} step{'s' * (self.steps != 1)} {ends}, in {self.unit}s"

    def print_json(self, with_path: bool) -> None:
        """Print it as JSON, without ever holding all the text."""
        head = json.dumps(
            {"steps": self.steps, "unit": self.unit, "start": self.start, "finish": self.finish}
        )
        if with_path:
            sys.stdout.write(head[:-1] + ', "path": [')
            self.print_path("[%d, %d]", ", ")
        print("]}" if with_path else head)

    def print_path(self, form: str, between: str) -> None:
        """Print each position in that form."""
        for number, part in enumerate(self.parts):
            points = part.astype(object) + self.origin if any(self.origin) else part
            text = between.join([form] * len(part)) % tuple(points.ravel().tolist())
            sys.stdout.write(between * (number > 0) + text)


@options.with_groups(outputs=output_options, style=options.style_options)
def command(
    file: options.File,
    *,
    start: options.Start = None,
    finish: options.Finish = None,
    ends: options.Ends = False,
    method: Annotated[str, Option(metavar="NAME", help=", ".join(SOLVERS) + ".")] = "shortest",
    as_json: options.Json = False,
    no_path: Annotated[
        bool, Option("--no-path", help="Print only the ends and the steps.")
    ] = False,
    budget: options.Memory = None,
    outputs: Outputs,
    style: Style,
) -> None:
    """Find the way through a maze."""
    check_choice("method", method, SOLVERS)
    options.refuse_together(json=as_json, format=outputs.format)
    given = options.position(start), options.position(finish)
    outputs.check("square")
    with memory.within(budget), showing_progress("solving") as progress:
        if Path(file).is_dir() and not fits_in_memory(Path(file)):
            from mizmaze.large.solving import solved

            if outputs.paths or outputs.format:
                raise TooLargeError(
                    f"{file} is too large to draw whole; use --json, or render a window of it"
                )
            with solved(Path(file), *given, progress) as route:
                answer = Answer(route.steps, "cell", route.start, route.finish, route.parts())
                _report(answer, as_json, no_path)
                if not as_json and not no_path:
                    answer.print_path("%d,%d\n", "")
            return

        reading = read_input(file)
        outputs = outputs._replace(to_stdout=outputs.to_stdout and not (as_json or no_path))
        if isinstance(maze := reading.maze, Maze):
            outputs.check(maze.grid.name)
            if not maze.recipe and not ends:
                check_ends_known(maze, *given)
            maze = maze.with_ends(*given).with_solution(method)
            way = maze.solution
            assert way is not None
        else:
            _check_png_only(outputs)
            way = maze.solve(*given, method)
        if reading.image is not None:
            outputs = outputs.write_png(functools.partial(reading.to_png, way, style))
        if isinstance(maze, Maze):
            outputs.write(maze, style)
        elif outputs.to_stdout:
            say("add -o solved.png to see the way, or --json to list it")
        parts = (way.points[first : first + 65536] for first in range(0, len(way), 65536))
        _report(Answer(way.steps, maze.unit, way[0], way[-1], parts, way.origin), as_json, no_path)


def _check_png_only(outputs: Outputs) -> None:
    if {*map(formats.format_of, outputs.paths), outputs.format or "png"} != {"png"}:
        raise InputError(
            "the picture has no square lattice, so its solution can only be drawn over it; "
            "write a .png, or use --json"
        )


def _report(answer: Answer, as_json: bool, no_path: bool) -> None:
    if as_json:
        answer.print_json(with_path=not no_path)
    else:
        sys.stdout.flush()
        (print if no_path else say)(answer.summary)
