"""How soon static sites make a new maze in Chromium. Give it their folders, the baseline first.

A first visit has a new profile. A later one is in that profile, after the site has stored itself
and the browser has been closed. The sites take turns, and the medians are given.
"""

import argparse
import contextlib
import shutil
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import sync_playwright
from timing import table

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from hosting import LEAN_BROWSER, first_bytes, hosting, send


def processor_seconds():
    """Return the processor time that the browser's processes have taken."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:2]) if "chrom" in process.name() else 0
    return total


def visit(playwright, profile, host):
    """Return the seconds until a new maze is made, by the clock and of the processor."""
    with playwright.chromium.launch_persistent_context(
        profile, executable_path=shutil.which("chromium"), args=LEAN_BROWSER
    ) as browser:
        page = browser.pages[0]
        time.sleep(2)  # The browser's own start is not the site's.
        used, began = processor_seconds(), time.perf_counter()
        page.goto(host.address)
        assert send(page, "board", {"seed": 2}).status == 200
        taken = time.perf_counter() - began, processor_seconds() - used
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        return taken


def visits(playwright, folder):
    """Return the times of a first and a later visit, and the first one's megabytes."""
    with hosting(folder) as host, tempfile.TemporaryDirectory() as profile:
        first = visit(playwright, profile, host)
        size = first_bytes(host, folder) / 1e6
        return *first, *visit(playwright, profile, host), size


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=lambda name: Path(name).resolve())
    parser.add_argument("--runs", type=int, default=5)
    given = parser.parse_args()
    with sync_playwright() as playwright:
        runs = [[visits(playwright, each) for each in given.folders] for _ in range(given.runs)]
    medians = np.median(runs, axis=0)
    table(
        ["Site", "First visit, s", "Processor, s", "Later visit, s", "Processor, s", "MB"],
        *(
            [folder.name, *(f"{x:.1f} ({x / y:.2f})" for x, y in zip(row, medians[0], strict=True))]
            for folder, row in zip(given.folders, medians, strict=True)
        ),
    )
