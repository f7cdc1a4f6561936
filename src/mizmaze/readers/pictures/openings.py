"""The ends of a maze with no lattice: its marks, its gaps, or a round maze's center."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from mizmaze.grids import Position
from mizmaze.readers.picture import WALL
from mizmaze.readers.pictures import masks
from mizmaze.readers.pictures.arrows import LONGEST, NEAR, heading
from mizmaze.readers.pictures.marks import Spots
from mizmaze.readers.pictures.silhouette import cropped
from mizmaze.runtime.arrays import Bools, Bytes, Floats, Ints


class _Gap(NamedTuple):
    middle: Position
    width: float
    share: float  # The size of the region that it leads into, beside that of the largest.
    ink: int  # The faint ink that lies across it.


def find_gaps(ink: Bytes, inside: Bools, passage: float) -> list[Position]:
    """Return the middle of each place at which the maze opens onto the page, in reading order."""
    walls = ink >= WALL
    clearance = masks.distance_to(walls)
    beside = cv2.dilate(ink * ~masks.dilated(walls, 3), masks.square(round(passage / 3)))
    roomy = inside & (clearance > max(passage / 8, 1.5))
    regions = masks.label(roomy)
    sizes = masks.areas(regions, 2)
    # A notch in the outline opens onto the page too, but leads nowhere.
    least = min(sizes[1:].max() / 20, 12 * passage**2)
    mouths = masks.pieces(roomy & masks.rim(inside) & (sizes > least)[regions])
    gaps = []
    for mouth in range(min(len(mouths.boxes), 100)):
        x, y = mouths.points(mouth).T
        middle = clearance[y, x].argmax()
        at = int(y[middle]), int(x[middle])
        share = sizes[regions[at]] / sizes[1:].max()
        gaps.append(_Gap(at[::-1], 2 * clearance[at], share, beside[y, x].min()))
    # Elsewhere the border goes on faintly, or the way in leads to a pocket and not to the maze.
    gaps = [gap for gap in gaps if gap.ink < WALL / 2 and gap.share > 1 / 20]
    # While more than two are left, those that are more like flaws give way.
    for is_likely in (
        lambda gap: gap.share > 1 / 4,
        lambda gap: gap.ink < WALL / 4,
        lambda gap: gap.width > passage / 2,
    ):
        if len(likely := list(filter(is_likely, gaps))) >= 2:
            gaps = likely
    middles: list[Position] = []
    for gap in sorted(gaps, key=lambda gap: -gap.width):
        if not any(_one_opening(walls, roomy, gap.middle, other, passage) for other in middles):
            middles.append(gap.middle)
    return sorted(middles, key=lambda middle: middle[::-1])


def _one_opening(
    walls: Bools, roomy: Bools, one: Position, other: Position, passage: float
) -> bool:
    """Whether two gaps are the two sides of an arrow or a word that lies in one."""
    ends = np.array([one, other])
    if math.dist(one, other) > (4 if _arrow_between(walls, ends, passage) else 2) * passage:
        return False
    margin = int(passage / 2)
    low, high = np.maximum(ends.min(axis=0) - margin, 0), ends.max(axis=0) + margin
    near = masks.label(roomy[low[1] : high[1] + 1, low[0] : high[0] + 1])
    x, y = (ends - low).T
    return bool(np.ptp(near[y, x]) == 0)


def _arrow_between(walls: Bools, ends: Ints, passage: float) -> bool:
    """Whether an arrow points through the line between two gaps."""
    apart = math.dist(*ends)
    if not 0 < apart <= 4 * passage:
        return False
    middle, (across, down) = ends.mean(axis=0), (ends[1] - ends[0]) / apart
    box = (np.tile(middle[::-1], 2) + np.array([-1, -1, 1, 1]) * LONGEST * passage).astype(int)
    pieces = masks.pieces(cropped(walls, box))
    sides = pieces.sides.max(axis=1)
    for piece in np.flatnonzero((sides > apart / 3) & (sides < LONGEST * passage))[:100]:
        points = pieces.points(piece) + box[1::-1] - middle
        between = abs(points.mean(axis=0) @ (across, down)) < apart / 4
        near = np.hypot(*points.T).min() < passage
        if between and near and heading(points, np.array([down, -across])):
            return True
    return False


def find_ends(
    walls: Bools,
    writing: Bools,
    inside: Bools,
    passage: float,
    gaps: list[Position],
    spots: Spots,
    plain: Spots,
) -> tuple[Position, Position] | None:
    """Return the start and the finish, if the picture shows both clearly."""
    floor, near = inside & ~walls, NEAR * passage
    starts, finishes = (_placed(each, floor, gaps, near) for each in spots.middles())
    if starts and finishes and math.dist(starts[0], finishes[0]) < 0.7 * passage:
        return None  # A mark and its own fringe.
    if not starts and not finishes:
        if len(gaps) == 2:
            return gaps[0], gaps[1]
        if len(gaps) > 2:
            return None
        starts, finishes = (_placed(each, floor, gaps, near) for each in plain.middles())
    if not starts and not finishes:
        starts, finishes = gaps, _center(floor, inside, passage)
        # Anything else that is drawn in the maze may be the true finish.
        written = np.argwhere(masks.opened(writing, 3))[:, None, ::-1]
        apart = np.linalg.norm(written - np.array([*starts, *finishes, (0, 0)]), axis=2)
        if spots.more or (apart.min(axis=1) > passage).any():
            return None
    elif not starts or not finishes:
        mark = (starts + finishes)[0]
        spare = sorted(gaps, key=lambda gap: math.dist(gap, mark))
        spare = spare[1:] if spare and math.dist(spare[0], mark) < near else spare
        starts, finishes = starts or spare, finishes or spare
    return (starts[0], finishes[0]) if len(starts) == len(finishes) == 1 else None


def _placed(marks: list[Floats], floor: Bools, gaps: list[Position], near: float) -> list[Position]:
    """Return the marks that lie in a passage, or if none does, the gaps that they lie beside."""
    places = [(int(x), int(y)) for x, y in marks]
    height, width = floor.shape
    within: list[Position] = [
        (x, y) for x, y in places if 0 <= x < width and 0 <= y < height and floor[y, x]
    ]
    if not within:
        return [gap for gap in gaps if any(math.dist(gap, place) < near for place in places)]
    if np.ptp(within, axis=0).max() > near:
        return within
    # Of a mark and its arrow, the mark is the farther from the gap.
    return [max(within, key=lambda mark: min((math.dist(mark, gap) for gap in gaps), default=0))]


def _center(floor: Bools, inside: Bools, passage: float) -> list[Position]:
    """Return the open pixel at the center of a round maze, which may be seen at a slant."""
    outlines, _ = cv2.findContours(inside.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    outline = max(outlines, key=len)
    (x, y), (across, down), angle = cv2.fitEllipse(outline)
    ellipse = cv2.ellipse(
        np.zeros(inside.shape, np.uint8), ((x, y), (across, down), angle), (1,), -1
    )
    if np.count_nonzero(ellipse.view(bool) ^ inside) > 0.08 * np.count_nonzero(inside):
        return []
    open_places = np.argwhere(floor & (masks.distance_to(~floor) > passage / 4))[:, ::-1]
    apart = np.hypot(*(open_places - (x, y)).T)
    return [tuple(open_places[apart.argmin()].tolist())] if apart.min() < passage / 2 else []
