"""The layers keep apart: the recipe, the scene and the core each stand alone."""

import dataclasses
import io
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import mizmaze
from mizmaze import Style
from mizmaze.drawing import scene
from mizmaze.formats.raster import paint_layers
from mizmaze.grids import GRIDS
from mizmaze.grids.transforms import TRANSFORMS


def test_the_recipe_is_only_a_record():
    maze = mizmaze.generate(5, seed=1)
    bare = dataclasses.replace(maze, recipe={})
    assert bare.solve() == maze.solve()
    assert bare.with_ends((0, 0), (4, 4)).doors
    assert mizmaze.loads(bare.to_bytes("json")) == bare
    with pytest.raises(mizmaze.InputError, match="does not show"):
        dataclasses.replace(mizmaze.Maze.from_array(maze.to_array()), recipe=maze.recipe).solve()


@pytest.mark.parametrize("style", [Style(), Style(cell_size=9, wall_width=3), Style(wall_width=2)])
def test_stretched_tiles_are_the_scenes_walls_to_the_pixel(style):
    maze = mizmaze.generate(12, 9, seed=1, braid=0.7, rooms=2)
    frame = scene.frame(maze, style)
    painted = Image.new("RGB", (frame.width, frame.height), "white")
    paint_layers(painted, frame, scene.layers(maze, style, frame.wall / frame.scale))
    stretched = Image.open(io.BytesIO(maze.to_bytes("png", style))).convert("RGB")
    assert np.array_equal(painted, stretched)


TILINGS, JOINS = "|".join(GRIDS), "|".join(TRANSFORMS)
SPECIAL_CASES = [
    rf"""grid(\.name)?\)? *([!=]==?|(not )?in) *[(\[]?["']({TILINGS})["']""",
    r"isinstance\(.*(Grid|Layout|Wrap|Floors|Weave|Spanned)\b|type\(grid\) is",
    r"transforms\.(wrap|floors|weave|spans|base)\b",
    rf"(recipe|grid|choices)\.({JOINS}|inner|bridges|unders)\b",
    rf"""\[["']({JOINS})["'], ["']({JOINS})["']|\.option [!=]= """,
]


def special_cases(text):
    return [found[0] for pattern in SPECIAL_CASES if (found := re.search(pattern, text))]


@pytest.mark.parametrize(
    "line",
    [
        'if maze.grid.name == "hex":',
        "if isinstance(grid := maze.grid, Floors):",
        "from mizmaze.grids.transforms.weave import Weave",
        "if recipe.wrap or recipe.floors > 1:",
        "steps = grid.inner.links.step",
        'const joins = ["weave", "floors", "wrap"];',
    ],
)
def test_the_guard_sees_a_special_case(line):
    assert special_cases(line)


def test_nothing_outside_the_grids_asks_for_a_tiling_or_a_transform_by_name():
    root = Path(mizmaze.__file__).parent
    sources = [path for ending in ("py", "js") for path in root.rglob(f"*.{ending}")]
    outside = [path for path in sources if root / "grids" not in path.parents]
    found = {path.name: special_cases(path.read_text("utf-8")) for path in outside}
    assert len(outside) > 100
    assert {name: cases for name, cases in found.items() if cases} == {}


def test_the_package_has_few_parts():
    parts = Path(mizmaze.__file__).parent.iterdir()
    assert sum(not each.name.startswith(("__", "py.typed")) for each in parts) <= 20


CORE = """
import sys
sys.modules.update(dict.fromkeys(
    "numba llvmlite psutil PIL scipy cv2 zarr sqlite3 multiprocessing click fastapi".split()
))
import mizmaze

for seed in range(100):  # Enough that they would be compiled.
    maze = mizmaze.generate(30, seed=seed).with_solution()
mizmaze.runtime.memory.require(1 << 25, "it", "")  # Too much to go without asking.
for grid in "square", "hex", "triangle", "polar":
    maze = mizmaze.generate(6, grid=grid, seed=1, difficulty="hard").with_solution()
    assert maze.inspect().perfect and mizmaze.loads(maze.to_bytes("json")) == maze
    assert maze.to_bytes("svg", wall_color="navy") and maze.to_bytes("pdf")
rows = mizmaze.stream(9, seed=1)
assert mizmaze.Stream.to_maze([*rows.take(5), rows.finish()]).inspect().perfect
sys.stdout.buffer.write(mizmaze.World(seed=1).window(245, 245, 9, 9).to_bytes("json"))
"""


@pytest.mark.thorough
def test_the_core_needs_nothing_that_a_browser_lacks():
    window = subprocess.check_output([sys.executable, "-c", CORE])
    assert window == mizmaze.World(seed=1).window(245, 245, 9, 9).to_bytes("json")
