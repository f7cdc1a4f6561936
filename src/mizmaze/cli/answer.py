"""A path as the commands print it, without its text ever being whole in memory."""

import sys
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from mizmaze.cli.console import say
from mizmaze.grids import Position
from mizmaze.kernels.cells import Ints
from mizmaze.route import Route, is_far

_AT_ONCE = 65_536


class Answer(NamedTuple):
    """A path, in parts that are arrays of `(x, y)` counted from `origin`."""

    steps: int
    unit: str
    start: Position
    finish: Position
    parts: Iterable[Ints]
    origin: Position = (0, 0)

    @classmethod
    def of(cls, way: Route, unit: str = "cell") -> "Answer":
        """The answer that a route in memory gives."""
        parts = (way.points[first : first + _AT_ONCE] for first in range(0, len(way), _AT_ONCE))
        return cls(way.steps, unit, way[0], way[-1], parts, way.origin)

    def report(self, as_json: bool, no_path: bool = False) -> None:
        """Print it as JSON, or else as one line, which is a message unless it is all there is."""
        if as_json:
            self._print_json(no_path)
            return
        sys.stdout.flush()
        ends = "from {},{} to {},{}".format(*self.start, *self.finish)
        line = f"{self.steps:,} step{'s' * (self.steps != 1)} {ends}, in {self.unit}s"
        (print if no_path else say)(line)

    def _print_json(self, no_path: bool) -> None:
        form = '["%d", "%d"]' if is_far(self.start, self.steps) else "[%d, %d]"
        ends = f'"start": {form % self.start}, "finish": {form % self.finish}'
        sys.stdout.write(f'{{"steps": {self.steps}, "unit": "{self.unit}", {ends}')
        if not no_path:
            sys.stdout.write(', "path": [')
            self.print_path(form, ", ")
        print("}" if no_path else "]}")

    def print_path(self, form: str, between: str) -> None:
        """Print each position in that form."""
        for number, part in enumerate(self.parts):
            points = part + np.array(self.origin, object) if any(self.origin) else part
            text = between.join([form] * len(part)) % tuple(points.ravel().tolist())
            sys.stdout.write(between * (number > 0) + text)
