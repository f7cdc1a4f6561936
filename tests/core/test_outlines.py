"""True outlines: the curve is drawn, and the maze within it is still sound."""

import dataclasses
import itertools
import json
import subprocess
import sys

import numpy as np
import pytest
from checks import RAGGED, passages
from drawings import Drawing, flood_faults
from PIL import Image, ImageFilter

import mizmaze
from mizmaze import generate
from mizmaze.drawing.style import LOOKS
from mizmaze.grids import GRIDS

OUTLINES = [
    *({"shape": name, "width": side} for name, side in [("heart", 13), ("star", 14), ("moon", 11)]),
    {"shape": "flower", "width": 7},
    {"shape": "triangle", "width": 12},
    {"shape": "giraffe", "width": 16, "silhouette": True},
    {"text": "Zoë", "difficulty": "easy"},
]


def blots(seed):
    """Limbs, slits, holes and islands of every size, down to less than a cell."""
    noise = np.random.default_rng(seed).integers(0, 256, (14, 14), np.uint8)
    soft = Image.fromarray(noise).resize((210, 210), Image.BICUBIC).filter(ImageFilter.BoxBlur(2))
    return np.asarray(soft) > 110


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("choices", OUTLINES, ids=lambda each: str(next(iter(each.values()))))
@pytest.mark.sampled
def test_the_drawing_gives_back_the_same_passages_and_none_is_pinched(grid, choices):
    assert flood_faults(generate(grid=grid, seed=1, **choices)) == []


@pytest.mark.parametrize(
    "choices",
    [
        {"text": "Jo", "difficulty": "easy", "grid": "triangle", "seed": 35},
        {"text": "Jay", "difficulty": "easy", "seed": 72},
        {"text": "Al", "difficulty": "easy", "grid": "polar", "seed": 478},
        {"shape": "satellite-dish", "width": 13, "grid": "hex", "seed": 852},
        {"shape": "broom", "width": 12, "grid": "triangle", "seed": 948},
        {"shape": "skier", "width": 10, "height": 11, "weave": 0.5, "algorithm": "hunt-and-kill"},
    ],
    ids=lambda each: next(iter(each.values())),
)
@pytest.mark.thorough
def test_a_flood_from_outside_gets_in_by_each_door_in_every_look(choices):
    maze = generate(**{"seed": 441467} | choices).with_ends()
    assert len(maze.doors) == 2
    for door, look in itertools.product(maze.doors, LOOKS):
        drawing = Drawing(dataclasses.replace(maze, doors=(door,)), look=look, paper_level=235)
        regions = drawing.regions(0.15 if maze.grid.name == "polar" else 0.25)
        assert regions[drawing.at(maze.grid.layout.centers(np.array(door[:1])))] == regions[0, 0]


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.sampled
def test_so_does_that_of_an_outline_too_fine_for_its_cells(grid, seed):
    maze = generate(9 if grid == "polar" else 15, grid=grid, mask=blots(seed), seed=seed)
    assert flood_faults(maze) == []


@pytest.mark.parametrize("grid", GRIDS)
def test_rounded_walls_keep_the_passages(grid):
    for choices in {"shape": "heart"}, {}:
        assert flood_faults(generate(9, grid=grid, seed=2, **choices), look="rounded") == []


@pytest.mark.parametrize("grid", ["square", "hex", "triangle"])
def test_straight_walls_stay_straight(grid):
    walls = generate(13, grid=grid, shape="heart").grid.regions.walls
    angles = np.degrees(np.arctan2(*(walls.ends - walls.begins).T))
    assert np.allclose((angles + 1) % 30, 1, atol=0.1)


def test_the_staircase_is_kept_on_request_and_for_tiles():
    smooth = generate(15, shape="heart", seed=1).with_solution()
    assert mizmaze.loads(smooth.to_bytes("json")) == smooth
    stairs = mizmaze.loads(smooth.to_bytes("json", outline="cells"))
    assert stairs == smooth.with_cell_edges() != smooth
    assert passages(stairs) == passages(smooth)
    assert (
        smooth.to_bytes("svg", outline="cells") == stairs.to_bytes("svg") != smooth.to_bytes("svg")
    )
    assert (
        smooth.to_bytes("txt") == stairs.to_bytes("txt") == smooth.to_bytes("txt", outline="cells")
    )
    assert [json.loads(each.to_bytes("json"))["version"] for each in (stairs, smooth)] == [1, 2]
    assert generate(mask=RAGGED).grid.curve is None


@pytest.mark.parametrize(
    "curve", [[], [[0, 0, 1, 1]], [[0, 0, 1, 1, 99, 0]], [[0, 0, 1]], "a", [[1] * 6]]
)
def test_a_damaged_curve_is_refused(curve):
    fields = json.loads(generate(9, shape="heart").to_bytes("json")) | {"curve": curve}
    with pytest.raises(mizmaze.ReadError, match="damaged"):
        mizmaze.loads(json.dumps(fields))


def test_a_curve_that_is_another_mazes_still_gives_a_sound_drawing():
    heart, star = (
        json.loads(generate(13, shape=each).to_bytes("json")) for each in ("heart", "star")
    )
    assert Drawing(mizmaze.loads(json.dumps(heart | {"curve": star["curve"]}))).faults() == []


def test_shapes_and_text_need_neither_pillow_nor_scipy():
    program = """
import sys
sys.modules.update(dict.fromkeys(["PIL", "scipy", "numba", "psutil", "cv2"]))
import io, mizmaze
for choices in {"shape": "cat"}, {"text": "Noa נעה", "trail": "1,2"}, {"reveal": "heart"}:
    maze = mizmaze.generate(difficulty="easy", **choices).with_solution()
    assert maze.to_bytes("pdf", title="Hi", start_picture="dog") and maze.to_bytes("svg")
mizmaze.make_book(io.BytesIO(), count=2, hardest=4, shapes="heart")
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
