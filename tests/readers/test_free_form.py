"""Pictures with no square lattice."""

import numpy as np
import pytest
from maze_styles import random_tiles, saved, strokes
from PIL import Image, ImageDraw, ImageFilter

import mizmaze
from mizmaze import InputError, NoPathError, ReadError
from mizmaze.drawing import scene
from mizmaze.readers import read

SIZES = {"hex": (9, 7), "triangle": (12, 7), "polar": (5,)}


def centers(maze, route, **style):
    frame = scene.frame(maze, scene.Style(**style))
    return maze.grid.layout.centers(maze.cells_on(route)) * frame.scale + frame.shift


def apart(points, others):
    """How far the farthest of some points is from all the others."""
    return np.linalg.norm(points[:, None] - others, axis=2).min(axis=1).max()


@pytest.mark.parametrize("view", ["ends", "gaps", "solved", "heat", "no margin"])
@pytest.mark.parametrize("grid", SIZES)
@pytest.mark.sampled
def test_the_way_is_the_mazes_own(grid, view):
    for seed, cell in enumerate([10, 20]):
        maze = mizmaze.generate(*SIZES[grid], grid=grid, seed=seed).with_solution()
        gaps = mizmaze.Maze(maze.grid, maze.passages, exits=maze.doors)
        shown = {"solved": maze, "gaps": gaps, "no margin": gaps}.get(view, maze.with_ends())
        style = {
            "cell_size": cell,
            "heatmap": view == "heat",
            "margin": cell * (view != "no margin"),
        }
        picture = mizmaze.loads(shown.to_bytes("png", **style))
        way, true = picture.solve().points, centers(maze, maze.solution, **style)
        assert picture.unit == "pixel"
        assert (np.abs(np.diff(way, axis=0)).sum(axis=1) == 1).all()
        assert max(apart(way, true), apart(true, way)) < cell
        if shown is not gaps:
            assert np.linalg.norm(way[[0, -1]] - true[[0, -1]], axis=1).max() < cell / 4


def test_the_way_keeps_to_the_middle_of_a_slanted_scan(both_ways):
    from scipy import ndimage

    tiles, _ = random_tiles(2, most=8)
    scan = strokes(tiles, 22, 2).rotate(7, Image.Resampling.BICUBIC, True, fillcolor="white")
    picture = mizmaze.loads(saved(scan, "JPEG"))
    x, y = picture.solve().points.T
    clearance = ndimage.distance_transform_edt(np.asarray(scan.convert("L")) > 128)[y, x]
    assert np.quantile(clearance, 0.05) > 7  # Of a possible 10.


def test_it_never_goes_round_the_outside():
    with pytest.raises(NoPathError, match="round the outside"):
        mizmaze.loads(saved(slanted(two_halves()))).solve()


def two_halves():
    """Two mazes that share a wall, each with one gap."""
    left, right = (mizmaze.generate(4, 7, seed=seed).to_array() == 1 for seed in (1, 2))
    tiles = np.c_[left, right[:, 1:]]
    tiles[0, 1] = tiles[0, -2] = False
    return strokes(tiles, 30, 3, 10)


def slanted(image):
    return image.rotate(10, Image.Resampling.BICUBIC, True, fillcolor="white")


@pytest.mark.parametrize(
    ("color", "width"), [("#808080", 24), ("white", 2)], ids=["faint", "crack"]
)
def test_a_doubtful_wall_gives_neither_a_way_nor_no_path(color, width):
    image = two_halves()
    ImageDraw.Draw(image).line((131, 117 - width // 2, 131, 117 + width // 2), color, 5)
    with pytest.raises(ReadError, match="not clear enough"):
        mizmaze.loads(saved(slanted(image))).solve()


def test_a_faint_wall_is_no_short_cut():
    tiles, _ = random_tiles(2, most=8)
    true = mizmaze.loads(saved(slanted(strokes(tiles, 30, 3)))).solve()
    image = strokes(tiles, 30, 3)
    for y, x in np.argwhere(tiles[1:-1:2, 2:-1:2])[::2]:
        ImageDraw.Draw(image).line(
            (41 + 30 * x, 15 + 30 * y, 41 + 30 * x, 38 + 30 * y), "#b0b0b0", 5
        )
    way = mizmaze.loads(saved(slanted(image))).solve()
    assert max(apart(way.points, true.points), apart(true.points, way.points)) < 15


def test_a_blurred_wall_is_not_taken_for_shading():
    image = slanted(strokes(random_tiles(2, most=8)[0], 50, 7))
    true = mizmaze.loads(saved(image)).solve().points
    box = 0, 0, image.width, image.height // 2
    image.paste(image.filter(ImageFilter.GaussianBlur(5)).crop(box), box)
    way = mizmaze.loads(saved(image)).solve().points
    assert max(apart(way, true), apart(true, way)) < 20


def test_a_frame_is_no_way_round():
    scan = strokes(random_tiles(2, most=8)[0], 30, 3, 28)
    true = mizmaze.loads(saved(slanted(scan))).solve()
    ImageDraw.Draw(scan).rectangle((0, 0, scan.width - 1, scan.height - 1), None, "black", 3)
    assert mizmaze.loads(saved(slanted(scan))).solve() == true


def test_a_round_maze_with_one_gap_leads_to_its_center():
    maze = mizmaze.generate(5, grid="polar", seed=2).with_ends()
    maze = maze.with_ends(maze.start, (0, 0))
    data = mizmaze.Maze(maze.grid, maze.passages, exits=maze.doors).to_bytes("png", cell_size=20)
    way, true = mizmaze.loads(data).solve().points, centers(maze, maze.solve(), cell_size=20)
    assert max(apart(way, true), apart(true, way)) < 20
    # A finish that is drawn, but too like the walls to be known, is not taken to be the center.
    elsewhere = maze.with_ends(maze.start, (3, 3))
    style = {"cell_size": 20, "start_color": "purple", "finish_color": "black"}
    assert mizmaze.loads(elsewhere.to_bytes("png", **style)).finish is None


def test_an_arrow_in_a_gap_does_not_make_two_of_it():
    tiles = random_tiles(2, most=8, gaps=False)[0]
    tiles[0, 3] = False
    image = strokes(tiles, 30, 3, 70)
    ImageDraw.Draw(image).polygon([(116, 66), (108, 5), (124, 5)], "black")
    assert mizmaze.loads(saved(slanted(image))).start is None


def test_ends_are_asked_for_and_checked():
    maze = mizmaze.generate(5, grid="polar", seed=1)
    reading = read(maze.to_bytes("png", cell_size=20))
    picture = reading.maze
    assert not reading.has_ends()
    with pytest.raises(InputError, match="start and finish as x,y in pixels"):
        picture.solve()
    true = centers(maze, maze.solve(), cell_size=20)
    start, finish = (reading.position_at(*point) for point in true[[0, -1]])
    assert apart(true, picture.solve(start, finish).points) < 20
    y, x = np.argwhere(np.asarray(reading.image.convert("L")) < 50)[0]
    for wrong, cause in (
        ((x, y), "inside a wall"),
        ((0, 0), "outside the maze"),
        ((999, 0), "order"),
    ):
        with pytest.raises(InputError, match=cause):
            picture.solve(wrong, finish)
    with pytest.raises(InputError, match="no cells to measure"):
        picture.inspect()
