"""What is asked for is delivered, or refused with advice that works."""

import json
import random
import re
import shlex
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

import mizmaze
from mizmaze import InputError, Style, generate
from mizmaze.cli import flag, options_of
from mizmaze.formats import FORMATS
from mizmaze.runtime.fonts import font_bytes
from mizmaze.web import api

PICTURES = "png", "svg", "pdf", "gif", "box"

# For each option of generate: a value that is not its default, and what it needs beside it.
SAMPLES = {
    "size": "9x8",
    "algorithm": "prim",
    "seed": "5",
    "grid": "hex",
    "shape": "heart",
    "text": "I",
    "font": ("font.ttf", "--text I"),
    "mask": "mask.png",
    "silhouette": (None, "--shape cat-face"),
    "around": (None, "--shape cat-face"),
    "weave": "1",
    "floors": "2",
    "wrap": "x",
    "braid": "1",
    "rooms": "1",
    "dungeon": None,
    "room_size": ("2-3", "--dungeon"),
    "sparse": "0.5",
    "keys": "2",
    "difficulty": "easy",
    "trail": "1-3",
    "reveal": ("heart", "--size 24"),
    "reveal_text": ("I", "--size 24"),
    "join": ("0.1", "--algorithm eller"),
    "down": ("0.9", "--algorithm eller"),
    "pick": ("random", "--algorithm growing-tree"),
    "ends": None,
    "start": "0,3",
    "finish": "0,3",
    "solution": None,
    "plain": (None, "--difficulty easy"),
    "keep_walls": (None, "--difficulty easy --start 3,3"),
    "answers_file": "answer.svg",
    "count": "2",
    "output": "other.svg",
    "format": "svg",
    "cell_size": "13",
    "wall_width": "3",
    "margin": "3",
    "wall_color": "navy",
    "background": "ivory",
    "solution_color": ("pink", "--solution"),
    "start_color": ("pink", "--ends"),
    "finish_color": ("pink", "--ends"),
    "heatmap": None,
    "paper": "a5",
    "width_mm": "150",
    "passage_tiles": "2",
    "wall_tiles": "2",
    "look": "tubes",
    "outline": ("cells", "--shape heart"),
    "start_picture": "dog",
    "finish_picture": "bone",
    "wall_mm": "1.1",
    "dpi": "72",
    "title": "Go",
    "start_label": ("In", "--ends"),
    "finish_label": ("Out", "--ends"),
    "answer_label": ("Key", "--solution"),
    "language": ("de", "--floors 2"),
    "floor_label": ("Deck", "--floors 2"),
    "floor_pages": (None, "--floors 2"),
    "label_font": ("font.ttf", "--trail 1-3"),
    "height_mm": "9",
    "base_mm": "3",
    "kerf_mm": "0.4",
    "ball_mm": "11",
}
RESOURCES = {"memory", "work_file"}  # They must not change the result; see tests/large.


@pytest.fixture
def made(command):
    """Run generate with these options. Returns its messages if it refuses, or else its files."""
    Path("font.ttf").write_bytes(font_bytes(None, bold=False))
    ImageDraw.Draw(mask := Image.new("L", (99, 99), 255)).ellipse((9, 9, 90, 90), 0)
    mask.save("mask.png")
    inputs = set(Path().iterdir())

    def run(format, options):
        words = [word for name, value in options.items() for word in (name, value) if word]
        name = "a{n}" if "--count" in options else "a1"
        status, out, said = command(f"generate -o {name}.{format}", *words)
        files = {path: path.read_bytes() for path in set(Path().iterdir()) - inputs}
        for path in files:
            path.unlink()
        assert status in (0, 2), said
        assert not (status and files)
        return said if status else (out, files)

    return run


def as_options(line):
    return dict(re.findall(r"(--[\w-]+)(?: ([^-]\S*))?", line))


@pytest.mark.parametrize("name", sorted(options_of("generate").keys() - RESOURCES - {"edition"}))
@pytest.mark.sampled
def test_an_option_changes_the_result_or_is_refused_with_advice_that_works(made, name):
    value, needs = SAMPLES[name] if isinstance(SAMPLES[name], tuple) else (SAMPLES[name], "")
    rng = random.Random(name)
    base = {"--size": "16", "--seed": str(rng.randrange(99, 999))} | as_options(needs)
    if name == "text" or "--text" in base:
        del base["--size"]
    asked = base | {flag(name): value}
    plain = ["svg"] if name == "plain" else ["json", "svg", "pdf", "txt", "dxf", "tiles.json"]
    formats, delivered = rng.sample(plain, min(len(plain), 2)), False
    for format in formats:
        if not isinstance(result := made(format, asked), str):
            assert result != made(format, base), format
            delivered = True
        elif not delivered:
            advised = re.search(r"(?:only for|choose from|such as maze\.) ?([\w.]+)", result)
            if needed := re.search(r"or add --([\w-]+)", result):
                more = {f"--{needed[1]}": SAMPLES[needed[1].replace("-", "_")]}
                assert made(format, asked | more) != made(format, base | more)
                return
            assert advised and advised[1] in FORMATS and len(formats) < 6, result
            formats.append(advised[1])
    assert delivered


@pytest.mark.parametrize("name", [name for name in SAMPLES if isinstance(SAMPLES[name], tuple)])
def test_an_option_without_what_it_needs_is_not_ignored(made, name):
    base = {"--size": "24", "--seed": "1"}
    result = made("pdf", base | {flag(name): SAMPLES[name][0]})
    if name in ("plain", "keep_walls", "outline"):  # They ask for what is so already.
        assert result == made("pdf", base)
    elif not isinstance(result, str):
        assert result != made("pdf", base)
    else:
        assert re.search(r"(add|give) --[\w-]+|an option of", result)


def test_an_option_at_its_default_still_counts_as_given(command):
    assert "--paper is only for pdf" in command("generate --paper a4 -o a.png")[2]
    with pytest.raises(InputError, match="look is only for"):
        generate(3).to_bytes("txt", look="lines")
    dark = Style(background="black", wall_color=Style().wall_color)
    assert dark.wall_color == Style().wall_color != Style(background="black").wall_color
    assert dark.replace(title="A").given.keys() == {"background", "wall_color", "title"}


def test_an_option_given_twice_is_refused_unless_it_takes_several(command):
    assert command("generate --size 3 --size 4")[::2] == (
        2,
        "error: --size is given twice; give it once\n",
    )
    assert command("generate --size 3 --size 3")[0] == 0


def test_of_several_finishes_the_nearest_counts(command):
    maze = generate(9, seed=4)
    maze.save("a.json")
    near, far = sorted([(8, 8), (4, 0)], key=lambda finish: maze.solve((0, 0), finish).steps)
    for one, other in (near, far), (far, near):
        ends = "--start 0,0 --finish {},{} --finish {},{}".format(*one, *other)
        assert json.loads(command(f"solve a.json {ends} --json -o b.json")[1])["finish"] == [*near]
        command(f"generate --size 9 --seed 4 {ends} --solution -o c.json")
        for shown in map(mizmaze.load, ["b.json", "c.json"]):
            assert (shown.finishes, shown.solution) == ((one, other), maze.solve((0, 0), near))
        assert maze.solve((0, 0), [one, other])[-1] == near
        assert mizmaze.solve_file("a.json", (0, 0), [one, other]).finish == near
        assert "only one finish" in command(f"generate --difficulty 5 {ends}")[2]
        assert "only one finish" in command(f"world {ends}")[2]
    assert maze.solve((1, 1), [(17, 17), (3, 1)], unit="tile")[-1] == (3, 1)


def test_several_methods_are_compared(command):
    generate(6, seed=1).save("a.json")
    trials = json.loads(command("solve a.json --compare --method astar --method dfs --json")[1])
    assert [trial["method"] for trial in trials] == ["astar", "backtracker"]
    assert "add --compare" in command("solve a.json --method astar --method dfs")[2]


def true_labels(maze):
    labels = dict(maze.labels)
    return [labels[position] for position in maze.solve() if position in labels]


@pytest.mark.parametrize(
    ("trail", "labels"),
    [
        ("5 10 15 20", "5 10 15 20"),
        ("5; 10;15", "5 10 15"),
        ("5-10-15", "5 10 15"),
        ("1/2 1/3", "1/2 1/3"),
        ("8-12", "8 9 10 11 12"),
        ("3 to 1", "3 2 1"),
        ("-1..1", "-1 0 1"),
        ("A–D", "A B C D"),
        ("a b c", "a b c"),
        ("Mia is 6", "M i a i s 6"),
        ("2, 4, ..., 10", "2 4 6 8 10"),
        ("T-REX", "T - R E X"),
        ("2024", "2 0 2 4"),
        ("3-1,4-2", "3-1 4-2"),
    ],
)
def test_a_trail_is_read_as_it_was_meant(trail, labels):
    assert true_labels(generate(trail=trail, seed=1)) == labels.split()


def test_a_range_that_is_too_long_is_refused():
    with pytest.raises(InputError, match="200 labels"):
        generate(trail="1-999999999999")


@pytest.mark.parametrize("trail", ["1,000 2,000", "2,4,...,9", "a,b,..."])
def test_a_list_that_is_unclear_is_refused(trail):
    with pytest.raises(InputError, match="is not one label"):
        generate(trail=trail)


def test_every_finish_is_named_and_every_method_goes_to_the_nearest():
    maze = generate(10, seed=1).with_ends((0, 0), [(9, 0), (9, 9)])
    assert maze.solve(method="backtracker") == maze.solve(method="tremaux") == maze.solve()
    assert maze.to_bytes("svg", finish_picture="bone").count(b'class="picture"') == 2


def test_a_trail_is_laid_again_for_other_ends(command):
    command("generate --size 10 --trail CAT --seed 1 -o c.json")
    assert command("render c.json --start 0,0 --finish 9,9 -o moved.json -o moved.svg")[0] == 0
    moved = mizmaze.load("moved.json")
    assert true_labels(moved) == [*"CAT"]
    assert {*"CAT"} <= set(re.findall(r">(\w)</text>", Path("moved.svg").read_text()))
    own = mizmaze.load("c.json")
    assert moved.without_ends().to_bytes("svg") == own.to_bytes("svg")
    with pytest.raises(InputError, match="ends farther apart"):
        own.with_ends((0, 0), own.neighbors((0, 0))[0]).to_bytes("json")


@pytest.mark.parametrize("format", [*PICTURES, "json", "html", "txt"])
def test_a_hidden_picture_refuses_other_ends(format):
    maze = generate(24, reveal="heart", seed=1)
    with pytest.raises(InputError, match="fills this maze's hidden picture"):
        maze.with_ends((3, 3), (9, 9)).to_bytes(format)


@pytest.mark.parametrize(
    ("format", "style"), [("pdf", {}), ("png", {"cell_size": 20}), ("svg", {"width_mm": 200})]
)
def test_labels_that_cannot_be_read_are_refused(format, style):
    days = {"trail": "Monday,Tuesday,Wednesday", "seed": 1}
    with pytest.raises(InputError, match="too small to read"):
        generate(difficulty="hard", **days).to_bytes(format, **style)
    assert generate(difficulty=3, **days).to_bytes(format)


def test_a_picture_grows_until_its_labels_can_be_read():
    svg = generate(difficulty="hard", trail="Monday,Wednesday", seed=1).to_bytes("svg").decode()
    assert min(map(float, re.findall(r'font-size="([\d.]+)"', svg))) > 16


@pytest.mark.parametrize("format", PICTURES)
def test_a_puzzle_shows_its_ends_unless_it_is_plain(format):
    for puzzle in generate(4, difficulty=1, seed=1), generate(4, difficulty=1, algorithm="prim"):
        ended, plain = puzzle.with_ends().to_bytes(format), puzzle.plain().to_bytes(format)
        assert puzzle.to_bytes(format) == ended != plain
        assert mizmaze.loads(puzzle.to_bytes("json")).to_bytes(format) == ended
        assert mizmaze.loads(puzzle.plain().to_bytes("json")).to_bytes(format) == plain
        assert puzzle.plain().with_ends().to_bytes(format) == ended
    other = generate(4, seed=1)
    assert other.to_bytes(format) == other.plain().to_bytes(format)


def test_every_front_end_can_keep_a_puzzle_plain(command):
    plain = generate(difficulty=1, seed=1).plain().to_bytes("svg")
    assert command("generate --difficulty 1 --seed 1 --plain --format svg")[1].encode() == plain
    query = {"difficulty": "1", "seed": "1", "plain": "1"}
    assert api.answer("maze.{format}", query, format="svg").data == plain
    assert "do not go together" in command("generate --plain --solution")[2]
    assert (
        "no end for --start-picture" in command("generate --plain --start-picture dog -o a.svg")[2]
    )


def test_a_sheet_and_its_answer_come_from_one_command(command):
    assert command("generate --size 5 --count 2 -o s{n}.json --answers-file a{n}.json")[0] == 0
    for number in 1, 2:
        sheet, answer = (mizmaze.load(f"{name}{number}.json") for name in "sa")
        assert sheet.start and sheet.solution is None and sheet.with_solution() == answer
    for line in "a.svg --answers-file a.svg", "a.svg --answers-file no/a.svg":
        assert command(f"generate -o {line}")[0] == 2
    assert "is only for" in command("generate -o a.svg --answers-file a.stl")[2]
    assert not Path("a.svg").exists()


@pytest.mark.parametrize("format", FORMATS)
def test_the_table_of_formats_knows_which_show_a_solution(tmp_path, format):
    def contents(maze):
        maze.save(tmp_path / f"a.{format}")
        return [path.read_bytes() for path in sorted(tmp_path.rglob("*")) if path.is_file()]

    maze = generate(3, seed=1).with_ends()
    assert (contents(maze) != contents(maze.with_solution())) == FORMATS[format].solved


@pytest.mark.parametrize("loops", ["--braid 0.3", "--rooms 1"])
def test_a_level_is_not_undone_by_loops(command, loops):
    said = command(f"generate --difficulty hard --size 12 {loops}")[2]
    advice = shlex.split(re.search(r"add (--\S+ \S+)", said)[1])
    figures = []
    for level in "easy", "medium", "hard":
        command(f"generate --difficulty {level} --size 12 --seed 1 {loops} -o a.json", *advice)
        figures.append(mizmaze.load("a.json").inspect().difficulty)
    assert figures == sorted(figures)
