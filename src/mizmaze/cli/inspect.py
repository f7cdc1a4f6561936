"""`mizmaze inspect`."""

import dataclasses
import json

from mizmaze.cli import options
from mizmaze.cli.output import read_maze

EXAMPLES = """
  mizmaze inspect maze.json
"""


def command(file: options.File, as_json: options.Json = False) -> None:
    """Say whether a maze is perfect, and measure it."""
    print(json.dumps(dataclasses.asdict(read_maze(file).inspect())))
