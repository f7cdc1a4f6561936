"""Read the names in a class list: one to a line, or one column of a table."""

import csv
import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from mizmaze.errors import InputError, ReadError, named

_SEPARATORS = "\t;|,"  # A tie goes to the earlier, which is less likely to be part of a cell.
_NAMES = re.compile(
    r"((student|pupil|child|learner)(['’]?s)? ?)?("
    r"(first|given|full|legal|preferred|nick|fore) ?)?names?"
    r"|students?|pupils?|learners?|child|children|(legal )?first"
    r"|vorname|schüler(in)?|noms?|prénoms?|élèves?|nombres?|alumn[oa]s?|nome|naam|voornaam"
)
_SURNAMES = re.compile(
    r"((student|pupil|legal) ?)?(last|family|sur) ?(names?)?|nachname|apellidos?"
)
_TITLE = re.compile(r"[\d:=]|\b(class|list|roster|register|grade|klasse|classe|clase)\b", re.I)
_NUMBERING = re.compile(r"^(\d{1,3}[.)]|[-•*]) +(?=\S)")
_TOTAL = re.compile(r"total\b\D{0,20}\d", re.I)

_Rows = dict[int, list[str]]  # By line number.


class ClassList(NamedTuple):
    """The names, and the lines that are not empty and gave none, each by its line number."""

    names: dict[int, str]
    skipped: dict[int, str]


def read_class_list(text: str, source: str, column: str | None = None) -> ClassList:
    """Return the names in a text. `column` is the heading or the number of their column."""
    rows = _rows(unicodedata.normalize("NFC", text), source)
    width = max(map(len, rows.values()), default=0)
    rows = {line: row + [""] * (width - len(row)) for line, row in rows.items()}
    header = _header(rows)
    if column is None or column.isdecimal():
        place = _plain_column(rows, header, source) if column is None else int(column) - 1
    else:
        header, place = _headed_column(rows, column) or (header, -1)
    if column is not None and not 0 <= place < width:
        raise InputError(f"{source} has no column {column!r:.40}; {_advice(rows, header)}")
    if column is None or column.isdecimal():
        _check_title(rows, header, place, source)
    names = {
        line: _NUMBERING.sub("", row[place])
        for line, row in rows.items()
        if line > header and row[place] and row != rows.get(header) and not _is_heading(row[place])
        if not _TOTAL.match(row[place])
    }
    skipped = {line: ", ".join(filter(None, rows[line])) for line in rows if line not in names}
    return ClassList(names, skipped)


def _rows(text: str, source: str) -> _Rows:
    """Return the cells of each row that is not empty."""
    lines = text.splitlines(keepends=True)
    try:
        if separator := _separator(lines, source.lower().endswith((".csv", ".tsv"))):
            # Strictly, or an unclosed quotation mark would swallow the rows below it.
            reader = csv.reader(lines, delimiter=separator, strict=True)
            rows = [(reader.line_num, row) for row in reader]
        else:
            rows = [(number, _cells(line, "\t")) for number, line in enumerate(lines, 1)]
    except csv.Error as error:
        raise ReadError(f"{source} is a broken table ({error}); pair its quotation marks") from None
    return {
        line: [" ".join(cell.split()) for cell in row] for line, row in rows if "".join(row).strip()
    }


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator))


def _separator(lines: list[str], is_table: bool) -> str | None:
    """Return the separator of a table, or None for plain lines, in which a name may hold one."""
    lines = [line for line in lines if line.strip()]
    split = {
        separator: [row for line in lines if len(row := _cells(line, separator)) > 1]
        for separator in _SEPARATORS
    }
    headed = {key: any(_is_heading(cell) for row in split[key] for cell in row) for key in split}
    best = max(split, key=lambda key: (headed[key], len(split[key])))
    most = len(split[best]) > len(lines) / 2
    if any(map(_is_heading, lines)):  # Under a heading of one cell, "King, Ada" is one name.
        divided = most and not all(row[1].startswith(" ") for row in split[best])
    else:
        divided = most or is_table
    if headed[best] or divided:
        return best
    return "\t" if is_table or split["\t"] else None


def _plain(cell: str) -> str:
    return re.sub(r"[\s_-]+", " ", cell.lower()).strip(" :*")


def _is_heading(cell: str) -> bool:
    return bool(_NAMES.fullmatch(_plain(cell)) or _SURNAMES.fullmatch(_plain(cell)))


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _header(rows: _Rows) -> int:
    """Return the header's line, or 0. A word that many rows share, such as Student, is data."""
    distinct = set(map(tuple, rows.values()))
    counts = Counter(each for row in distinct for each in enumerate(row))
    headed = [
        line
        for line, row in rows.items()
        if any(_is_heading(cell) and counts[place, cell] == 1 for place, cell in enumerate(row))
    ]
    return max(headed, key=lambda line: _filled(rows[line]), default=0)


def _plain_column(rows: _Rows, header: int, source: str) -> int:
    """Return the place of the only column that can hold the names, or ask for it."""
    body = [row for line, row in rows.items() if line > header]
    columns = ["".join(cells) for cells in zip(*body, strict=True)]
    filled = [place for place, cells in enumerate(columns) if cells]
    worded = [place for place in filled if any(map(str.isalpha, columns[place]))]
    headed = [place for place in worded if header and _is_heading(rows[header][place])]
    if len(headed) == 1 and _NAMES.fullmatch(_plain(rows[header][headed[0]])):
        worded = headed
    if len(found := worded or filled or [0]) > 1:
        raise InputError(f"{source} has several columns; {_advice(rows, header)}")
    return found[0]


def _headed_column(rows: _Rows, heading: str) -> tuple[int, int] | None:
    """Return the line and the place of the first cell with that heading."""
    for line, row in rows.items():
        if _plain(heading) in (cells := list(map(_plain, row))):
            return line, cells.index(_plain(heading))
    return None


def _check_title(rows: _Rows, header: int, place: int, source: str) -> None:
    """Refuse what may be a name above the header, where sorting a list puts some."""
    doubtful = [
        (line, row[place])
        for line, row in rows.items()
        if line < header and _filled(row) >= _filled(rows[header])
        if not _TITLE.search(row[place])
    ]
    set_apart = len(doubtful) == 1 and header - 1 not in rows and " " in doubtful[0][1]
    if doubtful and not set_apart:
        (line, cell), heading = doubtful[0], rows[header][place]
        raise InputError(
            f"{source}, line {line}: {cell!r:.40} is above the heading {heading!r}; if it is a "
            f"name, remove the heading, or else give {named('column')} {heading!r}"
        )


def _advice(rows: _Rows, header: int) -> str:
    shown = rows.get(header) or max(rows.values(), key=_filled, default=[])
    columns = ", ".join(f"{place} ({cell:.30})" for place, cell in enumerate(shown[:20], 1) if cell)
    return (
        f"give {named('column')} with the heading of the names, or with their column's number if "
        f"they have no heading: {columns}"
    )
