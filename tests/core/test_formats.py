import io
import json
import os
from xml.etree import ElementTree

import numpy as np
import pytest
import resvg_py
from checks import passages
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from scipy import ndimage

import mizmaze
from mizmaze import generate
from mizmaze.drawing import scene
from mizmaze.drawing.style import Style, rgb
from mizmaze.drawing.walls import wall_lines, walls_of
from mizmaze.grids import GRIDS
from mizmaze.runtime import files

# What version 1 of the format looks like. Every release must read it as it stands.
VERSION_1 = """{
 "format": "mizmaze", "version": 1, "grid": "square", "width": 3, "height": 2, "unit": "cell",
 "origin": ["-1000000000000000000000", "0"], "recipe": {"seed": "7"}, "rooms": [],
 "exits": [[2, 0, 1]], "doors": [[0, 0, 3]], "start": [0, 0], "finishes": [[2, 0]],
 "solution": "2101", "cells": ["468", "39."]
}"""


def pixels(maze, kind, **style):
    data = maze.to_bytes(kind, **style)
    if kind == "svg":
        data = bytes(resvg_py.svg_to_bytes(svg_string=data.decode()))
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGB")).astype(int)


def has_color(picture, color):
    return np.abs(picture - rgb(color)).max(axis=-1) < 40


@pytest.mark.parametrize("kind", ["png", "svg"])
@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("choices", [{}, {"shape": "heart"}])
@pytest.mark.sampled
def test_the_picture_shows_the_maze(kind, grid, choices):
    plain = generate(9, grid=grid, seed=2, **choices)
    solved = plain.with_solution()
    frame = scene.frame(plain, Style())
    walls = pixels(plain, kind).sum(axis=-1) < 380
    # With no gap at any corner, the floor is one piece and the page round it another.
    floor = ndimage.label(~walls)[0]
    x, y = (plain.grid.layout.centers(plain.grid.cells()) * frame.scale + frame.shift).astype(int).T
    assert len(set(floor[y, x])) == 1
    assert floor[y[0], x[0]] not in (0, floor[0, 0])
    assert ndimage.label(walls, np.ones((3, 3)))[1] == 1  # So there is no loop either.

    marked = pixels(solved, kind)
    route = has_color(marked, Style.solution_color)
    assert not (route & walls).any()
    x, y = (
        (plain.grid.layout.centers(plain.cells_on(solved.solution)) * frame.scale + frame.shift)
        .astype(int)
        .T
    )
    assert has_color(marked, Style.start_color)[y[0], x[0]]
    assert has_color(marked, Style.finish_color)[y[-1], x[-1]]
    assert ndimage.label(route)[1] >= 1
    assert ndimage.binary_dilation(route, iterations=frame.scale // 2)[y, x].all()


@pytest.mark.parametrize("choices", [{}, {"shape": "heart"}, {"rooms": 2, "braid": 1}])
def test_png_and_svg_agree(choices):
    maze = generate(12, seed=1, **choices).with_solution()
    assert (np.abs(pixels(maze, "png") - pixels(maze, "svg")).max(axis=-1) > 128).mean() < 1e-4


@pytest.mark.parametrize("grid", GRIDS)
def test_each_wall_is_drawn_once(grid):
    maze = generate(8, grid=grid, seed=1).with_ends()
    _, _, begins, ends, _ = walls_of(maze.grid, maze.with_gaps())
    lines, _ = wall_lines(maze)
    drawn = sum(np.hypot(*np.diff(line, axis=0).T).sum() for line in lines)
    assert drawn == pytest.approx(np.hypot(*(ends - begins).T).sum())
    assert len(np.unique(((begins + ends) / 2).round(3), axis=0)) == len(begins) > 2 * len(lines)


def test_a_puzzle_holds_no_hidden_answer():
    maze = generate(9, seed=1)
    classes = [
        {part.get("class") for part in ElementTree.fromstring(view.to_bytes("svg"))}
        for view in (maze.with_ends(), maze.with_solution())
    ]
    assert classes[1] - classes[0] == {"solution"}
    assert maze.with_solution().with_ends().to_bytes("svg") == maze.with_ends().to_bytes("svg")


@pytest.mark.parametrize("kind", ["png", "svg"])
def test_style(kind):
    maze = generate(5, 4, seed=1)
    for view in maze, maze.with_ends((1, 1), (2, 2)):
        picture = pixels(
            view, kind, cell_size=10, wall_width=4, margin=3, wall_color="navy", background="#FE0"
        )
        assert picture.shape == (4 * 10 + 4 + 6, 5 * 10 + 4 + 6, 3)
        assert [tuple(picture[at, at]) for at in (2, 3, 6, 7)] == [
            (255, 238, 0),
            (0, 0, 128),
            (0, 0, 128),
            (255, 238, 0),
        ]


def test_a_pixel_to_the_tile_and_a_clear_ground():
    maze = generate(31, 17, seed=1)
    for view in maze, maze.with_ends((1, 1), (1, 2)):
        assert (
            Image.open(io.BytesIO(view.to_bytes("png", background="transparent")))
            .convert("RGBA")
            .getpixel((0, 0))[3]
            == 0
        )
    assert ((pixels(maze, "png", cell_size=2).sum(axis=-1) < 380) == maze.to_array()).all()


@pytest.mark.parametrize("grid", GRIDS)
def test_the_heat_map_darkens_along_the_way(grid):
    maze = generate(8, grid=grid, seed=3).with_ends()
    frame = scene.frame(maze, Style())
    x, y = (
        (maze.grid.layout.centers(maze.cells_on(maze.solve()[1:-1])) * frame.scale + frame.shift)
        .astype(int)
        .T
    )
    light = pixels(maze, "png", heatmap=True)[y, x] @ (0.3, 0.6, 0.1)
    assert (np.diff(light) <= 0).all()
    assert light[0] - light[-1] > 50


def test_text_forms():
    maze = mizmaze.loads(VERSION_1.encode())
    assert maze.to_bytes("txt") == b"#######\n S#..F \n#.#.###\n#...###\n#######\n"
    assert str(maze).splitlines() == [
        "╶───┬───────╴",
        "  S │ • • F",
        "╷ • ╵ • ┌───╴",
        "│ • • • │",
        "└───────┘",
    ]
    assert generate(3, seed=1)._repr_png_().startswith(b"\x89PNG")


def test_version_1_opens_whole():
    maze = mizmaze.loads(VERSION_1.encode())
    far = -(10**21)
    assert maze.seed == 7
    assert maze.solution == [(far, 0), (far, 1), (far + 1, 1), (far + 1, 0), (far + 2, 0)]
    assert json.loads(maze.to_bytes("json")) == json.loads(VERSION_1)


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize(
    "choices", [{}, {"shape": "moon", "braid": 0.5}, {"rooms": 2, "seed": 10**40}]
)
def test_json_keeps_everything(tmp_path, grid, choices):
    choices = {name: choices[name] for name in choices if name not in GRIDS[grid].excludes}
    maze = generate(12, grid=grid, **{"seed": 1, **choices})
    for view in maze, maze.with_ends(), maze.with_solution("backtracker"):
        view.save(tmp_path / "maze.json")
        assert mizmaze.load(tmp_path / "maze.json") == view


@pytest.mark.parametrize("kind", ["txt", "npy", "zarr"])
@pytest.mark.parametrize("choices", [{}, {"shape": "star"}, {"rooms": 3, "braid": 0.4}])
def test_tiles_load_again(tmp_path, kind, choices):
    maze = generate(17, 12, seed=1, **choices).with_solution()
    maze.save(tmp_path / f"maze.{kind}")
    loaded = mizmaze.load(tmp_path / f"maze.{kind}")
    assert passages(loaded) == passages(maze)
    assert (loaded.to_array() == maze.to_array()).all()
    if kind == "npy":
        assert (np.load(tmp_path / "maze.npy") == maze.to_array()).all()


@given(
    st.sampled_from(["json", "npy"]),
    st.integers(0, 10**6),
    st.binary(max_size=2),
    st.integers(0, 3),
)
def test_a_damaged_file_gives_a_maze_or_a_clear_error(kind, where, junk, lost):
    data = generate(4, 3, seed=1, rooms=1).with_solution().to_bytes(kind)
    where %= len(data)
    try:
        maze = mizmaze.loads(data[:where] + junk + data[where + lost :])
    except mizmaze.ReadError as error:
        assert "\n" not in str(error)
    else:
        assert maze.inspect().cells > 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 99}, "upgrade"),
        ({"cells": ["468", "31."]}, "one side only"),
        ({"cells": ["468"]}, "1 rows"),
        ({"width": 10**12}, "do not make a size"),
        ({"solution": "1"}, "through a wall"),
        ({"solution": "2"}, "does not reach"),
        ({"doors": [[0, 0, 1]]}, "not in the outline"),
        ({"start": [9, 9]}, "outside"),
        ({"rooms": [[0, 0, 9, 9]]}, "outside"),
        ({"format": "other"}, "no maze"),
    ],
)
def test_json_that_contradicts_itself(change, message):
    with pytest.raises(mizmaze.ReadError, match=message):
        mizmaze.loads(json.dumps(json.loads(VERSION_1) | change).encode())


@pytest.mark.parametrize("failure", [KeyboardInterrupt, OSError(28, "No space left on device")])
def test_a_failed_write_leaves_the_old_file_whole(tmp_path, failure):
    path = tmp_path / "maze.txt"
    path.write_text("precious")
    with pytest.raises((KeyboardInterrupt, mizmaze.WriteError)), files.replacing(path) as file:
        file.write(b"half")
        raise failure
    assert path.read_text() == "precious"
    assert os.listdir(tmp_path) == ["maze.txt"]


def test_saving_keeps_links_and_permissions(tmp_path):
    real, link = tmp_path / "real.txt", tmp_path / "link.txt"
    real.touch(0o600)
    link.symlink_to(real)
    generate(2, seed=1).save(link)
    assert link.is_symlink()
    assert (real.stat().st_mode & 0o777, real.stat().st_size) == (0o600, 30)


def test_a_folder_of_other_things_is_never_replaced(tmp_path):
    (tmp_path / "mine.zarr").mkdir()
    (tmp_path / "mine.zarr" / "thesis.txt").write_text("precious")
    with pytest.raises(mizmaze.WriteError, match="other than a maze"):
        generate(2).save(tmp_path / "mine.zarr")
    assert (tmp_path / "mine.zarr" / "thesis.txt").read_text() == "precious"


@pytest.mark.parametrize(
    "style",
    [
        {"wall_color": '"><script>'},
        {"cell_size": 1},
        {"cell_size": 4, "wall_width": 4},
        {"color": "red"},
        {"wall_tiles": 0},
        {"width_mm": "5"},
    ],
)
def test_bad_style(style):
    with pytest.raises(mizmaze.InputError):
        generate(2).to_bytes("svg", **style)


def test_walls_show_on_a_dark_ground():
    assert pixels(generate(3, seed=1), "png", background="black").max() > 200
