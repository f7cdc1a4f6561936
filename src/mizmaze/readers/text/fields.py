"""Tiles written as fields: CSV, numbers with spaces between, or lists in a program's syntax."""

import functools
import itertools
import re
from collections import Counter

from mizmaze.readers.text.page import NoMazeError, Page, is_block, is_prose

UNKNOWN = "\ufffd"
TEN = 0x2469  # The numbers from ten to fifteen are spelt as their circled forms.
_TRUTHS = {"true": "1", "yes": "1", "false": "0", "no": "0"}
_WORDS = _TRUTHS | {"wall": "#", "start": "S", "end": "E", "goal": "G", "": " "}
_LIST = re.compile(r"[\[{(]([^\[\]{}()]*+)[\]})]")
_STRING = re.compile(r"""["']([^"'\n]*+)["']""")
_ROW_STRING = re.compile(r"""["'](?:[^"'\n]*[#█*+_XWx]{2}|[01]{3})""")


def unwrapped(page: Page) -> Page:
    """Return a line for each string or innermost list, if the text is made of those."""
    sample = "\n".join(page.sample())
    if _ROW_STRING.search(sample):
        pattern = _STRING
    elif re.search(r"[\[{(]\s*[\[{(]|[\]})]\s*,?\s*[\[{(]", sample):
        pattern = _LIST
    else:
        return page
    text = "\n".join(page.lines)
    numbers: list[int] = []
    lines: list[str] = []
    row = begun = ended = second = 0
    for match in pattern.finditer(text):
        row += text.count("\n", begun, match.start())
        closed = re.search(r"[\]}]", text[ended : match.start()])
        if closed and not second and len(lines) > 2 and len(match[1]) > 4:
            second = len(lines)
        begun, ended = match.span()
        if match[1]:
            numbers.append(page.numbers[row])
            lines.append(match[1].replace("\n", " ").rstrip())
    held = sum(len(line) - line.count(" ") for line in lines)
    if len(lines) < 2 or 4 * held < len(text) - text.count(" ") - text.count("\n"):
        return page
    page = page._replace(numbers=numbers, lines=lines)
    unclosed = sum(map(text.count, "[{")) > sum(map(text.count, "]}"))
    if not unclosed and not 0 < second < len(lines):
        return page
    if not _is_grid([_symbols(line, ",") if "," in line else line for line in lines[:3]]):
        raise NoMazeError
    if unclosed:
        raise page.error(-1, None, "the list is cut short", "give all of it")
    raise page.second_maze(second)


def separator_of(page: Page) -> str | None:
    """Return what parts the fields, if most lines are rows of them."""
    lines = page.sample()
    for separator in ";\t,| ":
        rows = [row for line in lines if _is_row(row := _symbols(line.strip(), separator))]
        if separator in "| ":  # In a drawing these are walls and passages, not separators.
            rows = [row for row in rows if 2 * sum(map(str.isnumeric, row)) >= len(row)]
            if len(set(re.findall(r"\d", "".join(rows)))) < 2 or _is_drawn_in_digits(lines):
                continue
        if len(rows) >= max(2, min(len(lines) / 2, 5)):
            return separator
    return None


def has_column_names(page: Page, separator: str) -> bool:
    """Whether one of the first lines gives each column a name of its own, as a table's does."""
    rows = [_fields(line, separator) for line in page.sample()[:4]]
    return any(
        len(set(names)) == len(names) == len(below) > 2
        and all(re.match(r"\W*[^\W\d]", name) for name in names)
        for names, below in itertools.pairwise(rows)
    )


def as_symbols(page: Page, separator: str) -> Page:
    """Return the rows with a character for each field."""
    page = _without_index(page, separator)
    rows = [_symbols(line, separator).rstrip() for line in page.lines]
    kept = [place for place, row in enumerate(rows) if row]
    inside = [place for place in kept if _is_row(rows[place])]
    if not inside:
        raise NoMazeError
    kept = [place for place in kept if inside[0] <= place <= inside[-1]]
    if faulty := [place for place in kept if UNKNOWN in rows[place]]:
        place = faulty[0]
        if not _is_grid([rows[above] for above in kept if above < place] or rows[place + 1 :]):
            raise NoMazeError
        if not _is_row(rows[place]) and is_prose(page.lines[place]):
            raise page.second_maze(place)
        if sum(row.count(UNKNOWN) for row in rows[kept[0] : kept[-1] + 1]) > 2:
            raise NoMazeError
        column = rows[place].index(UNKNOWN)
        field = _fields(page.lines[place], separator)[column].strip()[:20]
        cause = f"{field!r} is no wall, passage or mark"
        raise page.error(place, column, cause, "replace it with one")
    return page._replace(
        numbers=[page.numbers[place] for place in kept], lines=[rows[place] for place in kept]
    )


def _is_drawn_in_digits(lines: list[str]) -> bool:
    """Whether one digit draws the walls and spaces the passages, as in `1   1 1`."""
    digits = Counter(re.findall(r"\d", "".join(lines)))
    if not digits or digits.most_common(1)[0][1] < 0.9 * digits.total():
        return False
    return any(re.search(r"(\d) {3}\1", line) for line in lines)


def _fields(line: str, separator: str) -> list[str]:
    return line.split() if separator == " " else line.split(separator)


def _symbols(line: str, separator: str) -> str:
    return "".join(map(symbol_of, _fields(line, separator)))


@functools.lru_cache(256)
def symbol_of(field: str) -> str:
    """Return one character for a field, however its number or its truth is spelt."""
    field = field.strip().strip("\"'").strip()
    if len(field) == 1:
        return field
    if re.fullmatch(r"\+?(?:\d|1[0-5])(?:[.,]0*)?(?:[eE]\+?0+)?", field):
        number = int(float(field.replace(",", ".")))
        return str(number) if number < 10 else chr(TEN + number - 10)
    return _WORDS.get(field.lower(), UNKNOWN)


def _is_row(symbols: str) -> bool:
    filled = len(symbols) - symbols.count(" ")
    return len(symbols) > 1 and filled > 0 and 3 * symbols.count(UNKNOWN) <= filled


def _is_grid(rows: list[str]) -> bool:
    return bool(rows) and is_block(rows) and not any(UNKNOWN in row for row in rows)


def _without_index(page: Page, separator: str) -> Page:
    """Drop the numbers that a data frame or a person puts above the columns and beside the rows."""
    for row, line in enumerate(page.lines[:10]):
        if _counts_up(_fields(line, separator)):
            page = page.rows(row + 1, len(page.lines))
            break
    firsts = [line.lstrip(" ").partition(separator)[0] for line in page.lines if separator in line]
    if not _counts_up(firsts):
        return page
    return page._replace(lines=[line.lstrip(" ").partition(separator)[2] for line in page.lines])


def _counts_up(fields: list[str]) -> bool:
    """Whether the fields that are not empty are 0, 1, 2 and so on, or the same from 1."""
    labels = [label for field in fields if (label := field.strip(" \"'"))]
    try:
        return len(labels) > 3 and any(
            all(float(label) == number for number, label in enumerate(labels, first))
            for first in (0, 1)
        )
    except ValueError:
        return False
