"""`mizmaze.compare`, and what results show in a notebook."""

import base64
import json
import pickle
import re
from pathlib import Path

import pytest

import mizmaze
from mizmaze import InputError, Maze, NoPathError, compare, generate
from mizmaze.jobs import compare as comparing

CODE = """
def wide(maze, start, finish, end=0):
    paths = [[start]]
    while (path := paths.pop(end))[-1] != finish:
        yield path[-1]
        paths += [[*path, each] for each in maze.neighbors(path[-1]) if each not in path]
    return path

def deep(maze, start, finish):
    return wide(maze, start, finish, -1)
"""
exec(CODE, OWN := {})


def shown(result):
    """The text of a result's table, and its pictures."""
    html = result._repr_html_()
    rows = [re.findall("<td>(.*?)</td>", row) for row in html.split("<tr>")[2:]]
    return rows, list(map(base64.b64decode, re.findall('base64,(.*?)"', html)))


def test_two_solvers_of_your_own_are_compared_as_the_command_does(command):
    (maze := generate(5, seed=1, braid=0.5).with_ends()).save("a.json")
    Path("my.py").write_text(CODE)
    trials = compare(maze, [OWN["wide"], OWN["deep"]])
    ways = {name: maze.solve(method=OWN[name]) for name in ("wide", "deep")}
    assert trials == [(name, way.steps, way.visited) for name, way in ways.items()]
    line = "solve a.json --compare --method my.py:wide --method my.py:deep"
    assert command(f"{line} -o a.svg")[1] == f"{trials}\n"
    trials.save("b.svg")
    assert Path("a.svg").read_bytes() == Path("b.svg").read_bytes()
    listed = json.loads(command("solve a.json --compare --json")[1])
    assert [trial._asdict() for trial in compare(maze)] == listed
    assert compare(maze, "bfs") == compare(maze.without_ends())[:1]
    assert pickle.loads(pickle.dumps(trials)) == trials
    rows, (picture,) = shown(trials)
    assert rows == [list(map(str, trial)) for trial in trials] and picture[1:4] == b"PNG"


def test_a_dict_names_its_solvers():
    maze = generate(4, seed=1, braid=0.5)
    mine, usual = compare(maze, [OWN["deep"], "bfs"])
    named = compare(maze, {"astar": OWN["deep"], "usual": "bfs"})
    assert named == [mine._replace(method="astar"), usual._replace(method="usual")]


def test_a_changed_comparison_is_drawn_as_it_is_listed():
    maze = generate(3, seed=1)
    trials = compare(maze, ["bfs", "tremaux", "astar"])
    del trials[1]
    trials.reverse()
    assert shown(trials) == shown(compare(maze, ["astar", "bfs"]))


def test_what_cannot_be_compared_or_drawn_is_refused(tmp_path, monkeypatch):
    maze, sealed = generate(3, seed=1), Maze.from_array([[1] * 5, [1, 0, 1, 0, 1], [1] * 5])
    for arguments in (maze, []), (maze, ["best"]), (maze, 3), ("a.json",), (sealed,):
        with pytest.raises(InputError):
            compare(*arguments)
    with pytest.raises(NoPathError):
        compare(sealed.with_ends((0, 0), (1, 0)))
    with pytest.raises(InputError, match="draws only"):
        compare(maze).save(tmp_path / "a.txt")
    monkeypatch.setattr(comparing, "_MOST_DRAWN", 8)
    assert shown(compare(maze))[1] == []
    with pytest.raises(InputError, match="cannot be drawn"):
        compare(maze).save(tmp_path / "a.png")


@pytest.mark.parametrize("choices", [{}, {"grid": "hex"}, {"floors": 2}], ids=str)
def test_a_route_shows_itself_in_its_maze(choices):
    maze = generate(4, seed=1, **choices)
    way = maze.solve()
    (row,), pictures = shown(way)
    assert row[2:] == [str(way.steps), str(way.visited)]
    assert pictures == [maze.with_solution()._repr_png_()]


def test_any_route_can_be_shown():
    maze = generate(6, seed=1, trail="abc")
    assert len(shown(maze.solve((1, 1), maze.neighbors((1, 1))[0]))[1]) == 1
    assert shown(mizmaze.World(1).solve((0, 0), (0, 0)))[0][0][:3] == ["0,0", "0,0", "0"]
    assert maze.solve()[:0]._repr_html_() is None


def test_measures_show_themselves_as_the_command_prints_them(command):
    (maze := generate(4, seed=1, braid=1)).save("a.json")
    lines = command("inspect a.json")[1].splitlines()
    assert shown(maze.inspect())[0] == [line.rsplit(maxsplit=1) for line in lines]
