"""A class list as a teacher saves it."""

import io
from pathlib import Path

import pytest

from mizmaze import MazeError, make_book
from mizmaze.book.class_list import read_class_list
from mizmaze.book.listing import listed
from mizmaze.book.recipe import BookRecipe

NAMES = ["Al", "Zoë"]


def read(tmp_path, text, name="a.csv", encoding="utf-8", column=None):
    (tmp_path / name).write_bytes(text.encode(encoding))
    entries, _, report = listed(tmp_path / name, BookRecipe(), column)
    assert report[0].startswith(f"{len(entries)} name")
    return [entry.text for entry in entries], report[1:]


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("Al\rZoë", []),
        ('"Al",\n,\nZoë,\n', []),
        ("Pre\u0301nom\nAl\nZoe\u0308", [1]),
        ("1\tAl\n2\tZoë\n", []),
        ("First name:\nAl\n\nZoë\n", [1]),
        ("Class 2B\nName\nAl\nName\nZoë\n", [1, 2, 4]),
        ("Autumn term\n\nName\nAl\nZoë\n", [1, 3]),
        ("sep=;\nOwls, autumn;\n;\nVorname;Note\nAl;1,5\nZoë;2,0\n", [1, 2, 4]),
        ('Students\nNo,Name,Notes\n1,Al,"nuts,\neggs"\n2,Zoë\n3,,left\n', [1, 2, 6]),
        ("Student|Name|Parent name\n17|Al|Bo\n18|Zoë|Cy\n", [1]),
    ],
)
def test_the_names_are_found_and_every_other_line_is_reported(tmp_path, name, text, skipped):
    names, report = read(tmp_path, text, name)
    assert names == NAMES
    assert [line.split(":")[0] for line in report] == [f"skipped line {n}" for n in skipped]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_gives_the_encoding(tmp_path, encoding):
    assert read(tmp_path, "\ufeffName\tAge\r\nAl\t5\r\nZoë\t6\r\n", "a.txt", encoding)[0] == NAMES


@pytest.mark.parametrize(
    "names", [["Nimi", "Al"], ["Class 2", "Al"], ["Al", "Bo King, Jr.", "Al"], ["Al", "Bo; Cy"]]
)
def test_a_single_column_loses_no_line(tmp_path, names):
    assert read(tmp_path, "\n".join(names), "a.txt") == (names, [])


def test_a_comma_under_a_single_heading_is_part_of_the_name(tmp_path):
    assert read(tmp_path, "Name\nKing, Al\nLee, Bo")[0] == ["King, Al", "Lee, Bo"]
    assert read(tmp_path, "Name\nAl;Bo\nCy")[0] == ["Al;Bo", "Cy"]


@pytest.mark.parametrize(
    ("text", "message", "column"),
    [
        ("First\tLast\nAl\tKing\nZoë\t\n", r"column .*: 1 \(First\), 2 \(Last\)", "first"),
        ("King\tAl\n\tZoë\n", r"column .*: 1 \(King\), 2 \(Al\)", 2),
        ("Al,Student\nZoë,Student\n", "several columns", "1"),
        ("Name;Vorname\nKing;Al\nLee;Zoë\n", "several columns", "Vorname"),
        ("2B\nSukunimi,Etunimi\nKing,Al\nLee,Zoë\n", r"2 \(Etunimi\)", "Etunimi"),
        ("Owls\nName\nAl\nZoë\n", "line 1: 'Owls' is above .* give column 'Name'", "Name"),
    ],
)
def test_a_doubt_asks_for_the_column(tmp_path, text, message, column):
    with pytest.raises(MazeError, match=message):
        read(tmp_path, text, "a.txt")
    assert read(tmp_path, text, "a.txt", column=column)[0] == NAMES


@pytest.mark.parametrize(
    ("text", "how", "message"),
    [
        ("Zoë", {"encoding": "cp1252"}, "CSV UTF-8"),
        ('Name,Notes\nAl,"nuts\nZoë,\n', {}, "pair its quotation marks"),
        ("Name,Age\nAl,5", {"column": "Nom"}, r"no column 'Nom'.* 1 \(Name\), 2 \(Age\)"),
        ("Name,Age\nAl,5", {"column": 3}, "no column '3'"),
        ("Al,5\nName,Age\nZoë,6", {"column": 1}, "'Al' is above the heading"),
        ("Name\n", {}, "must list from 1"),
        ("", {}, "must list from 1"),
    ],
)
def test_refusals(tmp_path, text, how, message):
    with pytest.raises(MazeError, match=message):
        read(tmp_path, text, **how)


def test_a_table_gives_the_sheets_of_a_clean_list(command, caplog):
    Path("a.csv").write_text("First,Last\nAl,King\n,Lee\n")
    said = command("book a.csv --column First --seed 1 --no-answers -o a.pdf")[2]
    report = ["1 name in a.csv", "skipped line 1: First, Last", "skipped line 3: Lee"]
    assert said.splitlines() == [*report, "seed 1; 1 page"]
    for choices in {"pages": ["Al"]}, {"pages": "a.csv", "column": "First"}:
        make_book(file := io.BytesIO(), seed=1, answers=False, **choices)
        assert file.getvalue() == Path("a.pdf").read_bytes()
    assert caplog.messages == report


@pytest.mark.parametrize("name", ["party.toml.txt", "party.txt"])
@pytest.mark.parametrize("text", ['[[page]]\ntext = "Al"', 'names = ["Al"]'])
def test_toml_is_read_under_any_name(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert [entry.text for entry in listed(tmp_path / name, BookRecipe()).entries] == ["Al"]


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("1. Ada\n2) Omar\n", None),
        ("No,Pupil name,Gender\n1,Ada,F\n2,Omar,M\n,Total: 2,\n", None),
        ("Legal first,Legal last\nAda,King\nOmar,Aziz\n", "1"),
    ],
)
def test_numbering_totals_and_headings_are_no_names(text, column):
    assert list(read_class_list(text, "class.txt", column).names.values()) == ["Ada", "Omar"]
