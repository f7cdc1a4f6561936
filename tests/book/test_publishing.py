"""Themes, listed pages, covers and exports."""

import io
import itertools
import re
from pathlib import Path

import networkx as nx
import numpy as np
import pdfplumber
import pypdf
import pypdfium2
import pytest
from PIL import Image, ImageDraw

import mizmaze
from mizmaze import MazeError, generate, make_book
from mizmaze.book.recipe import THEMES
from mizmaze.book.themes import themes
from mizmaze.outlines.shapes import SHAPES


def texts(path):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]


def real_choices(maze):
    graph, way = maze.to_networkx(), list(maze.solve())
    graph.remove_edges_from(itertools.pairwise(way))
    deep = (nx.single_source_shortest_path(graph, fork, 3).values() for fork in way[:-1])
    return len({path[1] for paths in deep for path in paths if len(path) == 4})


@pytest.fixture
def art(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    picture = Image.new("RGBA", (90, 60))
    ImageDraw.Draw(picture).ellipse((2, 2, 88, 58), "purple")
    picture.save("my blob.png")
    generate(7, 9, seed=5).save("mine.json")


def test_every_story_has_its_pictures_and_outline():
    assert tuple(themes()) == THEMES
    for stories in (theme.stories for theme in themes().values()):
        assert len({story.cast for story in stories}) == len(stories) >= 40
        assert {picture for story in stories for picture in story[1:3]} <= SHAPES.keys()
        assert {story.outline for story in stories} <= {"", *SHAPES}


@pytest.mark.parametrize("algorithm", ["puzzle", "wilson", "eller"])
def test_even_a_first_level_puzzle_has_two_real_choices(algorithm):
    book = make_book(io.BytesIO(), count=9, easiest=1, hardest=1, seed=1, algorithm=algorithm)
    assert min(real_choices(puzzle.maze) for puzzle in book.puzzles) >= 2
    assert {puzzle.maze.recipe["algorithm"] for puzzle in book.puzzles} == {algorithm}


def test_a_theme_tells_a_story_on_each_page_and_brings_in_outlines_and_weaves():
    book = make_book(file := io.BytesIO(), theme="animals", count=10, seed=1, title_page=False)
    for puzzle, text in zip(book.puzzles, texts(file.getvalue()), strict=False):
        assert puzzle.story.caption in text and puzzle.story.start_picture
        assert puzzle.shape in ("rectangle", *puzzle.story.cast) and puzzle.story.scenery
    assert len({puzzle.story for puzzle in book.puzzles}) == 10
    assert {puzzle.look for puzzle in book.puzzles} == {"lines", "rounded", "tubes"}
    woven = [puzzle.maze.grid.count for puzzle in book.puzzles if puzzle.maze.inspect().crossings]
    assert min(woven) > 150


def test_shapes_may_be_silhouettes_pictures_and_saved_mazes(art, command):
    shapes = ["cat", "my blob.png", "mine.json"]
    book = make_book("a.pdf", count=5, hardest=6, shapes=shapes, seed=1, credit="Blob by Me")
    assert {puzzle.shape for puzzle in book.puzzles} == set(shapes)
    assert [p.maze.plain() for p in book.puzzles if p.shape == "mine.json"] == [
        generate(7, 9, seed=5)
    ]
    for puzzle, text in zip(book.puzzles, texts("a.pdf")[1:], strict=False):
        assert ("Blob by Me" in text) == (puzzle.shape != "cat")
    assert command("book --shapes mine.json -o b.pdf")[0] == 0
    assert len(texts("b.pdf")) == 3


LIST = """
title = "Ours"
paper = "6x9"
seed = 3

[[page]]
outline = "heart"
level = "medium"
caption = "Für dich"
pictures = ["dog", "my blob.png"]
credit = "Blob © Me"

[[page]]
text = "Jo"

[[page]]
trail = [2, 4, 6]
level = 3
"""


def test_a_list_gives_its_pages_in_order_and_an_export_gives_the_book_again(art, command):
    Path("a.toml").write_text(LIST, "utf-8-sig", newline="\r\n")
    assert command("book a.toml --title Mine -o a.pdf --cover c.pdf --export art")[0] == 0
    pages = texts("a.pdf")
    assert "Mine" in pages[0] and "Für dich" in pages[1] and "Blob © Me" in pages[1]
    assert "Blob © Me" in texts("c.pdf")[0] and "Blob © Me" in pages[0]
    mazes = [mizmaze.load(f"art/maze-00{n}.json") for n in (1, 2, 3)]
    assert [(m.recipe.get("shape"), m.recipe.get("text"), bool(m.labels)) for m in mazes] == [
        ("heart", None, False), (None, "Jo", False), (None, None, True),
    ]  # fmt: skip
    assert mizmaze.load("art/answer-001.json") == mazes[0].with_solution()
    for name in "maze-001", "answer-001":
        svg, png = Path(f"art/{name}.svg").read_text(), Image.open(f"art/{name}.png")
        millimeters = float(re.search(r'width="([\d.]+)mm"', svg)[1])
        assert 'class="credit"' in svg and ('class="solution"' in svg) == (name != "maze-001")
        assert round(png.info["dpi"][0]) == 300
        assert png.width == pytest.approx(millimeters / 25.4 * 300, abs=2)
    Path("my blob.png").unlink()
    assert command("book art/book.toml -o b.pdf")[0] == 0
    first, again = (
        np.asarray(pypdfium2.PdfDocument(n)[1].render(1).to_pil()) for n in ("a.pdf", "b.pdf")
    )
    assert np.array_equal(first, again)

    for image in pypdf.PdfReader("a.pdf").pages[1]["/Resources"]["/XObject"].values():
        assert "/SMask" not in image.get_object()
        assert image.get_object()["/ColorSpace"] == "/DeviceGray"
    with pdfplumber.open("a.pdf") as pdf:
        (placed,) = pdf.pages[1].images
        assert placed["srcsize"][0] / placed["width"] * 72 >= 300


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('title = "A"\ncount = = 3', r"a.toml is not TOML.*line 2"),
        ("[[page]]\n[[page]]\nlevle = 3", r"a.toml, page 2: unknown key 'levle'"),
        ("[[page]]\nlevel = 12", r"page 1: level must be"),
        ('[[page]]\noutline = "gone.png"', r"page 1: cannot read the mask \S*gone.png \("),
        ('[[page]]\noutline = "cat"\ntext = "A"', r"page 1: outline and text do not go"),
        ('[[page]]\npictures = "dog"', r"page 1: pictures must be a pair"),
        ('[page]\ntext = "A"', r"double brackets"),
        ('papr = "a4"', r"a.toml: unknown key 'papr'"),
        ("[[page]]\ntext = 7", r'text must be in quotes, such as "7"'),
        ('[[page]]\noutline = "own\\cat.png"', r"a path with /"),
        ("[[page]]\nx = 1", r"start_picture, finish_picture, scenery, credit, pictures, maze$"),
        ("count = 2\n[[page]]", r"take count out of the file"),
        ('cover = "c.pdf"', r"cover .* give it with the command"),
        ('[[page]]\ncaption = "Go {foo}"', r"page 1: .* not \{foo\}"),
        ('[[page]]\ncaption = "Go {start}"', r"page 1: there is no picture"),
        ("title = 3", r"a.toml: title must be text"),
    ],
)
def test_a_mistake_in_a_list_names_its_line_or_key(art, text, message):
    Path("a.toml").write_text(text)
    with pytest.raises(MazeError, match=message):
        make_book("a.pdf", pages="a.toml")
    assert not Path("a.pdf").exists()


def test_a_list_of_names_gives_each_child_a_sheet(command):
    Path("names.txt").write_text("Zoë\n\n Al \nAl\n", "utf-8-sig", newline="\r\n")
    assert command("book names.txt --seed 1 --no-answers -o a.pdf --export art")[0] == 0
    mazes = [mizmaze.load(path) for path in sorted(Path("art").glob("maze*.json"))]
    assert [maze.recipe["text"] for maze in mazes] == ["Zoë", "Al", "Al"]
    assert len(set(mazes)) == 3 and min(map(real_choices, mazes)) >= 2
    assert [np.argmax(page.get_size()) for page in pypdfium2.PdfDocument("a.pdf")] == [0] * 3


def test_an_export_replaces_nothing_unless_it_is_made_from_its_own_list(art):
    options = {"count": 1, "hardest": 1, "paper": "a6", "export": "one"}
    for _ in range(2):
        make_book(io.BytesIO(), seed=1, **options)
    listed = Path("one/book.toml")
    listed.write_text('title = "Edited"\n' + listed.read_text() + 'credit = "Me"\n')
    before = {path: path.read_bytes() for path in Path("one").iterdir()}
    for seed in 1, 2:
        with pytest.raises(MazeError, match=r"holds a different book\.toml"):
            make_book("a.pdf", seed=seed, **options)
    assert before == {path: path.read_bytes() for path in Path("one").iterdir()}
    assert not Path("a.pdf").exists()
    make_book("a.pdf", pages=listed, export="one")
    assert "Edited" in listed.read_text()
    assert 'class="credit"' in Path("one/maze-001.svg").read_text()


def test_no_excluded_puzzle_comes_again_even_from_the_same_seed(tmp_path):
    options = {"count": 4, "hardest": 2, "paper": "a6", "seed": 1}
    books = [
        make_book(io.BytesIO(), **options, export=tmp_path / "one"),
        make_book(io.BytesIO(), **options, exclude=tmp_path / "one"),
    ]
    assert len({puzzle.maze.passages.tobytes() for book in books for puzzle in book.puzzles}) == 8
    with pytest.raises(MazeError, match="being read"):
        make_book(io.BytesIO(), **options, export=tmp_path / "one", exclude=tmp_path / "one")
    with pytest.raises(MazeError, match="from another book"):
        make_book(io.BytesIO(), count=2, export=tmp_path / "one")
    with pytest.raises(MazeError, match="holds no saved maze"):
        make_book(io.BytesIO(), exclude=tmp_path / "none")


@pytest.mark.parametrize(("stock", "thickness"), [("white", 0.002252), ("cream", 0.0025)])
@pytest.mark.thorough
def test_a_cover_fits_its_book_and_leaves_the_barcode_free(stock, thickness):
    inside, cover = io.BytesIO(), io.BytesIO()
    options = {"count": 18, "hardest": 2, "paper": "6x9", "kdp": True, "stock": stock, "seed": 1}
    book = make_book(inside, cover=cover, copyright="© 2026 Us", author="Us", **options)
    assert "© 2026 Us" in texts(inside.getvalue())[1]
    (page,) = pypdfium2.PdfDocument(cover.getvalue())
    assert np.array(page.get_size()) / 72 == pytest.approx(
        [12.25 + book.pages * thickness, 9.25], abs=1e-3
    )
    pixels = np.asarray(page.render(80 / 72).to_pil())
    assert not np.ptp(pixels[614:710, 310:470], axis=(0, 1)).any()
    with pdfplumber.open(cover) as pdf:
        for char in pdf.pages[0].chars:
            assert 27 <= char["top"] < char["bottom"] <= 639
            assert 27 <= char["x0"] < char["x1"] <= 423 or 463 <= char["x0"] < char["x1"] <= 859


def test_a_batch_has_distinct_mazes_or_writes_nothing(command):
    assert command("generate --size 2 --count 4 --seed 1 -o m{n:02}.json -o m{n}.png")[0] == 0
    mazes = [mizmaze.load(f"m0{n}.json") for n in range(1, 5)]
    assert len(set(mazes)) == 4 and mazes[0] == generate(2, seed=1) and Path("m4.png").exists()
    assert all(generate(**maze.recipe) == maze for maze in mazes)
    assert "only 4 different" in command("generate --size 2 --count 5 -o x{n}.json")[2]
    assert "put {n}" in command("generate --count 5 -o x.json")[2]
    assert not list(Path().glob("x*"))
