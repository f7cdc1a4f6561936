import numpy as np
import pytest
from checks import RAGGED, is_spanning_tree
from PIL import Image, ImageDraw

import mizmaze
from mizmaze import SHAPES, generate
from mizmaze.grids import GRIDS
from mizmaze.outlines.shapes import GEOMETRIC, silhouette
from mizmaze.runtime.fonts import font_bytes


def cells_of(maze):
    return maze.to_array()[1::2, 1::2] == 0


@pytest.mark.parametrize("name", GRIDS)
def test_neighbors_share_a_side_on_paper(name):
    grid = GRIDS[name](9, 9)
    cells, blank = grid.cells(), grid.blank()
    assert len(cells) == grid.count
    assert (grid.index(*grid.positions(cells)) == cells).all()
    for side in grid.sides:
        for cell in cells[blank[grid.neighbors(cells, side)] == 0][:, None]:
            other, back = grid.neighbors(cell, side), int(grid.ways_back(cell, side)[0])
            assert grid.neighbors(other, back) == cell
            assert np.allclose(
                grid.layout.side_ends(cell, side), grid.layout.side_ends(other, back)[::-1]
            )
            assert np.allclose(
                grid.layout.side_bends(cell, side), -grid.layout.side_bends(other, back)
            )


def test_polar_cells_are_of_near_equal_size():
    grid = GRIDS["polar"](200, 200)
    outer = [grid.layout.side_bends(grid.index([0], [ring]), 0)[0] for ring in range(200)]
    areas = np.diff(np.square([0, *outer])) * np.pi / [grid.row_length(ring) for ring in range(200)]
    assert 0.74 < areas.min() < areas.max() < 1.51


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("shape", GEOMETRIC)
@pytest.mark.sampled
def test_shapes_keep_their_proportions(shape, grid):
    maze = generate(*((30,) if grid == "polar" else (90, 60)), grid=grid, shape=shape, seed=1)
    low, high = maze.grid.layout.bounds()
    assert np.divide(*(high - low)) == pytest.approx(np.divide(*silhouette(shape).size), rel=0.03)
    assert maze.inspect().perfect


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("text", ["Hi", "Zoë\nЖук", "i i"])
@pytest.mark.sampled
def test_letters_are_joined_into_one_perfect_maze(text, grid):
    maze = generate(text=text, grid=grid, seed=1)
    assert is_spanning_tree(maze)
    assert mizmaze.loads(maze.to_bytes("json")) == maze


def test_bridges_are_the_shortest_there_are():
    islands = np.zeros((9, 14), bool)
    islands[:3, :3] = islands[:3, 5:8] = islands[7:, 5:8] = islands[8, 13] = True
    joined = cells_of(generate(mask=islands))
    assert (joined >= islands).all()
    assert joined.sum() - islands.sum() == 2 + 4 + 5


def test_an_array_of_the_mazes_size_gives_its_cells_exactly():
    padded = np.pad(RAGGED, 2)
    assert (cells_of(generate(mask=padded)) == padded).all()
    assert (cells_of(generate(13, 11, mask=padded.tolist())) == padded).all()


@pytest.mark.parametrize(
    ("name", "mode", "ground", "ink"),
    [
        ("plain.png", "1", 1, 0),
        ("grey.png", "L", 200, 130),
        ("photo.jpg", "RGB", "ivory", "firebrick"),
        ("light-on-dark.png", "RGB", "black", "white"),
        ("clear.png", "RGBA", (0, 0, 0, 0), "black"),
        ("white-on-clear.png", "RGBA", (255, 255, 255, 0), "white"),
        ("clear.gif", "RGBA", (0, 0, 0, 0), "yellow"),
        ("deep.png", "I;16", 60_000, 9_000),
    ],
)
def test_pictures_as_people_save_them(tmp_path, name, mode, ground, ink):
    image = Image.new(mode, (260, 160), ground)
    pen = ImageDraw.Draw(image)
    pen.rectangle((30, 30, 229, 69), ink)
    pen.rectangle((30, 30, 69, 129), ink)
    image.save(tmp_path / name)
    expected = np.zeros((10, 20), bool)
    expected[:4] = expected[:, :4] = True
    maze = generate(20, 10, mask=tmp_path / name)
    assert (cells_of(maze) != expected).sum() <= 4  # A line's corners may be traced round.
    assert str(tmp_path).encode() not in maze.to_bytes("json")


def test_another_font(tmp_path):
    (tmp_path / "thin.ttf").write_bytes(font_bytes(None))
    assert (
        generate(90, 60, text="Hi", font=tmp_path / "thin.ttf").grid.count
        < generate(90, 60, text="Hi").grid.count
    )


@pytest.mark.parametrize("grid", GRIDS)
def test_text_too_long_for_the_size_stands_beside_the_maze(grid):
    maze = generate(8, text="Alexandra", grid=grid)
    assert maze.recipe["around"]
    assert is_spanning_tree(maze)


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"mask": np.zeros((4, 4), bool)}, "mask is empty"),
        ({"mask": Image.new("RGB", (9, 9), "white")}, "nothing stands out"),
        ({"mask": Image.new("RGBA", (9, 9))}, "nothing stands out"),
        ({"mask": "nowhere.png"}, "cannot read the mask nowhere.png"),
        ({"mask": __file__}, "no picture"),
        ({"mask": [1, 0]}, "2-D"),
        ({"mask": [[1, 0], [1]]}, "2-D"),
        ({"shape": "dinosour"}, "unknown shape 'dinosour'; try dinosaur"),
        ({"text": " "}, "text is empty"),
        ({"text": "迷路"}, "the font has no '迷'"),
        ({"text": "A", "font": "nowhere.ttf"}, "cannot read the font"),
        ({"text": "A", "font": __file__}, "no font"),
        ({"text": "A", "shape": "star"}, "only one"),
        ({"text": "A" * 201}, "too long"),
    ],
)
def test_bad_outlines(choices, message):
    with pytest.raises(mizmaze.InputError, match=message):
        generate(**choices)


@pytest.mark.parametrize("shape", ["circle", "diamond", "hexagon"])
def test_shapes_with_two_axes_keep_both(shape):
    for side in range(6, 30):
        cells = cells_of(generate(side, shape=shape))
        assert (cells == cells[::-1]).all(), side
        assert (cells == cells[:, ::-1]).all(), side


def test_a_maze_masked_by_an_array_can_be_animated():
    assert generate(mask=RAGGED, seed=1).to_bytes("gif", cell_size=8).startswith(b"GIF")


def test_the_library_is_large_and_can_be_searched(command):
    assert len(SHAPES) - len(GEOMETRIC) >= 400
    assert {"cat", "dog"} < {shape.name for shape in mizmaze.find_shapes("Animals")}
    assert generate(shape="🐈", seed=1) == generate(shape="Cat", seed=1)
    assert len(command("shapes")[1].splitlines()) == len(SHAPES) + 1
    assert "rocket" in command("shapes space")[1]
    assert command("shapes zzz")[0] == 2


def test_an_svg_is_a_mask(tmp_path):
    (tmp_path / "disc.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">'
        '<circle cx="5" cy="5" r="4" fill="teal"/></svg>'
    )
    curve = generate(20, mask=tmp_path / "disc.svg").grid.curve
    assert np.ptp(np.hypot(*(curve.points - 10).T)) < 0.1


@pytest.mark.parametrize(("pen", "gap"), [(3, 0), (8, 3)])
def test_a_line_drawing_is_filled_even_with_a_gap_in_its_line(pen, gap):
    image = Image.new("L", (400, 400), 255)
    draw = ImageDraw.Draw(image)
    draw.ellipse((10, 10, 390, 390), outline=0, width=pen)
    draw.rectangle((200, 0, 200 + gap - 1, 20), 255) if gap else None
    assert cells_of(generate(20, mask=image))[5:15, 5:15].all()
