"""`mizmaze book`."""

import sys
from typing import Annotated

from typer import Option

import mizmaze
from mizmaze.cli import options
from mizmaze.cli.console import say, showing_progress
from mizmaze.errors import InputError
from mizmaze.grids import GRIDS
from mizmaze.shapes import SHAPES

EXAMPLES = """
  mizmaze book --count 60 --paper 8.5x11 --seed 1 --title "Mazes for Rainy Days" -o book.pdf
  mizmaze book --count 12 --hardest 3 --shapes rectangle,circle --no-answers -o nursery.pdf
  mizmaze book --count 8 --per-page 4 --no-title-page --name-date -o class.pdf
  mizmaze book --count 40 --paper 6x9 --kdp -o paperback.pdf
"""


def command(
    output: Annotated[
        str, Option("--output", "-o", metavar="FILE", help="The PDF; - for standard output.")
    ],
    count: Annotated[int, Option(metavar="N", help="How many puzzles.")] = 20,
    paper: Annotated[
        str, Option(metavar="SIZE", help="a4, letter, inches such as 6x9, or 148x210mm.")
    ] = "a4",
    seed: options.Seed = None,
    per_page: Annotated[int, Option(metavar="N", help="Puzzles to a page: 1, 2, 4 or 6.")] = 1,
    easiest: Annotated[
        str | None, Option(metavar="LEVEL", help="The first puzzle: from 1, for a crayon, to 10.")
    ] = None,
    hardest: Annotated[
        str | None, Option(metavar="LEVEL", help="The last: 1 to 10, or full to fill the page.")
    ] = None,
    grids: Annotated[
        str | None, Option(metavar="NAMES", help=f"Mix only some of {','.join(GRIDS)}.")
    ] = None,
    shapes: Annotated[
        str | None,
        Option(metavar="NAMES", help=f"Mix only some of rectangle, {', '.join(SHAPES)}."),
    ] = None,
    answers: Annotated[bool, Option(help="Put the answers at the back.")] = True,
    answers_file: Annotated[
        str | None, Option(metavar="FILE", help="Put the answers in this PDF instead.")
    ] = None,
    title: Annotated[str, Option(metavar="TEXT", help="The title.")] = "Mazes",
    subtitle: Annotated[str | None, Option(metavar="TEXT", help="Goes under the title.")] = None,
    author: Annotated[str | None, Option(metavar="TEXT", help="Goes on the title page.")] = None,
    title_page: Annotated[bool, Option(help="Without one, the title heads each page.")] = True,
    name_date: Annotated[
        bool, Option("--name-date", help="Add lines for a name and a date.")
    ] = False,
    kdp: Annotated[bool, Option("--kdp", help="Meet Amazon KDP's rules for a paperback.")] = False,
    font: Annotated[str | None, Option(metavar="FILE", help="A .ttf font for the text.")] = None,
    maze_label: Annotated[
        str, Option(metavar="TEXT", help="Goes before each number; or put # for the number.")
    ] = "Maze",
    start_label: Annotated[str, Option(metavar="TEXT", help="Marks the way in.")] = "Start",
    finish_label: Annotated[str, Option(metavar="TEXT", help="Marks the way out.")] = "Finish",
    answers_label: Annotated[str, Option(metavar="TEXT", help="Heads the answers.")] = "Answers",
    name_label: Annotated[str, Option(metavar="TEXT", help="For the name's line.")] = "Name",
    date_label: Annotated[str, Option(metavar="TEXT", help="For the date's line.")] = "Date",
) -> None:
    """Make a worksheet or a puzzle book."""
    choices = dict(locals())
    del choices["output"]
    if output == "-" and sys.stdout.isatty():
        raise InputError("a terminal cannot show a PDF; use -o book.pdf, or a pipe")
    with showing_progress("planning") as progress:
        file = sys.stdout.buffer if output == "-" else output
        book = mizmaze.make_book(file, progress=progress, **choices)
    say(f"seed {book.seed}; {book.pages} page{'s' * (book.pages > 1)}")
