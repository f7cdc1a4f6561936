"""A maze seen from above, as areas in millimeters, from which both solids and cuts are made."""

import dataclasses
from typing import NamedTuple

from manifold3d import CrossSection, JoinType

from mizmaze.drawing import Style, marks
from mizmaze.drawing.heat import cell_outlines
from mizmaze.drawing.lines import Lines
from mizmaze.drawing.makers.areas import TOLERANCE, area_of, filled, stroked
from mizmaze.drawing.makers.passages import narrowest
from mizmaze.drawing.makers.sizes import Process, Sizes, sizes_for
from mizmaze.drawing.walls import wall_lines
from mizmaze.grids import trace
from mizmaze.maze import Maze

_CRACK = 1e-6  # In cells. Rounding leaves narrower ones between cells that a curve has moved.
_SMALL_HOLE = 0.3  # In square cells. A smaller one through the plate is filled.
_GROOVE = 0.06  # The start's ring, as a share of the ball, which then barely dips into it.
_FINEST_GROOVE = 0.45  # In millimeters. A slicer would close a finer one.


class Plan(NamedTuple):
    """A maze's areas as seen from above, with y down. The plate touches both axes."""

    plate: CrossSection  # The whole object.
    floor: CrossSection  # Where the ball rolls. The rest of the plate is wall.
    marks: CrossSection  # Those of the ends, within the floor.
    sizes: Sizes

    @property
    def size(self) -> tuple[float, float]:
        """The plate's width and depth."""
        _, _, width, depth = self.plate.bounds()
        return width, depth


def plan_of(maze: Maze, style: Style, process: Process) -> Plan:
    """Return a maze's plan. Its doors are shut, so the outline is a rim that holds the ball."""
    grid, cells = maze.grid, maze.grid.cells()
    walls = Lines.joined(wall_lines(dataclasses.replace(maze, doors=(), exits=())))
    ground = filled(cell_outlines(grid, cells)).offset(_CRACK, JoinType.Miter)
    # A maze of tiles has its walls between its cells, and so fills its rectangle.
    held = CrossSection.square((grid.width, grid.height)) if maze.unit == "tile" else ground
    held = held + filled(Lines.round_about(trace.filled(grid.ink))) if grid.ink else held
    left, top, right, bottom = (round(each, 5) for each in held.bounds())
    passage = narrowest(ground, walls, grid.layout.centers(cells), grid.layout_class.narrowest)
    sizes = sizes_for((right - left, bottom - top), passage, style, process)

    width, square = sizes.wall / sizes.cell, grid.layout.square_corners
    solid, detail = stroked(walls, width, square), min(TOLERANCE / 2, width / 20)
    if maze.unit == "tile":
        held = CrossSection.square((right + width, bottom + width)).translate((-width / 2,) * 2)
    plate = _in_one_piece(held + solid).simplify(detail)
    floor = _without_specks(ground - solid, width**2 / 2).simplify(detail)
    left, top, _, _ = plate.bounds()
    areas = (plate, floor, _marks(maze, style.ball_mm or sizes.ball, sizes.cell))
    plate, floor, ends = (each.translate((-left, -top)).scale(sizes.cell) for each in areas)
    return Plan(plate, floor, ends, sizes)


def _in_one_piece(plate: CrossSection) -> CrossSection:
    rings = [ring for ring in plate.to_polygons() if not -_SMALL_HOLE < area_of(ring) < TOLERANCE]
    return CrossSection(rings) if sum(area_of(ring) > 0 for ring in rings) == 1 else plate.hull()


def _without_specks(floor: CrossSection, least: float) -> CrossSection:
    return CrossSection([ring for ring in floor.to_polygons() if abs(area_of(ring)) > least])


def _marks(maze: Maze, ball_mm: float, cell_mm: float) -> CrossSection:
    """A ring at the start, which a ball rolls over, and a star at each finish, in which it rests.

    The ball reaches the middle of every cell, so marks that are smaller than it touch no wall.
    """
    ball = ball_mm / cell_mm
    stars = (marks.finish_mark(_center(maze, each), 0.38 * ball) for each in maze.finishes)
    found = CrossSection([star.points for star in stars])
    if maze.start is not None:
        groove = min(max(_GROOVE * ball, _FINEST_GROOVE / cell_mm), 0.2 * ball)
        outer, inner = (
            CrossSection.circle(0.36 * ball - each, 36).translate(_center(maze, maze.start))
            for each in (0, groove)
        )
        found += outer - inner
    return found


def _center(maze: Maze, position: tuple[int, ...]) -> tuple[float, float]:
    return marks.center_of(maze, maze.cell_at(position))
