"""The ball that a maze takes, for the library. The command learns it from each file's writer."""

from typing import Any

from mizmaze import formats
from mizmaze.drawing import Style
from mizmaze.drawing.makers.plan import plan_of
from mizmaze.drawing.makers.sizes import CUTTING, PRINTING
from mizmaze.errors import choose, named
from mizmaze.maze import Maze

_PROCESSES = {"stl": PRINTING, "3mf": PRINTING, "dxf": CUTTING, "cut.svg": CUTTING}


def largest_ball(
    maze: Maze, format: str = "stl", style: Style | None = None, **options: Any
) -> float:
    """Return the largest ball that rolls through every passage, to the middle of every cell.

    Args:
        maze: The maze that is to be printed or cut.
        format: "stl", "3mf", "dxf" or "cut.svg".
        style, options: As for `Maze.save`.

    Returns:
        Its diameter in millimeters, rounded down to a tenth.

    Raises:
        InputError: The walls are too thin to make, or leave no room for a ball.

    >>> import mizmaze
    >>> largest_ball(mizmaze.generate(10, seed=1), width_mm=102, wall_mm=2)
    8.0
    >>> largest_ball(mizmaze.generate(10, seed=1), ball_mm=6)
    6.9
    """
    format = choose(named("format"), format, _PROCESSES)
    formats.check_format(format, maze.grid.kind)
    style = formats.style_for(format, style, options)
    formats.check_cost(maze := formats.shown(maze, format, style), format, style)
    return plan_of(maze, style, _PROCESSES[format]).sizes.ball
