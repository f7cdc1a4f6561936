"""A book's words, each set in a size at which it fits its place."""

from typing import NamedTuple

from mizmaze.book.geometry import SMALLEST_TYPE, PageGeometry
from mizmaze.book.recipe import BookRecipe
from mizmaze.book.themes import Story
from mizmaze.drawing.languages import language
from mizmaze.errors import InputError, named
from mizmaze.formats.typeface import Typeface
from mizmaze.maze import Maze
from mizmaze.runtime.fonts import font_bytes


class Text(NamedTuple):
    """One line of type."""

    text: str
    face: Typeface
    size: float

    @property
    def width(self) -> float:
        return self.face.width(self.text, self.size)


class Words:
    """A book's words, set before the puzzles are made so that unprintable text is refused."""

    def __init__(self, recipe: BookRecipe, count: int, geometry: PageGeometry) -> None:
        self.speech = language(recipe.language)
        self.plain = plain = Typeface(font_bytes(recipe.font))
        self.bold = bold = plain if recipe.font else Typeface(font_bytes(None, bold=True))
        page = geometry.body(1)
        slot, answer = geometry.puzzle_slots(1)[0], geometry.answer_slots(1)[0]

        def label(name: str, face: Typeface, size: float, width: float) -> Text:
            return _fitted(name, getattr(recipe, name), face, size, width)

        self._maze_label = recipe.maze_label
        widest = self._numbered(max("0123456789", key=bold.width) * len(str(count)))
        self._heading = _fitted("maze_label", widest, bold, geometry.heading_type, 0.6 * slot.width)
        self._answer = _fitted("maze_label", widest, bold, 0.6 * geometry.page_type, answer.width)
        self._width, self._caption_type = slot.width, geometry.caption_type
        for name in "start_label", "finish_label":
            label(name, bold, geometry.label_type, slot.width * SMALLEST_TYPE / geometry.label_type)
        if recipe.answers:
            self.answers = label("answers_label", bold, geometry.page_type, page.width)
        if recipe.name_date:
            self.name = label("name_label", plain, 0.65 * geometry.page_type, 0.3 * page.width)
            self.date = label("date_label", plain, 0.65 * geometry.page_type, 0.18 * page.width)
        if not recipe.title_page:
            if recipe.subtitle or recipe.author or recipe.copyright:
                raise InputError(
                    "a subtitle, author or copyright needs the title page; "
                    f"give {named('title_page')}, or leave them out"
                )
            self.running_title = label("title", bold, geometry.page_type, page.width)
            return
        size, width = min(page.width, page.height) / 10, 0.94 * page.width
        self.title = wrapped("title", recipe.title, bold, size, width)
        lesser = min(0.42 * size, 0.7 * self.title[0].size) if self.title else 0.42 * size
        self.subtitle = wrapped("subtitle", recipe.subtitle, plain, lesser, width)
        self.author = wrapped("author", recipe.author, plain, 0.9 * lesser, width)
        self.copyright = wrapped("copyright", recipe.copyright, plain, 10, 0.8 * width, most=8)

    def _numbered(self, number: int | str) -> str:
        label = self._maze_label
        return label.replace("#", str(number)) if "#" in label else f"{label} {number}".strip()

    def heading(self, number: int) -> Text:
        """Return what stands over a puzzle."""
        return self._heading._replace(text=self._numbered(number))

    def caption(self, story: Story) -> list[Text]:
        """Return what a puzzle asks for."""
        return self._lines("caption", story.caption, self._caption_type)

    def instruction(self, maze: Maze) -> list[Text]:
        """Return what to do with a maze's trail or hidden picture, if it has one."""
        return self._lines("instruction", self.speech.instruction(maze), 0.65 * self._heading.size)

    def _lines(self, name: str, text: str, size: float) -> list[Text]:
        """Return a text on one line, or on as few as leave its type large enough."""
        if self.plain.width(text, SMALLEST_TYPE) <= self._width:
            return [_fitted(name, text, self.plain, size, self._width)] if text else []
        return wrapped(name, text, self.plain, SMALLEST_TYPE, self._width)

    def credit(self, story: Story) -> Text:
        """Return what stands under it."""
        return _fitted("credit", story.credit, self.plain, SMALLEST_TYPE, self._width)

    def answer_heading(self, number: int) -> Text:
        """Return what stands over its answer."""
        return self._answer._replace(text=self._numbered(number))


def _fitted(name: str, text: str, face: Typeface, size: float, width: float) -> Text:
    fitting = width / max(face.width(text), 1e-9)
    if fitting < SMALLEST_TYPE:
        raise InputError(
            f"{named(name)} is too long for its place on the page; shorten it, or use larger paper"
        )
    return Text(text, face, min(max(size, SMALLEST_TYPE), fitting))


def wrapped(
    name: str, text: str, face: Typeface, size: float, width: float, most: int = 3
) -> list[Text]:
    """Return up to so many lines of about equal length, broken at spaces."""

    def lines_within(ems: float) -> list[str]:
        lines: list[str] = []
        for word in filter(None, text.split(" ")):
            if lines and face.width(joined := f"{lines[-1]} {word}") <= ems:
                lines[-1] = joined
            else:
                lines.append(word)
        return lines

    ems = width / size
    while len(lines := lines_within(ems)) > most:
        ems *= 1.05
    while len(lines) > 1 and ems > 1 and len(shorter := lines_within(ems)) == len(lines):
        lines, ems = shorter, 0.95 * ems
    longest = _fitted(name, max(lines, key=face.width, default=""), face, size, width)
    return [longest._replace(text=line) for line in lines]
