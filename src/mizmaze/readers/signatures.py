"""Tell a picture by its first bytes, without importing Pillow."""

import re

# By the name in Pillow's class for the format.
_SIGNATURES = {
    "Png": rb"\x89PNG",
    "Jpeg": rb"\xff\xd8\xff",
    "Gif": rb"GIF8[79]a",
    "Bmp": rb"BM.{12}[\x0c-\x7c]\0\0\0",
    "WebP": rb"RIFF.{4}WEBP",
}


def picture_format(data: bytes) -> str | None:
    """The format of a picture that can be read, or None for anything else."""
    return next((kind for kind, sign in _SIGNATURES.items() if re.match(sign, data, re.S)), None)
