"""The memory that each job on a picture takes, which is asked for before the job begins.

Each figure is the worst case, which is a picture as dense as its pixels allow.
"""

from mizmaze.formats.cost import MAX_OVERSAMPLED
from mizmaze.runtime import memory

_FIXED = 12 << 20  # Tables of colours, and what the first calls to OpenCV load.
_DECODED = {"1": 6, "L": 6, "RGB": 16}  # Bytes to a pixel, by Pillow's mode. Others are converted.


def unpacking_jpeg(width: int, height: int, bands: int) -> int:
    """Bytes to decode a JPEG and no more. A progressive one keeps two bytes for each sample."""
    return _FIXED + (2 + 3 * bands) * width * height + 200 * max(width, height)


def decoding(width: int, height: int, mode: str) -> int:
    """Bytes to decode a picture and count its colours."""
    return _FIXED + _DECODED.get(mode, 22) * width * height + 200 * max(width, height)


def finding_a_lattice(width: int, height: int) -> int:
    """Bytes to read cells or tiles. The Fourier transform for the pitch grows with a side."""
    return _FIXED + 28 * width * height + 900 * max(width, height)


def solving_on_pixels(width: int, height: int) -> int:
    """Bytes to find a maze with no lattice in so many pixels, or the way through it."""
    return _FIXED + 64 * width * height


def drawing(width: int, height: int, mode: str, steps: int) -> int:
    """Bytes to draw a route over a copy of the picture, and encode that."""
    oversampled = min(16 * width * height, MAX_OVERSAMPLED)
    copies = (4 if mode == "RGB" else 11) * width * height
    # The route's mask is gone before the file is made.
    return _FIXED + copies + max(oversampled + width * height, 3 * width * height) + 300 * steps


def require(needed: int, what: str = "reading it") -> None:
    """Refuse a job that there is no room for."""
    memory.require(needed, what, "allow more memory, or give a smaller picture")
