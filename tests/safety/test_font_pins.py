"""A glyph decides a maze, so every install, and the static site, must have the same fonts."""

import tomllib
from pathlib import Path

from mizmaze.web.site.pins import WHEELS


def test_the_fonts_are_pinned_to_the_sites_versions():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    required = {each for each in project["project"]["dependencies"] if "-fonts" in each}
    fonts = [pin for pin in WHEELS if pin.name.endswith("_fonts")]
    assert len(fonts) == 2
    assert required == {f"{pin.name.replace('_', '-')}=={pin.version}" for pin in fonts}
