"""Write a book."""

import sys
from collections.abc import Sequence
from typing import Annotated

from mizmaze.book.outputs import Targets
from mizmaze.book.recipe import BookRecipe
from mizmaze.book.writing import write_book
from mizmaze.errors import InputError
from mizmaze.jobs import Tell, tell_nobody
from mizmaze.runtime.options import Option
from mizmaze.runtime.progress import Progress, quiet


def book(
    output: Annotated[str, Option("The PDF; - for standard output.", "FILE", short="o")],
    recipe: BookRecipe,
    answers_file: Annotated[str | None, Option("Put the answers in this PDF.", "FILE")] = None,
    cover: Annotated[str | None, Option("Write a paperback's cover to this PDF.", "FILE")] = None,
    export: Annotated[
        str | None, Option("Also write each puzzle as SVG, PNG and JSON here.", "FOLDER")
    ] = None,
    exclude: Annotated[
        Sequence[str],
        Option("Repeat no puzzle, story or cover exported here.", "FOLDER", many=True),
    ] = (),
    pages: Annotated[
        str | None,
        Option(
            "A .toml that lists the pages, or a class list: names, or a table of them.",
            "FILE",
            positional=True,
            is_input=True,
        ),
    ] = None,
    column: Annotated[
        str | None, Option("The heading or number of the names' column in a table.", "NAME")
    ] = None,
    progress: Progress = quiet,
    tell: Tell = tell_nobody,
) -> None:
    """Make a worksheet or a puzzle book."""
    if output == "-" and sys.stdout.isatty():
        raise InputError("a terminal cannot show a PDF; use -o book.pdf, or a pipe")
    targets = Targets(sys.stdout.buffer if output == "-" else output, answers_file, cover, export)
    made = write_book(recipe, targets, pages, exclude, progress, column, tell)
    tell(f"seed {made.seed}; {made.pages} page{'s' * (made.pages > 1)}")
