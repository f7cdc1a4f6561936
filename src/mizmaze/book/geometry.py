"""Where everything goes on a book's pages. Lengths are in points."""

import math
from typing import NamedTuple

from mizmaze.book import kdp
from mizmaze.book.recipe import ANSWERS_TO_A_PAGE, BookRecipe
from mizmaze.drawing.marks import ARROW_REACH
from mizmaze.drawing.paper import INCH, paper_size
from mizmaze.drawing.signs import Signs
from mizmaze.formats.document import Box

SMALLEST_TYPE = 8.0

_FOOT = 22.0  # Holds the page's number.
_CURVE = 0.25 * INCH  # Beyond KDP's least inside margin, since no pencil works in a page's curve.


class Extras(NamedTuple):
    """What a book's pages need room for, and whether they lie on their side."""

    pictures: bool = False
    captions: bool = False
    credits: bool = False
    discreet: bool = False  # Whether its pictures are small.
    turned: bool = False
    for_children: bool = False


class PageGeometry:
    """The margins and the slots of a book's pages, which depend on its page count."""

    def __init__(
        self, recipe: BookRecipe, count: int, answers_at_back: bool, extras: Extras
    ) -> None:
        self.width, self.height = paper_size(recipe.paper)[:: -1 if extras.turned else 1]
        self.per_page = recipe.per_page
        # Answers too few to fill their page are drawn larger.
        holding_all = [each for each in (1, 2, *ANSWERS_TO_A_PAGE.values()) if each >= count]
        self.answers_per_page = min([ANSWERS_TO_A_PAGE[recipe.per_page], *holding_all])
        # The owner's page is on the title's back, and a certificate follows the puzzles.
        self.has_matter = extras.for_children and recipe.title_page
        # In a bound book the title has a back, so that the first puzzle is on the right.
        backed = recipe.kdp or recipe.copyright or recipe.blank_backs or self.has_matter
        self.front_pages = recipe.title_page * (2 if backed else 1)
        drawn_on = math.ceil(count / self.per_page) + self.has_matter
        self.pages = self.front_pages + drawn_on * (1 + recipe.blank_backs)
        self.pages += answers_at_back * math.ceil(count / self.answers_per_page)

        short_side = min(self.width, self.height)
        self.outside = self.inside = min(max(0.07 * short_side, 0.375 * INCH), 0.6 * INCH)
        if recipe.kdp:
            self.pages += self.pages % 2
            kdp.check(recipe.paper, recipe.stock, self.pages, recipe.per_page)
            self.outside = min(self.outside, 0.5 * INCH)
            self.inside = kdp.inside_margin(self.pages) + _CURVE

        self.page_type = min(max(short_side / 34, 12), 30)  # For a heading over a whole page.
        self.title_band = 2 * self.page_type if recipe.title and not recipe.title_page else 0
        self.name_band = 2.2 * self.page_type if recipe.name_date else 0
        slot = self.puzzle_slots(1)[0]
        self.heading_type = min(max(math.sqrt(abs(slot.width * slot.height)) / 26, 10), 30)
        self.label_type = max(0.62 * self.heading_type, SMALLEST_TYPE)
        self.arrow = 1.5 * self.label_type
        share = 0.07 if extras.discreet else 0.125
        self.picture = extras.pictures * max(share * min(slot.width, slot.height), 28)
        self.caption_type = extras.captions * max(0.85 * self.heading_type, SMALLEST_TYPE)
        self.credit_band = extras.credits * 1.4 * SMALLEST_TYPE
        self.signs = Signs(self.arrow / ARROW_REACH, self.label_type, self.picture)

    def body(self, page: int) -> Box:
        """Return all that lies within a page's margins. Odd pages are on the right."""
        left, right = (self.inside, self.outside) if page % 2 else (self.outside, self.inside)
        return Box(0, 0, self.width, self.height).inset(left, self.outside, right, self.outside)

    def puzzle_slots(self, page: int) -> list[Box]:
        """Return the room for each puzzle on a page, with its heading and labels."""
        room = self.body(page).inset(top=self.title_band + self.name_band, bottom=_FOOT)
        return room.divided(self.per_page, gap=1.4 * self.page_type)

    def answer_slots(self, page: int) -> list[Box]:
        """Return the room for each answer on a page, with its heading."""
        room = self.body(page).inset(top=2 * self.page_type, bottom=_FOOT)
        return room.divided(self.answers_per_page, gap=0.9 * self.page_type)

    def figure_room(self, slot: Box) -> Box:
        """Return the part of a puzzle's slot that lies between its caption and its credit."""
        return slot.inset(
            top=1.6 * self.heading_type + 1.9 * self.caption_type, bottom=self.credit_band
        )

    def maze_room(self, slot: Box) -> Box:
        """Return the part of that which is sure to be left for the middles of its walls."""
        side = 0.6 * self.arrow + 3  # A slanting arrow at a corner sticks out that far.
        sign = 1.3 * self.arrow + 1.3 * self.label_type
        end = 8 + max(sign, 1.15 * self.picture)
        return self.figure_room(slot).inset(side, end, side, end)

    def text_room(self, slot: Box) -> Box:
        """Return the room for a maze of text, whose arrows and pictures are at its sides."""
        side, end = 2.4 * self.arrow + 3, 0.5 * self.arrow + 0.3 * self.picture
        return self.figure_room(slot).inset(side, end, side, end)
