"""Users' pictures as coloring pages, and the library of pictures."""

import base64
import json
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from mizmaze import SHAPES, find_shapes, generate, loads
from mizmaze.errors import InputError
from mizmaze.outlines.ink import ink_of
from mizmaze.outlines.shapes import drawing, facing, shape_named, solid
from mizmaze.runtime.pictures import open_picture
from mizmaze.web.api.outlines import LinkedRecipe, outline

ELL = [(80, 40), (180, 40), (180, 260), (340, 260), (340, 360), (80, 360)]
PATH = 'd="M20 10H45V65H85V90H20Z"'


def canvas(ground="white"):
    image = Image.new("RGBA", (400, 400), ground)
    return image, ImageDraw.Draw(image)


def rooms(ink):
    """The share of the ink's box that each large white region takes, the largest first."""
    shares = np.sort(-ink.areas / ink.size.prod())[::-1]
    return shares[shares > 0.02].tolist()


def assert_is_the_ell(ink):
    assert len(ink.counts) == 2
    assert rooms(ink) == [pytest.approx(0.53, abs=0.04)]
    assert 0.007 < ink.stroke / ink.size.max() < 0.017


def svg(tmp_path, body):
    path = tmp_path / "picture.svg"
    text = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>'
    path.write_text(text, "utf-8")
    return path


@pytest.mark.parametrize(
    ("ground", "color"),
    [("white", "black"), ("white", "yellow"), ("navy", "orange"), ("#0000", "white")],
)
def test_a_shape_of_any_color_on_any_ground_becomes_its_outline(ground, color):
    image, pen = canvas(ground)
    pen.polygon(ELL, color)
    assert_is_the_ell(ink_of(image))


def test_colors_are_parted_by_lines_and_an_eye_stays_solid():
    image, pen = canvas()
    pen.pieslice((20, 20, 380, 380), 0, 180, "#e66")
    pen.pieslice((20, 20, 380, 380), 180, 360, "#4b4")
    pen.ellipse((180, 90, 220, 130), "black")
    ink = ink_of(image)
    assert len(rooms(ink)) == 2
    assert (ink.areas > 0).sum() == (ink.areas < 0).sum() == 2


@pytest.mark.parametrize("chalk", [False, True])
def test_a_coloring_page_loses_its_frame_and_its_gaps(chalk):
    image, pen = canvas()
    pen.rectangle((8, 8, 391, 391), outline="black", width=3)
    pen.line([(80, 200), *ELL, (80, 212)], "black", 2)
    assert_is_the_ell(ink_of(ImageOps.invert(image.convert("L")) if chalk else image))


def test_a_wall_under_a_roof_is_no_frame():
    image, pen = canvas()
    pen.line(
        [(40, 120), (200, 20), (360, 120), (40, 120), (40, 380), (360, 380), (360, 120)], "black", 3
    )
    pen.rectangle((100, 180, 250, 330), outline="black", width=3)
    assert len(rooms(ink_of(image.convert("RGB")))) == 3


def test_a_colored_square_is_no_backing():
    image, pen = canvas()
    pen.rectangle((50, 50, 350, 350), "red")
    pen.ellipse((120, 120, 280, 280), "yellow")
    assert len(rooms(ink_of(image))) == 2


def test_a_photograph_loses_its_desk_and_its_shadow():
    image, pen = canvas("#963")
    pen.polygon([(30, 12), (385, 20), (378, 390), (20, 382)], "#eed")
    pen.line([*ELL, ELL[0]], "#777", 2)
    y, x = np.mgrid[:400, :400]
    light = (1 - x / 1500) * np.where(x + y > 480, 0.6, 1)
    noise = np.random.default_rng(1).integers(0, 9, (400, 400, 3))
    photograph = np.asarray(image)[..., :3] * light[..., None] + noise
    assert_is_the_ell(ink_of(Image.fromarray(photograph.astype(np.uint8))))


@pytest.mark.parametrize(
    "body",
    [
        f'<path opacity=".2" {PATH}/>',
        f'<path fill="none" stroke="red" stroke-width=".025" {PATH}/>',
        f'<rect x="5" y="5" width="60" height="60" fill="white"/>'
        f'<path transform="translate(10 10) scale(.5)" {PATH}/>',
    ],
    ids=["pale", "hairline", "backed"],
)
def test_an_svg_comes_out_as_it_looks(tmp_path, body):
    assert_is_the_ell(ink_of(svg(tmp_path, body)))


def test_an_svgs_text_is_set_in_the_bundled_fonts(tmp_path):
    path = svg(tmp_path, '<text y="60" font-size="30" font-family="Unheard Of">HILL</text>')
    assert (ink_of(path).areas > 0).sum() == 4
    assert open_picture(path, "it").getbbox() is not None
    with pytest.raises(InputError, match="no bundled font has '猫'"):
        ink_of(svg(tmp_path, '<text y="60">猫</text>'))


def test_a_hidden_picture_is_traced_as_a_mask_is(tmp_path):
    image, pen = canvas()
    pen.rectangle((170, 240, 230, 380), "saddlebrown")
    pen.ellipse((70, 20, 330, 260), "lightgreen")
    image.save(tmp_path / "tree.png")
    maze = generate(reveal=tmp_path / "tree.png", seed=1)
    x, y = np.array(maze.solve()).T
    crown, trunk = (np.sum(abs(y / maze.height - share) < 0.1) for share in (0.35, 0.8))
    assert crown > 2.5 * trunk
    assert x.size > 0.4 * maze.grid.count
    stored = json.loads(maze.to_bytes("json"))
    del stored["recipe"]["edition"]
    with pytest.raises(InputError, match="of edition 1"):
        generate(**loads(json.dumps(stored)).recipe)


def test_a_silhouette_that_is_mostly_lines_keeps_them():
    image, pen = canvas()
    pen.ellipse((160, 20, 240, 100), outline="black", width=4)
    pen.line([(200, 100), (200, 250), (120, 380), (200, 250), (280, 380)], "black", 4)
    across, down = solid(ink_of(image)).size
    assert down > 1.8 * across


def test_a_blank_or_busy_picture_is_refused():
    with pytest.raises(InputError, match="nothing stands out"):
        ink_of(canvas()[0])
    with pytest.raises(InputError, match="too busy"):
        ink_of(Image.fromarray(np.random.default_rng(1).integers(0, 255, (60, 60, 3), np.uint8)))


def test_a_link_holds_the_ink_whole():
    image = Image.new("RGBA", (600, 600), "white")
    ImageDraw.Draw(image).ellipse((50, 90, 550, 500), "green")
    mask = outline(image.tobytes(), 600)["mask"]
    assert len(mask) < 1000
    assert ink_of(LinkedRecipe(mask=mask).mask) == ink_of(image)
    with pytest.raises(InputError, match="cut short"):
        LinkedRecipe(mask=mask[:-40])


def test_a_link_of_an_earlier_edition_says_so():
    mask = base64.urlsafe_b64encode(zlib.compress(b"\x01\0\x08\0\xff", 9)).decode()
    with pytest.raises(InputError, match="earlier edition; choose the picture again"):
        LinkedRecipe(mask=mask)


@pytest.mark.parametrize(
    ("word", "name"),
    [("halloween", "ghost"), ("t-rex", "t-rex"), ("xmas", "santa"), ("puppy", "dog")],
)
def test_a_picture_is_found_by_the_words_that_people_use(word, name):
    assert name in [shape.name for shape in find_shapes(word)]


def test_only_a_hidden_picture_needs_a_known_outline():
    assert shape_named("shape", "Owl") == "owl"
    with pytest.raises(InputError, match=r"nobody would know boy .* try \w"):
        shape_named("reveal", "boy")


def test_a_picture_may_face_one_way():
    assert [facing(name) for name in ("car", "rocket", "owl")] == ["left", "right", None]


@pytest.mark.thorough
def test_every_picture_has_a_drawing_of_its_own():
    assert len({drawing(name) for name in SHAPES}) == len(SHAPES) > 480
