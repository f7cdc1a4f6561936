"""The library of pictures, which library.txt lists."""

from pathlib import Path

# For each theme and name: the emoji, the least size, the way it faces, and words to search by.
THEMES: dict[str, dict[str, tuple[str, int, str, str]]] = {}
for _part in Path(__file__).with_suffix(".txt").read_text("utf-8").split("\n[")[1:]:
    _theme, *_rows = _part.strip().splitlines()
    THEMES[_theme.removesuffix("]")] = {
        name: (emoji.strip("-"), int(least), facing.strip("-"), " ".join(words))
        for name, emoji, least, facing, *words in map(str.split, _rows)
    }
