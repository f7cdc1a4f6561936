"""`mizmaze generate`."""

from typing import Annotated

from typer import Option

from mizmaze.algorithms import PICKS
from mizmaze.cli import options
from mizmaze.cli.console import say, showing_progress
from mizmaze.cli.output import Outputs, output_options
from mizmaze.drawing import Style
from mizmaze.grids import GRIDS
from mizmaze.make import make
from mizmaze.masks.shapes import SHAPES
from mizmaze.recipe import DIFFICULTIES, Recipe, parse_size

EXAMPLES = """
  mizmaze generate --size 40x25 --algorithm eller --seed 7 --solution -o maze.png
  mizmaze generate --shape heart --grid hex --ends -o heart.svg
  mizmaze generate --text Ada --ends -o ada.pdf
"""


def recipe_options(
    size: options.Size = None,
    algorithm: options.Algorithm = "backtracker",
    seed: options.Seed = None,
    grid: Annotated[
        str, Option(metavar="NAME", help=f"{', '.join(GRIDS)} (sized in rings).")
    ] = "square",
    shape: Annotated[str | None, Option(metavar="NAME", help=", ".join(SHAPES) + ".")] = None,
    text: Annotated[
        str | None, Option("--text", metavar="TEXT", help="Shape the maze like this text.")
    ] = None,
    font: options.Font = None,
    mask: Annotated[
        str | None, Option(metavar="FILE", help="Shape the maze like this picture.")
    ] = None,
    braid: options.Braid = 0.0,
    rooms: Annotated[
        int, Option(metavar="N", show_default=False, help="How many rooms to open.")
    ] = 0,
    difficulty: Annotated[
        str | None, Option(metavar="LEVEL", help=", ".join(DIFFICULTIES) + ".")
    ] = None,
    join: options.Join = None,
    down: options.Down = None,
    pick: Annotated[
        str | None, Option(metavar="RULE", help=f"The growing tree's cell: {', '.join(PICKS)}.")
    ] = None,
) -> Recipe:
    """The recipe that the options ask for."""
    choices = dict(locals())
    del choices["size"]
    return Recipe(*((None, None) if size is None else parse_size(size)), **choices)


@options.with_groups(
    recipe=recipe_options,
    view=options.view_options,
    outputs=output_options,
    style=options.style_options,
)
def command(recipe: Recipe, view: options.View, outputs: Outputs, style: Style) -> None:
    """Make a maze."""
    outputs.check(recipe.grid)
    with showing_progress("carving") as progress:
        maze = view.of(make(recipe, progress))
        outputs.write(maze, style)
    say(f"seed {maze.seed}")
