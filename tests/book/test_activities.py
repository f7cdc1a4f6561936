"""A children's theme's pages: their activities, their pictures, their ages and their stars."""

import dataclasses
import io
import itertools

import numpy as np
import pytest
from pdf_reading import overlap

from mizmaze import InputError, Style, generate, make_book
from mizmaze.book import figures
from mizmaze.book.ages import levels_for, parse_ages
from mizmaze.book.geometry import Extras, PageGeometry
from mizmaze.book.listing import Entry
from mizmaze.book.page_contents import planned_pages
from mizmaze.book.puzzles import Puzzle, stars_of
from mizmaze.book.recipe import BookRecipe
from mizmaze.book.themes import Story, themes
from mizmaze.drawing.paper import MM
from mizmaze.drawing.signs import bounds_of
from mizmaze.outlines.shapes import drawing, facing
from mizmaze.recipe import Recipe
from mizmaze.recipe.levels import level_of
from mizmaze.runtime.options import declared

GEOMETRY = PageGeometry(BookRecipe(), 8, True, Extras(True, True))
SLOT = GEOMETRY.puzzle_slots(1)[0]
ROOM = GEOMETRY.figure_room(SLOT)


def listed(*pages, **options):
    options |= {"seed": 1, "answers": False, "title_page": False}
    return make_book(io.BytesIO(), pages=pages, **options).puzzles


def figure(puzzle):
    return figures.puzzle_figure(puzzle, ROOM, Style(), GEOMETRY.signs)


def activities(ages):
    recipe = BookRecipe(theme="animals", seed=1, ages=ages)
    pages = planned_pages(recipe, themes()["animals"], 24, GEOMETRY.maze_room(SLOT))

    def name(page):
        signs = {
            "trail": page.trail,
            "hidden": "reveal" in page.options,
            "weave": page.kind.look == "weave",
            "contour": page.kind.grid == "contour",
            "drawing": page.kind.is_drawn,
            "scene": page.is_scene,
        }
        return next(name for name, sign in signs.items() if sign)

    return {*map(name, pages)}, (level_of(pages[0].cells), level_of(pages[-1].cells))


@pytest.mark.parametrize(
    ("ages", "names", "levels"),
    [
        ("3", "scene", (1, 2)),
        ("3-6", "scene trail drawing contour", (1, 5)),
        ("4-8", "scene trail drawing contour weave hidden", (1, 7)),
        ("adult", "drawing contour weave hidden", (7, 10)),
    ],
)
def test_ages_choose_the_levels_and_the_activities(ages, names, levels):
    found, (first, last) = activities(ages)
    assert found - {"scene"} == {*names.split()} - {"scene"}
    assert (first, last) == pytest.approx(levels, abs=0.5)


def test_no_page_hides_a_blob_or_is_a_flat_drawing():
    recipe = BookRecipe(theme="vehicles", seed=1, easiest=7)
    pages = planned_pages(recipe, themes()["vehicles"], 67, GEOMETRY.maze_room(SLOT))
    hidden = {page.options["reveal"] for page in pages if "reveal" in page.options}
    assert len(hidden) > 4 and not hidden & {"bus", "van", "city", "school", "mailbox"}
    drawn = {page.kind.shape for page in pages if page.kind.grid != "contour"}
    assert len(drawn) > 8 and not drawn & {"race-car", "motorboat"}


def test_ages_are_read_as_people_write_them():
    given = "4 \u2013 8", "4 to 8", 5, "8-adult", "Adults"
    assert [*map(parse_ages, given)] == ["4-8", "4-8", "5", "8+", "adult"]
    assert levels_for("8+") == (4, 10)
    for wrong in "2-4", "8-4", "old", "":
        with pytest.raises(InputError, match="such as 5, 4-8"):
            parse_ages(wrong)


@pytest.mark.parametrize(
    ("page", "width"),
    [
        ({"level": 1}, 18),
        ({"level": 2}, 18),
        ({"level": 3, "grid": "hex"}, 12),
        ({"level": 3, "trail": "abcdef"}, 12),
        ({"level": 1, "outline": "owl"}, 18),
        ({"level": 4, "outline": "whale"}, 7),
        ({"level": 6, "look": "weave"}, 5),
    ],
)
def test_a_page_is_filled_with_pictures_that_cover_no_passage(page, width):
    [puzzle] = listed(page, theme="animals")
    layers, pitch, shift = figure(puzzle)
    low, high = bounds_of(layers)
    assert pitch >= width * MM and 0.7 * ROOM.height <= high[1] - low[1] <= ROOM.height
    pictures = [np.ravel(bounds_of([each])) for each in layers if each.role == "picture"]
    words = [np.ravel(bounds_of([each])) for each in layers if each.role == "words"]
    assert len(pictures) >= 3 and len(words) == 2
    assert not any(overlap(*pair) for pair in itertools.combinations(pictures + words, 2))
    centers = puzzle.maze.grid.layout.centers(puzzle.maze.grid.cells()) * pitch + shift
    for box in pictures:
        reach = np.maximum(box[:2] - centers, centers - box[2:]).max(axis=1)
        assert reach.min() > 0.4 * pitch


@pytest.mark.parametrize("start", [(0, 4), (8, 4)])
def test_a_hero_faces_the_way_in(start):
    maze = generate(9, seed=1).with_ends(start, (4, 8))
    layers = figure(Puzzle(maze, "rectangle", 1, story=Story("", "horse"))).layers
    hero, door = (next(e.lines.points for e in layers if e.role == r) for r in ("picture", "start"))

    def lean(points):
        return np.sign(2 * points[:, 0].mean() - points[:, 0].min() - points[:, 0].max())

    is_turned = lean(hero) != lean(drawing("horse").points)
    assert facing("horse") == "left" and is_turned == (hero[:, 0].mean() < door[:, 0].mean())
    assert is_turned == (start[0] == 0)


@pytest.mark.parametrize(
    "page",
    [
        {"reveal": "heart"},
        {"reveal_text": "I"},
        {"floors": 2},
        {"wrap": "xy"},
        {"weave": 0.9},
        {"braid": 0.5, "rooms": 1},
        {"algorithm": "eller", "join": 0.3},
        {"dungeon": True, "keys": 2},
        {"sparse": 0.3},
        {"outline": "cat", "silhouette": True},
        {"outline": "cat", "around": True},
        {"outline": "heart", "grid": "contour"},
    ],
)
def test_any_kind_of_maze_can_be_a_listed_page(page):
    [puzzle] = listed(page | ({} if "reveal" in str(page) else {"level": 5}), theme="food")
    assert {key: puzzle.maze.recipe[key.replace("outline", "shape")] for key in page} == page


def test_a_page_has_a_key_for_each_option_of_a_maze():
    others = {"shape", "mask", "difficulty", "seed", "font", "edition"}  # Aliases, or the book's.
    assert declared(Recipe).keys() - declared(Entry).keys() == others


def test_a_listed_page_keeps_its_size_and_a_picture_its_drawing():
    sized, drawn = listed({"size": "7x5"}, {"outline": "owl", "level": 5})
    assert sized.maze.grid.size == "7x5" and drawn.maze.grid.ink and drawn.maze.grid.curve


def test_a_saved_hidden_picture_is_refused_with_other_ends(tmp_path):
    maze = generate(reveal="heart", difficulty=7, seed=1).with_ends()
    moved = dataclasses.replace(maze, start=(1, 1), doors=maze.doors[1:], reveals=False)
    text = moved.to_bytes("json").decode().replace("{", '{"reveals": true, ', 1)
    (path := tmp_path / "moved.json").write_text(text)
    with pytest.raises(InputError, match="hidden picture"):
        listed({"maze": str(path)})


def test_stars_spread_over_a_books_own_range():
    def stars(figures, level=None):
        return stars_of([Puzzle(generate(5, difficulty=level), "", each) for each in figures])

    assert stars(range(400, 1400, 100)) == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]
    assert stars([30, 10]) == [5, 1]
    assert stars([60, 70, 80]) == [2, 2, 2]
    assert stars([30, 10], level=3) == [2, 2]


def test_a_weaves_answer_is_one_unbroken_line():
    maze = generate(12, weave=1, seed=1).with_ends()
    way = maze.grid.layout.centers(maze.cells_on(maze.solve()))
    tunnels = (way[1:] + way[:-1])[abs(np.diff(way, axis=0)).max(axis=1) > 1.5] / 2
    layers, pitch, shift = figures.answer_figure(Puzzle(maze, "", 1), ROOM, Style(), 5)
    [line] = (each.lines.points for each in layers if each.role == "solution")
    gaps = np.linalg.norm(line[:, None] - (tunnels * pitch + shift), axis=2).min(axis=0)
    assert len(tunnels) and gaps.max() < 0.01


def test_a_trail_gives_way_where_its_numbers_would_be_too_small():
    recipe = BookRecipe(theme="sea", seed=1, easiest=5, hardest=5)
    for per_page, has_trails in (1, True), (4, False):
        geometry = PageGeometry(recipe.replace(per_page=per_page), 8, True, Extras(True, True))
        room = geometry.maze_room(geometry.puzzle_slots(1)[0])
        pages = planned_pages(recipe, themes()["sea"], 8, room)
        assert any(page.trail for page in pages) == has_trails
