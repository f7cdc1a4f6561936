"""Requests in Chromium, answered by a static site and by `serve`. Give it the site's folder."""

import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from urllib.parse import parse_qsl

from playwright.sync_api import sync_playwright
from timing import MIZMAZE, table

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from hosting import BACKEND, hosting

# Each with how many times it is timed. Those that are repeated are first warmed up.
REQUESTS = {
    "30x20": ("board?size=30x20", 15),
    "100x100": ("board?size=100x100", 3),
    "316x316, the largest": ("board?size=316x316", 1),
    "A name": ("board?text=Emma", 3),
    "A cat, of medium difficulty": ("board?shape=cat&difficulty=medium", 2),
    "30x20 as PDF": ("maze.pdf?size=30x20", 3),
    "A window on the world": ("world?size=64&walls=1", 2),
    "A book of 6": ("book.pdf?count=6", 1),
}
_TIMED = f"""async ([path, query]) => {{
  const {{ send }} = {BACKEND}, began = performance.now();
  const response = await send(path, query, {{}});
  if (!response.ok) throw new Error(await response.text());
  await response.arrayBuffer();
  return (performance.now() - began) / 1000;
}}"""


def seconds(page, request, seed):
    path, _, query = request.partition("?")
    return page.evaluate(_TIMED, [path, dict(parse_qsl(query), seed=str(seed))])


def usual(page, request, repeats):
    if repeats > 1:
        seconds(page, request, 9)
    return f"{median(seconds(page, request, 10 + seed) for seed in range(repeats)):.2f}"


def measure(browser, host, address):
    site, served = browser.new_page(service_workers="block"), browser.new_page()
    site.goto(host.address)
    seconds(site, "board", 2)
    served.goto(address)
    rows = (
        [name, *(usual(page, *request) for page in (site, served))]
        for name, request in REQUESTS.items()
    )
    table(["Seconds", "The site", "`serve`"], *rows)


if __name__ == "__main__":
    folder, line = Path(sys.argv[1]).resolve(), [*MIZMAZE, "serve", "--port", "0"]
    with (
        subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server,
        hosting(folder) as host,
        sync_playwright() as playwright,
    ):
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            measure(browser, host, server.stdout.readline().split()[3])
        finally:
            server.terminate()
