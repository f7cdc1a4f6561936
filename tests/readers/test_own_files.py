"""What mizmaze writes reads back with the same passages and ends."""

import contextlib
import io
import random

import numpy as np
import pytest
from checks import RAGGED
from maze_styles import ALGORITHMS
from PIL import Image

import mizmaze
from mizmaze.drawing.style import Style, rgb
from mizmaze.outlines.shapes import GEOMETRIC

KINDS = {
    "plain": lambda chance: {},
    "braided": lambda chance: {"braid": chance.choice([0.5, 1])},
    "rooms": lambda chance: {"width": 14, "height": 12, "rooms": 2},
    "shaped": lambda chance: {
        "width": chance.randint(12, 18),
        "height": chance.randint(12, 18),
        "shape": chance.choice(GEOMETRIC),
        "algorithm": "wilson",
    },
    "ragged": lambda chance: {"width": None, "height": None, "mask": RAGGED, "algorithm": "prim"},
    "thin": lambda chance: dict(
        zip(chance.sample(["width", "height"], 2), [1, chance.randint(1, 6)], strict=True)
    ),
    "tiny": lambda chance: {"width": chance.randint(2, 3), "height": chance.randint(2, 3)},
}
STYLES = {
    "usual": lambda chance: {"cell_size": chance.randint(8, 30)},
    "small": lambda chance: {"cell_size": chance.randint(2, 7)},
    "thick": lambda chance: {"cell_size": 16, "wall_width": chance.randint(4, 11)},
    "no margin": lambda chance: {"cell_size": 14, "margin": 0},
    "heat": lambda chance: {"cell_size": chance.randint(8, 24), "heatmap": True},
    "dark": lambda chance: {"cell_size": 16, "wall_color": "white", "background": "#101828"},
    "colored": lambda chance: {
        "cell_size": 16,
        "wall_color": chance.choice(["navy", "darkgreen", "crimson", "orange", "gray"]),
        "background": chance.choice(["ivory", "lightblue", "honeydew"]),
    },
    "transparent": lambda chance: {
        "cell_size": 16,
        "wall_color": chance.choice(["black", "white", "teal"]),
        "background": "transparent",
    },
    "own marks": lambda chance: {
        "cell_size": chance.randint(20, 40),
        "start_color": "purple",
        "finish_color": "orange",
        "solution_color": chance.choice(["gold", "deepskyblue"]),
    },
}


def made(kind, seed):
    chance = random.Random(seed)
    size = {"width": chance.randint(4, 12), "height": chance.randint(4, 12)}
    choices = {**size, "algorithm": chance.choice(ALGORITHMS), **KINDS[kind](chance)}
    maze = mizmaze.generate(seed=seed, **choices).with_cell_edges()
    if seed % 3 == 0:
        return maze
    maze = maze.with_ends()
    if seed % 2:  # So that the start is not always the first in reading order.
        maze = maze.with_ends(maze.finish, maze.start)
    return maze.with_solution() if seed % 3 == 2 else maze


def essence(maze):
    """The passages and the ends, counted from the top left of the cells that are present."""
    graph = maze.to_networkx()
    corner = np.min(list(graph), axis=0)

    def moved(position):
        return position and tuple((position - corner).tolist())

    passages = {frozenset(map(moved, edge)) for edge in graph.edges}
    return maze.unit, len(graph), passages, moved(maze.start), moved(maze.finish)


def check(maze, format, **style):
    read = mizmaze.loads(maze.to_bytes(format, **style))
    assert isinstance(read, mizmaze.Maze)
    if maze.start is not None and maze.start == maze.finish:  # One mark hides the other.
        assert essence(read)[:3] == essence(maze)[:3]
    else:
        assert essence(read) == essence(maze)


@pytest.mark.parametrize("format", ["txt", "box"])
@pytest.mark.parametrize("kind", KINDS)
def test_text(kind, format):
    for seed in range(12):
        check(made(kind, seed), format)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.sampled
def test_png(kind, style):
    for seed in range(3):
        maze, look = made(kind, seed), STYLES[style](random.Random(seed))
        # A color is refused if there is nothing for it to paint.
        parts = {"start": maze.start, "finish": maze.finish, "solution": maze.solution}
        unused = [f"{name}_color" for name, part in parts.items() if part is None]
        check(maze, "png", **{name: look[name] for name in look if name not in unused})


@pytest.mark.parametrize(
    ("style", "floor"),
    [
        ({}, 21),
        ({"wall_width": 1}, 20),
        ({"wall_width": 3}, 21),
        pytest.param({"heatmap": True}, 14, marks=pytest.mark.thorough),
        # Its marks outweigh so few walls of a vivid color.
        pytest.param({"wall_color": "navy"}, 3, marks=pytest.mark.thorough),
    ],
    ids=str,
)
def test_one_cell_under_its_marks_is_never_read_as_more(style, floor):
    maze = mizmaze.generate(1, 1, seed=1).with_ends()
    counts = []
    for size in range(4, 25):
        with contextlib.suppress(mizmaze.ReadError):
            counts.append(mizmaze.loads(maze.to_bytes("png", cell_size=size, **style)).grid.count)
    assert set(counts) == {1}
    assert len(counts) >= floor


@pytest.mark.parametrize("color", ["#cccccc", "gray", "#444444", "#1b1f2a"])
def test_a_route_in_a_shade_of_the_walls_is_no_wall(color):
    for seed in 2, 5, 8:
        check(made("plain", seed), "png", cell_size=18 + seed, solution_color=color)


@pytest.mark.parametrize("format", ["svg", "pdf"])
def test_drawings(format):
    for kind, seed in ("plain", 5), ("shaped", 1):
        check(made(kind, seed), format)


def test_walls_three_times_as_wide_as_passages_are_not_cells():
    for seed in range(6):
        check(made("plain", 3 * seed), "png", cell_size=4, wall_width=3)


def test_a_heat_maps_border_is_not_taken_for_a_plots_axes():
    check(made("braided", 33), "png", cell_size=18, heatmap=True)
    check(made("braided", 42), "png", cell_size=22, heatmap=True)


def test_pointmaze():
    maze = made("plain", 1)
    check(maze, "pointmaze.json")
    assert mizmaze.loads('[[1,1,1,1,1], [1,"c",0,"c",1], [1,1,1,1,1]]').grid.count == 2


@pytest.mark.parametrize("format", ["tmx", "tmj", "tiles.json", "html", "npz"])
def test_what_is_only_written_is_named(format, tmp_path):
    maze, path = made("plain", 1), tmp_path / f"maze.{format}"
    if format == "npz":
        np.savez(path, tiles=maze.to_array())
    else:
        maze.save(path)
    with pytest.raises(mizmaze.ReadError, match=f"(?i)it is .*{format}.*cannot read; "):
        mizmaze.load(path)


@pytest.mark.parametrize("format", ["txt", "box", "png"])
def test_a_window_with_many_ways_out(format):
    for seed in range(6):
        window = mizmaze.World(seed=seed).window(0, 0, 12, 9)
        check(window, format, **{"cell_size": 12} if format == "png" else {})


@pytest.mark.parametrize("format", ["txt", "box", "png"])
def test_a_maze_of_tiles(format):
    maze = mizmaze.loads("########\n#S.#...#\n#..#.#.#\n#.#..#.#\n#...##E#\n########")
    assert maze.unit == "tile"
    check(maze.with_solution(), format)


def test_an_animation_is_not_read_by_its_first_frame():
    film = mizmaze.generate(4, 3, seed=1).to_bytes("gif", cell_size=8)
    with pytest.raises(mizmaze.ReadError, match="animation"):
        mizmaze.loads(film)


@pytest.mark.parametrize("shape", ["cat", "rocket", "t-rex", "hen"])
@pytest.mark.sampled
def test_a_picture_maze_is_solved_among_its_bold_lines(shape):
    maze = mizmaze.generate(shape=shape, difficulty=6, seed=1).with_ends()
    drawn = np.asarray(Image.open(io.BytesIO(maze.with_solution().to_bytes("png"))).convert("RGB"))
    wanted = np.argwhere((drawn == rgb(Style.solution_color)).all(axis=2))[::20, ::-1]
    picture = mizmaze.loads(maze.to_bytes("png"))
    found = np.array(picture.solve())[::5]
    apart = np.linalg.norm(found[:, None] - wanted, axis=2)
    assert max(apart.min(axis=0).max(), apart.min(axis=1).max()) < 1.5 * picture.passage
