"""GIF: a maze being carved or searched, and then the maze itself."""

import colorsys
import dataclasses
import io
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from mizmaze.drawing import Layer, Lines, Style, scene
from mizmaze.drawing.films import Film, film_carving, film_solving
from mizmaze.drawing.films.film import DROPPED, FOCUS, HELD, PLAIN, SET, SHADE, SOLID, THREAD, WAY
from mizmaze.drawing.heat import Shades, outlines_by_cell
from mizmaze.drawing.lines import NO_LINES, circle
from mizmaze.drawing.marks import center_of
from mizmaze.drawing.scene import Frame
from mizmaze.drawing.style import rgb
from mizmaze.formats import shown
from mizmaze.formats.limits import MAX_FRAMES, Subject, gif_bytes, gif_style
from mizmaze.formats.raster import paint, paint_layers
from mizmaze.grids.cells import PASSAGES
from mizmaze.maze import Maze
from mizmaze.runtime import files, notebook
from mizmaze.runtime.arrays import Bytes, Ints
from mizmaze.solvers.search import Method

_FEWEST_FRAMES = 40
_CELLS_DRAWN = 200_000  # In all frames together, which is why large mazes get fewer.
_DURATION, _LONGEST_FRAME, _HOLD = 8000, 200, 3000  # Milliseconds.
_AMBER, _THREAD = (255, 190, 70), "#b4530a"
_HUES = 24


class Animation(NamedTuple):
    """A GIF, which Jupyter shows."""

    data: bytes

    def save(self, path: files.FilePath) -> None:
        """Write it to a file."""
        with files.replacing(path) as file:
            file.write(self.data)

    def _repr_html_(self) -> str:
        return notebook.image(self.data, "gif", "A maze")

    def __repr__(self) -> str:
        return f"<Animation of {len(self.data):,} bytes>"


def write(maze: Maze, file: BinaryIO, style: Style) -> None:
    """Write an animation of the carving, which loops."""
    file.write(filmed(maze, None, style))


def filmed(maze: Maze, method: Method | None, style: Style) -> bytes:
    """Return the animation of the carving, or of a solver."""
    maze = shown(maze, "gif", style)
    gif_bytes(Subject.of(maze), style)  # Refuses what is too large.
    film = film_carving(maze) if method is None else film_solving(maze, method)
    if method is not None:
        way = np.flatnonzero(film.changes[:, 2] >> SHADE & 7 == WAY)
        maze = dataclasses.replace(maze.with_ends(), solution=None)
        maze = maze.with_route(maze.route(film.changes[way[::-1], 0])) if len(way) else maze
    style = gif_style(maze.grid, style)
    frame = scene.frame(maze, style)
    count = min(len(film.steps), MAX_FRAMES, max(_CELLS_DRAWN // maze.grid.count, _FEWEST_FRAMES))
    palette = _palette(style)
    frames = [
        image.quantize(palette=palette, dither=Image.Dither.NONE)
        for image in _frames(maze, film, count, frame, style, searching=method is not None)
    ]
    last = paint(maze, style) if method is None else frames[-1].convert("RGB")
    if method is not None:  # The cells that were tried stay in sight.
        paint_layers(last, frame, scene.mark_layers(maze, style, frame.wall / frame.scale))
    frames.append(last.quantize(dither=Image.Dither.NONE))
    times = [min(round(_DURATION / count, -1), _LONGEST_FRAME)] * count + [_HOLD]
    file = io.BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=times, loop=0)
    return file.getvalue()


def _palette(style: Style) -> Image.Image:
    """One palette for all frames, so that nothing flickers: each floor, fading into each ink."""
    floors = _colors(style).astype(float)
    fades = [
        under + (np.array(rgb(ink)) - under) * share
        for ink, under in ((style.wall_color, floors), (_THREAD, floors[:8]))
        for share in (0, 0.25, 0.5, 0.75, 1)
    ]
    palette = Image.new("P", (1, 1))
    fades.append(np.array([rgb(style.start_color), rgb(style.finish_color)]))
    palette.putpalette(np.unique(np.concatenate(fades).round().astype(np.uint8), axis=0).tobytes())
    return palette


def _frames(
    maze: Maze, film: Film, count: int, frame: Frame, style: Style, searching: bool
) -> Iterator[Image.Image]:
    grid, looks, played = maze.grid, film.first.copy(), 0
    ended = dataclasses.replace(maze, solution=None)
    owners, colors, blank = _owners(maze, frame), _colors(style), grid.blank()
    wall, style = frame.wall / frame.scale, style.replace(heatmap=False)
    # Whole cells are quicker to shade pixel by pixel, but tubes must be shaded within.
    cells = grid.cells() if scene.has_tubes(grid, style) else np.zeros(0, int)
    for _, cell, _, _, end in film.steps[np.linspace(0, len(film.steps) - 1, count).astype(int)]:
        for changed, _, look in film.changes[played:end].tolist():
            looks[changed] = look
        played = end
        sets = looks >> SET
        shades = np.where(sets, 8 + sets % _HUES, looks >> SHADE & 7)
        shades[0] = PLAIN  # The page round the maze.
        image = Image.fromarray(colors[shades][owners])
        so_far = ended if searching else Maze(grid, blank | (looks & PASSAGES).astype(np.uint8))
        marks = circle(center_of(maze, cell), 0.26) if cell else NO_LINES
        layers = [
            *scene.shaded_walls(so_far, style, wall, _grouped(shades, cells, colors)),
            Layer("thread", _THREAD, _threads(maze, looks), 0.14),
            *scene.mark_layers(so_far, style, wall),
            Layer("head", _THREAD, marks),
        ]
        paint_layers(image, frame, layers)
        yield image


def _grouped(shades: Ints, cells: Ints, colors: Bytes) -> Shades:
    used = np.setdiff1d(shades[cells], [PLAIN])
    return [(f"#{colors[each].tobytes().hex()}", cells[shades[cells] == each]) for each in used]


def _owners(maze: Maze, frame: Frame) -> Ints:
    """Return the cell under each pixel, or 0."""
    image, cells = Image.new("I", (frame.width, frame.height)), maze.grid.cells()
    pen = ImageDraw.Draw(image)
    outlines, cells = outlines_by_cell(maze.grid, cells)
    lines = outlines.flattened(0.1 / frame.scale).placed(frame.scale, frame.shift).flat()
    for cell, line in zip(cells.tolist(), lines, strict=True):
        pen.polygon(line, cell)
    return np.asarray(image)


def _colors(style: Style) -> Bytes:
    """Return the color of each shade and then of each set, as tints of the background."""
    tints = {
        SOLID: (rgb(style.wall_color), 0.2),
        HELD: (_AMBER, 0.6),
        DROPPED: ((225, 70, 90), 0.35),
        FOCUS: (_AMBER, 0.3),
    }
    for hue in range(_HUES):  # The golden ratio keeps neighboring numbers far apart in hue.
        red, green, blue = (round(255 * c) for c in colorsys.hls_to_rgb(hue * 0.618 % 1, 0.55, 0.7))
        tints[8 + hue] = (red, green, blue), 0.45
    colors = np.tile(np.array(rgb(style.background), float), (8 + _HUES, 1))
    for number, (color, strength) in tints.items():
        colors[number] += (color - colors[number]) * strength
    return colors.round().astype(np.uint8)


def _threads(maze: Maze, looks: Ints) -> Lines:
    threads = (looks >> THREAD & 7) * (looks >> SHADE & 7 != WAY)
    cells = np.flatnonzero(threads)
    grid, sides = maze.grid, threads[cells] - 1
    halves = np.r_[cells, grid.neighbors(cells, sides)], np.r_[sides, grid.ways_back(cells, sides)]
    gates = np.mean(grid.layout.gates(*halves), axis=0)  # Across a seam, the two lie apart.
    return Lines.of(np.stack([grid.layout.centers(halves[0]), gates], axis=1))
