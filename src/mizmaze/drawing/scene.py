"""The scene: a maze as layers of lines on paper, each with a role, in the grid's own units.

Every picture format, the books and the page paint these layers, and know nothing of grids.
"""

import math
from itertools import chain
from typing import NamedTuple

import numpy as np

from mizmaze.drawing import marks
from mizmaze.drawing.heat import Shades, cell_outlines, heat_shades
from mizmaze.drawing.layer import Layer
from mizmaze.drawing.lines import Lines, Point
from mizmaze.drawing.locks import DIGIT, lock_layers
from mizmaze.drawing.outline import ink_lines
from mizmaze.drawing.paper import SMALLEST_LABEL_PIXELS
from mizmaze.drawing.sheets import sheet_scenes
from mizmaze.drawing.signs import Signs, bounds_of, end_layers, picture_side
from mizmaze.drawing.style import Style
from mizmaze.drawing.tags import tag_layers
from mizmaze.drawing.tints import tint_layers, walled_round
from mizmaze.drawing.tubes import floor_width, ground_layers, middle_lines, tube_layers
from mizmaze.drawing.walls import solid_blocks, wall_lines
from mizmaze.errors import TooLargeError
from mizmaze.grids import Grid
from mizmaze.maze import Maze
from mizmaze.runtime.arrays import Floats

MAX_DRAWN_CELLS = 4_200_000
MAX_PIXELS = 400_000_000

_BOLDER = 0.08  # The most, in cells, by which a curved outline is thicker than the walls.
_LABEL_PIXELS = 20  # Cells grow until labels would be so high in passages as wide as they.
_KEY_PIXELS = 16  # Likewise for the numbers of keys.
_USUAL_SIGNS = Signs()


class Frame(NamedTuple):
    """The picture's size in pixels. A point on paper lands at `point * scale + shift`."""

    width: int
    height: int
    scale: int
    shift: Point
    wall: int
    margin: int

    @property
    def signs(self) -> Signs:
        """The sizes of signs in a picture of this scale."""
        return Signs(least_type=SMALLEST_LABEL_PIXELS / self.scale)


def frame(maze: Maze, style: Style) -> Frame:
    """The frame that holds the maze's present cells, any pictures at its ends, and a margin."""
    held = extent(maze, style) if style.has_pictures else None
    found = frame_of(maze.grid, style, maze.start is not None, maze.unit, held)
    if maze.labels and not style.cell_size:
        from mizmaze.drawing.words import label_size

        if (least := round(_LABEL_PIXELS / label_size(maze, style))) > found.scale:
            return frame(maze, style.replace(cell_size=min(least, 1000)))
    if maze.locks and not style.cell_size and found.scale < _KEY_PIXELS / DIGIT:
        return frame(maze, style.replace(cell_size=math.ceil(_KEY_PIXELS / DIGIT)))
    return found


def frame_of(
    grid: Grid, style: Style, ends: bool, unit: str, held: tuple[Floats, Floats] | None = None
) -> Frame:
    """Return at least the frame of a maze that is not yet made."""
    layout = (grid.masked(None) if unit == "tile" else grid).layout
    low, high = layout.bounds()
    length = float((high - low).max())
    cell, wall, margin = style.sizes(
        length, not layout.square_corners or ends or style.needs_scene or bool(grid.kind.adds)
    )
    style.check_walls(wall / cell, grid.layout_class.narrowest * layout.roominess)
    if style.has_pictures:
        low, high = held or (low - 2 * picture_side(length), high + 2 * picture_side(length))
    if unit == "tile" and style.look == "lines":
        wall = 0
    width, height = (round(side * cell) + wall + 2 * margin for side in (high - low).tolist())
    x, y = (margin + wall / 2 - low * cell).tolist()
    return Frame(width, height, cell, (x, y), wall, margin)


def extent(maze: Maze, style: Style, signs: Signs = _USUAL_SIGNS) -> tuple[Floats, Floats]:
    """Return the top left and the bottom right of the maze with its signs."""
    grid = maze.grid.masked(None) if maze.unit == "tile" else maze.grid
    signs_layers, (low, high) = end_layers(maze, style, 1, signs), grid.layout.bounds()
    if grid.layout.paged:  # Each sheet lies in the same place on its page.
        signs_layers = [*chain(*sheet_scenes(grid, signs_layers))]
        high = grid.layout.sheet_bounds(0)[1]
    return bounds_of([Layer("", "", Lines.of([low, high])), *signs_layers])


def layers(maze: Maze, style: Style, wall: float, signs: Signs = _USUAL_SIGNS) -> list[Layer]:
    """Return the scene, from the bottom up, with walls `wall` cells thick."""
    return [
        *floor_layers(maze, style, wall),
        *wall_layers(maze, style, wall),
        *mark_layers(maze, style, wall, signs),
    ]


def floor_layers(maze: Maze, style: Style, wall: float) -> list[Layer]:
    """Return what lies under the walls."""
    grid, tubes = maze.grid, has_tubes(maze.grid, style)
    shades = (
        [("heat", *shade) for shade in heat_shades(maze)] if style.heatmap and not tubes else []
    )
    if maze.reveals and maze.solution is not None:
        shades.append(("solution", style.solution_color, maze.cells_on(maze.solution)))
    check_drawable(grid.count * (tubes or bool(shades)))
    found = ground_layers(maze, style, wall) if tubes else tint_layers(maze, style)
    return found + [Layer(role, color, cell_outlines(grid, cells)) for role, color, cells in shades]


def shaded_walls(maze: Maze, style: Style, wall: float, shades: Shades) -> list[Layer]:
    """Return the walls, and under them the floor of some cells in color."""
    if has_tubes(maze.grid, style):
        under = *ground_layers(maze, style, wall), *ink_layers(maze, style)
        return [*under, *tube_layers(maze, style, wall, shades)]
    floors = (Layer("heat", color, cell_outlines(maze.grid, cells)) for color, cells in shades)
    return [*floors, *wall_layers(maze, style, wall)]


def wall_layers(maze: Maze, style: Style, wall: float) -> list[Layer]:
    """Return the walls, in the style's look."""
    check_drawable(maze.grid.count)
    if has_tubes(maze.grid, style):
        shades = heat_shades(maze) if style.heatmap else ()
        return [*ink_layers(maze, style), *tube_layers(maze, style, wall, shades)]
    if maze.unit == "tile" and style.look == "lines":
        return [Layer("walls", style.wall_color, solid_blocks(maze.to_array()))]
    inner, outline = wall_lines(walled_round(maze), soft=style.look == "rounded")
    square = maze.grid.layout.square_corners and style.look == "lines"
    found = [Layer("walls", style.wall_color, inner, wall, square)]
    if outline:  # A bolder line makes a silhouette stand out from its walls.
        bolder = min(0.9 * wall, _BOLDER) * (maze.grid.ink is None)
        found.append(Layer("walls", style.wall_color, outline, wall + bolder))
    return found + ink_layers(maze, style)


def ink_layers(maze: Maze, style: Style) -> list[Layer]:
    """Return the lines of the maze's drawing, if it has one."""
    return [Layer("ink", style.wall_color, ink_lines(maze), holes=True)] if maze.grid.ink else []


def mark_layers(maze: Maze, style: Style, wall: float, signs: Signs = _USUAL_SIGNS) -> list[Layer]:
    """Return the solution, the tags, the labels and the ends, where the maze has them."""
    tubes, found = has_tubes(maze.grid, style), []
    clear = floor_width(maze.grid, wall) if tubes else 1 - wall
    if maze.solution is not None and maze.solution.steps and (tubes or not maze.reveals):
        width = clear if maze.reveals else min(0.3 * (1 - wall), clear / 2)
        line = route_lines(maze, style, wall, width)
        found.append(Layer("solution", style.solution_color, line, width))
    found += tag_layers(maze, style, clear)
    found += lock_layers(maze, style, (1 - wall) * (0.85 if tubes else 1), signs.least_type)
    if maze.labels:
        from mizmaze.drawing.words import trail_layers

        found += trail_layers(maze, style, clear, signs.least_type)
    return found + end_layers(maze, style, clear, signs)


def has_tubes(grid: Grid, style: Style) -> bool:
    """Whether passages are drawn as ribbons."""
    return style.look == "tubes" or grid.has_crossings


def route_lines(maze: Maze, style: Style, wall: float, width: float) -> Lines:
    """The solution, for a stroke so wide, which stops short of any bridge that it goes under."""
    if style.look == "lines" and not has_tubes(maze.grid, style):
        return marks.route_line(maze)
    assert maze.solution is not None
    grid, way = maze.grid, maze.cells_on(maze.solution)
    grid.open_along(passages := np.zeros(grid.slots, np.uint8), way)
    short = (floor_width(grid, wall) + width) / 2 + wall
    return middle_lines(grid, passages, way, style.look != "lines", short)


def check_drawable(cells: int) -> None:
    """Refuse a maze with too many cells to draw line by line."""
    if cells > MAX_DRAWN_CELLS:
        raise TooLargeError(
            f"{cells:,} cells are too many to draw as lines (the limit is {MAX_DRAWN_CELLS:,}); "
            "use JSON, or for a square maze a plain PNG or a window of it"
        )


def check_pixels(width: int, height: int) -> None:
    """Refuse a picture that is too large to hold in color."""
    if width * height > MAX_PIXELS:
        raise TooLargeError(
            f"the picture would be {width:,}x{height:,} pixels, past the limit of {MAX_PIXELS:,}; "
            "use a smaller cell size, or a plain square maze, whose PNG can be far larger"
        )
