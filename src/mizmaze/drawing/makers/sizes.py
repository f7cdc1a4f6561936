"""The size of a maze that is to be made, in millimeters, and what is too fine to make."""

import math
from typing import NamedTuple

from mizmaze.drawing import Style
from mizmaze.errors import InputError, named

_LONGEST = 200  # Unless a width or a ball is given. A skirt then fits on a bed of 220.
_SMALLEST_BALL = 1
_PLAY, _PLAY_SHARE = 0.6, 0.05  # Room to spare: for a machine's errors, and for the ball's size.


class Process(NamedTuple):
    """A way of making a maze."""

    verb: str
    walls: tuple[float, ...]  # The usual thicknesses, down to the least that can be made.
    wall_share: float  # The most that a usual wall takes of the way from one wall to the next.
    passage: float  # The usual width, where there is room.
    cuts: bool = False  # Whether a beam takes its own width out of the passages.


# Walls of four, three or two lines from a 0.4 mm nozzle, and room for a common 16 mm marble.
PRINTING = Process("print", (1.6, 1.2, 0.8), 0.2, 17.4)
CUTTING = Process("cut", (3, 2, 1.5, 1), 0.35, 9, cuts=True)


class Sizes(NamedTuple):
    """The sizes of a made maze, in millimeters."""

    cell: float
    wall: float
    ball: float  # The largest that fits, rounded down to a tenth.


def sizes_for(extent: tuple[float, float], passage: float, style: Style, process: Process) -> Sizes:
    """Choose a made maze's sizes. `extent` and the narrowest `passage` are in cells."""
    least = process.walls[-1]
    if style.wall_mm and style.wall_mm < least:
        raise InputError(
            f"walls of {style.wall_mm:g} mm are too thin to {process.verb}; "
            f"make {named('wall_mm')} at least {least:g}"
        )
    ball = style.ball_mm or 0
    if style.height_mm and 2 * style.height_mm < ball and not process.cuts:
        raise InputError(
            f"a {ball:g} mm ball would ride over walls {style.height_mm:g} mm high; "
            f"make {named('height_mm')} at least {math.ceil(5 * ball) / 10:g}, or leave it out"
        )
    roomy = math.ceil(10 * (ball + _PLAY + _PLAY_SHARE * ball) - 1e-6) / 10 if ball else 0
    smallest = max(roomy, _SMALLEST_BALL + style.kerf_mm * process.cuts)
    for wall in (style.wall_mm,) if style.wall_mm else process.walls:
        if style.width_mm:
            cell = (style.width_mm - wall) / extent[0]
        elif ball:
            cell = (smallest + wall) / passage
        else:
            cell = min((process.passage + wall) / passage, (_LONGEST - wall) / max(extent))
        clear = passage * cell - wall
        if wall <= process.wall_share * passage * cell and clear >= roomy - 1e-9:
            break
    if clear < smallest - 1e-9:
        width = math.ceil((smallest + wall) / passage * extent[0] + wall)
        thinner = math.floor(10 * (passage * cell - smallest)) / 10
        other = (
            f"{named('wall_mm')} at most {thinner:g}" if thinner >= least else "the maze smaller"
        )
        cause = (
            f"a {ball:g} mm ball needs passages of {smallest:g} mm, and these would be narrower"
            if ball
            else f"walls of {wall:g} mm would close the passages, leaving under {smallest:g} mm"
        )
        raise InputError(f"{cause}; make {named('width_mm')} at least {width}, or {other}")
    return Sizes(cell, wall, math.floor(10 * clear + 1e-6) / 10)
