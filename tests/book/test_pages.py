"""What is on a book's pages, as another program reads them."""

import io
import itertools
import re

import numpy as np
import pypdf
import pypdfium2
import pytest
from pdf_reading import book_bytes, crosses, distances, overlap, read_pages, word_box

MM = 72 / 25.4

ORDERS = {
    "one": {"count": 10, "hardest": 5, "paper": "letter"},
    "two": {"count": 7, "per_page": 2, "hardest": 6, "paper": "a5", "name_date": True},
    "four": {"count": 14, "per_page": 4, "easiest": 6, "hardest": 7, "paper": "a3"},
    "six": {"count": 13, "per_page": 6, "hardest": "full", "paper": "6x9", "title_page": False},
    "narrow": {"count": 4, "per_page": 4, "easiest": "full", "grids": "hex", "paper": "a5"},
    "ragged": {"count": 9, "per_page": 2, "easiest": 6, "hardest": 7, "grids": "triangle"},
}


@pytest.fixture(scope="module", params=ORDERS)
def parts(request):
    """The book, its pages of puzzles and its pages of answers."""
    data, book = book_bytes(**ORDERS[request.param], looks="lines")
    pages = read_pages(data)
    assert len(pages) == book.pages
    return book, *([p for p in pages if word in p.text] for word in ("Start", "Answers"))


@pytest.mark.thorough
def test_puzzles_and_answers_are_numbered_in_order(parts):
    book, *sections = parts
    for pages in sections:
        numbers = re.findall(r"Maze (\d+)", " ".join(page.text for page in pages))
        assert list(map(int, numbers)) == list(range(1, len(book.puzzles) + 1))


def test_a_puzzle_page_holds_walls_arrows_and_stars_and_no_route(parts):
    book, puzzles, _ = parts
    figures = [figure for page in puzzles for figure in page.figures]
    assert len(figures) == len(book.puzzles)
    marks = [each for page in puzzles for each in _marks(page)]
    for figure, puzzle, ends in zip(figures, book.puzzles, marks, strict=True):
        assert figure.color == (0,)
        assert puzzle.maze.solution is None
        way, _ = _on_page(puzzle.maze, ends)
        assert distances(way, figure.segments).min() > figure.width  # No ink lies on the way.
    fills = [line for page in puzzles for ink in page.inks if not ink.width for line in ink.lines]
    assert len(fills) == (2 * 2 + 5) * len(figures)  # Two marks, two arrows and five stars.


def _marks(page):
    """For each puzzle, the middles of its disc and its star."""
    ends = [
        ink.lines[0] for ink in page.inks if not ink.width and [*map(len, ink.lines[1:])] == [8]
    ]
    return [
        np.array([(disc.min(axis=0) + disc.max(axis=0)) / 2, star[:-1].mean(axis=0)])
        for disc, star in zip(ends[::2], ends[1::2], strict=True)
    ]


def _on_page(maze, marks):
    """The middles of the solution's cells on the page, and the size of a cell."""
    way = maze.grid.layout.centers(maze.cells_on(maze.solve()))
    scale = np.hypot(*np.subtract(*marks)) / np.hypot(*(way[0] - way[-1]))
    return (way - way[0]) * scale + marks[0], scale


def test_each_answer_has_its_puzzles_walls_and_leads_from_arrow_to_arrow(parts):
    _, puzzles, answers = parts
    walls = [figure for page in puzzles for figure in page.figures]
    arrows = [ends for page in puzzles for ends in _arrows(page)]
    drawn = [figure for page in answers for figure in page.figures]
    for big, ends, small, route in zip(walls, arrows, drawn[::2], drawn[1::2], strict=True):
        scale = np.ptp(big.points[:, 0]) / np.ptp(small.points[:, 0])
        shift = big.points.min(axis=0) - scale * small.points.min(axis=0)
        assert np.abs(small.points * scale + shift - big.points).max() < 0.1
        assert not crosses(route.segments * scale + shift, big.segments)
        way, *stubs = route.lines
        for end, stub, arrow in zip((way[0], way[-1]), stubs, ends.lines, strict=True):
            assert np.allclose(stub[0], end)
            assert np.hypot(*(arrow - (stub[1] * scale + shift)).T).min() < 8
        assert route.color == (0,)
        assert 0.3 < small.color[0] < 0.6
        assert route.width >= 1.7 * small.width


def _arrows(page):
    """Each puzzle's two, which are painted with its marks."""
    ends = [ink for ink in page.inks if ink.width is None and len(ink.lines[-1]) == 8]
    return [
        a._replace(lines=[a.lines[-1], b.lines[-1]])
        for a, b in zip(ends[::2], ends[1::2], strict=True)
    ]


def test_labels_and_arrows_touch_nothing(parts):
    for page in parts[1] + parts[2]:
        words = [word_box(word) for word in page.words]
        assert not any(overlap(*pair) for pair in itertools.combinations(words, 2))
        points = np.concatenate([ink.points for ink in page.inks])
        for left, top, right, bottom in words:
            assert not ((points > (left, top)) & (points < (right, bottom))).all(axis=1).any()
        for walls, ends in zip(page.figures, _arrows(page), strict=False):
            assert not crosses(ends.segments, walls.segments)
            assert distances(ends.points, walls.segments).min() > walls.width / 2


def test_start_is_at_the_top_and_finish_at_the_bottom(parts):
    for page in parts[1]:
        starts, finishes = ([w for w in page.words if w["text"] == t] for t in ("Start", "Finish"))
        for walls, start, finish in zip(page.figures, starts, finishes, strict=True):
            top, bottom = np.interp([0.25, 0.75], [0, 1], walls.box[1::2])
            assert start["bottom"] < top and finish["top"] > bottom


@pytest.mark.thorough
def test_in_every_look_each_answer_solves_its_puzzle_as_printed():
    data, book = book_bytes(theme="food", count=12, title_page=False)
    assert len({(puzzle.look, puzzle.maze.grid.has_crossings) for puzzle in book.puzzles}) == 4
    pages, printed = read_pages(data), pypdfium2.PdfDocument(data)
    routes = [ink for page in pages[12:] for ink in page.inks if ink.width and ink.color == (0,)]
    mazes = (puzzle.maze for puzzle in book.puzzles)
    for page, picture, route, maze in zip(pages[:12], printed, routes, mazes, strict=False):
        (marks,) = _marks(page)
        ends = np.array([stub[0] for stub in route.lines[-2:]])
        scale = np.hypot(*np.subtract(*marks)) / np.hypot(*np.subtract(*ends))
        way = (route._replace(lines=route.lines[:-2]).segments - ends[0]) * scale + marks[0]
        along = (
            way[:, 0] + (way[:, 1] - way[:, 0]) * np.linspace(0, 1, 20)[:, None, None]
        ).reshape(-1, 2)
        clear = np.linalg.norm(along[:, None] - marks, axis=2).min(axis=1) > 25
        cells, pitch = _on_page(maze, marks)
        spots = [maze.cell_at(each) for each in (maze.start, *(e.position for e in maze.labels))]
        spots = maze.grid.layout.centers(np.r_[spots, maze.grid.crossings(maze.passages)[0]])
        hidden = (spots - spots[0]) * pitch + cells[0]  # Under labels and bridges.
        clear &= abs(along[:, None] - hidden).max(axis=2).min(axis=1) > 0.5 * pitch
        x, y = (along[clear] * 3).astype(int).T
        assert np.asarray(picture.render(3).to_pil().convert("L"))[y, x].min() > 128
    assert len(routes) == 12


def test_a_pencil_fits_every_passage(parts):
    """Where a wall ends or turns, every wall that it does not touch is a pencil's width away."""
    for page in parts[1]:
        for walls, puzzle, marks in zip(
            page.figures, _puzzles_on(page, parts[0]), _marks(page), strict=True
        ):
            way, scale = _on_page(puzzle.maze, marks)
            clear = distances(way, walls.segments).min() * 2
            if puzzle.maze.grid.curve is not None:
                assert scale * puzzle.maze.grid.layout_class.narrowest - walls.width > 2.9 * MM
                assert clear - walls.width > 1.5 * MM
                continue
            if puzzle.maze.grid.name != "polar":  # There a cell's own corners can be nearer.
                apart = distances(walls.points, walls.segments)
                clear = apart[apart > 0.05].min()
            assert clear - walls.width > 2.98 * MM


def _puzzles_on(page, book):
    return [book.puzzles[int(number) - 1] for number in re.findall(r"Maze (\d+)", page.text)]


def test_everything_is_within_the_margins(parts):
    for page in parts[1] + parts[2]:
        boxes = np.array(page.boxes)
        assert boxes[:, :2].min() >= 0.37 * 72
        assert (page.size - boxes[:, 2:]).min() >= 0.37 * 72


@pytest.mark.parametrize(
    ("paper", "size"),
    [
        ("a4", (595.28, 841.89)),
        ("Letter", (612, 792)),
        ("8.5x8.5", (612, 612)),
        ('6" × 9"', (432, 648)),
        ("11x8.5in", (792, 612)),
        ("148 x 210 mm", (419.53, 595.28)),
        ("21x29,7cm", (595.28, 841.89)),
    ],
)
def test_paper_sizes(paper, size):
    data, _ = book_bytes(count=1, hardest=2, paper=paper)
    for page in pypdf.PdfReader(io.BytesIO(data)).pages:
        assert (page.mediabox.width, page.mediabox.height) == pytest.approx(size, abs=0.01)


def test_title_page_page_numbers_and_class_lines():
    choices = {"title": "Rainy Days", "subtitle": "Easy ones", "author": "Class 3"}
    title, *rest = read_pages(book_bytes(count=2, hardest=2, name_date=True, **choices)[0])
    assert title.text == "Rainy Days Easy ones Class 3"
    assert [page.words[-1]["text"] for page in rest] == ["2", "3", "4"]
    assert [page.text.startswith("Name Date") for page in rest] == [True, True, False]


def test_a_single_worksheet_has_its_title_and_no_page_number():
    [page] = read_pages(book_bytes(count=1, title="Friday", title_page=False, answers=False)[0])
    assert page.text == "Friday Maze 1 Start Finish"


@pytest.mark.parametrize(("count", "per_page"), [(1, 1), (2, 2), (4, 4), (6, 6)])
def test_the_answers_to_one_sheet_fill_their_page(count, per_page):
    *_, page = read_pages(book_bytes(count=count, per_page=per_page, hardest=3, looks="lines")[0])
    assert len(page.figures) == 2 * count
    assert max(figure.box[3] for figure in page.figures) > 0.75 * page.size[1]


def test_answers_in_a_second_file():
    key = io.BytesIO()
    data, book = book_bytes(count=5, hardest=3, looks="lines", answers_file=key)
    pages, answers = read_pages(data), read_pages(key.getvalue())
    assert len(pages) == book.pages == 6
    assert not any("Answers" in page.text for page in pages)
    assert [len(page.figures) for page in answers] == [8, 2]
    assert book.puzzles == book_bytes(count=5, hardest=3, looks="lines")[1].puzzles
