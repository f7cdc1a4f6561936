"""What a book's pages are planned to hold, and how their figures are laid out."""

import io

import numpy as np
import pytest
from pdf_reading import overlap
from PIL import Image

from mizmaze import InputError, Style, generate
from mizmaze.book import figures
from mizmaze.book.geometry import Extras, PageGeometry
from mizmaze.book.page_contents import planned_pages
from mizmaze.book.puzzles import Puzzle
from mizmaze.book.recipe import THEMES, BookRecipe
from mizmaze.book.themes import Story, themes
from mizmaze.book.title_maze import own_title_maze
from mizmaze.drawing import Layer, Lines, scene
from mizmaze.drawing.marks import way_out
from mizmaze.drawing.signs import Signs, bounds_of
from mizmaze.formats.document import Box
from mizmaze.formats.layered import gray_png
from mizmaze.formats.sheet import sheet_of
from mizmaze.outlines.lettering import face_of
from mizmaze.outlines.text import in_lines

ROOM, SIGNS = Box(0, 0, 480, 640), Signs(20, 12, 55)
STORY = Story("", "dog", "bone")


def planned(theme, count, **choices):
    recipe, theme = BookRecipe(theme=theme, seed=1, **choices), themes()[theme]
    geometry = PageGeometry(recipe, count, True, Extras(True, True, discreet=theme.discreet))
    return planned_pages(recipe, theme, count, geometry.maze_room(geometry.puzzle_slots(1)[0]))


def boxes(layers, role):
    return [np.ravel(bounds_of([layer])) for layer in layers if layer.role == role]


@pytest.mark.parametrize("theme", THEMES)
def test_no_caption_comes_twice_in_forty(theme):
    for paper in "6x9", "8.5x11":
        pages = planned(theme, 40, paper=paper)
        assert len({page.story.caption for page in pages}) == 40
    assert {page.kind.look for page in pages} == {"lines", "rounded", "tubes", "weave"}
    assert {page.kind.grid for page in pages} >= {"square", "hex"}


def test_weaves_that_are_asked_for_are_made_or_refused():
    assert {page.kind[::2] for page in planned("adults", 4, looks="weave")} == {("square", "weave")}
    with pytest.raises(InputError, match="needs the square grid"):
        planned("adults", 4, looks="weave", grids="hex")


@pytest.mark.parametrize("per_page", [2, 6])
def test_pictures_leave_a_small_maze_its_height_and_cover_no_word(per_page):
    geometry = PageGeometry(BookRecipe(per_page=per_page), 6, True, Extras(True, True))
    slot = geometry.puzzle_slots(1)[0]
    assert geometry.maze_room(slot).height > 0.5 * slot.height
    for seed in range(3):
        maze = generate(6, 9, seed=seed, start=(2 * seed + 1, 0), finish=(3, 8)).with_ends()
        puzzle, room = Puzzle(maze, "rectangle", 1, story=STORY), geometry.figure_room(slot)
        layers = figures.puzzle_figure(puzzle, room, Style(), geometry.signs).layers
        for picture in boxes(layers, "picture"):
            others = [*boxes(layers, "words"), *boxes(layers, "walls")]
            assert not any(overlap(picture, other) for other in others)


def test_a_names_pictures_stand_by_their_arrows():
    puzzle = Puzzle(generate(text="Ada", difficulty=4, seed=1).with_ends(), "text", 1, story=STORY)
    layers = figures.puzzle_figure(puzzle, Box(0, 0, 750, 420), Style(), SIGNS).layers
    ends = [*boxes(layers, "start"), *boxes(layers, "finish")]
    for picture, end in zip(boxes(layers, "picture"), ends, strict=True):
        assert abs(picture[1::2].mean() - end[1::2].mean()) < 1.5 * SIGNS.picture


def test_a_name_breaks_after_its_hyphen():
    lines = in_lines("Maximilian-Alexander", face_of(None), np.array([80, 40]))
    assert list(map(len, lines)) == [11, 9]


def test_an_answer_has_its_puzzles_look_and_letters():
    puzzle = Puzzle(generate(8, trail="cat", seed=1).with_ends(), "rectangle", 1, "tubes")
    layers = figures.answer_figure(puzzle, ROOM, Style(), 5).layers
    assert {"ground", "labels"} <= {layer.role for layer in layers}


def test_floors_fill_a_tall_page_and_their_titles_keep_clear_of_start():
    maze = generate(7, floors=3, seed=2).with_ends()
    assert figures.puzzle_figure(Puzzle(maze, "", 1), ROOM, Style(), SIGNS).pitch > 25
    (layers,) = sheet_of(maze, Style()).pages
    texts = {text.text: text for layer in layers for text in layer.texts}
    title, start = texts["Floor 1"], texts["Start"]
    assert title.x + title[4] + 0.3 < start.x or start.x + start[4] + 0.3 < title.x


def test_a_doors_tube_leads_out_through_the_outline():
    for seed in range(4):
        maze = generate(7, grid="hex", shape="hexagon", seed=seed).with_ends()
        layers = scene.layers(maze, Style(look="tubes"), 0.08)
        (floor,) = (layer.lines.points for layer in layers if layer.role == "paper")
        for cell, _ in maze.doors:
            middle, out = np.array(way_out(maze, cell))
            ahead = middle + np.linspace(0.05, 0.5, 30)[:, None] * out
            assert np.linalg.norm(floor[:, None] - ahead, axis=2).min() < 0.01


def test_a_seams_tube_has_its_walls_up_to_the_edge():
    maze, style = generate(6, wrap="x", seed=2), Style(look="tubes")
    walls = [each.lines.points for each in scene.layers(maze, style, 0.08) if each.role == "walls"]
    at_edge = np.isclose(
        np.concatenate(walls)[:, 0], maze.grid.layout.centers(maze.grid.cells())[0, 0] - 0.5
    )
    assert at_edge.sum() == sum(len(each.texts) for each in scene.layers(maze, style, 0.08)) > 0


def test_a_title_page_shows_a_puzzle_with_an_outline():
    plain, heart = (Puzzle(generate(15, shape=each, seed=1), "", 1) for each in (None, "heart"))
    assert own_title_maze([plain, heart]) is heart


def test_an_exported_picture_holds_its_widest_stroke():
    layers = [Layer("edge", "#000000", Lines.of([(0, 0), (20, 20)]), 30)]
    pixels = np.asarray(Image.open(io.BytesIO(gray_png(layers, 72))))
    assert pixels.min() == 0 and pixels[[0, -1]].min() == pixels[:, [0, -1]].min() == 255
