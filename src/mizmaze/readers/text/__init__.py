"""Mazes as text. Each style has a file; this one tells which style a text is in."""

import re

from mizmaze.errors import ReadError
from mizmaze.readers.ends import StatedEnds
from mizmaze.readers.reading import Reading
from mizmaze.readers.text import codes, fields, header
from mizmaze.readers.text.blocks import read_blocks
from mizmaze.readers.text.grid import read_grid
from mizmaze.readers.text.lines import box_walls, read_lines
from mizmaze.readers.text.marks import with_labels_as_letters
from mizmaze.readers.text.page import NoMazeError, Page, border
from mizmaze.readers.text.symbols import main_symbols
from mizmaze.readers.text.underscores import read_underscores


def read_page(page: Page, stated: StatedEnds | None = None) -> Reading:
    """The maze in lines of any known style. `stated` are ends that were given beside them."""
    sample = "\n".join(page.sample())
    if codes.is_moving_ai(sample):
        return Reading(codes.read_moving_ai(page))
    if re.match(r'(?:.*\n){1,3}?[\[\s]*+\{\s*"\S.{0,30}":', sample):
        raise ReadError("there is text before the JSON; remove everything before the first {")
    page = fields.unwrapped(page)
    style = _style(page.sample())
    if style == "hex":
        return Reading(codes.read_hex(page))
    if style == "underscores":
        return Reading(read_underscores(with_labels_as_letters(page)))
    if style != "tiles":
        return Reading(read_lines(with_labels_as_letters(page), style))
    return _read_tiles(page, stated)


def _style(lines: list[str]) -> str:
    """Return the style that explains the most characters."""
    text = "\n".join(lines)

    def count(chars: str) -> int:
        return sum(map(text.count, chars))

    evidence = {
        "hex": sum(map(len, codes.hex_rows(lines))),
        "box": count("".join(box_walls(text))),
        "posts": count("+o*-|") if re.search(r"[+o.*]-+[+o.*]", text) else 0,
        "underscores": count("_|") if "|" in text and "_" in text else 0,
        "tiles": main_symbols([line for line in lines if not codes.is_footer(line)]).tiles,
    }
    style = max(evidence, key=evidence.__getitem__)
    return style if evidence[style] >= (2 if style == "hex" else 3) else "tiles"


def _read_tiles(page: Page, stated: StatedEnds | None) -> Reading:
    numbers, page = header.split_numbers(page)
    named = False
    if separator := fields.separator_of(page):
        named = fields.has_column_names(page, separator)
        page = fields.as_symbols(page, separator)
        if (maze := codes.read_numbers(page)) is not None:
            return Reading(maze)
    else:
        if all(line.endswith((",", ";")) for line in page.lines):  # A spreadsheet's one column.
            page = page._replace(lines=[line.rstrip(",;") for line in page.lines])
        page = with_labels_as_letters(page)
    symbols = main_symbols(page.sample())
    if not symbols.tiles:
        raise NoMazeError
    solid, marks = read_blocks(page, symbols)
    if named and not any(marks) and (border(solid).mean() < 0.8 or solid[1:-1, 1:-1].all()):
        raise NoMazeError  # A table of flags: only a border or marks would show otherwise.
    return read_grid(solid, marks, stated or header.stated_ends(numbers, *solid.shape[::-1]))
