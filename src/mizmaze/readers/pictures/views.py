"""The guesses at what is ink in a picture with no lattice."""

import functools
from collections.abc import Iterator

import cv2
import numpy as np
from PIL import Image

from mizmaze.readers.picture import WALL
from mizmaze.readers.pictures import masks
from mizmaze.readers.pictures.colors import COLORED, FAINT, FULL, Scheme, on_white, soft_walls
from mizmaze.readers.pictures.decode import Pixels, flattened, pixels_of
from mizmaze.readers.pictures.evidence import thickness
from mizmaze.readers.pictures.freeform import View
from mizmaze.readers.pictures.lighting import local_ink, white_balanced
from mizmaze.readers.pictures.marks import Spots, find_spots
from mizmaze.readers.pictures.silhouette import cropped, drawings
from mizmaze.runtime.arrays import Bools, Bytes


def by_color(pixels: Pixels, scheme: Scheme) -> View:
    """Take the walls' color for ink, wherever it is. That suits a drawing."""
    # The color that was taken for the walls' may be that of a darker mark.
    weights = pixels.counts * (scheme.ink >= WALL) + 1e-9
    full = max(np.quantile(scheme.ink, 0.8, weights=weights, method="inverted_cdf"), WALL)
    inks = np.minimum(scheme.ink * (255 / full), 255).astype(np.uint8)
    tones, ink = scheme.tones[pixels.entries], inks[pixels.entries]
    ink[_shading(ink, tones)] = 0
    if np.count_nonzero(tones == COLORED) > np.count_nonzero(tones >= FAINT):
        ink[soft_walls(pixels, scheme) & (tones == COLORED)] = 255
    return View(ink, functools.partial(find_spots, pixels, scheme), scheme.swapped)


def _shading(ink: Bytes, tones: Bytes) -> Bools:
    """Broad patches of a middle tone with sharp edges. One with soft edges is a blurred wall."""
    broad = masks.opened((tones >= FAINT) & (tones < FULL), 7)
    if not broad.any():
        return broad
    patches, rims = masks.label(broad), masks.rim(broad)
    sharp = cv2.morphologyEx(ink, cv2.MORPH_GRADIENT, masks.square(3)) > ink - ink // 5
    lengths = masks.areas(patches[rims])
    return np.asarray((2 * masks.areas(patches[rims & sharp], len(lengths)) > lengths)[patches])


def by_contrast(image: Image.Image, light: bool) -> Iterator[View]:
    """Take for ink what is darker than its surroundings, or else `light`, as in a photograph."""
    image = flattened(image)
    gray = np.asarray(image.convert("L"))
    gray = ~gray if light else gray

    side = max(min(gray.shape) // 8, 15)
    rough, _ = local_ink(gray, np.clip(side / 100, 0.4, 1.2), side, side // 3)
    if (drawing := next(drawings(rough), None)) is None:
        return
    # The maze's own sizes tell its walls from shade better than the picture's size does.
    whole = np.r_[0, 0, gray.shape] - np.tile(drawing.box[:2], 2)
    inside = cropped(drawing.inside, whole)
    pieces, passage = masks.pieces(inside & (rough >= WALL)), drawing.passage
    # A blot or a sticker may hold more ink than all the walls.
    walls = pieces.mask(pieces.sides.max(axis=1) >= min(passage, pieces.sides.max()))
    wall = thickness(walls)

    def spots(cell: float) -> Spots:
        if light or image.mode == "L":
            return Spots([], [])
        colors = white_balanced(np.asarray(image), round(3 * cell))
        # The table and whatever lies on it hold no marks.
        colors[~masks.dilated(inside, round(2 * cell))] = 255
        pixels = pixels_of(Image.fromarray(colors))
        return find_spots(pixels, on_white(pixels, np.median(colors[walls], axis=0)), cell)

    blur, widest = np.clip(min(wall / 4, passage / 16), 0.4, 3), max(4 * wall + 5, passage / 2)
    ink, unseen = local_ink(gray, blur, int(widest), int(passage) + 2, walls)
    yield View(ink, spots, light, unseen)
    yield View(rough, spots, light, unseen)
