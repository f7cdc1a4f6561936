import base64
import io
import json
import shlex
import socket
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pytest
from PIL import Image

import mizmaze
from mizmaze.book.recipe import BookRecipe
from mizmaze.cli import options_of
from mizmaze.cli.serve import greeting
from mizmaze.formats import FORMATS
from mizmaze.web.api import ENDPOINTS, books


def cells(answer):
    return np.frombuffer(base64.b64decode(answer.json()["cells"]), np.uint8)


@pytest.mark.parametrize("format", [name for name, kind in FORMATS.items() if kind.single])
@pytest.mark.sampled
def test_a_file_is_what_generate_writes(api, command, format):
    query = {"size": "4x3", "algorithm": "eller", "seed": 7}
    query |= {(view := "solution" if FORMATS[format].solved else "ends"): 1}
    sized = {"cell_size": 8} if format in ("png", "svg", "gif") else {}
    query |= sized
    answer = api.get(f"maze.{format}", params=query)
    command(
        f"generate --size 4x3 -a eller --seed 7 --{view} -o a.{format}",
        *["--cell-size=8"] * len(sized),
    )
    assert answer.content == Path(f"a.{format}").read_bytes()
    assert answer.headers["content-type"].startswith(FORMATS[format].media_type)


def test_a_new_seed_is_reported(api):
    first, second = api.get("maze.txt"), api.get("maze.txt")
    assert first.content != second.content
    assert api.get("maze.txt", params={"seed": first.headers["x-seed"]}).content == first.content


@pytest.mark.parametrize(
    "recipe",
    [
        {"text": "-it's $(a)", "seed": 10**40},
        {"shape": "star", "grid": "hex", "braid": 0.25, "seed": 0},
        {"shape": "heart", "grid": "polar", "seed": 1},
        {"algorithm": "eller", "join": 0, "rooms": 2, "difficulty": "easy", "seed": 1},
    ],
    ids=str,
)
def test_the_command_shown_makes_the_same_maze(api, command, recipe):
    _, *words = shlex.split(api.get("board", params=recipe).json()["command"])
    assert command("", *words, "--format", "json")[1] == api.get("maze.json", params=recipe).text


def test_measures_are_those_of_inspect(api):
    measured = mizmaze.generate(9, seed=2).with_ends((1, 1), (5, 5)).inspect()
    assert api.get("measures?size=9&seed=2&start=1,1&finish=5,5").json() == vars(measured)


@pytest.mark.parametrize(
    ("request_", "status", "cause"),
    [
        ("maze.svg?size=big", 400, "not a size"),
        ("maze.svg?seed=x", 400, "seed must be a whole number, not 'x'"),
        ("maze.svg?solution=maybe", 400, "true or false"),
        ("world", 400, "seed is needed"),
        ("maze.tiles.json?passage_tiles=64&wall_tiles=64", 413, "2,000,000"),
        ("maze.svg?braid=nan", 400, "from 0 to 1"),
        ("maze.svg?algorithm=eller&grid=hex", 400, "needs full rows"),
        ("maze.svg?start=99,0", 400, "outside the maze"),
        ("maze.svg?wall_color=%22%3E%3Cscript%3E", 400, "not a solid color"),
        ("maze.svg?mask=a.png", 400, "choose the picture again"),
        ("maze.svg?font=a.ttf", 400, "no parameter 'font'"),
        ("maze.svg?text=迷", 400, "write it in other characters"),
        ("book.pdf?count=12&kdp=1", 400, "ask for more puzzles"),
        ("maze.svg?text=A&font=a.ttf", 400, "no parameter 'font'"),
        ("book.pdf?font=a.ttf", 400, "no parameter 'font'"),
        ("book.pdf?answers_file=a.pdf", 400, "no parameter 'answers_file'"),
        ("maze.zarr", 400, "use the mizmaze command"),
        ("maze.exe", 400, "unknown format"),
        ("maze.svg?size=1000x1000", 413, "500,000"),
        ("maze.svg?size=999999999999&grid=polar", 413, "2,000"),
        ("maze.svg?size=300&difficulty=hard", 413, "with a difficulty"),
        ("maze.svg?text=" + "a" * 41, 413, "text's length"),
        ("maze.svg?rooms=501", 413, "rooms"),
        ("maze.png?cell_size=1000", 413, "pixels"),
        ("film?size=101x100&algorithm=binary-tree", 413, "too many to animate"),
        ("world?seed=1&size=513", 413, "512"),
        ("world?seed=1&algorithm=eller", 400, "needs full rows"),
        (f"world?seed=1&at=0,{10**100}", 413, "digits"),
        (f"world/way?seed=1&start=0,0&finish={10**30},0", 413, "500 regions"),
        ("book.pdf?count=201", 413, "200"),
        ("book.pdf?paper=40x40", 413, "inches"),
        ("book.pdf?title=%E6%97%A5", 400, "font has no"),
    ],
)
@pytest.mark.thorough
def test_a_refusal_gives_its_cause(api, request_, status, cause):
    answer = api.get(request_)
    assert answer.status_code == status
    assert cause in answer.json()["detail"]


def test_the_description_is_served_and_its_viewers_are_not(api, address):
    assert "/api/maze.{format}" in api.get(f"{address}openapi.json").json()["paths"]
    assert [api.get(address + name).status_code for name in ("docs", "redoc")] == [404, 404]


def test_a_body_past_the_limit_is_refused_before_it_is_sent(address, api):
    where = urlsplit(address)
    assert where.hostname == "127.0.0.1"
    with socket.create_connection((where.hostname, where.port), timeout=180) as line:
        line.sendall(b"POST /api/solve HTTP/1.1\r\nHost: x\r\nContent-Length: 30000001\r\n\r\n")
        assert line.recv(100).startswith(b"HTTP/1.1 413")
    assert api.post("solve", content=iter([b"###"])).status_code == 411


def test_a_stream_goes_on_from_its_state_and_closes_as_generate_would(api):
    first = api.post("stream", json={"width": 9, "seed": 7, "rows": 4})
    last = api.post("stream", json={"state": first.json()["state"], "rows": 2, "finish": True})
    maze = mizmaze.generate(9, 7, algorithm="eller", seed=7)
    assert np.array_equal(np.r_[cells(first), cells(last)], maze.grid.rows(maze.passages).ravel())


@pytest.mark.parametrize(
    ("body", "status"),
    [({"width": 501}, 413), ({"rows": 1001}, 413), ({"rows": -1}, 400), ({"state": {}}, 400)],
)
def test_a_bad_stream_is_refused(api, body, status):
    assert api.post("stream", json=body).status_code == status


def test_the_world_is_exact_far_away(api):
    x, world = 10**30 + 1, mizmaze.World(seed=7)
    window = world.window(x, -5, 6, 4)
    answer = api.get(f"world?seed=7&at={x},-5&size=6x4")
    assert np.array_equal(cells(answer), window.grid.rows(window.with_gaps()).ravel())
    way = api.get(f"world/way?seed=7&start={x},0&finish={x + 9},3").json()
    letters = {(0, -1): "N", (1, 0): "E", (0, 1): "S", (-1, 0): "W"}
    moves = np.diff(world.solve((x, 0), (x + 9, 3)).points, axis=0).tolist()
    assert way == {"steps": len(moves), "moves": "".join(letters[tuple(move)] for move in moves)}


def test_a_book_is_what_the_command_writes(api, command):
    answer = api.get("book.pdf", params={"count": 2, "hardest": 3, "seed": 1, "title": 'Zoë "1"'})
    command("book --count 2 --hardest 3 --seed 1 -o a.pdf --title", 'Zoë "1"')
    assert answer.content == Path("a.pdf").read_bytes()
    assert answer.headers["content-disposition"].startswith('attachment; filename="mazes-1-')


@pytest.mark.thorough
@pytest.mark.parametrize(("count", "made"), [(24, 24), (25, 25), (200, 29)])
def test_a_books_preview_makes_and_draws_only_what_it_needs(count, made):
    recipe, work = BookRecipe(count=count, hardest=4, seed=1), {}
    pages = books.preview(recipe, lambda task, done, _: work.update({task: done}))
    assert work == {"making puzzles": made, "drawing puzzles": 4, "drawing answers": 4}
    assert len(set(pages)) == 5


@pytest.mark.parametrize("format", ["png", "txt", "json"])
def test_an_upload_is_solved_as_the_command_solves_it(api, command, format):
    command(f"generate --size 8x6 --seed 3 --ends -o a.{format}")
    data = Path(f"a.{format}").read_bytes()
    _, printed, _ = command(f"solve a.{format} --json -o solved.png")
    assert api.post("solve", content=data).json() == json.loads(printed)
    assert api.post("solve.png", content=data).content == Path("solved.png").read_bytes()


def test_a_bad_upload_is_refused_with_the_cause(api):
    huge = io.BytesIO()
    Image.new("1", (8000, 8000)).save(huge, "PNG")
    for data, query, status, cause in (
        (b"", "", 400, "this file"),
        (b"\xff\xfe\x00junk", "", 400, "this file"),
        (huge.getvalue(), "", 413, "52,000,000"),
        (mizmaze.generate(4, seed=1).to_bytes("txt"), "", 400, "give start and finish"),
        (b"#####\n#S#E#\n#####\n", "", 422, "no path"),
        (b"#####\n#S E#\n#####\n", "?start=0,0&pixels=1", 400, "not come from a picture"),
    ):
        answer = api.post(f"solve{query}", content=data)
        assert (answer.status_code, cause in answer.json()["detail"]) == (status, True), answer.text


def test_serve_says_when_its_port_is_taken(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, message = command(f"serve --port {taken.getsockname()[1]}")
    assert status == 2
    assert "in use" in message and "--port" in message


@pytest.mark.parametrize(
    ("name", "query", "differences"),
    [
        (
            "generate",
            "maze.{format}",
            "answers_file count font label_font output format memory work_file",
        ),
        ("book", "book.pdf", "credit font output answers_file cover export exclude pages column"),
        ("stream", "stream", "height output rows state finish walls"),
    ],
)
def test_parameters_are_the_commands_options(name, query, differences):
    names = set(options_of(name))
    assert names ^ set(ENDPOINTS[query].options) == set(differences.split())


def test_a_game_map_takes_its_widths(api, command):
    line = "generate --size 3 --seed 1 --passage-tiles 3 --wall-tiles 2 --format tiles.json"
    answer = api.get("maze.tiles.json?size=3&seed=1&passage_tiles=3&wall_tiles=2")
    assert answer.text == command(line)[1]


def test_a_stream_takes_ellers_chances_and_a_state_takes_no_other_options(api):
    answer = api.post("stream", json={"seed": 7, "join": 0.9, "down": 0.1, "rows": 4})
    rows = mizmaze.stream(39, 7, join=0.9, down=0.1).take(4)
    assert np.array_equal(cells(answer), rows.ravel())
    mixed = api.post("stream", json={"state": answer.json()["state"], "seed": 8})
    assert "already holds 'seed'" in mixed.json()["detail"]
    for kind in "application/json", "application/x-www-form-urlencoded":
        broken = api.post("stream", content=b"{rows", headers={"Content-Type": kind})
        assert "must be a JSON object" in broken.json()["detail"]


@pytest.mark.parametrize("options", ["method=backtracker", "no_path=1"])
def test_an_upload_takes_the_options_of_solve(api, command, options):
    command("generate --size 9 --seed 3 --braid 1 -o a.txt")
    words = options.replace("=1", "").replace("_", "-")
    answer = api.post(f"solve?ends=1&{options}", content=Path("a.txt").read_bytes())
    assert answer.json() == json.loads(command(f"solve a.txt --json --ends --{words}")[1])


def test_serve_prints_an_address_that_a_browser_opens():
    assert greeting("::1", 80) == "mizmaze is at http://[::1]:80/ (Ctrl-C stops it)"
    here, others = greeting("0.0.0.0", 80).splitlines()
    assert "http://127.0.0.1:80/" in here and "Other machines" in others


def test_a_parameter_given_twice_is_refused_unless_it_takes_several(api):
    assert api.get("maze.txt?size=3&size=4").json()["detail"].startswith("size is given twice")
    maze = api.get("maze.json?size=5&start=0,0&finish=4,4&finish=4,0").json()
    assert maze["finishes"] == [[4, 4], [4, 0]]
