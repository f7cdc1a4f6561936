import random

import numpy as np
import pytest
from maze_styles import TEXT_STYLES, assert_reads_as, blocks, boxes, posts, random_tiles

import mizmaze
from mizmaze import InputError, ReadError

SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "cr": lambda text: text.replace("\n", "\r"),
    "indented": lambda text: "".join("    " + line for line in text.splitlines(True)),
    "tabbed": lambda text: "".join("\t" + line for line in text.splitlines(True)),
    "trimmed": lambda text: "\n".join(line.rstrip() for line in text.splitlines()),
    "padded": lambda text: text.replace("\n", "   \n"),
    "blank lines": lambda text: f"\n \n{text}\n\n",
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "titled": lambda text: f"# Maze 10 - Solve from A to B\n\n{text}(c) 2001, All for Fun\n",
    "underlined": lambda text: f"Easy maze\n---------\n{text}",
    "fenced": lambda text: f"```text\n{text}```\n",
}


@pytest.mark.parametrize("style", TEXT_STYLES)
def test_a_style_reads_back(style):
    for seed in range(30):
        tiles, ends = random_tiles(seed, gaps=seed % 3)
        assert_reads_as(TEXT_STYLES[style](tiles).encode(), tiles, ends)


@pytest.mark.parametrize("style", TEXT_STYLES)
@pytest.mark.sampled
def test_how_it_was_saved_changes_nothing(style):
    for seed in range(4):
        tiles, ends = random_tiles(seed)
        for name, saving in SAVINGS.items():
            if style != "moving ai" or name not in ("titled", "fenced"):
                assert_reads_as(saving(TEXT_STYLES[style](tiles)).encode(), tiles, ends)


@pytest.mark.parametrize("style", ["hashes", "dotted", "csv", "posts", "boxes", "moving ai", "hex"])
def test_a_lost_or_extra_character_is_never_a_different_maze(style):
    refused = 0
    for seed in range(60):
        chance, (tiles, ends) = random.Random(seed), random_tiles(seed, gaps=False)
        lines = TEXT_STYLES[style](tiles).splitlines()
        row = chance.randrange(4 * (style == "moving ai"), len(lines))
        line, size = lines[row], 2 if style == "csv" else 1
        at = chance.randrange(1, len(line) // size - 1) * size
        lines[row] = line[:at] + line[at : at + size] * chance.choice([0, 2]) + line[at + size :]
        try:
            assert_reads_as("\n".join(lines), tiles, ends)
        except ReadError as error:
            refused += 1
            assert f"line {row + 1}" in str(error)
    assert refused > 50


@pytest.mark.parametrize(
    ("text", "unit", "start", "finishes"),
    [
        ("#####/#S E#/#####", "cell", (0, 0), [(1, 0)]),
        ("#####/#B A#/#####", "cell", (1, 0), [(0, 0)]),
        ("#####/#g s#/#####", "cell", (1, 0), [(0, 0)]),
        ("###S#/#   #/#F###", "cell", (1, 0), [(0, 0)]),
        ("###S#/#   #/# ###", "cell", (1, 0), [(0, 0)]),
        ("   ↓/### #/#   #/# ###/ ↓", "cell", (1, 0), [(0, 0)]),
        ("  #####/←       ←/  #####", "cell", (1, 0), [(0, 0)]),
        ("#####/     /#####", "cell", (0, 0), [(1, 0)]),
        ("####/#S.#/#.E#/####", "tile", (1, 1), [(2, 2)]),
        ("#######/# S  E#/#######", "tile", (2, 1), [(5, 1)]),
        ("S..#/.#../...E", "tile", (0, 0), [(3, 2)]),
        ("#..###/#....#/###..#", "tile", (1, 0), [(4, 2)]),
        ("1,1,1,1,1/1,E,0,S,1/1,1,1,1,1", "cell", (1, 0), [(0, 0)]),
        ("o---o---o---o/| S   G   G |/o---o---o---o", "cell", (0, 0), [(1, 0), (2, 0)]),
        ("D57//2,0/0, 0/WW", "cell", (2, 0), [(0, 0)]),
    ],
)
def test_ends_come_from_marks_or_gaps(text, unit, start, finishes):
    maze = mizmaze.loads(text.replace("/", "\n"))
    assert (maze.unit, maze.start, list(maze.finishes)) == (unit, start, finishes)


@pytest.mark.parametrize(
    "text",
    ["#####/#   #/#####", "# # #/#   #/# ###", "#######/#S S E#/#######", "#####/#S  #/#####"],
)
def test_unclear_ends_are_asked_for(text):
    maze = mizmaze.loads(text.replace("/", "\n"))
    with pytest.raises(InputError, match="start and finish"):
        maze.solve()
    assert maze.solve((0, 0), (1, 0)).steps == 1


def test_a_sealed_cell_is_reported_and_not_dropped():
    tiles = mizmaze.generate(6, 6, seed=1).to_array() == 1
    tiles[4:7, 4:7] = [[1, 1, 1], [1, 0, 1], [1, 1, 1]]
    for style in blocks, posts, boxes:
        measures = mizmaze.loads(style(tiles)).inspect()
        assert (measures.cells, measures.perfect) == (36, False)


def test_the_space_round_a_shaped_maze_is_not_walked():
    rows = ["    #S###", "    #   #", "####### #", "E   #   #", "### # ###", "#     #", "#######"]
    maze = mizmaze.loads("\n".join(rows))
    assert (maze.grid.count, maze.solve().steps) == (9, 7)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("Dear Sir,/thank you.", "no maze"),
        ("#####/# ? #/#####", "line 2, column 3: '\\?'"),
        ("#####/#.#/#...#/#####", "line 2: the row has 3 tiles, not 5"),
        ("#VALUE!,1,1,1,1,1,1/1,0,0,0,0,0,1/1,1,1,1,1,1,1", "line 1"),
        ("1,0,1/1,,1/1,0,1", "line 2, column 2: this tile is blank"),
        ("+--+--+/|     |/+- +--+", "line 3, column 2"),
        (" ___/|S|E|/|___|", "line 2, column 2: a mark hides"),
        ("type octile/height 3/width 2/map/../..", "2 rows follow"),
        ("D5D/D57", "line 1, column 2.*disagree"),
        ("D57//0,0/5,0", "the exit 5,0 is outside"),
        ("#####/#   #/#####//#####/#   #/#####", "line 5: a second maze"),
        ("<html><pre>#####/#S E#/#####</pre>", "an HTML page"),
    ],
)
def test_what_is_no_maze_is_told_why(text, message):
    with pytest.raises(ReadError, match=message):
        mizmaze.loads(text.replace("/", "\n"))


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp437"])
def test_other_encodings_are_named(encoding):
    with pytest.raises(ReadError, match="UTF-8"):
        mizmaze.loads("█████\n█   █\n█████\n".encode(encoding))


@pytest.mark.parametrize("style", [blocks, posts, boxes])
def test_a_first_line_that_lost_its_indentation(style):
    tiles, ends = random_tiles(3)
    text = "".join(f"    {line}\n" for line in style(tiles).splitlines())
    assert_reads_as(text.strip(), tiles, ends)


def test_a_row_of_hashes_under_a_title_is_no_wall():
    tiles, ends = random_tiles(3)
    rule = "#" * tiles.shape[1]
    assert_reads_as(f"Maze\n{rule}\n\n{blocks(tiles)}\n{rule}\n", tiles, ends)


@pytest.mark.parametrize("gaps", [False, True])
@pytest.mark.parametrize("style", [posts, boxes])
def test_two_mazes_are_not_joined_by_the_blank_line(style, gaps):
    tiles, _ = random_tiles(3, gaps=gaps)
    with pytest.raises(ReadError, match=f"line {len(tiles) + 2}: a second maze"):
        mizmaze.loads(f"{style(tiles)}\n{style(tiles)}")


def test_a_corridor_from_side_to_side_is_no_second_maze():
    half = mizmaze.generate(6, 3, seed=1).to_array() == 1
    tiles = np.r_[half, np.zeros((1, 13), bool), half]
    tiles[6, 3] = tiles[8, 7] = False
    assert_reads_as(posts(tiles), tiles, ((0, 3), (5, 3)))


def test_tiles_off_the_lattice_stay_tiles():
    tiles = np.kron(random_tiles(1, gaps=False)[0], np.ones((2, 2), bool))
    maze = mizmaze.loads(blocks(tiles))
    assert maze.unit == "tile"
    assert np.array_equal(maze.to_array(), tiles)


def crossed(text, cells):
    rows = list(map(list, text.splitlines()))
    for x, y in cells:
        rows[2 * y + 1][4 * x + 2] = "x"
    return "\n".join(map("".join, rows))


def hyphened(tiles):
    return posts(tiles, "┼", 3).replace("|", "│")


@pytest.mark.parametrize("style", [boxes, hyphened, lambda tiles: posts(tiles, width=3)])
def test_crosses_are_a_route_only_if_they_join_the_ends(style):
    for seed in range(10):
        tiles, ends = random_tiles(seed)
        route = list(mizmaze.Maze.from_array(tiles).solve(*ends))
        assert_reads_as(style(tiles), tiles, ends)
        assert_reads_as(crossed(style(tiles), route), tiles, ends)
        with pytest.raises(ReadError):
            mizmaze.loads(crossed(style(tiles), route[::3]))
