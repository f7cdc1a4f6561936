"""PNG. Bare walls on a square grid go out in one bit, band by band; all else is painted."""

import struct
import zlib
from typing import BinaryIO

import numpy as np

from mizmaze.drawing import Style
from mizmaze.drawing.style import TRANSPARENT, rgb
from mizmaze.formats.bitmap import stretched, wall_pixels
from mizmaze.formats.limits import Subject, check_png_sides
from mizmaze.maze import Maze
from mizmaze.maze.tiles import Tiles, tiles_of

_CHUNK = 1 << 16  # Bytes. Chunks are equal, so that the file does not depend on the bands.


def write(maze: Maze, file: BinaryIO, style: Style) -> None:
    """Write a maze's picture."""
    if Subject.of(maze).is_bare(style):
        write_tiles(tiles_of(maze), file, style)
    else:
        from PIL.PngImagePlugin import PngInfo

        from mizmaze.formats.raster import paint

        image, notes = paint(maze, style), PngInfo()
        if maze.grid.kind.adds:  # So that the reader does not take it for a flat maze.
            notes.add_text("mizmaze", "joined")
        level = 6 if image.width * image.height < 2e7 else 1
        image.save(file, "PNG", compress_level=level, dpi=(style.dpi, style.dpi), pnginfo=notes)


def picture_size(rows: int, columns: int, style: Style) -> tuple[int, int]:
    """Return the width and height in pixels of the picture of that many tiles."""
    cell, wall, margin = style.sizes(max(rows, columns) // 2)
    width, height = (stretched(side, wall, cell - wall, margin) for side in (columns, rows))
    check_png_sides(width, height)
    return width, height


def write_tiles(tiles: Tiles, file: BinaryIO, style: Style) -> None:
    """Write tiles a band at a time, which Pillow cannot do."""

    def chunk(kind: bytes, data: bytes) -> None:
        file.write(
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    width, height = picture_size(tiles.rows, tiles.columns, style)
    cell, wall, margin = style.sizes(max(tiles.rows, tiles.columns) // 2)
    file.write(b"\x89PNG\r\n\x1a\n")
    # One bit, with a palette.
    chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 1, 3, 0, 0, 0))
    chunk(b"pHYs", struct.pack(">IIB", *[round(style.dpi / 0.0254)] * 2, 1))  # Pixels to a meter.
    chunk(b"PLTE", bytes([*rgb(style.wall_color), *rgb(style.background)]))
    if style.background == TRANSPARENT:
        chunk(b"tRNS", b"\xff\0")
    # At a pixel to the tile the bits are all but random, and a search for repeats finds nothing.
    packer = zlib.compressobj(
        strategy=zlib.Z_HUFFMAN_ONLY if cell == 2 else zlib.Z_DEFAULT_STRATEGY,
        level=6 if cell > 4 else 1,
    )
    waiting = b""
    for rows in wall_pixels(tiles, wall, cell - wall, margin):
        # A row starts with filter 0.
        waiting += packer.compress(np.pad(~rows, ((0, 0), (1, 0))).data)
        while len(waiting) >= _CHUNK:
            chunk(b"IDAT", waiting[:_CHUNK])
            waiting = waiting[_CHUNK:]
    chunk(b"IDAT", waiting + packer.flush())
    chunk(b"IEND", b"")


def file_size(rows: int, columns: int, style: Style) -> int:
    """About the bytes that so many tiles take: a bit each, and more when they are stretched."""
    width, height = picture_size(rows, columns, style)
    return rows * columns // 8 + width * height // 128
