"""Compile the modules that a picture's maze imports, which a browser would do at every visit.

Bytecode belongs to one version of Python, so Pyodide itself makes it, under Node.js. The other
modules stay as source, which is smaller. Docstrings are left out, as with `python -OO`.
"""

import tempfile
from collections.abc import Mapping
from pathlib import Path

from mizmaze.web.site.downloads import run

_LAUNCH = """
import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/site", ".");
pyodide.runPython(process.argv[1]);
"""
_COMPILE = """
import importlib.util, marshal, pathlib, sys
sys.path.insert(0, "/site/packages")
from mizmaze.web.site.exchange import respond
respond("board", {"seed": "1", "shape": "cat", "size": "10"})
for spec in [getattr(module, "__spec__", None) for module in sys.modules.values()]:
    if spec and str(spec.origin).endswith(".py"):
        name = spec.origin.split("/", 3)[3]
        code = compile(spec.loader.get_data(spec.origin), name, "exec", optimize=2)
        (path := pathlib.Path("/site/compiled", name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
"""


def bytecode(
    node: str, pyodide: Mapping[str, bytes], packages: Mapping[str, bytes]
) -> dict[str, bytes]:
    """Return the contents of each .pyc file, by the path of its source."""
    with tempfile.TemporaryDirectory() as scratch:
        for folder, files in (Path(scratch), pyodide), (Path(scratch, "packages"), packages):
            for name, data in files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(data)
        line = [node, "--input-type=module", "--eval", _LAUNCH, _COMPILE]
        run(line, "Node.js could not run Pyodide ({}); install a newer Node.js", scratch)
        made = Path(scratch, "compiled")
        return {each.relative_to(made).as_posix(): each.read_bytes() for each in made.rglob("*.py")}
