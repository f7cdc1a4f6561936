"""Worksheets and puzzle books, as PDF."""

from collections.abc import Sequence

from mizmaze.book import listing
from mizmaze.book.outputs import Book, Target, Targets
from mizmaze.book.puzzles import Puzzle
from mizmaze.book.recipe import BookRecipe
from mizmaze.runtime import files
from mizmaze.runtime.options import call
from mizmaze.runtime.progress import Progress, quiet

__all__ = ["Book", "Puzzle", "make_book"]


def make_book(
    file: Target,
    *,
    pages: listing.Pages | None = None,
    column: str | int | None = None,
    theme: str | None = None,
    count: int | None = None,
    paper: str | None = None,
    seed: int | None = None,
    per_page: int | None = None,
    ages: int | str | None = None,
    easiest: int | str | None = None,
    hardest: int | str | None = None,
    grids: Sequence[str] | None = None,
    shapes: Sequence[files.FilePath] | None = None,
    looks: Sequence[str] | None = None,
    algorithm: str | None = None,
    answers: bool | None = None,
    language: str | None = None,
    title: str | None = None,
    subtitle: str | None = None,
    author: str | None = None,
    copyright: str | None = None,
    credit: str | None = None,
    caption: str | None = None,
    blurb: str | None = None,
    cover_color: str | None = None,
    cover_picture: files.FilePath | None = None,
    stock: str | None = None,
    title_page: bool | None = None,
    name_date: bool | None = None,
    kdp: bool | None = None,
    blank_backs: bool | None = None,
    font: files.FilePath | None = None,
    maze_label: str | None = None,
    start_label: str | None = None,
    finish_label: str | None = None,
    answers_label: str | None = None,
    name_label: str | None = None,
    date_label: str | None = None,
    answers_file: Target | None = None,
    cover: Target | None = None,
    export: files.FilePath | None = None,
    exclude: files.FilePath | Sequence[files.FilePath] = (),
    progress: Progress = quiet,
) -> Book:
    """Write numbered puzzles, from easy to hard, and their answers.

    An option that is given wins over a list's own. One that is None takes the list's value, or
    else the default of `mizmaze book`.

    Args:
        file: A path that ends in .pdf, or an open binary file.
        answers_file: Another, for the answers, which otherwise come at the back.
        progress: Called with the task, how many puzzles it has done, and of how many.
        cover: Another, for a paperback's cover.
        export: A folder for each puzzle and answer as SVG, PNG and JSON.
        exclude: Such folders, none of whose puzzles may appear. Their stories and covers come
            again only when there are no others.
        pages: The path of a TOML file or of a class list; or a list of names or of dicts. The
            logger "mizmaze" reports a class list's count and any skipped lines, as warnings.
        column: The heading, or the number from 1, of the names' column in a table.
        theme: "animals", "vehicles", "food", "space", "dinosaurs", "sea", "halloween",
            "christmas" or "adults".
        count: How many puzzles; by default 20, or as many as are listed.
        paper: "a4", "letter", inches such as "6x9", or millimeters such as "148x210mm".
        seed: The same seed and choices give the same bytes. By default a new one.
        per_page: 1, 2, 4 or 6.
        ages: Such as "4-8", "8+" or "adult". They choose the levels and the kinds of page.
        easiest, hardest: Levels from 1 to 10, or "full" for as much as the page can hold.
        grids, shapes, looks: The names of those to mix. "rectangle" is a shape here, and so is
            the path of a picture or of a saved maze. "weave" is a look.
        algorithm: The one that carves the puzzles.
        answers: False leaves them out.
        language: "en", "es", "de" or "fr", for every word that is not yours.
        title, subtitle, author: The words of the title page.
        copyright: The words of a page behind it.
        credit: Goes with every picture of your own.
        caption: For every puzzle, in place of the theme's.
        blurb, cover_color: The back cover's paragraphs, one to a line, and the cover's color.
        cover_picture: A shape's name for the cover's hero, or a file for the whole front.
        stock: "white" or "cream" paper, which sets the spine's width.
        title_page: If False, the title heads each page of puzzles instead.
        name_date: Add lines for a name and a date to each page of puzzles.
        kdp: Meet the rules for an Amazon KDP paperback.
        blank_backs: Leave the back of each page of puzzles blank.
        font: The path of a TrueType font for all the text.
        maze_label, start_label, finish_label, answers_label, name_label, date_label: Other
            words for "Maze", "Start" and so on.

    Returns:
        The seed, the number of pages, and the puzzles.

    Raises:
        InputError: The choices cannot be met, as when passages would be too narrow for a pencil.
        WriteError: A file cannot be written.

    >>> import io
    >>> make_book(io.BytesIO(), count=4, hardest=3, seed=1).pages
    6
    """
    recipe = call(BookRecipe, locals())
    from mizmaze.book.writing import write_book  # A browser fetches fonts only for a book.

    targets = Targets(file, answers_file, cover, export)
    return write_book(recipe, targets, pages, exclude, progress, column)
