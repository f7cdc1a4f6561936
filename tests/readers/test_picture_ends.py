"""Ends that a picture shows by arrows, letters or discs, and ends that are given as pixels."""

import numpy as np
import pytest
from maze_styles import random_tiles, saved, strokes
from PIL import Image, ImageDraw, ImageFont

import mizmaze
from mizmaze import InputError, ReadError, readers

PITCH, MARGIN = 30, 90
TRIANGLE = [(0, -0.6), (1.2, 0), (0, 0.6)]
SHAFTED = [(0, -0.1), (1, -0.1), (1, -0.4), (1.7, 0), (1, 0.4), (1, 0.1), (0, 0.1)]
ARROWS = {
    "triangle": (TRIANGLE, {"fill": "black"}),
    "hollow": (1.5 * np.array(TRIANGLE), {"outline": "black", "width": 4}),
    "shafted": (SHAFTED, {"fill": "black"}),
    "red": (SHAFTED, {"fill": "red"}),
}


def middle(cell, pitch=PITCH, width=3):
    return (np.array(cell) + 0.5) * pitch + MARGIN + width / 2


def turned(image, turn):
    return saved(image.rotate(turn, Image.Resampling.BICUBIC, fillcolor="white"))


def way(data, image, turn):
    """The route's pixels as they lay before the picture was turned."""
    points = readers.solve(readers.read(data), unit="pixel").path.points
    cos, sin = np.cos(np.radians(turn)), np.sin(np.radians(turn))
    center = np.array(image.size) / 2
    return (points - center) @ np.array([[cos, sin], [-sin, cos]]) + center


def with_side_gaps(seed=1):
    tiles = mizmaze.generate(9, 8, seed=seed).to_array() == 1
    tiles[3, 0] = tiles[11, -1] = False
    return strokes(tiles, PITCH, 3, MARGIN)


@pytest.mark.parametrize("turn", [0, 8])
@pytest.mark.parametrize("heading", [1, -1])
@pytest.mark.parametrize("name", ARROWS)
def test_arrows_beside_the_gaps_tell_the_start(name, heading, turn):
    image, (shape, style) = with_side_gaps(), ARROWS[name]
    shape = np.array(shape) * PITCH
    half = shape[:, 0].max() / 2
    for cell, side in ((0, 1), -1), ((8, 5), 1):
        place = middle(cell) + np.array([side * (1.1 * PITCH + half), 0])
        corners = (shape - (half, 0)) * heading + place
        ImageDraw.Draw(image).polygon(corners.ravel().tolist(), **style)
    ends = way(turned(image, turn), image, turn)[[0, -1]][::heading]
    assert np.abs(ends - middle([(0, 1), (8, 5)])).max() < 1.5 * PITCH


@pytest.mark.parametrize("turn", [0, 8])
def test_the_letter_a_is_no_arrow(turn):
    tiles = mizmaze.generate(9, 8, seed=1).to_array() == 1
    tiles[0, 3] = tiles[-1, 11] = False
    image = strokes(tiles, PITCH, 3, MARGIN)
    for letter, cell in ("A", (1, -1.3)), ("B", (5, 8.3)):
        font = ImageFont.load_default(30)
        ImageDraw.Draw(image).text(middle(cell).tolist(), letter, "black", font, "mm")
    assert way(turned(image, turn), image, turn)[0, 1] < image.height / 2


@pytest.mark.parametrize("color", ["red", "green", "blue"])
def test_two_letters_of_one_color_are_the_ends(color):
    image = strokes(mizmaze.generate(8, 8, seed=2).to_array() == 1, PITCH, 3, MARGIN)
    for letter, cell in ("S", (0, 0)), ("F", (7, 7)):
        font = ImageFont.load_default(20)
        pen = ImageDraw.Draw(image)
        pen.text(middle(cell).tolist(), letter, color, font, "mm", stroke_width=0.6)
    maze = mizmaze.loads(saved(image, "JPEG", quality=90))
    assert (maze.start, maze.finish) == ((0, 0), (7, 7))


def with_discs(seed, width):
    """Lettered discs that lie off the middle of two cells, and the cells of the true way."""
    chance = np.random.default_rng(seed)
    maze = mizmaze.generate(8, 8, algorithm="wilson", seed=seed)
    image = strokes(maze.to_array() == 1, 60, width, MARGIN)
    cells = (int(chance.integers(8)), 1), (int(chance.integers(8)), 6)
    for letter, cell in zip("SG", cells, strict=True):
        place = (middle(cell, 60, width) + chance.uniform(-7, 7, 2)).tolist()
        pen = ImageDraw.Draw(image)
        pen.circle(place, 0.42 * (60 - width), "black")
        pen.text(place, letter, "white", ImageFont.load_default(28), "mm")
    return image, list(maze.solve(*cells))


@pytest.mark.thorough
def test_lettered_discs_that_touch_walls_give_the_true_way_or_none():
    solved = 0
    for seed in *range(20), 80, 190:  # In the last two, a disc touches a short, thin wall.
        width = 2 + 2 * (seed % 5)
        image, true = with_discs(seed, width)
        try:
            points = way(turned(image, 6), image, 6)
        except (InputError, ReadError):
            continue
        cells = ((points - MARGIN - width / 2) // 60).astype(int).tolist()
        # It may skirt a disc, but a way through a wall would leave out some of the true cells.
        assert set(true) <= set(map(tuple, cells)), seed
        assert (tuple(cells[0]), tuple(cells[-1])) == (true[0], true[-1]), seed
        solved += 1
    assert solved >= 9


def test_the_way_runs_from_the_very_pixels_given():
    picture = mizmaze.loads(turned(with_side_gaps(), 3))
    start, finish = np.add(picture.start, (-25, 0)), np.add(picture.finish, (25, 0))
    points = picture.solve(tuple(start.tolist()), tuple(finish.tolist())).points
    assert np.array_equal(points[[0, -1]], [start, finish])
    assert (np.abs(np.diff(points, axis=0)).sum(axis=1) == 1).all()


def test_an_end_in_a_chink_is_named_with_a_pixel_that_works():
    image = with_side_gaps()
    x, y = middle((4, 4)).astype(int).tolist()
    ImageDraw.Draw(image).rectangle((x - 15, y - 15, x - 3, y - 3), "white", "black", 3)
    picture = mizmaze.loads(
        saved(image.rotate(5, Image.Resampling.BICUBIC, center=(x - 9, y - 9), fillcolor="white"))
    )
    with pytest.raises(ReadError, match="a line shuts the finish") as caught:
        picture.solve(finish=(x - 9, y - 9))
    picture.solve(finish=tuple(map(int, str(caught.value).split()[-1].split(","))))


def test_ends_cannot_be_suggested_without_cells():
    reading = readers.read(turned(strokes(random_tiles(2, gaps=False)[0], PITCH, 3, MARGIN), 8))
    with pytest.raises(InputError, match="needs a maze with cells"):
        readers.solve(reading, suggest=True)
