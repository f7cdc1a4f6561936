"""The library of pictures, which library.toml lists."""

import tomllib
from pathlib import Path

# For each theme and name: the emoji, the least size, the way it faces, and words to search by.
THEMES: dict[str, dict[str, tuple[str, int, str, str]]] = tomllib.loads(
    Path(__file__).with_suffix(".toml").read_text("utf-8")
)
