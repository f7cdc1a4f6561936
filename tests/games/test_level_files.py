"""An engine can play a level by nothing but its file."""

import itertools
import json

import networkx as nx
import pytest
import pytiled_parser
import pytmx
from browsing import button, play_with_arrows
from level_search import explore_tiles, is_floor, tiles_in, walk_on_tiles
from playwright.sync_api import expect

from mizmaze import generate

LEVELS = [
    {"dungeon": True, "sparse": 0.6},
    {"dungeon": True, "floors": 2, "braid": 0.5, "sparse": 0.5},
    {"rooms": 2},
]
KINDS = "room", "doorway", "key", "lock", "spawn", "stair"


def made(**choices):
    return generate(16, 12, seed=4, keys=2, **choices)


@pytest.mark.parametrize("choices", LEVELS, ids=str)
@pytest.mark.parametrize(("passage", "wall"), [(1, 1), (2, 3)])
def test_the_tiles_can_be_played_and_every_key_is_needed(choices, passage, wall):
    maze = made(**choices).with_solution()
    level = json.loads(maze.to_bytes("tiles.json", passage_tiles=passage, wall_tiles=wall))
    assert len(level["tiles"]) == level["width"] * level["height"] * level["floors"]
    reached = {tile for tile, _ in explore_tiles(level)}
    assert len(reached) == level["tiles"].count(0)
    for kind in KINDS:
        assert {tile for block in level[f"{kind}s"] for tile in tiles_in(block)} <= reached
    assert [key["id"] for key in level["keys"]] == [lock["id"] for lock in level["locks"]] == [1, 2]
    for key in level["keys"]:
        assert walk_on_tiles(level | {"keys": [key]}) is None
    assert len(level["solution"]) == len(maze.solution)
    assert all(is_floor(level, **step) for step in level["solution"])


@pytest.mark.parametrize("choices", LEVELS, ids=str)
def test_the_marks_say_what_the_tiles_show(choices):
    maze = made(**choices)
    level, graph = json.loads(maze.to_bytes("tiles.json")), maze.to_networkx()
    distance = nx.shortest_path_length(graph, maze.start)

    def cells(block):
        middles = (tile for tile in tiles_in(block) if tile[0] % 2 and tile[1] % 2)
        return [(x // 2, y // 2, floor)[: len(maze.start)] for x, y, floor in middles]

    for block in (*level["rooms"], *level["spawns"], *level["keys"], *level["stairs"]):
        assert block["distance"] == min(distance[cell] for cell in cells(block))
        way = itertools.pairwise(nx.shortest_path(graph, maze.start, cells(block)[0]))
        assert block["zone"] == sum("lock" in graph.edges[step] for step in way)
    marked = [
        level["start"],
        *level["finishes"],
        *level["keys"],
        *level["spawns"],
        *level["stairs"],
    ]
    assert level["spawns"] and len({tiles_in(block)[0] for block in marked}) == len(marked)

    rooms = {cell: room["id"] for room in level["rooms"] for cell in cells(room)}
    for room in level["rooms"]:
        ways_out = list(nx.edge_boundary(graph, cells(room)))
        gaps = {(a[0] + b[0] + 1, a[1] + b[1] + 1) for a, b in ways_out if a[2:] == b[2:]}
        assert gaps == {(d["x"], d["y"]) for d in level["doorways"] if d["room"] == room["id"]}
        beyond = graph.subgraph(cell for cell in graph if rooms.get(cell, room["id"]) == room["id"])
        near = nx.node_boundary(graph, nx.node_connected_component(beyond, cells(room)[0]))
        assert room["neighbors"] == sorted({rooms[cell] for cell in near})
    locks = {(lock["x"], lock["y"], lock["floor"]): lock["id"] for lock in level["locks"]}
    assert all(door["lock"] == locks.get(tiles_in(door)[0], 0) for door in level["doorways"])


@pytest.mark.parametrize("choices", LEVELS, ids=str)
def test_tiled_has_the_same_marks(tmp_path, choices):
    maze = made(**choices)
    level = json.loads(maze.to_bytes("tiles.json", passage_tiles=2))
    for ending in "tmx", "tmj":
        maze.save(tmp_path / f"a.{ending}", passage_tiles=2, cell_size=8)
    tiled = pytmx.TiledMap(str(tmp_path / "a.tmx"))
    layers = pytiled_parser.parse_map(tmp_path / "a.tmj").layers
    types = [each.class_ for layer in layers for each in getattr(layer, "tiled_objects", ())]
    assert types == [each.type for each in tiled.objects if each.type]
    for kind in KINDS:
        blocks = sorted(level[f"{kind}s"], key=lambda block: block["floor"])
        objects = [each for each in tiled.objects if each.type == kind]
        for block, each in zip(blocks, objects, strict=True):
            assert [getattr(each, name) / 8 for name in [*block][:4]] == [*block.values()][:4]
            assert kind == "stair" or each.properties["distance"] == block["distance"]
            assert kind not in ("key", "lock") or each.properties["key"] == block["id"]


def test_any_maze_with_floors_has_flat_tiles():
    level = json.loads(generate(5, floors=3, seed=1).to_bytes("tiles.json"))
    assert {floor for _, _, floor in walk_on_tiles(level)} == {0, 1, 2}


@pytest.mark.thorough
def test_the_game_file_bars_the_way_until_the_key_is_held(browser, tmp_path):
    maze = generate(6, keys=2, seed=2)
    maze.save(tmp_path / "a.html")
    way = maze.solve()
    with browser.new_page() as page:
        page.goto((tmp_path / "a.html").as_uri())
        news = expect(page.get_by_role("status"))
        direct = nx.shortest_path(maze.to_networkx(), maze.start, maze.locks[0].beyond)
        play_with_arrows(page, direct)
        news.to_have_text("Locked. Find key 1.")
        button(page, "Hint").click()
        back = nx.shortest_path(maze.to_networkx(), direct[-2], maze.locks[0].key)[1]
        across, down = (to - at for at, to in zip(direct[-2], back, strict=True))
        names = {(1, 0): "right", (-1, 0): "left", (0, 1): "down", (0, -1): "up"}
        news.to_have_text(f"Hint: go {names[across, down]}.")
        button(page, "Start again").click()
        play_with_arrows(page, way)
        news.to_contain_text("By the shortest way")
        expect(page.get_by_text("2 of 2")).to_be_visible()
