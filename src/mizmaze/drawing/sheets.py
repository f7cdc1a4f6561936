"""A scene of several sheets, taken apart into a scene for each."""

import numpy as np

from mizmaze.drawing.layer import Layer
from mizmaze.drawing.lines import Lines
from mizmaze.grids import Grid
from mizmaze.runtime.arrays import Floats, Ints


def sheet_scenes(grid: Grid, layers: list[Layer]) -> list[list[Layer]]:
    """Return for each sheet the lines that are nearest to it, moved to where the first sheet is."""
    middles = np.mean([*map(grid.layout.sheet_bounds, range(grid.sheet_count))], axis=1)

    def nearest(points: Floats) -> Ints:
        return np.asarray(abs(points.reshape(-1, 1, 2) - middles).max(axis=2).argmin(axis=1))

    scenes: list[list[Layer]] = [[] for _ in middles]
    for layer in layers:
        lines = layer.lines
        owners = nearest(lines.points[lines.firsts])[np.cumsum(lines.firsts) - 1]
        for sheet in np.unique(owners).tolist():
            own = owners == sheet
            part = layer._replace(
                lines=Lines(lines.points[own], lines.firsts[own], lines.bends[own]),
                texts=tuple(each for each in layer.texts if nearest(np.array(each[1:3])) == sheet),
            )
            scenes[sheet].append(part.placed(1, tuple((middles[0] - middles[sheet]).tolist())))
    return scenes
