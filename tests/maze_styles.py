"""Mazes written and drawn as other tools do it, by code that the library does not share."""

import io
import random

import numpy as np
from PIL import Image, ImageDraw

import mizmaze

ALGORITHMS = "backtracker", "wilson", "prim", "kruskal", "binary-tree", "division", "eller"


def random_tiles(seed, most=14, gaps=True):
    """A random maze's tiles, and the cells behind its two gaps in reading order."""
    chance = random.Random(seed)
    width, height = chance.randint(4, most), chance.randint(4, most)
    algorithm = chance.choice(ALGORITHMS)
    tiles = mizmaze.generate(width, height, algorithm=algorithm, seed=seed).to_array() == 1
    if not gaps:
        return tiles, None
    if chance.random() < 0.5:
        ends = (chance.randrange(width), 0), (chance.randrange(width), height - 1)
        tiles[0, 2 * ends[0][0] + 1] = tiles[-1, 2 * ends[1][0] + 1] = False
    else:
        ends = (0, chance.randrange(height)), (width - 1, chance.randrange(height))
        tiles[2 * ends[0][1] + 1, 0] = tiles[2 * ends[1][1] + 1, -1] = False
    return tiles, tuple(sorted(ends, key=lambda end: end[::-1]))


def assert_reads_as(data, tiles, ends):
    maze = mizmaze.loads(data)
    assert maze.unit == "cell"
    assert np.array_equal(maze.to_array(), tiles)
    assert (maze.start, maze.finish) == (ends or (None, None))


# Text.


def _text(rows):
    return "".join("".join(row) + "\n" for row in rows)


def blocks(tiles, wall="#", floor=" ", between=""):
    return _text(between.join(wall if tile else floor for tile in row) for row in tiles)


def posts(tiles, post="+", width=2):
    def char(x, y, solid):
        if x % 2:
            return ("-" if solid else " ") * width
        return post if y % 2 == 0 else "|" if solid else " "

    return _text([char(x, y, tile) for x, tile in enumerate(row)] for y, row in enumerate(tiles))


def underscores(tiles):
    rows = [[" ", *("_" if tile else " " for tile in tiles[0, 1:-1])]]
    cells = np.where(tiles[1::2], "|", " ")
    cells[:, 1::2] = np.where(tiles[2::2, 1::2], "_", " ")
    return _text([*rows, *cells])


def boxes(tiles, glyphs=" ╵╶└╷│┌├╴┘─┴┐┤┬┼", width=3, cell_rows=True):
    """Box drawing with `width` characters between posts, and rows for the cells or not."""
    around, rows = np.pad(tiles, 1), []
    for y, row in enumerate(tiles):
        if y % 2 == 0:
            arms = (
                around[y, 1:-1]
                + 2 * around[y + 1, 2:]
                + 4 * around[y + 2, 1:-1]
                + 8 * around[y + 1, :-2]
            )
            rows.append(
                [
                    glyphs[10 * tile] * width if x % 2 else glyphs[arms[x]]
                    for x, tile in enumerate(row)
                ]
            )
        elif cell_rows:
            rows.append([" " * width if x % 2 else glyphs[5 * tile] for x, tile in enumerate(row)])
    return _text(rows)


def moving_ai(tiles):
    return "type octile\nheight {}\nwidth {}\nmap\n".format(*tiles.shape) + blocks(tiles, "@", ".")


def hex_digits(tiles):
    north, south, west, east = (
        tiles[:-1:2, 1::2],
        tiles[2::2, 1::2],
        tiles[1::2, :-1:2],
        tiles[1::2, 2::2],
    )
    return _text([f"{cell:X}" for cell in row] for row in north + 2 * east + 4 * south + 8 * west)


TEXT_STYLES = {
    "hashes": blocks,
    "dotted": lambda tiles: blocks(tiles, "#", "."),
    "full blocks": lambda tiles: blocks(tiles, "█"),
    "doubled": lambda tiles: blocks(tiles, "██", "  "),
    "spaced": lambda tiles: blocks(tiles, "#", ".", " "),
    "spaced with spaces": lambda tiles: blocks(tiles, "#", " ", " "),
    "digits": lambda tiles: blocks(tiles, "1", "0"),
    "walls of zero": lambda tiles: blocks(tiles, "0", "1", " "),
    "csv": lambda tiles: blocks(tiles, "1", "0", ","),
    "semicolons": lambda tiles: blocks(tiles, "1", "0", ";"),
    "savetxt": lambda tiles: blocks(tiles, "1.000e+00", "0.000e+00", " "),
    "exponents": lambda tiles: blocks(tiles, "1E+00", "0E+00", ","),
    "decimal commas": lambda tiles: blocks(tiles, "1,0", "0,0", ";"),
    "lists": lambda tiles: f"{tiles.astype(int).tolist()}\n",
    "posts": posts,
    "narrow posts": lambda tiles: posts(tiles, "+", 1),
    "micromouse": lambda tiles: posts(tiles, "o", 3),
    "underscores": underscores,
    "boxes": boxes,
    "full-arm boxes": lambda tiles: boxes(tiles, " │─└││┌├─┘─┴┐┤┬┼", 1),
    "double boxes": lambda tiles: boxes(tiles, " ║═╚║║╔╠═╝═╩╗╣╦╬", 2),
    "posts alone": lambda tiles: boxes(tiles, width=0, cell_rows=False),
    "wide posts alone": lambda tiles: boxes(tiles, " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋", 1, cell_rows=False),
    "moving ai": moving_ai,
    "hex": hex_digits,
}


# Pictures.


def saved(image, format="PNG", **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def plotted(image, pad=0, ticks=True):
    """The picture within axes, as a plotting library draws them, `pad` pixels away from it."""
    left, top = 50, 30
    right, bottom = left + image.width + 2 * pad, top + image.height + 2 * pad
    page = Image.new("RGB", (right + 30, bottom + 40), "white")
    page.paste(image, (left + pad, top + pad))
    pen = ImageDraw.Draw(page)
    pen.rectangle([left, top, right, bottom], outline="black")
    pen.text((left + 10, 8), "A maze", "black")
    for step in range(4 * ticks):
        x, y = left + 5 + step * image.width // 4, top + 5 + step * image.height // 4
        pen.line([x, bottom, x, bottom + 5], "black")
        pen.line([left - 5, y, left, y], "black")
        pen.text((x - 3, bottom + 9), str(step), "black")
        pen.text((left - 17, y - 5), str(step), "black")
    return page


def squares(tiles, scale=1, margin=0, wall="black", floor="white", smooth=False):
    """A square of `scale` pixels for each tile."""
    size = round(tiles.shape[1] * scale), round(tiles.shape[0] * scale)
    mask = Image.fromarray(tiles.astype(np.uint8) * 255)
    mask = mask.resize(size, Image.Resampling.BOX if smooth else Image.Resampling.NEAREST)
    image = Image.new("RGB", (size[0] + 2 * margin, size[1] + 2 * margin), floor)
    image.paste(wall, (margin, margin), mask)
    return image


def strokes(tiles, pitch=16, width=2, margin=10, wall="black", floor="white", waver=0, tall=1):
    """A smoothed line for each wall, with flat ends, whose corners `waver` by that many pixels."""
    zoom, rows, columns = 4, *(side // 2 for side in tiles.shape)
    size = (
        round(columns * pitch + width + 2 * margin),
        round(rows * pitch * tall + width + 2 * margin),
    )
    mask = Image.new("L", (size[0] * zoom, size[1] * zoom))
    pen = ImageDraw.Draw(mask)
    shifts = np.random.default_rng(0).uniform(-waver, waver, (*tiles.shape, 2))

    def corner(x, y):
        place = np.array([x, y * tall]) * pitch / 2 + margin + width / 2 + shifts[y, x]
        return tuple(place * zoom - 0.5)

    for y, x in np.argwhere(tiles):
        if (x + y) % 2:
            dx, dy = x % 2, y % 2
            pen.line([corner(x - dx, y - dy), corner(x + dx, y + dy)], 255, round(width * zoom))
    image = Image.new("RGB", size, floor)
    image.paste(wall, mask=mask.reduce(zoom))
    return image
