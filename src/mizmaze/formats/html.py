"""HTML: the maze as a game, in one file that needs nothing else."""

import base64
import hashlib
import html
import json
import re
import string
from pathlib import Path
from typing import BinaryIO

from mizmaze.drawing import Style
from mizmaze.drawing.languages import language
from mizmaze.drawing.style import TRANSPARENT
from mizmaze.formats.board import board_of, route_of
from mizmaze.maze import Maze

_FOLDER = Path(__file__).parents[1] / "web/static/play"
# Each comes after those that it imports, so that together they make one module.
_SCRIPTS = (
    "theme",
    "parts",
    "scene",
    "board",
    "focus",
    "viewport",
    "stage",
    "keys",
    "locks",
    "game",
    "file",
)
_NO_SCRIPT = "This maze needs JavaScript. Open the file in a web browser."
_KEYS = "A maze. Move with the arrow keys, or Q, E, Z and C for slants. H gives a hint."
_COLORS = {
    "wall_color": "wall",
    "background": "paper",
    "solution_color": "solution",
    "start_color": "start",
    "finish_color": "finish",
}


def write(maze: Maze, file: BinaryIO, style: Style) -> None:
    """Write the game. A maze with no ends gets the suggested pair."""
    board = board_of(maze, style=None)  # The route has it, with the doors open.
    route = route_of(maze, style.replace(heatmap=False))  # Which would give the way away.
    data = {"board": board, "route": route, "solved": maze.solution is not None}
    phrases = language(style.language).game
    script = re.sub(
        r"(?m)^import [^;]*;\n", "", "\n".join(_read(f"{name}.js") for name in _SCRIPTS)
    )
    colors = _colors(style)
    page = string.Template(_read("file.html")).substitute(
        title=html.escape(style.title or str(maze.recipe.get("text", phrases["Find the way"]))),
        theme=("dark" if style.is_dark else "light") if colors else "",
        style=f"{_read('base.css')}{_read('file.css')}body {{ {colors} }}",
        data=json.dumps(data, separators=(",", ":")),
        language=style.language,
        phrases=json.dumps(phrases),
        noscript=html.escape(phrases[_NO_SCRIPT]),
        keys=html.escape(phrases[_KEYS]),
        script=script,
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    file.write(page.encode())


def _read(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _colors(style: Style) -> str:
    chosen = (
        f"--{variable}: {color};"
        for name, variable in _COLORS.items()
        if (color := getattr(style, name)) != TRANSPARENT
        and (name in style.given or color != getattr(Style, name))
    )
    return " ".join(chosen)
