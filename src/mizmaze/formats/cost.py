"""What writing each format takes in memory, as in `mizmaze.costs`, and the formats' own limits.

Both are known before a maze is made, so that too much is refused before any work.
"""

from typing import NamedTuple

import numpy as np

from mizmaze import costs, scene
from mizmaze.costs import Size
from mizmaze.errors import TooLargeError
from mizmaze.grids import Grid
from mizmaze.maze import Maze
from mizmaze.scene import Frame, Style

MAX_OVERSAMPLED = 40_000_000  # Pixels, of a byte each, in which slanted edges are smoothed.
MAX_PLAYED_CELLS = 1_000_000
MAX_FRAME_PIXELS = 4_000_000
MAX_FRAMES = 120
MAX_MADE_CELLS = 40_000  # With the finest passages, that is wider than most machines.

_MAX_PNG_SIDE = 1_000_000  # Past this libpng, and so most programs, will not open it.
_MAX_GIF_SIDE = 65_535
_GIF_SIDE = 560  # Pixels, when the style gives no cell size.


class Subject(NamedTuple):
    """As much of a maze as its costs depend on."""

    grid: Grid
    ends: bool = False
    steps: int = 0  # Those of the solution, if it is shown.
    unit: str = "cell"

    @classmethod
    def of(cls, maze: Maze) -> "Subject":
        """That of a maze that exists."""
        ends = maze.start is not None or bool(maze.finishes or maze.labels)
        return cls(maze.grid, ends, len(maze.solution or ()), maze.unit)

    def is_bare(self, style: Style) -> bool:
        """Whether its picture is only the walls of a full square grid."""
        plain = self.unit == "cell" and not (self.ends or style.needs_scene)
        return plain and is_stretched(self.grid, self.unit, style)

    def frame(self, style: Style) -> Frame:
        """The frame of its picture."""
        return scene.frame_of(self.grid, style, self.ends, self.unit)


def is_stretched(grid: Grid, unit: str, style: Style) -> bool:
    """Whether its walls are just its tiles, stretched."""
    full = grid.tiled and (grid.is_full or unit == "tile")
    return full and style.look == "lines" and not style.has_pictures


def less(style: Style) -> str:
    """What to do if there is too little memory."""
    wider = style.passage_tiles + style.wall_tiles > 2
    others = [*["cell size"] * bool(style.cell_size), *["narrower passages"] * wider]
    return " or ".join(["allow more, or use a smaller size", *others])


def banded(maze: Subject, style: Style) -> int:
    """A format that goes out a band of rows at a time."""
    slots = maze.grid.slots
    bands = min(slots * 24, costs.BANDS) + costs.rows_in_parts(maze.grid.width)
    return bands + slots * (maze.ends + 3 * (maze.unit == "tile")) + 150 * maze.steps


def chunked(maze: Subject, style: Style) -> int:
    """Zarr, which keeps a row of chunks as bits."""
    return banded(maze, style) + min(maze.grid.slots // 2, costs.BANDS)


def listed(maze: Subject, style: Style) -> int:
    """JSON, which goes out a row at a time."""
    return 80 * maze.grid.height + 4 * maze.grid.width + 80 * maze.steps


def exported(maze: Subject, style: Style) -> int:
    """A game map, which lists every tile at once."""
    marks = max(700 * maze.steps, costs.choosing_ends(maze.grid))
    return 24 * _tiles(maze, style) + marks


def with_problems(maze: Subject, style: Style) -> int:
    """A Moving AI map, with its scenario."""
    return exported(maze, style) + scenario(_tiles(maze, style))


def scenario(tiles: int) -> int:
    """Problems on a map, which are solved on a graph of its open tiles."""
    return 200 * tiles


def typed(maze: Subject, style: Style) -> int:
    """Box drawing, or for other grids a picture in Braille dots."""
    scene.check_drawable(maze.grid.count)
    if maze.grid.paper.square_corners:
        return 450 * maze.grid.slots + 150 * maze.steps
    dots = Style(10, wall_width=1, margin=0)
    return painted(maze, dots) + 3 * _pixels(maze.frame(dots))


def drawn(maze: Subject, style: Style) -> int:
    """A format that is made of lines."""
    scene.check_drawable(cells := maze.grid.count)
    slots, _, rim, sides = Size.of(maze.grid)
    walls = cells * (sides - 2) // 2 + min(rim, 2 * (maze.grid.width + maze.grid.height))
    tubes = style.look == "tubes" or maze.grid.joining == "weave"
    shading = cells * 300 * sides * (style.heatmap + (2 if tubes else style.look != "lines"))
    return 900 * walls + shading + 500 * maze.steps + 10 * slots


def plotted(maze: Subject, style: Style) -> int:
    """An SVG. For a plotter, tubes are made into areas to find their outlines."""
    outlined = style.width_mm and style.look == "tubes"
    return drawn(maze, style) + (100_000 * _outlined_cells(maze.grid) if outlined else 0)


def made(maze: Subject, style: Style) -> int:
    """A solid or a laser's sheet. Walls that do not meet squarely have round joints."""
    grid = maze.grid
    square = grid.paper.square_corners and grid.curve is None
    return _outlined_cells(grid) * (14_000 if square else 1400 * len(grid.sides) ** 2)


def _outlined_cells(grid: Grid) -> int:
    if grid.count > MAX_MADE_CELLS:
        raise TooLargeError(
            f"{grid.count:,} cells are too many to outline for a printer, a laser or a pen; "
            f"use at most {MAX_MADE_CELLS:,}"
        )
    return grid.count


def playable(maze: Subject, style: Style) -> int:
    """The game, which holds every cell's place."""
    if (cells := maze.grid.count) > MAX_PLAYED_CELLS:
        raise TooLargeError(
            f"{cells:,} cells are too many to play; use at most {MAX_PLAYED_CELLS:,}"
        )
    slots, _, _, sides = Size.of(maze.grid)
    return slots * (150 + 50 * sides) + 600 * costs.usual_steps(maze.grid)


def painted(maze: Subject, style: Style) -> int:
    """A PNG."""
    stretched = is_stretched(maze.grid, maze.unit, style)
    lines = 800 * maze.steps if stretched and not style.heatmap else drawn(maze, style)
    frame = maze.frame(style)
    check_png_sides(frame.width, frame.height)
    if maze.is_bare(style):
        return banded(maze, style) + 3 * frame.width * frame.scale
    scene.check_pixels(frame.width, frame.height)
    return lines + banded(maze, style) + _painting(frame)


def animated(maze: Subject, style: Style) -> int:
    """A GIF, whose frames are all held until it is written."""
    from mizmaze.animation import check_filmable

    check_filmable(maze.grid)
    frame = maze.frame(animation_style(maze.grid, style))
    if _pixels(frame) > MAX_FRAME_PIXELS or max(frame.width, frame.height) > _MAX_GIF_SIDE:
        raise TooLargeError(
            f"the animation would be {frame.width:,}x{frame.height:,} pixels, past the limit of "
            f"{MAX_FRAME_PIXELS:,} to a frame and {_MAX_GIF_SIDE:,} to a side; "
            "use a smaller cell size"
        )
    frames = _pixels(frame) * (2 * MAX_FRAMES + 30)
    return costs.filming(maze.grid) + drawn(maze, style) + _painting(frame) + frames


def animation_style(grid: Grid, style: Style) -> Style:
    """Frames are painted over each other, so the background is never transparent."""
    extent = float(np.ptp(grid.layout.bounds(), axis=0).max())
    suited = max(min(int(_GIF_SIDE / extent), 40), 6, 2 * (style.wall_width or 0))
    return style.replace(
        cell_size=style.cell_size or suited, background=style.paper_color, wall_mm=None
    )


def check_png_sides(width: int, height: int) -> None:
    """Refuse a PNG that other programs would not open."""
    if max(width, height) > _MAX_PNG_SIDE:
        raise TooLargeError(
            f"the picture would be {width:,}x{height:,} pixels, and most programs open no PNG "
            f"with a side over {_MAX_PNG_SIDE:,}; use a smaller cell size, .zarr or .txt"
        )


def _painting(frame: Frame) -> int:
    return 7 * _pixels(frame) + min(16 * _pixels(frame), MAX_OVERSAMPLED) + 100 * frame.height


def _pixels(frame: Frame) -> int:
    return frame.width * frame.height


def _tiles(maze: Subject, style: Style) -> int:
    wall = style.wall_tiles * (maze.unit == "cell")
    pitch = style.passage_tiles + wall
    return (maze.grid.width * pitch + wall) * (maze.grid.height * pitch + wall) * maze.grid.floors
