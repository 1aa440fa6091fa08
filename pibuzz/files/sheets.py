"""Finds the cards in a spreadsheet export, whatever its separator, headings and padding."""

import csv
import io
import re
import string
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from pibuzz.core.library import CARD_LINES
from pibuzz.core.validators import tidy
from pibuzz.core.words import Refused
from pibuzz.files.text import at_line

_SEPARATORS = ";,\t|"
_SAMPLE = 50_000
_MOST_TITLE_ROWS = 4
_WIDER_THAN_A_SENTENCE = 4  # in cells: a theme has fewer commas than this takes
_THEME = r"th[eèé]m[ea]"
_SUBJECT = rf"{_THEME}|sujet|topic|subject|cat[eé]gor(y|ie)"
_COLUMN_HEADING = re.compile(
    rf"(({_SUBJECT}|line|ligne|col|column|colonne|field|card|carte|n[o°º]|num|num[eé]ro|number|id)"
    r"s?\.?[ _-]?(n[o°º])?)? ?#? ?\d{0,2} ?:?",
    re.IGNORECASE,
)
# Alone on a row, "Numbers" or "Cartes" is a fine theme, and so is "Subjects" below the first.
_TITLE = re.compile(rf"({_SUBJECT})s?( ?1)?|.*\b{_THEME}s\b.*|.*:", re.IGNORECASE)
_HEADING_UNDER_A_TITLE = re.compile(rf"{_THEME}s? ?:?", re.IGNORECASE)
_CARD_NUMBER = re.compile(r"((card|carte) ?)?(n[o°º]|#)? ?\d{1,6}[.)]?", re.IGNORECASE)


class Record(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def split(text: str, separator: str | None = None) -> list[Record]:
    """The rows that are not blank."""
    if declared := re.match(r'\s*"?sep=(.)"?.*', text, re.IGNORECASE):
        return _parse("\n" * declared[0].count("\n") + text[declared.end() :], declared[1])
    if separator:
        return _parse(text, separator)
    sample = "\n".join(filter(None, map(str.strip, text.split("\n"))))[:_SAMPLE]
    separator = max(_SEPARATORS, key=lambda each: _likelihood(sample, each))
    if _likelihood(sample, separator):
        return _parse(text, separator)
    # One column, it seems. A row that a separator would split could be one theme or several.
    unquoted = _unquoted(text)
    records = _parse(text, next((each for each in ";,\t" if each in unquoted), ","))
    for record in records:
        if len(record.filled) > 1:
            cause = Refused("one theme, or several? Put it in quotes, or save the deck as .txt")
            raise at_line(record.line, cause)
    return records


def without_headings(records: list[Record]) -> tuple[list[Record], list[Record]]:
    """The cards, and the rows that are titles or column headings."""
    first_card = _first_card(records[: _MOST_TITLE_ROWS + 2])
    skipped = records[:first_card]
    cards: list[Record] = []
    for record in records[first_card:]:
        # Further down, a heading is only believed if it repeats the first.
        repeated = bool(skipped) and record.cells == skipped[-1].cells
        (skipped if repeated else cards).append(record)
    return cards, skipped


def without_margins(cards: list[Record]) -> list[Record]:
    """Without empty columns, or a first column that numbers the cards."""
    used = sorted({at for card in cards for at, cell in enumerate(card.cells) if cell})
    if len(used) > 1:
        first = [card.cells[used[0]] if used[0] < len(card.cells) else "" for card in cards]
        if all(map(_CARD_NUMBER.fullmatch, first)) and (len(used) > CARD_LINES or _counts(first)):
            used = used[1:]
    kept = set(used)
    return [Record(c.line, [cell for at, cell in enumerate(c.cells) if at in kept]) for c in cards]


def _first_card(top: list[Record]) -> int:
    widths = [len(record.filled) for record in top]
    for at, record in enumerate(top):
        if widths[at] > max(1, *widths[:at], 0) and _is_header(record.filled):
            return at + 1
    if max(widths[: _MOST_TITLE_ROWS + 1], default=0) > 1:
        return next(at for at, width in enumerate(widths) if width > 1)
    lines = [record.filled[0] for record in top]
    if lines[1:] and _HEADING_UNDER_A_TITLE.fullmatch(lines[1]):
        return 2
    return int(bool(lines and _TITLE.fullmatch(lines[0])))


def _counts(labels: list[str]) -> bool:
    """As against themes such as "1984"."""
    numbers = [int(re.sub(r"\D", "", label)) for label in labels]
    in_a_row = len(numbers) > 1 and all(b == a + 1 for a, b in pairwise(numbers))
    return in_a_row or numbers[0] <= 1 or not labels[0].isdigit()


def _is_header(cells: list[str]) -> bool:
    stem = cells[-1].rstrip(string.digits)
    numbered = [f"{stem}{n}" for n in range(1, CARD_LINES + 1)]
    return (
        all(map(_COLUMN_HEADING.fullmatch, cells))
        or "".join(cells).upper() == "ABCDEF"
        or (cells[-CARD_LINES:] == numbered and len(stem.split()) <= 1)  # "Round 1", "Round 2"…
    )


def _likelihood(sample: str, separator: str) -> int:
    """Grows with the cells in rows of the commonest width. 0 if this does not split the sheet."""
    try:
        widths = [len(row) for row in _reader(sample, separator, strict=False) if any(row)]
    except csv.Error:
        return 0
    wide = Counter(width for width in widths if width > 1)
    if not wide:
        return 0
    width = max(wide, key=lambda each: each * wide[each])
    titles = next((at for at, each in enumerate(widths[:_MOST_TITLE_ROWS]) if each > 1), 0)
    # A sentence has a space after its commas, and a spreadsheet never writes one.
    bare = _unquoted(sample)
    padded = bare.count(f"{separator} ") + bare.count(",\t") + bare.count(";\t")
    typed = 2 * padded > bare.count(separator)
    if width >= _WIDER_THAN_A_SENTENCE:
        splits = 2 * wide.total() >= len(widths) - titles
    else:
        splits = wide.total() == len(widths) if typed else 2 * wide.total() > len(widths)
    return splits * width * wide[width] * (1 if typed else 3)


def _unquoted(text: str) -> str:
    return "".join(text.split('"')[::2])


def _reader(text: str, separator: str, strict: bool) -> "csv._reader":  # type: ignore[name-defined]
    after_quote = f'"[ \u00a0]{{1,40}}(?={re.escape(separator)}|\n|$)'
    spaced = text if separator == "\t" else text.replace("\t", " ")
    lines = io.StringIO(re.sub(after_quote, '"', spaced))
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _parse(text: str, separator: str) -> list[Record]:
    records, line = [], 1
    try:
        rows = _reader(text, separator, strict=True)
        for row in rows:
            cells = [tidy(cell) if cell else "" for cell in row]
            if any(cells):
                records.append(Record(line, cells))
            line = rows.line_num + 1
    except (csv.Error, ValueError):
        raise at_line(line, Refused("a quotation mark is not closed, or out of place")) from None
    return records
