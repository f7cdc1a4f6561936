"""A paperback's cover in one piece: the back, the spine and the front, with bleed round them."""

import dataclasses
from collections.abc import Sequence

import numpy as np

from mizmaze.book import ages, figures, kdp
from mizmaze.book.cover_art import cover_art
from mizmaze.book.emblem import WHITE, Colors, emblem
from mizmaze.book.geometry import SMALLEST_TYPE, PageGeometry
from mizmaze.book.matter import rounded_box
from mizmaze.book.puzzles import Puzzle
from mizmaze.book.recipe import BookRecipe
from mizmaze.book.themes import Story, Theme
from mizmaze.book.words import Text, Words, wrapped
from mizmaze.drawing import Layer, Lines, Point, Style
from mizmaze.drawing.heat import cell_outlines
from mizmaze.drawing.lines import circle
from mizmaze.drawing.signs import Signs
from mizmaze.drawing.style import rgb
from mizmaze.drawing.words import centered, text_layer
from mizmaze.errors import InputError, named
from mizmaze.formats.document import Box, Document
from mizmaze.outlines.lettering import fat_face
from mizmaze.outlines.shapes import is_file
from mizmaze.recipe.fields import check_seed

_RAYS = 14
_TITLE_SHARE, _BLURB_SHARE = 0.27, 0.42  # The most of the cover's height that each may take.


class Cover:
    """A paperback's cover. What does not fit is refused when it is made, before the work."""

    def __init__(
        self,
        recipe: BookRecipe,
        theme: Theme,
        geometry: PageGeometry,
        words: Words,
        story: Story | None,
    ) -> None:
        self._recipe, self._theme, self._words, self._story = recipe, theme, words, story
        self._pages = geometry.pages + geometry.pages % 2
        spine = self._pages * kdp.PAGE_THICKNESS[recipe.stock]
        self._back = Box(0, 0, geometry.width, geometry.height).moved(kdp.BLEED, kdp.BLEED)
        self._front = self._back.moved(geometry.width + spine, 0)
        self._whole = Box(0, 0, self._front.right + kdp.BLEED, self._front.bottom + kdp.BLEED)
        self._unit = min(geometry.width, geometry.height) / 20
        self._hero = str(story and story.start_picture)
        turn = [*theme.covers, self._hero].index(self._hero)
        self._ground = recipe.cover_color or theme.grounds[turn % len(theme.grounds)]
        self._dark = Style(wall_color="#0a0a1e", background=self._ground).tint(0.78)
        light = np.dot(rgb(self._ground), (0.3, 0.6, 0.1)) > 150
        self._ink, self._accent = (self._dark,) * 2 if light else (WHITE, theme.accent)
        self.document = Document(self._whole.width, self._whole.height)
        picture, self._bled = recipe.cover_picture, self._whole._replace(left=self._front.left)
        self._art = cover_art(picture, self._bled) if picture and is_file(picture) else None

        def lines(name: str, text: str, size: float, most: int = 3) -> list[Text]:
            width = self._safe(self._front).width
            return wrapped(name, text, words.bold, size * self._unit, width, most)

        self._small_title = lines("title", recipe.title, 1.3)
        self._title = self._large_title()
        self._subtitle = lines("subtitle", recipe.subtitle, 0.95)
        self._author = lines("author", recipe.author, 0.8, most=2)
        self._blurb = self._paragraphs(recipe.blurb or "")

    def draw(self, title_maze: Puzzle, puzzles: Sequence[Puzzle]) -> Document:
        """Return the PDF. The title maze stands on a front that has no hero and no picture."""
        self.document.paint([Layer("ground", self._ground, rounded_box(self._whole))])
        self._draw_front(title_maze, puzzles)
        self._draw_back(puzzles, [] if self._story or self._art else [title_maze])
        self._draw_spine()
        self.document.end_page()
        return self.document

    def _safe(self, face: Box) -> Box:
        return face.inset(*[max(kdp.SAFE + 6, 1.1 * self._unit)] * 4)

    def _large_title(self) -> list[Text]:
        """Return the title in as many lines, up to three, as make its type largest."""
        room, title, face = self._safe(self._front), self._recipe.title, self._words.bold
        width = room.width * (0.96 if self._recipe.font else 0.84)  # The fat face is wider.
        size = 4.2 * self._unit
        while title and size > self._small_title[0].size:
            lines = wrapped("title", title, face, size, width, most=len(title))
            if len(lines) <= 3 and 1.08 * len(lines) * lines[0].size <= _TITLE_SHARE * room.height:
                return lines
            size *= 0.95
        return self._small_title

    def _paragraphs(self, blurb: str) -> list[list[Text]]:
        """Return the blurb's paragraphs, in type that leaves room for the samples."""
        room, size = self._safe(self._back), max(0.66 * self._unit, SMALLEST_TYPE)
        while size >= SMALLEST_TYPE:
            set_out = [
                wrapped("blurb", each, self._words.plain, size, room.width, most=len(each))
                for each in blurb.splitlines()
            ]
            if sum(1.25 * len(each) + 0.6 for each in set_out) * size <= _BLURB_SHARE * room.height:
                return set_out
            size -= 0.25
        raise InputError(
            f"{named('blurb')} is too long for the back cover; shorten it, or use larger paper"
        )

    def _draw_front(self, title_maze: Puzzle, puzzles: Sequence[Puzzle]) -> None:
        room, unit, theme = self._safe(self._front), self._unit, self._theme
        self.document.paint([self._art] if self._art else [self._rays()] * theme.for_children)
        for line in self._title:
            self._lettering(line, (room.middle[0], room.top + 0.5 * line.size), theme.accent)
            room = room.inset(top=1.08 * line.size)
        room = self._banner(room.inset(top=0.5 * unit), self._subtitle)
        if height := sum(1.25 * line.size + 0.3 * unit for line in self._author):
            self._banner(room._replace(top=room.bottom - height), self._author)
        room = room.inset(top=0.3 * unit, bottom=height + 0.3 * unit)
        radius = min(2.3 * unit, room.height / 4)
        if self._story and not self._art:
            keyed = dict(zip("0123456789", theme.palette, strict=False))
            fills = [keyed.get(key, WHITE) for key in theme.covers.get(self._hero, "110")]
            route = theme.accent if theme.discreet else self._ground
            colors = Colors(self._dark, fills, theme.accent, route)
            seed, rings = check_seed(self._recipe.seed), 11 if theme.discreet else 6
            self.document.paint(emblem(self._story, room, colors, seed, rings))
        elif not self._art:
            self._card(title_maze, room.inset(bottom=1.7 * radius), bold=1.6)
        words, count = self._words.speech.words, len(puzzles)
        at = room.right - radius, room.bottom - radius
        self._badge(
            at, radius, [(f"{count}", 0.95), (words["mazes" if count > 1 else "maze"], 0.4)]
        )
        if span := self._recipe.ages or _ages_of(theme, puzzles):
            label = words["adults" if span == "adult" else "ages"].split()
            span = span.replace("-", "\u2013")
            lines = [(span, 0.75) if word == "{ages}" else (word, 0.42) for word in label]
            at = room.left + radius, room.top + radius if self._story and not self._art else at[1]
            self._badge(at, 0.85 * radius, lines)

    def _rays(self) -> Layer:
        """Return paler rays, from behind the hero to the edges of the front."""
        low, high = np.reshape(self._bled, (2, 2))
        middle = low + (high - low) * (0.5, 0.62)
        angles = (np.arange(_RAYS)[:, None] + np.linspace(0.25, 0.75, 24)) * 2 * np.pi / _RAYS
        ways = np.stack([np.sin(angles), np.cos(angles)], axis=-1)
        reach = (np.where(ways > 0, high - middle, middle - low) / (abs(ways) + 1e-9)).min(axis=-1)
        wedges = middle + np.pad(ways * reach[..., None], ((0, 0), (1, 0), (0, 0)))
        paler = Style(wall_color=WHITE, background=self._ground).tint(0.13)
        return Layer("rays", paler, Lines.of(wedges))

    def _lettering(self, line: Text, middle: Point, color: str) -> None:
        """Draw a line of the title in fat letters, with a dark edge and a shadow."""
        face = (not self._recipe.font and fat_face(line.text)) or line.face
        size = min(line.size, 0.97 * self._safe(self._front).width / face.width(line.text))
        letters = text_layer("title", color, face, [centered(face, line.text, middle, size)])
        edge = Layer("title", self._dark, letters.lines.closed(), 0.16 * size)
        self.document.paint([edge.placed(1, (0, 0.05 * size)), edge, letters])

    def _banner(self, room: Box, lines: list[Text]) -> Box:
        """Write lines on a dark band at the top of a room. Returns what is left of it."""
        if not lines:
            return room
        pad, spare = 0.15 * self._unit, (room.width - max(line.width for line in lines)) / 2
        left = room.inset(top=2 * pad + sum(1.25 * line.size for line in lines))
        band = room.inset(spare - 4 * pad, 0, spare - 4 * pad)._replace(bottom=left.top)
        self.document.paint([Layer("card", self._dark, rounded_box(band, 3 * pad))])
        self._head(room.inset(top=pad), lines, WHITE)
        return left

    def _badge(self, middle: Point, radius: float, lines: list[tuple[str, float]]) -> None:
        """Draw a disc with lines of text, each with its size as a share of the radius."""
        discs = (WHITE, radius), (self._theme.accent, 0.92 * radius)
        self.document.paint(Layer("badge", color, circle(middle, r)) for color, r in discs)
        face = self._words.bold
        set_out = [
            Text(text, face, max(radius * min(size, 1.4 / face.width(text)), kdp.SMALLEST_TYPE))
            for text, size in lines
        ]
        y = middle[1] - sum(line.size for line in set_out) / 2 - 0.05 * radius
        for line in set_out:
            self.document.write(
                *line, (middle[0] - line.width / 2, y + 0.86 * line.size), self._dark
            )
            y += line.size

    def _draw_back(self, puzzles: Sequence[Puzzle], on_front: list[Puzzle]) -> None:
        room, recipe, words = self._safe(self._back), self._recipe, self._words
        blurb, phrases = self._blurb, words.speech.words
        if recipe.blurb is None:
            mazes = f"{len(puzzles)} {phrases['mazes' if len(puzzles) > 1 else 'maze']}"
            usual = phrases["with_answers" if recipe.answers else "to_solve"].format(mazes=mazes)
            blurb = [wrapped("blurb", usual, words.bold, 0.75 * self._unit, room.width)]
        room = self._head(room, self._small_title, self._accent)
        for lines in blurb:
            room = self._head(room.inset(top=0.6 * lines[0].size), lines, self._ink)
        barcode_top = self._back.bottom - kdp.SAFE - kdp.BARCODE[1]
        room = room._replace(top=room.top + 0.8 * self._unit, bottom=barcode_top - self._unit / 2)
        samples = _samples(puzzles, 6 if room.height > 0.75 * room.width else 3)
        owed = [
            recipe.credit * bool(self._art),
            *(each.story.credit for each in on_front + samples),
        ]
        credits = "; ".join(dict.fromkeys(filter(None, owed)))
        beside = room._replace(top=barcode_top, right=room.right - kdp.BARCODE[0] - self._unit / 4)
        lines = wrapped("credit", credits, words.plain, SMALLEST_TYPE, beside.width, most=7)
        self._head(beside, lines, self._ink)
        rows, gap = 1 + (len(samples) > 3), self._unit / 2  # So that cards are upright, like pages.
        down = (room.height + gap) / rows
        first = room._replace(bottom=room.top + down - gap).divided(len(samples) // rows, gap)
        slots = (slot.moved(0, row * down) for row in range(rows) for slot in first)
        for puzzle, slot in zip(samples, slots, strict=True):
            spare = np.maximum((slot.width - 1.4 * slot.height, slot.height - 1.4 * slot.width), 0)
            self._card(puzzle, slot.inset(*np.tile(spare / 2, 2).tolist()))

    def _draw_spine(self) -> None:
        spine = self._back._replace(left=self._back.right, right=self._front.left)
        text = "   ·   ".join(filter(None, [self._recipe.title, self._recipe.author]))
        face, across, along = self._words.bold, spine.width - 2 * kdp.FOLD, 0.8 * spine.height
        size = min(across / 1.25, along / max(face.width(text), 1), 30)
        if self._pages >= kdp.PAGES_FOR_SPINE_TEXT and size >= kdp.SMALLEST_TYPE and text:
            line = centered(face, text, (0, -0.1 * size), size)
            layer = text_layer("spine", self._ink, face, [line])
            turned = dataclasses.replace(layer.lines, points=layer.lines.points[:, ::-1] * (-1, 1))
            self.document.paint([layer._replace(lines=turned, texts=()).placed(1, spine.middle)])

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
        style = Style(
            wall_color=self._dark, label_font=self._recipe.font, language=self._recipe.language
        )
        room = box.inset(*[side / 22] * 4)
        signs = Signs(side / 24, 0, side / (14 if self._theme.discreet else 8))
        layers, pitch, shift = figures.puzzle_figure(puzzle, room, style, signs, bold)
        floor = cell_outlines(puzzle.maze.grid, puzzle.maze.grid.cells())
        pale = Style(wall_color=self._theme.accent).tint(0.3)
        layers.insert(0, Layer("ground", pale, floor).placed(pitch, shift))
        card = Layer("card", WHITE, rounded_box(box, side / 16))
        self.document.paint([card, *(layer._replace(texts=()) for layer in layers)])


def _samples(puzzles: Sequence[Puzzle], most: int) -> list[Puzzle]:
    """Return a puzzle from each part of the book, as unlike those before it as can be."""

    def traits(puzzle: Puzzle) -> set[object]:
        grid = puzzle.maze.grid
        return {puzzle.shape, puzzle.look, grid.name, grid.ink is None, *puzzle.story[1:3]}

    count, seen, chosen = min(most, 4 if len(puzzles) == 5 else len(puzzles)), set[object](), []
    for part in range(count):
        among = puzzles[part * len(puzzles) // count : (part + 1) * len(puzzles) // count]
        chosen.append(min(among, key=lambda puzzle: len(traits(puzzle) & seen)))
        seen |= traits(chosen[-1])
    return chosen


def _ages_of(theme: Theme, puzzles: Sequence[Puzzle]) -> str:
    """Return the ages that a theme's puzzles suit, by their levels, or "" if there is no theme."""
    if not theme.for_children:
        return "adult" * theme.discreet
    # A hidden picture's long way measures as harder than it is, and by chance.
    levels = [each.level for each in [p for p in puzzles if not p.maze.reveals] or puzzles]
    suited = {age: ages.levels_for(str(age)) for age in range(ages.YOUNGEST, 13)}
    youngest = next((age for age in suited if suited[age][1] > min(levels)), 12)
    oldest = next((age for age in suited if age > youngest and suited[age][1] >= max(levels)), None)
    return f"{youngest}-{oldest}" if oldest else f"{youngest}+"
