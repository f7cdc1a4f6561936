"""Using the page as a person does: by what is on the screen."""

import base64
import contextlib
import io
import os
import shutil

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

SOLUTION, START, FINISH = (0x2F, 0x6F, 0xED), (0x12, 0x99, 0x4A), (0xE0, 0x2D, 0x2D)
WALL = 0x1C, 0x28, 0x22
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
ARROWS = {(1, 0): "ArrowRight", (-1, 0): "ArrowLeft", (0, 1): "ArrowDown", (0, -1): "ArrowUp"}

_FRAMES = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def program(*names):
    """The first of these that is on PATH. Without one, a test is skipped, or fails in CI."""
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"no {names[0]} on PATH")
    return path


def canvas(page):
    return page.locator(".stage canvas:visible")


def pixels(page):
    """The canvas, once the page has nothing more to fetch or draw."""
    page.evaluate(_FRAMES)
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    page.evaluate(_FRAMES)
    data = canvas(page).evaluate("(canvas) => canvas.toDataURL()").split(",")[1]
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(data))).convert("RGBA")).astype(int)


def where(image, color):
    """Which pixels have that color."""
    return (np.abs(image[..., :3] - color).max(axis=2) < 12) & (image[..., 3] > 160)


def shows(page):
    """Which marks are on the canvas."""
    image = pixels(page)
    marks = {"solution": SOLUTION, "start": START, "finish": FINISH}
    return {name for name, color in marks.items() if where(image, color).any()}


def locator_of_cells(page, width, height, color=WALL):
    """A function from a place in a full square maze, in cells, to its place in the window."""
    ys, xs = np.nonzero(where(pixels(page), color))
    box = canvas(page).bounding_box()
    # The outer walls are an eighth of a cell thick.
    pitch = (xs.max() + 1 - xs.min()) / (width + 1 / 8)
    assert abs((ys.max() + 1 - ys.min()) / pitch - height) < 0.5
    left, top = box["x"] + xs.min() + pitch / 16, box["y"] + ys.min() + pitch / 16
    return lambda x, y: (float(left + (x + 0.5) * pitch), float(top + (y + 0.5) * pitch))


def paper_of(image):
    """The rows and the columns of the canvas that Make's sheet covers."""
    ys, xs = np.nonzero(image[..., 3] > 128)
    return slice(ys.min(), ys.max() + 1), slice(xs.min(), xs.max() + 1)


def field(page, label):
    """The control with that label in the section that is shown, unfolded if need be."""
    found = page.locator(".view:visible").get_by_label(label, exact=True)
    for fold in page.locator(".view:visible details:not([open])").all():
        if fold.get_by_label(label, exact=True).count():
            fold.locator("summary").click()
    return found


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_bytes()


@contextlib.contextmanager
def held(page, request):
    """Keep back the answers to some requests, as a slow server would."""
    waiting, holding = [], True
    page.route(request, lambda route: waiting.append(route) if holding else route.continue_())
    yield
    holding = False
    for route in waiting:
        route.continue_()


def play_with_arrows(page, route):
    for move in np.diff(np.array(route), axis=0).tolist():
        page.keyboard.press(ARROWS[tuple(move)])
