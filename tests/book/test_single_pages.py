"""One maze on paper: as a PDF page, and as SVG for a pen plotter."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from pdf_reading import crosses, read_pages

import mizmaze
from mizmaze.drawing import Style
from mizmaze.drawing.walls import walls_of

GRIDS = ["square", "hex", "triangle", "polar"]


@pytest.mark.parametrize("grid", GRIDS)
def test_one_page_with_a_route_only_if_asked(grid):
    maze = mizmaze.generate(8, grid=grid, seed=2)
    data = maze.with_ends().to_bytes("pdf", paper="letter")
    assert data == maze.with_ends().to_bytes("pdf", paper="letter")
    assert b"Helvetica" not in data
    [puzzle], [answer] = read_pages(data), read_pages(maze.with_solution().to_bytes("pdf"))
    assert sorted(puzzle.size) == [612, 792]
    assert len(puzzle.figures) == 1
    walls, route = answer.figures
    assert not crosses(route.segments, walls.segments)
    boxes = np.array(answer.boxes)
    assert min(boxes[:, :2].min(), (answer.size - boxes[:, 2:]).min()) > 28


def test_arcs_are_round():
    maze = mizmaze.generate(3, grid="polar", seed=1)
    [page] = read_pages(maze.to_bytes("pdf"))
    radii = np.hypot(*(page.figures[0].points - np.divide(page.size, 2)).T)
    rings = radii / radii.max() * 2.65 - 0.65
    assert np.abs(rings - rings.round()).max() < 1e-3


def test_colors_and_wall_width_are_kept():
    style = {"wall_color": "red", "background": "blue", "cell_size": 20, "wall_width": 10}
    [page] = read_pages(mizmaze.generate(5, seed=1).to_bytes("pdf", **style))
    background, walls = page.inks
    assert (background.color, walls.color) == ((0, 0, 1), (1, 0, 0))
    assert walls.width == pytest.approx(np.ptp(walls.points[:, 0]) / 10, abs=0.01)


def test_the_paper_is_checked_with_the_style():
    with pytest.raises(mizmaze.InputError, match="not a paper size"):
        Style(paper="huge")


def plotted(maze):
    root = ElementTree.fromstring(maze.to_bytes("svg", width_mm=180))
    assert root.get("width") == "180mm"
    assert root.get("viewBox") == f"0 0 180 {root.get('height').removesuffix('mm')}"
    shapes = root.findall("*/{*}path")
    assert {shape.get("fill") for shape in shapes} == {"none"}
    return {shape.get("class"): shape.get("d") for shape in shapes}


@pytest.mark.parametrize("grid", GRIDS)
def test_a_plotter_draws_each_wall_once_in_the_fewest_strokes(grid):
    maze = mizmaze.generate(9, grid=grid, seed=3).with_solution()
    paths = plotted(maze)
    assert set(paths) == {"walls", "solution", "start", "finish"}
    strokes = [
        np.array([step.split()[-2:] for step in re.split("[LA]", stroke)], float)
        for stroke in paths["walls"].split("M")[1:]
    ]
    _, _, begins, ends, _ = walls_of(maze.grid, maze.with_gaps())
    corners = np.concatenate([begins, ends])
    scale = np.ptp(np.concatenate(strokes)[:, 0]) / np.ptp(corners[:, 0])
    drawn = sum(np.hypot(*np.diff(stroke, axis=0).T).sum() for stroke in strokes)
    assert drawn == pytest.approx(scale * np.hypot(*(ends - begins).T).sum(), rel=1e-4)
    _, meeting = np.unique(corners.round(4) + 0, axis=0, return_counts=True)
    assert len(strokes) == np.count_nonzero(meeting % 2) // 2


def test_a_plotter_outlines_solid_tiles():
    maze = mizmaze.Maze.from_array([[1, 1, 1, 1], [1, 0, 0, 1], [1, 1, 1, 1]])
    assert plotted(maze)["walls"].count("M") == 1
