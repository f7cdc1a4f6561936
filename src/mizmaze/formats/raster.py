"""Paint a scene into pixels."""

import itertools
from collections.abc import Iterable

import numpy as np
from PIL import Image, ImageDraw, ImagePath

from mizmaze.drawing import Layer, Lines, Style, scene
from mizmaze.drawing.scene import Frame
from mizmaze.drawing.style import TRANSPARENT, rgb
from mizmaze.formats.bitmap import wall_pixels
from mizmaze.formats.limits import MAX_OVERSAMPLED, is_stretched
from mizmaze.grids.curve import Curve
from mizmaze.maze import Maze
from mizmaze.maze.tiles import tiles_of
from mizmaze.runtime.arrays import Floats

_PIXELS_AT_ONCE = 1 << 16


def paint(maze: Maze, style: Style) -> Image.Image:
    """Return the maze's picture."""
    frame = scene.frame(maze, style)
    scene.check_pixels(frame.width, frame.height)
    mode = "RGBA" if style.background == TRANSPARENT else "RGB"
    image = Image.new(mode, (frame.width, frame.height), (*rgb(style.background), 0))
    thickness = frame.wall / frame.scale
    paint_layers(image, frame, scene.floor_layers(maze, style, thickness))
    if is_stretched(maze.grid, maze.unit, style) and not maze.sparse:
        # Stretched tiles are the scene's walls to the pixel, and reach sizes that lines cannot.
        between = frame.wall or frame.scale
        rows = wall_pixels(tiles_of(maze), between, frame.scale - frame.wall, frame.margin)
        image.paste(
            style.wall_color, mask=Image.frombytes("1", image.size, b"".join(map(bytes, rows)))
        )
    else:
        paint_layers(image, frame, scene.wall_layers(maze, style, thickness))
    paint_layers(image, frame, scene.mark_layers(maze, style, thickness, frame.signs))
    return image


def paint_layers(image: Image.Image, frame: Frame, layers: Iterable[Layer]) -> None:
    """Paint layers onto a picture. Slanted edges are smoothed by painting them larger first."""
    for layer in layers:
        lines = layer.lines.flattened(0.1 / frame.scale).placed(frame.scale, frame.shift)
        if not lines:
            continue
        if layer.image is not None:
            left, top, right, bottom = lines.points[[0, 2]].round().astype(int).ravel().tolist()
            picture = Image.fromarray(layer.image).resize(
                (max(right - left, 1), max(bottom - top, 1))
            )
            image.paste(picture.convert("RGB"), (left, top), picture)
            continue
        if layer.role == "heat" and not layer.width:
            pen = ImageDraw.Draw(image)
            for line in lines.flat():
                pen.polygon(line, layer.color)
            continue
        width = (layer.width or 0) * frame.scale
        corner = np.floor(lines.points.min(axis=0) - width - 1).astype(int)
        size = np.ceil(lines.points.max(axis=0) + width + 1).astype(int) - corner
        zoom = 1 if layer.square else int(np.clip(np.sqrt(MAX_OVERSAMPLED / size.prod()), 1, 4))
        # Pillow counts from a pixel's middle, and the scene from its corner.
        lines = lines.placed(1, -corner).placed(zoom, -0.5)
        mask = Image.new("L", (size * zoom).tolist())
        pen = ImageDraw.Draw(mask)
        if layer.holes:
            _fill_round_holes(pen, lines)
        elif not width:
            for line in lines.placed(1, 0.5).flat():
                pen.polygon(line, 255)
        elif layer.square:
            _trace_square(pen, lines, width * zoom)
        else:
            _trace_round(pen, lines.placed(1, 0.5), width * zoom)
        image.paste(layer.color, tuple(corner.tolist()), mask.reduce(zoom))


def _fill_round_holes(pen: ImageDraw.ImageDraw, lines: Lines) -> None:
    """Fill rings from the largest to the smallest, so that holes come after what holds them."""
    curve = Curve.of(lines)
    rings = curve.rings()
    for ring in np.argsort(-abs(curve.areas)).tolist():
        pen.polygon((rings[ring] + 0.5).ravel().tolist(), 255 * int(curve.areas[ring] > 0))


def _trace_square(pen: ImageDraw.ImageDraw, lines: Lines, width: float) -> None:
    reach = max(width - 1, 0) / 2
    for batch in lines.batches():
        at = np.flatnonzero(~batch.firsts)
        begins, ends = batch.points[at - 1], batch.points[at]
        boxes = np.c_[np.minimum(begins, ends) - reach, np.maximum(begins, ends) + reach]
        for box in boxes.round().tolist():
            pen.rectangle(box, 255)


def _trace_round(pen: ImageDraw.ImageDraw, lines: Lines, width: float) -> None:
    for line in lines.flat():
        pen.line(line, 255, max(round(width), 1))
    if width > 2:
        _draw_discs(pen, lines.points, (width - 1) / 2)


def _draw_discs(pen: ImageDraw.ImageDraw, centers: Floats, reach: float) -> None:
    """Draw many discs, by copying the pixels of one of each size."""
    corners = (centers - reach).astype(int)
    across, down = ((centers + reach).astype(int) - corners).T
    for width, height in itertools.product(np.unique(across).tolist(), np.unique(down).tolist()):
        disc = Image.new("L", (width + 1, height + 1))
        ImageDraw.Draw(disc).ellipse((0, 0, width, height), 255)
        pixels = np.argwhere(np.asarray(disc).T)
        these = corners[(across == width) & (down == height)]
        for part in np.array_split(these, len(these) * len(pixels) // _PIXELS_AT_ONCE + 1):
            copies = np.add(part[:, None], pixels, dtype=np.float32, order="C")
            pen.point(ImagePath.Path(copies.tobytes()), 255)
