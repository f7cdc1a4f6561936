"""The one thing that drawings are made of: a line of straight and curved pieces."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

Point = tuple[float, float]


class Line(NamedTuple):
    """Each piece is straight, or the shorter arc of a circle whose radius is its bend.

    A positive bend turns clockwise on the page. A line with no bends is straight throughout.
    """

    points: Sequence[Point]
    bends: Sequence[float] = ()

    def pieces(self) -> Iterator[tuple[Point, Point, float]]:
        """Each piece's two ends and bend."""
        return zip(self.points, self.points[1:], self.bends or itertools.repeat(0.0), strict=False)

    def flattened(self, tolerance: float) -> Sequence[Point]:
        """Points whose straight joins stay within `tolerance` of the line."""
        if not any(self.bends):
            return self.points
        points = [self.points[0]]
        for begin, end, bend in self.pieces():
            if bend:
                (x, y), angle, sweep = arc(begin, end, bend)
                parts = math.ceil(abs(sweep) * math.sqrt(abs(bend) / (8 * tolerance)))
                angles = (angle + sweep * part / parts for part in range(1, parts))
                points += [
                    (x + abs(bend) * math.cos(a), y + abs(bend) * math.sin(a)) for a in angles
                ]
            points.append(end)
        return points


def arc(begin: Point, end: Point, bend: float) -> tuple[Point, float, float]:
    """A curved piece's centre, first angle and sweep, in radians clockwise from the x axis."""
    dx, dy = end[0] - begin[0], end[1] - begin[1]
    half = math.hypot(dx, dy) / 2
    sweep = math.copysign(2 * math.asin(min(half / abs(bend), 1)), bend)
    offset = bend * math.cos(sweep / 2) / (2 * half) if half else 0
    centre = begin[0] + dx / 2 - dy * offset, begin[1] + dy / 2 + dx * offset
    return centre, math.atan2(begin[1] - centre[1], begin[0] - centre[0]), sweep


def circle(centre: Point, radius: float) -> Line:
    """A closed circle."""
    x, y = centre
    points = [(x, y - radius), (x + radius, y), (x, y + radius), (x - radius, y), (x, y - radius)]
    return Line(points, [radius] * 4)
