"""The command, the API and the library take the same options, and refuse the same things."""

import dataclasses
import importlib
import inspect
import re
import subprocess
import sys
from collections import ChainMap
from functools import partial
from pathlib import Path

import numpy as np
import pytest
import reference

import mizmaze
from mizmaze import InputError, Style
from mizmaze.book.recipe import BookRecipe
from mizmaze.cli import options_of
from mizmaze.formats import FORMATS
from mizmaze.runtime.options import REQUIRED, declared
from mizmaze.runtime.worker import Worker
from mizmaze.web import api

STYLE = set(declared(Style))
VIEW = {"ends", "start", "finish", "solution"}  # The library has methods for these.


@pytest.mark.parametrize(
    ("name", "functions", "elsewhere"),
    [
        (
            "generate",
            [mizmaze.generate, mizmaze.generate_many],
            {"size", "output", "format", "memory", "work_file", "keep_walls"}
            | {"answers_file", "plain"}
            | VIEW
            | STYLE,
        ),
        ("solve", [mizmaze.solve_file], {"json", "no_path", "output", "format", "compare"} | STYLE),
        ("inspect", [mizmaze.inspect_file], {"json"}),
        ("render", [mizmaze.render_file], {"output", "format"} | STYLE),
        ("stream", [mizmaze.stream], {"width", "height", "output"}),
        ("book", [mizmaze.make_book], {"output"}),
        ("dataset", [mizmaze.make_dataset], {"size", "output"}),
        ("score", [mizmaze.score], {"json"}),
    ],
)
def test_the_librarys_signatures_match_the_declarations(name, functions, elsewhere):
    own = {"width", "height", "progress", "tell", "style", "options", *["file"] * (name == "book")}
    taken = ChainMap(*(inspect.signature(each).parameters for each in functions))
    defaults = {key: each.default for key, each in taken.items() if key not in own | elsewhere}
    options = options_of(name)
    usual = {key: options[key].default for key in options.keys() - elsewhere}
    # So that a book's list can supply what is not given.
    assert defaults == usual | dict.fromkeys(declared(BookRecipe) if name == "book" else ())
    assert all(each.annotation is not REQUIRED for each in taken.values())


def test_the_library_makes_a_batch_as_the_command_does(command):
    assert command("generate --size 2 --count 4 --seed 1 -a wilson -o {n}.json")[0] == 0
    mazes = list(mizmaze.generate_many(2, count=4, seed=1, algorithm="wilson"))
    assert mazes == [mizmaze.load(f"{n}.json") for n in range(1, 5)]
    assert mazes[3] == mizmaze.generate(2, seed=mazes[3].seed, algorithm="wilson")
    with pytest.raises(InputError, match="only 4 different"):
        list(mizmaze.generate_many(2))


def three_ways(command, format, name, value):
    """Each front end's message, or None where it accepts."""

    def refusal(attempt):
        try:
            attempt()
        except InputError as error:
            return str(error)

    flag = f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")
    status, _, said = command(f"generate --size 3 -o a.{format}", flag)
    query = {"size": "3", "seed": "1", name: str(value)}

    def library():
        style, choices = ({name: value}, {}) if name in STYLE else ({}, {name: value})
        mizmaze.generate(3, **{"seed": 1} | choices).to_bytes(format, **style)

    return (
        said.removeprefix("error: ").strip() if status else None,
        refusal(lambda: api.answer("maze.{format}", query, format=format)),
        refusal(library),
    )


VALUES = {"heatmap": True, "paper": "a5", "width_mm": 50.0, "wall_width": 2, "wall_mm": 1.0}
VALUES |= {"look": "tubes", "start_picture": "dog", "finish_picture": "bone", "dpi": 72}
VALUES |= {"kerf_mm": 0.3}


@pytest.mark.parametrize("format", [name for name, kind in FORMATS.items() if kind.single])
@pytest.mark.sampled
def test_a_style_option_changes_the_file_or_is_refused_by_all(command, format):
    maze = mizmaze.generate(3, seed=1).with_solution()
    usual = maze.to_bytes(format)
    not_in_this_maze = {"outline", "label_font", "floor_label", "floor_pages", "language"}
    for name in STYLE - not_in_this_maze:
        value = VALUES.get(
            name, "pink" if name.endswith(("color", "ground", "label", "title")) else 9
        )
        changes = maze.to_bytes(format, Style(**{name: value})) != usual
        if changes or (format, name) == ("pdf", "cell_size"):  # The unit of its walls and margin.
            given = {name: value} | ({} if changes else {"margin": 2})
            query = {"size": "2", "solution": FORMATS[format].solved} | given
            assert api.answer("maze.{format}", query, format=format)
            assert maze.to_bytes(format, **given)
        else:
            said, answered, raised = three_ways(command, format, name, value)
            assert said.startswith(f"--{name.replace('_', '-')} is only for")
            assert answered == raised == said.replace(said.split()[0], name)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("cell_size", 1),
        ("wall_color", "blurple"),
        ("width_mm", 0.1),
        ("rooms", -1),
        ("braid", 2.0),
        ("algorithm", "elller"),
        ("join", 0.5),
        ("seed", -1),
        ("text", " "),
    ],
)
def test_an_error_names_the_option_as_its_caller_spells_it(command, name, value):
    said, answered, raised = three_ways(command, "svg", name, value)
    flag = f"--{name.replace('_', '-')}"
    assert flag in said
    assert answered == raised == said.replace(flag, name)


def test_missing_ends_are_asked_for_in_the_callers_terms(command):
    (maze := mizmaze.generate(3, seed=1)).save("a.txt")
    assert "--start and --finish as x,y in cells, or --ends" in command("solve a.txt")[2]
    with pytest.raises(InputError, match="give start and finish as x,y in cells, or ends=true"):
        api.answer("solve", {}, maze.to_bytes("txt"))
    with pytest.raises(InputError, match=r"give start and finish as x,y in cells, or with_ends"):
        mizmaze.load("a.txt").solve()
    with pytest.raises(InputError, match="in cells, or ends=True"):
        mizmaze.solve_file("a.txt")


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("recursive-backtracker", "backtracker"),
        ("dfs", "backtracker"),
        ("ellers", "eller"),
        ("Wilson's", "wilson"),
        ("hunt_and_kill", "hunt-and-kill"),
    ],
)
def test_textbook_names(command, name, meant):
    maze = mizmaze.generate(5, seed=1, algorithm=meant)
    assert mizmaze.generate(5, seed=1, algorithm=name) == maze
    assert command("generate --size 5 --seed 1 -a", name)[1].encode() == maze.to_bytes("txt")
    assert mizmaze.make_dataset(1, 3, algorithm=name)["recipe"].item().count(f'["{meant}"]') == 1


def test_textbook_names_of_solvers():
    maze = mizmaze.generate(9, seed=1, braid=1)
    assert maze.solve(method="bfs") == maze.solve() != maze.solve(method="dfs")
    assert maze.solve(method="dfs") == maze.solve(method="backtracker")


def test_the_library_works_on_disk_as_the_command_does(tmp_path, monkeypatch):
    maze, path = mizmaze.generate(30, 20, seed=1), tmp_path / "a.zarr"
    maze.save(path)

    def refuse(*args, **keywords):
        raise mizmaze.TooLargeError("it is too large; allow more")

    monkeypatch.setattr("mizmaze.readers.read_file", refuse)
    assert mizmaze.inspect_file(path).dead_ends == maze.inspect().dead_ends
    assert list(mizmaze.solve_file(path)) == maze.solve()
    in_tiles = mizmaze.solve_file(path, (1, 1), (9, 39), unit="tile")
    assert list(in_tiles) == maze.solve((1, 1), (9, 39), unit="tile")
    assert np.array_equal(in_tiles, list(in_tiles))
    assert in_tiles.steps == len(list(in_tiles)) - 1
    assert (mizmaze.crop_file(path, 3, 2, 4, 4).to_array() == maze.to_array()[4:13, 6:15]).all()
    mizmaze.render_file(path, tmp_path / "a.png", cell_size=6)
    assert (tmp_path / "a.png").read_bytes() == maze.to_bytes("png", cell_size=6)
    with pytest.raises(mizmaze.WriteError, match="being read"):
        mizmaze.render_file(path, path, size=(2, 2))


@pytest.mark.parametrize("size", [(600, 3), (512, 2)])
def test_the_library_resumes_a_world(tmp_path, size):
    mizmaze.World(4, "prim", size=size).save(path := tmp_path / "w.zarr")
    whole = mizmaze.load(path)
    (path / "c/0/1").unlink()
    assert mizmaze.World.resume(path).seed == 4
    assert mizmaze.load(path) == whole


@pytest.mark.parametrize("page", reference.PAGES)
def test_the_reference_is_up_to_date(page):
    assert (reference.DOCS / page).read_text("utf-8") == reference.PAGES[page]()


def test_every_public_function_documents_its_arguments_and_result():
    for name, thing in reference.public():
        if not inspect.isclass(thing):
            doc = inspect.getdoc(thing)
            listed = " ".join(re.findall(r"(?m)^    ([\w, ]+): ", doc)).replace(",", "").split()
            assert {each.name for each in reference.parameters(thing)} <= set(listed), name
            returns = inspect.signature(thing).return_annotation is not None
            assert ("Returns:" in doc) == returns, name


@pytest.mark.parametrize("format", ["png", "txt"])
def test_whatever_writes_a_file_takes_a_style_as_a_maze_does(tmp_path, format):
    maze, world = mizmaze.generate(6, 4, seed=1), mizmaze.World(1, size=(6, 4))
    maze.save(saved := tmp_path / "a.json")
    path = tmp_path / f"b.{format}"
    style = Style(cell_size=7, wall_color="navy", paper="a5", heatmap=format == "txt")
    options = {"cell_size": 9} if format == "png" else {}
    for write, shown in [
        (partial(mizmaze.render_file, saved, path), maze),
        (partial(mizmaze.solve_file, saved, output=path), maze.with_solution()),
        (partial(mizmaze.generate_file, path, 6, 4, seed=1), maze),
        (partial(world.save, path), world.window(0, 0, 6, 4)),
    ]:
        write(style=style, **options)
        assert path.read_bytes() == shown.to_bytes(format, style, **options)
        with pytest.raises(InputError, match="paper is only for"):
            write(paper="a5")


def test_the_library_draws_over_a_picture_as_the_command_does(command):
    mizmaze.generate(6, 4, seed=1).with_ends().save("a.png", wall_color="navy")
    assert command("solve a.png --solution-color orange -o b.png")[0] == 0
    mizmaze.solve_file("a.png", output="c.png", style=Style(solution_color="orange", cell_size=5))
    assert Path("c.png").read_bytes() == Path("b.png").read_bytes()
    with pytest.raises(InputError, match="cell_size cannot change a picture"):
        mizmaze.solve_file("a.png", output="c.png", cell_size=5)
    with pytest.raises(InputError, match="solution_color is only for"):
        mizmaze.solve_file("a.png", solution_color="orange")
    with pytest.raises(mizmaze.WriteError, match="being read"):
        mizmaze.solve_file("a.png", output="a.png")


@pytest.mark.parametrize("x", [0, 10**30])
def test_an_answer_is_an_array_of_its_positions(x):
    route = mizmaze.World(1).solve((x, 0), (x + 3, 2))
    assert np.array(mizmaze.Answer.of(route)).tolist() == list(map(list, route))
    with pytest.raises(mizmaze.TooLargeError, match="iterate"):
        np.array(dataclasses.replace(mizmaze.Answer.of(route), steps=10**15))


def test_the_reference_lists_what_a_result_holds():
    sections = dict(re.findall(r"(?ms)^## [\w.]+\.(\w+)$(.*?)(?=^## |\Z)", reference.library()))
    listed = (
        "Answer.steps Limits.pixels Maze.seed Maze.start Measures.loops Route.steps Solved.path"
    )
    for name, attribute in (each.split(".") for each in listed.split()):
        assert f"| `{attribute}` |" in sections[name]


def test_a_switch_that_is_on_by_default_says_so(command):
    about = "Put the answers in."
    assert f"--no-answers {about} [default: on]" in " ".join(command("book --help")[1].split())
    assert f"| `--answers`, `--no-answers` | {about} Default: `on`. |" in reference.commands()


@pytest.mark.parametrize("name", ["a.json", "a.zarr"])
@pytest.mark.parametrize("window", [(1.0, 0, 2, 2), (0, "1", 2, 2), (0, 0, 2.0, 2)])
def test_a_window_is_in_whole_numbers(tmp_path, name, window):
    mizmaze.generate(4, seed=1).save(tmp_path / name)
    with pytest.raises(InputError, match="must be a whole number"):
        mizmaze.crop_file(tmp_path / name, *window)


def test_advice_on_pixels_suits_the_caller(command):
    command("generate --size 6x4 --seed 1 --ends -o a.json -o a.png")
    assert command("solve a.json --unit pixel")[2].endswith("solve the picture itself\n")
    with pytest.raises(InputError, match="picture itself, with mizmaze"):
        mizmaze.load("a.png").solve(unit="pixel")
    assert "add --unit pixel" in command("solve a.png --start 80,30")[2]
    for line in "a.json --start 80,30", "a.png --start 8000,30", "a.png --start 80,30 --unit cell":
        assert re.search("outside the maze(?!.*pixel)", command(f"solve {line}")[2])
    with pytest.raises(InputError, match=r"outside the maze(?!.*pixel)"):
        api.answer("reading", {"start": "80,30"}, Path("a.png").read_bytes())


@pytest.mark.parametrize("name", ["a.png", "a.json"])
def test_a_request_styles_a_solution_as_the_command_does(command, name):
    command(f"generate --size 6x4 --seed 1 --ends -o {name}")
    command(f"solve {name} --solution-color orange -o b.png")
    ask = partial(api.answer, "solve.png", data=Path(name).read_bytes())
    assert ask({"solution_color": "orange"})[0] == Path("b.png").read_bytes() != ask({})[0]
    with pytest.raises(InputError, match=r"paper (is only for|cannot change)"):
        ask({"paper": "a5"})


WITHOUT = """
import sys
sys.modules.update(dict.fromkeys(["PIL", "zarr", "fastapi", "mizmaze.formats.svg"]))
from mizmaze.book.recipe import BookRecipe
from mizmaze.cli import run
for line in sys.argv[1:]:
    print(run(line.split()))
"""


def test_a_missing_package_is_named_in_one_line(tmp_path):
    lines = "generate --ends -o a.png", "generate -o a.zarr", "serve --port 0", "generate -o a.svg"
    done = subprocess.run(
        [sys.executable, "-c", WITHOUT, *lines], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout.split() == ["2", "2", "2", "70"]  # A module of its own is its own fault.
    assert [line for line in done.stderr.splitlines() if not line.startswith("seed")][:3] == [
        f"error: this needs the package {name}; pip install {name}"
        for name in ("pillow", "zarr", "fastapi")
    ]
    assert not list(tmp_path.iterdir())


def test_the_servers_worker_names_a_missing_package_too():
    worker = Worker()
    try:
        with pytest.raises(mizmaze.MazeError, match="pip install not-installed"):
            worker.call(importlib.import_module, "not_installed")
    finally:
        worker.stop()
