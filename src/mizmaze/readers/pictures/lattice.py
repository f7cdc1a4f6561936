"""Read a picture's tiles along rulers, and check every part of the picture against them.

The picture is cut into zones: posts, places for walls, and the middles of cells. It has been read
only if each wall's place is inked from end to end or clear, and each middle is clear or filled.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mizmaze.maze.tiles import on_lattice
from mizmaze.readers.assemble import touched_posts
from mizmaze.readers.pictures.clutter import without_letters
from mizmaze.readers.pictures.colors import COLORED, FULL, HALF
from mizmaze.readers.pictures.decode import sample_rows
from mizmaze.readers.pictures.masks import Pieces, pieces
from mizmaze.readers.pictures.pitch import Ruler, ruler_pairs
from mizmaze.runtime.arrays import Bools, Bytes, Floats, Ints

_CLEAR, _INKED = 0.2, 0.9  # Shares of a zone's length.


class Lattice(NamedTuple):
    """Tiles, and where they lie: the corner of the first cell or tile, and the step to the next."""

    solid: Bools
    corner: Floats
    pitch: Floats
    wall: float | None = None  # The thickness of walls between cells, or None for plain tiles.
    framed: bool = False  # Whether solid ink lies round the outermost walls.


def find_lattice(ink: Bools, tones: Bytes, tidy: bool = False) -> Lattice | None:
    """The lattice that explains the ink, if any does. `tidy` overlooks letters within cells."""
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    if not len(rows) or min(np.ptp(rows), np.ptp(columns)) < 2:
        return None
    box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    found = next(filter(None, _attempts(ink[box], tones[box], tidy)), None)
    return found and found._replace(corner=found.corner + np.array([columns[0], rows[0]]))


def _attempts(ink: Bools, tones: Bytes, tidy: bool) -> Iterator[Lattice | None]:
    pixel_tiles = Lattice(ink, np.zeros(2), np.ones(2))
    narrow = _has_narrow_passages(ink)
    fits = narrow and on_lattice(ink)
    # Walls three pixels thick also fit, as a finer maze with half of its cells filled in.
    if fits and ink[1::2, 1::2].mean() < 0.45 and ink[::2, ::2].mean() > 0.7:
        yield pixel_tiles
    pairs = ruler_pairs(ink)
    loose = pieces(ink) if tidy and pairs else None
    for rulers in pairs:
        if all(min(each.wall, each.pitch - each.wall) <= each.pitch / 4 for each in rulers):
            yield _as_tiles(ink, rulers)
        if all(each.wall > 0.3 and each.pitch - each.wall > 0.9 for each in rulers):
            yield _as_lines(ink, tones, rulers, loose)
    if pairs and not tidy:
        yield _with_lost_border(ink, tones, pairs[0])
    # Open corners mean an outline with the page round it, which tiles would let a route cross.
    cornered = ink[[0, 0, -1, -1], [0, -1, 0, -1]].any()
    if fits or (narrow and cornered and _has_narrow_passages(~ink)):
        yield pixel_tiles


def _with_lost_border(ink: Bools, tones: Bytes, rulers: tuple[Ruler, Ruler]) -> Lattice | None:
    """Return the tiles with the last walls put back, which some programs leave off the screen."""
    missing = []
    for (first, pitch, wall), length in zip(rulers, ink.shape[::-1], strict=True):
        beyond = (length - first) % pitch
        lost = min(beyond, pitch - beyond) < 0.51 and length > 5 * pitch and 0.3 < wall < pitch / 4
        missing.append((0, max(round(wall), 1) * lost))
    if not any(after for _, after in missing):
        return None
    closed = np.pad(ink, missing[::-1], constant_values=True)
    return _as_lines(closed, np.pad(tones, missing[::-1], constant_values=FULL), rulers)


def _has_narrow_passages(ink: Bools) -> bool:
    """Whether a fair share of the stretches between walls are one pixel long."""
    single = stretches = 0
    for each in ink, ink.T:
        rows = each[sample_rows(len(each))]
        begins = rows[:, :-2] & ~rows[:, 1:-1]
        single, stretches = single + (begins & rows[:, 2:]).sum(), stretches + begins.sum()
    return bool(single > 0.15 * stretches)


def _as_tiles(ink: Bools, rulers: tuple[Ruler, Ruler]) -> Lattice | None:
    """Tiles of one size, each filled or clear, with a line between no two clear ones or all."""
    cuts, corner = [], []
    for (first, pitch, wall), length in zip(rulers, ink.shape[::-1], strict=True):
        line = wall if wall < pitch / 2 else wall - pitch
        edge = (first + line / 2 + pitch / 2) % pitch - pitch / 2
        count = round((length - edge) / pitch)
        if count < 3 or max(abs(edge), abs(edge + count * pitch - length)) > max(pitch / 4, 1):
            return None
        cuts.append(_zone_cuts(edge + pitch * np.arange(count + 1), Ruler(edge, pitch, 0), length))
        corner.append(edge)
    if any((np.diff(each)[1::2] < 1).any() for each in cuts):
        return None
    cover, solid = _cover_of(ink, *cuts), _filled_in(ink, *cuts)[1::2, 1::2]
    between = np.r_[
        cover[2:-1:2, 1::2][~(solid[1:] | solid[:-1])],
        cover[1::2, 2:-1:2][~(solid[:, 1:] | solid[:, :-1])],
    ]
    if (
        (cover[1::2, 1::2][~solid] > _CLEAR).any()
        or ((between > _CLEAR).any() and (between < _INKED).any())
        or solid.all()
        or not solid.any()
    ):
        return None
    return Lattice(solid, np.array(corner), np.array([each.pitch for each in rulers]))


def _as_lines(
    ink: Bools, tones: Bytes, rulers: tuple[Ruler, Ruler], loose: Pieces | None = None
) -> Lattice | None:
    """Cells with walls of any thickness between them. Letters among `loose` are overlooked."""
    begins = [
        np.arange(each.first, length - 0.25, each.pitch)
        for each, length in zip(rulers, ink.shape[::-1], strict=True)
    ]
    xs, ys = map(_zone_cuts, begins, rulers, ink.shape[::-1])
    if any(len(each) < 4 or (np.diff(each) < 1).any() for each in (xs, ys)):
        return None
    rim = [ink[: ys[0]], ink[ys[-1] :], ink[:, : xs[0]], ink[:, xs[-1] :]]
    if any(side.size and side.mean() < 0.7 for side in rim):
        return None
    if loose:
        down, across = (
            np.searchsorted(cuts, np.arange(length), "right") % 2 == 0
            for cuts, length in zip((ys, xs), ink.shape, strict=True)
        )
        ink = without_letters(loose, tones, down[:, None] & across, rulers[0].pitch)
    cover, filled = _cover_of(ink, xs, ys), _filled_in(ink, xs, ys)[1::2, 1::2]
    solid = cover > _CLEAR
    solid[::2, ::2] = cover[::2, ::2] > 0
    if (solid[1::2, 1::2] & ~filled).any() or filled.all():
        return None
    ratio = max(rulers[0].pitch / rulers[1].pitch, rulers[1].pitch / rulers[0].pitch)
    likely = ratio < 1.5 or abs(ratio - round(ratio)) > 0.03
    dark = _cover_of(ink & (tones >= HALF), xs, ys)
    firm = dark >= _INKED
    if _skips_lines(solid, firm, likely) or _skips_lines(solid.T, firm.T, likely):
        return None
    places = np.add.outer(np.arange(len(ys) - 1), np.arange(len(xs) - 1)) % 2 == 1
    broken = places & solid & (cover < _INKED)
    if broken.any() and (_cover_of(ink | (tones == COLORED), xs, ys)[broken] < _INKED).any():
        return None  # Part of a wall, and no mark lies over the rest.
    solid &= ~(broken & (dark <= _CLEAR))  # Only the soft edge of that mark.
    thick = 3 * rulers[0].wall > rulers[0].pitch
    if thick or filled.any():
        # Tiles that are off the lattice would pass so far, by the ink of their neighbors.
        middles = ink[np.ix_(*((each[:-1] + each[1:]) // 2 for each in (ys, xs)))]
        expected = solid.copy()
        expected[::2, ::2] = touched_posts(solid)
        missing = (expected & ~middles & ~broken)[1:-1, 1:-1].any()
        if missing or 2 * middles[solid].sum() < solid.sum():
            return None
        # A hairline across a gap in a thick border is a frame that touches the maze.
        hairlines = places & solid & ~middles & ~broken
        if rulers[0].wall >= 4 and hairlines.sum() <= 4:
            solid &= ~hairlines
    for side, ruler in zip((solid[:, 0], solid[0]), rulers, strict=True):
        if thick and ruler.first < -0.8 * ruler.wall and side[1::2].mean() < 0.5:
            side[:] = True  # The border was cropped off.
    corner = np.array([each.first + each.wall / 2 for each in rulers])
    pitch = np.array([each.pitch for each in rulers])
    return Lattice(solid, corner, pitch, rulers[0].wall, all(side.size for side in rim))


def _skips_lines(solid: Bools, firm: Bools, likely: bool) -> bool:
    """Whether the level walls keep to every second to fifth line, so that the pitch is too fine.

    One `firm` wall on another line shows that they do not, if the cells have a `likely` shape:
    not exactly two or three times as long as they are wide.
    """
    counts, proof = solid[::2, 1::2].sum(axis=1), firm[::2, 1::2].sum(axis=1) * likely
    return any(
        counts[lines].sum() > 0.8 * counts.sum()
        and proof[lines].sum() == proof.sum()
        and np.count_nonzero(counts[lines]) > 1 + likely  # A corridor has two, however long.
        for lines in (np.s_[first::step] for step in range(2, 6) for first in range(step))
    )


def _zone_cuts(begins: Floats, ruler: Ruler, length: int) -> Ints:
    """Where each wall's zone begins and ends. Zones are wider than walls, for those that waver."""
    passage = ruler.pitch - ruler.wall
    slack = max(0.2 * passage, min(0.75, passage / 2 - 0.55))
    edges = np.c_[begins - slack, begins + ruler.wall + slack].ravel()
    return np.asarray(np.clip(np.round(edges), 0, length).astype(int))


def _over(how: np.ufunc, values: Ints, cuts: Ints, axis: int) -> Ints:
    """Reduce each zone along an axis."""
    part = values[:, : cuts[-1]] if axis else values[: cuts[-1]]
    starts, dtype = np.minimum(cuts[:-1], cuts[-1] - 1), np.int32 if how is np.add else bool
    if axis == 0 and values.shape[1] > 200:  # Down wide rows, reduceat is ten times as slow.
        ends = np.maximum(cuts[1:], starts + 1)
        return np.array(
            [how.reduce(part[a:b], 0, dtype) for a, b in zip(starts, ends, strict=True)]
        )
    return np.asarray(how.reduceat(part, starts, axis, dtype))


def _cover_of(ink: Bools, xs: Ints, ys: Ints) -> Floats:
    """Return, for each zone, the share of its length that has ink somewhere across it."""
    widths, heights = np.maximum(np.diff(xs), 1), np.maximum(np.diff(ys), 1)[:, None]
    along = _over(np.add, _over(np.logical_or, ink, ys, 0), xs, 1) / widths
    down = _over(np.add, _over(np.logical_or, ink, xs, 1), ys, 0) / heights
    down[1::2, 1::2] = np.maximum(down[1::2, 1::2], along[1::2, 1::2])
    down[::2, 1::2] = along[::2, 1::2]
    return down


def _filled_in(ink: Bools, xs: Ints, ys: Ints) -> Bools:
    """Whether each zone is all ink."""
    return _over(np.logical_and, _over(np.logical_and, ink, ys, 0), xs, 1)
