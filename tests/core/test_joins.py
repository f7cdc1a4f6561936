"""Weaves, floors and wrapped edges."""

import itertools
import json
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pypdfium2
import pytest
import pytmx
from checks import JOINS, is_spanning_tree, is_walk, looks_uniform
from drawings import Drawing

import mizmaze
from mizmaze import InputError, generate
from mizmaze.carvers import ANY_GRID, Carving, carve
from mizmaze.drawing.marks import route_line
from mizmaze.drawing.style import LOOKS
from mizmaze.drawing.tags import tags_of
from mizmaze.drawing.walls import wall_lines
from mizmaze.formats import FORMATS
from mizmaze.runtime.random import source
from mizmaze.solvers import SOLVERS

each_join = pytest.mark.parametrize("join", JOINS.values(), ids=list(JOINS))


def test_crossings_keep_out_of_the_cells_that_an_outline_cuts():
    grid = generate(32, shape="deer", weave=1, seed=1).grid
    centers = grid.layout.centers(grid.bridges)
    one, other = (
        np.mean(grid.layout.side_ends(grid.bridges, side), axis=0) - centers for side in (0, 1)
    )
    cosines = (one * other).sum(axis=1) / np.hypot(*one.T) / np.hypot(*other.T)
    assert len(cosines) > 5 and abs(cosines).max() < 0.3


@pytest.mark.parametrize("join", [{"floors": 3}, {"weave": 0.7}])
def test_its_own_drawing_points_to_its_json(join):
    drawing = generate(7, seed=2, **join).with_ends().to_bytes("svg", look="tubes")
    with pytest.raises(mizmaze.ReadError, match=r"solve its \.json"):
        mizmaze.loads(drawing)


def jumps(maze):
    """The passages between cells that do not lie side by side."""
    edges = maze.to_networkx().edges
    return [(a, b) for a, b in edges if a[2:] != b[2:] or abs(np.subtract(a, b)).sum() > 1]


@each_join
@pytest.mark.parametrize("algorithm", ANY_GRID)
@pytest.mark.sampled
def test_it_is_carved_solved_measured_and_saved(join, algorithm, both_ways):
    maze = generate(9, 7, algorithm=algorithm, seed=2, **join).with_solution()
    assert is_spanning_tree(maze) and maze.inspect().perfect and jumps(maze)
    assert all(is_walk(maze, maze.solve(method=method)) for method in SOLVERS)
    assert mizmaze.loads(maze.to_bytes("json")) == maze == generate(**maze.recipe).with_solution()


@each_join
@pytest.mark.thorough
def test_loops_leave_no_dead_end_and_the_shortest_way_is_found(join):
    maze = generate(9, 8, braid=1, seed=1, **join).with_solution()
    assert maze.inspect().dead_ends == 0
    assert maze.solution.steps == nx.shortest_path_length(
        maze.to_networkx(), maze.start, maze.finish
    )


@each_join
@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.sampled
def test_a_format_holds_it_or_is_refused_by_name(join, format, tmp_path):
    maze, (name,) = generate(6, seed=1, **join).with_solution(), join
    if FORMATS[format].holds(maze.grid.kind):
        maze.save(tmp_path / f"a.{format}")
        assert (tmp_path / f"a.{format}").stat().st_size
    else:
        with pytest.raises(InputError, match=f"{format} cannot hold a maze with {name}"):
            maze.save(tmp_path / f"a.{format}")


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"weave": 1, "wrap": "xy", "width": 3}, "room for a crossing"),
        ({"floors": 2, "grid": "hex"}, "a cell can have 6 sides and not 8"),
        ({"wrap": "x", "grid": "triangle"}, "wrap needs the square or hex grid"),
        ({"wrap": "y", "grid": "hex", "width": 5}, "even number of rows.*use 5x6"),
        ({"wrap": "x", "shape": "heart"}, "wrap and shape do not go together"),
        ({"weave": 1, "rooms": 1}, "weave and rooms"),
        ({"weave": 0.5, "reveal": "cat"}, "weave and reveal"),
        ({"weave": 0.5, "grid": "hex"}, "weave needs the square grid"),
        ({"wrap": "x", "algorithm": "eller"}, "full rows.*for a maze with wrap, choose"),
        ({"wrap": "x", "width": 2}, "at least 3 cells wide"),
        ({"weave": 1, "width": 2}, "room for a crossing"),
        ({"floors": 3, "width": 1}, "room for stairs"),
        ({"floors": 2, "start": (1, 1)}, "three whole numbers, x,y,floor"),
        ({"floors": 2, "start": (1, 1, 2)}, "on floors 0 to 1"),
    ],
    ids=str,
)
def test_what_cannot_be_made_is_refused_by_name(choices, message):
    with pytest.raises(InputError, match=message):
        generate(**choices)


@pytest.mark.parametrize("algorithm", ANY_GRID)
def test_half_a_weave_makes_8_percent_of_the_cells_true_crossings(algorithm):
    for seed in range(3):
        maze = generate(30, weave=0.5, algorithm=algorithm, seed=seed)
        graph, tunnels = maze.to_networkx(), jumps(maze)
        assert len(graph) == 900 and len(tunnels) == maze.inspect().crossings >= 72
        for one, other in np.array(tunnels):
            middle, aside = (one + other) // 2, (other - one)[::-1] // 2
            assert set(graph[tuple(middle)]) == {tuple(middle + aside), tuple(middle - aside)}


@pytest.mark.parametrize("outline", [{"shape": "heart"}, {"text": "Jo"}, {"shape": "cat"}], ids=str)
@pytest.mark.parametrize("join", [{"weave": 1}, {"floors": 2}], ids=str)
def test_an_outline_can_have_a_weave_or_floors(join, outline):
    maze = generate(seed=1, difficulty=7, **join, **outline).with_solution()
    assert is_spanning_tree(maze) and jumps(maze) and len(maze.doors) == 2
    assert mizmaze.loads(maze.to_bytes("json")).to_bytes("svg") == maze.to_bytes("svg")


@pytest.mark.parametrize("look", LOOKS)
def test_a_bridge_is_open_along_its_deck_and_hides_the_way_beneath(look):
    maze = generate(12, weave=1, seed=1).with_solution()
    bare, solved = Drawing(maze.plain(), look=look), Drawing(maze, look=look)
    along, way = np.linspace(0, 1, 99)[:, None], set(itertools.pairwise(maze.solution))
    beneath = 0
    for one, other in jumps(maze):
        ends = np.array([one, other]) + 0.5
        middle, aside = ends.mean(axis=0), (ends[1] - ends[0])[::-1] / 2
        assert bare.floor[bare.at(middle - aside + 2 * aside * along)].all()
        inked = ~bare.floor[bare.at(ends[0] + (ends[1] - ends[0]) * along)]
        assert np.count_nonzero(np.diff(inked)) == 4  # The two rails.
        if {(one, other), (other, one)} & way and tuple(middle - 0.5) not in list(maze.solution):
            beneath += 1
            tried = middle + (ends[1] - ends[0]) * np.array([-0.3, 0, 0.3])[:, None]
            assert solved.floor[solved.at(tried)].tolist() == [False, True, False]
    assert beneath


@pytest.mark.thorough
def test_wilson_is_uniform_on_a_torus_by_enumeration(monkeypatch):
    monkeypatch.setenv("MIZMAZE_KERNELS", "compiled")
    torus = nx.grid_2d_graph(3, 3, periodic=True)
    trees = round(nx.number_of_spanning_trees(torus))
    assert trees == 11_664
    grid = generate(3, wrap="xy").grid

    def carved(seed):
        cells = grid.blank()
        carve("wilson", Carving(grid, cells, source(seed, "carve")))
        return cells.tobytes()

    assert looks_uniform(map(carved, range(13 * trees)), trees)


@pytest.mark.parametrize("wrap", ["x", "y", "xy"])
def test_a_seam_has_its_walls_on_both_edges_and_no_route_crosses_the_page(wrap):
    crossings = 0
    for seed in range(6):
        maze = generate(7, 5, wrap=wrap, seed=seed)
        drawn = sum(np.abs(np.diff(line, axis=0)).sum() for line in wall_lines(maze)[0])
        assert drawn == 7 * 6 + 8 * 5 - 34 - len(jumps(maze))
        lines = route_line(solved := maze.with_solution())
        assert sum(np.abs(np.diff(line, axis=0)).sum() for line in lines) == solved.solution.steps
        assert len(solved.doors) == (0 if wrap == "xy" else 2)
        crossings += len(lines) - 1
    assert crossings


@pytest.mark.parametrize("join", [{"wrap": "xy"}, {"floors": 4}], ids=str)
def test_each_seam_or_stair_has_a_tag_of_its_own_at_both_ends(join):
    maze, ends = generate(60, seed=1, **join), {}
    for cell, _, text, _ in tags_of(maze):
        ends.setdefault(text, set()).add(maze.position_of(cell))
    assert sorted(map(sorted, ends.values())) == sorted(map(sorted, jumps(maze)))
    written = [
        each.text for each in ElementTree.fromstring(maze.to_bytes("svg")).iterfind(".//{*}text")
    ]
    assert sorted(each for each in written if "Floor" not in each) == sorted([*ends] * 2)


@pytest.mark.parametrize("algorithm", ANY_GRID)
def test_stairs_are_few_and_the_way_leads_from_the_lowest_floor_to_the_highest(algorithm):
    maze = generate(20, floors=3, algorithm=algorithm, seed=1).with_solution()
    stairs = [end for stair in jumps(maze) for end in stair]
    assert len(set(stairs)) == len(stairs) <= 0.04 * 1200
    assert (maze.start[2], maze.finish[2]) == (0, 2)


def test_floors_can_have_a_page_each():
    maze = generate(8, floors=3, seed=1).with_ends()
    pages = pypdfium2.PdfDocument(maze.to_bytes("pdf", floor_pages=True))
    texts = [page.get_textpage().get_text_range() for page in pages]
    assert [f"Floor {number + 1}" in text for number, text in enumerate(texts)] == [True] * 3
    assert [("Start" in text, "Finish" in text) for text in texts] == [(1, 0), (0, 0), (0, 1)]


def test_the_command_takes_and_gives_a_floor(command):
    command("generate --size 5 --floors 2 --seed 1 -o a.json")
    answer = json.loads(command("solve a.json --start 0,0,0 --finish 4,4,1 --json")[1])
    assert answer["path"] == [
        list(each) for each in generate(5, floors=2, seed=1).solve((0, 0, 0), (4, 4, 1))
    ]
    assert "x,y, not (0, 0, 0)" in command("generate --size 5 --start 0,0,0")[2]


def test_tiled_gets_a_layer_for_each_floor_and_its_stairs(tmp_path):
    maze = generate(6, 5, floors=3, seed=1).with_solution()
    maze.save(tmp_path / "a.tmx")
    tiled, graph = pytmx.TiledMap(tmp_path / "a.tmx"), nx.Graph()
    for floor in range(3):
        walls = np.array(tiled.get_layer_by_name(f"walls {floor}").data) > 0
        for x, y in np.ndindex(6, 5):
            for across, down in (1, 0), (0, 1):
                if (x + across < 6 and y + down < 5) and not walls[
                    2 * y + 1 + down, 2 * x + 1 + across
                ]:
                    graph.add_edge((x, y, floor), (x + across, y + down, floor))
        for each in tiled.get_layer_by_name(f"objects {floor}"):
            if each.type == "stair":
                graph.add_edge(*((each.x // 32, each.y // 32, z) for z in (floor, each.to_floor)))
    assert nx.utils.edges_equal(graph.edges, maze.to_networkx().edges)


@each_join
@pytest.mark.parametrize("format", ["png", "pdf", "box"])
@pytest.mark.sampled
def test_its_own_picture_is_refused_and_never_read_as_a_flat_maze(join, format):
    for seed, look in enumerate(LOOKS if format == "png" else ["lines"]):
        maze = generate(7 + seed, seed=seed, **join).with_ends()
        with pytest.raises(mizmaze.ReadError):
            mizmaze.loads(maze.to_bytes(format, mizmaze.Style(look=look, cell_size=20)))
