"""Find the ink in a photograph, where light, shade and focus change from place to place.

Ink is what is darker than the paper near it. It is measured against the darkest ink near it, so
that a wall in shade or out of focus counts as much as any other.
"""

import cv2
import numpy as np

from mizmaze.readers.picture import WALL
from mizmaze.readers.pictures.masks import dilated, square
from mizmaze.runtime.arrays import Bools, Bytes

_FAINTEST = 12  # In levels of gray: the least contrast that counts as a whole wall.


def local_ink(
    gray: Bytes, blur: float, widest: int, reach: int, walls: Bools | None = None
) -> tuple[Bytes, Bools | None]:
    """Return, for each pixel, from 0 for paper to 255 for ink as dark as any within `reach`.

    What is broader than `widest` is shade, not ink. Where some `walls` are known, what is far
    fainter than they are is never a whole wall, and nothing darker outshines them. Then it also
    returns where a wall could not be seen.
    """
    smooth = cv2.GaussianBlur(gray, (0, 0), blur)
    # A closing removes what is dark and narrow, and keeps the edge of a shadow or of the sheet.
    paper = cv2.morphologyEx(cv2.medianBlur(smooth, 3), cv2.MORPH_CLOSE, square(widest))
    dark = cv2.subtract(paper, smooth)
    # Most of a picture is paper, so this is how much its grain varies.
    grain = np.std(dark[::3, ::3], where=dark[::3, ::3] <= np.quantile(dark[::3, ::3], 0.6) + 1)
    # The brightest grain leaves all else a little dark, by as much as is usual nearby.
    usual = cv2.erode(cv2.blur(dark, (3, 3)), square(reach))
    dark = cv2.subtract(dark, cv2.blur(usual, (reach, reach)))
    share = cv2.divide(dark, np.maximum(paper, 20), scale=255)  # The same in shade as in light.
    darkest = cv2.blur(cv2.dilate(share, square(2 * reach)), (reach, reach))
    if walls is not None:
        darkest = np.clip(darkest, int(0.35 * np.median(share[walls])), share[walls].max())
    whole = cv2.multiply(darkest, paper, scale=1 / 255)
    least = int(np.clip(18 * grain, _FAINTEST, 80))
    whole = np.maximum(whole, least)
    ink = np.asarray(cv2.divide(dark, whole, scale=255), np.uint8)
    if walls is None:
        return ink, None
    # The edge of a shadow swallows walls that are fainter than it.
    edge = cv2.morphologyEx(paper, cv2.MORPH_GRADIENT, square(reach // 2))
    hidden = (edge // 3 > whole // 2) & dilated(walls, reach)
    ink[hidden] = np.maximum(ink[hidden], WALL)
    return ink, edge > whole + whole // 8


def white_balanced(rgb: Bytes, widest: int) -> Bytes:
    """The picture as it would be on white paper in an even light. Marks are at most `widest`."""
    small = cv2.morphologyEx(cv2.pyrDown(cv2.pyrDown(rgb)), cv2.MORPH_CLOSE, square(widest // 4))
    paper = cv2.resize(small, rgb.shape[1::-1])
    return np.asarray(cv2.divide(rgb, np.maximum(paper, 40), scale=255))
