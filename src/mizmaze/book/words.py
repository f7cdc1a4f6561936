"""A book's words, each set in a size at which it fits its place."""

from typing import NamedTuple

from mizmaze.book.layout import SMALLEST_TYPE, Layout
from mizmaze.book.order import Order
from mizmaze.errors import InputError
from mizmaze.fonts import font_bytes
from mizmaze.formats.typeface import Typeface


class Text(NamedTuple):
    """One line of type."""

    text: str
    face: Typeface
    size: float

    @property
    def width(self) -> float:
        return self.face.width(self.text, self.size)


class Words:
    """Made before the puzzles, so that text which cannot be printed is refused at once."""

    def __init__(self, order: Order, layout: Layout) -> None:
        self.plain = plain = Typeface(font_bytes(order.font), "plain")
        bold = plain if order.font else Typeface(font_bytes(None, bold=True), "bold")
        page = layout.body(1)
        slot, answer = layout.puzzle_slots(1)[0], layout.answer_slots(1)[0]

        def label(name: str, face: Typeface, size: float, width: float) -> Text:
            return _fitted(name, getattr(order, name), face, size, width)

        self._maze_label = order.maze_label
        widest = self._numbered(max("0123456789", key=bold.width) * len(str(order.count)))
        self._heading = _fitted("maze_label", widest, bold, layout.heading_type, 0.6 * slot.width)
        self._caption = _fitted("maze_label", widest, bold, 0.6 * layout.page_type, answer.width)
        self.start = label("start_label", bold, layout.label_type, slot.width)
        self.finish = label("finish_label", bold, layout.label_type, slot.width)
        if order.answers:
            self.answers = label("answers_label", bold, layout.page_type, page.width)
        if order.name_date:
            self.name = label("name_label", plain, 0.65 * layout.page_type, 0.3 * page.width)
            self.date = label("date_label", plain, 0.65 * layout.page_type, 0.18 * page.width)
        if not order.title_page:
            if order.subtitle or order.author:
                raise InputError("a subtitle or author goes on the title page; keep that page")
            self.running_title = label("title", bold, layout.page_type, page.width)
            return
        size, width = min(page.width, page.height) / 10, 0.94 * page.width
        self.title = _wrapped("title", order.title, bold, size, width)
        lesser = min(0.42 * size, 0.7 * self.title[0].size) if self.title else 0.42 * size
        self.subtitle = _wrapped("subtitle", order.subtitle, plain, lesser, width)
        self.author = _wrapped("author", order.author, plain, 0.9 * lesser, width)

    def _numbered(self, number: int | str) -> str:
        label = self._maze_label
        return label.replace("#", str(number)) if "#" in label else f"{label} {number}".strip()

    def heading(self, number: int) -> Text:
        """What stands over a puzzle."""
        return self._heading._replace(text=self._numbered(number))

    def caption(self, number: int) -> Text:
        """What stands over its answer."""
        return self._caption._replace(text=self._numbered(number))


def _fitted(name: str, text: str, face: Typeface, size: float, width: float) -> Text:
    fitting = width / max(face.width(text), 1e-9)
    if fitting < SMALLEST_TYPE:
        raise InputError(
            f"the {name.replace('_', ' ')} is too long for its place on the page; "
            "shorten it, or use larger paper"
        )
    return Text(text, face, min(max(size, SMALLEST_TYPE), fitting))


def _wrapped(name: str, text: str, face: Typeface, size: float, width: float) -> list[Text]:
    """Up to three lines of about equal length, broken at spaces."""

    def lines_within(ems: float) -> list[str]:
        lines: list[str] = []
        for word in filter(None, text.split(" ")):
            if lines and face.width(joined := f"{lines[-1]} {word}") <= ems:
                lines[-1] = joined
            else:
                lines.append(word)
        return lines

    ems = width / size
    while len(lines := lines_within(ems)) > 3:
        ems *= 1.05
    while len(lines) > 1 and ems > 1 and len(shorter := lines_within(ems)) == len(lines):
        lines, ems = shorter, 0.95 * ems
    longest = _fitted(name, max(lines, key=face.width, default=""), face, size, width)
    return [longest._replace(text=line) for line in lines]
