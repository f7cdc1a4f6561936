"""The API for puzzle books."""

import io
import math

from mizmaze.book.outputs import Targets
from mizmaze.book.recipe import BookRecipe
from mizmaze.drawing.paper import INCH, paper_size
from mizmaze.runtime.progress import Progress, quiet
from mizmaze.web.api import limits
from mizmaze.web.api.replies import Reply, mark_of


def book(recipe: BookRecipe, progress: Progress = quiet) -> Reply:
    """Return what `mizmaze book` would write. The header X-Seed gives the seed."""
    # A book and its cover are asked for with the same parameters.
    inside = recipe.replace(
        blurb=None,
        cover_color=None,
        cover_picture=recipe.cover_picture if recipe.title_page else None,
        stock=recipe.stock if recipe.kdp else None,
    )
    seed = _write(inside, Targets(file := io.BytesIO()), progress)
    return _download("mazes", seed, file.getvalue())


def cover(recipe: BookRecipe, progress: Progress = quiet) -> Reply:
    """Return the cover of the book with the same parameters."""
    seed = _write(recipe, Targets(None, cover=(file := io.BytesIO())), progress)
    return _download("cover", seed, file.getvalue())


def preview(recipe: BookRecipe, progress: Progress = quiet) -> list[str]:
    """Return the book's cover and its first pages, as SVG."""
    pages: list[str] = []
    _write(recipe, Targets(None, cover=io.BytesIO(), preview=pages), progress)
    return pages


def _download(name: str, seed: int, data: bytes) -> Reply:
    name = f"{name}-{seed}-{mark_of(data)}.pdf"
    return Reply.file(data, "application/pdf", name, seed, keep=True)


def _write(recipe: BookRecipe, targets: Targets, progress: Progress) -> int:
    """Write a book that is within the limits, and return its seed."""
    from mizmaze.book.writing import write_book  # A browser fetches its packages now.

    limits.check("the number of puzzles", recipe.count or 0, limits.BOOK_PUZZLES)
    inches = math.ceil(max(paper_size(recipe.paper)) / INCH)
    limits.check("the paper's longer side, in inches,", inches, limits.PAPER_INCHES)
    return write_book(recipe, targets, progress=progress).seed
