"""An export makes its book again, and replaces nothing of the user's."""

from pathlib import Path

import pypdfium2
import pytest
from PIL import Image, ImageDraw

from mizmaze import load

SMALL = "book --count 2 --hardest 1 --paper a6 --seed 1 -o a.pdf"
AGAIN = "book ex/book.toml -o b.pdf --export ex"


def everything():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def pixels(name):
    return [page.render().to_pil() for page in pypdfium2.PdfDocument(name)]


@pytest.mark.parametrize(
    "options",
    [
        "names.txt --easiest 7 --no-answers",
        "own.toml --theme food --credit Me --paper a5",
        "--count 2 --hardest 2 --theme space --paper a6 --per-page 1 --algorithm prim",
    ],
)
@pytest.mark.thorough
def test_an_export_gives_the_same_pages(command, options):
    Path("names.txt").write_text("Maximiliana\n")
    picture = Image.new("RGBA", (30, 20))
    ImageDraw.Draw(picture).ellipse((2, 2, 28, 18), "purple")
    picture.save("me.png")
    Path("own.toml").write_text('[[page]]\nlevel = 1\nstart_picture = "me.png"\n[[page]]\nlevel=2')
    assert command(f"book {options} --seed 1 -o a.pdf --export ex")[0] == 0
    assert command("book ex/book.toml -o b.pdf")[0] == 0
    assert pixels("a.pdf") == pixels("b.pdf")


def test_a_list_written_by_hand_is_never_replaced(command):
    Path("book.toml").write_text("# Mine\n[[page]]\nlevel = 1\n")
    before = everything()
    assert "being read" in command("book book.toml -o b.pdf --export .")[2]
    assert everything() == before


@pytest.mark.parametrize("added", ["# For Al", 'caption = "#1" # For Al', '[[page]]\ntext = "Al"'])
@pytest.mark.thorough
def test_renewing_loses_nothing_that_was_added(command, added):
    command(f"{SMALL} --export ex")
    listed = Path("ex/book.toml")
    listed.write_text(text := listed.read_text() + added)
    assert command(AGAIN)[0] == 0
    assert listed.read_text() == text
    before = everything()
    assert "name a new folder" in command(f"{AGAIN} --title New")[2]
    assert everything() == before


def test_renewing_follows_new_options_and_a_new_order(command):
    command(f"{SMALL} --export ex")
    listed, second = Path("ex/book.toml"), load("ex/maze-002.json")
    assert command(f"{AGAIN} --title New")[0] == 0
    swapped = listed.read_text().replace("-001", "-x").replace("-002", "-001").replace("-x", "-002")
    listed.write_text(swapped)
    assert command(AGAIN)[0] == command("book ex/book.toml -o c.pdf")[0] == 0
    assert load("ex/maze-001.json") == second and 'title = "New"' in listed.read_text()
    assert pixels("b.pdf") == pixels("c.pdf")


def test_renewing_replaces_no_picture_that_the_list_reads(command):
    command(f"{SMALL} --export ex")
    listed = Path("ex/book.toml")
    listed.write_text(listed.read_text() + 'start_picture = "maze-001.png"')
    assert "would replace" in command(AGAIN)[2]


def test_a_failed_export_leaves_no_folder(command):
    command("generate --size 60 --seed 1 -o fine.json")
    before = everything()
    assert (
        "too small to print" in command("book --shapes fine.json --paper a6 -o a.pdf --export x")[2]
    )
    assert everything() == before
