"""Turn the planned pages of a theme into activities, each unlike the last few."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from mizmaze.book import ages
from mizmaze.book.page import Page
from mizmaze.book.puzzle_kinds import Kind
from mizmaze.book.recipe import BookRecipe
from mizmaze.book.themes import Theme
from mizmaze.carvers import ALGORITHMS
from mizmaze.formats.document import Box
from mizmaze.grids import GRIDS, SquareGrid
from mizmaze.outlines.fit import lattice_for, scale_for
from mizmaze.outlines.shapes import SHAPES, drawing, silhouette
from mizmaze.recipe.levels import level_of

# A children's theme's activities, with the levels and the ages that each suits.
_SUITED = {
    "scene": (range(1, 7), range(3, 19)),
    "drawing": (range(5, 11), range(3, 19)),
    "trail": (range(3, 6), range(4, 11)),
    "contour": (range(5, 11), range(6, 19)),
    "weave": (range(5, 11), range(7, 19)),
    "hidden": (range(7, 11), range(6, 19)),
}
# Pages after its turn: plain outlines are much alike, and hidden pictures all sort last.
_DELAY = {"contour": 2, "hidden": 6}
_PLAIN_EVERY = 3  # In a discreet theme. Those pages have room for weaves, tubes and other grids.
_SHORTFALL = 0.6  # A drawing or a weave may have this share of the cells wanted, if no more fit.
_PLAIN_SIDE = 16  # A picture that needs more cells along its side has too fussy an outline.
_LABELED = 6  # For its numbers to be read, a trail needs room for so many times its cells.
_MARGINS = 8  # The cells beside a hidden picture.
_FLAT = 0.55  # A drawing that fills less of the room's height leaves the page half empty.
# The pictures that can be named from a coarse silhouette alone, by a model's judgment.
_TELLING = (
    "apple bell boat bone butterfly car carrot castle cat christmas-tree crescent dinosaur duck "
    "elephant lollipop palm-tree pear pickup pine rabbit rocket snowman sun swan teapot top-hat "
    "tractor train trophy whale"
)


class Activities:
    """Gives each page the activity that has waited longest of those that suit it."""

    def __init__(self, recipe: BookRecipe, theme: Theme, room: Box) -> None:
        self._recipe, self._theme, self._room = recipe, theme, room
        self._oldest = ages.span_of(recipe.ages)[1] if recipe.ages else 10
        self._used, self._times = Counter[str](), Counter[str]()
        self._is_free = not (recipe.shapes or ALGORITHMS[recipe.algorithm].needs_rows)
        self._side = min(room.width, room.height) / Kind("square", "rectangle").least_pitch
        self._shown = Counter[str]()  # How often each picture has been a maze, or hidden in one.

    def page(self, page: Page, place: int) -> Page:
        """Return a planned page, which has its story, as an activity."""
        if not (self._is_free and page.story.start_picture):
            return page
        suited = [
            name for name, (at, age) in _SUITED.items() if page.level in at and self._oldest in age
        ]
        names = [*sorted(suited, key=self._used.__getitem__), "scene"]
        if self._theme.discreet:
            names = ["drawing"] * (place % _PLAIN_EVERY != 1)
        for name in names:
            if found := self._as(name, page):
                self._used[name] = place + 1 + _DELAY.get(name, 0)
                self._times[name] += 1
                self._shown[found.options.get("reveal", found.kind.shape)] += 1
                return found
        return page

    def _as(self, name: str, page: Page) -> Page | None:
        """Return the page as that activity, if the room and the book's options allow it."""
        recipe, turn, level = self._recipe, self._times[name], level_of(page.cells)
        varies = self._theme.discreet or (name == "scene" and level > 2.5)
        usual = "hex" if varies and turn % 4 == 3 else "square"
        grid = page.kind.grid if recipe.grids else usual
        kind, options = Kind(grid, GRIDS[grid].layout_class.shape), dict[str, Any]()
        if tuple(recipe.looks) == ("weave",) and name in ("trail", "contour", "hidden"):
            return None
        if name == "trail":
            page = page._replace(trail=self._trail(turn * (level > 3.5), 2 * round(level)))
        elif name == "drawing":
            if not (tall := [*filter(self._is_tall, page.story.cast)]):
                return None
            kind = Kind(grid, min(tall, key=self._shown.__getitem__))
        elif name == "weave":
            if name not in (recipe.looks or [name]) or not GRIDS[grid].tiled:
                return None
            kind = kind._replace(look=name)
        elif name == "contour":
            if recipe.grids or not (picture := self._plainest(page.story.cast, 1)):
                return None
            kind, options = Kind(name, picture), self._rings(picture, page.cells)
        elif name == "hidden":
            unseen = {*_TELLING.split()} - {*page.story.cast, *page.story.scenery}
            cast = (each for story in self._theme.stories for each in story.cast if each in unseen)
            picture = self._plainest(cast, 2)
            if not picture or not GRIDS[grid].tiled or recipe.algorithm != "puzzle":
                return None
            options = {"reveal": picture}
        if kind.most(self._room) < (_LABELED if name == "trail" else _SHORTFALL) * page.cells:
            return None
        return page._replace(kind=kind, options=options, may_change=True)

    def _trail(self, turn: int, count: int) -> str:
        """Return a count in ones or, for those who can, in larger steps."""
        step = (1, 2, 1, 10, 5)[turn % 5] if self._oldest > 6 else 1
        return ",".join(map(str, range(step, step * count + 1, step)))

    def _is_tall(self, picture: str) -> bool:
        width, height = drawing(picture).size
        return bool(height / width * self._room.width >= _FLAT * self._room.height)

    def _plainest(self, pictures: Iterable[str], block: int) -> str | None:
        """Return the least used picture whose outline is plain, and fits in blocks so wide."""
        most = min((self._side - _MARGINS) / block, _PLAIN_SIDE)
        fitting = (name for name in pictures if 0 < SHAPES[name].least <= most)
        return min(fitting, key=self._shown.__getitem__, default=None)

    def _rings(self, picture: str, cells: float) -> dict[str, Any]:
        """Return the options of a contour maze. With its size given, its rings are found once."""
        curve = silhouette(picture)
        side = scale_for(SquareGrid, curve.area, cells) * curve.size.max()
        side = min(max(side, SHAPES[picture].least), self._side - _MARGINS / 2)
        lattice = lattice_for(SquareGrid, curve, side / curve.size.max())
        return {"silhouette": True, "size": (lattice.width, lattice.height)}
