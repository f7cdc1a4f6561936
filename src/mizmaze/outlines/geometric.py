"""The shapes that geometry draws, each a closed line with y running down."""

from collections.abc import Callable

import numpy as np

from mizmaze.grids.curve import Curve
from mizmaze.runtime.arrays import Floats


def _turn(points: int) -> Floats:
    return np.linspace(0, 2 * np.pi, points, endpoint=False)


def _radial(radius: Floats | float, angle: Floats) -> Floats:
    return np.stack([radius * np.sin(angle), -radius * np.cos(angle)], axis=-1)


def _heart() -> Floats:
    """Return two round lobes, with a cleft that is deep enough to show in a small maze."""
    lobe = _radial(0.6, np.linspace(-0.27, 0.74, 60) * np.pi) + np.array([0.56, -0.55])
    return np.concatenate([[(0, -0.8)], lobe, [(0, 0.98)], lobe[::-1] * (-1, 1)])


def _moon() -> Floats:
    outer = _radial(1, np.linspace(0.22, -1.22, 120) * np.pi)
    rise, reach = -outer[0, 1], outer[0, 0]
    bite = _radial(1.04 * rise, np.linspace(-0.9, -0.1, 80) * np.pi)
    return np.concatenate([outer, bite + np.array([reach + 0.1, 0])])[::-1]


def _flower() -> Floats:
    return _radial(0.62 + 0.38 * np.sqrt(np.abs(np.cos(3 * _turn(360))).round(9)), _turn(360))


LINES: dict[str, Callable[[], Floats]] = {
    "circle": lambda: _radial(1, _turn(180)),
    "heart": _heart,
    "star": lambda: _radial(np.tile([1, 0.5], 5), _turn(10)),
    "diamond": lambda: _radial(1, _turn(4)),
    "triangle": lambda: _radial(1, _turn(3)),
    "hexagon": lambda: _radial(1, _turn(6) + np.pi / 6),
    "flower": _flower,
    "moon": _moon,
}


def curve(name: str) -> Curve:
    """Return a shape, rounded so that no machine's sines make it another."""
    return Curve.of([LINES[name]()]).rounded(6)
