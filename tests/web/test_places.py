"""The page keeps what it is given: a link's maze, a choice, a game, or a request that failed."""

import io
import re

import numpy as np
import pypdfium2
import pytest
from browsing import (
    PHONE,
    SOLUTION,
    button,
    canvas,
    downloaded,
    field,
    pixels,
    play_with_arrows,
    shows,
    where,
)
from PIL import Image
from playwright.sync_api import expect

import mizmaze
from mizmaze.recipe import EDITION

COUNTING = "window.prints = 0; window.print = () => (window.prints += 1)"


def go(page, address):
    """Follow a link without loading the page again."""
    page.evaluate("(address) => history.pushState(null, '', address)", address)
    page.evaluate("dispatchEvent(new Event('hashchange'))")


def enter(page, label, text):
    field(page, label).fill(text)
    page.keyboard.press("Enter")


@pytest.mark.thorough
def test_a_link_from_another_edition_says_so_and_offers_todays_maze(visit):
    page = visit("#make?seed=1&text=I", refusals=True)
    for link in "#play?seed=1&shape=cat&edition=1", "#make?seed=1&text=I":
        go(page, link)
        expect(page.get_by_role("alert")).to_contain_text("another version")
        expect(canvas(page)).to_have_css("opacity", "0")
    button(page, "Show today's maze for this link").click()
    assert downloaded(page, button(page, "SVG")) == mizmaze.generate(text="I", seed=1).to_bytes(
        "svg"
    )
    button(page, "Heart").click()
    assert "edition" not in page.url
    enter(page, "A name or a word", "I")
    assert f"edition={EDITION}" in page.url
    field(page, "Round the picture").check()
    expect(page.locator("#keep code")).to_contain_text("--around")
    button(page, "Plain").click()
    assert "around" not in page.url
    go(page, "#make?text=I")
    assert f"edition={EDITION}" in page.url


@pytest.mark.thorough
def test_contours_keys_and_the_browsers_language_are_offered(visit):
    page = visit("#make?seed=1&shape=heart&rooms=1", locale="es-ES")
    field(page, "Contour").check()
    expect(page.locator("#status")).to_contain_text("Rooms cannot go with Grid")
    field(page, "Keys").fill("1")
    maze = mizmaze.generate(shape="heart", grid="contour", keys=1, seed=1)
    assert downloaded(page, button(page, "PDF")) == maze.to_bytes("pdf", language="es")
    page.locator("summary", has_text="Pictures and words").click()
    page.get_by_role("combobox", name="Language").select_option("Deutsch")
    assert downloaded(page, button(page, "Game")) == maze.to_bytes("html", language="de")
    assert downloaded(page, button(page, "SVG")) == maze.to_bytes("svg")
    go(page, "#book?seed=1&count=1&ages=3-5")
    expect(field(page, "Title")).to_have_value("Laberintos")
    expect(page.get_by_role("combobox", name="Ages")).to_have_value("3-5")


@pytest.mark.thorough
def test_makes_boxes_and_ends_spoil_nothing_else(visit):
    page = visit("#make?seed=1&size=5", refusals=True, script=COUNTING)
    alert, command = page.get_by_role("alert"), page.locator("#keep code")
    for label, typed, size in (
        ("Width", "7x6", "7x6"),
        ("Height", "", "7x7"),
        ("Width", "", "20x20"),
    ):
        enter(page, label, typed)
        expect(command).to_contain_text(f"--size {size}")

    go(page, "#make?seed=1&size=9&start=3,3&finish=3, 3")
    downloads = []
    page.on("download", lambda download: downloads.append(download))
    for action in "Print", "Game":
        button(page, action).click()
        pixels(page)
    assert (page.evaluate("prints"), downloads) == (0, [])
    go(page, "#make?seed=1&size=9&start=3,3&finish=4,3")
    enter(page, "Trail", "ABC")
    expect(command).to_contain_text("--trail ABC --seed 1 --ends")
    expect(page.locator("#keep .formats li", has_text=".txt")).to_have_attribute("hidden", "")

    go(page, "#make?seed=1&reveal=heart&start=0,0&finish=1,1")
    expect(alert).to_contain_text("hidden picture")
    go(page, f"#make?seed=1&mask=ink.eNpj&edition={EDITION}")
    expect(alert).to_contain_text("This link's picture is cut short")
    button(page, "More shapes").click()
    for word, shape in ("t-rex", "T rex"), ("round", "Circle"):
        page.get_by_label("Search").fill(word)
        expect(button(page, shape)).to_be_visible()


@pytest.mark.thorough
def test_one_retry_redoes_all_that_failed_and_leaves_the_view_alone(visit):
    page = visit("#make?seed=1&size=5&ends=1", refusals=True, script=COUNTING)
    page.route("**/api/**", lambda route: route.abort())
    button(page, "Heart").click()
    button(page, "Print").click()
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    page.unroute_all()
    button(page, "Try again").click()
    page.wait_for_function("() => prints === 1")
    expect(page.locator("#keep code")).to_contain_text("--shape heart")

    page.route("**/api/world/way?*", lambda route: route.abort())
    go(page, "#world?seed=7&start=0,0&finish=1,1")
    expect(page.get_by_role("alert")).to_contain_text("did not answer")
    canvas(page).press("ArrowRight")
    page.unroute_all()
    button(page, "Try again").click()
    expect(page.locator("#world")).to_contain_text("The one way")
    expect(field(page, "x")).to_have_value("4")


@pytest.mark.thorough
def test_a_game_survives_all_but_a_new_maze_and_keeps_its_keys(visit):
    page, route = visit("#play?size=9&seed=1&look=rounded"), mizmaze.generate(9, seed=1).solve()
    steps = page.locator("#game [data-part=steps]")

    def use_a_dialog():
        button(page, "More shapes").click()
        button(page, "Close").click()

    def watch():
        for section in "Watch", "Play":
            page.get_by_role("link", name=section).click()
            pixels(page)

    def reload():
        page.reload()
        expect(steps).not_to_be_empty()

    for step, detour in enumerate([use_a_dialog, watch, field(page, "Tubes").check, reload]):
        detour()
        pixels(page)
        play_with_arrows(page, route[step : step + 2])
        expect(steps).to_have_text(str(step + 1))
    go(page, "#play?size=4&seed=1&grid=hex&start=2,2")
    expect(steps).to_have_text("0")
    for seed in range(1, 9):
        go(page, f"#play?size=4&seed={seed}&grid=hex&start=2,2")
        pixels(page)
        if "down-left" in page.locator("#game").text_content():
            break
    canvas(page).dispatch_event("keydown", {"key": "z", "code": "KeyY", "bubbles": True})
    expect(steps).to_have_text("1")


def test_the_game_file_has_the_look_the_pictures_and_the_title(visit, tmp_path):
    Image.new("RGB", (40, 40), (200, 0, 200)).save(tmp_path / "hero.png")
    style = {"look": "tubes", "start_picture": tmp_path / "hero.png", "background": "black"}
    mizmaze.generate(5, seed=1).save(tmp_path / "a.html", title="For Al", **style)
    page = visit((tmp_path / "a.html").as_uri())
    expect(page.get_by_role("heading")).to_have_text("For Al")
    expect(page.locator(".bar")).to_have_css("color", "rgb(231, 236, 228)")
    image = pixels(page)
    assert where(image, (200, 0, 200)).any()
    assert where(image, (0, 0, 0)).mean() > 0.05  # The tubes' floor; lines have none.


def test_play_and_watch_suit_a_phone(visit):
    page = visit("#play?seed=1&floors=2", **PHONE)
    player = where(pixels(page), SOLUTION)
    assert player.any(axis=0).sum() > 17  # Pixels across, in a cell that a finger can tap.
    page.set_viewport_size({"width": 720, "height": 340})
    assert canvas(page).bounding_box()["height"] > 270
    page.set_viewport_size(PHONE["viewport"])

    go(page, "#watch?seed=1&size=4&algorithm=binary-tree")
    pixels(page)
    button(page, "Step forward").click()
    rule = page.locator("#player .rule")
    expect(rule).to_contain_text("Toss no coin")
    expect(rule).to_be_in_viewport(ratio=0.99)
    go(page, "#watch?seed=1&size=0")
    for words in rule, page.locator("#lesson h2"):
        expect(words).to_be_hidden()


@pytest.mark.parametrize("section", ["Make", "Watch"])
def test_the_zoom_for_a_finger_stays_in_play(visit, section):
    page = visit("#play?seed=3&size=40", **PHONE)
    expect(canvas(page)).not_to_contain_class("fitted")
    page.get_by_role("link", name=section).click()
    pixels(page)
    assert "fitted" in canvas(page).get_attribute("class")


def test_a_phone_shows_the_whole_of_a_place_in_pixels(visit):
    page = visit("#solve", **PHONE)
    page.locator("#solve textarea").fill("#####\nS   F\n#####")
    button(page, "Solve this text").click()
    pixels(page)
    (box := field(page, "Finish at")).fill("1459,858")
    assert box.evaluate("(box) => box.scrollWidth <= box.clientWidth")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_other_sections_keep_what_they_were_given(visit):
    page = visit("#scroll?width=9&seed=1", reduced_motion="no-preference")
    button(page, "Pause").click()
    page.get_by_role("link", name="World").click()
    enter(page, "x", "1,000,000")
    expect(field(page, "x")).to_have_value("1000000")
    enter(page, "x", "1,5")
    expect(page.get_by_role("alert")).to_contain_text("whole numbers")
    expect(field(page, "y")).to_have_value("0")
    page.get_by_role("link", name="Scroll").click()
    expect(button(page, "Roll on")).to_be_visible()


@pytest.mark.thorough
def test_book_shows_its_cover_and_first_pages_before_a_download(visit):
    page = visit("#book?seed=1&count=2&hardest=2&grids=round&paper=a5", refusals=True)
    pictures, news = page.locator("#book img"), page.locator("#book [data-part=news]")
    expect(pictures).to_have_count(5)
    pdf = pypdfium2.PdfDocument(downloaded(page, button(page, "Download the book")))
    shown = Image.open(io.BytesIO(pictures.nth(2).screenshot())).convert("L")
    wanted = pdf[1].render(2).to_pil().convert("L")
    small = [np.ravel(each.resize((28, 40), Image.Resampling.BOX)) for each in (shown, wanted)]
    assert np.corrcoef(small)[0, 1] > 0.8
    expect(news).to_contain_text("saved")
    enter(page, "Looks to mix", "weave")
    expect(news).to_be_empty()
    expect(page.get_by_role("alert")).to_contain_text("“Looks to mix”")


@pytest.mark.thorough
def test_solve_adds_to_a_text_and_shows_saves_and_prints_a_small_turned_picture(visit):
    page = visit("#solve", permissions=["clipboard-read", "clipboard-write"])
    box = field(page, "Or paste or type it here")
    box.fill("#####\n#S  #\n")
    page.evaluate("navigator.clipboard.writeText('#  E#\\n#####')")
    box.press("Control+v")
    expect(page.locator("#solve")).to_contain_text("Solved in 3 steps")

    maze = mizmaze.generate(7, 3, seed=1).with_ends()
    picture = Image.open(io.BytesIO(maze.to_bytes("png", cell_size=12))).convert("RGB")
    (exif := Image.Exif())[0x0112] = 6
    picture.rotate(90, expand=True).save(file := io.BytesIO(), "WEBP", lossless=True, exif=exif)
    upload = {"name": "a.webp", "mimeType": "image/webp", "buffer": file.getvalue()}
    field(page, "Choose a file").set_input_files(upload)
    expect(page.locator("#solve")).to_contain_text(f"Solved in {maze.solve().steps} steps")
    assert "solution" in shows(page)
    saved = Image.open(io.BytesIO(downloaded(page, button(page, "Download"))))
    assert saved.width > 500
    (sheet,) = pypdfium2.PdfDocument(page.pdf())
    ys, xs = np.nonzero(np.asarray(sheet.render().to_pil().convert("L")) < 128)
    inked = np.nonzero(np.asarray(saved.convert("L")) < 128)
    assert np.ptp(xs) / np.ptp(ys) == pytest.approx(np.ptp(inked[1]) / np.ptp(inked[0]), rel=0.15)


@pytest.mark.thorough
def test_a_books_link_keeps_its_senders_language_and_paper(visit):
    sender = visit("#book?seed=1&count=1", locale="es-MX")
    expect(sender).to_have_url(re.compile("paper=letter&language=es"))
    reader = visit("#" + sender.url.partition("#")[2], locale="de-DE")
    expect(field(reader, "Title")).to_have_value("Laberintos")


@pytest.mark.thorough
def test_a_dungeon_is_watched_being_solved(visit):
    page = visit("#watch?seed=1&dungeon=true")
    expect(page.get_by_label("What to watch")).not_to_have_value("carving")
    expect(page.locator("#studio")).not_to_have_class(re.compile("failed"))


@pytest.mark.thorough
def test_the_page_says_why_a_maze_is_beside_its_picture(visit):
    page = visit("#make?seed=1")
    button(page, "Butterfly").click()
    field(page, "Easy").check()
    expect(page.get_by_text("do not fit inside")).to_be_visible()
    field(page, "Medium").check()
    expect(page.get_by_text("do not fit inside")).to_be_hidden()
