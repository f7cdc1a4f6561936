"""Fonts, for mazes shaped like text and for the words in a book."""

import functools
import io
import os
import unicodedata
from pathlib import Path

from mizmaze.errors import InputError, named


def font_bytes(path: str | os.PathLike[str] | None, bold: bool = False) -> bytes:
    """Return the contents of a font file. By default FiraGO, which a dependency brings along."""
    if path is None:
        return _default_font(bold)
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise InputError(
            f"cannot read the font {os.fspath(path)} ({error.strerror}); "
            "give the path of a .ttf file"
        ) from None


@functools.cache
def _default_font(bold: bool) -> bytes:
    import pymupdf_fonts

    return bytes(pymupdf_fonts.myfont("figbo" if bold else "figo"))


def check_characters(text: str, font: bytes) -> None:
    """Refuse text with a character that the font would draw as a box."""
    known = _characters(font)
    missing = dict.fromkeys(char for char in text if char != "\n" and ord(char) not in known)
    if missing:
        names = [f"{char!r} ({unicodedata.name(char, f'U+{ord(char):04X}')})" for char in missing]
        fix = "choose a font file that has" if named("font") else "write it in other characters"
        raise InputError(f"the font has no {', '.join(names[:4])}, in {text!r:.60}; {fix}")


@functools.lru_cache(maxsize=4)
def _characters(font: bytes) -> frozenset[int]:
    from fontTools.ttLib import TTFont

    try:
        return frozenset(TTFont(io.BytesIO(font), fontNumber=0, lazy=True).getBestCmap() or ())
    except Exception:  # The parser raises whatever a damaged table leads it to.
        raise InputError("the font file is damaged or is no font; give a .ttf file") from None
