"""A marble maze as one watertight mesh, in millimeters, standing on z = 0."""

import math
from typing import NamedTuple

import numpy as np
from manifold3d import triangulate

from mizmaze.drawing import Style
from mizmaze.drawing.makers.plan import plan_of
from mizmaze.drawing.makers.sizes import PRINTING
from mizmaze.grids.curve import Curve
from mizmaze.maze import Maze
from mizmaze.runtime.arrays import Floats, Ints

_HEIGHT = 0.6  # Of the ball. Walls that reach past its middle cannot be climbed.
_LOWEST = 2
_LAYER = 0.2  # The usual one of a printer.
_MARK_DEPTH = 0.4


class Solid(NamedTuple):
    """A triangle mesh. Triangles run counterclockwise, seen from outside."""

    points: Floats
    triangles: Ints
    report: str  # Its size and its ball, for the user.


def solid_of(maze: Maze, style: Style) -> Solid:
    """Return a block with the passages sunk into it, and the marks sunk into those."""
    plan, base = plan_of(maze, style, PRINTING), style.base_mm
    (width, depth), ball = plan.size, plan.sizes.ball
    held = style.ball_mm or ball
    height = style.height_mm or max(math.ceil(_HEIGHT * held / _LAYER) * _LAYER, _LOWEST)
    top = base + height

    # On the page y runs down, and on a printer's bed away from the viewer.
    plate, floor, marks = (
        Curve.of((ring * (1, -1) + (0, depth))[::-1] for ring in area.to_polygons())
        for area in (plan.plate, plan.floor, plan.marks)
    )
    levels = 0, top, base, base - min(_MARK_DEPTH, base / 3)
    points, triangles = _terraced([plate, floor, marks], levels)
    report = f"{width:.1f} x {depth:.1f} x {top:.1f} mm; the largest ball that fits is {ball:g} mm"
    if 2 * height < held:
        report += f", but one over {2 * height:g} mm can ride over the walls"
    return Solid(points.round(5).clip(min=0) + 0.0, triangles, report)


def _terraced(areas: list[Curve], levels: tuple[float, ...]) -> tuple[Floats, Ints]:
    """Return a block on `levels[0]`, whose top is at the next level within each next area.

    Each area lies wholly within the one before. Faces share their points, so the mesh is closed,
    and it takes a fraction of the time that subtracting solids would.
    """
    points, triangles = [], []
    sizes = [len(area.points) for area in areas]
    firsts = np.cumsum([0, *sizes]) * 2
    for at, area in enumerate(areas):
        points += [np.c_[area.points, np.full(sizes[at], z)] for z in levels[at : at + 2]]
        here, ahead, up = firsts[at] + np.arange(sizes[at]), firsts[at] + area.following, sizes[at]
        triangles += [np.c_[here, ahead, ahead + up], np.c_[here, ahead + up, here + up]]
        rings, corners = area.rings(), here + up
        for inner in areas[at + 1 : at + 2]:
            rings += [ring[::-1] for ring in inner.rings()[::-1]]
            corners = np.r_[corners, firsts[at + 1] + np.arange(sizes[at + 1])[::-1]]
        if rings:
            triangles.append(corners[triangulate(rings)])
    triangles.append(triangulate(areas[0].rings())[:, ::-1])
    return np.concatenate(points), np.concatenate(triangles)
