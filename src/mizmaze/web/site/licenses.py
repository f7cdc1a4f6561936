"""The licenses of all that a site gives out, as one text."""

import re
from collections.abc import Mapping
from importlib import metadata

from mizmaze.web.site.pins import PYODIDE, WHEELS, Pin
from mizmaze.web.site.runtime import members

# Its package holds no license to copy.
_PYODIDE = f"""Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide/tree/{PYODIDE.version}
It holds Python, copyright (c) 2001 Python Software Foundation, and the libraries that Python uses,
under the licenses at https://docs.python.org/3/license.html
It holds Emscripten's runtime, under the MIT license:
https://github.com/emscripten-core/emscripten/blob/main/LICENSE
"""


def licenses(fetched: Mapping[Pin, bytes]) -> bytes:
    """Return the texts, each under a heading that says whose it is."""
    texts = {
        "mizmaze": metadata.distribution("mizmaze").read_text("licenses/LICENSE"),
        f"Pyodide {PYODIDE.version}": _PYODIDE,
    }
    for pin in WHEELS:
        for path, data in members(fetched[pin]).items():
            if re.search(r"\.dist-info/(licenses/|LICENSE)", path):
                texts[f"{pin.name} {pin.version}: {path.partition('/')[2]}"] = data.decode()
    return "\n".join(f"==== {name} ====\n\n{text}" for name, text in texts.items()).encode()
