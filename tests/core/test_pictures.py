"""Pictures and names as mazes: what is drawn is the maze, and a level means what it says."""

import json
import pickle
import random
from pathlib import Path

import numpy as np
import pytest
from checks import RAGGED, is_spanning_tree
from drawings import flood_faults
from shapely import LineString, MultiPoint, Point

import mizmaze
from mizmaze import SHAPES, Style, generate
from mizmaze.carvers.puzzle import CHOICE, wrong_turns
from mizmaze.drawing.paper import MM
from mizmaze.drawing.walls import wall_lines
from mizmaze.formats.sheet import sheet_of
from mizmaze.outlines.fit import placing
from mizmaze.outlines.name import name_in
from mizmaze.recipe import EDITION
from mizmaze.runtime.fonts import font_bytes

SAMPLE = random.Random(26).sample(sorted(SHAPES), 24)
WIDTHS = {1: 18, 2: 18, 3: 12, 4: 7, 5: 5, 6: 5}


def cell_mm(maze, **style):
    return sheet_of(maze.with_ends(), Style(title="A maze", **style)).fit.pitch / MM


@pytest.mark.parametrize("outline", [{"shape": "cat"}, {"text": "Emma"}])
def test_pictures_at_the_ends_give_way_to_a_levels_passages(outline):
    maze = generate(difficulty=2, seed=1, **outline)
    assert cell_mm(maze, paper="a4", start_picture="dog", finish_picture="bone") >= WIDTHS[2]


@pytest.mark.parametrize("number", range(len(SAMPLE)), ids=SAMPLE)
@pytest.mark.sampled
def test_what_is_drawn_is_the_maze(number):
    grid = ("square", "square", "square", "hex", "triangle")[number % 5]
    maze = generate(shape=SAMPLE[number], grid=grid, difficulty=2 + number % 4, seed=number)
    assert flood_faults(maze) == []
    assert is_spanning_tree(maze)


@pytest.mark.parametrize("text", ["Ellie", "Jo", "Anna Maria", "مريم", "Жук"])
@pytest.mark.thorough
def test_so_it_is_for_a_name(text):
    assert flood_faults(generate(text=text, seed=1)) == []


def test_no_door_opens_on_the_closed_space_between_two_rims():
    assert flood_faults(generate(shape="compass", difficulty=4, seed=317)) == []


def test_a_cut_lattice_has_no_bristles_and_its_outline_no_bumps():
    maze = generate(shape="triangle", grid="triangle", seed=1)
    assert flood_faults(maze) == []
    walls, edge = wall_lines(maze)
    rim = LineString(edge.points)
    assert MultiPoint(edge.points).convex_hull.exterior.hausdorff_distance(rim) < 0.15
    assert sum(rim.distance(Point(each)) < 0.01 for each in walls.points) < rim.length / 4


@pytest.mark.parametrize("level", WIDTHS)
@pytest.mark.parametrize(
    "outline",
    [{"shape": "t-rex"}, {"shape": "flower"}, {"text": "Charlotte"}, {"text": "Jo"}],
    ids=str,
)
@pytest.mark.sampled
def test_a_level_has_wide_passages_real_choices_and_a_short_route(outline, level):
    maze = generate(difficulty=level, seed=3, **outline)
    way = maze.cells_on(maze.solve())
    assert cell_mm(maze) >= WIDTHS[level]
    assert wrong_turns(maze.grid, maze.passages, way, CHOICE) >= 2
    plain = np.mean([len(generate(difficulty=level, seed=seed).solve()) for seed in range(3)])
    assert level > 4 or len(way) <= 3 * plain
    assert generate(**maze.recipe) == maze


def test_a_picture_that_cannot_hold_its_level_stands_whole_and_large():
    maze = generate(shape="t-rex", difficulty=1, seed=1)
    assert maze.recipe["around"]
    assert maze.grid.ink.size.max() * cell_mm(maze) > 90
    assert not generate(shape="t-rex", difficulty=5).recipe.get("around")
    assert generate(30, shape="t-rex", difficulty=1).grid.size == "30x30"


def test_a_silhouette_has_no_inner_lines():
    drawn, plain = (generate(30, shape="cat-face", silhouette=each) for each in (False, True))
    assert plain.grid.ink is None
    assert drawn.grid.count < plain.grid.count
    with pytest.raises(mizmaze.InputError, match="nobody would know pig"):
        generate(shape="pig", silhouette=True)


@pytest.mark.parametrize(
    "design", [{"trail": "1-10"}, {"reveal": "heart"}, {"trail": "1-30"}], ids=str
)
def test_a_design_too_fine_for_its_level_names_the_least_that_will_do(design):
    with pytest.raises(mizmaze.InputError, match="needs more cells than level 1") as refusal:
        generate(difficulty=1, **design)
    level = int(str(refusal.value).split("difficulty ")[1].split()[0])
    assert cell_mm(generate(difficulty=level, **design)) >= WIDTHS[level]
    with pytest.raises(mizmaze.InputError, match="needs more cells"):
        generate(difficulty=level - 1, **design)


@pytest.mark.parametrize("text", ["I", "Jo", "emma", "WILLOW", "mummum"])
def test_a_short_name_is_a_third_of_the_page_high(text):
    maze = generate(text=text, seed=1)
    sheet = sheet_of(maze.with_ends(), Style())
    assert maze.grid.ink.size[1] * sheet.fit.pitch >= sheet.size[1] / 3


def test_a_font_of_ones_own_is_not_stretched(tmp_path):
    (font := tmp_path / "bold.ttf").write_bytes(font_bytes(None, bold=True))
    own, usual = (generate(text="OOOO", font=each).grid.ink.size for each in (font, None))
    assert own[1] / own[0] < 0.31 < 0.38 < usual[1] / usual[0]


@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize("text", ["Arne", "Kyösti", "שרה", "يوسف", "Happy birthday", "שלום\nעולם"])
@pytest.mark.sampled
def test_the_way_passes_every_letter_in_reading_order(text, grid):
    maze = generate(text=text, grid=grid, seed=1).with_solution()
    name = name_in(text, None, maze.grid.size_on_paper)
    place = placing(maze.grid.masked(None), name.drawing.ink)
    way = maze.grid.layout.centers(maze.cells_on(maze.solution))
    within = [each.placed(*place).contains(way) for each in name.letters]
    assert all(each.any() for each in within)
    firsts = [each.argmax() for each in within]
    assert firsts == sorted(firsts)
    assert within[0][0]
    assert within[-1][-1]


@pytest.mark.parametrize("choices", [{"difficulty": 1}, {}, {"floors": 2}, {"weave": 0.5}], ids=str)
def test_a_drawing_is_saved_with_its_maze(choices):
    maze = generate(shape="owl", seed=1, **choices).with_solution()
    for again in mizmaze.loads(maze.to_bytes("json")), pickle.loads(pickle.dumps(maze)):
        assert again == maze
        assert again.to_bytes("svg") == maze.to_bytes("svg")
    assert b'class="ink"' in maze.to_bytes("svg")


def test_a_stored_recipe_of_another_edition_says_so():
    maze = generate(shape="cat", seed=1)
    assert maze.recipe["edition"] == EDITION
    fields = json.loads(maze.to_bytes("json"))
    del fields["recipe"]["edition"]
    with pytest.raises(mizmaze.InputError, match="of edition 1"):
        generate(**mizmaze.loads(json.dumps(fields)).recipe)
    for unchanged in {"shape": "heart"}, {"mask": RAGGED}, {"reveal": "cat"}:
        assert "edition" not in generate(seed=1, **unchanged).recipe


@pytest.mark.parametrize("name", ["name.json", "giraffe.json"])
def test_an_earlier_releases_curved_maze_keeps_its_walls_and_has_every_passage_open(name):
    path = Path(__file__).parents[1] / "stored/version-2" / name
    maze, stored = mizmaze.load(path), json.loads(path.read_text())
    again = json.loads(maze.to_bytes("json"))
    assert all(again[field] == stored[field] for field in ("cells", "doors", "start", "finishes"))
    assert flood_faults(maze) == []


@pytest.mark.parametrize("format", ["txt", "stl"])
def test_a_picture_that_stands_by_its_maze_is_never_dropped(format):
    with pytest.raises(mizmaze.InputError, match="goes round its picture"):
        generate(shape="cat", difficulty=1, seed=1).to_bytes(format)


def test_a_solid_has_the_whole_outline_of_its_drawing():
    maze = generate(shape="cat", difficulty=4, seed=1)
    corners = np.frombuffer(maze.to_bytes("stl")[84:], [("", "3f4"), ("at", "(3,3)f4"), ("", "u2")])
    width, depth, _ = np.ptp(corners["at"], axis=(0, 1))
    assert width / depth == pytest.approx(np.divide(*maze.grid.ink.size), rel=0.02)
