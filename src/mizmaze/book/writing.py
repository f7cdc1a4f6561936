"""Put a book together: check what is asked, make the puzzles, and write each part."""

import bisect
import contextlib
import logging
import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from mizmaze.book import export as exports
from mizmaze.book import listing
from mizmaze.book.cover import Cover
from mizmaze.book.emblem import story_of
from mizmaze.book.geometry import Extras, PageGeometry
from mizmaze.book.outputs import Book, Target, Targets
from mizmaze.book.page import SCENERY, is_saved_maze, saved_maze
from mizmaze.book.page_contents import listed_pages, planned_pages
from mizmaze.book.pages import Pages
from mizmaze.book.puzzles import Maker
from mizmaze.book.recipe import USUAL_COUNT, BookRecipe
from mizmaze.book.themes import NO_THEME, Story, Theme, cover_hero, retold, shuffled, themes
from mizmaze.book.title_maze import own_title_maze
from mizmaze.book.unused_options import check_cover_options, check_page_options
from mizmaze.book.words import Words
from mizmaze.drawing.paper import PAPERS
from mizmaze.errors import InputError, named
from mizmaze.formats.document import PREVIEWED, Document
from mizmaze.grids import estimates
from mizmaze.outlines.shapes import is_file
from mizmaze.recipe.fields import check_seed
from mizmaze.runtime import files, memory
from mizmaze.runtime.progress import Progress, quiet

_LOG = logging.getLogger("mizmaze")
_FIRST, _LATER = 24, 5  # The puzzles that a preview makes: for its pages, and for its cover.


def write_book(
    recipe: BookRecipe,
    targets: Targets,
    pages: listing.Pages | None = None,
    exclude: files.FilePath | Sequence[files.FilePath] = (),
    progress: Progress = quiet,
    column: str | int | None = None,
    tell: Callable[[str], object] = _LOG.warning,
) -> Book:
    """Write the book of a recipe, and of any list of pages."""
    given = recipe.given  # A list's own options may be meant for another run, with a cover say.
    entries, recipe, report = listing.listed(pages, recipe, column)
    entries = [_in_theme(entry, recipe) for entry in entries]
    if targets.cover is None and targets.export is None:
        check_cover_options(given, recipe)
    folders = [exclude] if isinstance(exclude, str | os.PathLike) else list(exclude)
    count = _count(recipe, entries)
    if targets.answers is not None and not recipe.answers:
        if "answers" in given:
            raise InputError(
                f"{named('answers_file')} and no answers do not go together; give only one"
            )
        recipe = recipe.replace(answers=True)  # Whatever the list says.
    listed = (each for entry in entries for each in entry.files)
    inputs = _paths([recipe.font, recipe.cover_picture, pages, *folders, *recipe.shapes, *listed])
    renew = targets.export is not None and exports.is_source(targets.export, pages)
    with files.protecting(*(each for each in inputs if is_file(each) or each in folders)):
        _check_paths(targets, renew)
    if targets.export is not None:
        with files.protecting(*folders, but=pages if renew else None):
            exports.check_folder(Path(targets.export), count)

    theme, story = _volume(recipe, exports.earlier_lists(folders))
    at_back = recipe.answers and targets.answers is None
    geometry = PageGeometry(recipe, count, at_back, _extras(recipe, theme, entries))
    room = geometry.maze_room(geometry.puzzle_slots(1)[0])
    planned = (
        listed_pages(entries, recipe, theme, room)
        if entries
        else planned_pages(recipe, theme, count, room)
    )
    check_page_options(given, recipe, entries, planned)
    words = Words(recipe, count, geometry)
    cover = targets.cover is not None and Cover(recipe, theme, geometry, words, story)
    sizes = [round(page.cells) for page in planned]
    needed = 2 * estimates.BAND + estimates.OBJECTS * sum(sizes) + estimates.LINE * max(sizes)
    memory.require(needed, "this book", "ask for fewer or easier")

    maker, puzzles = Maker(recipe, geometry, exports.excluded(folders)), []
    places, drawn = list(range(count)), count
    if targets.preview is not None:
        later = places[: _FIRST - 1 : -max(count // _LATER, 1)]
        places, drawn = places[:_FIRST] + later[::-1], PREVIEWED * recipe.per_page
    for place in places:
        page = planned[place]
        with listing.naming(entries[place].place) if entries else contextlib.nullcontext():
            words.caption(page.story), words.credit(page.story)  # Refuses any that is too long.
            puzzles.append(maker.puzzle(page, place))
        progress("making puzzles", len(puzzles), len(places))
    if not entries:
        puzzles.sort(key=lambda puzzle: puzzle.difficulty)
    # The next that was made stands in for any that was not, in the stars and on the cover.
    puzzles = [puzzles[bisect.bisect_left(places, place)] for place in range(count)]
    title_maze = own_title_maze(puzzles)

    with files.together():
        if targets.export is not None:  # First, since it may refuse and a pipe keeps no draft.
            with files.protecting(but=pages if renew else None):
                folder = Path(targets.export)
                exports.export(folder, puzzles, recipe, story, geometry, words, progress, renew)
        book = Pages(recipe, geometry, words, progress)
        answers = book if at_back else Pages(recipe, geometry, words, progress)
        if recipe.title_page:
            book.add_title(title_maze, story)
        if geometry.front_pages > 1:
            book.add_title_back(story, puzzles)
        book.add_puzzles(puzzles, drawn)
        if story and geometry.has_matter:
            book.add_certificate(story)
        if recipe.answers:
            answers.add_answers(puzzles[:drawn])
        book.add_blanks(geometry.pages)
        _write(targets.book, book.document)
        _write(targets.answers, answers.document)
        if cover:
            _write(targets.cover, cover.draw(title_maze, puzzles))
    if cover and targets.preview is not None:
        targets.preview.extend(cover.document.preview() + book.document.preview())
    for line in report:
        tell(line)
    return Book(check_seed(recipe.seed), geometry.pages, puzzles)


def _in_theme(entry: listing.Entry, recipe: BookRecipe) -> listing.Entry:
    """Return a page that has its own pictures, with the theme's scenery and language for them."""
    if not (recipe.theme and (entry.start_picture or entry.finish_picture)):
        return entry
    own = Story(entry.caption or "", entry.start_picture, entry.finish_picture)
    if entry.caption and "language" in recipe.given:  # An export lists the theme's captions too.
        entry = entry.replace(caption=retold(recipe.theme, own, recipe.language))
    if entry.scenery is None:
        told = story_of(themes()[recipe.theme], str(entry.start_picture))
        others = [each for each in told.scenery if each not in own.cast]
        entry = entry.replace(scenery=others[:SCENERY])
    return entry


def _volume(recipe: BookRecipe, earlier: list[listing.Listing]) -> tuple[Theme, Story | None]:
    """Return the theme with this volume's stories first, and its cover's story, if it has one."""

    def hero_of(book: BookRecipe, shown: Sequence[str | None] = ()) -> str | None:
        if book.cover_picture and not is_file(book.cover_picture):
            return str(book.cover_picture)
        theme = themes()[book.theme] if book.theme else NO_THEME
        return cover_hero(theme, check_seed(book.seed), () if book.cover_picture else shown)

    theme = themes(recipe.language)[recipe.theme] if recipe.theme else NO_THEME
    hero = hero_of(recipe, [hero_of(each.recipe) for each in earlier])
    pages = (entry for each in earlier for entry in each.entries)
    told = [(str(page.start_picture), str(page.finish_picture)) for page in pages]
    return shuffled(theme, check_seed(recipe.seed), told), story_of(theme, hero) if hero else None


def _count(recipe: BookRecipe, entries: list[listing.Entry]) -> int:
    if entries and recipe.count not in (None, len(entries)):
        listed = "1 page is" if len(entries) == 1 else f"{len(entries)} pages are"
        raise InputError(f"{listed} listed; leave {named('count')} out")
    all_saved = all(map(is_saved_maze, recipe.shapes))
    return len(entries) or recipe.count or all_saved * len(recipe.shapes) or USUAL_COUNT


def _extras(recipe: BookRecipe, theme: Theme, entries: list[listing.Entry]) -> Extras:
    """Return what the pages need room for. Single sheets of names lie on their side."""
    names = bool(entries) and not recipe.title_page and all(map(_is_text, entries))
    return Extras(
        pictures=bool(recipe.theme)
        or any(e.start_picture or e.finish_picture or e.scenery for e in entries),
        captions=bool(recipe.theme or recipe.caption) or any(entry.caption for entry in entries),
        credits=bool(recipe.credit) or any(entry.credit for entry in entries),
        discreet=theme.discreet,
        for_children=theme.for_children,
        turned=names
        and recipe.per_page == 1
        and not recipe.kdp
        and recipe.paper.strip().lower() in PAPERS,
    )


def _is_text(entry: listing.Entry) -> bool:
    """Return whether a page is of text, also where an export has saved its maze."""
    if entry.outline and is_saved_maze(entry.outline):
        with listing.naming(entry.place):
            return bool(saved_maze(entry.outline).recipe.get("text"))
    return bool(entry.text)


def _write(target: Target | None, document: Document) -> None:
    if target is not None:
        with files.replacing(target) as file:
            document.save(file)


def _paths(given: Iterable[object]) -> list[files.FilePath]:
    return [each for each in given if isinstance(each, str | os.PathLike)]


def _check_paths(targets: Targets, renew: bool) -> None:
    for path in (paths := _paths([targets.book, targets.answers, targets.cover])):
        if not os.fspath(path).lower().endswith(".pdf"):
            raise InputError(f"a book is a PDF; end the name {os.fspath(path)} with .pdf")
        files.check_writable(path)
    files.check_apart(paths)
    if targets.export and os.path.realpath(targets.export) in map(os.path.realpath, paths):
        raise InputError(f"{named('export')} is also a PDF's name; give each a name of its own")
    if targets.export is not None and not renew:
        files.check_writable(targets.export, folder=True)
