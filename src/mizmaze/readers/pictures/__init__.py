"""Mazes as pictures: on a square lattice where one explains the picture, and else on pixels."""

import math
from collections.abc import Iterator

from PIL import Image

from mizmaze.errors import TooLargeError
from mizmaze.maze import Maze
from mizmaze.readers.ends import gaps
from mizmaze.readers.limits import Limits, check_picture
from mizmaze.readers.pictures import vector, views
from mizmaze.readers.pictures.axes import within_axes
from mizmaze.readers.pictures.colors import FAINT, Scheme, is_colorful, schemes
from mizmaze.readers.pictures.decode import Pixels, decode, flattened, is_photograph, pixels_of
from mizmaze.readers.pictures.evidence import is_dots, is_square_on, no_maze
from mizmaze.readers.pictures.freeform import View, read_free_form
from mizmaze.readers.pictures.square import MOST_GAPS, read_square
from mizmaze.readers.reading import Placement, Reading

_PHOTOGRAPH_PIXELS = 4_200_000  # A lens shows no more detail, and fewer pixels have less grain.


def read_picture(data: bytes, kind: str, limits: Limits, page: int | None = None) -> Reading:
    """Return the maze in a picture of the given format. `page` counts a PDF's pages from 1."""
    image = _rasterized(data, kind, limits, page)
    drawn = image.size if kind in ("PDF", "SVG") else None
    photograph, area = is_photograph(image), math.prod(image.size)
    # A phone can whiten the paper until its photograph passes for a drawing.
    lens = photograph or (kind == "Jpeg" and area > limits.free_form_pixels)
    scale = math.ceil(math.sqrt(area / _PHOTOGRAPH_PIXELS)) if lens else 1
    reduced = flattened(image).reduce(scale) if scale > 1 else image
    if kind == "Jpeg":
        check_picture(reduced.size, copies=6)
    pixels = pixels_of(reduced)
    guesses = schemes(pixels)
    if not photograph and is_dots(pixels.entries, guesses[0].tones >= FAINT):
        raise no_maze("it has dots, and no walls")
    if not photograph or is_square_on(pixels):
        check_picture(reduced.size, copies=7)
        found = _read_plot(pixels) or read_square(pixels, guesses)
        if found and not _is_empty_box(found[0]):
            return Reading(found[0], image, found[1].scaled(scale), drawn)

    if math.prod(reduced.size) > limits.free_form_pixels:
        raise TooLargeError(
            f"the picture has no square lattice, and such a one may have at most "
            f"{limits.free_form_pixels:,} pixels; scale it down"
        )
    check_picture(reduced.size, 16, "solving it on its pixels")
    picture = read_free_form(_views(reduced, pixels, guesses, photograph), image.size, scale)
    return Reading(picture, image, Placement((0.5, 0.5), (1, 1), picture.passage), drawn)


def _is_empty_box(maze: Maze) -> bool:
    """Whether a reading is only a frame, which reads as one shut cell or a ring of cells."""
    if maze.unit != "cell" or maze.start is not None or maze.exits:
        return False
    ring = maze.grid.count == 2 * (maze.width + maze.height) - 4 < maze.width * maze.height
    return maze.grid.count == 1 or (ring and bool(maze.to_array()[2:-2, 2:-2].all()))


def _rasterized(data: bytes, kind: str, limits: Limits, page: int | None) -> Image.Image:
    if kind == "PDF":
        return vector.render_pdf(data, page, limits)
    return vector.render_svg(data, limits) if kind == "SVG" else decode(data, kind, limits)


def _views(
    image: Image.Image, pixels: Pixels, guesses: list[Scheme], photograph: bool
) -> Iterator[View]:
    """Yield guesses at what is ink: by color for a drawing, and by contrast for a photograph."""
    if photograph:
        yield from views.by_contrast(image, light=False)
        yield from views.by_contrast(image, light=True)
        return
    yield from (views.by_color(pixels, scheme) for scheme in guesses)
    if not is_colorful(pixels, guesses[0]):
        yield from views.by_contrast(image, light=False)


def _read_plot(pixels: Pixels) -> tuple[Maze, Placement] | None:
    """The maze within a plot's axes. Without cells and a border, the axes were its own walls."""
    if not (within := within_axes(pixels)):
        return None
    plot, (left, top) = within
    found = read_square(plot, schemes(plot))
    if not found or found[0].unit != "cell" or len(gaps(found[0])) > MOST_GAPS:
        return None
    x, y = found[1].first
    return found[0], found[1]._replace(first=(x + left, y + top))
