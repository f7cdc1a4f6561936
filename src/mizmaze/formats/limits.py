"""The formats' limits, and the memory that writing each takes. Both are known before carving."""

from typing import NamedTuple

import numpy as np

from mizmaze.drawing import Style, scene
from mizmaze.errors import TooLargeError
from mizmaze.grids import Grid, estimates
from mizmaze.grids.estimates import AREA, ARRAYS, BAND, LINE, OBJECTS, PIXEL
from mizmaze.maze import Maze

MAX_OVERSAMPLED = 40_000_000  # Pixels, of a byte each, in which slanted edges are smoothed.
MAX_PLAYED_CELLS = 1_000_000
MAX_FRAME_PIXELS = 4_000_000
MAX_FRAMES = 120
MAX_MADE_CELLS = 40_000  # With the finest passages, that is wider than most machines.

_MAX_PNG_SIDE = 1_000_000  # Past this libpng, and so most programs, will not open it.
_MAX_GIF_SIDE = 65_535
_GIF_SIDE = 560  # Pixels, when the style gives no cell size.


class Subject(NamedTuple):
    """As much of a maze as the memory to write it depends on."""

    grid: Grid
    ends: bool = False
    steps: int = 0  # Those of the solution, if it is shown.
    unit: str = "cell"
    tinted: bool = False  # Whether its rooms or its filled cells are.

    @classmethod
    def of(cls, maze: Maze) -> "Subject":
        """Describe a maze that exists."""
        ends = maze.start is not None or bool(maze.finishes or maze.labels or maze.is_game_level)
        return cls(
            maze.grid, ends, len(maze.solution or ()), maze.unit, maze.dungeon or maze.sparse
        )

    def is_bare(self, style: Style) -> bool:
        """Whether its picture is only the walls of a full square grid."""
        plain = self.unit == "cell" and not (self.ends or style.needs_scene)
        return plain and is_stretched(self.grid, self.unit, style)

    def frame(self, style: Style) -> scene.Frame:
        """Return the frame of its picture."""
        return scene.frame_of(self.grid, style, self.ends, self.unit)


def is_stretched(grid: Grid, unit: str, style: Style) -> bool:
    """Whether a picture's walls can be painted by stretching the maze's tiles."""
    full = grid.tiled and (grid.is_full or unit == "tile")
    return full and style.look == "lines" and not style.has_pictures


def memory_advice(style: Style) -> str:
    """Say what to do if there is too little memory."""
    wider = style.passage_tiles + style.wall_tiles > 2
    others = [*["cell size"] * bool(style.cell_size), *["narrower passages"] * wider]
    return " or ".join(["allow more, or use a smaller size", *others])


def band_bytes(maze: Subject, style: Style) -> int:
    """Bound a format that goes out a band of rows at a time, from a copy with any doors open."""
    copies = maze.grid.slots * (4 if maze.unit == "tile" else maze.ends)
    bands = min(maze.grid.slots * ARRAYS, 2 * BAND) + estimates.for_rows(maze.grid.rim_count)
    return bands + copies + estimates.for_route(maze.steps)


def map_bytes(maze: Subject, style: Style) -> int:
    """Bound a game map, which lists every tile at once."""
    pitch = style.passage_tiles + style.wall_tiles * (maze.unit == "cell")
    return ARRAYS * maze.grid.slots * pitch**2 + LINE * maze.steps + estimates.for_ends(maze.grid)


def scenario_bytes(maze: Subject, style: Style) -> int:
    """Bound a map with problems, which are solved on its tiles."""
    return 2 * map_bytes(maze, style)


def line_bytes(maze: Subject, style: Style) -> int:
    """Bound a drawing: a line for each wall, and as much again for each finish that is added."""
    scene.check_drawable((grid := maze.grid).count)
    walls = grid.count * max(len(grid.flat.sides) // 2 - 1, 1) + grid.rim_count
    finishes = (
        style.heatmap + maze.tinted + (2 if scene.has_tubes(grid, style) else style.look != "lines")
    )
    return LINE * (walls * (1 + finishes) + maze.steps) + estimates.for_cells(grid, ARRAYS)


def svg_bytes(maze: Subject, style: Style) -> int:
    """Bound an SVG. For a plotter, tubes are made into areas to find their outlines."""
    outlined = style.width_mm and scene.has_tubes(maze.grid, style)
    return line_bytes(maze, style) + (8 * AREA * _outlined_cells(maze.grid) if outlined else 0)


def mesh_bytes(maze: Subject, style: Style) -> int:
    """Bound a solid or a laser's sheet. Walls that do not meet squarely have round joints."""
    square = maze.grid.layout_class.square_corners and maze.grid.curve is None
    return _outlined_cells(maze.grid) * AREA * (1 if square else len(maze.grid.sides) * 2 // 3)


def game_bytes(maze: Subject, style: Style) -> int:
    """Bound the game file, which holds every cell's place."""
    _check_cells(maze.grid, MAX_PLAYED_CELLS, "play")
    look = 0 if style.look == "lines" else line_bytes(maze, style)
    return 2 * OBJECTS * maze.grid.slots + LINE * estimates.usual_steps(maze.grid) + look


def box_bytes(maze: Subject, style: Style) -> int:
    """Bound box drawing, or for other grids a picture in Braille dots."""
    scene.check_drawable(maze.grid.count)
    if maze.grid.flat.tiled:
        return 2 * OBJECTS * maze.grid.slots
    return 2 * png_bytes(maze, Style(10, wall_width=1, margin=0))


def png_bytes(maze: Subject, style: Style) -> int:
    """Bound a PNG."""
    stretched = is_stretched(maze.grid, maze.unit, style) and not (style.heatmap or maze.tinted)
    lines, frame = LINE * maze.steps if stretched else line_bytes(maze, style), maze.frame(style)
    check_png_sides(frame.width, frame.height)
    if maze.is_bare(style):
        return band_bytes(maze, style) + PIXEL * frame.width * frame.scale
    scene.check_pixels(frame.width, frame.height)
    return lines + band_bytes(maze, style) + painting_bytes(frame[:2], copies=2)


def gif_bytes(maze: Subject, style: Style) -> int:
    """Bound a GIF, whose frames are all held twice over, at a byte to a pixel."""
    from mizmaze.drawing.films import check_filmable

    film, (width, height, *_) = check_filmable(maze.grid), maze.frame(gif_style(maze.grid, style))
    if width * height > MAX_FRAME_PIXELS or max(width, height) > _MAX_GIF_SIDE:
        raise TooLargeError(
            f"the animation would be {width:,}x{height:,} pixels, past the limit of "
            f"{MAX_FRAME_PIXELS:,} to a frame and {_MAX_GIF_SIDE:,} to a side; "
            "use a smaller cell size"
        )
    return film + line_bytes(maze, style) + painting_bytes((width, height), 10 + MAX_FRAMES // 2)


def painting_bytes(size: tuple[int, ...], copies: int) -> int:
    """Bound painting on copies of a picture, through a mask of up to 16 times its pixels."""
    return estimates.for_picture(size, copies) + min(16 * size[0] * size[1], MAX_OVERSAMPLED)


def gif_style(grid: Grid, style: Style) -> Style:
    """Return the style of a GIF's frames, which are small and never transparent."""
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


def _outlined_cells(grid: Grid) -> int:
    _check_cells(grid, MAX_MADE_CELLS, "outline for a printer, a laser or a pen")
    return grid.count


def _check_cells(grid: Grid, most: int, verb: str) -> None:
    if grid.count > most:
        raise TooLargeError(f"{grid.count:,} cells are too many to {verb}; use at most {most:,}")
