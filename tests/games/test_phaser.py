"""The example game plays a level, in a real browser and with the real Phaser."""

import itertools
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from browsing import ARROWS
from hosting import hosting
from level_search import walk_on_tiles
from playwright.sync_api import expect

from mizmaze import generate

pytestmark = pytest.mark.thorough
EXAMPLE = Path(__file__).parents[2] / "examples/phaser"


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    if (npm := shutil.which("npm")) is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("npm is not on PATH")
    folder = tmp_path_factory.mktemp("phaser")
    shutil.copytree(EXAMPLE, folder, dirs_exist_ok=True, ignore=lambda *_: ["node_modules"])
    subprocess.run([npm, "install", "--no-audit", "--no-fund"], cwd=folder, check=True)
    return folder


@pytest.mark.parametrize("floors", [1, 2])
def test_the_keys_are_collected_and_the_finish_is_reached(browser, game, floors):
    maze = generate(14, 10, dungeon=True, keys=2, sparse=0.7, floors=floors, seed=3)
    maze.save(game / "level.tmj", cell_size=32)
    level = json.loads(maze.to_bytes("tiles.json"))

    def play(walk):
        for (x, y, floor), (to_x, to_y, to_floor) in itertools.pairwise(walk):
            page.keyboard.press(ARROWS[to_x - x, to_y - y] if floor == to_floor else "Space")
        return expect(page.get_by_role("status"))

    with hosting(game) as host, browser.new_page() as page:
        faults = []
        page.on("pageerror", faults.append)
        for walk, news in [
            (walk_on_tiles(level | {"locks": [], "finishes": level["locks"][:1]}), "Find key 1"),
            (walk_on_tiles(level | {"finishes": level["keys"][1:]}), "You have key 2"),
            (walk_on_tiles(level), "You are out! Keys: 2"),
        ]:
            page.goto(host.address)
            play([]).to_contain_text("Find the star", timeout=60_000)
            play(walk).to_contain_text(news, timeout=60_000)
        assert not faults
