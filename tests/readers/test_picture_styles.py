import random

import numpy as np
import pytest
from maze_styles import assert_reads_as, plotted, random_tiles, saved, squares, strokes
from PIL import Image, ImageDraw, ImageFont, ImageOps

import mizmaze
from mizmaze import InputError, ReadError


def framed(image):
    return ImageOps.expand(ImageOps.expand(image, 3, "black"), 9, "white")


def titled(image):
    page = ImageOps.expand(image, (30, 50, 30, 30), "white")
    pen = ImageDraw.Draw(page)
    pen.text((30, 8), "Maze 17", "black", ImageFont.load_default(22))
    pen.text((10, page.height - 18), "Can you get out?", "black", ImageFont.load_default(11))
    return page


def with_route(tiles, color):
    maze = mizmaze.Maze.from_array(tiles)
    image = squares(tiles, 8)
    way = np.array(maze.solve((0, 0), (maze.width - 1, maze.height - 1)))
    ImageDraw.Draw(image).line((16 * way + 12).ravel().tolist(), color, 4)
    return image


def clear(image, color):
    solid = Image.new("RGBA", image.size, color)
    solid.putalpha(ImageOps.invert(image.convert("L")))
    return solid


def on_its_side(image):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(image.rotate(90, expand=True), "JPEG", quality=90, exif=exif)


def deep(image):
    return Image.fromarray(np.asarray(image.convert("L")).astype(np.uint16) * 200 + 9000)


STYLES = {
    "a pixel to the tile": lambda t, r: saved(squares(t, 1, r.choice([0, 0, 1, 2, 5]))),
    "scaled": lambda t, r: saved(squares(t, r.randint(2, 12), r.randint(0, 20))),
    "fractional": lambda t, r: saved(squares(t, r.uniform(2.2, 9), r.randint(0, 9))),
    "fractional and smooth": lambda t, r: saved(squares(t, r.uniform(3, 9), 7, smooth=True)),
    "light tiles": lambda t, r: saved(
        squares(t, r.choice([1, 6]), r.choice([0, 9]), "white", "black")
    ),
    "thin": lambda t, r: saved(strokes(t, r.uniform(9, 30), r.uniform(1, 3), r.randint(0, 20))),
    "light lines": lambda t, r: saved(strokes(t, r.uniform(12, 30), 2, 8, "#7fffd4", "#102030")),
    "oblong": lambda t, r: saved(strokes(t, 14, 2, tall=r.uniform(1.2, 1.8))),
    "wavering": lambda t, r: saved(strokes(t, 36, 3, waver=1.8)),
    "jpeg tiles": lambda t, r: saved(squares(t, r.uniform(5, 11), 9), "JPEG", quality=40),
    "jpeg lines": lambda t, r: saved(strokes(t, r.uniform(12, 20), 1.5), "JPEG", quality=60),
    "jpeg in colour": lambda t, r: saved(strokes(t, 21, 3, 9, "#a02020", "#fff8d0"), "JPEG"),
    "ringing": lambda t, r: saved(
        ImageOps.scale(strokes(t, 48, 6, 40, floor="#f0e8d0"), 0.47, Image.Resampling.LANCZOS),
        "JPEG",
    ),
    "enlarged": lambda t, r: saved(ImageOps.scale(strokes(t, 9.5, 1), r.uniform(1.5, 3))),
    "framed": lambda t, r: saved(framed(strokes(t, 16, 2, r.choice([6, 14, 25])))),
    "grey border": lambda t, r: saved(ImageOps.expand(squares(t, 12), 5, "gray")),
    "titled": lambda t, r: saved(titled(strokes(t, r.uniform(16, 24)))),
    "titled tiles": lambda t, r: saved(titled(squares(t, 9))),
    "route": lambda t, r: saved(with_route(t, r.choice(["red", "blue", "green", "gray"]))),
    "black on clear": lambda t, r: saved(
        clear(strokes(t), "black").convert(r.choice(["LA", "RGBA"]))
    ),
    "white on clear": lambda t, r: saved(clear(strokes(t), "white")),
    "clear gif": lambda t, r: saved(clear(squares(t, 4), "black"), "GIF"),
    "one bit": lambda t, r: saved(squares(t, 3).convert("1"), r.choice(["PNG", "BMP"])),
    "sixteen bits": lambda t, r: saved(deep(strokes(t))),
    "cmyk": lambda t, r: saved(strokes(t).convert("CMYK"), "JPEG", quality=90),
    "webp": lambda t, r: saved(strokes(t), "WEBP", quality=70),
    "on its side": lambda t, r: on_its_side(strokes(t)),
}


def check(style, seed):
    tiles, ends = random_tiles(seed, gaps=seed % 3)
    assert_reads_as(STYLES[style](tiles, random.Random(seed)), tiles, ends)


@pytest.mark.parametrize("style", STYLES)
def test_a_style_reads_back(style):
    for seed in range(4):
        check(style, seed)


def spotted(tiles, **cells):
    image = strokes(tiles, 20, 2, 9)
    for color, (x, y) in cells.items():
        ImageDraw.Draw(image).circle((20 * x + 20, 20 * y + 20), 5, color)
    return image


@pytest.mark.parametrize("format", ["PNG", "JPEG"])
def test_green_to_red_comes_before_gaps(format):
    tiles, _ = random_tiles(5)
    data = saved(spotted(tiles, green=(2, 2), red=(1, 1)), format)
    assert_reads_as(data, tiles, ((2, 2), (1, 1)))


def test_a_mark_that_leaves_two_gaps_to_choose_from_is_unclear():
    maze = mizmaze.loads(saved(spotted(random_tiles(5)[0], green=(2, 2))))
    with pytest.raises(InputError, match="--start and --finish"):
        maze.solve()


def test_black_letters_in_cells_are_no_walls():
    tiles, ends = random_tiles(2)
    image = strokes(tiles, 24, 2, 11)
    for (x, y), letter in zip(ends, "SF", strict=True):
        font = ImageFont.load_default(16)
        ImageDraw.Draw(image).text((24 * x + 24, 24 * y + 24), letter, "black", font, "mm")
    assert_reads_as(saved(image), tiles, ends)


@pytest.mark.parametrize("scale", [1, 5, 6.4])
def test_tiles_off_the_lattice_stay_tiles(scale):
    tiles = random_tiles(4, gaps=False)[0]
    tiles[2, 2], tiles[2, 3] = False, True  # An open post beside a wall.
    for odd in tiles, random_tiles(4, gaps=False)[0][:, 1:]:
        maze = mizmaze.loads(saved(squares(odd, scale)))
        assert maze.unit == "tile"
        assert np.array_equal(maze.to_array(), odd)


def test_a_lost_side_wall_is_not_a_row_of_doors():
    tiles = mizmaze.generate(30, 30, seed=1).to_array() == 1
    tiles[0, 11] = tiles[-1, 41] = False
    maze = mizmaze.loads(saved(squares(tiles[:, 1:])))
    assert (maze.unit, maze.start, maze.finish) == ("tile", (10, 0), (40, 60))


@pytest.mark.parametrize("flaw", ["diagonal", "narrow door", "half wall"])
def test_what_the_lattice_cannot_explain_is_solved_on_pixels(flaw):
    tiles, _ = random_tiles(3)
    tiles[4, 5] = flaw == "narrow door"
    image = strokes(tiles, 30, 2, 9)
    line, color = {
        "diagonal": ((70, 70, 100, 100), "black"),
        "narrow door": ((81, 70, 89, 70), "white"),
        "half wall": ((70, 70, 85, 70), "black"),
    }[flaw]
    ImageDraw.Draw(image).line(line, color, 2 if color == "black" else 6)
    assert isinstance(mizmaze.loads(saved(image)), mizmaze.Picture)


def test_two_mazes_are_not_taken_for_one():
    one = strokes(random_tiles(1)[0], 16)
    page = Image.new("RGB", (2 * one.width + 34, one.height + 8), "white")
    page.paste(one)
    page.paste(one, (one.width + 34, 8))
    with pytest.raises(ReadError, match="crop it to one maze"):
        mizmaze.loads(saved(page))


PLOTS = {
    "lines": lambda tiles: plotted(strokes(tiles, 25, 2, 0), pad=14),
    "tiles": lambda tiles: plotted(squares(tiles, 11.3)),
    "tiles without ticks": lambda tiles: plotted(squares(tiles, 11.3), ticks=False),
    "light walls without ticks": lambda tiles: plotted(
        squares(tiles, 14, wall="white", floor="black"), ticks=False
    ),
    "colour map": lambda tiles: plotted(squares(tiles, 14, wall="#fde725", floor="#440154")),
}


@pytest.mark.parametrize("name", PLOTS)
def test_a_plots_axes_are_no_walls(name):
    for seed in range(4):
        tiles, ends = random_tiles(seed)
        assert_reads_as(saved(PLOTS[name](tiles)), tiles, ends)


def test_a_plots_cells_are_placed_in_the_whole_picture():
    reading = mizmaze.readers.read(saved(plotted(squares(random_tiles(1)[0], 10))))
    assert np.allclose(reading.placement.first, (50 + 15, 30 + 15), atol=1)


@pytest.mark.parametrize(
    "circles",
    [
        [(200, 150, 130), (145, 105, 15), (255, 105, 15), (200, 200, 30)],
        [(200, 150, radius) for radius in range(20, 150, 20)],
        [(200, 150, 140), *((x, y, 15) for x in (140, 200, 260) for y in (90, 150, 210))],
    ],
    ids=["face", "target", "button"],
)
def test_a_line_drawing_without_winding_passages_is_refused(circles):
    image = Image.new("L", (400, 300), 255)
    for x, y, radius in circles:
        ImageDraw.Draw(image).ellipse([x - radius, y - radius, x + radius, y + radius], None, 0, 2)
    with pytest.raises(ReadError, match="no maze"):
        mizmaze.loads(saved(image))


def no_mazes():
    noise = np.random.default_rng(1).integers(0, 256, (120, 120, 3), np.uint8)
    letter, disc = Image.new("L", (400, 300), 255), Image.new("L", (200, 200), 255)
    words = "The quick brown fox jumps over the lazy dog.\n" * 12
    ImageDraw.Draw(letter).text((10, 10), words, 0, ImageFont.load_default(17))
    ImageDraw.Draw(disc).circle((100, 100), 60, 0)
    return {
        "blank": Image.new("RGB", (50, 50), "white"),
        "one pixel": Image.new("1", (1, 1)),
        "noise": Image.fromarray(noise),
        "specks": Image.fromarray(noise[..., 0] > 127),
        "gradient": Image.radial_gradient("L"),
        "words": letter,
        "disc": disc,
    }


@pytest.mark.parametrize("name", no_mazes())
def test_a_picture_of_no_maze_is_refused(name):
    with pytest.raises(ReadError, match=r"no maze|blank|one maze"):
        mizmaze.loads(saved(no_mazes()[name]))
