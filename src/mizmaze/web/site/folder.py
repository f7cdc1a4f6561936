"""`mizmaze site`: put the page and Python together in a folder.

Only index.html and the service worker ever change under one name. All else has a digest in its
path, so no cache can mix two versions.
"""

import base64
import hashlib
import json
import re
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from mizmaze.errors import WriteError
from mizmaze.jobs import Tell, tell_nobody
from mizmaze.runtime import files
from mizmaze.runtime.options import Option
from mizmaze.runtime.progress import Progress, quiet
from mizmaze.web.site.answering import LIMITS, MISSING_FORMATS, NOTE
from mizmaze.web.site.downloads import fetch
from mizmaze.web.site.licenses import licenses
from mizmaze.web.site.page import FIRST_SEED, first_answers, page_files
from mizmaze.web.site.pins import Pin
from mizmaze.web.site.runtime import runtime

_LISTING = "mizmaze-site.txt"  # Of what was written, by which a site is known again.
_LICENSE_LINK = b'<link rel="license" href="licenses.txt">\n'


def site(
    folder: Annotated[str, Option("A new folder, or an earlier site.", "FOLDER", positional=True)],
    downloads: Annotated[
        str | None, Option("Keep what is fetched here, and use it again.", "FOLDER")
    ] = None,
    progress: Progress = quiet,
    tell: Tell = tell_nobody,
) -> None:
    """Write the web page as static files, for any web host."""
    with files.protecting(downloads), tempfile.TemporaryDirectory() as scratch:
        files.check_apart(filter(None, [folder, downloads]))
        files.check_writable(folder, folder=True)
        _check_replaceable(Path(folder))
        (kept := Path(downloads or scratch)).mkdir(exist_ok=True)
        progress("fetching Python", 0, 2)
        fetched = fetch(kept)
        progress("packing", 1, 2)
        if not (node := shutil.which("node")):
            tell("without Node.js to compile its Python, the site will start more slowly")
        made = contents(fetched, node)
        made[_LISTING] = "".join(f"{path}\n" for path in [*made, _LISTING]).encode()
        with files.replacing_folder(folder) as draft:
            for path, data in made.items():
                (draft / path).parent.mkdir(parents=True, exist_ok=True)
                (draft / path).write_bytes(data)
    tell(f"{len(made)} files, {sum(map(len, made.values())) / 1e6:.0f} MB; publish all of {folder}")


def contents(fetched: Mapping[Pin, bytes], node: str | None) -> dict[str, bytes]:
    """Return the site's files, by path."""
    python, about = runtime(fetched, node)
    page, answers = page_files(), first_answers()
    names = {request: f"answers/{place}.json" for place, request in enumerate(answers)}
    page |= {names[request]: data for request, data in answers.items()}
    about |= {"answers": names, "firstSeed": FIRST_SEED, "pixels": LIMITS["PIXELS"]}
    about["elsewhere"] = {"formats": MISSING_FORMATS, "readsPictures": False, "note": NOTE}
    page["built.js"] = _filled(page["built.js"], about)

    version = hashlib.sha256(b"".join(page.values())).hexdigest()[:12]
    service, index = page.pop("service.js"), page.pop("index.html")
    # A bare name in quotes is relative to index.html, unlike an import, which starts with a dot.
    bare = re.compile(f'(?<=["`])(?=(?:{"|".join(map(re.escape, page))})["`#])'.encode())
    moved = f"page-{version}/"
    made = python
    for path, data in page.items():
        is_script = path.endswith(".js") and path != "built.js"
        made[moved + path] = bare.sub(moved.encode(), data) if is_script else data

    digests = {
        path: "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()
        for path, data in made.items()
    }
    service = _filled(service, {"version": version, "digests": digests})
    index = bare.sub(moved.encode(), index).replace(b"</head>", _LICENSE_LINK + b"</head>")
    return made | {"index.html": index, "service.js": service, "licenses.txt": licenses(fetched)}


def _filled(script: bytes, values: dict[str, Any]) -> bytes:
    return script.replace(b'JSON.parse("BUILT")', json.dumps(values).encode())


def _check_replaceable(folder: Path) -> None:
    """Refuse a folder that holds anything but an earlier site, which has no links."""
    listing = folder / _LISTING
    own = set(listing.read_text("utf-8", "replace").split()) if listing.is_file() else set()
    own |= {parent.as_posix() for name in own for parent in Path(name).parents}
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if path.is_symlink() or (name not in own and path.name != ".DS_Store"):
            raise WriteError(
                f"{folder} holds {name}, which is no part of a mizmaze site; "
                "move it, or choose a new folder"
            )
