"""From bytes to rows, whichever game they are for."""

import json
import os
import subprocess
import sys

import pytest

from pibuzz.core.text import Refused
from pibuzz.files.rows import read_rows
from pibuzz.files.text import decode
from pibuzz.files.workbooks import from_workbook
from tests.files.workbooks import xlsx, xlsx_cell, xlsx_rows

WORDS = ["Kites", "Cheeses", "Islands", "Knots", "Moons", "Dances"]
COLUMN = xlsx_rows([[word] for word in WORDS])


def read(name, content):
    sheet = read_rows(name, content if isinstance(content, bytes) else content.encode())
    return [cell for row in sheet.rows for cell in row.filled], [*map(str, sheet.notes)]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize(
    "text", ["McÉlroy", 'name = "McÉlroy"\n', "Été\nForêt\nThé\n", "Noël", "« é » … l’œuf €", ""]
)
def test_a_short_text_in_each_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_another_code_page_passes_for_windows_1252_as_the_manual_warns():
    assert decode("Kočky".encode("cp1250")) == "Koèky"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_stray_zero_is_refused_at_its_line(encoding):
    with pytest.raises(Refused, match="line 2: this is not text"):
        decode("Kites\nÎles\0\nKnots\nMoons\n".encode(encoding))


def test_utf8_never_loads_the_library_of_encodings():
    program = (
        "import sys, pibuzz.live.daemon; from pibuzz.files import loading, text;"
        "loading.built_in_library(); text.decode(b''); text.decode(b'Zo\\xc3\\xa9');"
        "print('charset_normalizer' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b"False"


def test_rows_keep_their_lines_and_their_columns():
    rows = read_rows("q.csv", b"Question;A;B\n\n# checked\nWhy?;;no\n").rows
    assert rows == [(1, ["Question", "A", "B"]), (4, ["Why?", "", "no"])]


@pytest.mark.parametrize(("name", "save"), [("d.json", json.dumps), ("d.txt", "\n".join)])
def test_html_becomes_the_text_that_it_shows(name, save):
    spelt = ["Cr&egrave;me &amp; tea", "A <b>cook</b>&#039;s day", "R&B; soul", "Cut&copy"]
    assert read(name, save(spelt))[0] == ["Crème & tea", "A cook's day", "R&B; soul", "Cut&copy"]


def test_quotes_behind_backslashes():
    assert read("d.csv", '"Kites",\n"Songs with \\"la\\"",\n')[0] == ["Kites", 'Songs with "la"']
    assert read("d.csv", '"C:\\",Kites\n')[0] == ["C:\\", "Kites"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("d.txt", "\n".join(WORDS) + "\n" * 100_002),
        ("d.csv", "\n".join(WORDS) + "\n," * 100_002),
        ("d.xlsx", xlsx(f'{COLUMN}<row r="200001">{xlsx_cell("A200001", " ")}</row>')),
    ],
    ids=["txt", "csv", "xlsx"],
)
def test_blank_rows_count_for_nothing(name, content):
    assert read(name, content) == (WORDS, [])


def test_a_far_cell_on_another_sheet_does_no_harm():
    far = f'{COLUMN}<row r="1048576">{xlsx_cell("Z1048576", "x")}</row>'
    notes = ['only the first sheet, "Feuille 1", is read']
    assert read("d.xlsx", xlsx(COLUMN, far)) == (WORDS, notes)


def test_a_hidden_row_is_told_of():
    cells, (note,) = read("d.xlsx", xlsx(COLUMN.replace('<row r="2"', '<row r="2" hidden="1"')))
    assert cells == WORDS and note.startswith("hidden rows and columns are read too")


def test_dates_and_fractions_are_told_of():
    styles = '<styleSheet><cellXfs><xf numFmtId="16"/><xf numFmtId="9"/></cellXfs></styleSheet>'
    row = '<c r="A1" s="0"><v>36647</v></c><c r="B1" s="1"><v>0.25</v></c>'
    book = xlsx(f'<row r="1">{row}<c r="C1" s="1"><v>1984</v></c></row>', styles=styles)
    assert read("d.xlsx", book)[1] == [
        'line 1: "2000-05-01" is a date or a number in the workbook: to keep its look,'
        ' make it text (and 1 more: "0.25")'
    ]


@pytest.fixture
def library(tmp_path, monkeypatch):
    """Its text is run in place of the workbook library."""
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    return tmp_path / "python_calamine.py"


def test_a_workbook_library_that_does_not_load_is_named(library):
    library.write_text("raise ImportError('libgcc_s.so.1 is missing')")
    with pytest.raises(Refused, match=r"library does not load \(libgcc_s.so.1 is missing\)"):
        read("d.xlsx", xlsx(COLUMN))


def test_a_workbook_is_read_at_a_low_priority(library):
    library.write_text("import os, sys; sys.stdin.buffer.read(); raise ImportError(os.nice(0))")
    with pytest.raises(Refused, match=rf"\((10|{max(10, os.nice(0))})\)"):
        read("d.xlsx", xlsx(COLUMN))


@pytest.mark.parametrize(
    ("program", "seconds"), [("signal.pause()", 0.01), ("signal.raise_signal(9)", 60)]
)
def test_a_workbook_whose_reader_is_killed_is_too_large_and_not_damaged(library, program, seconds):
    library.write_text(f"import signal; {program}")
    with pytest.raises(Refused, match="too large"):
        from_workbook(xlsx(COLUMN), seconds=seconds)
