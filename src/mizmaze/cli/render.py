"""`mizmaze render`."""

from mizmaze.cli import options
from mizmaze.cli.output import Outputs, output_options, read_maze
from mizmaze.drawing import Style

EXAMPLES = """
  mizmaze render maze.json --solution -o answer.svg
"""


@options.with_groups(view=options.view_options, outputs=output_options, style=options.style_options)
def command(file: options.File, view: options.View, outputs: Outputs, style: Style) -> None:
    """Draw or convert a saved maze."""
    outputs.write(view.of(read_maze(file)), style)
