"""A maze is found among specks, drawings and words, and in unusual forms."""

import numpy as np
import pytest
from maze_styles import random_tiles, saved, strokes
from PIL import Image, ImageColor, ImageDraw, ImageFont

import mizmaze
from mizmaze import InputError, ReadError
from mizmaze.drawing import scene
from mizmaze.readers import read


def follows(way, true, slack):
    """Whether each of two lines stays near the other."""
    apart = np.linalg.norm(way[:, None] - true, axis=2)
    return max(apart.min(axis=0).max(), apart.min(axis=1).max()) < slack


def way_in(image, *ends):
    reading = read(saved(image))
    return reading.pixels_of(reading.solve(*ends)[0])


@pytest.mark.parametrize("speck", ["#ccff00", "lime", "red", "blue"])
@pytest.mark.parametrize("colors", [("red", "blue"), ("#208030", "#c02020"), ()], ids=str)
def test_a_speck_is_no_mark(colors, speck):
    image = strokes(random_tiles(2, most=8)[0], 22)
    for color, at in zip(colors, (22, 88), strict=False):
        ImageDraw.Draw(image).rectangle((at - 2, at - 2, at + 2, at + 2), color)
    true = mizmaze.loads(saved(image)).solve()
    image.putpixel((66, 22), ImageColor.getrgb(speck))
    assert mizmaze.loads(saved(image)).solve() == true


BESIDE = {
    "rings": lambda pen, top: [pen.circle((x, top + 30), 28, None, 0, 3) for x in (50, 100, 150)],
    "house": lambda pen, top: pen.polygon(
        [(40, top + 70), (40, top + 30), (100, top), (160, top + 30), (160, top + 70)], None, 0, 3
    ),
    "blot": lambda pen, top: pen.ellipse((30, top, 170, top + 60), 0),
}


@pytest.mark.parametrize("name", BESIDE)
def test_a_drawing_beside_a_maze_is_no_part_of_it(name):
    tiles = mizmaze.generate(7, seed=3).to_array() == 1
    tiles[0, 3] = tiles[-1, 7] = False
    maze = strokes(tiles, 26, 3, waver=4)
    page = Image.new("RGB", (maze.width, maze.height + 100), "white")
    page.paste(maze)
    true = way_in(page)
    BESIDE[name](ImageDraw.Draw(page), maze.height + 12)
    assert follows(way_in(page), true, 26)


def test_words_and_lines_that_hang_on_the_border_are_cut_away():
    tiles = mizmaze.generate(8, 6, seed=1).to_array() == 1
    tiles[0, 1] = tiles[-1, -2] = False
    image = strokes(tiles, 24, 4, 40)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(22)
    pen.line([(66, 0), (66, 42)], 0, 4)
    pen.line([(210, 186), (212, image.height)], 0, 4)
    pen.rectangle((0, image.height - 10, *image.size), 0)
    pen.text((35, 14), "start", 0, font)
    pen.text((180, 188), "finish", 0, font)
    maze = mizmaze.loads(saved(image))
    assert np.array_equal(maze.to_array(), tiles)
    assert (maze.start, maze.finish) == ((0, 0), (7, 5))


WIDE = mizmaze.generate(5, 4, seed=1)
WIDE_WAY = 90 + 100 * WIDE.solve((0, 0), (4, 3)).points


def along(corners):
    return np.concatenate(list(map(np.linspace, corners[:-1], corners[1:])))


def solved_in_gray_light(image):
    light = np.asarray(image.convert("L")) * np.linspace(0.85, 0.55, image.width)
    # The slant keeps it off a square lattice.
    slanted = Image.fromarray(light.astype(np.uint8)).rotate(5, Image.BICUBIC, fillcolor=180)
    return way_in(slanted, *map(tuple, WIDE_WAY[[0, -1]].tolist()))


def test_black_stickers_do_not_outshine_a_faint_pen():
    image = strokes(WIDE.to_array() == 1, 100, 2, 40, "#989898")
    for x, y in (150, 55), (255, 255), (455, 155), (60, 355), (350, 60), (170, 260):
        ImageDraw.Draw(image).rectangle((x, y, x + 34, y + 34), 0)
    assert follows(solved_in_gray_light(image), along(WIDE_WAY), 60)


@pytest.mark.parametrize(("gap", "is_open"), [(13, True), (2, False)])
def test_a_neck_is_told_from_a_crack_by_the_pens_width(gap, is_open):
    image = strokes(WIDE.to_array() == 1, 100, 2, 40)
    middle, across = WIDE_WAY[4:6].mean(axis=0), np.abs(WIDE_WAY[5] - WIDE_WAY[4])[::-1] / 100
    for side in across, -across:
        line = np.r_[middle + 52 * side, middle + (gap + 1) / 2 * side]
        ImageDraw.Draw(image).line(line.tolist(), 0, 2)
    if is_open:
        assert follows(solved_in_gray_light(image), along(WIDE_WAY), 60)
    else:
        with pytest.raises(ReadError, match="not clear enough"):
            solved_in_gray_light(image)


@pytest.mark.parametrize("algorithm", ["backtracker", "wilson"])
def test_lines_are_followed_where_they_are_the_paths(algorithm):
    maze = mizmaze.generate(7, algorithm=algorithm, seed=2)
    places = 40 + 36 * np.indices((7, 7)).T + np.random.default_rng(1).integers(-8, 9, (7, 7, 2))
    image = Image.new("RGB", (300, 300), "#202020")
    for y, x in np.argwhere(maze.to_array() == 0):
        ends = places[(y - 1) // 2, (x - 1) // 2], places[y // 2, x // 2]
        ImageDraw.Draw(image).line([tuple(end) for end in ends], "white", 4, "curve")
        ImageDraw.Draw(image).circle(ends[0].tolist(), 2, "white")
    true = places[tuple(maze.solve((0, 0), (6, 6)).points.T[::-1])]
    assert follows(way_in(image, *map(tuple, true[[0, -1]].tolist())), along(true), 5)


def test_a_mazes_walls_are_not_followed():
    maze = mizmaze.generate(4, grid="polar", seed=1).with_ends()
    picture = mizmaze.loads(maze.to_bytes("png", cell_size=20))
    on_walls = picture.pixels(np.argwhere(picture.ink == 255)[[0, -1], ::-1])
    with pytest.raises(InputError, match="inside a wall"):
        picture.solve(*map(tuple, on_walls.tolist()))


@pytest.mark.parametrize("text", ["Olivia", "OTTO"])
def test_a_words_holes_and_bays_are_no_passages(text):
    maze = mizmaze.generate(text=text, difficulty="easy", seed=1).with_ends()
    frame = scene.frame(maze, scene.Style(cell_size=16))
    true = maze.grid.layout.centers(maze.cells_on(maze.solve())) * frame.scale + frame.shift
    way = mizmaze.loads(maze.to_bytes("png", cell_size=16)).solve().points
    assert follows(way, true, 20)


def test_an_arm_of_the_maze_is_not_cut_away():
    maze = mizmaze.generate(text="Leo", difficulty=2, seed=1).with_ends()
    read = mizmaze.loads(maze.to_bytes("png"))
    assert read.unit == "pixel" and read.start[1] < read.height / 5
