import gzip
import io
import json
import re
import shutil
from itertools import takewhile
from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
import pypdf
import pytest
from browsing import ARROWS, button, downloaded, field, pixels, play_with_arrows
from hosting import BACKEND, first_bytes, send
from PIL import Image, ImageDraw
from playwright.sync_api import expect
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

import mizmaze
from mizmaze.formats import FORMATS
from mizmaze.web import api
from mizmaze.web.site import folder as site_folder
from mizmaze.web.site.answering import MISSING_FORMATS
from mizmaze.web.site.pins import PYODIDE
from mizmaze.web.site.runtime import members

# Nothing here is worth compiling for.
pytestmark = [pytest.mark.thorough, pytest.mark.usefixtures("interpreted")]

TEXT_MAZE = mizmaze.generate(6, 4, seed=1).with_ends().to_bytes("txt").decode()
RECIPES = [
    *(f"algorithm={name}&size=9" for name in mizmaze.ALGORITHMS),
    "grid=polar&size=6&braid=0.4&rooms=1",
    "grid=polar&size=40",
    "grid=triangle&size=9&look=tubes&wall_color=navy",
    "grid=hex&shape=heart&size=14",
    "shape=tulip&look=rounded&finish_picture=fish",
    "shape=cat&difficulty=easy",
    "text=Ellie",
    "grid=contour&shape=heart&size=10",
    "text=שרה&difficulty=easy",
    "trail=2,4,6&difficulty=2",
    "weave=0.6&size=9",
    "floors=2&size=5",
    "wrap=xy&size=6",
]
STYLES = "look", "wall_color", "finish_picture"


def options(query):
    return [f"--{name.replace('_', '-')}={value}" for name, value in query.items()]


def until(page, condition):
    """Playwright's own wait does not await a promise's value."""
    page.evaluate(f"""async () => {{
      for (let tries = 0; !({condition}); tries++) {{
        if (tries > 3000) throw new Error("it never happened");
        await new Promise((done) => setTimeout(done, 50));
      }}
    }}""")


@pytest.mark.parametrize(
    ("trouble", "file", "words"),
    [
        ("fails", "/world.js", "could not be loaded"),
        ("fails", "/layout.css", "could not be loaded"),
        ("stalls", "/base.css", "check the connection"),
        ("stalls", "/start.js", "check the connection"),
    ],
)
def test_a_page_that_does_not_come_says_so_and_is_tried_again(visit, host, trouble, file, words):
    host.fails = lambda path: "/python/" in path  # It is not needed here.
    setattr(host, trouble, lambda path: path.endswith(file))
    page = visit("#play?seed=1", color_scheme="dark")
    expect(page.locator("#starting")).to_contain_text(words)
    # Paint is reported only when there is something to read.
    until(page, "performance.getEntriesByName('first-contentful-paint').length")
    host.fails, host.stalls = lambda path: "/python/" in path, lambda path: False
    with page.expect_navigation():
        page.get_by_role("link", name="Try again").click()
    expect(page.locator(".stage canvas:visible")).to_be_visible()
    expect(page.locator("#starting")).to_be_hidden()
    assert file == "/start.js" or "#play" in page.url


def test_a_stalled_download_ends_in_a_message_and_a_retry(visit, host):
    host.stalls = lambda path: "numpy" in path
    page = visit("#make?seed=2")
    expect(page.get_by_text("loading the maze maker")).to_be_visible()
    expect(page.locator("#status").get_by_role("alert")).to_contain_text("check the connection")
    host.stalls = lambda path: False
    button(page, "Try again").click()
    assert len(np.unique(pixels(page))) > 2


def test_a_first_visit_over_a_poor_connection(visit, host, site):
    host.fails = lambda path: "/python/" in path
    page = visit()
    expect(page.locator(".stage canvas:visible")).to_be_visible()
    assert len(np.unique(pixels(page))) > 2
    with pytest.raises(Exception, match="fetch"):
        send(page, "board", {"seed": 2})
    host.fails = lambda path: "harfbuzz" in path
    board = json.loads(send(page, "board", {"seed": 2}).data)
    assert board["command"].endswith("--seed 2")
    shown = page.evaluate("work")
    assert any(0 < each["done"] < each["total"] for each in shown)
    assert shown[-1]["total"] == 0

    assert first_bytes(host, site) < 10e6
    first = takewhile(lambda path: not path.endswith("service.js"), host.asked)
    assert [path for path in first if re.search("harfbuzz|fonts|fpdf|Noto", path)] == []

    with pytest.raises(Exception, match="fetch"):
        send(page, "board", {"seed": 2, "text": "I"})
    host.fails = lambda path: False
    assert send(page, "board", {"seed": 2, "text": "I"}).status == 200


def test_a_font_comes_only_when_it_is_needed(visit, host):
    page = visit(service_workers="block")
    page.wait_for_load_state()
    for query, fonts in ({"shape": "cat"}, ["Emoji"]), ({"text": "I"}, ["Emoji", "Sans"]):
        assert send(page, "board", {"seed": 2, **query}).status == 200
        assert re.findall(r"Noto(\w+)", " ".join(host.asked)) == fonts
    page.context.close()


def test_a_name_is_typed_printed_watched_and_played(page):
    page.evaluate("void (window.print = () => (window.printed = true))")
    field(page, "A name or a word").fill("I")
    button(page, "Print").click()
    button(page, "Add them").click()
    until(page, "window.printed === true")
    maze = mizmaze.generate(text="I", seed=int(site_folder.FIRST_SEED)).with_ends()
    assert downloaded(page, button(page, "SVG")) == maze.to_bytes("svg")
    expect(button(page, "GIF")).to_have_count(0)
    page.get_by_role("link", name="Watch").click()
    expect(page.locator("#lesson li")).not_to_have_count(0)
    page.get_by_role("link", name="Play").click()
    pixels(page)
    play_with_arrows(page, maze.solve())
    assert "Solved" in page.locator("#game").text_content()


def test_files_are_the_commands(page, command):
    for recipe in RECIPES:
        query = dict(parse_qsl(recipe), seed="7")
        for format in "svg", "json":
            query = {k: v for k, v in query.items() if format == "svg" or k not in STYLES}
            _, made, _ = command(f"generate --solution --format {format}", *options(query))
            found = send(page, f"maze.{format}", query | {"solution": "1"})
            assert found.data.decode() == made, recipe


def test_a_users_picture_has_the_servers_walls(page):
    picture = Image.new("RGBA", (120, 100), "white")
    ImageDraw.Draw(picture).ellipse((5, 5, 115, 95), "gold", "black", 3)
    ImageDraw.Draw(picture).ellipse((35, 30, 50, 45), "black")
    found = page.evaluate(
        f"""async (pixels) => (await ({BACKEND}).send(
          "outline", {{ width: "120" }}, {{ body: new Uint8Array(pixels) }})).json()""",
        list(picture.tobytes()),
    )
    own = json.loads(api.answer("outline", {"width": "120"}, picture.tobytes()).data)
    query = {"seed": "3", "size": "14"}
    wanted = api.answer("maze.{format}", query | own, format="svg")
    assert send(page, "maze.svg", query | found).data == wanted.data


def test_only_the_formats_that_are_not_offered_are_refused(page):
    statuses = {
        name: send(page, f"maze.{name}", {"size": 3}).status
        for name, kind in FORMATS.items()
        if kind.single
    }
    assert statuses == {name: 400 if name in MISSING_FORMATS else 200 for name in statuses}


def test_the_other_sections_get_the_servers_answers(page):
    for path, query, body in (
        ("film", {"seed": "3", "size": "5", "film": "astar"}, ""),
        ("stream", {}, '{"seed": 3, "rows": 4, "walls": true}'),
        ("world", {"seed": "3", "at": f"{10**30},{2**31}", "size": "8"}, ""),
        ("solve", {}, TEXT_MAZE),
    ):
        assert send(page, path, query, body).data == api.answer(path, query, body.encode()).data


def test_the_browser_paints_pngs(page):
    for path, query, body in (
        ("maze.png", {"seed": "3", "grid": "hex", "size": "6", "solution": "1"}, ""),
        ("solve.png", {}, TEXT_MAZE),
    ):
        found = send(page, path, query, body)
        wanted = api.answer(
            path.replace("maze.png", "maze.{format}"), query, body.encode(), format="png"
        )
        assert found.headers["content-disposition"] == wanted.headers["Content-Disposition"]
        one, other = (
            np.asarray(Image.open(io.BytesIO(each.data), formats=["PNG"]).convert("RGB"), int)
            for each in (found, wanted)
        )
        assert abs(one - other).mean() < 3


def test_refusals_have_the_servers_statuses(page):
    for status, words, *request in (
        (400, "unknown algorithm", "board", {"algorithm": "best"}),
        (413, "at most 100,000 here", "board", {"size": "400x400"}),
        (422, "no path", "solve", {}, "#####\n#S#E#\n#####"),
        (400, "use the mizmaze command", "reading", {}, "GIF89a"),
    ):
        found = send(page, *request)
        assert (found.status, words in json.loads(found.data)["detail"]) == (status, True)


def test_a_book_has_its_theme_cover_and_preview_without_pillow(page, site):
    assert not list(site.glob("python/[pP]illow*"))
    query = {"theme": "animals", "count": 1, "hardest": 1, "easiest": 1, "seed": 1, "title": "Zoo"}
    for path in "book.pdf", "cover.pdf":
        found = send(page, path, query)
        assert "Zoo" in pypdf.PdfReader(io.BytesIO(found.data)).pages[0].extract_text()
    query = {"theme": "sea", "ages": "6-8", "language": "es", "count": 8, "seed": 1}
    drawings = json.loads(send(page, "book/preview", query).data)
    assert ["<svg" in each for each in drawings] == [True] * 5


def test_canceling_stops_long_work_and_drops_what_waits(page):
    """Were either book made to its end, the last request would time out."""
    page.evaluate(f"""async () => {{
      const {{ send }} = {BACKEND}, stop = new AbortController();
      const book = () => send("book.pdf", {{ count: "200", seed: "1" }}, {{ signal: stop.signal }});
      window.books = Promise.allSettled([book(), book()]);
      window.cancel = () => stop.abort("enough");
    }}""")
    until(page, "work.at(-1).task === 'making puzzles'")
    outcomes = page.evaluate("() => (cancel(), books)")
    assert [each["reason"] for each in outcomes] == ["enough"] * 2
    assert page.evaluate("work.at(-1).total") == 0
    assert send(page, "board", {"seed": 3}).status == 200
    assert page.evaluate("work.at(-2).task") == "starting the maze maker"


def test_the_site_says_when_it_works_offline(visit, host):
    page = visit()
    expect(page.get_by_text("Ready to use offline")).to_be_visible()
    host.fails = lambda path: True
    page.goto(host.address.removesuffix("/"))
    assert send(page, "maze.html", {"size": 3}).status == 200


def test_another_browser_makes_prints_and_plays(driver, host):
    def shown(selector):
        def found(_):
            return [x for x in driver.find_elements("css selector", selector) if x.is_displayed()]

        return WebDriverWait(driver, 180).until(found)[0]

    maze = mizmaze.generate(5, 4, seed=2).with_ends()
    driver.get(f"{host.address}#make?size=5x4&seed=2&ends=1")
    shown("#studio[aria-busy=false] canvas")
    driver.execute_script("window.print = () => (window.printed = true)")
    shown("#print").click()
    WebDriverWait(driver, 180).until(lambda _: driver.execute_script("return window.printed"))
    assert driver.execute_script("return document.querySelector('.printed img').naturalWidth") > 500
    shown("nav a[href*='#play']").click()
    shown("#studio[aria-busy=false] #game")
    moves = (ARROWS[tuple(move)] for move in np.diff(np.array(maze.solve()), axis=0).tolist())
    keys = (getattr(Keys, move.removeprefix("Arrow").upper()) for move in moves)
    ActionChains(driver).send_keys(*keys).perform()
    assert "Solved" in shown("#game").get_attribute("textContent")


def test_a_new_version_is_taken_up_and_works_offline(
    page, host, site, downloads, command, monkeypatch
):
    until(page, "navigator.serviceWorker.controller")
    before = page.evaluate("caches.keys()")
    monkeypatch.setattr(site_folder, "FIRST_SEED", "5")
    assert command(f"site {site} --downloads {downloads}")[0] == 0
    host.asked.clear()
    page.reload()
    assert page.evaluate(f"async () => ({BACKEND}).firstSeed") == "5"
    until(page, "(await navigator.serviceWorker.getRegistration()).waiting")
    assert [path for path in host.asked if "/python/" in path] == []

    host.fails = lambda path: True
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto("about:blank")
    page.goto(host.address)
    assert page.evaluate(f"async () => ({BACKEND}).firstSeed") == "5"
    assert send(page, "maze.pdf", {"text": "Ada", "difficulty": 2}).data.startswith(b"%PDF")
    assert len(set(page.evaluate("caches.keys()")) - set(before)) == 1


def test_every_module_and_data_file_is_shipped(site):
    (part,) = site.glob("python/mizmaze-*")
    shipped = members(gzip.decompress(part.read_bytes()))
    package = Path(mizmaze.__file__).parent
    for path in *package.rglob("*.py"), *package.rglob("*.toml"):
        name = path.relative_to(package.parent).as_posix()
        assert name in shipped or f"{name}c" in shipped
    assert "mizmaze/web/api/mazes.pyc" in shipped


def test_licenses_go_with_it(site):
    text = (site / "licenses.txt").read_text("utf-8")
    for words in "MIT License", "Mozilla Public", "NumPy Developers", "GNU LESSER", "OPEN FONT":
        assert words in text


@pytest.mark.parametrize("is_site", [False, True])
def test_a_folder_with_other_files_is_left_alone(command, site, tmp_path, is_site):
    (folder := tmp_path / "public").mkdir()
    if is_site:
        shutil.copy(site / "mizmaze-site.txt", folder)
    (own := folder / ("notes.txt" if is_site else "index.html")).write_text("mine")
    status, _, message = command("site public")
    assert (status, own.read_text()) == (2, "mine")
    assert f"holds {own.name}" in message


def test_a_file_that_is_not_the_pinned_one_is_refused(command, site, downloads, tmp_path):
    shutil.copytree(downloads, tmp_path / "kept")
    with open(tmp_path / "kept" / PYODIDE.file, "ab") as file:
        file.write(b"\0")
    status, _, message = command("site public --downloads kept")
    assert (status, [each.name for each in tmp_path.iterdir()]) == (2, ["kept"])
    assert "not the file that was pinned" in message
