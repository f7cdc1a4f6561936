"""Tell a file's format by its first bytes, without importing what reads it."""

import re

from mizmaze.errors import ReadError

_MARKUP = rb"\s*(?=<).*?"
# Before an SVG's root may come a declaration, comments and a document type with its entities.
_XML_PROLOG = (
    rb"(?:\xef\xbb\xbf)?(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE\s+svg[^[>]*(?:\[.*?\])?\s*>)*+"
)
# Those that Pillow reads go by the name in its class for the format.
_SIGNATURES = {
    "Png": rb"\x89PNG",
    "Jpeg": rb"\xff\xd8\xff",
    "Gif": rb"GIF8[79]a",
    "Bmp": rb"BM.{12}[\x0c-\x7c]\0\0\0",
    "WebP": rb"RIFF.{4}WEBP",
    "PDF": rb"%PDF-",
    "SVG": _XML_PROLOG + rb"<(?:\w+:)?svg[\s>]",
}
_BRIDGES = r"\n   (?:┌|╷|╶| )(?:(?!╔).)*?(?:║|═══)"  # As in the box drawing of a weave.
_SEAMS = r" {5,}1(?: +\d+)*\n   [^\n]*(?:╷|╴)|\n   (?:┌|╷|╶| ).*\n A [^\n]* A\n"
_AS_PNG = "export the maze as PNG"
_AS_JSON = "give the maze as .json, .txt or .png"
_UNREADABLE = (
    (rb"II\*\0|MM\0\*", "a TIFF picture", _AS_PNG),
    (rb".{4}ftyp(?:hei|mif1|avif)", "a HEIC or AVIF picture", _AS_PNG),
    (_MARKUP + rb"<(?i:html)", "an HTML page", _AS_PNG),
    (_MARKUP + rb"<map\s", "a Tiled map (.tmx)", _AS_JSON),
    (rb'\s*\{.*"tiledversion"', "a Tiled map (.tmj)", _AS_JSON),
    (rb'\s*\{.*"mizmaze-tiles"', "a game map (.tiles.json)", _AS_JSON),
    (rb"PK\x03\x04.{26}[\w./-]+\.npy", "a NumPy archive (.npz)", "save one maze from it as .npy"),
    (rb"\x89PNG.{,99}tEXtmizmaze\0joined", "a weave, or has floors or wraps", "solve its .json"),
    (_SEAMS.encode(), "a wrapped maze, with tags at its edges", "solve its .json"),
    (_BRIDGES.encode(), "a weave maze, drawn with double rails", "solve its .json"),
    (rb"mizmaze STL|solid\b[^\n]*\n\s*facet\s", "a solid to print (.stl)", _AS_JSON),
    (rb"PK\x03\x04.*3D/3dmodel\.model", "a solid to print (.3mf)", _AS_JSON),
    (rb"\s*0\s+SECTION\s+2\s", "a DXF drawing", _AS_JSON),
    (_MARKUP + rb'class="mizmaze-cut"', "a sheet for a laser (.cut.svg)", _AS_JSON),
    (rb"PK\x03\x04", "a ZIP archive", "give one maze from it"),
)


def check_readable(data: bytes | str) -> None:
    """Refuse by name a format that may hold a maze, but that no reader takes."""
    head = data[:2000].encode(errors="replace") if isinstance(data, str) else data[:2000]
    for sign, what, fix in _UNREADABLE:
        if re.match(rb"(?:\xef\xbb\xbf)?(?:%s)" % sign, head, re.S):
            raise ReadError(f"it is {what}, which mizmaze cannot read; {fix}")


def picture_format(data: bytes) -> str | None:
    """Return the format of a picture that can be read, or None for anything else."""
    return next((kind for kind, sign in _SIGNATURES.items() if re.match(sign, data, re.S)), None)
