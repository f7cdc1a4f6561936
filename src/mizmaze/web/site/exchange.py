"""The function that the worker's script calls, in the values that Pyodide can pass."""

import importlib
import json
import traceback
from typing import Any

from mizmaze.runtime.progress import Progress
from mizmaze.web.site.answering import respond


def exchange(path: str, query: str, data: Any, progress: Progress) -> dict[str, Any]:
    """Return a response's parts, or the name of the package or font that must be fetched first."""
    importlib.invalidate_caches()  # One may just have come.
    try:
        status, reply = respond(path, json.loads(query), data.to_bytes(), progress)
    except ModuleNotFoundError as error:
        return {"lacks": str(error.name).partition(".")[0]}
    except Exception as error:  # As on the server, a fault fails only its own request.
        if isinstance(error, FileNotFoundError) and str(error.filename).endswith(".ttf"):
            return {"lacks": str(error.filename).rpartition("/")[2]}
        traceback.print_exc()
        detail = "this is a fault in mizmaze; please report it, with this page's link"
        return {"status": 500, "headers": {}, "data": json.dumps({"detail": detail})}
    headers = {"Content-Type": reply.media_type, **reply.headers}
    return {"status": status, "headers": headers, "data": reply.data}
