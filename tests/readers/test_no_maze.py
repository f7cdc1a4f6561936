"""A picture of something else, or of two mazes, is refused."""

import numpy as np
import pytest
from maze_styles import plotted, random_tiles, saved, strokes
from PIL import Image, ImageDraw, ImageFilter, ImageFont

import mizmaze
from mizmaze import ReadError

NOISE = np.random.default_rng(1).integers(0, 256, (120, 120, 3), np.uint8)


def drawn(draw, size=(400, 300)):
    image = Image.new("RGB", size, "white")
    draw(ImageDraw.Draw(image))
    return image


def circles(*each):
    return drawn(lambda pen: [pen.circle((x, y), radius, None, 0, 2) for x, y, radius in each])


def ruled(rows, columns, height, width, text):
    def draw(pen):
        for y, x in np.ndindex(rows, columns):
            left, top = 10 + x * width, 10 + y * height
            pen.rectangle((left, top, left + width, top + height), None, 0)
            if (7 * x + 3 * y) % 5 < 3:
                pen.text((left + 8, top + 4), text(x + y), 0, ImageFont.load_default(15))

    return drawn(draw, (columns * width + 20, rows * height + 20))


def chart(color, points, size=(300, 200), ticks=True):
    heights = np.random.default_rng(points).uniform(0.1, 0.9, points) * size[1]
    line = np.c_[np.linspace(12, size[0] - 12, points), heights].ravel().tolist()
    return plotted(drawn(lambda pen: pen.line(line, color, 2), size), ticks=ticks)


def clouds(seed, blur):
    """Smooth patches and edges at several scales, as a photograph of things has."""
    chance = np.random.default_rng(seed)
    layers = [
        Image.fromarray(chance.integers(0, 256, (side, side, 3), np.uint8)).resize((240, 240))
        for side in (5, 20, 80)
    ]
    mixed = Image.blend(Image.blend(*layers[:2], 0.4), layers[2], 0.2)
    return mixed.filter(ImageFilter.GaussianBlur(blur)).point(lambda level: 3 * level - 256)


def words(font=17):
    text = "The quick brown fox jumps over the lazy dog.\n" * 12
    return drawn(lambda pen: pen.text((10, 10), text, 0, ImageFont.load_default(font)))


def graph_paper(ruling):
    def draw(pen):
        for place in range(30, 270, 15):
            pen.line((place, 30, place, 270), ruling)
            pen.line((30, place, 270, place), ruling)
        pen.rectangle((30, 30, 270, 270), None, 0, 2)

    return drawn(draw, (300, 300))


OTHERS = {
    "graph paper": lambda: graph_paper("#e0e0e0"),
    "blue graph paper": lambda: graph_paper("lightblue"),
    "dark graph paper": lambda: graph_paper("gray"),
    "empty box": lambda: graph_paper("white"),
    "blank": lambda: Image.new("RGB", (50, 50), "white"),
    "one pixel": lambda: Image.new("1", (1, 1)),
    "noise": lambda: Image.fromarray(NOISE),
    "specks": lambda: Image.fromarray(NOISE[..., 0] > 127),
    "dots": lambda: Image.fromarray(np.tile([[False, True], [True, True]], (60, 60))[:-1, :-1]),
    "gradient": lambda: Image.radial_gradient("L"),
    "clouds": lambda: clouds(1, 0),
    "soft clouds": lambda: clouds(2, 2),
    "dithered": lambda: clouds(3, 1).convert("1"),
    "words": words,
    "slanted words": lambda: words(22).rotate(5, Image.Resampling.BICUBIC, fillcolor="white"),
    "disc": lambda: drawn(lambda pen: pen.circle((200, 150), 60, 0)),
    "face": lambda: circles((200, 150, 130), (145, 105, 15), (255, 105, 15), (200, 200, 30)),
    "target": lambda: circles(*((200, 150, radius) for radius in range(20, 150, 20))),
    "button": lambda: circles(
        (200, 150, 140), *((x, y, 15) for x in (140, 200, 260) for y in (90, 150, 210))
    ),
    "sudoku": lambda: ruled(9, 9, 28, 28, lambda number: str(number % 9 + 1)),
    "table": lambda: ruled(8, 4, 24, 72, lambda number: f"{number / 7:.3f}"),
    "chart": lambda: chart("black", 12),
    "jagged chart": lambda: chart("black", 40),
    "square chart": lambda: chart("blue", 9, (200, 200), ticks=False),
}


@pytest.mark.parametrize("name", OTHERS)
@pytest.mark.sampled
def test_a_picture_of_no_maze_is_refused(name):
    with pytest.raises(ReadError, match=r"no maze|blank"):
        mizmaze.loads(saved(OTHERS[name]()))


@pytest.mark.parametrize(
    ("across", "down", "turn"), [(34, 8, 0), (14, 0, 0), (30, 0, 0), (40, 0, 6)], ids=str
)
def test_two_mazes_are_not_taken_for_one(across, down, turn):
    """Those that are a whole number of cells apart lie on one lattice."""
    one = strokes(random_tiles(1, gaps=False)[0], 16, 2, 0)
    page = Image.new("RGB", (2 * one.width + across, one.height + down), "white")
    page.paste(one)
    page.paste(one, (one.width + across, down))
    page = page.rotate(turn, Image.Resampling.BICUBIC, True, fillcolor="white")
    with pytest.raises(ReadError, match="crop it to one maze"):
        mizmaze.loads(saved(page))
