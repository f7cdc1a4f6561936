"""Make the pictures of the page, and the animation, in docs/images. Needs chromium on PATH."""

import io
import shutil
import subprocess
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, expect, sync_playwright

import mizmaze

IMAGES = Path(__file__).parent.parent / "docs" / "images"
DESKTOP, PHONE = (1280, 760), (375, 720)


def shot(browser: Browser, url: str, size: tuple[int, int], scheme: str) -> Image.Image:
    """The page at an address; a film is wound to part of the way through."""
    page = browser.new_page(
        viewport={"width": size[0], "height": size[1]},
        color_scheme="dark" if scheme == "dark" else "light",
        has_touch=size == PHONE,
        is_mobile=size == PHONE,
        reduced_motion="reduce",
    )
    page.goto(url)
    expect(page.locator(".view:visible")).to_have_attribute("aria-busy", "false", timeout=60_000)
    expect(page.locator("#recipe [value=cat] path[d]")).to_be_attached()
    if "#watch" in url:
        step = page.get_by_role("slider", name="Step")
        step.fill(str(int(step.get_attribute("max") or 0) * 2 // 5))
        step.blur()
    # Taking a picture waits for the fonts, and ends any fade.
    return Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")


def save(image: Image.Image, name: str) -> None:
    """With a palette, which keeps the file small."""
    small = image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
    small.save(IMAGES / name, optimize=True)


def photograph(browser: Browser, site: str) -> None:
    """Take all the page's pictures."""
    make = "#make?shape=dinosaur&edition=2&difficulty=medium&look=rounded&seed=2&solution=1"
    save(shot(browser, site + make, DESKTOP, "light"), "page.png")
    save(shot(browser, site + "#watch?size=20x16&seed=4", DESKTOP, "dark"), "page-watch.png")
    phones = [
        ("#make?shape=heart&size=22x20&seed=2&solution=1", "light"),
        ("#watch?algorithm=eller&size=12&seed=3", "light"),
        ("#play?grid=hex&size=10x12&seed=5", "dark"),
    ]
    strip = Image.new("RGB", (3 * PHONE[0] + 4 * 16, PHONE[1] + 2 * 16), "#d8d5c8")
    for number, (where, scheme) in enumerate(phones):
        strip.paste(shot(browser, site + where, PHONE, scheme), (16 + number * (PHONE[0] + 16), 16))
    save(strip, "page-phone.png")


def main() -> None:
    """Start a server, and stop it when the pictures are taken."""
    maze = mizmaze.generate(22, 12, seed=4).with_ends((0, 0), (21, 11)).with_solution()
    maze.save(IMAGES / "carving.gif", cell_size=24)
    line = [sys.executable, "-m", "mizmaze", "serve", "--port", "0"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            site = server.stdout.readline().split()[3]
            with sync_playwright() as playwright:
                program = shutil.which("chromium") or sys.exit("chromium is not on PATH")
                photograph(playwright.chromium.launch(executable_path=program), site)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
