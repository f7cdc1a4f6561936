import io
import re
from urllib.parse import parse_qs

import numpy as np
import pypdf
import pytest
from browsing import WALL, canvas, downloaded, held, locator_of_cells, pixels, shows, where
from PIL import Image
from playwright.sync_api import expect

import mizmaze


def choice(page, name):
    expect(page).to_have_url(re.compile(f"[?&]{name}="))
    return parse_qs(page.url.split("?")[1])[name][0]


def place(page, name):
    return tuple(map(int, choice(page, name).split(",")))


def upload(page, data):
    file = {"name": "maze", "mimeType": "application/octet-stream", "buffer": data}
    page.get_by_label("Choose a file").set_input_files(file)


@pytest.mark.thorough
def test_the_scroll_goes_on_and_closes_as_ellers_maze_of_that_height(visit):
    page = visit("#scroll?width=20&seed=7")
    canvas(page).hover()
    while int(page.locator("#scroll [data-part=rows]").text_content()) < 140:
        page.mouse.wheel(0, 1500)
        pixels(page)
    page.get_by_role("button", name="Close the maze").click()
    height = int(choice(page, "height"))
    expect(page.locator("#scroll")).to_contain_text(f"a perfect maze of {20 * height:,} cells")
    pixels(page)
    page.mouse.move(700, 300)
    page.mouse.wheel(0, 1500)
    expect(page.get_by_role("button", name="Roll on")).to_be_visible()

    walls = where(pixels(page), WALL)
    ys, xs = np.nonzero(walls)
    tiles = np.arange(41) * (xs.max() - xs.min() - 4) // 40 + 2  # From an edge to each tile.
    seen = walls[np.ix_(ys.max() - tiles[:21][::-1], xs.min() + tiles)]
    maze = mizmaze.generate(20, height, algorithm="eller", seed=7)
    assert np.array_equal(seen, maze.to_array()[-21:])
    page.get_by_role("link", name="Open it in Make").click()
    expect(page.locator("#measures")).to_contain_text(f"{20 * height:,}")


@pytest.mark.thorough
def test_the_world_is_exact_after_a_jump_and_a_drag_and_its_link_restores_it(visit):
    page, world, far = visit("#world?seed=7"), mizmaze.World(seed=7), 10**30
    page.get_by_label("x", exact=True).fill("10^30")
    page.get_by_label("y", exact=True).fill("-3")
    page.get_by_role("button", name="Jump there").click()
    expect(page.get_by_label("x", exact=True)).to_have_value(str(far))
    box = canvas(page).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 5 * 14, y)
    page.mouse.up()
    page.mouse.click(x, y)
    assert place(page, "start") == place(page, "at") == (far + 5, -3)
    page.mouse.click(x + 3 * 14, y + 2 * 14)
    assert place(page, "finish") == (far + 8, -1)
    news = f"is {world.solve((far + 5, -3), (far + 8, -1)).steps:,} steps"
    expect(page.locator("#world")).to_contain_text(news)

    again = visit(page.url)
    expect(again.locator("#world")).to_contain_text(news)
    assert shows(again) == {"start", "finish", "solution"}
    walls = where(pixels(again), WALL)
    rows, columns = (side // 2 + np.arange(-1, 20) * 7 for side in walls.shape)
    window = world.window(far + 5, -3, 10, 10).to_array()
    seen = walls[np.ix_(rows, columns)] | walls[np.ix_(rows - 1, columns - 1)]
    assert np.array_equal(seen[5:, 9:], window[5:, 9:])  # Clear of the two marks.


@pytest.mark.thorough
def test_the_form_downloads_a_book(visit):
    page = visit("#book", refusals=True)
    button = page.get_by_role("button", name="Download the book")
    page.get_by_label("Puzzles", exact=True).fill("5000")
    button.click()
    expect(page.get_by_role("alert")).to_contain_text("at most 200")
    page.get_by_label("Puzzles", exact=True).fill("3")
    page.locator("#book").get_by_label("Title", exact=True).fill("Zoë & <Co>")
    page.locator("summary", has_text="More choices").click()
    page.get_by_label("Hardest").select_option("3")
    page.get_by_label("Answers at the back").uncheck()
    pages = pypdf.PdfReader(io.BytesIO(downloaded(page, button))).pages
    assert len(pages) == 4
    assert "Zoë & <Co>" in pages[0].extract_text()

    page.get_by_label("Theme").select_option("space")
    cover = downloaded(page, page.get_by_role("button", name="Its cover"))
    assert pypdf.PdfReader(io.BytesIO(cover)).pages[0].mediabox.width > 2 * pages[0].mediabox.width
    page.locator("#book").get_by_label("Title", exact=True).fill("")
    assert (
        "Mazes" not in pypdf.PdfReader(io.BytesIO(downloaded(page, button))).pages[0].extract_text()
    )


def test_an_uploaded_text_asks_for_its_ends_and_takes_clicks(visit):
    maze, page = mizmaze.generate(7, 5, seed=3), visit("#solve", refusals=True)
    upload(page, b"no maze here")
    expect(page.get_by_role("alert")).to_contain_text("This file")
    upload(page, maze.to_bytes("txt"))
    expect(page.locator("#solve")).to_contain_text("The ends are not clear")
    at = locator_of_cells(page, 7, 5)
    page.mouse.click(*at(0, 4))
    page.mouse.click(*at(6, 1))
    expect(page.locator("#solve")).to_contain_text(f"in {maze.solve((0, 4), (6, 1)).steps} steps")
    assert shows(page) == {"start", "finish", "solution"}

    upload(page, b"######\n#S  E#\n#    #\n######\n")
    expect(page.locator("#solve")).to_contain_text("3 steps, counting tiles")
    walls = where(pixels(page), WALL)
    assert 0.6 < walls.sum() / (walls.any(axis=0).sum() * walls.any(axis=1).sum()) < 0.7  # Solid.


def test_an_uploaded_picture_is_solved_over_the_original(visit):
    maze, page = mizmaze.generate(7, 5, seed=3), visit("#solve")
    upload(page, data := maze.to_bytes("png", wall_color="black"))
    expect(page.locator("#solve")).to_contain_text("The ends are not clear")
    at = locator_of_cells(page, 7, 5, (0, 0, 0))
    page.mouse.click(*at(0, 4))
    page.mouse.click(*at(6, 1))
    expect(page.locator("#solve")).to_contain_text(f"in {maze.solve((0, 4), (6, 1)).steps} steps")
    saved = downloaded(page, page.get_by_role("button", name="Download"))
    assert Image.open(io.BytesIO(saved)).size == Image.open(io.BytesIO(data)).size

    upload(page, mizmaze.generate(5, grid="polar", seed=1).with_ends().to_bytes("png"))
    expect(page.locator("#solve")).to_contain_text("counting pixels")
    assert "solution" in shows(page)


@pytest.mark.thorough
def test_an_uploaded_pdf_asks_for_its_page(visit):
    mazes = [mizmaze.generate(5, 4, seed=seed).with_ends() for seed in (1, 2)]
    first, second = (Image.open(io.BytesIO(maze.to_bytes("png"))).convert("RGB") for maze in mazes)
    first.save(file := io.BytesIO(), "PDF", save_all=True, append_images=[second], quality=95)
    page = visit("#solve", refusals=True)
    upload(page, file.getvalue())
    expect(page.get_by_label("Page of the PDF")).to_have_attribute("placeholder", "1 to 2")
    expect(page.get_by_role("alert")).to_be_hidden()
    page.get_by_label("Page of the PDF").fill("2")
    page.get_by_label("Page of the PDF").press("Enter")
    expect(page.locator("#solve")).to_contain_text(f"in {mazes[1].solve().steps} steps")
    assert "solution" in shows(page)
    assert downloaded(page, page.get_by_role("button", name="Download")).startswith(b"\x89PNG")

    upload(page, mazes[0].to_bytes("svg"))
    expect(page.locator("#solve")).to_contain_text(f"in {mazes[0].solve().steps} steps")
    expect(page.get_by_label("Page of the PDF")).to_be_hidden()


def test_two_quick_choices_in_the_world_are_both_taken(visit):
    page = visit("#world?seed=7")
    canvas(page).evaluate("""(canvas) => ["Enter", "ArrowRight", "Enter"].forEach(
        (key) => canvas.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })))""")
    assert (place(page, "start"), place(page, "finish")) == ((0, 0), (4, 0))
    page.get_by_role("button", name="Clear the route").press("Enter")
    expect(canvas(page)).to_be_focused()


@pytest.mark.thorough
def test_the_world_says_that_it_is_coming_and_keeps_its_place(visit):
    page = visit("#solve", refusals=True)
    with held(page, "**/api/world?*"):
        page.get_by_role("link", name="World").click()
        expect(canvas(page)).to_have_attribute("aria-busy", "true")
    assert where(pixels(page), WALL).any()
    canvas(page).press("ArrowRight")
    expect(page).to_have_url(re.compile("at=4,0"))
    page.get_by_role("link", name="Solve").click()
    expect(page.locator("#world")).to_be_hidden()
    page.get_by_role("link", name="World").click()
    expect(page.locator("#world")).to_be_visible()
    expect(page.get_by_label("x", exact=True)).to_have_value("4")
    page.get_by_label("x", exact=True).fill("10^200")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("at most 100")


def test_a_refused_scroll_shows_no_command_for_another(visit):
    page = visit("#scroll?width=9&seed=-5", refusals=True)
    expect(page.get_by_role("alert")).to_contain_text("Seed must be at least 0")
    expect(page.locator("#scroll code")).to_be_hidden()


def test_an_answer_does_not_overwrite_an_end_that_is_being_typed(visit):
    page = visit("#solve")
    start, finish = (page.locator("#solve").get_by_label(end) for end in ("Start at", "Finish at"))
    upload(page, mizmaze.generate(7, 5, seed=3).with_ends((0, 0), (6, 4)).to_bytes("json"))
    expect(finish).to_have_value("6,4")
    with held(page, "**/api/reading?*"):
        start.fill("1,1")
        finish.fill("5,")
    expect(page.locator("#solve")).to_have_attribute("aria-busy", "false")
    expect(finish).to_have_value("5,")
