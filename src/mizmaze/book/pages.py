"""A book's pages: the title, the puzzles and the answers."""

import math
from collections.abc import Callable, Iterator, Sequence

from mizmaze.book import figures, kdp
from mizmaze.book.emblem import WHITE, Colors, emblem
from mizmaze.book.figures import BLACK, PALE
from mizmaze.book.geometry import SMALLEST_TYPE, PageGeometry
from mizmaze.book.matter import Matter
from mizmaze.book.puzzles import STARS, Puzzle, stars_of
from mizmaze.book.recipe import BookRecipe
from mizmaze.book.themes import Story
from mizmaze.book.words import Text, Words
from mizmaze.drawing import Layer, Lines, marks
from mizmaze.drawing.paper import MM, THINNEST_LINE
from mizmaze.drawing.signs import Signs, bounds_of
from mizmaze.errors import InputError
from mizmaze.formats.document import Box, Document
from mizmaze.outlines.lettering import right_to_left
from mizmaze.recipe.fields import check_seed
from mizmaze.runtime.progress import Progress

_LEAST_PITCH = 2 * MM  # For a long name or a saved maze, whose size is not the book's to choose.


class Pages:
    """One PDF, built from the front. `number` is that of the page being drawn."""

    def __init__(
        self, recipe: BookRecipe, geometry: PageGeometry, words: Words, progress: Progress
    ) -> None:
        self.recipe, self.geometry, self.words, self.progress = recipe, geometry, words, progress
        self.document = Document(
            geometry.width, geometry.height, "" if recipe.kdp else recipe.title
        )
        self.style = figures.style_of(recipe)
        self.number = 1
        self.backwards = right_to_left(recipe.maze_label)  # If so, pages fill from the right.

    def add_title(self, title_maze: Puzzle, story: Story | None) -> None:
        """Add the title page, with the cover's story, or else a maze and any credit for it."""
        page, words = self.geometry.body(self.number), self.words
        x, top, bottom = page.middle[0], page.top + 0.07 * page.height, page.bottom
        for lines in words.title, words.subtitle:
            for line in lines:
                self._write(line, x, top + line.size)
                top += 1.22 * line.size
            top += 0.015 * page.height
        bottom -= 0.04 * page.height
        for line in reversed(words.author):
            self._write(line, x, bottom - 0.25 * line.size)
            bottom -= 1.22 * line.size
        side, gap = 0.09 * page.width, 0.06 * page.height
        room = Box(page.left, top, page.right, bottom).inset(side, gap, side, gap)
        if room.height > 0.25 * page.width and story:
            colors, seed = Colors(BLACK, [WHITE], WHITE, PALE), check_seed(self.recipe.seed)
            layers = emblem(story, room, colors, seed, 6 if self.geometry.has_matter else 11)
            self.document.paint(map(figures.printable, layers))
        elif room.height > 0.25 * page.width:
            signs = Signs(0.5 * gap, 0, 0.14 * min(room.width, room.height))
            layers = figures.puzzle_figure(title_maze, room, self.style, signs).layers
            self.document.paint([layer._replace(texts=()) for layer in layers])
            self._write(words.credit(title_maze.story), x, room.bottom + 0.6 * gap)
        self._turn(numbered=False)

    def add_title_back(self, story: Story | None, puzzles: Sequence[Puzzle]) -> None:
        """Add the page behind the title, with any copyright and, for children, the owner's name."""
        page = self.geometry.body(self.number)
        for line in reversed(self.words.copyright):
            self._write(line, page.middle[0], page.bottom - line.size)
            page = page.inset(bottom=1.5 * line.size)
        if story and self.geometry.has_matter:
            bridges = any(puzzle.maze.grid.has_crossings for puzzle in puzzles)
            Matter(self.document, self.words, story, page.inset(bottom=8)).owner(bridges)
        self._turn(numbered=False)

    def add_certificate(self, story: Story) -> None:
        """Add a certificate, and its back if that is to be blank."""
        page = self.geometry.body(self.number)
        Matter(self.document, self.words, story, page).certificate(self.recipe.date_label)
        self.add_blanks(self.number + self.recipe.blank_backs)

    def add_blanks(self, last: int) -> None:
        """Add blank pages, up to the one with that number."""
        while self.number <= last:
            self._turn(numbered=False)

    def add_puzzles(self, puzzles: Sequence[Puzzle], most: int | None = None) -> None:
        """Add the puzzles' pages, or only those of the first `most`."""
        task, shown, stars = "drawing puzzles", puzzles[:most], stars_of(puzzles)
        slots, backs = self.geometry.puzzle_slots, self.recipe.blank_backs
        for place, slot in self._slots(task, len(shown), slots, self._puzzle_page_top, backs):
            self._puzzle(place + 1, shown[place], stars[place], slot)

    def add_answers(self, puzzles: Sequence[Puzzle]) -> None:
        """Add the answers' pages."""
        task, slots = "drawing answers", self.geometry.answer_slots
        for place, slot in self._slots(task, len(puzzles), slots, self._answer_page_top):
            self._answer(place + 1, puzzles[place], slot)

    def _slots(
        self,
        task: str,
        count: int,
        slots: Callable[[int], list[Box]],
        draw_top: Callable[[Box], None],
        blank_backs: bool = False,
    ) -> Iterator[tuple[int, Box]]:
        """Yield so many places, each with a slot to draw in, and turn the pages as they fill."""
        done = 0
        while done < count:
            page = self.geometry.body(self.number)
            draw_top(page)
            for slot in slots(self.number)[: count - done]:
                if self.backwards:
                    left = page.left + page.right - slot.right
                    slot = slot._replace(left=left, right=left + slot.width)
                yield done, slot
                done += 1
                self.progress(task, done, count)
            self._turn(numbered=True)
            if blank_backs:
                self._turn(numbered=False)

    def _puzzle_page_top(self, page: Box) -> None:
        geometry, words = self.geometry, self.words
        if geometry.title_band:
            self._write(words.running_title, page.middle[0], page.top + geometry.page_type)
        if geometry.name_band:
            y = page.top + geometry.title_band + 1.2 * geometry.page_type
            first, last = page.left, page.right
            if backwards := right_to_left(words.name.text):
                first, last = last, first
            for label, begin, end in (words.name, 0, 0.62), (words.date, 0.66, 1):
                x, stop = (first + (last - first) * share for share in (begin, end))
                self._write(label, x, y, align=backwards)
                x += (label.width + 0.5 * label.size) * (-1 if backwards else 1)
                self._rule(x, stop, y + 1, BLACK)

    def _puzzle(self, number: int, puzzle: Puzzle, earned: int, slot: Box) -> None:
        geometry, heading = self.geometry, self.words.heading(number)
        size, backwards = geometry.heading_type, self.backwards
        self._write(heading, slot.right if backwards else slot.left, slot.top + size, backwards)
        radius = 0.28 * size
        first = slot.left + 1.1 * radius if backwards else slot.right - (2.4 * STARS - 1.3) * radius
        stars = [
            marks.finish_mark((first + 2.4 * radius * star, slot.top + 0.68 * size), radius)
            for star in range(STARS)
        ][:: -1 if backwards else 1]
        for color, some in (BLACK, stars[:earned]), (PALE, stars[earned:]):
            self.document.paint([Layer("stars", color, Lines.joined(some))])
        self._rule(slot.left, slot.right, slot.top + 1.35 * size, PALE)

        room, caption = geometry.figure_room(slot), self.words.caption(puzzle.story)
        for line in caption[:1]:  # The first line has a band of its own.
            self._write(line, slot.middle[0], room.top - 0.8 * geometry.caption_type)
        for line in caption[1:] + self.words.instruction(puzzle.maze):
            self._write(line, slot.middle[0], room.top + 0.6 * line.size)
            room = room.inset(top=1.25 * line.size)
        self._write(self.words.credit(puzzle.story), slot.middle[0], slot.bottom - 2)
        layers, pitch, _ = figures.puzzle_figure(puzzle, room, self.style, geometry.signs)
        smallest = min((text.size for layer in layers for text in layer.texts), default=math.inf)
        if pitch < _LEAST_PITCH or (self.recipe.kdp and smallest < kdp.SMALLEST_TYPE):
            what = "cells" if pitch < _LEAST_PITCH else "labels"
            raise InputError(
                f"the {what} of puzzle {number} would be too small to print; use larger paper, "
                "fewer puzzles to a page, or a smaller maze"
            )
        self.document.paint(layers, face=self.words.bold)

    def _answer_page_top(self, page: Box) -> None:
        size = self.geometry.page_type
        self._write(self.words.answers, page.middle[0], page.top + size)
        self._rule(page.left, page.right, page.top + 1.45 * size, PALE)

    def _answer(self, number: int, puzzle: Puzzle, slot: Box) -> None:
        heading = self.words.answer_heading(number)
        room = slot.inset(top=1.9 * heading.size)
        layers = figures.answer_figure(puzzle, room, self.style, 0.4 * heading.size).layers
        self.document.paint(layers)
        top = max(float(bounds_of(layers)[0][1]) - 2, room.top)
        self._write(heading, slot.middle[0], top - 0.9 * heading.size)

    def _turn(self, numbered: bool) -> None:
        if numbered and self.geometry.pages > 1:
            page = self.geometry.body(self.number)
            size = max(self.geometry.page_type / 2, SMALLEST_TYPE)
            folio = Text(str(self.number), self.words.plain, size)
            self._write(folio, page.middle[0], page.bottom - 0.35 * size)
        self.document.end_page()
        self.number += 1

    def _write(self, line: Text, x: float, baseline: float, align: float = 0.5) -> None:
        """Write a line of text, of which the share `align` lies to the left of `x`."""
        if line.text:
            self.document.write(*line, (x - align * line.width, baseline))

    def _rule(self, begin: float, end: float, y: float, color: str) -> None:
        left, right = min(begin, end) + THINNEST_LINE, max(begin, end) - THINNEST_LINE
        self.document.paint(
            [Layer("rule", color, Lines.of([(left, y), (right, y)]), THINNEST_LINE)]
        )
