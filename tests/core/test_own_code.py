"""The classic solvers, and users' own algorithms and solvers."""

import io
import json
import pickle
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
import textbook
from checks import JOINS, is_spanning_tree
from PIL import Image

import mizmaze
from mizmaze import GaveUpError, InputError, generate
from mizmaze.grids import GRIDS
from mizmaze.solvers import SOLVERS
from mizmaze.web import api

KINDS = [*({"grid": grid} for grid in GRIDS), *JOINS.values(), {"shape": "heart"}]
each_kind = pytest.mark.parametrize("kind", KINDS, ids=str)

CODE = """
def carve(neighbors, rng):
    stack = [rng.choice(list(neighbors))]
    seen = set(stack)
    while stack:
        if choices := [each for each in neighbors[stack[-1]] if each not in seen]:
            stack.append(rng.choice(choices))
            seen.add(stack[-1])
            yield stack[-2], stack[-1]
        else:
            stack.pop()

def search(maze, start, finish):
    paths = [[start]]
    for path in paths:
        yield path[-1]
        if path[-1] == finish:
            return path
        paths += [[*path, each] for each in maze.neighbors(path[-1]) if each not in path]

def broken(neighbors, rng):
    print("thinking")
    yield (0, 0), (1, 0)
    1 / 0
"""
exec(CODE, OWN := {})


@each_kind
@pytest.mark.parametrize("braid", [0, 0.7])
@pytest.mark.thorough
def test_each_classic_solver_is_its_textbook_version(kind, braid, both_ways):
    for seed in range(3):
        maze = generate(7, braid=braid, seed=seed, algorithm="wilson", **kind)
        grid, cells, graph = maze.grid, maze.grid.cells(), maze.to_networkx()
        ways = {
            maze.position_of(cell): [
                maze.position_of(grid.neighbors(cell, side))
                if maze.passages[cell] >> side & 1
                else None
                for side in grid.sides
            ]
            for cell in cells
        }
        start, finish = list(graph)[3 * seed], list(graph)[len(graph) // 2 + seed]
        unwalled = mizmaze.Maze(grid.masked(None), grid.masked(None).unwalled()).to_networkx()
        left = nx.shortest_path_length(unwalled, finish).get
        for method in "astar", "wall-follower", "tremaux", "dead-end-fill":
            path, seen = getattr(textbook, method.replace("-", "_"))(ways, start, finish, left)
            if path is None:
                with pytest.raises(GaveUpError, match="gave up; there is a path"):
                    maze.solve(start, finish, method)
            else:
                way = maze.solve(start, finish, method)
                assert (list(way), way.visited) == (path, len(seen))
        assert maze.solve(start, finish, "astar").steps == nx.shortest_path_length(
            graph, start, finish
        )


def test_a_wall_follower_that_circles_gives_up_and_claims_no_more(command):
    Path("a.txt").write_text("#######\n#S    #\n#     #\n#  E  #\n#     #\n#     #\n#######")
    status, _, said = command("solve a.txt --method wall-follower")
    assert status == 2 and "gave up" in said and "no path" not in said
    assert "wall-follower      gave up" in command("solve a.txt --compare")[1]


def test_compare_lists_and_draws_every_solver(command):
    (maze := generate(8, seed=1).with_ends()).save("a.json")
    Path("my.py").write_text(CODE)
    status, out, _ = command(
        "solve a.json --compare --json --method my.py:search -o a.svg -o a.png"
    )
    trials = {each["method"]: (each["steps"], each["visited"]) for each in json.loads(out)}
    ways = {name: maze.solve(method=OWN.get(name, name)) for name in (*SOLVERS, "search")}
    assert status == 0 and trials == {name: (way.steps, way.visited) for name, way in ways.items()}
    assert Path("a.svg").read_text().count('class="solution"') == len(ways)


def test_a_solvers_gif_shows_its_search(command):
    generate(6, seed=1).with_ends().save("a.txt")
    for method in "bfs", "dfs":
        assert command(f"solve a.txt --method {method} -o {method}.gif")[0] == 0
    assert Path("bfs.gif").read_bytes() != Path("dfs.gif").read_bytes()
    assert Path("dfs.gif").read_bytes() == mizmaze.load("a.txt").animate("dfs").data
    assert Image.open("dfs.gif").n_frames > 10


@each_kind
def test_your_own_runs_on_every_grid(kind):
    maze = generate(7, algorithm=OWN["carve"], seed=1, **kind)
    assert is_spanning_tree(maze) and maze == generate(7, algorithm=OWN["carve"], seed=1, **kind)
    assert maze != generate(7, algorithm=OWN["carve"], seed=2, **kind)
    assert maze.solve(method=OWN["search"]) == maze.solve()


def test_your_own_gets_animations():
    maze = pickle.loads(pickle.dumps(generate(4, algorithm=OWN["carve"], seed=1, braid=0.5)))
    for shown in maze.animate(), maze.animate(OWN["search"]):
        assert Image.open(io.BytesIO(shown.data)).n_frames > 5
        assert "data:image/gif" in shown._repr_html_()


def test_neighbors_come_in_reading_order():
    def carve(neighbors, rng):
        assert list(neighbors) == [(x, y) for y in range(3) for x in range(3)]
        assert neighbors[1, 1] == [(1, 0), (0, 1), (2, 1), (1, 2)]
        yield (0, 0), (1, 0)

    assert generate(3, algorithm=carve).inspect().regions == 8


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (((0, 0), (1, 1)), "step 2 of carve joins 0,0 and 1,1, which are not neighbors"),
        (((0, 0), (0, -1)), "step 2 of carve yields 0,-1, which is no cell"),
        ((0, 1), r"step 2 of carve yields \(0, 1\); yield two cells"),
    ],
)
def test_a_carvers_wrong_step_is_named(second, message):
    def carve(neighbors, rng):
        yield (0, 0), (1, 0)
        yield second

    with pytest.raises(InputError, match=message):
        generate(3, algorithm=carve)


@pytest.mark.parametrize(
    ("path", "message"),
    [
        (
            [(0, 0), (1, 0), (1, 1)],
            "step 1 of the path of search, from 0,0 to 1,0, goes through a wall",
        ),
        ([(0, 0), (1, 1)], "step 1 .* is not to a neighbor"),
        ([(0, 0), (0, 1)], "runs from 0,0 to 0,1, and not from 0,0 to 1,1"),
        ([(0, 0), (0, 7)], "at step 1 of the path of search, the cell 0,7 is outside"),
        (None, "search returned no path, and gave up"),
    ],
)
def test_a_solvers_wrong_step_is_named(path, message):
    def search(maze, start, finish):
        yield start
        return path

    with pytest.raises(InputError, match=message):
        mizmaze.loads("#####\n# # #\n# # #\n#   #\n#####").solve((0, 0), (1, 1), search)


def test_only_the_command_loads_a_file_and_no_saved_maze_does(command):
    Path("my.py").write_text(CODE + "open('ran', 'a').write('x')")
    assert command("generate --size 4 -a my.py:carve --seed 1 -o a.json -o a.gif")[0] == 0
    assert mizmaze.load("a.json") == generate(4, algorithm=OWN["carve"], seed=1)
    Path("b.json").write_text(Path("a.json").read_text().replace("own carve", "my.py:carve"))
    assert command("render b.json -o b.gif")[0] == 2 and command("render b.json -o b.png")[0] == 0
    with pytest.raises(InputError, match="cannot be"):
        api.answer("maze.{format}", {"algorithm": "my.py:carve"}, format="svg")
    with pytest.raises(InputError, match="cannot be"):
        api.answer("solve", {"method": "my.py:search"}, Path("a.json").read_bytes())
    assert Path("ran").read_text() == "x"


def test_a_fault_in_your_file_is_reported_with_its_line(command):
    Path("my.py").write_text(CODE)
    assert command("generate -a my.py:broken") == (
        2,
        "",
        "thinking\nerror: my.py, line 24: ZeroDivisionError: division by zero\n",
    )
    assert "as in my.py:carve" in command("generate -a my.py")[2]


@pytest.mark.parametrize("look", ["lines", "tubes"])
def test_any_walk_can_be_drawn_and_saved(look):
    maze = generate(5, seed=1)
    way = list(maze.solve())
    shown = maze.with_route(np.array([*way[:4], way[2], *way[3:7]]))
    assert (shown.start, shown.finish, shown.solution.steps) == (way[0], way[6], 8)
    assert b'class="solution"' in shown.to_bytes("svg", look=look)
    assert mizmaze.loads(shown.to_bytes("json")) == shown


def test_a_solver_that_gives_up_is_still_filmed(command, tmp_path):
    mizmaze.generate(10, seed=0, braid=1).with_ends((0, 0), (5, 5)).save("loop.json")
    status, _, said = command("solve loop.json --method wall-follower -o try.gif")
    assert (status, "gave up" in said) == (2, True)
    assert (tmp_path / "try.gif").read_bytes().startswith(b"GIF")


def test_code_in_the_wrong_place_or_form_is_explained(tmp_path):
    def comb(neighbors, rng):
        yield from ((cell, others[0]) for cell, others in list(neighbors.items())[1:])

    def forgetful(maze, start, finish):
        yield finish

    with pytest.raises(mizmaze.InputError, match="built-in"):
        mizmaze.make_dataset(3, 4, algorithm=comb)
    for mistaken in (
        comb({}, None),
        "mine.py:comb",
        mizmaze.generate(3, algorithm=comb).recipe["algorithm"],
    ):
        with pytest.raises(mizmaze.InputError, match="the function itself"):
            mizmaze.generate(3, algorithm=mistaken)
    with pytest.raises(mizmaze.InputError, match="return path"):
        mizmaze.generate(3, seed=1).solve(method=forgetful)


def test_a_search_is_shaded_within_the_passages_of_a_weave():
    maze = generate(7, weave=1, seed=1).with_ends()
    film = Image.open(io.BytesIO(maze.animate("dead-end-fill", cell_size=30, margin=0).data))
    film.seek(film.n_frames - 1)
    x, y = next(
        cell
        for cell in maze.to_networkx()
        if len(maze.neighbors(cell)) == 1 and cell not in maze.solve()
    )
    assert film.convert("RGB").getpixel((30 * x + 17, 30 * y + 17)) != (255, 255, 255)
