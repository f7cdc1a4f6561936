"""The lattices that a picture's walls may lie on, each checked against the picture."""

from collections.abc import Iterator

import numpy as np

from mizmaze.maze.tiles import on_lattice
from mizmaze.readers.pictures import evidence, masks
from mizmaze.readers.pictures.clutter import maze_alone, within_border
from mizmaze.readers.pictures.colors import FAINT, FULL, HALF, Scheme, shaded_share
from mizmaze.readers.pictures.compare import has_unread_detail, has_unread_walls
from mizmaze.readers.pictures.decode import Pixels
from mizmaze.readers.pictures.hollow import filled_walls
from mizmaze.readers.pictures.lattice import Lattice, find_lattice
from mizmaze.runtime.arrays import Bools, Bytes


def lattices(pixels: Pixels, scheme: Scheme) -> Iterator[Lattice]:
    """Yield the lattices that make a maze, and leave no line of the picture unexplained."""
    tones = scheme.tones[pixels.entries]
    believed = False
    counts = set()
    for ink in _inks(tones, shaded_share(pixels, scheme) > 0):
        if (count := np.count_nonzero(ink)) in counts:
            continue  # The same ink again.
        counts.add(count)
        for lattice, whole in _fits(ink, tones):
            if _is_believable(pixels, scheme, lattice, whole):
                believed = True
                yield lattice
    if not believed and (walls := filled_walls(tones >= HALF)) is not None:
        fits = _fits(walls, walls * np.uint8(FULL))
        yield from (lattice for lattice, _ in fits if evidence.is_maze(lattice.solid))


def _is_believable(pixels: Pixels, scheme: Scheme, lattice: Lattice, whole: bool) -> bool:
    """Whether a lattice is evidence of a maze. One of few cells must be the `whole` picture."""
    if _fits_anything(pixels, scheme, lattice):
        return False
    across = min(lattice.solid.shape) // (1 if lattice.wall is None else 2)
    cells = lattice.wall is not None or on_lattice(lattice.solid)
    corridor = whole and cells and min(lattice.solid.shape) == 3
    return (
        (corridor or evidence.is_maze(lattice.solid))
        and not (across < 4 and has_unread_detail(pixels, across))
        and not has_unread_walls(pixels, lattice)
    )


def _fits_anything(pixels: Pixels, scheme: Scheme, lattice: Lattice) -> bool:
    """Whether the lattice is too fine to be evidence, since any picture is tiles of a pixel."""
    solid = lattice.solid
    if lattice.wall is not None or lattice.pitch.min() >= 4 or on_lattice(solid):
        return False
    unfenced = solid.size > 100**2 and evidence.border_share(solid) < 0.7
    return unfenced or shaded_share(pixels, scheme) > 0.01


def _fits(ink: Bools, tones: Bytes) -> Iterator[tuple[Lattice, bool]]:
    """The lattice of all the ink, then of its largest drawing. Also whether that is all the ink."""
    if lattice := find_lattice(ink, tones):
        yield _under_route(lattice, ink, tones) or lattice, True
    alone = maze_alone(ink)
    if alone is not None and not ((whole := np.array_equal(alone, ink)) and lattice):
        lattice = find_lattice(alone, tones, tidy=True)
        if lattice := _under_route(lattice, alone, tones) or lattice:
            yield lattice, whole
    if lattice or alone is None or (within := within_border(alone)) is None:
        return
    lattice = find_lattice(within, tones, tidy=True)
    if lattice and not _is_part(lattice, alone & ~within):
        yield lattice, False


def _is_part(lattice: Lattice, outside: Bools) -> bool:
    """Whether it is only a part of a maze: its border is open, or a passage runs on outside."""
    pieces, walls = masks.pieces(outside), 0
    for piece in np.flatnonzero(pieces.sides.max(axis=1, initial=0) > lattice.pitch.max()).tolist():
        within = (pieces.points(piece) + 0.5 - lattice.corner) / lattice.pitch % 1
        walls += (np.abs(within - 0.5).max(axis=1) > 0.35).mean() > 0.95
    return walls > 1 or evidence.border_share(lattice.solid) <= 0.9


def _under_route(fitted: Lattice | None, ink: Bools, tones: Bytes) -> Lattice | None:
    """Return the lattice without a route in the walls' color, which fits a finer one or none.

    Such a route is a long line that touches no wall, and keeps to the middles of the cells.
    """
    if fitted and fitted.solid.size > 40**2 and fitted.solid[2:-1:2, 2:-1:2].mean() > 0.95:
        return None  # At too fine a pitch, a large maze has many bare posts.
    pieces = masks.pieces(ink)
    if not 2 <= len(pieces.boxes) <= 60:
        return None
    lengths = pieces.perimeters * (pieces.boxes != masks.union(pieces.boxes)).all(axis=1)
    for piece in np.argsort(-lengths)[:2].tolist():
        if lengths[piece] < pieces.perimeters.sum() / 50:
            break
        lattice = find_lattice(ink & (pieces.labels != piece + 1), tones, tidy=True)
        if not lattice or (fitted and lattice.pitch.prod() < 1.8 * fitted.pitch.prod()):
            continue
        within = (pieces.points(piece) + 0.5 - lattice.corner) / lattice.pitch % 1
        if (np.abs(within - 0.5).min(axis=1) < 0.22).mean() > 0.95:
            return lattice
    return None


def _inks(tones: Bytes, shaded: bool) -> Iterator[Bools]:
    """What may be the walls. The most generous comes first, so that a faint wall is not lost."""
    yield tones >= FAINT
    if shaded:
        # A middle tone counts only in thin lines, since a broad patch of it is shading.
        yield (tones >= FAINT) & ~masks.opened((tones >= FAINT) & (tones < FULL), 3)
        yield tones >= HALF
        yield tones >= FULL
