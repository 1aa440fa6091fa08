"""Gives the rows of any file that a deck comes in. What they mean is for each game to say."""

import json
import re

from pibuzz.core.rows import LIST_MARKER, Remarks, Row, Sheet, at_line
from pibuzz.core.text import Refused, Text, phrase
from pibuzz.core.validators import has_controls, quoted, tidy
from pibuzz.files import delimited
from pibuzz.files.text import decode
from pibuzz.files.workbooks import from_workbook

WORKBOOKS = (".xlsx", ".ods")
SUFFIXES = (".txt", ".csv", ".tsv", ".json", *WORKBOOKS)
_COMMENT = re.compile(r'\s*("?#{1,6} |```)')
_MARKER_AND_TAB = re.compile(rf"(?m)^[ \t]{{0,16}}{LIST_MARKER}[ \u00a0]?\t[ \t]*")
_JSON_STRING = r'"(?:[^"\\]|\\.)*+"'


def suffix_of(file_name: str) -> str:
    """Notepad saves "deck.csv" as "deck.csv.txt"."""
    found = re.search(r"(\.csv|\.json)(?=\.txt$)|\.\w+$", file_name.lower())
    if not found or found[0] not in SUFFIXES:
        raise Refused("a deck is a .txt, .csv, .xlsx, .ods or .json file")
    return ".txt" if found[0] == ".tsv" else found[0]


def as_text(file_name: str, data: bytes) -> tuple[str, list[Text]]:
    """A text that can be edited and saved with nothing lost, and notes on a workbook."""
    return from_workbook(data) if suffix_of(file_name) in WORKBOOKS else (decode(data), [])


def read_rows(file_name: str, data: bytes) -> Sheet:
    (text, notes), suffix, comments = as_text(file_name, data), suffix_of(file_name), Remarks()
    unfenced = re.sub("(?m)^```.*", "", text)
    # Pasted on the phone, JSON arrives as a .txt file.
    if suffix == ".json" or re.match(rf"\s*\[\s*{_JSON_STRING}\s*,", unfenced):
        return Sheet(_json_rows(unfenced), verbatim=True)
    lines = text.split("\n")
    for at, line in enumerate(lines):
        if _COMMENT.match(line):
            comments.add(phrase("{value} is taken for a comment"), at + 1, tidy(line))
            lines[at] = ""
    text = "\n".join(lines)
    separator = "," if suffix in WORKBOOKS else ""
    sheet = _typed(text) if suffix == ".txt" else delimited.split(text, separator)
    return sheet._replace(notes=[*notes, *comments.summaries()])


def _typed(text: str) -> Sheet:
    """A line is one cell, unless this is a spreadsheet's "text" export, which has tabs."""
    text = _MARKER_AND_TAB.sub(r"\1 ", text)
    lines = [(n, bare) for n, line in enumerate(text.split("\n"), 1) if (bare := line.strip())]
    tabs = [line.count("\t") for _, line in lines]
    if 2 * sum(map(bool, tabs)) > len(tabs) or max(tabs, default=0) >= delimited.SURELY_CELLS:
        return delimited.split(text, "\t")
    rows = delimited.cleaned((n, _unquoted(line).split("\t")) for n, line in lines)
    return Sheet(rows, in_doubt=True)


def _unquoted(line: str) -> str:
    """A spreadsheet quotes the cells that hold a comma or a quote, even in a .txt file."""
    is_quoted = re.fullmatch(r'"([^"]|"")*"', line) and re.search(r'[,;"]', line[1:-1])
    return line[1:-1].replace('""', '"') if is_quoted else line


def _json_rows(text: str) -> list[Row]:
    expected = Refused('expected a list of texts in quotes, like ["Hats", "Soups"]')
    try:
        items = json.loads(text)
    except json.JSONDecodeError as error:
        raise at_line(error.lineno, expected) from None
    except (ValueError, RecursionError):
        raise expected from None
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise expected
    lines = enumerate(text.split("\n"), 1)
    numbers = (number for number, line in lines for _ in re.findall(_JSON_STRING, line))
    rows = delimited.cleaned(zip(numbers, ([item] for item in items), strict=True))
    for line, (cell,) in rows:
        if has_controls(cell):
            raise at_line(line, Refused("{value} holds a control character", value=quoted(cell)))
    return rows
