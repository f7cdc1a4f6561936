import contextlib
import os
import subprocess

import pytest
from browsing import program
from hosting import hosting
from playwright.sync_api import expect

from mizmaze.cli import run

PATIENCE = 180_000  # Milliseconds. Only a failing test waits so long.
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def downloads(request, worker_id):
    return request.config.cache.mkdir(f"site-downloads-{worker_id}")


@pytest.fixture(scope="session")
def site(tmp_path_factory, downloads):
    folder = tmp_path_factory.mktemp("host") / "mazes"
    assert run(["site", str(folder), "--downloads", str(downloads)]) == 0
    return folder


@pytest.fixture(scope="module")
def host(site):
    with hosting(site) as host:
        host.added = b"<!-- Served by a host. -->"
        host.faults = []  # A script's errors, and requests to other hosts.
        yield host


@pytest.fixture
def visit(browser, host):
    """Open the site as a new visitor. The page's `work` lists the progress that it was told of."""

    def open_page(where="", **options):
        for context in browser.contexts:
            context.close()
        host.asked.clear()
        page, own = browser.new_context(**options).new_page(), (host.address[:-1], "blob:", "data:")
        page.context.on(
            "request", lambda sent: sent.url.startswith(own) or host.faults.append(sent)
        )
        page.on("pageerror", host.faults.append)
        page.set_default_timeout(PATIENCE)
        page.add_init_script("work = []; addEventListener('work', (e) => work.push(e.detail))")
        page.goto(host.address + where, wait_until="commit")
        return page

    yield open_page
    host.fails = host.stalls = lambda path: False
    assert host.faults == []


@pytest.fixture
def page(browser, visit):
    """The tab that is open, if there is one, since Python takes seconds to start."""
    page = browser.contexts[0].pages[0] if browser.contexts else visit()
    page.wait_for_load_state()
    return page


@pytest.fixture(params=["firefox", "webkit"])
def driver(request):
    """Another browser than Chromium, under WebDriver."""
    from selenium import webdriver

    with contextlib.ExitStack() as stack:
        if request.param == "firefox":
            options = webdriver.FirefoxOptions()
            options.binary_location = program("firefox-esr", "firefox")
            options.add_argument("-headless")
            found = webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))
        else:
            service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
            line = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24"]
            screen = stack.enter_context(subprocess.Popen(line, stdout=subprocess.PIPE, text=True))
            stack.callback(screen.terminate)
            service.env = {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}"}
            found = webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)
        stack.callback(found.quit)
        yield found
