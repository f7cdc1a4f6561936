"""The page's own files, and the answers that it needs before Python has arrived."""

from pathlib import Path
from urllib.parse import urlencode

import uharfbuzz

from mizmaze.outlines.library import THEMES
from mizmaze.runtime.fonts import font_bytes
from mizmaze.web.site.answering import respond

FIRST_SEED = "1"

_STATIC = Path(__file__).parents[1] / "static", Path(__file__).parent / "static"
_FIRST_REQUESTS: tuple[tuple[str, dict[str, str]], ...] = (
    ("choices", {}),
    ("shapes", {}),
    *(("shapes", {"theme": theme}) for theme in THEMES),  # Tracing them would hold up a maze.
    ("board", {"seed": FIRST_SEED}),
    ("measures", {"seed": FIRST_SEED, "keep_walls": "1"}),
    ("route", {"seed": FIRST_SEED}),
    *(
        ("preview", {"seed": FIRST_SEED, "paper": paper} | view)
        for paper in ("a4", "letter")
        for view in ({"plain": "1"}, {"ends": "1"}, {"ends": "1", "solution": "1"})
    ),
)
_LETTERS = *range(0x20, 0x180), *range(0x2010, 0x2030)  # Latin, and punctuation.


def page_files() -> dict[str, bytes]:
    """Return the page's files by path, with the site's scripts in place of the server's."""
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for folder in _STATIC
        for path in sorted(folder.rglob("*.*"))
        # Some hosts add to HTML, which would fail its check. Only Python reads the other pages.
        if path.suffix != ".html" or path.name == "index.html"
    }
    used = {*_LETTERS, *map(ord, b"".join(files.values()).decode())}
    return files | {f"font/{weight}.ttf": _font(weight, used) for weight in ("regular", "bold")}


def first_answers() -> dict[str, bytes]:
    """Return the ready-made answers by request, whose parameters are sorted."""
    answers = {}
    for path, query in _FIRST_REQUESTS:
        status, reply = respond(path, query)
        assert status == 200, reply.data
        answers[f"{path}?{urlencode(sorted(query.items()))}"] = reply.data
    return answers


def _font(weight: str, characters: set[int]) -> bytes:
    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update(characters)
    wanted.flags = uharfbuzz.SubsetFlags.NO_HINTING
    wanted.layout_feature_tag_set.add(int.from_bytes(b"tnum"))
    face = uharfbuzz.Face(font_bytes(None, bold=weight == "bold"))
    return bytes(uharfbuzz.subset(face, wanted).blob.data)
