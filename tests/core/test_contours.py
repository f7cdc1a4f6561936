"""Rings that follow an outline: what is drawn is the maze, in every format and from a file."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from checks import is_spanning_tree
from drawings import flood_faults

import mizmaze
from mizmaze import Style, generate
from mizmaze.grids.geometry import lengths

ISLANDS = np.kron([[1, 0, 1], [1, 0, 0]], np.ones((5, 5))).astype(bool)
OUTLINES = {
    "none": {"width": 11, "height": 8},
    "star": {"width": 17, "shape": "star"},
    "moon": {"width": 16, "shape": "moon"},
    "drawing": {"shape": "cat-face", "difficulty": 4},
    "silhouette": {"width": 18, "shape": "cat", "silhouette": True},
    "name": {"text": "Jo"},
    "around": {"shape": "t-rex", "difficulty": 1},
    "islands": {"width": 15, "height": 10, "mask": ISLANDS},
}


def contour(**choices):
    return generate(grid="contour", seed=1, **choices)


@pytest.mark.parametrize("name", OUTLINES)
@pytest.mark.sampled
def test_what_is_drawn_is_the_maze_and_a_file_or_recipe_keeps_it(name):
    maze = contour(**OUTLINES[name])
    assert flood_faults(maze) == []
    assert is_spanning_tree(maze)
    assert maze.recipe.get("around", False) == (name == "around")
    assert maze.grid.count > 0.6 * maze.grid.curve.area
    assert generate(**maze.recipe | {"mask": OUTLINES[name].get("mask")}) == maze
    assert pickle.loads(pickle.dumps(maze)) == maze
    solved = maze.with_solution()
    assert mizmaze.loads(solved.to_bytes("json")).to_bytes("svg") == solved.to_bytes("svg")


def test_rings_are_one_cell_thick_and_count_inward():
    grid = contour(width=16, shape="circle").grid
    cells, (low, high) = grid.cells(), grid.layout.bounds()
    depths = (high - low)[0] / 2 - lengths(grid.layout.centers(cells) - (low + high) / 2)
    rings = grid.positions(cells)[1]
    assert rings.max() == 7
    assert depths[rings < 6] == pytest.approx(rings[rings < 6] + 0.5, abs=0.1)


@pytest.mark.parametrize("look", ["lines", "rounded", "tubes"])
def test_a_heat_map_is_drawn_in_every_look(look):
    maze = contour(width=7).with_solution()
    assert maze.to_bytes("svg", Style(look=look, heatmap=True)).count(b'class="heat"') > 5


@pytest.mark.parametrize(
    "choice",
    [{"weave": 0.5}, {"wrap": "x"}, {"floors": 2}, {"rooms": 1}, {"reveal": "heart"}],
    ids=str,
)
def test_what_needs_a_lattice_is_refused(choice):
    with pytest.raises(mizmaze.InputError, match=f"{next(iter(choice))} needs"):
        contour(**choice)


def test_it_has_no_staircase():
    with pytest.raises(mizmaze.InputError, match="no outline but its curve"):
        contour(width=5).to_bytes("svg", Style(outline="cells"))


def test_a_file_whose_curve_has_other_cells_is_damaged():
    fields, other = (json.loads(contour(width=side).to_bytes("json")) for side in (9, 7))
    with pytest.raises(mizmaze.ReadError, match="rows of cells"):
        mizmaze.loads(json.dumps(fields | {"curve": other["curve"]}))


def test_a_stored_contour_maze_keeps_its_cells():
    """Its cells are found again from its curve, so no release may change how."""
    maze = mizmaze.load(Path(__file__).parents[1] / "stored/version-3/contour.json")
    assert maze.inspect().perfect
    assert maze.solution == maze.solve()
