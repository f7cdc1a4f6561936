"""Grids in other symbols, tables of cells and other programs' JSON."""

import json

import numpy as np
import pytest
from data_styles import DATA_STYLES, cell_objects, mouse_maz, mouse_num, pyamaze, tall_underscores
from maze_styles import TEXT_STYLES, assert_reads_as, blocks, posts, random_tiles

import mizmaze
from mizmaze import InputError, NoPathError, ReadError, readers

TILES = random_tiles(3, gaps=False)[0]


def lines(text):
    return text.replace("/", "\n")


def ends_of(text):
    path = readers.solve(readers.read(text), unit="tile").path
    return path[0], path[-1]


@pytest.mark.parametrize("style", DATA_STYLES)
def test_a_style_reads_back(style):
    for seed in range(9):
        tiles, ends = random_tiles(seed, gaps=seed % 3)
        text = DATA_STYLES[style](tiles)
        assert_reads_as(text, tiles, ends)
        assert_reads_as(f"\ufeff{text}\n".replace("\n", "\r\n").encode(), tiles, ends)


@pytest.mark.parametrize("style", [blocks, DATA_STYLES["strings"], tall_underscores])
def test_a_corridor_from_side_to_side_is_no_blank_line(style):
    half = mizmaze.generate(6, 3, seed=1).to_array() == 1
    tiles = np.r_[half, np.zeros((1, 13), bool), half]
    tiles[6, [1, 5, 9]] = tiles[8, 7] = False
    assert_reads_as(style(tiles), tiles, ((0, 3), (5, 3)))


def test_a_micromouse_maze_runs_to_its_hollow_center():
    tiles = mizmaze.generate(16, 16, seed=1).to_array() == 1
    assert_reads_as(mouse_maz(tiles), tiles, None)
    tiles[15:18, 15:18], tiles[31, 2], tiles[30, 1], tiles[16, 16] = False, True, False, True
    for data in mouse_maz(tiles), mouse_num(tiles):
        maze = mizmaze.loads(data)
        assert np.array_equal(maze.to_array(), tiles)
        assert (maze.start, set(maze.finishes)) == ((0, 15), {(7, 7), (7, 8), (8, 7), (8, 8)})


def test_a_maze_without_a_border_is_not_turned_inside_out():
    for seed in range(8):
        inner = mizmaze.generate(12, 9, seed=seed).to_array()[1:-1, 1:-1] == 1
        text, inverse = blocks(inner, "1", "0"), blocks(inner, "0", "1")
        assert np.array_equal(mizmaze.loads(text).to_array(), inner)
        assert np.array_equal(mizmaze.loads(f"S{text[1:-2]}E").to_array(), inner)
        with pytest.raises(ReadError, match="whether '1' or '0' is the wall"):
            mizmaze.loads(f"S{inverse[1:-2]}E")


@pytest.mark.parametrize("wall", "01")
def test_sealed_ends_are_not_joined_through_the_walls(wall):
    text = lines("#######/#S..#E#/###.###/#.....#/#######")
    with pytest.raises(NoPathError):
        mizmaze.loads(text.replace("#", wall).replace(".", "10"[int(wall)])).solve()


@pytest.mark.parametrize(
    ("text", "start", "finish"),
    [
        ("S.#/#.E", (0, 0), (2, 1)),
        ("1111/1201/1031/1111", (1, 1), (2, 2)),
        ("######/#x  e#/######", (4, 1), (1, 1)),
        ("%%%%%%/%$  P%/%%%%%%", (4, 1), (1, 1)),
        ("S . . ./. # . ./. . . G", (0, 0), (3, 2)),
        ("4 3/2 1/1 1/1 1 1 1/1 0 0 1/1 1 1 1", (2, 1), (1, 1)),
        ("3 4/1 2/1 1/1 1 1 1/1 0 0 1/1 1 1 1", (2, 1), (1, 1)),
        ("3 4/2 3/2 2/####/#..#/####", (2, 1), (1, 1)),
        ("4 3/####/#..#/####/2,1/1,1", (2, 1), (1, 1)),
        ('{"start": [1, 2], "end": [1, 1], "rows": ["####", "#  #", "####"]}', (2, 1), (1, 1)),
    ],
)
def test_ends_in_a_grid(text, start, finish):
    assert ends_of(lines(text)) == (start, finish)


@pytest.mark.parametrize("style", [blocks, posts, tall_underscores])
def test_words_beside_a_closed_maze_are_its_ends(style):
    rows = ["     " + row for row in style(TILES).splitlines()]
    rows[0], rows[-1] = rows[0] + "END", "Start" + rows[-1][5:]
    height, width = TILES[1::2, 1::2].shape
    assert_reads_as("\n".join(rows), TILES, ((0, height - 1), (width - 1, 0)))


def test_words_say_which_gap_is_the_start():
    maze = mizmaze.loads(lines("       +--+--+/Exit <-       <- Start/       +--+--+"))
    assert maze.solve() == [(1, 0), (0, 0)]


def test_ends_beside_cells_in_json():
    ends = {"start": {"row": 2, "col": 1}, "goalPosition": {"row": 0, "col": 3}}
    maze = mizmaze.loads(json.dumps({**ends, "maze": cell_objects(TILES)}))
    assert (maze.start, maze.finish) == ((1, 2), (3, 0))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4 4/1 2/1 1/####/#..#/#..#/####", "may be x,y or row,column"),
        ("4 4/3 3/0 0/####/#..#/#..#/####", "lie in a wall"),
        ("5 4/1 1/3 1/#####/..#../#.#.#/#####", "wrap round"),
        ("0011/1011/1000/1100", "does not show clearly"),
    ],
)
def test_doubtful_ends_are_asked_for_with_the_cause(text, cause):
    reading = readers.read(lines(text))
    with pytest.raises(InputError, match=f"{cause}.*start and finish"):
        readers.solve(reading)
    assert readers.solve(reading, (1, 1), (1, 2), unit="tile").path.steps == 1


SUDOKU = "530070000/600195000/098000060/800060003/400803001/700020006/060000280/000419005/000080079"
NO_MAZES = {
    "table": "name,grade/first,7/second,9",
    "numbers": "year,count/2001,10/2002,11/2010,1",
    "prose": "In 1901 and 1910, 100 of them/went out - and 10 came in./# 11 did not.",
    "code": "##########/# Totals #/##########/for x in range(10):/    print(x | 1, x_1)",
    "markdown": "| a_b | c |/|-----|---|/| 1   | 0 |/| two | 3 |",
    "ruled table": "+------+---+/| name | n |/+------+---+/| ann  | 1 |/+------+---+",
    "empty table": "┌──┬──┐/│  │  │/├──┼──┤/│  │  │/└──┴──┘",
    "sudoku": SUDOKU,
    "dotted sudoku": SUDOKU.replace("0", "."),
    "sudoku as csv": "/".join(map(",".join, SUDOKU.split("/"))),
    "sudoku as json": json.dumps({"board": [list(map(int, row)) for row in SUDOKU.split("/")]}),
    "settings": '{"start": [0, 0], "path": [[0, 0], [0, 1], [1, 1]], "tags": ["one", "two"]}',
    "weights": "##23S321/11#21##2/3##31231/E2312###",
}


@pytest.mark.parametrize("name", NO_MAZES)
def test_what_holds_no_maze_is_refused_as_such(name):
    with pytest.raises(ReadError, match=r"holds no maze"):
        mizmaze.loads(lines(NO_MAZES[name]))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (lines("S110/0010/0110/011E"), "whether '1' or '0' is the wall"),
        (lines("SQQK/KKQK/KQQK/KQQE"), "whether"),
        (pyamaze(TILES)[:-20], "give the whole file|some are missing|is not a cell's"),
        (mouse_num(TILES).replace("\n1 1 ", "\n1 1 x"), "is not a cell's"),
        (json.dumps(cell_objects(TILES)).replace("false", "true", 1), "cell .* disagree"),
        (json.dumps(cell_objects(TILES))[:-9], "cut short"),
        (json.dumps(TILES.tolist())[:-200], "cut short"),
        ('{"spaces": [{"x": 0, "y": 0, "moves": "YZ"}]}', "layout is unknown"),
    ],
    ids=range(8),
)
def test_a_fault_is_named(text, message):
    with pytest.raises(ReadError, match=message):
        mizmaze.loads(text)


@pytest.mark.parametrize(
    ("style", "saving"),
    [
        (
            "pyamaze",
            lambda text: (
                "Maze 1\n" + text.replace('",', '";').replace(",", ";").replace("; ", ", ")
            ),
        ),
        ("pyamaze", lambda text: text.replace("\n", ",note\n").replace(",1,", ",1.0,")),
        ("data frame", lambda text: "Maze 1\n" + text.replace("\n", ",\n")),
        ("x and o", lambda text: text.replace("X", "x", TILES.shape[1])),
        ("x and o", lambda text: text.replace("\n", ",\n")),
        ("cell objects", lambda text: f"```json\n{text}\n```\n"),
    ],
)
def test_how_it_was_saved_changes_nothing(style, saving):
    assert_reads_as(saving(DATA_STYLES[style](TILES)), TILES, None)


ALL_STYLES = TEXT_STYLES | DATA_STYLES


@pytest.mark.parametrize("style", ALL_STYLES)
def test_two_mazes_are_never_read_as_one(style):
    for seed, between in (3, ""), (3, "\n"), (4, "\n"), (4, "\nAnother maze\n"):
        text = ALL_STYLES[style](random_tiles(seed, gaps=seed == 3)[0]).rstrip("\n") + "\n"
        with pytest.raises(ReadError):
            mizmaze.loads(text + between + text)


@pytest.mark.parametrize("style", ["hashes", "dotted", "posts", "boxes", "underscores"])
def test_mazes_side_by_side_are_refused(style):
    for seed in range(4):
        rows = TEXT_STYLES[style](random_tiles(seed, gaps=seed % 2)[0]).splitlines()
        width = max(map(len, rows)) + 3
        with pytest.raises(ReadError, match="a second maze"):
            mizmaze.loads("\n".join(row.ljust(width) + row for row in rows))


def test_a_table_of_flags_is_no_maze_unless_it_has_a_border():
    def table(tiles):
        names = ",".join(f"col{number}" for number in range(tiles.shape[1]))
        return f"{names}\n{blocks(tiles, '1', '0', ',')}"

    for seed in range(20):
        with pytest.raises(ReadError):
            mizmaze.loads(table(np.random.default_rng(seed).random((6, 5)) < 0.5))
    assert_reads_as(table(TILES), TILES, None)


def listed_walls(tiles, base, order, **more):
    height, width = tiles.shape
    ends = np.array([(1, 1), (width - 2, height - 2)])[:, ::order] + base
    walls = np.argwhere(tiles.T)[:, ::order] + base
    fields = dict(zip(("start", "end"), ends.tolist(), strict=True), walls=walls.tolist())
    return json.dumps({"width": width, "height": height, **fields, **more})


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("base", [0, 1])
def test_a_list_of_walls_shows_how_it_counts(base, order):
    tiles = mizmaze.generate(6, 4, seed=1).to_array() == 1
    assert_reads_as(listed_walls(tiles, base, order), tiles, ((0, 0), (5, 3)))


def test_a_list_of_walls_that_leaves_doubt_is_refused():
    borderless = np.pad(TILES[1:-1, 1:-1], 1)
    for text in listed_walls(borderless, 0, 1), listed_walls(TILES, 0, 1, traps=[[3, 3]]):
        with pytest.raises(ReadError, match="layout is unknown"):
            mizmaze.loads(text)


def test_an_ordinary_folder_is_not_called_damaged(tmp_path):
    with pytest.raises(ReadError, match="is a folder with no"):
        mizmaze.load(tmp_path)
