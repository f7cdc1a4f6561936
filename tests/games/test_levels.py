"""Dungeons, sparse mazes and keys are what they claim, by searches that share no code with them."""

import itertools
import json
import pickle
import random

import networkx as nx
import numpy as np
import pytest
from level_search import explore, walk_to

import mizmaze
from mizmaze import InputError, NoPathError, generate
from mizmaze.carvers import ANY_GRID, dungeon
from mizmaze.formats import FORMATS
from mizmaze.grids.search import label_regions
from mizmaze.maze.moves import spell
from mizmaze.runtime.random import source

DUNGEONS = [
    {},
    {"floors": 3},
    {"wrap": "xy"},
    {"shape": "heart", "width": 20},
    {"rooms": 4, "room_size": (2, 4)},
    *({"algorithm": name} for name in ANY_GRID),
]
LOCKED = [
    {},
    {"braid": 1},
    {"rooms": 4, "braid": 0.3},
    {"sparse": 1, "braid": 0.4},
    {"algorithm": "eller", "sparse": 0.5},
    {"algorithm": "puzzle"},
    {"grid": "hex", "braid": 0.5, "sparse": 0.5},
    {"grid": "triangle", "braid": 0.5, "width": 18},
    {"grid": "polar", "braid": 0.5, "width": 7},
    {"weave": 0.7, "braid": 0.5},
    {"weave": 0.5, "floors": 2, "wrap": "x", "braid": 0.5, "width": 9},
    {"dungeon": True, "width": 18},
    {"dungeon": True, "width": 18, "braid": 1, "sparse": 1},
    {"dungeon": True, "floors": 2, "braid": 0.5, "sparse": 0.5},
]


def made(seed=1, **choices):
    return generate(**{"width": 14, "seed": seed} | choices)


def room_of_cells(maze):
    return {
        (x, y, *floor): number
        for number, (left, top, width, height, *floor) in enumerate(maze.rooms)
        for x, y in itertools.product(range(left, left + width), range(top, top + height))
    }


def with_rooms_as_cells(maze):
    rooms, graph = room_of_cells(maze), nx.MultiGraph()
    edges = ([rooms.get(end, end) for end in edge] for edge in maze.to_networkx().edges)
    graph.add_edges_from(edge for edge in edges if edge[0] != edge[1])
    return graph


def searched(maze, start, without=None):
    keys = {lock.key: number for number, lock in enumerate(maze.locks, 1) if number != without}
    locks = {frozenset(lock[1:]): number for number, lock in enumerate(maze.locks, 1)}
    return explore(start, maze.to_networkx().neighbors, keys, locks)


@pytest.mark.parametrize("choices", DUNGEONS, ids=str)
@pytest.mark.sampled
def test_a_dungeon_is_a_perfect_maze_of_rooms_and_corridors(choices):
    for seed in range(3):
        maze = made(seed, dungeon=True, **choices)
        graph, rooms, whole = with_rooms_as_cells(maze), room_of_cells(maze), maze.to_networkx()
        assert nx.is_tree(graph) and nx.is_connected(whole)
        for number, (_, _, width, height, *_) in enumerate(maze.rooms):
            inside = whole.subgraph(cell for cell in rooms if rooms[cell] == number)
            assert len(inside.edges) == 2 * width * height - width - height
            assert 1 <= graph.degree[number] <= 6
        assert rooms[maze.start] != rooms[maze.finish]
        if "floors" in choices:
            assert (maze.start[2], maze.finish[2]) == (0, 2)
        else:
            distances = nx.shortest_path_length(whole, maze.start)
            assert distances[maze.finish] >= 2 / 3 * max(distances[cell] for cell in rooms)


def test_the_usual_dungeon_leads_through_rooms_and_has_more_to_explore():
    for seed in range(5):
        maze = generate(dungeon=True, keys=3, seed=seed)
        rooms = room_of_cells(maze)
        way = nx.shortest_path(maze.to_networkx(), maze.start, maze.finish)
        assert 5 <= len({rooms[cell] for cell in way if cell in rooms}) <= len(maze.rooms) - 3
        assert all(lock.before in rooms or lock.beyond in rooms for lock in maze.locks)


def test_rooms_have_the_number_and_the_size_that_was_asked_for():
    maze = made(width=30, dungeon=True, rooms=7, room_size="4-6")
    assert len(maze.rooms) == 7 and {side for room in maze.rooms for side in room[2:]} == {4, 5, 6}
    assert len(generate(dungeon=True, rooms=60, room_size=5, seed=1).rooms) == 60


@pytest.mark.parametrize("braid", [0, 0.3, 1])
def test_every_corridor_of_a_wholly_sparse_dungeon_leads_somewhere(braid):
    for seed in range(4):
        maze = made(seed, width=22, dungeon=True, sparse=1, braid=braid)
        graph = nx.Graph(with_rooms_as_cells(maze))
        assert nx.is_connected(graph) and nx.is_tree(graph) == (braid == 0)
        graph.add_edges_from(("anywhere", room) for room in range(len(maze.rooms)))
        assert not any(isinstance(node, tuple) for node in nx.articulation_points(graph))
        assert min(degree for _, degree in graph.degree) >= 2


@pytest.mark.parametrize(
    "choices", [{}, {"grid": "hex"}, {"floors": 2}, {"shape": "heart"}], ids=str
)
def test_sparseness_fills_its_share_of_the_same_maze(choices):
    whole = made(algorithm="prim", **choices).with_solution()
    off_way = whole.grid.count - len(whole.solution)
    for share in 0.25, 0.6, 1:
        maze = made(algorithm="prim", sparse=share, **choices)
        measures, graph = maze.inspect(), maze.to_networkx()
        assert measures.cells == len(graph) == whole.grid.count - round(share * off_way)
        assert measures.perfect and maze.solve() == whole.solution
        assert all(whole.neighbors(one).count(other) for one, other in graph.edges)


def test_a_filled_cell_is_solid_and_can_be_no_end():
    maze = made(sparse=0.5)
    x, y = maze.position_of(maze.filled_cells()[0])
    assert (maze.to_array()[1::2, 1::2] == 0).sum() == maze.inspect().cells
    assert mizmaze.loads(maze.to_bytes("txt")).inspect().perfect
    with pytest.raises(InputError, match="is filled in; the nearest open cell"):
        maze.with_ends((x, y))


def check_keys(seed, choices):
    count = random.Random(seed).randint(1, 8 if "dungeon" not in choices else 5)
    maze = made(seed, keys=count, **choices)
    graph, came = maze.to_networkx(), searched(maze, maze.start)
    assert len(maze.locks) == count and {place for place, _ in came} == set(graph)
    # Keys are kept and passages go both ways, so no order of play can strand a player.
    assert all(len(held) == count for place, held in came if place == maze.finish)
    from_start, from_finish = (nx.shortest_path_length(graph, end) for end in maze.own_ends)
    for lock in maze.locks:
        assert from_start[lock.key] + from_finish[lock.key] > from_start[maze.finish]
    way = maze.solve()
    assert len(way) == len(walk_to(came, [maze.finish])) == maze.inspect().solution_length + 1
    held = set()
    for one, other in itertools.pairwise(way):
        held.add(graph.nodes[one].get("key"))
        assert graph.edges[one, other].get("lock") in held


@pytest.mark.parametrize("choices", LOCKED, ids=str)
@pytest.mark.sampled
def test_every_key_is_needed_and_can_be_had(choices):
    for seed in range(3):
        check_keys(seed, choices)


@pytest.mark.thorough
@pytest.mark.parametrize("choices", LOCKED, ids=str)
def test_keys_hold_on_thousands_of_seeds(choices):
    for seed in range(3, 163):
        check_keys(seed, choices)


def test_kernels_give_one_level_either_way(both_ways):
    maze = made(7, dungeon=True, keys=2, braid=0.5, sparse=0.5)
    assert (maze.locks[1], maze.solve().steps, maze.inspect().cells) == (
        ((13, 11), (4, 10), (3, 10)),
        79,
        174,
    )


def test_other_ends_are_solved_with_the_keys_that_can_be_reached():
    maze, rng, stranded = made(keys=3, braid=0.5), random.Random(1), 0
    for start, *goals in (rng.sample(sorted(maze.to_networkx()), 3) for _ in range(25)):
        if start in [lock.key for lock in maze.locks]:
            continue
        if walk := walk_to(searched(maze, start), goals):
            assert len(maze.solve(start, goals)) == len(walk)
        else:
            stranded += 1
            with pytest.raises(NoPathError, match="key"):
                maze.solve(start, goals)
    assert 0 < stranded < 20
    with pytest.raises(InputError, match="locks do not all lie between"):
        maze.with_ends(finish=maze.locks[0].beyond).to_bytes("svg")


@pytest.mark.parametrize("level", ["--keys 2", "--sparse 1", "--dungeon --keys 1"])
def test_a_level_is_made_for_the_ends_given(command, level):
    assert (
        command(f"generate --size 14 --seed 1 {level} --start 3,4 --finish 12,9 -o a.json")[0] == 0
    )
    assert mizmaze.load("a.json").own_ends == ((3, 4), (12, 9))


def test_an_answer_that_skips_a_key_stops_at_the_lock():
    maze = made(keys=2)
    direct = nx.shortest_path(maze.to_networkx(), maze.start, maze.finish)
    verdict = maze.check(spell(np.array(direct)))
    assert not verdict and "meets lock 1" in verdict.problem
    assert verdict.position == direct[verdict.wall] == maze.locks[0].before
    assert maze.check(direct) == verdict and maze.check(spell(maze.solve().points)).shortest
    assert maze.with_route(maze.solve()) == maze.with_solution()
    with pytest.raises(InputError, match="passes lock 1 without its key"):
        maze.with_route(direct)


def test_what_cannot_respect_locks_is_refused(command):
    maze = made(keys=2)
    maze.save("a.json")
    for name in FORMATS:
        status, _, said = command(f"render a.json -o b.{name}")
        holds = name in ["png", "svg", "pdf", "html", "json", "box", "tmx", "tmj", "tiles.json"]
        assert (status, "cannot hold keys" in said) == ((0, False) if holds else (2, True))
    for line in "--method astar", "--compare", "-o a.gif", "--unit tile --start 2,1 --finish 1,2":
        assert command(f"solve a.json {line}")[0] == 2
    assert "cannot hold keys" in command("render a.json --size 3 -o c.png")[2]
    assert json.loads(command("solve a.json --json")[1])["steps"] == maze.solve().steps


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("--size 3 --keys 8", "too few side branches to hide 8 keys"),
        ("--size 30x1 --keys 1", "too few side branches"),
        ("--size 1 --sparse 1", "different cells"),
        ("--keys 9", "8"),
        ("--dungeon --size 3", "use a larger size"),
        ("--dungeon --size 12 --rooms 40", "fewer --rooms"),
        ("--dungeon --size 12 --room-size 30", "a smaller --room-size"),
        ("--dungeon --rooms 1", "2 or more"),
        ("--dungeon --room-size 5-3", "such as 3-6"),
        ("--room-size 3-5", "add --dungeon"),
        ("--dungeon --algorithm eller", "for a dungeon, choose from"),
        ("--dungeon --grid hex", "do not go together"),
        ("--sparse 1 --weave 1", "do not go together"),
        ("--keys 1 --trail CAT", "do not go together"),
    ],
)
def test_a_level_that_cannot_be_made_is_refused(command, line, said):
    status, _, message = command(f"generate --seed 1 -o a.json {line}")
    assert status == 2 and said in message


@pytest.mark.parametrize("choices", LOCKED[2:], ids=str)
def test_a_level_is_kept_whole_and_made_again_by_its_recipe(choices):
    maze = made(keys=2, **choices)
    for view in maze, maze.with_solution(), maze.plain():
        assert mizmaze.loads(view.to_bytes("json")) == view == pickle.loads(pickle.dumps(view))
    assert generate(**maze.recipe) == maze


def test_a_file_whose_locks_do_not_hold_is_refused():
    fields = json.loads(made(keys=2).with_solution().to_bytes("json"))
    (key, *first), (other, *second) = fields["level"]["locks"]
    for locks in [[other, *first], [key, *second]], [[key, first[0], second[1]]], [[key, [99, 0]]]:
        with pytest.raises(mizmaze.ReadError, match="damaged"):
            mizmaze.loads(json.dumps(fields | {"level": fields["level"] | {"locks": locks}}))


def test_a_key_and_its_lock_share_a_number_that_can_be_read():
    maze = made(keys=3)
    svg, box = maze.to_bytes("svg").decode(), str(maze)
    for number in 1, 2, 3:
        assert svg.count(f">{number}</text>") == 2
        assert f"k{number}" in box and f"[{number}]" in box
    with pytest.raises(InputError, match="too small to read"):
        made(width=70, keys=1).to_bytes("pdf")


@pytest.mark.parametrize("name", sorted(FORMATS.keys() - {"gif"}))
def test_a_sparse_dungeon_goes_into_any_format(command, name):
    assert command(f"generate --size 7 --seed 1 --dungeon --sparse 0.5 -o a.{name}")[0] == 0


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_no_corridor_needs_a_stair_to_be_reached(seed):
    grid = generate(shape="cat", floors=3, seed=0).grid
    rng = source(seed, "dungeon", 0)
    rooms = dungeon.room_numbers(grid, dungeon.place_rooms(grid, 0, None, rng))
    inner = grid.closing(dungeon.room_walls(grid, rooms, rng)[0])
    inner = inner.to_carve(source(seed, "stairs", 0))
    assert label_regions(inner.unwalled(), inner.links)[1] == 1


def test_a_pipe_gets_a_maze_with_keys_as_json(command):
    status, printed, _ = command("generate --size 10 --keys 2 --seed 1")
    assert status == 0
    assert len(mizmaze.loads(printed).locks) == 2
    assert "cannot hold keys" in command("generate --size 10 --keys 2 --seed 1 --format txt")[2]
