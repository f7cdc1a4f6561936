"""Refuse an option that was given for a book and would change nothing in it."""

from collections.abc import Mapping, Sequence
from typing import Any

from mizmaze.book.listing import Entry
from mizmaze.book.page import Page
from mizmaze.book.recipe import BookRecipe
from mizmaze.errors import InputError, named
from mizmaze.outlines.shapes import is_file


def check_cover_options(given: Mapping[str, Any], recipe: BookRecipe) -> None:
    """Refuse the options of a cover, for a book that has none."""
    inside = {
        "stock": recipe.kdp,
        "cover_picture": recipe.title_page and not is_file(recipe.cover_picture),
    }
    for name in "blurb", "cover_color", *inside:
        if given.get(name) and not inside.get(name):
            raise InputError(
                f"{named(name)} is for the cover; give {named('cover')}, or leave {named(name)} out"
            )


def check_page_options(
    given: Mapping[str, Any], recipe: BookRecipe, entries: Sequence[Entry], pages: Sequence[Page]
) -> None:
    """Refuse the options that no page takes up."""

    def need(used: object, why: str, *names: str) -> None:
        for name in names:
            if given.get(name) and not used:
                raise InputError(f"{why}, or leave {named(name)} out")

    def unset(*keys: str) -> bool:
        """Whether a page that is not a saved maze leaves all those keys to the book."""
        listed = zip(entries or [Entry()] * len(pages), pages, strict=True)
        return any(
            not (page.saved or any(getattr(entry, key) for key in keys)) for entry, page in listed
        )

    def own(key: str) -> str:
        return f"every page has its own {key}; change it in the list"

    lines = f"there are no lines for a name and a date; give {named('name_date')}"
    need(recipe.name_date, lines, "name_label", "date_label")
    need(recipe.answers, "the answers are left out; keep them", "answers_label")
    saved = "every maze is a saved one, and stays as it is; add other pages"
    need(unset(), saved, "algorithm", "grids", "easiest", "hardest")
    need(unset("grid"), own("grid"), "grids")
    square = "a weave needs the square grid; choose another look"
    need(any(page.kind.grid in recipe.grids for page in pages), square, "grids")
    need(unset("level"), own("level"), "easiest", "hardest")
    climbs = unset("level", "text") or all(page.text or page.saved for page in pages)
    need(climbs, "among other puzzles text keeps one level; give it its own", "hardest")
    outlined = "every page has its own outline or text; list a page with neither"
    need(not entries or unset("outline", "text"), outlined, "shapes")
    need(not entries or any(entry.caption is None for entry in entries), own("caption"), "caption")
    need(not entries or not all(entry.look for entry in entries), own("look"), "looks")
    woven = "no page can be woven; choose another look"
    need(any(page.kind.look in recipe.looks for page in pages), woven, "looks")
    credited = "no page has a file of yours that lacks a credit; add one"
    art = recipe.cover_picture and is_file(recipe.cover_picture)
    need(art or any(page.story.credit == recipe.credit for page in pages), credited, "credit")
