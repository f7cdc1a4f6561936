"""Mazes as pictures: on a square lattice where one explains the picture, and else on pixels."""

from mizmaze.readers.limits import Limits
from mizmaze.readers.pictures.axes import within_axes
from mizmaze.readers.pictures.colors import schemes
from mizmaze.readers.pictures.decode import decode, pixels_of
from mizmaze.readers.pictures.square import read_square
from mizmaze.readers.reading import Placement, Reading


def read_picture(data: bytes, kind: str, limits: Limits) -> Reading:
    """The maze in a picture of the given format."""
    image = decode(data, kind, limits)
    pixels = pixels_of(image)
    plot, (left, top) = within_axes(pixels)
    guesses = schemes(plot)
    if found := read_square(plot, guesses):
        maze, placement = found
        x, y = placement.first
        return Reading(maze, image, placement._replace(first=(x + left, y + top)))
    from mizmaze.readers.pictures.freeform import read_free_form

    picture = read_free_form(pixels, guesses[0], limits)
    return Reading(picture, image, Placement((0.5, 0.5), (1, 1), picture.passage))
