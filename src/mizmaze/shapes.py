"""The built-in shapes, each a closed line with y running down."""

import functools
from collections.abc import Callable

import numpy as np

from mizmaze.kernels.cells import Bools, Floats

_PIXELS = 800


def _turn(points: int) -> Floats:
    return np.linspace(0, 2 * np.pi, points, endpoint=False)


def _radial(radius: Floats | float, angle: Floats) -> Floats:
    return np.stack([radius * np.sin(angle), -radius * np.cos(angle)], axis=-1)


def _heart() -> Floats:
    """Two round lobes, with a cleft that is deep enough to show in a small maze."""
    lobe = _radial(0.6, np.linspace(-0.33, 0.74, 60) * np.pi) + np.array([0.62, -0.55])
    return np.concatenate([[(0, -0.62)], lobe, [(0, 1.02)], lobe[::-1] * (-1, 1)])


def _moon() -> Floats:
    outer = _radial(1, np.linspace(0.22, -1.22, 120) * np.pi)
    rise, reach = -outer[0, 1], outer[0, 0]
    bite = np.linspace(-np.pi, 0, 80)
    return np.concatenate([outer, _radial(rise, bite) + np.array([reach, 0])])


SHAPES: dict[str, Callable[[], Floats]] = {
    "circle": lambda: _radial(1, _turn(180)),
    "heart": _heart,
    "star": lambda: _radial(np.tile([1, 0.5], 5), _turn(10)),
    "diamond": lambda: _radial(1, _turn(4)),
    "triangle": lambda: _radial(1, _turn(3)),
    "hexagon": lambda: _radial(1, _turn(6) + np.pi / 6),
    "flower": lambda: _radial(0.62 + 0.38 * np.abs(np.cos(3 * _turn(360))) ** 0.7, _turn(360)),
    "moon": _moon,
}


@functools.cache
def shape_stencil(name: str) -> Bools:
    """The stencil of a built-in shape, cropped to it."""
    from PIL import Image, ImageDraw

    points = SHAPES[name]()
    points = (points - points.min(axis=0)) / np.ptp(points, axis=0).max() * (_PIXELS - 1)
    image = Image.new("1", (_PIXELS, _PIXELS))
    ImageDraw.Draw(image).polygon(points.round().ravel().tolist(), fill=1)
    stencil = np.asarray(image.convert("L")) > 0
    stencil = stencil[stencil.any(axis=1)][:, stencil.any(axis=0)]
    for axis in 0, 1:  # Rounding to pixels must not tip a cell one way on one side only.
        if np.mean(stencil == np.flip(stencil, axis)) > 0.98:
            stencil = stencil | np.flip(stencil, axis)
    stencil.flags.writeable = False
    return stencil
