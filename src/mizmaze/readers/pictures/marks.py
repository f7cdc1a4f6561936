"""The marks for a picture's ends: two spots of any colors, perhaps with arrows beside them."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from mizmaze.readers.pictures import masks
from mizmaze.readers.pictures.colors import Scheme
from mizmaze.readers.pictures.decode import Pixels
from mizmaze.runtime.arrays import Bools, Floats, Ints

_GREEN, _RED = 40, 125  # By how much the channel must lead. Orange and pink floors stay below.
_LARGEST = 2.6  # In cells. Anything larger is a route or a floor.
_SAME_COLOR = 45
_VIVID = 60  # More tint than JPEG leaves along a wall.

Mark = list[Ints]  # Its blobs, such as a spot and an arrow, each as rows of `(x, y)`.


class Spots(NamedTuple):
    """The blobs that mark each end."""

    start: Mark
    finish: Mark
    more: bool = False  # Whether other colors show, among which a mark may have been missed.

    def middles(self) -> list[list[Floats]]:
        """Return the middle of each blob, for the start and for the finish."""
        return [[blob.mean(axis=0) + 0.5 for blob in mark] for mark in self[:2]]

    def moved(self, shift: Ints) -> "Spots":
        """Return the same spots, counted from another corner."""
        start, finish = ([blob + shift for blob in mark] for mark in self[:2])
        return Spots(start, finish, self.more)


def find_spots(pixels: Pixels, scheme: Scheme, cell: float) -> Spots:
    """Return the colored marks, in a picture whose cells are about `cell` pixels across."""
    usable = (scheme.tint > 40) & (pixels.counts > 0)
    if not usable.any():
        return Spots([], [])
    pixels = _without_specks(pixels, usable, min(cell / 10, max(pixels.entries.shape) / 100))
    if not (usable := usable & (pixels.counts > 0)).any():
        return Spots([], [])
    # Green or red walls have fringes that would pass for marks of that color.
    green, red = (
        [] if wall > least / 3 else _of_hue(pixels.entries, lead * usable, least, cell)
        for lead, wall, least in zip(
            _leads(pixels.palette), _leads(scheme.wall), (_GREEN, _RED), strict=True
        )
    )
    if green and red and not _touch(green, red):
        return _in_order(green, red, cell)
    if green and red:
        green = red = []  # One is the other's fringe, or hides it.
    colors = list(_of_each_color(pixels, usable, cell))
    marks = [blobs for blobs in colors if 0 < len(blobs) <= 2 and _is_plump(blobs)]
    # A short route or a shaded cell is as small as a mark, but has no arrow.
    if len(marks) > 2 or len(colors) > 3:
        marks = [mark for mark in marks if _heading(mark, cell)]
    if len(marks) == 1 and len(marks[0]) == 2 and _spread(marks[0]) > _LARGEST * cell:
        marks = [[blob] for blob in marks[0]]  # Two of one color.
    if figures := not marks and len(colors) <= 1:
        vivid = usable & (scheme.tint > max(scheme.tint[usable].max() / 2, _VIVID))
        marks = _two_figures(_blobs(vivid[pixels.entries], cell), cell) if vivid.any() else []
    if len(marks) != 2 or max(map(_spread, marks)) > _LARGEST * cell or _touch(*marks):
        return Spots(green, red, bool(colors))

    def rank(mark: Mark) -> tuple[bool, float, float]:
        x, y = mark[0].mean(axis=0)
        color = pixels.palette[pixels.entries[mark[0][:, 1], mark[0][:, 0]]].mean(axis=0)
        return bool(_leads(color)[0] < _GREEN / 2), y // cell, x

    first, second = sorted(marks, key=rank)
    # A letter may be as ragged as a star, so the shape of a figure says nothing here.
    return Spots(first, second) if figures else _in_order(first, second, cell)


def _without_specks(pixels: Pixels, colored: Bools, side: float) -> Pixels:
    """Return the picture without the colored patches that would not fill a square of that side."""
    if side <= 1:
        return pixels
    patches = masks.label(colored[pixels.entries], 8)
    entries = pixels.entries.copy()
    entries[(masks.areas(patches) < side**2)[patches]] = (pixels.counts * ~colored).argmax()
    return Pixels(entries, pixels.palette, masks.areas(entries, len(pixels.palette)))


def plain_spots(pieces: masks.Pieces, passage: float) -> Spots:
    """Return marks in the walls' own ink: just two loose discs, rings or squares."""
    short, long = np.sort(pieces.sides, axis=1).T
    loose = np.flatnonzero((long > 0.2 * passage) & (long < 1.3 * passage))
    if len(loose) > 8:  # Writing, or broken walls, of which any two might be round.
        return Spots([], [])
    blobs = [
        pieces.points(each) for each in loose.tolist() if short[each] >= max(long[each] / 1.4, 4)
    ]
    blobs = [blob for blob in blobs if _hull_area(blob) > 0.68 * np.ptp(blob, axis=0).prod()]
    return Spots(blobs[:1], blobs[1:]) if len(blobs) == 2 else Spots([], [])


def greenness(pixels: Pixels, scheme: Scheme, point: Floats, reach: float) -> float:
    """How much green leads near a point. It tells the start where marks are too small to find."""
    (left, top), (right, bottom) = np.maximum([point - reach, point + reach + 0.99], 0).astype(int)
    lead = _leads(pixels.palette)[0] * (scheme.tint > 10)
    return float(lead[pixels.entries[top:bottom, left:right]].max(initial=0))


def _leads(palette: Floats) -> tuple[Floats, Floats]:
    red, green, blue = palette.T
    return green - np.maximum(red, blue), red - np.maximum(green, blue)


def _of_hue(entries: Ints, lead: Floats, least: float, cell: float) -> Mark:
    if lead.max() < least:
        return []
    blobs = _blobs((lead >= max(0.7 * lead.max(), least))[entries], cell)
    scattered = len(blobs) > 3 and _spread(blobs) > 2 * _LARGEST * cell
    return [] if scattered else blobs  # As a dotted route is, and a word is not.


def _of_each_color(pixels: Pixels, usable: Bools, cell: float) -> Iterator[Mark]:
    """Yield the blobs of each of the commonest colors. A floor or a long route has none."""
    left = pixels.counts * usable
    for _ in range(8):
        alike = np.linalg.norm(pixels.palette - pixels.palette[left.argmax()], axis=1) < _SAME_COLOR
        count = left[alike].sum()
        if count < cell**2 / 40:
            return
        # An opening removes the soft edges of other colors.
        solid = masks.opened((alike & (left > 0))[pixels.entries], 3 if cell > 9 else 1)
        if 2 * np.count_nonzero(solid) > count:
            yield _blobs(solid, cell)
        left = left * ~alike


def _blobs(where: Bools, cell: float) -> Mark:
    """Return the pixels of each patch. None at all if one is too large for a mark."""
    left, top, width, height = cv2.boundingRect(where.view(np.uint8))
    pieces = masks.pieces(where[top : top + height, left : left + width])
    if len(pieces.boxes) > 100 or pieces.sides.max() > _LARGEST * cell:
        return []
    blobs = [pieces.points(piece) + np.array([left, top]) for piece in range(len(pieces.boxes))]
    return [blob for blob in blobs if 10 * len(blob) >= max(map(len, blobs))]


def _two_figures(blobs: Mark, cell: float) -> list[Mark]:
    """Blobs as two small marks that lie far apart: letters or arrows, thin and perhaps broken."""
    groups: list[Mark] = [[], []]
    for blob in blobs:
        groups[int(_spread([blobs[0], blob]) > _LARGEST * cell)].append(blob)
    small = all(
        group and np.ptp(np.concatenate(group), axis=0).max() < 2 * cell for group in groups
    )
    return groups if small else []


def _in_order(first: Mark, second: Mark, cell: float) -> Spots:
    """The marks as they come, unless their arrows, or a star and a disc, show the other order."""
    headings = _heading(first, cell), _heading(second, cell)
    solid = [
        len(spot) / max(_hull_area(spot), 1) for spot in (max(m, key=len) for m in (first, second))
    ]
    star_first = cell >= 14 and solid[0] < 0.85 and solid[1] > 1
    return Spots(second, first) if star_first or headings[0] < headings[1] else Spots(first, second)


def _heading(mark: Mark, cell: float) -> int:
    """1 for a spot with an arrow that points at it, -1 with one that points away, and else 0."""
    if len(mark) != 2 or _spread(mark) > 1.6 * cell:
        return 0
    arrow, spot = sorted(mark, key=len)
    along = arrow @ (spot.mean(axis=0) - arrow.mean(axis=0))
    along = (along - along.min()) / max(np.ptp(along), 1)
    behind, ahead = ((np.abs(along - middle) < 0.12).sum() for middle in (0.3, 0.7))
    return int(ahead > 1.3 * behind) - int(behind > 1.3 * ahead)  # It is wider towards its head.


def _is_plump(mark: Mark) -> bool:
    """Whether it has the shape of a spot, and not of a line."""
    spot = max(mark, key=len)
    return bool(len(spot) > 0.27 * (np.ptp(spot, axis=0).max() + 1) ** 2)


def _touch(one: Mark, other: Mark) -> bool:
    """Whether the largest blobs' boxes meet, as a route's and its end's do."""
    first, second = (max(mark, key=len) for mark in (one, other))
    beyond = np.maximum(
        first.min(axis=0) - second.max(axis=0), second.min(axis=0) - first.max(axis=0)
    )
    return bool(beyond.max() <= 1)


def _spread(mark: Mark) -> float:
    return float(np.ptp([blob.mean(axis=0) for blob in mark], axis=0).max())


def _hull_area(blob: Ints) -> float:
    return cv2.contourArea(cv2.convexHull(blob.astype(np.int32)))
