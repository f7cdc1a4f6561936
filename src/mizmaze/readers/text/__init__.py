"""Mazes as text. Each style has a file; this one tells which style a text is in."""

import re
import sys

from mizmaze.errors import ReadError
from mizmaze.maze import Maze
from mizmaze.readers.limits import Limits, check_memory
from mizmaze.readers.text import blocks, codes, lines
from mizmaze.readers.text.page import Page

_SAMPLE = 200_000  # Characters that are enough to tell the style by.
_LINE_BYTES = 300  # What a line costs, apart from its characters.


def read_text(text: str, limits: Limits) -> Maze:
    """The maze in a text of any known style."""
    if "\0" in text:
        raise ReadError("it holds zero bytes, so it is not UTF-8 text; save it as UTF-8")
    if not text or text.isspace():
        raise ReadError("it is empty; give a file with a maze in it")
    breaks = max(text.count("\n"), text.count("\r"))
    check_memory(3 * sys.getsizeof(text) + _LINE_BYTES * breaks)
    text = re.sub(r"\x1b\[[0-9;]*m", "", text).replace("\xa0", " ")  # As terminals and pages give.
    page = Page.of(text, limits)
    sample = "\n".join(text[:_SAMPLE].splitlines())
    if codes.is_moving_ai(sample):
        return codes.read_moving_ai(page)
    if '"mizmaze"' in sample:
        raise ReadError("there is text before the JSON; remove everything before the first {")

    def count(chars: str) -> int:
        return sum(map(sample.count, chars))

    wall = max(blocks.WALLS, key=sample.count)
    posts = re.search(r"[+o.*]-+[+o.*]", sample)
    evidence = {
        "blocks": sample.count(wall),
        "box": count("".join(lines.BOX)),
        "posts": count("+-|") if posts else 0,
        "underscores": count("_|") if "|" in sample and "_" in sample else 0,
        "digits": count("01"),
        "hex": sum(map(len, codes.hex_rows(sample))),
    }
    if len(re.findall(r"(?m)^[ \t]*\d+ ?, ?\d+[ \t]*$", sample)) == 2 and evidence["hex"]:
        evidence["digits"] = 0  # They are the footer's.
    style = max(evidence, key=evidence.__getitem__)
    if evidence[style] < (1 if style == "hex" or (style == "blocks" and ".." in sample) else 3):
        raise ReadError(
            "it holds no maze in a known style; draw walls with #, with +--+, with _ and |, "
            "with box drawing, or as 0 and 1"
        )
    if style == "blocks":
        return blocks.read_blocks(page, wall)
    if style == "digits":
        return blocks.read_digits(page)
    if style == "hex":
        return codes.read_hex(page)
    return lines.read_underscores(page) if style == "underscores" else lines.read_lines(page, style)
