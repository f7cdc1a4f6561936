"""Amazon KDP's rules, checked on the file."""

import io

import numpy as np
import pypdf
import pytest
from pdf_reading import book_bytes, read_pages

import mizmaze
from mizmaze.book.geometry import Extras, PageGeometry
from mizmaze.book.recipe import BookRecipe


@pytest.fixture(scope="module")
def data():
    return book_bytes(count=32, per_page=2, paper="5x8", kdp=True, title="Rain", name_date=True)[0]


@pytest.fixture(scope="module")
def pages(data):
    return read_pages(data)


def margins(page):
    boxes = np.array(page.boxes)
    return *(boxes[:, :2].min(axis=0) / 72), *((page.size - boxes[:, 2:].max(axis=0)) / 72)


@pytest.mark.thorough
def test_margins_are_mirrored_and_wide_enough(pages):
    assert len(pages) == 24
    assert not pages[1].boxes
    assert "Maze 1 " in pages[2].text
    for number, page in enumerate(pages[2:], 3):
        left, top, right, bottom = margins(page)
        inside, outside = (left, right) if number % 2 else (right, left)
        assert min(top, bottom, outside) >= 0.25
        assert (inside, outside) == pytest.approx((0.625, 0.375), abs=0.01)


def test_lines_type_and_grays_will_print(pages):
    inks = [ink for page in pages for ink in page.inks]
    assert min(ink.width for ink in inks if ink.width is not None) >= 0.75
    assert min(word["size"] for page in pages for word in page.words) >= 7
    assert all(len(ink.color) == 1 and not 0.9 < ink.color[0] < 1 for ink in inks)


def test_fonts_are_embedded_and_nothing_else_is_there(data):
    reader = pypdf.PdfReader(io.BytesIO(data), strict=True)
    assert not reader.metadata
    assert not reader.is_encrypted
    assert not {"/Outlines", "/Metadata", "/AcroForm"} & set(reader.root_object)
    for page in reader.pages:
        assert not {"/Annots", "/Group"} & set(page)
        assert set(page["/Resources"]) <= {"/Font", "/ProcSet"}
        fonts = [font.get_object() for font in page["/Resources"]["/Font"].values()]
        assert fonts
        assert all(
            f["/DescendantFonts"][0]["/FontDescriptor"]["/FontFile2"].get_data() for f in fonts
        )


@pytest.mark.parametrize(
    ("pages", "least"),
    [(150, 0.375), (152, 0.5), (300, 0.5), (302, 0.625), (502, 0.75), (702, 0.875), (828, 0.875)],
)
def test_the_inside_margin_follows_the_final_page_count(pages, least):
    geometry = PageGeometry(BookRecipe(paper="6x9", kdp=True), pages - 2, False, Extras())
    assert geometry.pages == pages
    assert geometry.body(3).left == geometry.width - geometry.body(4).right == (least + 0.25) * 72


@pytest.mark.thorough
def test_answers_count_towards_the_inside_margin():
    data, book = book_bytes(
        count=119, easiest=2, hardest=2, shapes="rectangle", grids="square", paper="6x9", kdp=True
    )
    assert book.pages == len(pypdf.PdfReader(io.BytesIO(data)).pages) == 152  # The last is blank.
    writer, third = pypdf.PdfWriter(), io.BytesIO()
    writer.append(io.BytesIO(data), pages=(2, 3))
    writer.write(third)
    assert margins(read_pages(third.getvalue())[0])[0] == pytest.approx(0.75, abs=0.01)


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"count": 10}, "at least 24 pages and this book has 16"),
        ({"count": 500, "paper": "letter"}, "at most 590 pages"),
        ({"count": 460, "paper": "8.5x11", "stock": "cream"}, "at most 550 pages .* has 578"),
        ({"count": 600, "paper": "a4", "stock": "cream"}, "at most 730 pages"),
        ({"count": 610, "paper": "8.25x8.25", "stock": "cream"}, "at most 750 pages"),
        ({"count": 630, "paper": "6x9", "stock": "cream"}, "at most 776 pages"),
        ({"count": 700, "paper": "6x9"}, "at most 828 pages"),
        ({"count": 40, "paper": "11x8.5"}, "4 to 8.5 inches wide"),
    ],
)
def test_refusals(choices, cause):
    with pytest.raises(mizmaze.InputError, match=cause):
        book_bytes(kdp=True, **choices)
