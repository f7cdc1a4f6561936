"""A book's pages: the title, the puzzles and the answers."""

from collections.abc import Callable, Sequence

from mizmaze.book import figures
from mizmaze.book.figures import BLACK, PALE
from mizmaze.book.layout import SMALLEST_TYPE, Layout
from mizmaze.book.order import Order
from mizmaze.book.puzzles import Puzzle
from mizmaze.book.words import Text, Words
from mizmaze.drawing import Layer, Line, marks
from mizmaze.drawing.paper import THINNEST_LINE
from mizmaze.formats.document import Box, Document
from mizmaze.formats.typeface import right_to_left
from mizmaze.maze import Maze
from mizmaze.progress import Progress

_STARS = 5


class Pages:
    """One PDF, built from the front. `number` is that of the page being drawn."""

    def __init__(self, order: Order, layout: Layout, words: Words, progress: Progress) -> None:
        self.order, self.layout, self.words, self.progress = order, layout, words, progress
        self.document = Document(layout.width, layout.height, "" if order.kdp else order.title)
        self.number = 1
        self.backwards = right_to_left(order.maze_label)  # If so, pages fill from the right.

    def add_title(self, emblem: Maze) -> None:
        """The title page, with a maze that is not among the puzzles."""
        page, words = self.layout.body(self.number), self.words
        x, top, bottom = page.middle[0], page.top + 0.07 * page.height, page.bottom
        for lines in words.title, words.subtitle:
            for line in lines:
                self._write(line, x, top + line.size, align=0.5)
                top += 1.22 * line.size
            top += 0.015 * page.height
        bottom -= 0.04 * page.height
        for line in reversed(words.author):
            self._write(line, x, bottom - 0.25 * line.size, align=0.5)
            bottom -= 1.22 * line.size
        side, gap = 0.09 * page.width, 0.06 * page.height
        room = Box(page.left, top, page.right, bottom).inset(side, gap, side, gap)
        if room.height > 0.25 * page.width:
            figures.draw_puzzle(self.document, emblem, room, 0.5 * gap)
        self._turn(numbered=False)

    def add_blanks(self, last: int) -> None:
        """Blank pages, up to the one with that number."""
        while self.number <= last:
            self._turn(numbered=False)

    def add_puzzles(self, puzzles: Sequence[Puzzle]) -> None:
        """The puzzles' pages."""
        slots = self.layout.puzzle_slots
        self._add("drawing puzzles", puzzles, slots, self._puzzle_page_top, self._puzzle)

    def add_answers(self, puzzles: Sequence[Puzzle]) -> None:
        """The answers' pages."""
        slots = self.layout.answer_slots
        self._add("drawing answers", puzzles, slots, self._answer_page_top, self._answer)

    def _add(
        self,
        task: str,
        puzzles: Sequence[Puzzle],
        slots: Callable[[int], list[Box]],
        draw_top: Callable[[Box], None],
        draw: Callable[[int, Puzzle, Box], None],
    ) -> None:
        done = 0
        while done < len(puzzles):
            page = self.layout.body(self.number)
            draw_top(page)
            for slot in slots(self.number)[: len(puzzles) - done]:
                if self.backwards:
                    left = page.left + page.right - slot.right
                    slot = slot._replace(left=left, right=left + slot.width)
                draw(done + 1, puzzles[done], slot)
                done += 1
                self.progress(task, done, len(puzzles))
            self._turn(numbered=True)

    def _puzzle_page_top(self, page: Box) -> None:
        layout, words = self.layout, self.words
        if layout.title_band:
            self._write(words.running_title, page.middle[0], page.top + layout.page_type, align=0.5)
        if layout.name_band:
            y = page.top + layout.title_band + 1.2 * layout.page_type
            first, last = page.left, page.right
            if backwards := right_to_left(words.name.text):
                first, last = last, first
            for label, begin, end in (words.name, 0, 0.62), (words.date, 0.66, 1):
                x, stop = (first + (last - first) * share for share in (begin, end))
                self._write(label, x, y, align=backwards)
                x += (label.width + 0.5 * label.size) * (-1 if backwards else 1)
                self._rule(x, stop, y + 1, BLACK)

    def _puzzle(self, number: int, puzzle: Puzzle, slot: Box) -> None:
        layout, heading = self.layout, self.words.heading(number)
        size, backwards = layout.heading_type, self.backwards
        self._write(heading, slot.right if backwards else slot.left, slot.top + size, backwards)
        radius = 0.28 * size
        first = (
            slot.left + 1.1 * radius if backwards else slot.right - (2.4 * _STARS - 1.3) * radius
        )
        stars = [
            marks.finish_mark((first + 2.4 * radius * star, slot.top + 0.68 * size), radius)
            for star in range(_STARS)
        ][:: -1 if backwards else 1]
        earned = min(max((puzzle.level + 1) // 2, 1), _STARS)
        self.document.paint(
            [Layer("stars", BLACK, stars[:earned]), Layer("stars", PALE, stars[earned:])]
        )
        self._rule(slot.left, slot.right, slot.top + 1.35 * size, PALE)

        above, below = figures.draw_puzzle(
            self.document, puzzle.maze, layout.maze_room(slot), layout.arrow
        )
        for label, (x, y), drop in (
            (self.words.start, above, -0.4),
            (self.words.finish, below, 1.05),
        ):
            left = min(max(x - label.width / 2, slot.left), slot.right - label.width)
            self._write(label, left, y + drop * label.size)

    def _answer_page_top(self, page: Box) -> None:
        size = self.layout.page_type
        self._write(self.words.answers, page.middle[0], page.top + size, align=0.5)
        self._rule(page.left, page.right, page.top + 1.45 * size, PALE)

    def _answer(self, number: int, puzzle: Puzzle, slot: Box) -> None:
        caption = self.words.caption(number)
        overshoot = 0.4 * caption.size
        room = slot.inset(top=1.5 * caption.size).inset(*[overshoot + 2] * 4)
        top = figures.draw_answer(self.document, puzzle.maze, room, overshoot)
        self._write(caption, slot.middle[0], slot.top + caption.size + top - room.top, align=0.5)

    def _turn(self, numbered: bool) -> None:
        if numbered and self.layout.pages > 1:
            page = self.layout.body(self.number)
            size = max(self.layout.page_type / 2, SMALLEST_TYPE)
            folio = Text(str(self.number), self.words.plain, size)
            self._write(folio, page.middle[0], page.bottom - 0.35 * size, align=0.5)
        self.document.end_page()
        self.number += 1

    def _write(self, line: Text, x: float, baseline: float, align: float = 0) -> None:
        """`align` is the share of the line that lies to the left of `x`."""
        if line.text:
            self.document.write(*line, (x - align * line.width, baseline))

    def _rule(self, begin: float, end: float, y: float, color: str) -> None:
        left, right = min(begin, end) + THINNEST_LINE, max(begin, end) - THINNEST_LINE
        self.document.paint([Layer("rule", color, [Line([(left, y), (right, y)])], THINNEST_LINE)])
