"""DXF: a laser's cuts and engraving, as closed polylines in millimeters."""

import contextlib
import io
import threading
from collections.abc import Iterator
from typing import BinaryIO

import ezdxf
import numpy as np
from ezdxf import colors, units
from ezdxf.filemanagement import new

from mizmaze.drawing import Style
from mizmaze.drawing.makers.sheet import sheet_of
from mizmaze.maze import Maze

_OPTIONS = threading.Lock()  # ezdxf has one set of them for the whole process.


def write(maze: Maze, file: BinaryIO, style: Style) -> str:
    """Write the sheet, and report its size, its pieces and its ball."""
    sheet = sheet_of(maze, style)
    with _undated():
        drawing = new("R2000", units=units.MM)  # The oldest with units and light polylines.
        space = drawing.modelspace()
        for name, color, lines in (
            ("ENGRAVE", colors.BLUE, sheet.engraved),
            ("CUT", colors.RED, sheet.cut),
        ):
            drawing.layers.add(name, color=color)
            points = (lines.points * (1, -1) + (0, sheet.depth)).round(4)  # Here y runs up.
            for ring in np.split(points, np.flatnonzero(lines.firsts)[1:]):
                line = space.add_lwpolyline([], close=True, dxfattribs={"layer": name})
                # Given to add_lwpolyline, the points would all be copied for each one added.
                line.lwpoints.set(np.pad(ring, ((0, 0), (0, 3))))
        low, high = sheet.cut.points.min(axis=0), sheet.cut.points.max(axis=0)
        space.reset_extents((*low.round(4).tolist(), 0), (*high.round(4).tolist(), 0))
        drawing.set_modelspace_vport(sheet.depth * 1.1, (sheet.width / 2, sheet.depth / 2))
        drawing.write(written := io.StringIO())
    file.write(drawing.encode(written.getvalue()))
    return sheet.report


@contextlib.contextmanager
def _undated() -> Iterator[None]:
    """Within the block, keep the time and random identifiers out of the file."""
    with _OPTIONS:
        before = ezdxf.options.write_fixed_meta_data_for_testing
        ezdxf.options.write_fixed_meta_data_for_testing = True
        try:
            yield
        finally:
            ezdxf.options.write_fixed_meta_data_for_testing = before
