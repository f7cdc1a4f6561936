"""Transforms that stack, wrapped hexagons, rooms on floors, and sides that never open."""

import itertools
import json
import pickle

import networkx as nx
import numpy as np
import pytest
import pytmx
from checks import is_spanning_tree, is_walk

import mizmaze
from mizmaze import InputError, generate
from mizmaze.carvers import ANY_GRID
from mizmaze.drawing.films import film_carving
from mizmaze.drawing.tags import tags_of
from mizmaze.formats import FORMATS
from mizmaze.grids import GRIDS, SquareGrid
from mizmaze.grids.cells import EAST, PASSAGES
from mizmaze.make import lay_out, make_on
from mizmaze.recipe import Recipe
from mizmaze.solvers import SOLVERS

SINGLE = {"wrap": "xy"}, {"floors": 3}, {"weave": 1}
STACKS = [one | other for one, other in itertools.combinations(SINGLE, 2)]
STACKS += [{"wrap": "x", "floors": 2, "weave": 0.7}]
STACKS += [{"grid": "hex", "wrap": wrap} for wrap in ("x", "y", "xy")]

each_stack = pytest.mark.parametrize("stack", STACKS, ids=lambda stack: "-".join(map(str, stack)))


def is_step(one, other, maze):
    """Whether two positions can be joined, by rules that share no code with the library."""
    choices, (dx, dy, *rise) = maze.recipe, np.subtract(other, one)
    if any(rise):
        return (dx, dy, abs(rise[0])) == (0, 0, 1)
    moves = [(0, 1), (1, 0), (0, -1), (-1, 0)]
    if choices["grid"] == "hex":
        moves += [(2 * (one[1] % 2) - 1, down) for down in (1, -1)]
    tunnels = [(2 * x, 2 * y) for x, y in moves if "weave" in choices]
    turns = [
        (-side, 0, side) if axis in choices.get("wrap", "") else (0,)
        for axis, side in (("x", maze.width), ("y", maze.height))
    ]
    return (dx, dy) in tunnels or any(
        (dx + x, dy + y) in moves for x, y in itertools.product(*turns)
    )


@each_stack
@pytest.mark.parametrize("algorithm", ANY_GRID)
@pytest.mark.sampled
def test_it_is_perfect_and_is_solved_saved_and_filmed(stack, algorithm, interpreted):
    maze = generate(7, 6, algorithm=algorithm, seed=3, **stack).with_solution()
    graph = maze.to_networkx()
    assert nx.is_tree(graph) and len(graph) == 42 * stack.get("floors", 1)
    assert all(is_step(*edge, maze) for edge in graph.edges)
    assert all(is_walk(maze, maze.solve(method=method)) for method in SOLVERS)
    assert mizmaze.loads(maze.to_bytes("json")) == maze == pickle.loads(pickle.dumps(maze))
    film = film_carving(maze)
    looks = film.first.copy()
    looks[film.changes[:, 0]] = film.changes[:, 2]
    assert np.array_equal(looks & PASSAGES, maze.passages & PASSAGES)


@each_stack
def test_compiled_kernels_agree_and_loops_leave_no_dead_end(stack, monkeypatch):
    mazes = []
    for way in "interpreted", "compiled":
        monkeypatch.setenv("MIZMAZE_KERNELS", way)
        mazes.append(generate(9, 8, braid=1, seed=1, **stack))
    assert mazes[0] == mazes[1] and mazes[0].inspect().dead_ends == 0
    assert all(is_step(*edge, mazes[0]) for edge in mazes[0].to_networkx().edges)


@pytest.mark.parametrize("size", [3, 4, 6, 15])
@pytest.mark.parametrize("braid", [0, 1])
@pytest.mark.thorough
def test_no_stair_is_on_a_crossing_or_its_ends(size, braid):
    for seed in range(10):
        maze = generate(size, floors=4, weave=1, braid=braid, seed=seed)
        stairs = {
            end for edge in maze.to_networkx().edges if edge[0][2] != edge[1][2] for end in edge
        }
        crossings = json.loads(maze.to_bytes("json"))["crossings"]
        assert maze.inspect().regions == 1 and maze.inspect().crossings == len(crossings) > 0
        for (x, y, floor, _), (stair_x, stair_y, own) in itertools.product(crossings, stairs):
            assert own != floor or abs(stair_x - x) + abs(stair_y - y) > 1


@each_stack
@pytest.mark.sampled
def test_every_format_holds_it_or_refuses_it(stack, tmp_path):
    maze = generate(difficulty=4, seed=2, **stack).with_solution()
    assert json.loads(maze.to_bytes("json"))["version"] == 3
    for name, format in FORMATS.items():
        if "picture" in format.kinds or name in ("html", "json", "box"):
            maze.save(tmp_path / f"a.{name}")
        else:
            with pytest.raises(InputError, match=f"{name} cannot hold a maze with"):
                maze.save(tmp_path / f"a.{name}")
    texts = [tag.text for tag in tags_of(maze)]
    assert texts and all(texts.count(text) == 2 for text in texts)


def test_a_route_through_tunnels_and_round_edges_has_moves():
    maze = generate(5, 4, wrap="xy", weave=1, seed=1)
    for finish in itertools.product(range(5), range(4)):
        way = mizmaze.Answer.of(maze.solve((0, 0), finish), grid=maze.grid)
        assert finish == (0, 0) or maze.check(way.moves, (0, 0), finish).shortest


def test_rooms_go_on_floors(tmp_path):
    maze = generate(12, floors=3, rooms=7, seed=1)
    assert len({room.floor for room in maze.rooms}) > 1
    for x, y, width, height, floor in maze.rooms:
        inside = [(x + u, y + v, floor) for u in range(width) for v in range(height)]
        walls = 2 * width * height - width - height
        assert maze.to_networkx().subgraph(inside).number_of_edges() == walls
    assert mizmaze.loads(maze.to_bytes("json")) == maze
    maze.save(tmp_path / "a.tmx")
    layers = [
        pytmx.TiledMap(tmp_path / "a.tmx").get_layer_by_name(f"objects {n}") for n in range(3)
    ]
    floors = [floor for floor in range(3) for each in layers[floor] if each.type == "room"]
    assert floors == sorted(room.floor for room in maze.rooms)


@pytest.mark.parametrize("algorithm", ANY_GRID)
@pytest.mark.parametrize("more", [{}, {"grid": "hex"}, {"floors": 2, "weave": 1}], ids=str)
def test_closed_sides_never_open(algorithm, more):
    recipe = Recipe((10, 8), algorithm, 1, braid=0.5, **more)
    flat = GRIDS[recipe.grid](10, 8)
    closed = np.zeros(flat.slots, np.uint8)
    closed[flat.index(4, np.arange(1, 7))] = 1 << EAST
    maze = make_on(lay_out(recipe, flat.closing(closed)), recipe)
    edges = maze.to_networkx().edges
    assert maze.inspect().regions == 1
    assert not [a for a, b in edges if a[1] == b[1] and 0 < a[1] < 7 and a[0] <= 4 < b[0]]
    again = mizmaze.loads(maze.to_bytes("json"))
    assert again == maze and again.to_bytes("svg") == maze.to_bytes("svg")
    assert len(maze.grid.outline[0]) == len(flat.outline[0]) * recipe.floors


def test_a_grid_with_more_than_six_sides_is_refused():
    class Octagons(SquareGrid):
        side_names = tuple("abcdefgh")

    with pytest.raises(InputError, match="at most 6 sides"):
        Octagons(3, 3)


@pytest.mark.parametrize("outline", [{"shape": "heart"}, {"text": "Jo"}], ids=str)
def test_an_outline_takes_a_weave_on_floors(outline):
    assert is_spanning_tree(generate(seed=1, difficulty=8, weave=1, floors=2, **outline))


def test_a_picture_of_wrapped_hexagons_is_not_read_as_a_flat_maze(tmp_path):
    generate(12, 10, grid="hex", wrap="x", seed=2).with_ends().save(tmp_path / "a.png")
    with pytest.raises(mizmaze.ReadError, match="wraps"):
        mizmaze.solve_file(tmp_path / "a.png")
