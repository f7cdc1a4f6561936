"""Every option of `book` changes the result as its help says, or is refused with good advice."""

import io
import re
from pathlib import Path

import pymupdf_fonts
import pypdfium2
import pytest

from mizmaze import MazeError, make_book
from mizmaze.cli import run
from mizmaze.jobs.book import book
from mizmaze.runtime.options import declared
from mizmaze.web import api

OPTIONS = declared(book)
FILES = {
    "names.csv": "Name,Age\nI,5\nL,6\n",
    "table.csv": "One,Two\nI,T\nL,J\n",
    "list.toml": '[[page]]\ncaption = "Go"\n[[page]]\ntrail = "a"\n',
    "own.toml": '[[page]]\nstart_picture = "own.svg"\n',
    "long.toml": "[[page]]\n" * 18,
    "own.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">'
    '<circle cx="4" cy="4" r="3"/></svg>',
}
USUAL = {"seed": 1, "paper": "a5", "output": "book.pdf"}
SOURCES = {
    "generated": USUAL | {"count": 2, "easiest": 1, "hardest": 2},
    "names": USUAL | {"pages": "names.csv", "easiest": 1},
    "toml": USUAL | {"pages": "list.toml", "easiest": 1, "hardest": 2},
}


class Made:
    """The result of one run, in a folder of its own. `refusal` is its message, if it failed."""

    def __init__(self, folder, options):
        self.folder, self.options, self.refusal = folder, options, None
        for name, text in FILES.items():
            (folder / name).write_text(text)
        if "font" in options:
            (folder / "mono.ttf").write_bytes(pymupdf_fonts.myfont("spacemo"))
        keywords = {name: value for name, value in options.items() if name != "output"}
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(folder)
            try:
                if "exclude" in options:
                    make_book(io.BytesIO(), **keywords | {"exclude": (), "export": "old"})
                _, self.pages, self.puzzles = make_book(options["output"], **keywords)
            except MazeError as error:
                self.refusal = str(error)
                assert not list(folder.glob("*.pdf"))

    def pdf(self, option="output"):
        return pypdfium2.PdfDocument((self.folder / self.options[option]).read_bytes())

    def text(self, option="output"):
        return " ".join(page.get_textpage().get_text_range() for page in self.pdf(option))

    def each(self, key):
        return [puzzle.maze.recipe.get(key) for puzzle in self.puzzles]

    @property
    def cells(self):
        return [puzzle.maze.grid.count for puzzle in self.puzzles]

    @property
    def walls(self):
        return {puzzle.maze.passages.tobytes() for puzzle in self.puzzles}


def printed(word, option="output"):
    # PDFium takes a page with few words for vertical text, and breaks its lines at every letter.
    return (
        word,
        lambda new, old: word in new.text(option).replace("\r\n", "") and word not in old.text(),
    )


def hero_is_drawn(new, old):
    """On the title page, or else in the cover's orange, which no cover without a hero has."""
    if "cover" not in new.options:
        return new.pdf()[0].render(0.2).to_pil() != old.pdf()[0].render(0.2).to_pil()
    picture = new.pdf("cover")[0].render(0.3).to_pil()
    return (255, 138, 92) in {color for _, color in picture.getcolors(10**6)}


def spine(made):
    return (made.pdf("cover")[0].get_width() - 2 * made.pdf()[0].get_width()) / 72 - 0.25


# For each option: a value, and what must then hold of the new book beside the old one.
SAMPLES = {
    "output": ("other.pdf", lambda new, old: new.text() == old.text()),
    "pages": ("own.toml", lambda new, old: new.puzzles[0].story.start_picture.endswith(".svg")),
    "column": ("Two", lambda new, old: new.each("text") == ["T", "J"]),
    "theme": ("food", lambda new, old: all(p.story.start_picture for p in new.puzzles)),
    "count": (3, lambda new, old: len(new.puzzles) == new.options.get("count", len(old.puzzles))),
    "paper": ("6x9", lambda new, old: new.pdf()[0].get_size() == (432, 648)),
    "seed": (2, lambda new, old: not new.walls & old.walls),
    "per_page": (2, lambda new, old: new.pages == old.pages - 1),
    "ages": ("9-12", lambda new, old: new.walls != old.walls or "easiest" in new.options),
    "easiest": (5, lambda new, old: min(new.cells) > min(old.cells)),
    "hardest": (5, lambda new, old: max(new.cells) > max(old.cells)),
    "grids": ("hex", lambda new, old: {p.maze.grid.name for p in new.puzzles} == {"hex"}),
    "shapes": ("diamond", lambda new, old: {p.shape for p in new.puzzles} == {"diamond"}),
    "looks": ("tubes", lambda new, old: {p.look for p in new.puzzles} == {"tubes"}),
    "algorithm": ("prim", lambda new, old: set(new.each("algorithm")) == {"prim"}),
    "answers": (False, lambda new, old: "Answers" in old.text() and "Answers" not in new.text()),
    "title_page": (False, lambda new, old: new.text().count("Mazes") == 2),
    "name_date": (True, lambda new, old: new.text().count("Date") == 2),
    "kdp": (True, lambda new, old: new.pages >= 24 and not new.pdf().get_metadata_value("Title")),
    "font": ("mono.ttf", lambda new, old: b"SpaceMono" in (new.folder / "book.pdf").read_bytes()),
    "blurb": printed("Xyz", "cover"),
    "cover_color": (
        "#ff0000",
        lambda new, old: new.pdf("cover")[0].render(0.1).to_pil().getpixel((1, 1)) == (255, 0, 0),
    ),
    "language": ("de", lambda new, old: "Lösungen" in new.text() and "Maze" not in new.text()),
    "blank_backs": (True, lambda new, old: new.pages >= old.pages + 2),
    "cover_picture": ("cat", hero_is_drawn),
    "stock": ("cream", lambda new, old: spine(new) == pytest.approx(4 * 0.0025, abs=1e-4)),
    "cover": ("cover.pdf", lambda new, old: "2 mazes to solve" in new.text("cover")),
    "answers_file": (
        "key.pdf",
        lambda new, old: "Answers" in new.text("answers_file") and "Answers" not in new.text(),
    ),
    "export": ("new", lambda new, old: len(list(new.folder.glob("new/*-00[12].*"))) == 12),
    "exclude": ("old", lambda new, old: not new.walls & old.walls),
}
WORDS = "title subtitle author copyright credit caption maze_label start_label finish_label"
SAMPLES |= dict.fromkeys(f"{WORDS} answers_label name_label date_label".split(), printed("Xyz"))

# What a user does on reading each piece of advice. None leaves an option out.
ADVICE = {
    "give cover": {"cover": "cover.pdf"},
    "give name_date": {"name_date": True},
    "leave count out": {"count": None},
    "ask for more puzzles": {"pages": "long.toml", "count": None, "hardest": 1, "grids": "square"},
    "a lower level": {"hardest": 4},
    "swap them": {"easiest": 2, "hardest": 5},
    r"use level \d or more": {"easiest": 4, "hardest": 4},
    "table of names; give its file|no column 'Two'": {"pages": "table.csv"},
    "file of yours .* add one": {"pages": "own.toml", "count": None},
    "list a page with neither": {"pages": "list.toml"},
}


@pytest.fixture(scope="module", params=SOURCES)
def old(request, tmp_path_factory):
    return Made(tmp_path_factory.mktemp("old"), SOURCES[request.param])


def test_every_option_has_a_sample():
    assert SAMPLES.keys() == OPTIONS.keys()


@pytest.mark.parametrize("name", OPTIONS)
@pytest.mark.sampled
def test_an_option_is_delivered_or_refused_with_advice_that_works(name, old, tmp_path):
    value, holds = SAMPLES[name]
    new, unread = Made(tmp_path, old.options | {name: value}), dict(ADVICE)
    while new.refusal:
        advice = next((each for each in unread if re.search(each, new.refusal)), None)
        assert advice, new.refusal
        options = new.options | unread.pop(advice)
        new = Made(tmp_path, {key: each for key, each in options.items() if each is not None})
    assert holds(new, old)


@pytest.mark.parametrize(
    ("page", "options"),
    [
        ('text = "I"', {"looks": "weave"}),
        ('look = "lines"', {"looks": "tubes"}),
        ('look = "weave"\nlevel = 3', {"grids": "hex"}),
        ('text = "I"\n[[page]]\nlevel = 1', {"hardest": 7}),
        ('grid = "square"', {"grids": "hex"}),
        ("level = 1", {"easiest": 2}),
        ('caption = "Go"', {"caption": "Run"}),
        ('maze = "a.json"', {"algorithm": "prim"}),
        ("level = 1", {"answers_label": "Key"}),
    ],
)
def test_an_option_that_no_page_takes_up_is_refused(command, page, options):
    command("generate --size 4 --seed 1 -o a.json")
    Path("a.toml").write_text(f"answers = false\n[[page]]\n{page}")
    with pytest.raises(MazeError, match=f"leave {next(iter(options))} out"):
        make_book("a.pdf", pages="a.toml", **options)


def test_a_listed_rectangle_takes_a_grid_that_can_draw_it():
    pages = [{"outline": "rectangle", "level": 1}]
    [puzzle] = make_book(io.BytesIO(), pages=pages, grids="polar,hex", seed=1).puzzles
    assert puzzle.maze.grid.name == "hex"
    with pytest.raises(MazeError, match="cannot be a rectangle"):
        make_book(io.BytesIO(), pages=pages, grids="polar")


def test_a_default_value_that_is_given_wins_over_the_list(command):
    pages = "[[page]]\nlevel = 1\n" * 2
    Path("plain.toml").write_text(pages)
    Path("a.toml").write_text(
        f'paper = "a5"\nper_page = 2\nanswers = false\ntitle_page = false\ntitle = "T"\n{pages}'
    )
    flags = "--paper a4 --per-page 1 --answers --title-page --title Mazes"
    assert run(f"book a.toml {flags} --seed 1 -o a.pdf".split()) == 0
    given = {"paper": "a4", "per_page": 1, "answers": True, "title_page": True, "title": "Mazes"}
    make_book("b.pdf", pages="a.toml", seed=1, **given)
    make_book("c.pdf", pages="plain.toml", seed=1)
    assert len({Path(name).read_bytes() for name in ("a.pdf", "b.pdf", "c.pdf")}) == 1
    assert make_book("d.pdf", pages="a.toml", seed=1).pages == 1
    make_book("d.pdf", pages="a.toml", seed=1, answers_file="key.pdf")
    assert len(pypdfium2.PdfDocument("key.pdf")) == 1


def test_names_have_a_title_page_if_it_is_asked_for(command):
    Path("names.txt").write_text("I\n")
    for flag, pages in ("", "1 page"), ("--title-page", "2 pages"):
        assert command(f"book names.txt --no-answers {flag} --seed 1 -o a.pdf")[2].endswith(
            f"{pages}\n"
        )


def test_a_request_for_a_book_may_hold_its_covers_options():
    query = {"count": "1", "hardest": "1", "seed": "1"}
    covers = {"blurb": "Xyz", "cover_color": "red", "stock": "cream"}
    assert api.answer("book.pdf", query | covers) == api.answer("book.pdf", query)
