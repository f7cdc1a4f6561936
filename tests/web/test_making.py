"""Make as a parent uses it: a name, a shape or a picture, and then Print."""

import io

import numpy as np
import pypdfium2
import pytest
from browsing import (
    PHONE,
    SOLUTION,
    WALL,
    button,
    canvas,
    downloaded,
    field,
    held,
    paper_of,
    pixels,
    shows,
    where,
)
from PIL import Image, ImageDraw
from playwright.sync_api import expect
from scipy import ndimage

import mizmaze

COUNTING = "window.prints = 0; window.print = () => (window.prints += 1)"


def pages_of(pdf):
    return [
        np.asarray(page.render().to_pil().convert("RGBA"), int)
        for page in pypdfium2.PdfDocument(pdf)
    ]


def printed(page, count=1):
    page.wait_for_function(f"() => prints === {count}")
    return pages_of(page.pdf(prefer_css_page_size=True))


def assert_same_sheet(found, maze, **style):
    """Whatever is inked on either lies within a point or two of ink on the other."""
    (one,), (other,) = found, pages_of(maze.to_bytes("pdf", **style))
    assert np.abs(np.subtract(one.shape, other.shape)).max() <= 1
    rows, columns = np.minimum(one.shape, other.shape)[:2]
    inks = [each[:rows, :columns, 0] < 128 for each in (one, other)]
    for ink, near in inks, inks[::-1]:
        assert (ink & ~ndimage.binary_dilation(near, iterations=2)).sum() < ink.sum() / 500


def assert_shows_sheet(page, maze, **style):
    image = pixels(page)
    (pdf,) = pages_of(maze.to_bytes("pdf", **style))
    shown = Image.fromarray(image[paper_of(image)].astype(np.uint8)).resize(pdf.shape[1::-1])
    inks = [each[..., 0] < 160 for each in (np.asarray(shown), pdf)]
    for ink, near in inks, inks[::-1]:
        assert (ink & ~ndimage.binary_dilation(near, iterations=2)).sum() < ink.sum() / 100


@pytest.mark.thorough
def test_print_straight_after_typing_offers_ends_and_gives_the_pdfs_sheet(visit):
    page = visit("#make?seed=1", script=COUNTING, locale="en-GB")
    field(page, "A name or a word").fill("Al")
    button(page, "Print").dispatch_event("click")  # As on a phone, the field keeps the focus.
    button(page, "Add them").click()
    maze = mizmaze.generate(text="Al", seed=1).with_ends()
    assert_same_sheet(printed(page), maze, paper="a4")
    expect(page.get_by_role("switch", name="Start and finish")).to_be_checked()

    field(page, "Paper").select_option("letter")
    field(page, "Title").fill("For Al")
    page.keyboard.press("Control+p")
    assert_same_sheet(printed(page, 2), maze, paper="letter", title="For Al")
    assert_shows_sheet(page, maze, paper="letter", title="For Al")
    assert downloaded(page, button(page, "PDF")) == maze.to_bytes(
        "pdf", paper="letter", title="For Al"
    )


@pytest.mark.thorough
def test_nothing_is_printed_during_an_error_least_of_all_the_old_answer(visit):
    page = visit("#make?seed=1&text=Emma&solution=1&edition=2", refusals=True, script=COUNTING)
    assert where(pixels(page), SOLUTION).any()
    field(page, "Width").fill("4000")
    page.get_by_role("switch", name="Solution").uncheck()
    button(page, "Print").click()
    pixels(page)
    expect(page.get_by_role("alert")).not_to_be_empty()
    assert page.evaluate("prints") == 0
    (sheet,) = pypdfium2.PdfDocument(page.pdf())  # By the browser's own menu.
    assert sheet.get_textpage().get_text_range() == "There is no maze to print yet."


@pytest.mark.thorough
def test_play_keeps_no_answer_and_a_pdf_is_offered_ends(visit):
    page = visit("#play?seed=1&size=6&solution=1", locale="en-GB")
    maze = mizmaze.generate(6, seed=1).with_ends()
    assert downloaded(page, button(page, "SVG")) == maze.to_bytes("svg")
    page.evaluate("location.hash = '#make?seed=1&size=6'")
    button(page, "PDF").click()
    assert downloaded(page, button(page, "Add them")) == maze.to_bytes("pdf")


def test_a_change_while_the_sheet_is_coming_is_printed_too(visit):
    page = visit("#make?seed=1&size=6&solution=1", script=COUNTING, locale="en-US")
    with held(page, "**/api/sheet?*"):
        button(page, "Print").click()
        page.get_by_role("switch", name="Solution").uncheck()
    assert_same_sheet(printed(page), mizmaze.generate(6, seed=1).with_ends(), paper="letter")


@pytest.mark.thorough
def test_a_shape_a_level_a_look_and_a_picture_are_picked(visit):
    page = visit("#make?seed=1")
    button(page, "More shapes").click()
    page.get_by_label("Search").fill("whale")
    expect(button(page, "Whale").locator("path[d]")).to_be_visible()
    button(page, "Whale").click()
    field(page, "Easy").check()
    lines = pixels(page)
    field(page, "Tubes").check()
    assert not np.array_equal(pixels(page), lines)
    page.locator("summary", has_text="Pictures and words").click()
    page.locator("[name=finish_picture]").click()
    page.get_by_label("Search").fill("octo")
    page.keyboard.press("Enter")
    maze = mizmaze.generate(shape="whale", difficulty="easy", seed=1).with_ends()
    assert downloaded(page, button(page, "SVG")) == maze.to_bytes(
        "svg", look="tubes", finish_picture="octopus"
    )
    assert downloaded(page, button(page, "Game")) == maze.to_bytes(
        "html", look="tubes", finish_picture="octopus"
    )


@pytest.mark.thorough
def test_an_own_picture_shapes_the_maze_and_its_link_holds_it(visit):
    picture = Image.new("RGB", (600, 300), "white")
    ImageDraw.Draw(picture).ellipse((20, 20, 580, 280), outline="black", width=6)
    picture.save(file := io.BytesIO(), "PNG")
    page = visit("#make?seed=1&shape=cat&edition=2")
    chooser = page.get_by_label("Or your own picture")
    chooser.set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": b"no picture"})
    expect(page.get_by_role("alert")).to_contain_text("choose a PNG")
    chooser.set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": file.getvalue()})
    expect(button(page, "Cat")).to_have_attribute("aria-pressed", "false")
    wanted = mizmaze.generate(mask=picture, seed=1).to_bytes("svg")
    again = visit(page.url)
    assert downloaded(again, button(again, "SVG")) == wanted


def test_mazes_with_one_seed_and_their_answers_have_names_of_their_own(api):
    puzzle, answer, *others = (
        api.get(f"maze.svg?seed=1&{choice}").headers["content-disposition"]
        for choice in ("ends=1", "solution=1", "grid=hex", "size=9", "start=3,3")
    )
    assert answer == puzzle.replace(".svg", "-answer.svg")
    assert len({puzzle, *others}) == 4


@pytest.mark.parametrize("window", [(390, 720), (320, 568), (844, 390)], ids=str)
@pytest.mark.thorough
def test_on_a_phone_the_maze_and_the_games_bar_stay_in_sight(visit, window):
    page = visit(
        "#make?seed=1&size=5",
        **PHONE | {"viewport": dict(zip(("width", "height"), window, strict=True))},
    )
    field(page, "Rooms").focus()
    expect(canvas(page)).to_be_in_viewport(ratio=0.99)
    assert (pixels(page)[..., 0] < 128)[paper_of(pixels(page))].mean() > 0.002  # Its walls.
    page.get_by_role("link", name="Play").click()
    expect(page.locator("#game")).to_be_in_viewport(ratio=0.99)
    bar, navigation = (
        page.locator("#game").bounding_box(),
        page.get_by_role("navigation").bounding_box(),
    )
    assert not bar["y"] < navigation["y"] < bar["y"] + bar["height"]


@pytest.mark.thorough
def test_a_dungeon_with_keys_is_made_in_the_form(visit):
    page = visit("#make?seed=5&size=14")
    field(page, "Dungeon").check()
    for label, value in ("Keys", "2"), ("Sparse", "0.5"), ("Room size", "2-3"):
        field(page, label).fill(value)
        field(page, label).press("Enter")
    command = expect(page.locator("code").filter(has_text="mizmaze generate"))
    command.to_contain_text("--dungeon --room-size 2-3 --sparse 0.5 --keys 2")
    assert shows(page) == {"start", "finish"}
    # Filled cells are gray, as on paper. In the walls' color they would swallow the padlocks.
    assert not ndimage.binary_erosion(where(pixels(page), WALL), np.ones((20, 20))).any()
    field(page, "Dungeon").uncheck()
    command.to_contain_text("--size 14x14 --sparse 0.5 --keys 2")
