import re

import numpy as np
import pytest
from browsing import (
    ARROWS,
    PHONE,
    SOLUTION,
    WALL,
    button,
    canvas,
    downloaded,
    field,
    held,
    locator_of_cells,
    paper_of,
    pixels,
    play_with_arrows,
    shows,
    where,
)
from playwright.sync_api import expect

import mizmaze

WON = re.compile(r"★ Solved in \d+:\d\d and \d+ steps! By the shortest way\.")
KEYS = {
    "right": "d", "down-right": "c", "down": "s", "down-left": "z",
    "left": "a", "up-left": "q", "up": "w", "up-right": "e",
}  # fmt: skip


@pytest.mark.thorough
def test_the_first_maze_is_bare_and_the_switches_mark_that_same_maze(visit):
    page = visit()
    assert shows(page) == set()
    walls, command = where(pixels(page), WALL), page.locator("#keep code").text_content()
    page.get_by_role("switch", name="Start and finish").check()
    assert shows(page) == {"start", "finish"}
    page.get_by_role("switch", name="Solution").check()
    assert shows(page) == {"start", "finish", "solution"}
    expect(page.locator("#keep code")).to_have_text(command.replace("-o", "--solution -o"))
    page.get_by_role("switch", name="Start and finish").uncheck()
    assert np.array_equal(where(pixels(page), WALL), walls)
    assert shows(page) == set()


def test_the_way_between_clicked_ends_is_the_librarys(visit, api):
    maze, page = mizmaze.generate(7, 5, seed=3), visit("#make?size=7x5&seed=3")
    at = locator_of_cells(page, 7, 5)
    page.mouse.click(*at(1, 1))
    page.mouse.click(*at(5, 3))
    expect(page).to_have_url(re.compile("start=1,1&finish=5,3"))
    page.get_by_role("switch", name="Solution").check()
    sheet = api.get(f"preview?{page.url.split('?')[1]}&paper=letter").json()
    (left, top, right, _), image = sheet["bounds"], pixels(page)
    blue = where(image, SOLUTION)[paper_of(image)]
    xs, ys = (
        ((np.arange(count) + 0.5 - edge) * blue.shape[1] / (right - left)).astype(int)
        for count, edge in ((7, left), (5, top))
    )
    on_way = {(x, y) for x in range(7) for y in range(5) if blue[ys[y], xs[x]]}
    assert on_way == set(maze.solve((1, 1), (5, 3))[1:-1])


@pytest.mark.thorough
def test_a_link_and_the_back_button_restore_the_maze_and_a_download_is_of_it(visit):
    page = visit("#make?seed=5&algorithm=eller")
    field(page, "Hex").check()
    expect(page.locator("#status")).to_contain_text("Eller's cannot go with Grid")
    expect(page.locator("#recipe").get_by_label("Algorithm")).to_have_value("backtracker")
    button(page, "Heart").click()
    page.get_by_label("Start at").first.fill("9,9")
    page.keyboard.press("Enter")
    before = pixels(page)
    maze = mizmaze.generate(seed=5, grid="hex", shape="heart").with_ends((9, 9))
    assert downloaded(page, button(page, "SVG")) == maze.to_bytes("svg")
    expect(page.locator("#keep code")).to_contain_text("--shape heart --seed 5 --start 9,9")
    expect(page.locator("#measures")).to_contain_text(f"{maze.solve().steps} steps")

    assert np.array_equal(pixels(visit(page.url)), before)
    page.get_by_role("button", name="New maze").click()
    assert not np.array_equal(pixels(page), before)
    page.go_back()
    expect(page.locator("#recipe").get_by_role("textbox", name="Seed")).to_have_value("5")
    assert np.array_equal(pixels(page), before)


def test_a_refusal_is_shown_as_text_and_the_page_recovers(visit):
    page = visit("#make?seed=1&algorithm=<img src=x>", refusals=True)
    expect(page.get_by_role("alert")).to_contain_text("Unknown algorithm '<img src=x>'")
    page.locator("#recipe").get_by_label("Algorithm").select_option("prim")
    expect(page.locator("#measures")).to_contain_text("400")
    field(page, "Width").fill("5000")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("at most 2,000")


def test_zoom_and_pan_by_keys(visit):
    page = visit("#make?size=12&seed=1", color_scheme="dark")
    whole = pixels(page)
    assert where(whole, (0xCB, 0xD7, 0xCC)).any()
    canvas(page).press("+")
    zoomed = pixels(page)
    canvas(page).press("ArrowLeft")
    assert np.abs(pixels(page)[..., 3][:, 60:] - zoomed[..., 3][:, :-60]).mean() < 1
    page.get_by_role("button", name="Reset the view").click()
    assert np.array_equal(pixels(page), whole)
    page.get_by_role("button", name="light and dark").click()
    assert where(pixels(page), (0xFF, 0xFE, 0xFA)).any()


@pytest.mark.thorough
def test_watching_steps_both_ways_and_plays_to_the_maze(visit):
    page = visit("#watch?size=6&seed=2")
    step, player = page.get_by_role("slider", name="Step"), page.locator("#player")
    step.fill("3")
    expect(player).to_contain_text("On the stack: 3")
    expect(page.locator("#lesson [aria-current]")).to_contain_text("carve to a random one")
    third = pixels(page)
    page.get_by_role("button", name="Step forward").click()
    assert not np.array_equal(pixels(page), third)
    page.get_by_role("button", name="Step back").click()
    assert np.array_equal(pixels(page), third)

    page.get_by_role("slider", name="Speed").fill("10")
    page.get_by_role("button", name="Play").click()
    expect(player).to_contain_text("Every cell is joined")
    step.fill("3")
    assert np.array_equal(pixels(page), third)

    page.get_by_label("What to watch").select_option("backtracker")
    assert shows(page) == {"start", "finish"}
    step.press("End")
    expect(player).to_contain_text("the stack is the solution")
    assert "solution" in shows(page)


def test_a_game_counts_steps_against_the_best_and_walls_stop_it(visit):
    route = mizmaze.generate(5, seed=1).solve()
    page = visit("#play?size=5&seed=1")
    play_with_arrows(page, [route[0], route[1], route[0]])
    (x, y), (next_x, next_y) = route[:2]
    closed = {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} - {(next_x, next_y)}
    for beyond in closed - set(mizmaze.generate(5, seed=1).neighbors(route[0])):
        play_with_arrows(page, [route[0], beyond])
    play_with_arrows(page, route)
    expect(page.locator("#game")).to_contain_text(f"and {route.steps + 2} steps! 2 steps over the")
    expect(page.locator("#game [data-part=steps]")).to_have_text(str(route.steps + 2))


@pytest.mark.parametrize("grid", ["hex", "triangle", "polar"])
@pytest.mark.thorough
def test_hints_lead_along_the_solution_on_every_grid(visit, grid):
    page = visit(f"#play?size=4&seed=1&grid={grid}")
    for x, y in mizmaze.generate(4, seed=1, grid=grid).solve()[:-1]:
        page.keyboard.press("h")
        news = page.locator("#game").text_content()
        assert f"At {x},{y}." in news
        page.keyboard.press(KEYS[re.search(r"Hint: go ([\w-]+)", news)[1]])
    expect(page.locator("#game")).to_contain_text("steps! By the shortest way")


def test_every_passage_has_a_key_and_every_gate_is_where_its_neighbors_is(visit):
    script = """async (grid) => {
        const { Board } = await import("/play/board.js");
        const { sideFor, waysOut } = await import("/play/keys.js");
        const answer = await fetch(`/api/board?grid=${grid}&size=14&braid=1&rooms=3&seed=1`);
        const board = new Board(await answer.json());
        return board.cells.flatMap((cell) => board.openSides(cell).map((side) => {
            const other = board.across(cell, side);
            const [[x, y], [u, v]] = [board.gate(cell, side), board.gate(other, board.sideTo(other, cell))];
            const keyed = sideFor(board, cell, waysOut(board, cell).get(side)) === side;
            return keyed && Math.hypot(x - u, y - v) < 0.01;
        }));
    }"""  # noqa: E501
    page = visit()
    for grid in "square", "hex", "triangle", "polar":
        checks = page.evaluate(script, grid)
        assert len(checks) > 380 and all(checks)


@pytest.mark.thorough
def test_on_a_phone_all_fits_and_a_finger_plays_to_the_finish(visit):
    page = visit("#play?size=5&seed=1", **PHONE)
    at, touch = locator_of_cells(page, 5, 5), page.context.new_cdp_session(page)
    for number, cell in enumerate(mizmaze.generate(5, seed=1).solve()):
        x, y = at(*cell)
        kind = "touchMove" if number else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.locator("#game")).to_contain_text("steps! By the shortest way.")

    for link in page.get_by_role("navigation").get_by_role("link").all():
        link.click()
        expect(link).to_have_attribute("aria-current", "page")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        unnamed = r"(?m)- (button|link|textbox|slider|switch|combobox|spinbutton|radio)( \[|:|$)"
        assert not re.search(unnamed, page.locator("body").aria_snapshot())


def test_the_playable_file_needs_nothing_else_and_its_text_stays_text(visit, tmp_path):
    maze = mizmaze.generate(5, seed=1).with_ends((2, 2), (4, 4))
    title = "</title><b>$x"
    mizmaze.Maze(**{**vars(maze), "recipe": {"text": title}}).save(tmp_path / "a.html")
    page = visit((tmp_path / "a.html").as_uri(), offline=True)
    expect(page.get_by_role("heading")).to_have_text(title)
    expect(canvas(page)).to_be_focused()
    play_with_arrows(page, maze.solve())
    expect(page.get_by_role("status")).to_have_text(WON)


@pytest.mark.parametrize("choices", [{"weave": 1}, {"floors": 3}, {"text": "Al"}], ids=str)
@pytest.mark.thorough
def test_keys_lead_under_bridges_up_stairs_and_along_curves(visit, tmp_path, choices):
    maze = mizmaze.generate(difficulty="easy", seed=1, **choices).with_solution()
    maze.save(tmp_path / "a.html")
    page = visit((tmp_path / "a.html").as_uri())
    expect(canvas(page)).to_be_focused()
    for move in np.sign(np.diff(maze.solution, axis=0)).tolist():
        page.keyboard.press("Space" if any(move[2:]) else ARROWS[tuple(move[:2])])
    assert WON.fullmatch(page.get_by_role("status").text_content())


def test_arrows_cross_a_seam(visit, tmp_path):
    maze = mizmaze.generate(7, 5, wrap="xy", seed=2).with_solution()
    moves = np.diff(maze.solution, axis=0)
    assert (abs(moves) > 1).any(axis=0).all()  # It crosses both seams.
    maze.save(tmp_path / "a.html")
    page = visit((tmp_path / "a.html").as_uri())
    expect(canvas(page)).to_be_focused()
    play_with_arrows(page, np.cumsum([(0, 0), *(moves + 1) % (7, 5) - 1], axis=0))
    assert WON.fullmatch(page.get_by_role("status").text_content())


@pytest.mark.thorough
def test_a_download_straight_after_typing_is_of_the_new_maze(visit):
    page = visit("#make?size=5&seed=1")
    link = button(page, "SVG")
    with held(page, "**/api/board?*"):
        field(page, "Width").fill("9")
        assert downloaded(page, link) == mizmaze.generate(9, 5, seed=1).to_bytes("svg")
    field(page, "Width").fill("7")
    link.hover()
    page.mouse.down()
    expect(page.locator("#keep code")).to_contain_text("7x5")  # It arrives during the click.
    with page.expect_download() as download:
        page.mouse.up()
    assert download.value.path().read_bytes() == mizmaze.generate(7, 5, seed=1).to_bytes("svg")


def test_a_refusal_leaves_no_figures_or_command_of_another_maze(visit):
    page = visit("#make?size=5&seed=1&solution=1", refusals=True)
    page.get_by_label("Start at").first.fill("3 4")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not a position")
    for part in "#measures", "#keep code":
        expect(page.locator(part)).to_be_hidden()
    assert shows(page) == set()


def test_a_switch_in_a_link_may_be_off(visit):
    assert shows(visit("#make?size=5&seed=1&solution=false&ends=0")) == set()


@pytest.mark.parametrize("window", [(1280, 800), (844, 390)], ids=["desktop", "phone on its side"])
@pytest.mark.thorough
def test_the_whole_maze_is_in_sight_and_clear_of_the_zoom_buttons(visit, window):
    page = visit("#play?size=40&seed=1", viewport={"width": window[0], "height": window[1]})
    ys, xs = np.nonzero(pixels(page)[..., 3])
    box, buttons = canvas(page).bounding_box(), page.locator("#studio .zoom").bounding_box()
    assert box["y"] + ys.max() < window[1]
    assert not ((box["x"] + xs > buttons["x"]) & (box["y"] + ys > buttons["y"])).any()


def test_the_page_works_where_storage_is_blocked(visit):
    blocked = "Object.defineProperty(window, 'localStorage', { get() { throw Error('blocked') } })"
    page = visit("#make?size=5&seed=1", script=blocked)
    page.get_by_role("button", name="light and dark").click()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
