"""`mizmaze solve`."""

import json
from typing import Annotated

from typer import Option

from mizmaze.cli import options
from mizmaze.cli.output import Outputs, output_options, read_maze
from mizmaze.drawing import Style
from mizmaze.solvers import SOLVERS, check_ends_known

EXAMPLES = """
  mizmaze solve maze.json --start 3,4 --finish 30,20
"""


@options.with_groups(outputs=output_options, style=options.style_options)
def command(
    file: options.File,
    *,
    start: options.Start = None,
    finish: options.Finish = None,
    ends: options.Ends = False,
    method: Annotated[str, Option(metavar="NAME", help=", ".join(SOLVERS) + ".")] = "shortest",
    as_json: options.Json = False,
    outputs: Outputs,
    style: Style,
) -> None:
    """Find the way through a maze."""
    maze = read_maze(file)
    if not maze.recipe and not ends:
        check_ends_known(maze, options.position(start), options.position(finish))
    maze = maze.with_ends(options.position(start), options.position(finish)).with_solution(method)
    assert maze.solution is not None
    outputs._replace(to_stdout=outputs.to_stdout and not as_json).write(maze, style)
    if as_json:
        print(
            json.dumps(
                {
                    "steps": maze.solution.steps,
                    "unit": maze.unit,
                    "start": maze.start,
                    "finish": maze.finish,
                    "path": list(maze.solution),
                }
            )
        )
