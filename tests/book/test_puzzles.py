"""Which puzzles a book has."""

import io
import itertools

import numpy as np
import pytest
from pdf_reading import book_bytes
from simulated_solver import simulated_steps

import mizmaze
from mizmaze.book.recipe import OUTLINES


def puzzles(**choices):
    return book_bytes(answers=False, **choices)[1].puzzles


@pytest.fixture(scope="module")
def usual():
    return puzzles(count=40, paper="8.5x11")


@pytest.mark.thorough
def test_measured_difficulty_never_falls(usual):
    measures = [puzzle.maze.inspect() for puzzle in usual]
    assert all(each.perfect for each in measures)
    figures = [each.difficulty for each in measures]
    assert figures == sorted(figures) == [puzzle.difficulty for puzzle in usual]
    assert max(later / earlier for earlier, later in itertools.pairwise(figures)) < 1.6


def test_the_default_is_varied(usual):
    kinds = [(puzzle.maze.grid.name, puzzle.shape) for puzzle in usual]
    assert {grid for grid, _ in kinds} == {"square", "hex", "triangle", "polar"}
    assert {shape for _, shape in kinds} == set(OUTLINES)
    assert all(one != other for one, other in itertools.pairwise(kinds))


@pytest.mark.parametrize(("seed", "per_page"), list(enumerate([1, 1, 2, 4, 6])))
def test_the_last_costs_the_simulated_solver_ten_times_the_first(seed, per_page):
    first, *_, last = puzzles(count=3, seed=seed, per_page=per_page)
    assert simulated_steps(last.maze) >= 10 * simulated_steps(first.maze)


def test_the_end_is_varied_where_room_is_short():
    assert len({puzzle.maze.grid.name for puzzle in puzzles(count=24, per_page=6)[-4:]}) > 1


def test_ends_lie_far_apart(usual):
    for maze in (puzzle.maze for puzzle in usual):
        start, finish = maze.grid.layout.centers(
            np.array([*map(maze.cell_at, (maze.start, maze.finish))])
        )
        assert finish[1] - start[1] > 0.6 * np.ptp(maze.grid.layout.bounds(), axis=0)[1]


@pytest.mark.thorough
def test_many_tiny_puzzles_all_differ():
    made = puzzles(count=120, per_page=6, easiest=1, hardest=1, grids="square", shapes="rectangle")
    assert len({puzzle.maze.plain().to_array().tobytes() for puzzle in made}) == 120
    assert {puzzle.maze.grid.count for puzzle in made} == {20}


def test_the_range_runs_from_a_crayon_to_a_full_page():
    first, last = puzzles(count=2, easiest=1, hardest="full", grids=["square"], paper="letter")
    assert max(first.maze.width, first.maze.height) <= 5
    assert last.maze.grid.count > 2400


@pytest.mark.parametrize(
    ("choices", "kinds"),
    [
        ({"grids": "polar"}, {("polar", "circle")}),
        ({"shapes": "heart"}, {("square", "heart"), ("hex", "heart")}),
        ({"grids": "Hex, polar", "shapes": ["star"]}, {("hex", "star"), ("polar", "circle")}),
    ],
)
def test_only_the_grids_and_shapes_asked_for(choices, kinds):
    made = puzzles(count=6, easiest=6, hardest=7, **choices)
    assert {(puzzle.maze.grid.name, puzzle.shape) for puzzle in made} == kinds


@pytest.mark.parametrize(("seed", "grids"), list(enumerate(["", "", "square,hex,triangle,polar"])))
@pytest.mark.parametrize(
    ("shapes", "hardest"), [("heart,star,circle,rectangle", 7), ("rectangle,heart,star", 6)]
)
def test_a_short_book_has_every_shape_asked_for(shapes, hardest, seed, grids):
    count = shapes.count(",") + 1
    made = puzzles(count=count, shapes=shapes, grids=grids, hardest=hardest, seed=seed)
    assert {puzzle.shape for puzzle in made} == set(shapes.split(","))


def test_tiny_puzzles_of_one_kind_differ_in_look_and_doors():
    made = puzzles(count=6, per_page=6, easiest=1, hardest=1)
    assert len({(puzzle.maze.grid.name, puzzle.look) for puzzle in made}) == 6
    assert len({(puzzle.maze.grid.name, puzzle.maze.doors[0]) for puzzle in made}) == 6


def test_levels_have_words_too():
    assert puzzles(count=2, easiest="easy", hardest="Medium") == puzzles(
        count=2, easiest=4, hardest=7
    )


def test_the_same_choices_give_the_same_bytes():
    one, again, other = (book_bytes(count=3, hardest=4, seed=seed)[0] for seed in (5, 5, 6))
    assert one == again != other


def test_progress_reaches_the_end_of_each_task():
    calls = []
    mizmaze.make_book(io.BytesIO(), count=3, hardest=2, progress=lambda *call: calls.append(call))
    tasks = "making puzzles", "drawing puzzles", "drawing answers"
    assert calls == [(task, done, 3) for task in tasks for done in (1, 2, 3)]
