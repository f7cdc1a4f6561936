import itertools
import sys

import networkx as nx
import numpy as np
import pytest
from checks import RAGGED, from_text, is_walk, passages

import mizmaze
from mizmaze import Maze, generate
from mizmaze.drawing.marks import way_out
from mizmaze.grids import GRIDS
from mizmaze.solvers import SOLVERS


def outline(maze):
    return set(maze.route(maze.grid.outline[0]))


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("braid", [0, 0.6])
@pytest.mark.sampled
def test_solvers_against_networkx(grid, braid, both_ways):
    for seed in range(4):
        maze = generate(7, grid=grid, algorithm="prim", braid=braid, seed=seed)
        graph = maze.to_networkx()
        start, finish = list(graph)[seed * 3], list(graph)[-1 - seed]
        methods = SOLVERS.keys() - ({"wall-follower"} if braid else set())
        ways = {method: maze.solve(start, finish, method=method) for method in methods}
        assert all(
            is_walk(maze, way) and (way[0], way[-1]) == (start, finish) for way in ways.values()
        )
        assert ways["shortest"].steps == nx.shortest_path_length(graph, start, finish)
        assert ways["astar"].steps == ways["dead-end-fill"].steps == ways["shortest"].steps
        assert ways["backtracker"] == ways["recursive"]


def test_the_walk_check_notices_a_step_through_a_wall():
    assert not is_walk(from_text("#####/# # #/# # #/#   #/#####"), [(0, 0), (1, 0)])


@pytest.mark.parametrize("method", SOLVERS)
def test_a_deep_maze_leaves_the_recursion_limit_alone(method):
    limit = sys.getrecursionlimit()
    assert generate(2000, 1).solve((0, 0), (1999, 0), method=method).steps == 1999
    assert generate(50_000, 1).solve((0, 0), (49_999, 0), method=method).steps == 49_999
    assert sys.getrecursionlimit() == limit


@pytest.mark.parametrize("method", SOLVERS)
def test_rooms_loops_and_sealed_parts(method):
    room, ring = from_text("####/#S.#/#.E#/####"), from_text("#####/#S..#/#.#.#/#..E#/#####")
    assert (room.unit, room.solve(method=method).steps) == ("tile", 2)
    assert (ring.unit, ring.solve(method=method).steps) == ("cell", 2)
    assert ring.solve((1, 1), (1, 1), method=method) == [(1, 1)]
    sealed = from_text("#####/#S#E#/#####")
    with pytest.raises(mizmaze.NoPathError, match="no path from 0,0 to 1,0"):
        sealed.solve(method=method)
    assert sealed.to_bytes("png").startswith(b"\x89PNG")


def test_bad_ends():
    with pytest.raises(mizmaze.InputError, match=r"inside a wall.*nearest open tile is 1,1"):
        from_text("####/#..#/####").solve((0, 0), (2, 1))
    with pytest.raises(mizmaze.InputError, match=r"order is x,y.*x from 0 to 9 and y from 0 to 3"):
        generate(10, 4).solve((0, 0), (3, 9))
    with pytest.raises(mizmaze.InputError, match="order is place,ring"):
        generate(4, grid="polar").solve((1, 0), (0, 1))
    for position in (-1, 0), (0.5, 1), "ab", (1, 2, 3), 7:
        with pytest.raises(mizmaze.InputError):
            generate(4).solve(position, (0, 0))


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize(
    "choices",
    [{}, {"braid": 1}, {"algorithm": "puzzle"}, {"mask": RAGGED}]
    + [{"shape": shape} for shape in ("heart", "star", "moon")]
    + [{"shape": shape, "silhouette": True} for shape in ("cat", "rocket")],
    ids=lambda choices: str(next(iter(choices.values()), "plain"))[:6],
)
@pytest.mark.sampled
def test_suggested_ends_lie_on_opposite_sides_with_doors_to_open_paper(grid, choices):
    for seed in range(6):
        size = (7 + seed,) if grid == "polar" else (14 + 3 * seed, 24 - 2 * seed)
        maze = generate(*size, grid=grid, seed=seed, **choices).with_ends()
        layout, cells = maze.grid.layout, maze.grid.cells()
        start, finish = layout.centers(np.array([cell for cell, _ in maze.doors]))
        assert np.hypot(*(finish - start)) >= 0.6 * np.ptp(layout.bounds(), axis=0).max()
        assert (finish - start).max() > 0.9 * abs(finish - start).max()
        for cell, _ in maze.doors:
            gap, outward = map(np.array, way_out(maze, cell))
            ahead = (
                gap + np.arange(1, 2.5 if grid == "contour" else 5, 0.25)[:, None, None] * outward
            )
            assert np.linalg.norm(ahead - layout.centers(cells), axis=2).min() > 0.6


def test_the_way_between_suggested_ends_is_nearly_the_longest_across():
    shares = []
    for seed in range(20):
        maze = generate(12, 9, algorithm="wilson", seed=seed).with_solution()
        assert (maze.start[0], maze.finish[0]) == (0, 11)
        apart = dict(nx.all_pairs_shortest_path_length(maze.to_networkx()))
        longest = max(apart[0, a][11, b] for a, b in itertools.product(range(9), repeat=2))
        shares.append(maze.solution.steps / longest)
    assert min(shares) > 0.7
    assert np.mean(shares) > 0.94


def test_the_edge_of_a_hole_is_not_the_outer_outline():
    ring = np.ones((7, 7), bool)
    ring[3, 3] = False
    border = {(x, y) for x in range(7) for y in range(7) if {x, y} & {0, 6}}
    assert outline(generate(mask=ring)) == border == outline(generate(7))


def test_the_three_views_share_their_inner_walls():
    plain = generate(12, 9, seed=2)
    views = [
        plain,
        plain.with_ends(),
        plain.with_solution(),
        plain.with_ends().with_ends((3, 4), (5, 5)),
    ]
    assert plain.start is plain.finish is plain.solution is None
    assert [int((view.to_array() != plain.to_array()).sum()) for view in views] == [0, 2, 2, 0]
    assert all((view.to_array() == plain.to_array())[1:-1, 1:-1].all() for view in views)
    assert all(passages(view) == passages(plain) and view.plain() == plain for view in views)


def test_one_end_given_gets_the_farthest_partner_on_the_far_side():
    maze = generate(10, seed=1)
    apart = nx.shortest_path_length(maze.to_networkx(), (4, 4))
    farthest = max(apart[cell] for cell in outline(maze) if cell[1] == 9)
    assert maze.solve((4, 4)).steps == maze.solve(finish=(4, 4)).steps == farthest


def test_choosing_ends_opens_no_wall_of_another_tools_maze():
    tiles = generate(5, seed=1).to_array()
    assert (Maze.from_array(tiles).with_ends((0, 0), (4, 4)).to_array() == tiles).all()
    with pytest.raises(mizmaze.InputError, match="give start and finish"):
        Maze.from_array(tiles).solve()


def test_a_route_is_a_sequence_of_positions():
    way = generate(3, 1).solve((0, 0), (2, 0))
    assert way == [(0, 0), (1, 0), (2, 0)] != way[::-1]
    assert (len(way), way.steps, way[-1], (1, 0) in way) == (3, 2, (2, 0), True)
    assert np.array(way).tolist() == [[0, 0], [1, 0], [2, 0]]
    assert type(way[0][0]) is int


def test_a_maze_cannot_be_changed():
    maze = generate(4, seed=1)
    maze.to_array()[:] = 0
    with pytest.raises(ValueError, match="read-only"):
        maze.passages[8] = 0
    assert maze == generate(4, seed=1) != generate(4, seed=2)
    assert sorted(maze.neighbors((1, 1))) == sorted(maze.to_networkx()[1, 1])


@pytest.mark.parametrize("far", [0, 2**63 - 2, 10**19, -(10**30)])
def test_a_window_gains_no_door_and_its_route_is_exact(far):
    window = mizmaze.World(seed=1).window(far, 0, 9, 9)
    solved = window.with_solution()
    assert (solved.to_array() == window.to_array()).all()
    assert np.array(solved.solution).tolist() == [list(cell) for cell in solved.solution]
