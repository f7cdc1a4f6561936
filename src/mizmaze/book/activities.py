"""Turn the planned pages of a theme into activities, each unlike the last few."""

import itertools
from collections import Counter
from collections.abc import Iterator

from mizmaze.book import ages
from mizmaze.book.page import Page
from mizmaze.book.puzzle_kinds import Kind
from mizmaze.book.recipe import BookRecipe
from mizmaze.book.themes import Theme
from mizmaze.carvers import ALGORITHMS
from mizmaze.formats.document import Box
from mizmaze.grids import GRIDS
from mizmaze.outlines.shapes import SHAPES
from mizmaze.recipe.levels import level_of

# A children's theme's activities, with the levels and the ages that each suits.
_SUITED = {
    "scene": (range(1, 7), range(3, 19)),
    "drawing": (range(4, 11), range(3, 19)),
    "trail": (range(3, 6), range(4, 11)),
    "contour": (range(5, 11), range(6, 19)),
    "weave": (range(5, 11), range(7, 19)),
    "hidden": (range(7, 11), range(6, 19)),
}
# Pages before or after its turn: no two drawings are alike, and hidden pictures all sort last.
_DELAY = {"drawing": -2, "hidden": 6}
_PLAIN_EVERY = 3  # In a discreet theme. Those pages have room for weaves, tubes and other grids.
_SHORTFALL = 0.6  # A drawing or a weave may have this share of the cells wanted, if no more fit.
_HIDDEN_SIDE = 16  # A picture that needs more blocks than this to be known takes too long to fill.


class Activities:
    """Gives each page the activity that has waited longest of those that suit it."""

    def __init__(self, recipe: BookRecipe, theme: Theme, room: Box) -> None:
        self._recipe, self._theme, self._room = recipe, theme, room
        self._oldest = ages.span_of(recipe.ages)[1] if recipe.ages else 10
        self._used, self._times = Counter[str](), Counter[str]()
        self._is_free = not (recipe.shapes or ALGORITHMS[recipe.algorithm].needs_rows)
        self._hidden = Counter[str]()

    def page(self, page: Page, place: int) -> Page:
        """Return a planned page, which has its story, as an activity."""
        if not (self._is_free and page.story.start_picture):
            return page
        if self._theme.discreet:
            plain = place % _PLAIN_EVERY == 1
            return page if plain else next(self._forms("drawing", page), page)
        level = min(max(round(level_of(page.cells)), 1), 10)
        suited = [
            name for name, (at, age) in _SUITED.items() if level in at and self._oldest in age
        ]
        for name in (*sorted(suited, key=self._used.__getitem__), "scene"):
            if found := next(self._forms(name, page), None):
                self._used[name] = place + 1 + _DELAY.get(name, 0)
                self._times[name] += 1
                self._hidden[found.options.get("reveal", "")] += 1
                return found
        return page

    def _forms(self, name: str, page: Page) -> Iterator[Page]:
        """Yield the page as that activity, if the room and the book's options allow it."""
        recipe, story, turn = self._recipe, page.story, self._times[name]
        usual = "hex" if turn % 4 == 3 and level_of(page.cells) > 2.5 else "square"
        grid = page.kind.grid if recipe.grids else usual
        plain = Kind(grid, GRIDS[grid].layout_class.shape)
        hero = story.outline or str(story.start_picture)
        if name == "scene":
            kind = plain
        elif name == "trail":
            count = 2 * round(level_of(page.cells))
            first, step = ((1, 1), (1, 1), (2, 2), (10, 10), (5, 5))[turn % 5 * (self._oldest > 6)]
            labels = "ABCDEFGHIJKL" if turn % 5 == 1 else itertools.count(first, step)
            page = page._replace(trail=",".join(map(str, itertools.islice(labels, count))))
            kind = plain if recipe.grids else Kind("square", "rectangle")
        elif name == "drawing" and grid != "polar":
            kind = Kind(grid, hero)
        elif name == "contour" and not recipe.grids and SHAPES[hero].least:
            page, kind = page._replace(options={"silhouette": True}), Kind(name, hero)
        elif name == "weave" and name in (recipe.looks or [name]):
            kind = Kind(grid if recipe.grids else "square", "rectangle", "weave")
            if not kind.layout_class.square_corners:
                return
        elif name == "hidden" and (picture := self._to_hide(page)):
            page, kind = page._replace(options={"reveal": picture}), Kind("square", "rectangle")
        else:
            return
        if tuple(recipe.looks) == ("weave",) and name in ("trail", "contour", "hidden"):
            return
        if kind.most(self._room) >= _SHORTFALL * page.cells:
            yield page._replace(kind=kind, may_change=True)

    def _to_hide(self, page: Page) -> str | None:
        """Return a picture of the theme that the page does not show, and that fits it if hidden."""
        recipe, story = self._recipe, page.story
        if recipe.algorithm != "puzzle" or "square" not in (recipe.grids or ["square"]):
            return None
        pitch = Kind("square", "rectangle").least_pitch
        most = min((min(self._room.width, self._room.height) / pitch - 8) / 2, _HIDDEN_SIDE)
        shown = story.start_picture, story.finish_picture, *story.scenery
        known = (str(each.start_picture) for each in self._theme.stories)
        fitting = [name for name in known if name not in shown and 0 < SHAPES[name].least <= most]
        return min(fitting, key=self._hidden.__getitem__, default=None)
