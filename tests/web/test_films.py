import dataclasses
import io

import networkx
import numpy as np
import pytest
from checks import JOINS
from PIL import Image, ImageSequence

import mizmaze
from mizmaze.carvers import ANY_GRID
from mizmaze.drawing import films
from mizmaze.drawing.films import film_carving, film_solving
from mizmaze.drawing.films.film import DROPPED, HELD, PLAIN, SET, SHADE, WAY
from mizmaze.grids.cells import PASSAGES
from mizmaze.solvers import SOLVERS

RECIPES = [
    *({"algorithm": name} for name in mizmaze.ALGORITHMS),
    *({"algorithm": name, "braid": 0.5, "rooms": 1} for name in mizmaze.ALGORITHMS),
    *({"algorithm": a, "grid": grid} for a in ANY_GRID for grid in ("hex", "triangle", "polar")),
    {"algorithm": "wilson", "shape": "heart"},
    {"difficulty": "hard"},
    *({"algorithm": name, "braid": 0.3, **join} for name in ANY_GRID for join in JOINS.values()),
]


def played(film):
    """The caption, the count and every cell's look, after each step."""
    looks, done = film.first.copy(), 0
    for caption, _, _, count, end in film.steps.tolist():
        for cell, old, new in film.changes[done:end].tolist():
            assert looks[cell] == old  # Or stepping back would show something that never was.
            looks[cell] = new
        done = end
        yield film.captions[caption], count, looks.copy()


def shaded(looks, shade, maze):
    return [cell for cell in maze.grid.cells().tolist() if looks[cell] >> SHADE & 7 == shade]


def graph(maze, looks):
    passages = maze.grid.blank() | (looks & PASSAGES).astype(np.uint8)
    return mizmaze.Maze(maze.grid, passages).to_networkx()


@pytest.mark.parametrize("recipe", RECIPES, ids=str)
@pytest.mark.sampled
def test_a_carving_ends_as_the_maze_that_was_made_without_recording(recipe):
    maze = mizmaze.generate(7, seed=5, **recipe)
    *_, (_, _, looks) = played(film_carving(maze))
    cells = maze.grid.cells()
    assert np.array_equal(looks[cells], maze.passages[cells] | PLAIN << SHADE)


@pytest.mark.parametrize("algorithm", ["binary-tree", "sidewinder"])
def test_no_coin_is_said_to_be_tossed_at_an_edge(algorithm):
    film = film_carving(mizmaze.generate(7, 5, algorithm=algorithm, seed=1))
    rules = [film.lesson.rules[film.rules[caption] - 1] for caption in film.steps[:-1, 0]]
    assert sum("no coin" in rule for rule in rules) == 6 + 4


@pytest.mark.parametrize("size", [(1, 1), (1, 4), (4, 1)])
@pytest.mark.parametrize("algorithm", mizmaze.ALGORITHMS)
def test_the_smallest_mazes_have_films(algorithm, size):
    maze = mizmaze.generate(*size, algorithm=algorithm, seed=1)
    *_, (_, _, looks) = played(film_carving(maze))
    assert networkx.is_tree(graph(maze, looks))


def test_the_backtrackers_stack_is_a_path_that_grows_and_unwinds():
    maze, depths = mizmaze.generate(6, seed=2), []
    for _, count, looks in list(played(film_carving(maze)))[:-1]:
        stack = graph(maze, looks).subgraph(map(maze.position_of, shaded(looks, HELD, maze)))
        assert len(stack) == count
        assert networkx.is_connected(stack) and max(dict(stack.degree).values()) <= 2
        depths.append(count)
    assert set(np.diff(depths)) == {1, -1}
    assert depths[0] == depths[-1] == 1


@pytest.mark.parametrize("algorithm", ["eller", "kruskal"])
def test_cells_share_a_number_exactly_when_they_are_joined(algorithm):
    maze = mizmaze.generate(7, 5, algorithm=algorithm, seed=3)
    for _, count, looks in list(played(film_carving(maze)))[:-1]:
        parts = list(networkx.connected_components(graph(maze, looks)))
        numbers = [{looks[maze.cell_at(at)] >> SET for at in part} - {0} for part in parts]
        named = [each for each in numbers if each]
        assert named and all(len(each) == 1 for each in named)
        assert len(set.union(*named)) == len(named)
        assert count == len(named if algorithm == "eller" else parts)


@pytest.mark.parametrize("algorithm", ["wilson", "hunt-and-kill", "prim", "growing-tree"])
def test_the_count_is_of_the_cells_that_are_shown_held(algorithm):
    maze = mizmaze.generate(8, algorithm=algorithm, seed=3)
    steps = list(played(film_carving(maze)))
    assert all(count == len(shaded(looks, HELD, maze)) for _, count, looks in steps)
    gives_up = any(shaded(looks, DROPPED, maze) for *_, looks in steps)
    assert gives_up == (algorithm in ("wilson", "hunt-and-kill"))  # Erased loops, and the hunt.


@pytest.mark.parametrize("grid", ["square", "polar"])
@pytest.mark.parametrize("method", SOLVERS)
@pytest.mark.sampled
def test_a_search_ends_showing_its_solution(method, grid):
    maze = mizmaze.generate(7, grid=grid, braid=0.3, seed=4)
    *_, (_, _, before), (_, _, last) = played(film_solving(maze, method))
    way = sorted(maze.cells_on(maze.solve(method=method)))
    assert shaded(last, WAY, maze) == way
    if method in ("backtracker", "wall-follower", "tremaux"):  # What it holds becomes it.
        assert shaded(before, HELD, maze) == way


@pytest.mark.parametrize("name", [*mizmaze.ALGORITHMS, *(f"solving {each}" for each in SOLVERS)])
def test_a_film_follows_the_rules_of_its_lesson(name):
    maze = mizmaze.generate(7, seed=1, algorithm=name if name in mizmaze.ALGORITHMS else None)
    film = film_carving(maze) if name in mizmaze.ALGORITHMS else film_solving(maze, name.split()[1])
    assert set(range(2, len(film.lesson.rules) + 1)) <= set(film.rules)
    assert max(film.rules) == len(film.lesson.rules)


def test_a_gif_moves_and_ends_with_the_mazes_own_picture(command):
    line = "generate --size 6x4 --seed 1 --solution --cell-size 16 -o a.gif -o a.png"
    assert command(line)[0] == 0
    with Image.open("a.gif") as gif, Image.open("a.png") as png:
        frames = [np.asarray(each.convert("RGB")) for each in ImageSequence.Iterator(gif)]
        assert np.array_equal(frames[-1], png.convert("RGB"))
    assert len({frame.tobytes() for frame in frames}) > 24
    assert all(tuple(frame[0, 0]) == (255, 255, 255) for frame in frames)


def test_a_saved_maze_is_filmed_without_its_mask_file(command, tmp_path):
    mask = np.zeros((6, 6), bool)
    mask[:2, :2] = True
    Image.fromarray(mask).save("mask.png")
    command("generate --mask mask.png --size 6 --seed 1 --cell-size 8 -o a.json -o first.gif")
    (tmp_path / "mask.png").unlink()
    assert command("render a.json --cell-size 8 -o second.gif")[0] == 0
    assert (tmp_path / "first.gif").read_bytes() == (tmp_path / "second.gif").read_bytes()
    assert Image.open(io.BytesIO((tmp_path / "first.gif").read_bytes())).n_frames > 30


def test_a_maze_that_its_recipe_does_not_make_is_refused():
    maze = mizmaze.generate(6, seed=1, grid="hex")
    for other in (
        mizmaze.Maze.from_array(mizmaze.generate(6, seed=1).to_array()),
        mizmaze.World(seed=1).window(0, 0, 6, 6),
        dataclasses.replace(maze, recipe={**maze.recipe, "seed": 2}),
        dataclasses.replace(maze, recipe={"seed": 1, "algorithm": "eller"}),
    ):
        with pytest.raises(mizmaze.InputError, match="no recipe of its own"):
            other.to_bytes("gif")


def test_films_past_the_limits_are_refused(monkeypatch):
    with pytest.raises(mizmaze.TooLargeError, match="too many to animate"):
        mizmaze.generate(101, 100, algorithm="binary-tree").to_bytes("gif")
    with pytest.raises(mizmaze.TooLargeError, match="smaller cell size"):
        mizmaze.generate(5).to_bytes("gif", cell_size=1000)
    monkeypatch.setattr(films, "MAX_EVENTS", 50)
    with pytest.raises(mizmaze.TooLargeError, match="more than 50 events"):
        film_carving(mizmaze.generate(6))
