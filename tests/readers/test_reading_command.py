import io
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from maze_styles import posts, random_tiles, saved, squares, strokes
from PIL import Image

import mizmaze
from mizmaze.drawing.style import Style, rgb
from mizmaze.readers import read

TILES, ENDS = random_tiles(1)
WAY = mizmaze.Maze.from_array(TILES).solve()


@pytest.mark.parametrize("image", [squares(TILES), squares(TILES, 7, 5), strokes(TILES, 17.3)])
def test_the_solution_is_drawn_over_the_original(command, image):
    Path("in.png").write_bytes(saved(image))
    status, out, _ = command("solve in.png -o out.png -o out.txt --json")
    assert (status, json.loads(out)["path"]) == (0, [list(cell) for cell in WAY])
    before, after = np.asarray(image), np.asarray(Image.open("out.png"))
    changed = (before != after).any(axis=2)
    assert before[changed].min() > 128  # No wall is painted over.
    x, y = read(saved(image)).pixels_of(WAY[1:-1]).astype(int).T
    assert (after[y, x] == rgb(Style().solution_color)).all()
    assert mizmaze.load("out.png").solve() == mizmaze.load("out.txt").solve() == WAY


def test_a_click_gives_its_cell():
    reading = read(saved(strokes(TILES, 20, 2, 9)))
    assert reading.position_at(10 + 3 * 20 + 2, 10 + 20 + 18) == (3, 1)
    assert reading.position_at(0, 0) == (0, 0)
    with pytest.raises(mizmaze.InputError, match="outside the picture"):
        reading.position_at(-1, 5)


def test_a_picture_is_measured_and_drawn_again(command):
    Path("in.jpg").write_bytes(saved(strokes(TILES), "JPEG"))
    assert json.loads(command("inspect in.jpg --json")[1])["perfect"]
    assert command("render in.jpg -o out.npy")[0] == 0
    assert np.array_equal(np.load("out.npy"), TILES)


def test_text_on_standard_input(command, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(posts(TILES).encode())))
    assert json.loads(command("solve - --json")[1])["steps"] == WAY.steps


def test_unclear_ends_are_asked_for(command):
    Path("in.png").write_bytes(saved(strokes(random_tiles(1, gaps=False)[0])))
    status, _, said = command("solve in.png -o out.png")
    assert (status, "--start and --finish" in said, Path("out.png").exists()) == (2, True, False)
    assert command("solve in.png --start 0,0 --finish 2,2 -o out.png")[0] == 0


def test_a_picture_with_no_lattice(command):
    mizmaze.generate(4, grid="polar", seed=1).with_ends().save("in.png", cell_size=16)
    status, out, _ = command("solve in.png --json -o out.png")
    assert (status, json.loads(out)["unit"]) == (0, "pixel")
    assert "moves" not in json.loads(out)
    assert Image.open("out.png").size == Image.open("in.png").size
    for line in "solve in.png -o out.svg", "inspect in.png", "render in.png -o out.svg":
        status, _, said = command(line)
        assert (status, "no square lattice" in said) == (2, True)


def test_text_and_json_need_no_heavy_import():
    code = """if True:
        import sys, mizmaze
        for format in "txt", "json":
            mizmaze.loads(mizmaze.generate(5, 5, seed=1).to_bytes(format))
        print(*sorted({"PIL", "scipy", "numba"} & set(sys.modules)))"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == ""
