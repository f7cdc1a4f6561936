"""What a laser cuts: the walls, and beside them a base plate with their places engraved."""

from typing import NamedTuple

from manifold3d import CrossSection, JoinType

from mizmaze.drawing import Lines, Style
from mizmaze.drawing.makers.areas import TOLERANCE, area_of, edges
from mizmaze.drawing.makers.plan import plan_of
from mizmaze.drawing.makers.sizes import CUTTING
from mizmaze.maze import Maze

_GAP = 5  # Millimeters between the two parts, and round them.


class Sheet(NamedTuple):
    """Closed lines in millimeters, with y down. None repeats its first point."""

    width: float
    depth: float
    engraved: Lines
    cut: Lines
    report: str  # Its size, its pieces and its ball, for the user.


def sheet_of(maze: Maze, style: Style) -> Sheet:
    """Lay out a laser's sheet, with the base beside the walls, or below them if it is wide."""
    plan, kerf = plan_of(maze, style, CUTTING), style.kerf_mm
    (width, depth), walls = plan.size, plan.plate - plan.floor

    def cut_round(area: CrossSection) -> Lines:
        grown = area.offset(kerf / 2, JoinType.Miter) if kerf else area
        return edges(grown.simplify(TOLERANCE / 4 * plan.sizes.cell))

    edge, wide = _GAP + kerf / 2, width > 1.5 * depth
    x, y = (edge, depth + kerf + _GAP + edge) if wide else (width + kerf + _GAP + edge, edge)
    cut = [cut_round(walls).placed(1, (edge, edge)), cut_round(plan.plate).placed(1, (x, y))]
    engraved = Lines.joined([edges(plan.marks), edges(plan.floor)]).placed(1, (x, y))
    pieces = sum(area_of(ring) > 0 for ring in walls.to_polygons())
    across, down = x + width + edge, y + depth + edge
    report = (
        f"{width:.1f} x {depth:.1f} mm, on a sheet of {across:.0f} x {down:.0f} mm, with the walls "
        f"in {'one piece' if pieces == 1 else f'{pieces:,} pieces'}; "
        f"the largest ball that fits is {plan.sizes.ball:g} mm"
    )
    if style.ball_mm:
        report += f"; stack the walls at least {style.ball_mm / 2:g} mm high to hold yours"
    return Sheet(across, down, engraved, Lines.joined(cut), report)
