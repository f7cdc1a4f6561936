"""A photograph gives the true route or a refusal, and most give the route."""

import contextlib
import io

import numpy as np
import pytest
from maze_styles import saved
from photographs import photograph
from PIL import Image, ImageDraw

from mizmaze import InputError, ReadError
from mizmaze.grids.estimates import for_picture
from mizmaze.readers import Limits, pictures, read
from mizmaze.runtime import memory


@pytest.mark.parametrize(
    ("options", "seeds", "floor"),
    [
        pytest.param({}, 14, 12, marks=pytest.mark.thorough),
        ({"harsh": 2}, 5, 2),
        ({"grid": "polar"}, 3, 2),
        ({"grid": "hex", "most": 8}, 3, 2),
    ],
    ids=str,
)
def test_the_true_route_or_a_refusal(options, seeds, floor):
    right = []
    for seed in range(seeds):
        photo = photograph(seed, (450, 600), **options)
        with contextlib.suppress(InputError, ReadError):
            reading = read(photo.data)
            right.append(photo.shows(reading.pixels_of(reading.maze.solve())))
    assert all(right)
    assert len(right) >= floor


@pytest.mark.parametrize("seed", [1003, 1015])
def test_the_edge_of_a_shadow_makes_no_gap_in_a_blurred_border(seed):
    with pytest.raises(ReadError, match="shadow"):
        read(photograph(seed, harsh=2).data).maze.solve()


@pytest.mark.parametrize("seed", [2082, 2091])
def test_a_blurred_title_is_no_wall(seed):
    photo = photograph(seed)
    reading = read(photo.data)
    assert photo.shows(reading.pixels_of(reading.maze.solve()))


def test_a_large_one_is_answered_in_its_own_upright_pixels():
    photo, exif, zoom = photograph(0, (450, 600)), Image.Exif(), 4
    exif[0x0112] = 6
    large = Image.open(io.BytesIO(photo.data)).resize((450 * zoom, 600 * zoom), Image.BILINEAR)
    large.rotate(90, expand=True).save(file := io.BytesIO(), "JPEG", exif=exif)
    reading = read(file.getvalue())
    assert reading.maze.scale > 1
    start, finish = (reading.position_at(*end) for end in photo.cells[photo.way[[0, -1]]] * zoom)
    way = reading.maze.solve(start, finish)
    assert (way[0], way[-1]) == (start, finish)
    assert (np.abs(np.diff(way.points, axis=0)).sum(axis=1) == 1).all()
    assert photo.shows(way.points[::zoom] / zoom)


def test_marks_in_a_photograph_come_before_its_gaps():
    photo = photograph(0, (450, 600))
    image, ends = Image.open(io.BytesIO(photo.data)), photo.cells[photo.way[[3, -4]]]
    for color, end in zip(["#2040b0", "#b03020"], ends, strict=True):
        ImageDraw.Draw(image).circle(end.tolist(), 6, color)
    image.save(file := io.BytesIO(), "JPEG", quality=90)
    way = read(file.getvalue()).maze.solve().points[[0, -1]]
    assert min(np.abs(way - ends).max(), np.abs(way[::-1] - ends).max()) < 3


def test_the_limit_and_the_memory_count_what_is_left_after_reduction(monkeypatch):
    monkeypatch.setattr(pictures, "_PHOTOGRAPH_PIXELS", 450 * 600)
    photo, asked = photograph(0, (450, 600)), []
    monkeypatch.setattr(memory, "fits", lambda needed: asked.append(needed) or True)
    large = Image.open(io.BytesIO(photo.data)).resize((1800, 2400), Image.BILINEAR)
    reading = read(saved(large, "JPEG"), limits=Limits(free_form_pixels=450 * 600))
    way = reading.maze.solve()
    assert photo.shows(way.points[::4] / 4)
    assert max(asked) == asked[0] == for_picture(large.size, copies=3)  # To decode it.
