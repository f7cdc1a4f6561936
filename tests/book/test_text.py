"""Users' own words and fonts."""

import io
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pymupdf_fonts
import pypdf
import pypdfium2
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.ttLib import TTFont
from pdf_reading import book_bytes, read_pages

import mizmaze
from mizmaze.formats.document import Document
from mizmaze.formats.typeface import Typeface
from mizmaze.runtime.fonts import font_bytes


def small_book(**choices):
    return book_bytes(count=1, hardest=1, **choices)[0]


@pytest.fixture
def face():
    return Typeface(font_bytes(None))


def shown(face, text):
    """The characters that the font itself has those glyphs for."""
    font = TTFont(io.BytesIO(font_bytes(None)), lazy=True)
    chars = {name: chr(code) for code, name in reversed(font.getBestCmap().items())}
    return "".join(chars.get(font.getGlyphName(each.id), "?") for each in face.shape(text)[0])


def test_words_in_other_languages_and_pdf_syntax_stay_text():
    title = r"Łódź (Ελλάς\ Жук) Tj %"
    labels = {"start_label": "Départ", "finish_label": "Arrivée", "maze_label": "#. labirintus"}
    pages = read_pages(small_book(title=title, answers_label="Lösungen", **labels))
    assert [page.text for page in pages] == [
        title,
        "1. labirintus Départ Arrivée 2",
        "Lösungen 1. labirintus 3",
    ]


def test_pasted_text_gives_the_same_book():
    pasted = "\ufeff " + unicodedata.normalize("NFD", "Café\u200b\t  crème\r\n")
    assert small_book(title=pasted) == small_book(title="Café crème")


@pytest.mark.parametrize("title", ["A rather long title " * 9, "W" * 45])
def test_a_long_title_stays_on_its_page(title):
    page = read_pages(small_book(title=title, paper="6x9"))[0]
    assert page.text == title.strip()
    assert all(27 < word["x0"] < word["x1"] < 432 - 27 for word in page.words)


def test_right_to_left_text_is_ordered_and_mirrored(face):
    assert shown(face, "מבוך 12") == "12 ךובמ"
    assert shown(face, "אב (גד) ef") == "ef (דג) בא"
    assert shown(face, "שלום Mazes (2)") == "Mazes (2) םולש"


@pytest.mark.parametrize(
    "line", ["מבוכים לילדים", "מבוך 12", "متاهات للأطفال", "سلام لا", "भूलभुलैया क्षत्रिय", "น้ำ"]
)
def test_a_reader_finds_the_text_as_it_was_typed(face, line):
    document = Document(400, 100)
    document.write(line, face, 20, (10, 50))
    document.end_page()
    assert pypdfium2.PdfDocument(document.to_bytes())[0].get_textpage().get_text_range() == line


def test_arabic_letters_join(face):
    forms = [unicodedata.name(char).split()[-2] for char in shown(face, "حلب")]
    assert forms == ["FINAL", "MEDIAL", "INITIAL"]


def test_devanagari_is_shaped_even_after_latin(face):
    assert shown(face, "A कि")[-1] == "क"  # The vowel is typed after it and written before.
    assert len(shown(face, "क्ष")) == 1


def test_a_glyph_with_no_character_is_painted_at_its_own_width(face):
    document = Document(200, 200)
    document.write("क्ष", face, 100, (50, 150))
    document.end_page()
    picture = pypdfium2.PdfDocument(document.to_bytes())[0].render().to_pil().convert("L")
    ink = np.asarray(picture) < 128
    columns = np.flatnonzero(ink.any(axis=0))
    assert (columns[0], columns[-1]) == pytest.approx((50, 50 + face.width("क्ष", 100)), abs=6)
    assert not np.array_equal(ink[:, columns], ink[:, columns[::-1]])  # A box is symmetrical.


def test_right_to_left_pages_fill_from_the_right():
    page = read_pages(book_bytes(count=2, per_page=4, hardest=2, maze_label="מבוך")[0])[1]
    first, second = page.figures
    assert first.box[0] > second.box[2]


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"title": "迷路"}, "the font has no '迷'"),
        ({"finish_label": "🏁"}, "CHEQUERED FLAG"),
        ({"name_label": "名", "name_date": True}, "the font has no"),
        ({"subtitle": "a\0b"}, "the font has no"),
        ({"start_label": "W" * 150}, "start_label is too long"),
        ({"title": "a" * 201}, "at most 200 characters"),
        ({"font": "missing.ttf"}, "cannot read the font"),
        ({"font": __file__}, "damaged or is no font"),
    ],
)
def test_what_cannot_be_printed_is_refused_before_any_puzzle(choices, cause):
    with pytest.raises(mizmaze.InputError, match=cause):
        small_book(progress=lambda *_: pytest.fail("the work began"), **choices)


def test_another_font(tmp_path):
    (path := tmp_path / "mono.ttf").write_bytes(pymupdf_fonts.myfont("spacemo"))
    page = pypdf.PdfReader(io.BytesIO(small_book(font=path))).pages[0]
    names = [font.get_object()["/BaseFont"] for font in page["/Resources"]["/Font"].values()]
    assert [name.partition("+")[2] for name in names] == ["SpaceMono-Regular"]


def test_a_font_with_postscript_outlines_is_refused(tmp_path):
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder([".notdef", "any"])
    builder.setupCharacterMap(dict.fromkeys(range(32, 127), "any"))
    empty = T2CharStringPen(500, None).getCharString()
    builder.setupCFF("Test", {}, {".notdef": empty, "any": empty}, {})
    builder.setupHorizontalMetrics({".notdef": (500, 0), "any": (500, 0)})
    builder.setupHorizontalHeader()
    builder.save(tmp_path / "test.otf")
    with pytest.raises(mizmaze.InputError, match=r"give its \.ttf version"):
        small_book(font=tmp_path / "test.otf")


def test_books_made_at_once_do_not_disturb_each_other():
    titles = ["भूलभुलैया क्षत्रिय", "متاهات الأرقام", "Mazes"]
    with ThreadPoolExecutor(3) as pool:
        together = list(pool.map(lambda title: small_book(title=title), titles))
    assert together == [small_book(title=title) for title in titles]


def test_pages_that_wait_in_a_file_come_back_in_order(face):
    document = Document(200, 100)
    for word in "one", "two":
        document.write(word, face, 12, (10, 50))
        document.end_page()
        document._spool.rollover()
    pages = pypdfium2.PdfDocument(document.to_bytes())
    assert [page.get_textpage().get_text_range() for page in pages] == ["one", "two"]
