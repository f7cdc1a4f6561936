"""Drawing: a maze as a scene of lines, with films of the work on it and areas for makers."""

from mizmaze.drawing.layer import Layer
from mizmaze.drawing.lines import Lines, Point
from mizmaze.drawing.style import Style

__all__ = ["Layer", "Lines", "Point", "Style"]
