"""The pages before and after a children's book's puzzles: its owner's, and a certificate."""

import itertools

import numpy as np

from mizmaze.book.emblem import WHITE, colored
from mizmaze.book.figures import BLACK, GRAY, PALE
from mizmaze.book.geometry import SMALLEST_TYPE
from mizmaze.book.themes import Story
from mizmaze.book.words import Words, wrapped
from mizmaze.drawing import Layer, Lines, marks
from mizmaze.drawing.paper import THINNEST_LINE
from mizmaze.formats.document import Box, Document


class Matter:
    """Draws such pages within a room. Places and sizes are in hundredths of its height."""

    def __init__(self, document: Document, words: Words, story: Story, room: Box) -> None:
        self._document, self._words, self._story, self._room = document, words, story, room
        self._unit, self._phrases = room.height / 100, words.speech.words

    def owner(self, bridges: bool) -> None:
        """Draw a line for the owner's name, and the rules."""
        self._pictures([self._story.start_picture, self._story.finish_picture], 1, 20)
        self._frame(self._band(24, 48))
        self._text(self._phrases["owner"], self._band(28, 36, 0.06), 4.2, bold=True)
        self._rule(self._band(0, 44, 0.1))
        self._text(self._phrases["how_to_play"], self._band(53, 60), 4.2, bold=True)
        rules = ["rule_start", "rule_walls", "rule_stuck", *["rule_bridges"] * bridges]
        for place, rule in enumerate(rules):
            band = self._band(62 + 9.5 * place, 70 + 9.5 * place, 0.05)
            side = min(0.8 * band.height, 0.16 * band.width)
            self._document.paint(
                each.placed(side, (band.left + side / 2, band.middle[1])) for each in _sign(rule)
            )
            self._text(self._phrases[rule], band.inset(left=1.5 * side), 2.6, align=0)

    def certificate(self, date_label: str) -> None:
        """Draw a certificate, with lines for a name and a date."""
        room, unit = self._room, self._unit
        self._frame(room.inset(*[2] * 4))
        self._frame(room.inset(*[2 + 1.2 * unit] * 4), 0.15)
        self._text(self._phrases["certificate"], self._band(7, 19, 0.1), 9, bold=True)
        radius = min(3 * unit, room.width / 16)
        stars = (
            marks.finish_mark((room.middle[0] + 2.4 * radius * n, room.top + 24 * unit), radius)
            for n in range(-2, 3)
        )
        self._document.paint([Layer("stars", BLACK, Lines.joined(stars))])
        self._text(self._phrases["well_done"], self._band(29, 37, 0.1), 5, bold=True)
        self._rule(self._band(0, 47, 0.14))
        self._text(self._phrases["solved_all"], self._band(49, 57, 0.12), 2.8)
        self._pictures([self._story.start_picture, "trophy"], 59, 82)
        self._rule(self._band(0, 90, 0.3))
        self._text(date_label, self._band(91, 95, 0.1), 2.2)

    def _band(self, top: float, bottom: float, margin: float = 0) -> Box:
        room, unit = self._room, self._unit
        return room.inset(
            margin * room.width, top * unit, margin * room.width, (100 - bottom) * unit
        )

    def _text(
        self, text: str, box: Box, size: float, bold: bool = False, align: float = 0.5
    ) -> None:
        face = self._words.bold if bold else self._words.plain
        size = max(size * self._unit, SMALLEST_TYPE)
        lines = wrapped("font", text, face, size, box.width, 1 if bold else 2)
        for place, line in enumerate(lines):
            y = box.middle[1] + (1.25 * (place - (len(lines) - 1) / 2) + 0.35) * line.size
            self._document.write(*line, (box.left + align * (box.width - line.width), y))

    def _pictures(self, names: list[object], top: float, bottom: float) -> None:
        shown, band = [str(name) for name in names if name], self._band(top, bottom, 0.14)
        step = band.width / len(shown)
        for place, name in enumerate(shown):
            box = band.inset(left=(place + 0.06) * step, right=(len(shown) - place - 0.94) * step)
            self._document.paint(colored(name, box, BLACK, [WHITE])[1:])

    def _rule(self, box: Box) -> None:
        line = Lines.of([(box.left, box.bottom), (box.right, box.bottom)])
        self._document.paint([Layer("rule", BLACK, line, THINNEST_LINE)])

    def _frame(self, box: Box, width: float = 0.4) -> None:
        width = max(width * self._unit, THINNEST_LINE)
        frame = rounded_box(box.inset(*[width / 2] * 4), 2.5 * self._unit).closed()
        self._document.paint([Layer("frame", BLACK, frame, width)])


def _sign(rule: str) -> list[Layer]:
    """Return the small picture that stands before a rule, in a unit square about the origin."""
    if rule == "rule_start":
        return [Layer("key", BLACK, marks.start_mark((0, 0), 0.4))]
    if rule == "rule_walls":
        return [Layer("key", BLACK, marks.finish_mark((0, 0), 0.45))]
    if rule == "rule_stuck":
        walls = Lines.of([(-0.45, -0.4), (0.45, -0.4), (0.45, 0.4), (-0.45, 0.4)])
        way = Lines.of([(-0.45, -0.15), (0.05, -0.15), (0.05, 0.15), (-0.45, 0.15)], [0, 0.15, 0])
        return [Layer("solution", GRAY, way, 0.08), Layer("walls", BLACK, walls, 0.06)]
    rails = np.array([[(x, -0.45), (x, 0.45)] for x in (-0.18, 0.18)])
    under = [[(0.18 * x, y), (0.45 * x, y)] for x, y in itertools.product((-1, 1), (-0.18, 0.18))]
    return [
        Layer("walls", PALE, Lines.of(under), 0.06),
        Layer("walls", BLACK, Lines.of(rails), 0.06),
    ]


def rounded_box(box: Box, radius: float = 0) -> Lines:
    """Return a rectangle with round corners."""
    left, top, right, bottom = box
    corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
    onward = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]) * radius
    points = np.stack([corners - np.roll(onward, 1, axis=0), corners + onward], axis=1)
    return Lines.of(points.reshape(-1, 2), [radius, 0, radius, 0, radius, 0, radius])
