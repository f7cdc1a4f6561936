"""Generate, solve and draw perfect mazes.

>>> import mizmaze
>>> maze = mizmaze.generate(30, 20, seed=7)
>>> maze.solve((0, 0), (29, 19))[-1]
(29, 19)
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mizmaze.book import make_book
    from mizmaze.carvers import ALGORITHMS
    from mizmaze.dataset import make_dataset, score
    from mizmaze.dataset.scoring import Score
    from mizmaze.drawing import Style
    from mizmaze.errors import (
        GaveUpError,
        InputError,
        MazeError,
        NoPathError,
        ReadError,
        TooLargeError,
        WriteError,
    )
    from mizmaze.formats.ball import largest_ball
    from mizmaze.jobs.answers import Answer
    from mizmaze.jobs.batch import generate_many
    from mizmaze.jobs.compare import Comparison, Trial, compare
    from mizmaze.jobs.inspect import inspect_file
    from mizmaze.jobs.render import crop_file, render_file
    from mizmaze.jobs.solve import solve_file
    from mizmaze.large.making import generate_file
    from mizmaze.large.stream import Stream, stream
    from mizmaze.make import generate
    from mizmaze.maze import Maze, Room
    from mizmaze.maze.moves import Verdict
    from mizmaze.maze.route import Route
    from mizmaze.outlines.shapes import SHAPES, find_shapes
    from mizmaze.readers import Picture, load, loads
    from mizmaze.solvers.measures import Measures
    from mizmaze.world import World

__version__ = "0.3.0"

__all__ = [
    "ALGORITHMS",
    "SHAPES",
    "Answer",
    "Comparison",
    "GaveUpError",
    "InputError",
    "Maze",
    "MazeError",
    "Measures",
    "NoPathError",
    "Picture",
    "ReadError",
    "Room",
    "Route",
    "Score",
    "Stream",
    "Style",
    "TooLargeError",
    "Trial",
    "Verdict",
    "World",
    "WriteError",
    "compare",
    "crop_file",
    "find_shapes",
    "generate",
    "generate_file",
    "generate_many",
    "inspect_file",
    "largest_ball",
    "load",
    "loads",
    "make_book",
    "make_dataset",
    "render_file",
    "score",
    "solve_file",
    "stream",
]

# Imported on first use, so that the command starts quickly and can be stopped while it does.
_HOMES = {
    "mizmaze.carvers": "ALGORITHMS",
    "mizmaze.book": "make_book",
    "mizmaze.formats.ball": "largest_ball",
    "mizmaze.jobs.answers": "Answer",
    "mizmaze.jobs.batch": "generate_many",
    "mizmaze.jobs.compare": "Comparison Trial compare",
    "mizmaze.jobs.inspect": "inspect_file",
    "mizmaze.jobs.render": "crop_file render_file",
    "mizmaze.jobs.solve": "solve_file",
    "mizmaze.drawing": "Style",
    "mizmaze.dataset": "make_dataset",
    "mizmaze.dataset.scoring": "Score score",
    "mizmaze.errors": "GaveUpError InputError MazeError NoPathError ReadError TooLargeError "
    "WriteError",
    "mizmaze.large.making": "generate_file",
    "mizmaze.large.stream": "Stream stream",
    "mizmaze.make": "generate",
    "mizmaze.maze": "Maze Room",
    "mizmaze.solvers.measures": "Measures",
    "mizmaze.maze.moves": "Verdict",
    "mizmaze.readers": "Picture load loads",
    "mizmaze.maze.route": "Route",
    "mizmaze.outlines.shapes": "SHAPES find_shapes",
    "mizmaze.world": "World",
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names.split():
            return globals().setdefault(name, getattr(importlib.import_module(module), name))
    raise AttributeError(f"module 'mizmaze' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
