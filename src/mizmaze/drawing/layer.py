"""A layer of the scene."""

from typing import NamedTuple

from mizmaze.drawing.lines import Lines, Point
from mizmaze.runtime.arrays import Bytes


class Text(NamedTuple):
    """A line of text, whose baseline begins at x and y."""

    text: str
    x: float
    y: float
    size: float
    width: float


class Layer(NamedTuple):
    """Lines of one color: stroked if there is a width, and otherwise filled."""

    role: str  # Such as "walls", "solution" or "start".
    color: str
    lines: Lines
    width: float | None = None
    square: bool = False  # Whether strokes have square ends and corners, and not round ones.
    holes: bool = False  # Whether lines that run counterclockwise are holes in the others.
    texts: tuple[Text, ...] = ()  # What the lines spell, for a format that can keep it as text.
    image: Bytes | None = None  # RGBA, RGB or gray pixels, shown in place of their frame of lines.

    def placed(self, scale: float, shift: Point) -> "Layer":
        """Return the layer with each point at `point * scale + shift`."""
        texts = tuple(
            Text(text, x * scale + shift[0], y * scale + shift[1], size * scale, width * scale)
            for text, x, y, size, width in self.texts
        )
        width = self.width and self.width * scale
        return self._replace(lines=self.lines.placed(scale, shift), width=width, texts=texts)
