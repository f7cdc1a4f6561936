"""Write Eller's rows, for as long as they are wanted."""

import sys
from typing import Annotated

from mizmaze.errors import InputError
from mizmaze.formats.txt import as_lines
from mizmaze.jobs import Tell, tell_nobody
from mizmaze.large.stream import MAX_WIDTH, Stream
from mizmaze.maze.tiles import tile_rows, top_row
from mizmaze.recipe.fields import Down, Join, Seed
from mizmaze.runtime import files, interrupts
from mizmaze.runtime.arrays import Bytes
from mizmaze.runtime.options import Option

_CELLS_AT_ONCE = 1 << 14  # A pipe holds them, so a slow reader puts off the end very little.
_PACE = 0.05  # Seconds to a row, when there is no end and a person is watching.

Width = Annotated[int, Option("The width in cells.", low=1, high=MAX_WIDTH)]


def stream(
    width: Width = 39,
    height: Annotated[int | None, Option("End after this many rows.", low=1)] = None,
    seed: Seed = None,
    join: Join = None,
    down: Down = None,
    output: Annotated[str | None, Option("Write this .txt file.", "FILE", short="o")] = None,
    tell: Tell = tell_nobody,
) -> None:
    """Write Eller's rows without end. Ctrl-C closes the maze."""
    if output not in (None, "-") and not output.lower().endswith(".txt"):
        raise InputError("a stream is text; end the name with .txt, or use generate -a eller")
    target = sys.stdout.buffer if output in (None, "-") else output
    watched = height is None and target is sys.stdout.buffer and sys.stdout.isatty()
    rows, open_rows = Stream(width, seed, join, down), (height or sys.maxsize) - 1
    tell(f"seed {rows.seed}")

    def write(cells: Bytes) -> None:
        if rows.height == len(cells):
            file.write(as_lines(top_row(cells)).data)
        file.write(as_lines(tile_rows(cells)).data)
        file.flush()

    # Ctrl-C only asks to stop, so that no row is cut in two. A second one does not wait.
    with interrupts.asking_to_stop() as stop, files.replacing(target) as file:
        while rows.height < open_rows and not stop.is_set():
            count = 1 if watched else min(rows.height + 1, max(_CELLS_AT_ONCE // width, 1))
            write(rows.take(min(count, open_rows - rows.height)))
            if watched:
                stop.wait(_PACE)
        write(rows.finish()[None])
        if rows.height < (height or 0):
            raise KeyboardInterrupt
