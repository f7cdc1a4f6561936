"""A paperback's cover in one piece: the back, the spine and the front, with bleed round them."""

import dataclasses
import itertools
from collections.abc import Sequence

import numpy as np

from mizmaze.book import figures, kdp
from mizmaze.book.geometry import SMALLEST_TYPE, PageGeometry
from mizmaze.book.puzzles import Puzzle
from mizmaze.book.recipe import BookRecipe
from mizmaze.book.themes import Theme
from mizmaze.book.words import Text, Words, wrapped
from mizmaze.drawing import Layer, Lines, Style
from mizmaze.drawing.heat import cell_outlines
from mizmaze.drawing.signs import Signs, picture_layer
from mizmaze.drawing.style import rgb
from mizmaze.drawing.words import centered, text_layer
from mizmaze.formats.document import Box, Document

_WHITE = "#ffffff"
_PATTERN = 0.13  # The share of the type's color in the pictures that are strewn over the ground.


class Cover:
    """A paperback's cover. Words that do not fit are refused when it is made, before the work."""

    def __init__(
        self, recipe: BookRecipe, theme: Theme, geometry: PageGeometry, words: Words
    ) -> None:
        self._recipe, self._theme, self._words = recipe, theme, words
        self._pages = geometry.pages + geometry.pages % 2
        spine = self._pages * kdp.PAGE_THICKNESS[recipe.stock]
        self._back = Box(0, 0, geometry.width, geometry.height).moved(kdp.BLEED, kdp.BLEED)
        self._front = self._back.moved(geometry.width + spine, 0)
        self._whole = Box(0, 0, self._front.right + kdp.BLEED, self._front.bottom + kdp.BLEED)
        self._unit = min(geometry.width, geometry.height) / 20
        self._ground, self._accent = recipe.cover_color or theme.colors[0], theme.colors[1]
        light = np.dot(rgb(self._ground), (0.3, 0.6, 0.1)) > 150
        self._ink, self._accent = (Style.wall_color,) * 2 if light else (_WHITE, self._accent)
        self.document = Document(self._whole.width, self._whole.height)

        def lines(name: str, text: str, size: float, most: int = 3) -> list[Text]:
            width = self._safe(self._front).width
            return wrapped(name, text, words.bold, size * self._unit, width, most)

        self._title, self._small_title = (lines("title", recipe.title, size) for size in (2.6, 1.2))
        self._subtitle = lines("subtitle", recipe.subtitle, 0.85)
        self._author = lines("author", recipe.author, 0.8, most=2)
        self._blurb = lines("blurb", recipe.blurb or "", 0.65, most=6)

    def to_bytes(self, title_maze: Puzzle, puzzles: Sequence[Puzzle]) -> bytes:
        """Return the PDF, with the title maze on the front and some of the puzzles on the back."""
        self.document.paint([Layer("ground", self._ground, _outline(self._whole))])
        self._strew()
        self._draw_front(title_maze)
        samples = [puzzles[(len(puzzles) - 1) * step // 3] for step in range(4)]
        self._draw_back(samples[: 4 if len(puzzles) > 3 else 1], len(puzzles), title_maze)
        self._draw_spine()
        self.document.end_page()
        return self.document.to_bytes()

    def _safe(self, face: Box) -> Box:
        return face.inset(*[max(kdp.SAFE + 6, 1.1 * self._unit)] * 4)

    def _strew(self) -> None:
        """Scatter the theme's pictures faintly over the front."""
        names = [each for story in self._theme.stories for each in story[1:3] if each]
        tint = Style(wall_color=self._ink, background=self._ground).tint(_PATTERN)
        step, front = self._front.width / 7, self._front
        places = itertools.product(range(int(front.height / step) + 1), range(7))
        for (row, column), name in zip(places, itertools.cycle(dict.fromkeys(names))):
            at = front.left + (column + 0.4 + row % 2 / 2) * step, front.top + (row + 0.3) * step
            self.document.paint([picture_layer(name, 0.62 * step, tint, tint).placed(1, at)])

    def _draw_front(self, title_maze: Puzzle) -> None:
        room = self._safe(self._front)
        room = self._head(self._head(room, self._title, self._ink), self._subtitle, self._accent)
        height = sum(1.25 * line.size for line in self._author)
        self._head(room._replace(top=room.bottom - height), self._author, self._ink)
        self._card(
            title_maze, room.inset(top=0.5 * self._unit, bottom=height + 0.4 * self._unit), bold=1.6
        )

    def _draw_back(self, samples: Sequence[Puzzle], count: int, title_maze: Puzzle) -> None:
        room, recipe, words = self._safe(self._back), self._recipe, self._words
        blurb = self._blurb
        if recipe.blurb is None:
            usual = (
                f"{count:,} maze{'s' * (count > 1)} to solve" + ", with answers" * recipe.answers
            )
            blurb = wrapped("blurb", usual, words.bold, 0.75 * self._unit, room.width)
        room = self._head(self._head(room, self._small_title, self._ink), blurb, self._accent)
        barcode_top = self._back.bottom - kdp.SAFE - kdp.BARCODE[1]
        credits = "; ".join(
            dict.fromkeys(each.story.credit for each in (title_maze, *samples) if each.story.credit)
        )
        beside = room._replace(top=barcode_top, right=room.right - kdp.BARCODE[0] - self._unit / 4)
        self._head(
            beside,
            wrapped("credit", credits, words.plain, SMALLEST_TYPE, beside.width, 7),
            self._ink,
        )
        room = room._replace(top=room.top + self._unit / 2, bottom=barcode_top - self._unit / 2)
        for puzzle, slot in zip(samples, room.divided(len(samples), self._unit / 2), strict=True):
            self._card(puzzle, slot)

    def _draw_spine(self) -> None:
        spine = self._back._replace(left=self._back.right, right=self._front.left)
        text, face = (
            "   ·   ".join(filter(None, [self._recipe.title, self._recipe.author])),
            self._words.bold,
        )
        size = min(
            (spine.width - 2 * kdp.FOLD) / 1.25, 0.8 * spine.height / max(face.width(text), 1), 30
        )
        if self._pages >= kdp.PAGES_FOR_SPINE_TEXT and size >= kdp.SMALLEST_TYPE and text:
            layer = text_layer(
                "spine", self._ink, face, [centered(face, text, (0, -0.1 * size), size)]
            )
            downward = dataclasses.replace(
                layer.lines, points=layer.lines.points[:, ::-1] * (-1, 1)
            )
            self.document.paint([layer._replace(lines=downward, texts=()).placed(1, spine.middle)])

    def _head(self, room: Box, lines: list[Text], color: str) -> Box:
        """Write lines at the top of a room. Returns what is left of it."""
        for line in lines:
            at = room.middle[0] - line.width / 2, room.top + 0.95 * line.size
            self.document.write(*line, at, color)
            room = room.inset(top=1.25 * line.size)
        return room

    def _card(self, puzzle: Puzzle, box: Box, bold: float = 1) -> None:
        """A puzzle in color, on white."""
        if (side := min(box.width, box.height)) < 2 * self._unit:
            return
        wall = self._ground if self._ink == _WHITE else self._ink
        style = Style(wall_color=wall, label_font=self._recipe.font)
        room, signs = box.inset(*[side / 22] * 4), Signs(side / 18, 0, side / 6.5)
        layers, pitch, shift = figures.puzzle_figure(puzzle, room, style, signs, bold)
        floor = cell_outlines(puzzle.maze.grid, puzzle.maze.grid.cells())
        pale = Style(wall_color=self._theme.colors[1]).tint(0.3)
        layers.insert(0, Layer("ground", pale, floor).placed(pitch, shift))
        card = Layer("card", _WHITE, _outline(box, side / 16))
        self.document.paint([card, *(layer._replace(texts=()) for layer in layers)])


def _outline(box: Box, radius: float = 0) -> Lines:
    """Return a rectangle with round corners."""
    left, top, right, bottom = box
    corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
    onward = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]) * radius
    points = np.stack([corners - np.roll(onward, 1, axis=0), corners + onward], axis=1)
    return Lines.of(points.reshape(-1, 2), [radius, 0, radius, 0, radius, 0, radius])
