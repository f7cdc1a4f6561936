"""PDF and SVG are rasterized, and nothing that they link to is opened."""

import base64
import io
import json
import re

import numpy as np
import pytest
from maze_styles import random_tiles, saved, squares
from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject, TextStringObject

import mizmaze
from mizmaze import MazeError, ReadError, TooLargeError
from mizmaze.readers import Limits, read
from mizmaze.readers.pictures import read_picture, vector
from mizmaze.web.api import uploads

TILES, OTHER = random_tiles(1, most=6)[0], random_tiles(2, most=6)[0]
PNG = saved(squares(TILES, 8))
SMALL = Limits(pixels=150_000)  # A drawing is rasterized within the limit, which is quicker.


def tiles_in(data, page=None):
    return read(data, "the input", SMALL, page=page).maze.to_array()


def svg(body, root='viewBox="0 0 {} {}"', prolog=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"{prolog}<svg {spaces} {root.format(*TILES.shape[::-1])}>{body}</svg>".encode()


def pdf(*pages):
    first, *rest = (squares(tiles, 8, 10).convert("1") for tiles in pages)
    return saved(first, "PDF", save_all=True, append_images=rest)


USED = '<defs><rect id="tile" width="1" height="1"/></defs>' + "".join(
    f'<use xlink:href="#tile" x="{x}" y="{y}"/>' for y, x in np.argwhere(TILES)
)
WHOLE = 'width="100%" height="100%"'


@pytest.mark.parametrize(
    "data",
    [
        svg(USED),
        svg(USED, 'width="{}" height="{}"'),
        svg(USED, 'width="30mm" height="2in" viewBox="0 0 {} {}"'),
        svg(USED, prolog=f'\ufeff<?xml version="1.0"?>\n<!-- {"x" * 3000} -->\n<!DOCTYPE svg>'),
        svg(f'<image {WHOLE} href="data:image/png;base64,{base64.b64encode(PNG).decode()}"/>'),
    ],
    ids=["view box", "pixels", "paper", "prolog", "embedded picture"],
)
def test_an_svg_is_read(data):
    assert np.array_equal(tiles_in(data), TILES)


@pytest.mark.parametrize(
    "body",
    [
        f'<image {WHOLE} href="{{path}}"/>',
        f'<image {WHOLE} xlink:href="maze.png"/>',
        f'<image {WHOLE} href="#maze.png"/>',
        f'<filter id="f"><feImage href="{{path}}"/></filter><rect {WHOLE} filter="url(#f)"/>',
    ],
    ids=["absolute", "relative", "fragment", "filter"],
)
def test_a_file_that_an_svg_links_to_is_not_opened(body, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "maze.png", "#maze.png":
        (tmp_path / name).write_bytes(PNG)
    with pytest.raises(ReadError, match="blank"):
        tiles_in(svg(body.format(path=tmp_path / "maze.png")))


def test_an_external_entity_is_not_opened(tmp_path):
    (path := tmp_path / "walls.xml").write_text(USED)
    with pytest.raises(ReadError, match="undefined entity"):
        tiles_in(svg("&walls;", prolog=f'<!DOCTYPE svg [<!ENTITY walls SYSTEM "{path}">]>'))


def test_a_file_that_a_pdf_links_to_is_not_opened(tmp_path):
    walls = "".join(f"{9 + 5 * x} {9 + 5 * y} 5 5 re f\n" for y, x in np.argwhere(TILES[::-1]))
    (path := tmp_path / "walls").write_text(walls)

    def with_contents(inline, **entries):
        writer = PdfWriter(clone_from=io.BytesIO(pdf(TILES)))
        contents = writer.pages[0]["/Contents"].get_object()
        contents.set_data(inline.encode())
        contents.update(entries)
        writer.write(file := io.BytesIO())
        return file.getvalue()

    assert np.array_equal(tiles_in(with_contents(walls)), TILES)
    link = DictionaryObject({NameObject("/F"): TextStringObject(str(path))})
    with pytest.raises(ReadError, match="blank"):
        tiles_in(with_contents("", **{NameObject("/F"): link}))


def test_a_page_is_asked_for_and_checked():
    book = pdf(TILES, OTHER)
    assert np.array_equal(tiles_in(pdf(TILES)), TILES)
    assert np.array_equal(tiles_in(book, 2), OTHER)
    for data, page, cause in (
        (book, None, "has 2 pages; give page, from 1 to 2"),
        (book, 0, "at least 1"),
        (book, 3, "from 1 to 2"),
        (PNG, 2, "only a PDF"),
        (svg(USED), 2, "only a PDF"),
    ):
        with pytest.raises(MazeError, match=cause):
            tiles_in(data, page)


@pytest.mark.parametrize(
    "data",
    [
        pdf(TILES)[:200],
        svg(USED)[:-9],
        svg(USED, 'viewBox="0 0 a b"'),
        svg("<g>" * 5000 + "</g>" * 5000),
    ],
    ids=["short pdf", "short svg", "bad size", "deep svg"],
)
def test_damage_is_one_line(data):
    with pytest.raises(ReadError, match=r"^the input: the \w+ is damaged.*; get it again"):
        tiles_in(data)


def test_a_vast_drawing_is_rasterized_within_the_limit():
    data = svg(USED, 'width="9000000" height="9000000" viewBox="0 0 {} {}"')
    assert np.prod(read_picture(data, "SVG", SMALL).image.size) <= SMALL.pixels
    with pytest.raises(TooLargeError):
        read_picture(svg(USED, 'width="9000" height="1"'), "SVG", Limits(pixels=100))


@pytest.mark.parametrize("format", ["svg", "pdf", "png"])
@pytest.mark.thorough
def test_pixels_come_with_the_size_that_was_drawn(format, tmp_path, monkeypatch):
    monkeypatch.setattr(vector, "_MOST_PIXELS", 400_000)
    mizmaze.generate(4, seed=1).with_ends().save(path := tmp_path / f"maze.{format}")
    size = None if format == "png" else list(read(path.read_bytes()).image.size)
    answer = "".join(mizmaze.solve_file(path, unit="pixel").as_json())
    served = uploads.solve(path.read_bytes(), uploads.UploadQuestion(unit="pixel"))
    assert json.loads(answer).get("drawn_size") == json.loads(served.data).get("drawn_size") == size
    assert mizmaze.solve_file(path).drawn_size is None  # Cells need no size.
    for start, unit in ((9999, 0), "pixel"), ((50, 50), None):
        with pytest.raises(MazeError) as error:
            mizmaze.solve_file(path, start, unit=unit)
        said = re.findall(r"drawn at (\d+)x(\d+) pixels", str(error.value))
        assert said == ([tuple(map(str, size))] if size else [])
