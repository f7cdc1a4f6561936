"""Marble mazes, as trimesh reads them."""

import dataclasses
import re
import zipfile
from pathlib import Path

import numpy as np
import pytest
import shapely
from made import mesh_of, passages_in, placing, rolls_everywhere, sliced

import mizmaze
from mizmaze import InputError, Maze, ReadError, TooLargeError, generate, largest_ball

TILES = [[1, 1, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1], [1, 1, 0, 0, 0, 1], [1, 1, 1, 1, 0, 1]]
MAZES = {
    "square": lambda: generate(7, 4, seed=1),
    "one cell": lambda: generate(1, seed=1),
    "hex": lambda: generate(5, 4, grid="hex", seed=2),
    "triangle": lambda: generate(9, 4, grid="triangle", seed=3),
    "polar": lambda: generate(4, grid="polar", seed=4),
    "loops": lambda: generate(9, braid=1, rooms=1, seed=5),
    "heart": lambda: generate(12, shape="heart", seed=6),
    "hex star": lambda: generate(14, grid="hex", shape="star", braid=0.5, seed=7),
    "tiles": lambda: Maze.from_array(TILES),
}


@pytest.mark.parametrize("name", MAZES)
def test_a_solid_is_the_same_maze_and_takes_the_ball_reported(name):
    maze, style = MAZES[name]().with_ends(), {"width_mm": 150, "wall_mm": 1.6}
    mesh = mesh_of(maze, **style)
    assert mesh.is_volume
    assert mesh.body_count == 1
    assert mesh.bounds[0] == pytest.approx([0, 0, 0], abs=1e-4)
    assert mesh.vertices.min() >= 0
    assert mesh.extents[0] == pytest.approx(150, abs=0.05)
    walls = sliced(mesh, 2.5)
    assert np.array_equal(passages_in(walls, maze, 1.6), maze.passages)
    ball = largest_ball(maze, **style)
    assert rolls_everywhere(0.99 * ball, walls, maze, 1.6)
    assert not rolls_everywhere(1.02 * ball + 0.1, walls, maze, 1.6)


@pytest.mark.parametrize(
    ("name", "ball"), [*zip(MAZES, [16, 1, 6, 25.4, 3, 9.5, 12.7, 4.5, 40], strict=True)]
)
def test_a_solid_is_sized_for_the_ball_given(name, ball):
    maze, style = MAZES[name]().with_ends(), {"ball_mm": ball, "wall_mm": 1.2}
    mesh = mesh_of(maze, **style)
    assert mesh.is_volume
    walls = sliced(mesh, 2 + 0.55 * ball)  # Above the ball's middle.
    assert rolls_everywhere(ball + 0.5, walls, maze, 1.2)
    assert not rolls_everywhere(1.08 * ball + 0.8, walls, maze, 1.2)
    for format in "3mf", "dxf":
        assert 0.6 <= largest_ball(maze, format, ball_mm=ball) - 1.05 * ball + 1e-9 < 0.7


def test_the_command_starts_from_the_ball(command):
    said = command("generate --size 10 --ball-mm 6 -o m.stl -o m.cut.svg")[2]
    assert "m.stl: 86.6 x 86.6 x 5.6 mm; the largest ball that fits is 6.9 mm" in said
    assert "is 6.9 mm; stack the walls at least 3 mm high" in said
    assert command("generate --size 10 --ball-mm 6 -o m.png")[0] == 2


@pytest.mark.parametrize(
    ("format", "style"),
    [
        ("stl", {"width_mm": 60}),
        ("dxf", {"width_mm": 60}),
        ("3mf", {"width_mm": 90, "wall_mm": 4}),
        ("stl", {"height_mm": 3}),
    ],
)
def test_sizes_that_contradict_the_ball_are_refused_with_fixes_that_work(format, style):
    maze, style = MAZES["square"](), style | {"ball_mm": 9.5}
    with pytest.raises(InputError, match=r"a 9\.5 mm ball") as caught:
        largest_ball(maze, format, **style)
    fixes = re.findall(r"(\w+_mm) at (?:least|most) ([\d.]+)", str(caught.value))
    assert len(fixes) == len(style) - 1
    for name, value in fixes:
        assert 10.6 <= largest_ball(maze, format, **style | {name: float(value)}) < 11.1


def test_no_crack_is_left_where_a_wall_meets_an_arc():
    maze = generate(30, grid="polar", shape="candle", seed=720)
    assert mesh_of(maze, width_mm=500, wall_mm=1.6).is_volume


def test_the_volume_is_the_base_and_the_walls():
    mesh = mesh_of(generate(10, seed=1), width_mm=102, wall_mm=2, height_mm=5, base_mm=3)
    posts, walls = 11 * 11, 11 * 11  # A perfect maze's walls are a tree with one loop, the rim.
    assert mesh.extents == pytest.approx([102, 102, 8])
    assert mesh.volume == pytest.approx(102 * 102 * 3 + (posts * 2 * 2 + walls * 8 * 2) * 5)


def test_the_usual_maze_fits_a_common_bed_and_takes_a_marble(command):
    status, _, said = command("generate --size 10 --ends --seed 1 -o m.stl -o m.json")
    assert status == 0
    assert "m.stl: 191.6 x 191.6 x 12.6 mm; the largest ball that fits is 17.4 mm" in said
    assert (
        "ball that fits is 8 mm" in command("render m.json --width-mm 102 --wall-mm 2 -o a.3mf")[2]
    )
    assert "over 6 mm can ride over" in command("render m.json --height-mm 3 -o a.stl")[2]
    assert mesh_of(generate(8, 30, seed=1)).extents[1] == pytest.approx(200)


def test_the_ends_are_marked_by_a_ring_and_a_star():
    maze = generate(5, seed=1).with_ends((0, 0), (3, 4))
    mesh = mesh_of(maze, wall_mm=2)
    place = placing(maze, sliced(mesh, 3), 2)
    start, finish = shapely.points(place(np.array([(0.5, 0.5), (3.5, 4.5)])))
    assert not sliced(mesh, 1.5).interiors
    surface = sliced(mesh, 1.9)
    ring, star = sorted(shapely.get_parts(surface.envelope - surface), key=start.distance)
    assert shapely.Polygon(ring.interiors[0]).contains(start)
    assert 2 * ring.area / ring.length < 1.1  # So narrow that the ball rolls over it.
    assert star.contains(finish)


def test_a_hole_in_an_outline_goes_through_the_base_and_a_drawings_empty_part_does_not():
    ring = abs(np.hypot(*np.ogrid[-30:31, -30:31]) - 21) < 9
    assert len(sliced(mesh_of(generate(16, mask=ring, seed=1)), 1).interiors) == 1
    assert not sliced(mesh_of(generate(text="O", seed=1)), 1).interiors


def test_parts_that_do_not_touch_are_one_solid():
    maze = generate(5, 1, seed=1)
    grid = maze.grid.masked(np.array([1, 0, 0, 0, 1], bool))
    mesh = mesh_of(dataclasses.replace(maze, grid=grid, passages=grid.blank()))
    assert (mesh.is_volume, mesh.body_count) == (True, 1)


def test_3mf_holds_the_same_solid_in_millimeters(tmp_path):
    maze = MAZES["polar"]().with_ends()
    maze.save(path := tmp_path / "a.3mf")
    mesh = mesh_of(maze, "3mf")
    assert mesh.is_volume
    assert mesh.volume == pytest.approx(mesh_of(maze).volume, rel=1e-5)
    assert b'unit="millimeter"' in zipfile.ZipFile(path).read("3D/3dmodel.model")


@pytest.mark.parametrize(("format", "least"), [("stl", 0.8), ("dxf", 1)])
def test_thin_walls_are_refused(format, least):
    with pytest.raises(InputError, match=f"too thin to .*; make wall_mm at least {least}$"):
        generate(3, seed=1).to_bytes(format, wall_mm=0.7)


@pytest.mark.parametrize("format", ["stl", "cut.svg"])
@pytest.mark.parametrize("name", ["square", "heart"])
def test_closed_passages_are_refused_with_fixes_that_work(name, format):
    maze = MAZES[name]()
    with pytest.raises(InputError, match="would close the passages") as caught:
        maze.to_bytes(format, width_mm=60, wall_mm=8)
    width, wall = map(float, re.findall(r"at (?:least|most) ([\d.]+)", str(caught.value)))
    assert 1 <= largest_ball(maze, format, width_mm=width, wall_mm=8) < 1.4
    assert largest_ball(maze, format, width_mm=60, wall_mm=wall) >= 1


def test_too_many_cells_are_refused():
    with pytest.raises(TooLargeError, match="use at most 40,000"):
        generate(201, seed=1).to_bytes("3mf", width_mm=2000)


@pytest.mark.parametrize("format", ["stl", "3mf", "dxf", "cut.svg"])
def test_the_reader_refuses_these_files_by_name(format, tmp_path):
    generate(4, seed=1).save(path := Path(tmp_path, f"a.{format}"))
    with pytest.raises(ReadError, match=f"(?i){format}.*which mizmaze cannot read"):
        mizmaze.load(path.rename(tmp_path / "a"))
