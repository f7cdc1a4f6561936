"""Every example in the docs runs, every link leads somewhere, and the tables are complete."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import mizmaze
from mizmaze.cli import flag, options_of, run
from mizmaze.cli.commands import COMMANDS
from mizmaze.formats import FORMATS
from mizmaze.outlines.shapes import GEOMETRIC

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def examples(page):
    return re.findall(
        r"^```(python|sh)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page)], ids=lambda page: page.name
)
@pytest.mark.sampled
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    names = {}
    for language, code in examples(page):
        if language == "python":
            exec(code, names)
            continue
        for line in code.replace("\\\n", "").splitlines():
            if re.search(r"[|<>]", line) or not line.startswith("mizmaze "):
                assert subprocess.run(line, shell=True).returncode == 0, line
            else:
                assert run(shlex.split(line, comments=True)[1:]) == 0, line


@each_page
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings
            ]


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("docs/algorithms.md", [f"`{name}`" for name in mizmaze.ALGORITHMS]),
        ("docs/formats.md", [f"`.{name}`" for name in FORMATS]),
        ("docs/shapes.md", [f"`{name}`" for name in GEOMETRIC]),
        ("docs/guide.md", [f"`{name}`" for name in COMMANDS]),
        ("README.md", [f"docs/{page.name}" for page in PAGES[1:]]),
    ],
)
def test_tables_are_complete(page, names):
    text = (ROOT / page).read_text("utf-8")
    assert [name for name in names if name not in text] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_help_is_short_and_has_examples(command, name):
    status, out, _ = command(f"{name} --help")
    assert status == 0
    assert f"  mizmaze {name}" in out.partition("Examples:")[2]
    assert len(out.splitlines()) < 70
    assert [
        option
        for option in options_of(name).values()
        if not option.positional and flag(option.name) not in out
    ] == []
