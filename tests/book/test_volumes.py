"""Stories from volume to volume, the pages around the puzzles, and the cover."""

import io
import re
from pathlib import Path

import numpy as np
import pypdf
import pypdfium2
import pytest
from PIL import Image

from mizmaze import MazeError, make_book
from mizmaze.book.themes import cover_hero, shuffled, stories_for, themes
from mizmaze.outlines.shapes import SHAPES

SMALL = {"theme": "animals", "count": 2, "hardest": 2, "paper": "4x6", "seed": 1}


def texts(file):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(file)]


def pixels(file):
    return np.asarray(pypdfium2.PdfDocument(file)[0].render(0.5).to_pil())


@pytest.mark.parametrize("name", themes())
def test_a_theme_fills_its_volumes_with_no_story_or_cover_twice(name):
    theme, told, heroes = themes()[name], [], []
    count, volumes = {"animals": (60, 3), "adults": (100, 1)}.get(name, (60, 1))
    for _ in range(volumes):
        told += [story.cast for story in stories_for(shuffled(theme, 1, told), count)]
    assert len(set(told)) == count * volumes
    for _ in range(3):
        heroes.append(cover_hero(theme, 1, heroes))
    assert len(set(heroes)) == 3
    scenery = {each for story in theme.stories for each in story.scenery}
    assert {*scenery, *theme.covers} <= SHAPES.keys()
    assert shuffled(theme, 1, []).stories != shuffled(theme, 2, []).stories


@pytest.mark.thorough
def test_a_second_volume_has_other_stories_and_a_cover_that_its_list_keeps(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    one = make_book("1.pdf", cover="c1.pdf", export="one", language="fr", **SMALL)
    two = make_book("2.pdf", cover="c2.pdf", export="two", exclude="one", **SMALL)
    assert len({puzzle.story.cast for puzzle in [*one.puzzles, *two.puzzles]}) == 4
    assert (pixels("c1.pdf") != pixels("c2.pdf")).any(axis=2).mean() > 0.5
    make_book("3.pdf", cover="c3.pdf", pages="two/book.toml")
    assert np.array_equal(pixels("c2.pdf"), pixels("c3.pdf"))
    assert Path("2.pdf").read_bytes() == Path("3.pdf").read_bytes()


@pytest.mark.parametrize("blank", [False, True])
def test_a_childrens_book_has_an_owners_page_and_a_certificate(tmp_path, blank):
    book = make_book(tmp_path / "a.pdf", blank_backs=blank, copyright="© Us", **SMALL)
    pages, step = texts(tmp_path / "a.pdf"), 1 + blank
    assert len(pages) == book.pages == 3 + 3 * step
    assert all(each in pages[1] for each in ("This book belongs to", "How to play", "© Us"))
    for page, heading in zip(
        pages[2::step], ["Maze 1", "Maze 2", "Certificate", "Answers"], strict=True
    ):
        assert heading in page
    assert [number for number, page in enumerate(pages, 1) if not page] == [4, 6, 8] * blank


def test_the_spotted_toadstool_is_never_food():
    eaten = {story.finish_picture for story in themes()["animals"].stories if "!" in story.caption}
    assert "mushroom" not in eaten | {story.start_picture for story in themes()["food"].stories}


def test_a_hidden_picture_does_not_raise_the_ages_on_a_cover():
    def cover(*pages):
        options = {"theme": "animals", "seed": 1, "cover": (file := io.BytesIO())}
        make_book(io.BytesIO(), pages=[{"level": 2}, {"level": 4}, *pages], **options)
        return re.findall(r"\d+(?:\+|\u2013\d+)", texts(file)[0])

    assert cover() == cover({"reveal": "duck"}) != []


def test_a_cover_has_the_ages_the_count_and_a_blurb_of_paragraphs(tmp_path):
    blurb = "First " + "word " * 50 + "end.\n\nSecond."
    make_book(io.BytesIO(), cover=tmp_path / "c.pdf", blurb=blurb, ages="4-6", **SMALL)
    lines = texts(tmp_path / "c.pdf")[0].splitlines()
    assert {"Second.", "4\u20136", "2", "mazes"} <= set(lines)
    with pytest.raises(MazeError, match="blurb is too long for the back cover"):
        make_book(io.BytesIO(), cover=io.BytesIO(), blurb="word " * 390, **SMALL)


def test_own_art_fills_the_front_to_the_bleed_or_is_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (1238, 1874), "red").save("art.png")
    with pytest.raises(MazeError, match="299 DPI; for 300 DPI give at least 1238x1875"):
        make_book("a.pdf", cover="c.pdf", cover_picture="art.png", **SMALL)
    with pytest.raises(MazeError, match="give cover"):
        make_book("a.pdf", cover_picture="art.png", **SMALL)
    assert not list(Path().glob("*.pdf"))
    Image.new("RGB", (1238, 1875), "red").save("art.png")
    make_book("a.pdf", cover="c.pdf", cover_picture="art.png", credit="By Me", **SMALL)
    shown = pixels("c.pdf")
    assert (shown[[0, -2]][:, [shown.shape[1] // 2 + 2, -2]] == (255, 0, 0)).all()
    (image,) = pypdf.PdfReader("c.pdf").pages[0]["/Resources"]["/XObject"].values()
    assert "/SMask" not in image.get_object() and "By Me" in texts("c.pdf")[0]


def test_a_small_cover_shows_a_trail_and_gives_the_ages_as_the_language_does():
    pages, cover = [{"trail": [100, 200, 300], "level": 4}] * 4, io.BytesIO()
    options = {"paper": "a5", "language": "fr", "ages": "7-9", "answers": False, "seed": 1}
    make_book(io.BytesIO(), cover=cover, pages=pages, **options)
    assert "7\u20139 ans" in " ".join(texts(cover.getvalue())[0].split())
