"""Read a picture with no lattice: find the one drawing in it that looks like a maze."""

import dataclasses
import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from mizmaze.readers.picture import WALL, Picture
from mizmaze.readers.pictures import masks
from mizmaze.readers.pictures.arrows import point_back, way_in
from mizmaze.readers.pictures.discs import two_discs
from mizmaze.readers.pictures.evidence import no_maze, several_mazes
from mizmaze.readers.pictures.likeness import doubt_about, is_line_maze
from mizmaze.readers.pictures.marks import Spots, plain_spots
from mizmaze.readers.pictures.openings import find_ends, find_gaps
from mizmaze.readers.pictures.silhouette import Drawing, cropped, drawings, walls_in
from mizmaze.runtime.arrays import Bools, Bytes


class View(NamedTuple):
    """One guess at what in a picture is ink."""

    ink: Bytes  # From 0 for the floor to 255 for a wall.
    spots: Callable[[float], Spots]  # Finds the colored marks, given the size of a cell.
    swapped: bool  # Whether it takes for ink what is more often the floor.
    unseen: Bools | None = None  # Where a wall could not be seen.


def read_free_form(views: Iterable[View], size: tuple[int, int], scale: int) -> Picture:
    """The maze in the first view that shows one. A view's pixel is `scale` of the picture's."""
    doubts, by_lines = [], None
    for view in views:
        found: list[Drawing] = []
        for drawing in drawings(view.ink):
            if found and drawing.inside.sum() < found[0].inside.sum() / 4:
                continue
            if doubt := doubt_about(ink := cropped(view.ink, drawing.box), drawing, view.swapped):
                doubts.append(doubt)
                if not by_lines and view.unseen is None and is_line_maze(ink, drawing):
                    by_lines = view, drawing
            else:
                found.append(drawing)
        if len(found) > 1:
            raise several_mazes()
        if found:
            return _picture(view, found[0], size, scale)
    if by_lines:  # Any maze's walls are lines too, so only the user can say that these are paths.
        return dataclasses.replace(_picture(*by_lines, size, scale), start=None, finishes=())
    raise no_maze(doubts[0] if doubts else "it has no lines that enclose passages")


def _picture(view: View, drawing: Drawing, size: tuple[int, int], scale: int) -> Picture:
    """Return the drawing with its ends, and without the marks that show them."""
    box, inside, passage = drawing
    spots = view.spots(1.5 * passage).moved(-box[1::-1])
    ink = _erased(cropped(view.ink, box), spots)
    walls = walls_in(ink) & inside
    pieces = masks.pieces(walls)
    extents = pieces.sides.max(axis=1)
    loose, specks = (pieces.mask(extents < most * passage) for most in (1.2, 0.2))
    walls &= ~loose
    # What stands loose may be a letter or a scrap of a wall, so it is crossed only if need be.
    writing = masks.dilated(loose, 5) & ~walls
    ink[writing] = np.minimum(ink[writing], WALL // 2 - 1)
    ink[masks.dilated(specks, 3) & writing] = 0

    # Nothing on the page narrows a gap, but a faint line there may close it.
    gaps = find_gaps(ink * (~writing & (inside | (ink < WALL))), inside, passage)
    ends = find_ends(walls, loose, inside, passage, gaps, spots, plain_spots(pieces, passage))
    if ends and all(any(math.dist(end, gap) < passage for gap in gaps) for end in ends):
        ways_in = [(end + box[1::-1], way_in(pieces, end, passage)) for end in ends]
        drawn = view.ink.copy()  # Colored arrows are marks, and no ink.
        for blob in *spots.start, *spots.finish:
            drawn[tuple((blob[:, ::-1] + box[:2]).T)] = 255
        if point_back(drawn, np.arange(256) >= WALL, ways_in, passage):
            ends = ends[::-1]
    elif not (ends or gaps or any(spots)) and (discs := two_discs(pieces.labels > 0, passage)):
        ends, covered = discs
        ink[covered] = 0
    top, left = (box[:2] * scale).tolist()
    unseen = None if view.unseen is None else cropped(view.unseen, box)
    picture = Picture(*size, ink, inside, (left, top), scale, passage * scale, tuple(gaps), unseen)
    return picture.with_ends_at(*ends) if ends else picture


def _erased(ink: Bytes, spots: Spots) -> Bytes:
    """Return the ink without the marks and their soft edges."""
    marked = np.zeros(ink.shape, bool)
    for blob in *spots.start, *spots.finish:
        x, y = blob[((blob >= 0) & (blob < ink.shape[::-1])).all(axis=1)].T
        marked[y, x] = True
    return np.asarray(ink * ~(marked | (masks.dilated(marked, 3) & (ink < 250))))
