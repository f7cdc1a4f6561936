"""The page never shows the wrong thing: what is typed, what fails, and who gets the keys."""

import io
import re

import numpy as np
import pytest
from browsing import (
    WALL,
    button,
    canvas,
    downloaded,
    field,
    held,
    locator_of_cells,
    pixels,
    play_with_arrows,
    shows,
    where,
)
from PIL import Image
from playwright.sync_api import expect

import mizmaze


@pytest.mark.thorough
def test_what_is_typed_is_kept_or_refused_and_a_reload_agrees(visit):
    page = visit("#make?seed=1", refusals=True)
    for label, typed in ("Rooms", "1-2"), ("Width", "abc"), ("Width", "-5"):
        field(page, label).fill(typed)
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text(re.compile(f"{label} must.*{typed}"))
    page.reload()
    expect(field(page, "Width")).to_have_value("-5")
    expect(page.get_by_role("alert")).to_contain_text("Width must be a whole number")
    field(page, "Rooms").fill("")
    field(page, "Width").fill("31")
    button(page, "Heart").click()
    expect(page.locator("#keep code")).to_contain_text("--size 31x20 --shape heart")


@pytest.mark.thorough
def test_refused_ends_give_way_to_clicks_and_to_a_new_maze(visit):
    page = visit("#make?size=5&seed=1&start=abc", refusals=True)
    at = locator_of_cells(page, 5, 5)
    page.mouse.click(*at(1, 1))
    page.mouse.click(*at(3, 3))
    assert shows(page) == {"start", "finish"}
    field(page, "Finish at").fill("1,1")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("the same place")
    button(page, "New maze").click()
    expect(page.locator("#measures")).to_contain_text("25")


@pytest.mark.parametrize(("section", "path"), [("scroll", "stream"), ("world", "world")])
@pytest.mark.thorough
def test_a_request_that_fails_is_tried_again(visit, section, path):
    page = visit("#solve", refusals=True)
    page.route(f"**/api/{path}?*", lambda route: route.abort())
    page.get_by_role("link", name=section).click()
    expect(page.get_by_role("alert")).to_contain_text("did not answer")
    page.unroute_all()
    page.route(f"**/api/{path}?*", lambda route: route.abort(), times=1)
    button(page, "Try again").click()
    assert where(pixels(page), WALL).any()
    expect(page.get_by_role("alert")).to_be_hidden()


def test_long_work_can_be_cancelled_and_a_late_answer_is_dropped(visit):
    page = visit("#make?size=5&seed=1")
    with held(page, "**/api/board?*size=9x5*"):
        field(page, "Width").fill("9")
        page.keyboard.press("Enter")
        button(page, "Cancel").click()
        expect(page.get_by_role("alert")).to_have_text("Cancelled.")
        expect(page.locator("#measures")).to_be_hidden()
        button(page, "Try again").click()
        field(page, "Width").fill("7")
        page.keyboard.press("Enter")
        expect(page.locator("#measures")).to_contain_text("35")
    locator_of_cells(page, 7, 5)


def test_keys_go_to_the_game_after_a_click_and_to_a_control_after_tab(visit):
    page, steps = visit("#play?size=9&seed=1"), 0
    route = mizmaze.generate(9, seed=1).solve()
    for name in "Rounded", "Zoom in", "Switch between light and dark":
        page.get_by_label(name).first.click()
        pixels(page)
        play_with_arrows(page, route[steps : steps + 3])
        expect(page.locator("#game [data-part=steps]")).to_have_text(str(steps := steps + 2))
    expect(field(page, "Rounded")).to_be_checked()
    field(page, "Paper").focus()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("ArrowRight")
    expect(field(page, "Tubes")).to_be_checked()


@pytest.mark.thorough
def test_zoom_keeps_the_player_in_sight_and_the_clock_stops_elsewhere(visit):
    page = visit("#play?size=40&seed=1")
    for _ in range(5):
        page.keyboard.press("+")
    assert "solution" in shows(page)  # The player has that color.
    play_with_arrows(page, mizmaze.generate(40, seed=1).solve()[:2])
    page.get_by_role("link", name="Make").click()
    page.evaluate("const now = performance.now() + 600_000; void (performance.now = () => now)")
    page.get_by_role("link", name="Play").click()
    pixels(page)
    play_with_arrows(page, mizmaze.generate(40, seed=1).solve()[1:3])
    expect(page.locator("#game [data-part=time]")).to_have_text(re.compile("^0:"))


@pytest.mark.thorough
def test_watch_keeps_its_speed_and_one_pause_stops_it(visit):
    page = visit("#watch?size=30&seed=1", reduced_motion="no-preference")
    page.get_by_role("slider", name="Speed").fill("7")
    with held(page, "**/api/film?*"):
        button(page, "New maze").click()
        button(page, "Play").click()
    pixels(page)
    button(page, "Pause").click()
    paused = pixels(page)
    assert np.array_equal(pixels(page), paused)
    expect(page.get_by_role("slider", name="Speed")).to_have_value("7")


@pytest.mark.thorough
def test_the_scroll_keeps_its_place_and_closes_only_a_real_maze(visit):
    page = visit("#scroll?width=20&seed=7")
    canvas(page).hover()
    page.mouse.wheel(0, 600)
    expect(page.locator("#scroll [data-part=rows]")).to_have_text(re.compile(r"^[3-9]\d"))
    before = pixels(page)
    for section in "Solve", "Scroll":
        page.get_by_role("link", name=section).click()
    assert np.array_equal(pixels(page), before)
    field(page, "Width").fill("-3")
    button(page, "Close the maze").dispatch_event("click")
    expect(page.get_by_role("alert")).to_contain_text("Width must be")
    expect(page.locator("#scroll")).not_to_contain_text("Closed")
    field(page, "Width").fill("9")
    page.keyboard.press("Enter")
    button(page, "Close the maze").dblclick()
    expect(page.locator("#scroll")).to_contain_text("Closed")
    assert "#scroll" in page.url
    expect(visit("#scroll?width=9&seed=1&height=2001").locator("#scroll")).to_contain_text(
        "only 2,000 rows"
    )


def test_the_world_keeps_a_typed_place_and_a_chosen_start(visit):
    page = visit("#world?seed=7&start=1,1")
    field(page, "x").fill("1e+30")
    field(page, "Seed").fill("8")
    page.keyboard.press("Enter")
    expect(field(page, "x")).to_have_value(str(10**30))
    assert "seed=8" in page.url and "start=1,1" in page.url


def test_solve_takes_pasted_text_and_downloads_the_way_that_is_typed(visit):
    maze, page = mizmaze.generate(7, 5, seed=3).with_ends((0, 0), (6, 4)), visit("#solve")
    field(page, "Or paste or type it here").fill(maze.to_bytes("json").decode())
    button(page, "Solve this text").click()
    expect(field(page, "Finish at")).to_have_value("6,4")
    field(page, "Finish at").fill("3,2")
    saved = downloaded(page, button(page, "Download"))
    assert saved == maze.with_ends((0, 0), (3, 2)).with_solution().to_bytes("png")


def test_white_walls_on_a_clear_ground_can_be_seen(visit):
    data = mizmaze.generate(7, 5, seed=3).to_bytes(
        "png", wall_color="white", background="transparent"
    )
    assert Image.open(io.BytesIO(data)).convert("RGBA").getpixel((0, 0))[3] == 0
    page = visit("#solve")
    field(page, "Choose a file").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": data}
    )
    expect(canvas(page)).to_be_visible()
    locator_of_cells(page, 7, 5, (255, 255, 255))
