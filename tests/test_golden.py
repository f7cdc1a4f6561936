"""What seeds give. A change that fails here takes users' mazes from them.

Running this file adds digests for new cases to golden.json, and changes none that is there.
"""

import hashlib
import json
from functools import partial
from pathlib import Path

import pytest
from checks import JOINS, RAGGED

from mizmaze import ALGORITHMS, SHAPES, World, generate, make_dataset
from mizmaze.carvers import ANY_GRID
from mizmaze.carvers.carving import PICKS
from mizmaze.grids import GRIDS
from mizmaze.outlines.shapes import GEOMETRIC, silhouette

GOLDEN = Path(__file__).with_name("golden.json")
SEED = 2026


def facts(maze, fields=("cells", "rooms", "exits", "doors", "start", "finishes")):
    stored = json.loads(maze.to_bytes("json"))
    return [stored.get(field) for field in fields]


def maze(*size, seed=SEED, **choices):
    return facts(generate(*size, seed=seed, **choices), ("cells", "rooms"))


def whole(*size, **choices):
    """With its ends, its curve and its labels."""
    made = generate(*size, seed=SEED, **choices).with_ends()
    return [*facts(made), *facts(made, ("curve", "labels", "crossings"))]


def fitted(**choices):
    return facts(generate(seed=SEED, **choices), ("cells", "closed", "ink"))


def library():
    names = [name for name, shape in SHAPES.items() if shape.least]
    return [silhouette(name).points.round(3).tolist() for name in names[::5]]


def window(algorithm, place, size=None):
    return facts(World(SEED, algorithm, size=size).window(place, place, 300, 290))


def dataset(**choices):
    arrays = make_dataset(50, 6, 5, seed=SEED, split=(0.6, 0.4), **choices)
    return [arrays[name].tolist() for name in ("connections", "split", "starts", "finishes")]


def cases():
    for name in ALGORITHMS:
        for grid in GRIDS if name in ANY_GRID else ["square"]:
            yield f"{name} {grid}", partial(maze, 13, algorithm=name, grid=grid)
        yield f"{name} large", partial(maze, 301, 203, algorithm=name)
    for name in ANY_GRID:
        yield f"{name} masked", partial(maze, algorithm=name, mask=RAGGED)
        yield f"world {name}", partial(window, name, -150)
    for grid in GRIDS:
        rooms = 2 * ("rooms" not in GRIDS[grid].excludes)
        yield f"{grid} with loops", partial(maze, 15, grid=grid, braid=0.4, rooms=rooms)
        yield f"{grid} ends", partial(whole, 13, grid=grid)
        yield f"{grid} hard", partial(whole, 9, grid=grid, difficulty="hard")
        yield f"{grid} easy wilson", partial(whole, grid=grid, difficulty=4, algorithm="wilson")
        yield f"{grid} fitted", partial(fitted, grid=grid, text="Zoë", difficulty="easy")
        for shape in *GEOMETRIC, "cat":
            yield f"{grid} {shape}", partial(whole, grid=grid, shape=shape)
    for text in "Emma", "Nguyễn", "محمد", "שרה", "Happy birthday Gran":
        yield f"text {text}", partial(whole, text=text)
    for name, join in JOINS.items():
        yield name, partial(whole, 9, **join)
        yield f"{name} puzzle", partial(whole, difficulty=5, **join)
    yield "trail", partial(whole, trail="2,4,6,8", difficulty="easy")
    yield "reveal", partial(whole, reveal="heart", difficulty="easy")
    yield "library large", library
    yield "around", partial(whole, shape="t-rex", difficulty=1)
    yield "silhouette", partial(whole, shape="cat", silhouette=True)
    for pick in PICKS:
        yield f"growing-tree {pick}", partial(maze, 13, algorithm="growing-tree", pick=pick)
    yield "eller with chances", partial(maze, 13, algorithm="eller", join=0.2, down=0.7)
    yield "long seed", partial(maze, 13, seed=10**99)
    yield "world far away", partial(window, "backtracker", 10**30)
    yield "world closed", partial(window, "backtracker", 200, (700, 600))
    yield "world route", lambda: list(World(SEED).solve((0, 0), (400, -300)))
    yield "dataset", dataset
    yield "dataset with loops", partial(dataset, algorithm=["wilson", "prim"], braid=0.3)


CASES = dict(cases())


def digest(name):
    return hashlib.sha256(json.dumps(CASES[name]()).encode()).hexdigest()[:16]


SLOW_INTERPRETED = "large", "world"
RUNS = [(name, "compiled") for name in CASES]
RUNS += [(name, "interpreted") for name in CASES if not set(name.split()) & {*SLOW_INTERPRETED}]


@pytest.mark.parametrize(("name", "kernels"), RUNS)
@pytest.mark.sampled
def test_a_seed_keeps_its_maze(name, kernels, monkeypatch):
    monkeypatch.setenv("MIZMAZE_KERNELS", kernels)
    assert digest(name) == json.loads(GOLDEN.read_text())[name]


if __name__ == "__main__":
    pinned = json.loads(GOLDEN.read_text())
    pinned |= {name: digest(name) for name in CASES if name not in pinned}
    GOLDEN.write_text(json.dumps(pinned, indent=1) + "\n")
