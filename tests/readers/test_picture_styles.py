import random

import numpy as np
import pytest
from maze_styles import assert_reads_as, plotted, random_tiles, saved, squares, strokes
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageOps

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


def outlined(tiles):
    image = strokes(tiles, 26, 10, 9, "#204010")
    image.paste(
        "#60a030",
        mask=strokes(tiles, 26, 10, 9, "white", "black")
        .convert("L")
        .filter(ImageFilter.MinFilter(5)),
    )
    return image


def textured(tiles):
    walls = squares(tiles, 12, 6, "white", "black").convert("L")
    grain = np.random.default_rng(1).integers(0, 70, (*walls.size[::-1], 1)) + np.array(
        [120, 60, 10]
    )
    return Image.composite(
        Image.fromarray(grain.astype(np.uint8)), Image.new("RGB", walls.size, "white"), walls
    )


def hollow(tiles, wall=6, passage=14):
    """Only the edges of the walls."""
    rows, columns = (np.resize([wall, passage], side) for side in tiles.shape)
    solid = Image.fromarray(np.pad(tiles.repeat(rows, 0).repeat(columns, 1), 5)).convert("L")
    return ImageOps.invert(ImageChops.subtract(solid, solid.filter(ImageFilter.MinFilter(3))))


def with_grid(tiles, line, floor):
    image = squares(tiles, 14, floor=floor)
    for at in range(0, max(image.size), 14):
        ImageDraw.Draw(image).line((at, 0, at, image.height), line)
        ImageDraw.Draw(image).line((0, at, image.width, at), line)
    return image


def in_two_colors(tiles):
    image = strokes(tiles, 20, 2, 9)
    box = 30, 30, 75, 75
    image.paste(strokes(tiles, 20, 2, 9, "#0080ff").crop(box), box)
    return image


STYLES = {
    "outlined": lambda t, r: saved(outlined(t)),
    "textured": lambda t, r: saved(textured(t), "JPEG", quality=90),
    "hollow": lambda t, r: saved(hollow(t, r.randint(5, 8), r.randint(14, 20))),
    "dark grid": lambda t, r: saved(with_grid(t, r.choice(["black", "gray"]), "white")),
    "light grid": lambda t, r: saved(with_grid(t, "white", "#f0c880")),
    "walls of two colors": lambda t, r: saved(in_two_colors(t)),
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
    "jpeg in color": lambda t, r: saved(strokes(t, 21, 3, 9, "#a02020", "#fff8d0"), "JPEG"),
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


@pytest.mark.parametrize(
    "style",
    [pytest.param(name, marks=[pytest.mark.thorough] * (name == "outlined")) for name in STYLES],
)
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


@pytest.mark.parametrize(
    "colors", [("red", "blue"), ("orange", "purple"), ("blue", "#0000fe"), ("black", "#010101")]
)
def test_two_marks_of_any_colors_are_the_ends(colors):
    tiles, _ = random_tiles(5, gaps=False)
    ends = (3, 0), (0, 3)
    assert_reads_as(saved(spotted(tiles, **dict(zip(colors, ends, strict=True)))), tiles, ends)


def test_the_last_walls_may_be_off_the_picture():
    tiles = mizmaze.generate(9, 8, seed=1).to_array() == 1
    assert_reads_as(saved(strokes(tiles, 20, 2, 0).crop((0, 0, 180, 160))), tiles, None)


def test_a_weave_is_refused_by_name():
    tiles = mizmaze.generate(8, 8, seed=3).to_array() == 1
    image = hollow(tiles)
    # Passages from above and from below run up to the sides of one that crosses them.
    straight = tiles[2:-3:2, 1::2] & tiles[4:-1:2, 1::2]
    for y, x in np.argwhere(straight)[::3]:
        left, top = 11 + 20 * x, 31 + 20 * y
        for near, far in (top - 6, top - 2), (top + 15, top + 19):
            ImageDraw.Draw(image).rectangle((left - 1, near, left + 14, far), 0)
            ImageDraw.Draw(image).rectangle((left, near, left + 13, far), 255)
    with pytest.raises(ReadError, match="weave"):
        mizmaze.loads(saved(image))


def test_a_mark_that_leaves_two_gaps_to_choose_from_is_unclear():
    maze = mizmaze.loads(saved(spotted(random_tiles(5)[0], green=(2, 2))))
    with pytest.raises(InputError, match="start and finish"):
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


PLOTS = {
    "lines": lambda tiles: plotted(strokes(tiles, 25, 2, 0), pad=14),
    "tiles": lambda tiles: plotted(squares(tiles, 11.3)),
    "tiles without ticks": lambda tiles: plotted(squares(tiles, 11.3), ticks=False),
    "light walls without ticks": lambda tiles: plotted(
        squares(tiles, 14, wall="white", floor="black"), ticks=False
    ),
    "color map": lambda tiles: plotted(squares(tiles, 14, wall="#fde725", floor="#440154")),
}


@pytest.mark.parametrize("name", PLOTS)
def test_a_plots_axes_are_no_walls(name):
    for seed in range(4):
        tiles, ends = random_tiles(seed)
        assert_reads_as(saved(PLOTS[name](tiles)), tiles, ends)


def test_a_plots_cells_are_placed_in_the_whole_picture():
    reading = mizmaze.readers.read(saved(plotted(squares(random_tiles(1)[0], 10))))
    assert np.allclose(reading.placement.first, (50 + 15, 30 + 15), atol=1)
