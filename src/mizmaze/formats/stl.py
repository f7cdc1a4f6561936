"""Binary STL: a marble maze to print. The format has no unit, and slicers take millimeters."""

from typing import BinaryIO

import numpy as np

from mizmaze.drawing import Style
from mizmaze.drawing.makers.solid import solid_of
from mizmaze.maze import Maze

_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])


def write(maze: Maze, file: BinaryIO, style: Style) -> str:
    """Write the solid, and report its size and its ball."""
    solid = solid_of(maze, style)
    facets = np.zeros(len(solid.triangles), _FACET)
    facets["corners"] = corners = solid.points.astype(np.float32)[solid.triangles]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    facets["normal"] = normals / np.linalg.norm(normals, axis=1, keepdims=True).clip(min=1e-30)
    file.write(f"mizmaze STL, {solid.report.partition(',')[0]}".encode()[:80].ljust(80))
    file.write(len(facets).to_bytes(4, "little"))
    file.write(facets.tobytes())
    return solid.report
