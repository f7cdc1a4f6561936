"""Decide what each page holds, from the plan or a list: its maze, its look and its story."""

import functools
import itertools
import re
from collections import Counter
from collections.abc import Sequence

from mizmaze.book.activities import Activities
from mizmaze.book.ages import levels_for
from mizmaze.book.listing import Entry, naming
from mizmaze.book.page import SCENERY, Page, is_saved_maze, saved_maze
from mizmaze.book.plan import levels_swapped, plan
from mizmaze.book.puzzle_kinds import Kind
from mizmaze.book.recipe import BOOK_LOOKS, FULL, BookRecipe
from mizmaze.book.scenes import cells_with_clearings
from mizmaze.book.themes import Story, Theme, stories_for
from mizmaze.carvers import ALGORITHMS
from mizmaze.drawing.languages import language
from mizmaze.errors import InputError, named
from mizmaze.formats.document import Box
from mizmaze.grids import GRIDS
from mizmaze.make.design import with_design_checked
from mizmaze.outlines.shapes import is_file
from mizmaze.recipe import levels

_WEAVE_FROM = levels.cells_at(5.5)  # Unless weaves are asked for by name.
_WEAVE_SHORTFALL = 0.7  # A weave needs larger cells, and is harder than its count of them.
_HIDDEN_FROM = levels.cells_at(7)
_PATHS_UP_TO = levels.cells_at(2.5)  # The youngest follow a path better than a gap between walls.
_TEXT_LEVEL = levels.WORDS["easy"]


def planned_pages(recipe: BookRecipe, theme: Theme, count: int, room: Box) -> list[Page]:
    """Return the saved mazes among its shapes, each once, and new puzzles for the other places."""
    saved = [Entry(outline=each, place=each) for each in recipe.shapes if is_saved_maze(each)]
    if len(saved) > count:
        raise InputError(f"there are {len(saved)} saved mazes; raise {named('count')}, or omit it")
    recipe = recipe.replace(shapes=[each for each in recipe.shapes if not is_saved_maze(each)])
    planned = plan(recipe, theme, count - len(saved), room) if count > len(saved) else []
    pages = [*(Page(kind, cells) for kind, cells in planned), *map(_saved_page, saved)]
    pages, activities = _with_stories(pages, theme), Activities(recipe, theme, room)
    pages[: len(planned)] = map(activities.page, pages, range(len(planned)))
    return list(map(_Styler(recipe, room).styled, pages, [Entry()] * len(planned) + saved))


def listed_pages(
    entries: Sequence[Entry], recipe: BookRecipe, theme: Theme, room: Box
) -> list[Page]:
    """A page for each entry. One that says nothing of its maze gets what the plan has there."""
    styler, pages = _Styler(recipe, room), []
    if any(is_saved_maze(each) for each in recipe.shapes):
        raise InputError(f"list a saved maze as a page's outline, and not in {named('shapes')}")
    if all(entry.text or is_saved_maze(entry.outline or "") for entry in entries):
        usual = [(Kind("square", "text"), cells) for cells in _text_cells(recipe, len(entries))]
    else:
        usual = plan(recipe, theme, len(entries), room)
    for place, entry in enumerate(entries):
        with naming(entry.place):
            pages.append(_page_of(entry, place, usual[place], recipe))
    activities = Activities(recipe, theme, room)
    for place, page in enumerate(_with_stories(pages, theme)):
        with naming((entry := entries[place]).place):
            page = page if entry.has_maze else activities.page(page, place)
            pages[place] = styler.styled(page, entry)
    return pages


def _with_stories(pages: Sequence[Page], theme: Theme) -> list[Page]:
    """Return the pages with a story each. A picture's page takes one of its own, if any is left."""
    stories, found = stories_for(theme, len(pages)), list[Page]()
    for page in pages:
        own = (each for each in (*stories, *theme.stories) if each.outline == page.kind.shape)
        story = next(
            (s for s in own if all(s.cast != each.story.cast for each in found)), stories[0]
        )
        stories.remove(story if story in stories else stories[-1])
        first = len(found) % max(len(story.scenery), 1)
        scenery = (story.scenery[first:] + story.scenery[:first])[: SCENERY * theme.for_children]
        found.append(page._replace(story=story._replace(scenery=scenery)))
    return found


def _filled(caption: str, story: Story, code: str) -> str:
    """Return the caption, with the names of the pictures in that language."""
    pictures = {"start": story.start_picture, "finish": story.finish_picture}
    for field in re.finditer(r"\{(\w*)\}", caption):
        if field[1] not in pictures:
            raise InputError(f"a caption may hold {{start}} and {{finish}}, but not {field[0]}")
        if not pictures[field[1]]:
            raise InputError(
                f"there is no picture for the caption's {field[0]} to name; give pictures or "
                f"{named('theme')}"
            )
    return language(code).filled(caption, pictures)


def _text_cells(recipe: BookRecipe, count: int) -> list[float]:
    """Return the cells that stand for each text's level: one for all, unless there is a hardest."""
    first, last = (
        levels.LEVELS if level == FULL else int(level or 0)
        for level in (recipe.easiest, recipe.hardest)
    )
    if last and first > last:
        raise levels_swapped(recipe)
    usual = round(sum(levels_for(recipe.ages)) / 2) if recipe.ages else _TEXT_LEVEL
    first = first or min(usual, last or usual)
    shares = [place / (count - 1) for place in range(count)] if count > 1 else [1]
    return [levels.cells_at(first + share * ((last or first) - first)) for share in shares]


def _page_of(entry: Entry, place: int, usual: tuple[Kind, float], recipe: BookRecipe) -> Page:
    if entry.outline and is_saved_maze(entry.outline):
        return _saved_page(entry)
    kind, cells = usual
    shape = entry.outline or (recipe.shapes[place % len(recipe.shapes)] if recipe.shapes else None)
    grid = _grid_for(entry, place, recipe, shape == "rectangle" and not entry.text)
    if entry.level:
        cells = levels.cells_at(levels.number_of(entry.level))
    elif entry.reveal or entry.reveal_text:
        cells = max(cells, _HIDDEN_FROM)
    elif entry.text and kind.shape != "text":  # Among other puzzles, it does not climb with them.
        cells = _text_cells(recipe, 2)[0]
    if entry.text:
        kind = Kind(grid, "text")
    elif entry.has_maze:
        kind = Kind(grid, shape or Kind(grid, "").layout_class.shape)
    cells = max(cells, kind.fewest)
    return Page(kind, cells, text=entry.text, trail=entry.trail, options=entry.maze_options)


def _grid_for(entry: Entry, place: int, recipe: BookRecipe, is_rectangle: bool) -> str:
    """Return a listed page's grid. Where it names none, the book's grids take turns."""
    asked = [entry.grid] if entry.grid else recipe.grids or ["square"]
    if entry.look == "weave" and not entry.grid:
        return "square"
    grids = [
        each for each in asked if not is_rectangle or GRIDS[each].layout_class.shape == "rectangle"
    ]
    if not grids:
        raise InputError(f"a {asked[0]} maze cannot be a rectangle; change its grid or its outline")
    return grids[place % len(grids)]


def _saved_page(entry: Entry) -> Page:
    if entry.trail or entry.level or entry.grid or entry.look == "weave" or entry.maze_options:
        raise InputError("a saved maze has its own trail, level, grid and weave; leave those out")
    maze = with_design_checked(saved_maze(str(entry.outline)))
    return Page(Kind(maze.grid.name, str(entry.outline)), maze.grid.count, saved=maze)


class _Styler:
    """Gives each page its words, and the look that has waited longest of those that suit it."""

    def __init__(self, recipe: BookRecipe, room: Box) -> None:
        self._recipe = recipe
        self._used, self._places = Counter[str | Kind](), itertools.count(1)
        self._most = functools.cache(lambda kind: kind.most(room))

    def styled(self, page: Page, entry: Entry) -> Page:
        """Return the page with those, where the entry does not give them."""
        look = entry.look or self._look(page)
        story = page.story if entry.scenery is None else page.story._replace(scenery=entry.scenery)
        page = page._replace(kind=page.kind._replace(look=look))
        self._used[look] = self._used[page.kind] = next(self._places)
        if entry.start_picture or entry.finish_picture:  # Then the theme's story is not told.
            story = Story("", entry.start_picture, entry.finish_picture, scenery=story.scenery)
        given = entry.caption, self._recipe.caption, story.caption
        caption = next(each for each in given if each is not None)
        caption = _filled(caption, story, self._recipe.language)
        borrows = entry.files or (not page.text and is_file(page.kind.shape))
        credit = self._recipe.credit * bool(borrows) if entry.credit is None else entry.credit
        return page._replace(story=story._replace(caption=caption, credit=credit))

    def _look(self, page: Page) -> str:
        if page.kind.look == "weave":
            return "weave"
        suited = [look for look in self._recipe.looks or BOOK_LOOKS if self._suits(page, look)]
        usual = next((look for look in self._recipe.looks if look != "weave"), "lines")

        def last_seen(look: str) -> tuple[int, int]:
            return self._used[page.kind._replace(look=look)], self._used[look]

        return min(suited, key=last_seen, default=usual)

    def _suits(self, page: Page, look: str) -> bool:
        kind, asked = page.kind._replace(look=look), bool(self._recipe.looks)
        if page.text or page.saved or page.options:  # Letters and pictures show best in lines.
            return look == "lines" or (asked and look != "weave")
        if look == "weave" and (page.trail or (not asked and (page.may_change or kind.is_drawn))):
            return False
        if page.is_scene and not asked and look != "weave":
            fits = cells_with_clearings(page.cells) <= self._most(kind)
            return page.cells > _PATHS_UP_TO if look == "rounded" else look == "tubes" and fits
        if look in ("lines", "rounded"):
            return True
        if look == "tubes":
            return asked or (kind.exact and page.cells <= self._most(kind))  # They blur a curve.
        possible = (
            kind.layout_class.square_corners and not ALGORITHMS[self._recipe.algorithm].needs_rows
        )
        roomy = page.cells >= _WEAVE_FROM and _WEAVE_SHORTFALL * page.cells <= self._most(kind)
        return possible and (asked or roomy)
