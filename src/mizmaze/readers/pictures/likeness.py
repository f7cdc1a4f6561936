"""Tests of whether a drawing with no lattice is a maze.

A maze has a wall round it, and within that one system of passages, which are clean, of like width
and double back round walls that are lines. Photographs, charts and writing each lack some of that.
"""

import cv2
import numpy as np

from mizmaze.readers.pictures import masks
from mizmaze.readers.pictures.evidence import doubling_back, inner_runs
from mizmaze.readers.pictures.silhouette import Drawing, walls_in
from mizmaze.runtime.arrays import Bools, Bytes


def doubt_about(ink: Bytes, drawing: Drawing, swapped: bool) -> str | None:
    """Return why a drawing is no maze, or None if it is one. `ink` is what lies in its box.

    A maze's own walls may pass for passages, so a guess with the two `swapped` must show more.
    """
    _, inside, passage = drawing
    walls = walls_in(ink) & inside
    floor = inside & ~walls
    if np.count_nonzero(floor) < 7 * passage**2:
        return "its lines enclose no passages"
    return _doubt_about_passages(ink, walls, floor, passage, swapped) or _doubt_about_walls(
        ink, walls, (0.9 if swapped else 1.8) * passage
    )


def is_line_maze(ink: Bytes, drawing: Drawing) -> bool:
    """Whether the passages are thin lines to follow, which branch and have dead ends."""
    walls = walls_in(ink) & drawing.inside
    lines = drawing.inside & ~walls
    return not (
        doubling_back(lines, masks.label(walls))[0] < 0.3
        or _is_graph(lines, walls)
        or _doubt_about_passages(ink, walls, lines, drawing.passage, swapped=True)
        or _doubt_about_walls(ink, walls, np.inf)
    )


def _doubt_about_passages(
    ink: Bytes, walls: Bools, floor: Bools, passage: float, swapped: bool
) -> str | None:
    regions = masks.label(floor)
    sizes = masks.areas(regions)
    sizes[0] = 0
    large = sizes > sizes.max() * (0.99 if swapped else 0.2)
    # A bay in the outline, as between two letters, is a part of the page.
    bays = ~large & (masks.areas(regions[masks.rim(walls | floor)], len(sizes)) > passage)
    regions[bays[regions]], sizes[bays] = 0, 0
    main = large[regions]
    pieces = masks.pieces(walls)
    lines = pieces.mask(pieces.sides.max(axis=1) > 1.2 * passage)
    share, length = doubling_back(lines, regions)
    # A perfect maze has about a passage's width of such wall for each square of its floor.
    if (
        _share(main, regions > 0) < (0.8 if swapped else 0.6)
        or share < (0.7 if swapped else 0.5)
        or length * passage < max(0.3 * sizes.sum(), 4 * passage**2)
    ):
        return "it has no winding passages"
    if _is_graph(lines, main):
        return "its lines are those of a chart"
    if _share(lines, masks.rim(walls)) < 0.8:
        return "it has specks or writing, not walls"
    # Writing and grain have narrow spaces too, so a maze with such passages must be well shut.
    open_share = 0.03 if passage < 6 else 0.2 if share > 0.8 else 0.1
    if _share(main, masks.rim(walls | floor)) > open_share:
        return "no wall runs round it"
    return _doubt_about_floor(ink, walls, main, passage)


def _is_graph(lines: Bools, floor: Bools) -> bool:
    """Whether the columns that cross any inner line nearly all cross the same number."""
    columns, begins, ends = inner_runs(lines.T)
    inner = floor[begins - 1, columns] & floor[ends, columns]
    counts = np.unique(columns[inner], return_counts=True)[1]
    return bool(np.bincount(counts, minlength=1).max() > 0.85 * len(counts))


def _doubt_about_floor(ink: Bytes, walls: Bools, floor: Bools, passage: float) -> str | None:
    clearance = masks.distance_to(walls)
    middles = floor & (clearance > passage / 4)
    if _share(clearance > passage, floor) > 0.3 or _share(middles, floor) < 0.25:
        return "its spaces are not passages of like width"
    return "it has textures, not passages" if ink[middles].mean() > 18 else None


def _doubt_about_walls(ink: Bytes, walls: Bools, deepest: float) -> str | None:
    """Walls count by their length, since a picture maze has bold lines and black parts too."""
    depth = masks.distance_to(~walls)
    middles = walls & (depth >= cv2.dilate(depth, masks.square(3)))
    if _share(masks.dilated(ink > 170, 3), walls) < 0.45 or _share(depth > deepest, middles) > 0.1:
        return "it has patches, not walls"
    return None


def _share(part: Bools, whole: Bools) -> float:
    return int(np.count_nonzero(part & whole)) / max(int(np.count_nonzero(whole)), 1)
