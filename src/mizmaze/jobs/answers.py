"""A path as a job gives it and a front end lists it, without its ever being whole as text."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from mizmaze.grids import Grid, Position
from mizmaze.maze.moves import Speller, spell, speller
from mizmaze.maze.route import Route
from mizmaze.runtime import memory
from mizmaze.runtime.arrays import Ints
from mizmaze.runtime.options import Option, Options

_AT_ONCE = 65_536

Json = Annotated[bool, Option("Print JSON.")]
NoPath = Annotated[bool, Option("Give only the ends and the steps.")]


@dataclass(frozen=True)
class Listing(Options):
    """How an answer is to be listed."""

    json: Json = False
    no_path: NoPath = False


@dataclass(frozen=True)
class Answer:
    """A path of any length. It yields its positions, and `np.array` gives them as rows."""

    steps: int  # One fewer than the positions.
    unit: str  # "cell", "tile" or "pixel".
    start: Position
    finish: Position
    parts: Callable[[], Iterable[Ints]]  # Arrays of `(x, y)`, counted from `origin`.
    origin: Position = (0, 0)
    on_disk: bool = False  # Whether the positions are read from a file as they are needed.
    speller: Speller | None = spell  # None if its steps have no letters.
    drawn_size: tuple[int, int] | None = None  # Of the PDF or SVG whose pixels it counts in.

    @classmethod
    def of(
        cls,
        route: Route,
        unit: str = "cell",
        grid: Grid | None = None,
        drawn_size: tuple[int, int] | None = None,
    ) -> "Answer":
        """The answer that a route in memory gives. With no grid, it is through plain squares."""
        parts = np.split(route.points, range(_AT_ONCE, len(route), _AT_ONCE))
        letters = None if unit == "pixel" else spell if grid is None else speller(grid)
        ends = route[0], route[-1]
        size = drawn_size if unit == "pixel" else None
        return cls(
            route.steps, unit, *ends, lambda: parts, route.origin, speller=letters, drawn_size=size
        )

    @property
    def moves(self) -> str | None:
        """A letter for each step, such as "EESW". None in pixels, with floors, or if not square."""
        return None if self.speller is None else "".join(self._letters(self.speller))

    def _letters(self, speller: Speller) -> Iterator[str]:
        last = np.empty((0, 2), int)
        for part in self.parts():
            yield speller(points := np.r_[last, part])
            last = points[-1:]

    def __iter__(self) -> Iterator[Position]:
        for part in self.parts():
            yield from Route(part, self.origin)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Ints:
        what = f"an array of {self.steps + 1:,} positions"
        memory.require(32 * self.steps, what, "iterate over the answer instead")
        return np.asarray(Route(np.concatenate([*self.parts()]), self.origin), dtype)

    def as_json(self, no_path: bool = False) -> Iterator[str]:
        """Yield the text of its JSON. Numbers that JavaScript could round are strings."""
        far = max(map(abs, self.start)) + self.steps >= 2**53
        form = "[{}]".format(", ".join(['"%d"' if far else "%d"] * len(self.start)))
        yield f'{{"steps": {self.steps}, "unit": "{self.unit}", '
        yield f'"start": {form % self.start}, "finish": {form % self.finish}'
        if self.drawn_size:
            yield f', "drawn_size": {list(self.drawn_size)}'
        if self.speller and not no_path:
            yield ', "moves": "'
            yield from self._letters(self.speller)
            yield '"'
        if not no_path:
            yield ', "path": ['
            yield from self.as_text(form, ", ")
        yield "}\n" if no_path else "]}\n"

    def as_text(self, form: str, between: str) -> Iterator[str]:
        """Yield each position in that form."""
        for number, part in enumerate(self.parts()):
            points = part + np.array(self.origin, object) if any(self.origin) else part
            text = between.join([form] * len(part)) % tuple(points.ravel().tolist())
            yield between * (number > 0) + text
