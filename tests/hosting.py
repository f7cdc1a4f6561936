"""A plain web host for a site, and requests made as its page makes them."""

import base64
import contextlib
import functools
import io
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

# Without these, each window starts processes for a toolbar that nobody sees.
_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,SpareRendererForSitePerProcess"
LEAN_BROWSER = ["--disable-gpu", f"--disable-features={_FEATURES}"]

# For scripts that run in a page, whether it came from `serve` or from a site.
BACKEND = "await import(new URL('backend.js', document.querySelector('script[src]').src))"

_SEND = f"""async ([path, query, body]) => {{
  const response = await ({BACKEND}).send(path, query, {{ body }});
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([await response.arrayBuffer()]));
  await new Promise((done) => (reader.onload = done));
  return [response.status, reader.result.split(",")[1], Object.fromEntries(response.headers)];
}}"""


class Answer(NamedTuple):
    status: int
    data: bytes
    headers: dict[str, str]


def send(page, path, query=None, body=None):
    query = {name: str(value) for name, value in (query or {}).items()}
    status, data, headers = page.evaluate(_SEND, [path, query, body])
    return Answer(status, base64.b64decode(data), headers)


def first_bytes(host, folder):
    """Return the size of what was asked for before the site began to store itself."""
    first = set(takewhile(lambda path: not path.endswith("service.js"), host.asked))
    paths = (folder.parent / path[1:] for path in first)
    return sum(path.stat().st_size for path in paths if path.is_file())


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.server.fails(self.path):
            self.close_connection = True
        elif self.server.stalls(self.path):
            self.rfile.read()  # Until the browser gives up.
        else:
            with contextlib.suppress(ConnectionError):
                super().do_GET()

    def send_head(self):
        """Some hosts add to HTML, for their own counters."""
        path = Path(self.translate_path(self.path + "index.html" * self.path.endswith("/")))
        if path.suffix != ".html":
            return super().send_head()
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        return io.BytesIO(path.read_bytes() + self.server.added)

    def guess_type(self, path):
        """Only the types that every host knows."""
        known = path.endswith((".html", ".css", ".js", ".svg"))
        return super().guess_type(path) if known else "application/octet-stream"

    def log_message(self, *message):
        pass


@contextlib.contextmanager
def hosting(folder):
    """Yield a host of the folder's parent.

    It lists what was `asked`, drops what `fails`, never answers what `stalls`, and ends
    HTML with what is `added`.
    """
    handler = functools.partial(_Handler, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        host.asked, host.added = [], b""
        host.fails = host.stalls = lambda path: False
        host.address = f"http://127.0.0.1:{host.server_port}/{folder.name}/"
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
