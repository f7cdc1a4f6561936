"""A sheet that is ready to hand out, and the looks and pictures of every format."""

import io

import numpy as np
import pypdfium2
import pytest
import resvg_py
from drawings import Drawing
from pdf_reading import overlap, read_pages, word_box
from PIL import Image
from scipy import ndimage

import mizmaze
from mizmaze import generate
from mizmaze.grids import GRIDS

MM = 72 / 25.4


def sheet(maze, **style):
    [page] = read_pages(maze.to_bytes("pdf", **style))
    return page


def pitch_on(page, maze):
    return np.ptp(page.figures[0].points[:, 0]) / np.ptp(maze.grid.layout.bounds(), axis=0)[0]


def pixels(maze, format, **style):
    data = maze.to_bytes(format, **style)
    if format == "pdf":
        return np.asarray(pypdfium2.PdfDocument(data)[0].render().to_pil().convert("RGB"))
    image = Image.open(
        io.BytesIO(bytes(resvg_py.svg_to_bytes(data.decode())) if format == "svg" else data)
    )
    image.seek(getattr(image, "n_frames", 1) - 1)
    return np.asarray(image.convert("RGB"))


@pytest.mark.parametrize("name", ["Emma", "Alexander", "MAXIMILAN", "Muhammadu", "عبدالرحمن"])
@pytest.mark.parametrize("level", [None, "hard"])
@pytest.mark.sampled
def test_a_name_of_nine_letters_has_cells_of_three_millimeters(name, level):
    maze = generate(text=name, difficulty=level, seed=1).with_ends()
    page = sheet(maze)
    assert page.size[0] > page.size[1]
    assert pitch_on(page, maze) >= 3 * MM


def test_longer_text_breaks_at_spaces():
    maze = generate(text="Happy birthday Grandma", seed=1).with_ends()
    assert maze.width < 2 * maze.height
    assert pitch_on(sheet(maze), maze) >= 3 * MM


def test_only_a_named_paper_is_turned():
    wide = generate(30, 10, seed=1)
    assert sheet(wide, paper="letter").size == (792, 612)
    assert (
        sheet(wide, paper="8.5x11").size == sheet(generate(10), paper="letter").size == (612, 792)
    )


@pytest.mark.parametrize(
    "choices",
    [
        {"width": 4},
        {"width": 150},
        {"shape": "moon"},
        {"text": "Ann is\nnine today"},
        {"grid": "polar"},
    ],
    ids=str,
)
@pytest.mark.thorough
def test_words_and_arrows_are_large_and_clear_of_the_maze(choices):
    page = sheet(generate(seed=1, **choices).with_ends(), title="For Ann")
    assert page.text == "For Ann Start Finish"
    assert min(word["size"] for word in page.words) >= 12.9
    walls = page.figures[0].points
    for word in page.words:
        left, top, right, bottom = word_box(word)
        assert not ((walls > (left, top)) & (walls < (right, bottom))).all(axis=1).any()
    arrows = [ink._replace(lines=ink.lines[1:]) for ink in page.inks if not ink.width][-2:]
    assert [np.ptp(arrow.points, axis=0).max() > 5 * MM for arrow in arrows] == [True, True]
    assert not any(overlap(word_box(word), arrow.box) for word in page.words for arrow in arrows)
    assert np.array(page.boxes).min() > 9 * MM


def test_an_end_within_a_large_maze_is_ringed():
    page = sheet(generate(100, seed=1).with_ends((50, 50), (20, 20)))
    assert [np.ptp(ring.points[:, 0]) > 8 * MM for ring in page.figures[1:]] == [True, True]
    assert page.text == "Start Finish"


def test_an_answer_says_so_and_every_word_can_be_changed():
    maze = generate(difficulty="easy", seed=1)
    assert sheet(maze).text == "Start Finish"
    assert sheet(maze.with_solution()).text == "Answer Start Finish"
    words = {"start_label": "Départ", "finish_label": "", "answer_label": "Solution"}
    assert sheet(maze.with_solution(), **words).text == "Solution Départ"


def test_walls_in_millimeters():
    maze = generate(10, seed=1)
    assert sheet(maze, wall_mm=2).figures[0].width == pytest.approx(2 * MM, abs=0.01)
    assert b'stroke-width="2"' in maze.to_bytes("svg", wall_mm=2, width_mm=100)
    assert maze.to_bytes("png", wall_mm=1) == maze.to_bytes("png", wall_width=12)
    for format, style in ("pdf", {}), ("png", {}), ("svg", {"width_mm": 100}):
        with pytest.raises(
            mizmaze.InputError, match="would close the passages; keep wall_mm below"
        ):
            maze.to_bytes(format, wall_mm=18, **style)
    with pytest.raises(mizmaze.InputError, match="would close the passages"):
        generate(5, grid="hex").to_bytes("svg", cell_size=20, wall_width=12)


def test_a_png_carries_its_dpi():
    for maze in generate(5), generate(5).with_ends():
        for style, dpi in ({}, 300), ({"dpi": 150}, 150):
            image = Image.open(io.BytesIO(maze.to_bytes("png", **style)))
            assert image.info["dpi"] == pytest.approx((dpi, dpi), abs=0.05)


@pytest.mark.parametrize("format", ["png", "svg", "pdf"])
@pytest.mark.parametrize("size", [(12, 9), (2, 2), (3, 40)])
def test_no_post_is_left_as_a_speck(format, size):
    maze = generate(*size, algorithm="prim", braid=1, seed=1)
    assert (
        maze.to_array()
        & ~ndimage.binary_propagation(
            np.pad([[1]], [(0, 2 * side) for side in size[::-1]]), mask=maze.to_array()
        )
    ).any()
    pieces = ndimage.find_objects(ndimage.label(pixels(maze, format)[..., 0] < 128)[0])
    assert min(max(part.stop - part.start for part in piece) for piece in pieces) > 15


@pytest.mark.parametrize("format", ["png", "svg", "pdf", "gif"])
@pytest.mark.thorough
def test_looks_and_pictures_in_every_format(format, tmp_path):
    picture = Image.new("RGBA", (90, 60))
    picture.paste((200, 0, 200, 255), (10, 10, 80, 50))
    picture.save(tmp_path / "a.png")
    maze = generate(4, 5, seed=1).with_ends()
    looks = [pixels(maze, format, look=look).tobytes() for look in ("lines", "rounded", "tubes")]
    assert len(set(looks)) == 3
    shown = pixels(
        generate(4, 5, seed=1), format, start_picture=tmp_path / "a.png", finish_picture="cat"
    )
    rows, columns = np.nonzero(np.abs(shown - np.array([200, 0, 200])).max(axis=2) < 12)
    assert np.ptp(columns) / np.ptp(rows) == pytest.approx(70 / 40, rel=0.06)
    dark = np.flatnonzero((shown.max(axis=2) < 80).any(axis=1))
    assert rows.max() < dark[0]
    assert np.diff(dark).max() > 10  # The cat stands apart from the walls.


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("shape", [None, "star"])
def test_tubes_join_just_the_cells_that_passages_do(grid, shape):
    maze = generate(12, grid=grid, shape=shape, seed=1)
    drawing = Drawing(maze, look="tubes")
    assert np.array_equal(drawing.passages(), maze.passages)
    regions = ndimage.label(drawing.floor)[0]
    floor = regions == regions[drawing.centers()][0]
    assert floor[drawing.centers()].all()
    assert ndimage.label(~floor, np.ones((3, 3)))[1] == 1


@pytest.mark.parametrize("style", [{}, {"look": "rounded"}, {"look": "tubes"}], ids=str)
@pytest.mark.parametrize("format", ["png", "pdf"])
@pytest.mark.thorough
def test_a_smooth_picture_reads_back_in_pixels(style, format):
    maze = generate(shape="heart", difficulty=5, seed=1).with_solution()
    read = mizmaze.loads(maze.with_ends().to_bytes(format, **style))
    way, true = read.solve().points, maze.grid.layout.centers(maze.cells_on(maze.solution))
    assert read.unit == "pixel"
    assert np.divide(*np.ptp(way, axis=0)) == pytest.approx(
        np.divide(*np.ptp(true, axis=0)), rel=0.15
    )
