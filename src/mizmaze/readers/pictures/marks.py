"""Find the marks for a picture's ends: green and red spots, or spots with arrows beside them."""

from typing import NamedTuple

import numpy as np

from mizmaze.kernels.cells import Bools, Floats, Ints
from mizmaze.readers.pictures.clutter import pieces
from mizmaze.readers.pictures.colors import Scheme
from mizmaze.readers.pictures.decode import Pixels

_GREEN, _RED = 40, 125  # By how much the channel must lead. Orange and pink floors stay below.
_LARGEST = 2.6  # In cells. Anything larger is a route or a floor.


class Spots(NamedTuple):
    """The middles of the marks, in pixels."""

    starts: list[Floats]
    finishes: list[Floats]


def find_spots(pixels: Pixels, scheme: Scheme, cell: float) -> Spots:
    """The marks, in a picture whose cells are about `cell` pixels across."""
    usable = (scheme.tint > 40) & (pixels.counts > 0)
    if not usable.any():
        return Spots([], [])
    spots = Spots(
        *(
            # Green or red walls have fringes that would pass for marks of that colour.
            [] if wall > least / 3 else _spots(pixels.entries, lead * usable, least, cell)
            for lead, wall, least in zip(
                _leads(pixels.palette), _leads(scheme.wall), (_GREEN, _RED), strict=True
            )
        )
    )
    return spots if all(spots) else _arrowed(pixels, usable, cell) or spots


def greenness(pixels: Pixels, scheme: Scheme, point: Floats, reach: float) -> float:
    """How much green leads near a point. It tells the start where marks are too small to find."""
    (left, top), (right, bottom) = np.maximum([point - reach, point + reach + 0.99], 0).astype(int)
    lead = _leads(pixels.palette)[0] * (scheme.tint > 10)
    return float(lead[pixels.entries[top:bottom, left:right]].max(initial=0))


def _leads(palette: Floats) -> tuple[Floats, Floats]:
    red, green, blue = palette.T
    return green - np.maximum(red, blue), red - np.maximum(green, blue)


def _spots(index: Ints, lead: Floats, least: float, cell: float) -> list[Floats]:
    if lead.max() < least:
        return []
    blobs = _blobs((lead >= max(0.7 * lead.max(), least))[index], cell)
    middles = [blob.mean(axis=0) for blob in blobs]
    scattered = len(middles) > 3 and np.ptp(middles, axis=0).max() > 2 * _LARGEST * cell
    return [] if scattered else middles  # As a dotted route is, and a word is not.


def _blobs(where: Bools, cell: float) -> list[Floats]:
    """The pixels of each patch, as rows of `(x, y)`. None at all if one is too large for a mark."""
    rows, columns = np.flatnonzero(where.any(axis=1)), np.flatnonzero(where.any(axis=0))
    labels, boxes = pieces(where[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1])
    if len(boxes) > 100 or (boxes[:, 2:] - boxes[:, :2]).max() > _LARGEST * cell:
        return []
    blobs = [
        np.argwhere(labels[top:bottom, left:right] == number)[:, ::-1]
        + (left + columns[0] + 0.5, top + rows[0] + 0.5)
        for number, (top, left, bottom, right) in enumerate(boxes.tolist(), 1)
    ]
    return [blob for blob in blobs if 10 * len(blob) >= max(map(len, blobs))]


def _arrowed(pixels: Pixels, usable: Bools, cell: float) -> Spots | None:
    """Marks of any colour: a spot with an arrow that points at it, and one that points away."""
    found: dict[bool, list[list[Floats]]] = {True: [], False: []}
    sized = np.flatnonzero(usable & (pixels.counts > cell**2 / 12) & (pixels.counts < cell**2))
    for entry in sized[np.argsort(-pixels.counts[sized])][:8]:
        blobs = _blobs(pixels.entries == entry, cell)
        if len(blobs) != 2:
            continue
        arrow, spot = sorted(blobs, key=len)
        towards = spot.mean(axis=0) - arrow.mean(axis=0)
        along = arrow @ towards
        along = (along - along.min()) / max(np.ptp(along), 1)
        behind, ahead = ((np.abs(along - middle) < 0.12).sum() for middle in (0.3, 0.7))
        # An arrow is wider towards its head.
        if np.hypot(*towards) < 1.6 * cell and max(behind, ahead) > 1.3 * min(behind, ahead):
            found[bool(ahead > behind)].append([spot.mean(axis=0), arrow.mean(axis=0)])
    return Spots(*found[True], *found[False]) if list(map(len, found.values())) == [1, 1] else None
