"""SVG for a pen: its order of strokes, its layers, and what it draws in place of paint."""

from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
from made import plotted_walls, strokes_of, travel

from mizmaze import InputError, generate
from mizmaze.drawing import Lines
from mizmaze.drawing.makers.travel import in_drawing_order
from mizmaze.drawing.walls import wall_lines
from mizmaze.grids import GRIDS

INKSCAPE = "{http://www.inkscape.org/namespaces/inkscape}"


def layers_of(maze, **style):
    _, *layers = ElementTree.fromstring(maze.to_bytes("svg", width_mm=180, **style))
    assert {layer.get(f"{INKSCAPE}groupmode") for layer in layers} == {"layer"}
    return {layer.get(f"{INKSCAPE}label"): list(layer) for layer in layers}


def drawn(paths):
    strokes = strokes_of("".join(path.get("d") for path in paths))
    return shapely.MultiLineString([stroke.tolist() for stroke in strokes])


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("algorithm", ["backtracker", "prim"])
def test_the_pen_travels_under_half_as_far_as_it_draws(grid, algorithm):
    assert travel(plotted_walls(generate(15, grid=grid, algorithm=algorithm, seed=1))) < 0.5


def test_each_next_stroke_is_the_nearest():
    lines = Lines.of(np.random.default_rng(1).random((200, 2, 2)) ** 3 * (50, 9))
    strokes = np.array(list(in_drawing_order(lines, np.zeros(2))))
    assert sorted(map(sorted, strokes.tolist())) == sorted(map(sorted, lines))
    for done, pen in enumerate([(0, 0), *strokes[:-1, 1]]):
        away = np.hypot(*(strokes[done:].reshape(-1, 2) - pen).T)
        assert away[0] <= away.min() + 0.002


def test_an_arc_that_is_drawn_backwards_keeps_its_center():
    lines, _ = wall_lines(generate(6, grid="polar", seed=1))
    centers = in_drawing_order(lines, np.zeros(2)).arcs()[1]
    assert centers == pytest.approx(lines.arcs()[1])


def test_each_color_has_a_layer():
    maze = generate(5, seed=1).with_solution()
    layers = layers_of(maze)
    assert list(layers) == ["1 walls", "2 solution", "3 start", "4 finish"]
    assert len({path.get("stroke") for paths in layers.values() for path in paths}) == 4
    shared = layers_of(maze, start_color="red", finish_color="red", background="ivory")
    assert list(shared) == ["99 ground", "1 walls", "2 solution", "3 start, finish"]


def test_tubes_are_outlines_that_open_at_the_doors():
    maze = generate(6, seed=1)
    [paths] = layers_of(maze, look="tubes").values()
    assert [(path.get("fill"), path.get("stroke-width")) for path in paths] == [("none", "2.769")]
    assert [line.is_ring for line in drawn(paths).geoms] == [True]
    layers = layers_of(maze.with_solution(), look="tubes")
    walls = shapely.line_merge(drawn(layers["1 walls"]))
    assert [line.is_closed for line in walls.geoms] == [False, False]
    assert not walls.intersects(drawn(layers["2 solution"]))
    with pytest.raises(InputError, match="cannot shade tubes; leave out heatmap or width_mm"):
        layers_of(maze, look="tubes", heatmap=True)


def test_tubes_that_lie_close_do_not_run_together():
    maze = generate(8, grid="polar", algorithm="prim", seed=1)
    assert len(plotted_walls(maze, look="tubes")) == 1


def test_the_route_stops_short_of_a_label():
    layers = layers_of(generate(10, trail="AB", seed=1).with_solution())
    assert list(layers) == ["1 walls, labels", "2 solution", "3 start", "4 finish"]
    route = drawn(layers["2 solution"])
    assert len(route.geoms) == 3
    assert not route.intersects(drawn(layers["1 walls, labels"]))
