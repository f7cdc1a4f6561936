"""Draw a route over the picture that its maze came from."""

import numpy as np
from PIL import Image

from mizmaze.drawing import Layer, Lines, Style
from mizmaze.drawing.marks import finish_mark, start_mark
from mizmaze.drawing.scene import Frame
from mizmaze.formats.raster import paint_layers
from mizmaze.readers.pictures.decode import flattened
from mizmaze.runtime.arrays import Floats

_SHAPED = 7  # The narrowest passage, in pixels, in which a disc and a star can be told apart.


def overlay(
    original: Image.Image, points: Floats, passage: float, curved: bool, style: Style
) -> Image.Image:
    """A copy of the picture, of the same size, with a line through `points` and its two ends."""
    image = flattened(original).convert("RGB")
    width = max(round(0.35 * passage), 1)
    if curved:
        points = _smoothed(points, int(passage / 4))
    else:
        turns = np.abs(np.diff(points, 2, axis=0)).max(axis=1, initial=0) > 1e-6
        points = np.floor(points[np.r_[True, turns, True][: len(points)]] - width / 2 + 0.5)
        points += width / 2
    line = [(x, y) for x, y in points.tolist()]
    layers = [Layer("solution", style.solution_color, Lines.of(line), width, not curved)]
    for color, mark, point in (
        (style.start_color, start_mark, line[0]),
        (style.finish_color, finish_mark, line[-1]),
    ):
        if passage >= _SHAPED:
            layers.append(Layer("end", color, mark(point, 0.42 * passage)))
        else:
            dot = Lines.of([point, point])
            layers.append(Layer("end", color, dot, max(passage - 2, width), True))
    paint_layers(image, Frame(image.width, image.height, 1, (0, 0), 0, 0), layers)
    return image


def _smoothed(points: Floats, reach: int) -> Floats:
    """A running mean, which takes out the pixels' stairs and is too short to reach a wall."""
    padded = np.pad(points, ((reach, reach), (0, 0)), "edge")
    means = np.lib.stride_tricks.sliding_window_view(padded, 2 * reach + 1, axis=0).mean(axis=2)
    return np.asarray(np.r_[points[:1], means[:: max(reach // 2, 1)], points[-1:]])
