"""Passages drawn as ribbons: each is a dark stroke with a narrower, light one along it.

That is the look of tubes. A weave has it in every look, since one ribbon plainly lies on another.
"""

import dataclasses

import numpy as np

from mizmaze.drawing.heat import Shades, cell_outlines
from mizmaze.drawing.layer import Layer
from mizmaze.drawing.lines import Lines
from mizmaze.drawing.marks import gate_middles
from mizmaze.drawing.outline import door_of, edge_lines
from mizmaze.drawing.rounding import rounded
from mizmaze.drawing.style import Style
from mizmaze.grids import Grid
from mizmaze.grids.cells import DEGREE
from mizmaze.grids.geometry import dot, lengths, outward, units
from mizmaze.maze import Maze
from mizmaze.runtime.arrays import Bytes, Floats, Ints

_SHARE = 0.68  # Of the way from one lane to the next, which a tube's floor takes.
_WOVEN_SHARE = 0.54  # This leaves a gap between lanes, in which a tunnel is seen to go on.
_GROUND = 0.2  # The share of the walls' color in the ground between tubes.
_SHADOW, _SHADOW_TINT = 0.13, 0.38  # Its depth in cells, and its share of the walls' color.


def floor_share(woven: bool) -> float:
    """Return the most of the way from one lane to the next that a tube's floor takes."""
    return _WOVEN_SHARE if woven else _SHARE


def floor_width(grid: Grid, wall: float) -> float:
    """Return the widest floor that leaves a wall between two tubes."""
    layout = grid.layout_class
    lanes = min(1.0, layout.spacing[1], 1.5 * layout.narrowest, 0.9 + 0.1 * layout.square_corners)
    share = floor_share(grid.has_crossings)
    return max(min(share * lanes, grid.layout.roominess * lanes - wall / 2, lanes - wall), 0.1)


def ground_layers(maze: Maze, style: Style, wall: float) -> list[Layer]:
    """Return a tint, so that the ground looks like no passage. A curve gets an edge."""
    tint, cells = style.tint(_GROUND), cell_outlines(maze.grid, maze.grid.cells())
    if maze.grid.regions is None or maze.grid.ink:
        return [Layer("ground", tint, cells)]
    outline = edge_lines(dataclasses.replace(maze, doors=(), exits=()))  # A tube cuts its own door.
    return [Layer("ground", tint, cells), Layer("edge", style.wall_color, outline, wall)]


def tube_layers(maze: Maze, style: Style, wall: float, shades: Shades) -> list[Layer]:
    """Return the passages, with their mouths open and any bridges on top."""
    grid, cells, width = maze.grid, maze.grid.cells(), floor_width(maze.grid, wall)
    soft, square = style.look == "tubes", style.look == "lines" and grid.curve is None
    passages = maze.passages.copy()
    for side in grid.sides:
        passages[cells[grid.is_portal(cells, side)]] &= ~np.uint8(1 << side)
    open_cells, centers, tips = _mouths(maze, passages, wall)
    marked = [maze.start, *maze.finishes, *(label.position for label in maze.labels)]
    sharp = np.isin(cells, [maze.cell_at(each) for each in marked if each])  # Marks lie at centers.
    sharp |= np.isin(cells, open_cells)
    lines = Lines.joined(
        middle_lines(grid, passages, cells[sharp == each], soft and not each) for each in (0, 1)
    )
    # A dark stroke's cap would shut a mouth, so that has a rail on each side instead.
    mouths = np.stack([centers, tips], axis=1)
    long = mouths[lengths(tips - centers) > 1e-6]
    aside = outward(long[:, 1] - long[:, 0])[:, None] * (width + wall) / 2
    backs = Lines.of(np.stack([centers, centers + (tips - centers) / 50], axis=1))
    short = width + wall / 2  # A tunnel's shade stays off its bridge.
    return [
        Layer("walls", style.wall_color, Lines.joined([lines, backs]), width + 2 * wall, square),
        Layer("walls", style.wall_color, Lines.of(np.r_[long + aside, long - aside]), wall),
        Layer("paper", style.paper_color, Lines.joined([lines, Lines.of(mouths)]), width, square),
        *(
            Layer("heat", color, middle_lines(grid, passages, cells, soft, short), width, square)
            for color, cells in shades
        ),
        *bridge_layers(grid, passages, style, width, wall),
    ]


def _mouths(maze: Maze, inner: Bytes, wall: float) -> tuple[Ints, Floats, Floats]:
    """For each door and portal: its cell, that cell's center, and the place where its tube ends."""
    grid, gaps = maze.grid, maze.with_gaps() ^ inner
    cells = np.flatnonzero(gaps)
    rows, sides = np.nonzero(gaps[cells, None] >> np.array(grid.sides) & 1)
    cells, tips = cells[rows], gate_middles(grid, cells[rows], sides)
    for cell, side in [*maze.doors, *maze.exits] if grid.regions else ():
        door, depth = door_of(maze, cell, side)
        tip = door.middle + door.out * (depth + wall) + grid.layout.shifts[grid.sheet_of(cell)]
        tips[(cells == cell) & (sides == side)] = tip
    return cells, grid.layout.centers(cells), tips


def bridge_layers(
    grid: Grid, passages: Bytes, style: Style, width: float, wall: float
) -> list[Layer]:
    """Return each bridge's rails, and the shadows that it casts on the passage beneath."""
    bridges, unders = grid.crossings(passages)
    if not len(bridges):
        return []
    begins, ends = (gate_middles(grid, bridges, (unders + turn) % 4) for turn in (1, 3))
    centers, deck = grid.layout.centers(bridges), units(ends - begins)[:, None]
    rails, shadows = [], []
    for side in unders, unders ^ 2:
        down = units(gate_middles(grid, bridges, side) - centers)[:, None]
        # In a skewed cell the two meet at a slant, and so lie across more of each other.
        slant = 1 / abs(dot(down, outward(deck))).clip(min=0.5)[..., None]
        middles = centers[:, None] + down * slant * (width + wall) / 2
        rails.append(middles + deck * slant * np.array([[-1], [1]]) * (width + wall) / 2)
        depth = (wall / 2 + _SHADOW) * np.array([[0], [0], [1], [1]])
        across = np.array([[-1], [1], [1], [-1]]) * width / 2
        shadows.append(middles + slant * (down * depth + deck * across))
    return [
        Layer("shadow", style.tint(_SHADOW_TINT), Lines.of(np.concatenate(shadows))),
        Layer("walls", style.wall_color, Lines.of(np.concatenate(rails)), wall),
    ]


def middle_lines(
    grid: Grid, passages: Bytes, cells: Ints, soft: bool = True, short: float = 0
) -> Lines:
    """In each of those cells, a line from its center to each open side, or a bend between two.

    One that goes under a bridge runs to its middle or, if `short`, stops that far from there.
    """
    rows, sides = np.nonzero(passages[cells, None] >> np.array(grid.sides) & 1)
    centers, gates = grid.layout.centers(cells), gate_middles(grid, cells[rows], sides)
    tunnels = np.zeros((0, 2, 2))
    if grid.has_crossings:
        next_to = grid.beside(cells[rows], sides)
        under = (next_to != grid.neighbors(cells[rows], sides)) & (grid.blank()[next_to] == 0)
        middles = grid.layout.centers(next_to[under])
        tunnels = np.stack([gates[under], middles], axis=1)
        if short:
            gates[under], tunnels = middles + units(gates[under] - middles) * short, tunnels[:0]
    bend = DEGREE[passages[cells[rows]]] == 2
    bends = Lines.of(np.stack([gates[bend][::2], centers[rows[bend][::2]], gates[bend][1::2]], 1))
    spokes = np.stack([centers[rows[~bend]], gates[~bend]], axis=1)
    return Lines.joined([rounded(bends) if soft else bends, Lines.of(np.r_[spokes, tunnels])])
