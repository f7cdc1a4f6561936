import signal
from collections import Counter

import pytest
from hosting import LEAN_BROWSER
from hypothesis import HealthCheck, settings

from mizmaze.cli import run

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A background job ignores these signals, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Leave one case in seven of a `sampled` test, and mark the others as thorough."""
    cases = Counter()
    for item in items:
        if item.get_closest_marker("sampled"):
            if cases[item.function] % 7:
                item.add_marker("thorough")
            cases[item.function] += 1


@pytest.fixture(params=["interpreted", "compiled"])
def both_ways(request, monkeypatch):
    """Run a test with the kernels interpreted, and again with them compiled."""
    monkeypatch.setenv("MIZMAZE_KERNELS", request.param)


@pytest.fixture
def interpreted(monkeypatch):
    """Run the kernels as plain Python, which checks every index."""
    monkeypatch.setenv("MIZMAZE_KERNELS", "interpreted")


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Run a command line in an empty folder. Returns its status, output and messages."""
    monkeypatch.chdir(tmp_path)

    def call(line, *more):
        return run([*line.split(), *more]), *capsys.readouterr()

    return call


# Playwright keeps an event loop running, which must be gone before other folders' tests begin.
@pytest.fixture(scope="module")
def browser():
    from browsing import program
    from playwright.sync_api import sync_playwright

    path = program("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=LEAN_BROWSER)


def pytest_addoption(parser):
    parser.addoption("--site", help="Test the page in this static site's folder, and not serve's.")
