"""Finds the cards in a spreadsheet export, whatever its separator, headings and padding."""

import csv
import io
import re
from collections import Counter
from typing import NamedTuple

from pibuzz.core.values import tidy
from pibuzz.core.words import Refused
from pibuzz.files.text import at_line

_SEPARATORS = "\t;,|"
_SAMPLE = 50_000
_MOST_TITLE_ROWS = 4
_HEADING = re.compile(
    r"((th[eèé]m[ea]|sujet|topic|subject|cat[eé]gor(y|ie)|line|ligne|col|column|colonne|field"
    r"|card|carte|n[o°º]|num|num[eé]ro|number|id)s?\.?[ _-]?(n[o°º])?)? ?#? ?\d{0,2} ?:?",
    re.IGNORECASE,
)
_CARD_NUMBER = re.compile(r"((card|carte) ?)?(n[o°º]|#)? ?\d+\.?", re.IGNORECASE)


class Record(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def split(text: str) -> list[Record]:
    """The rows that are not blank."""
    if declared := re.match(r'\s*"?sep=(.)"?.*', text, re.IGNORECASE):
        return _parse("\n" * declared[0].count("\n") + text[declared.end() :], declared[1])
    content = re.sub(r"(?m)^\s*\n", "", text)[:_SAMPLE]
    separator = max(_SEPARATORS, key=lambda each: _regularity(content, each))
    if _regularity(content, separator):
        return _parse(text, separator)
    # One column, it seems. A row that a separator would split could be one theme or several.
    separator = next((each for each in _SEPARATORS[:3] if each in content), ",")
    records = _parse(text, separator)
    for record in records:
        if len(record.filled) > 1:
            cause = Refused("one theme, or several? Put it in quotes, or save the deck as .txt")
            raise at_line(record.line, cause)
    return records


def without_headings(records: list[Record]) -> tuple[list[Record], list[Record]]:
    """The cards, and the rows that are titles or column headings."""
    top = records[: _MOST_TITLE_ROWS + 1]
    first_card = next((at for at, r in enumerate(top) if len(r.filled) > 1 or _is_heading(r)), 0)
    skipped = records[:first_card]
    cards: list[Record] = []
    for record in records[first_card:]:
        # Further down, a heading is only believed if it repeats the first.
        heading = record.cells in (r.cells for r in skipped[-1:]) if cards else True
        (skipped if heading and _is_heading(record) else cards).append(record)
    return cards, skipped


def without_margins(cards: list[Record]) -> list[Record]:
    """Without empty columns, or a first column that numbers the cards."""
    used = sorted({at for card in cards for at, cell in enumerate(card.cells) if cell})
    if len(used) > 1:
        first = [card.cells[used[0]] if used[0] < len(card.cells) else "" for card in cards]
        if all(map(_CARD_NUMBER.fullmatch, first)) and _counts_up(first):
            used = used[1:]
    kept = set(used)
    return [Record(c.line, [cell for at, cell in enumerate(c.cells) if at in kept]) for c in cards]


def _counts_up(labels: list[str]) -> bool:
    return int(re.sub(r"\D", "", labels[0])[:9]) <= 1 or not labels[0].isdigit()


def _is_heading(record: Record) -> bool:
    cells = record.filled
    if len(cells) == 1:
        return bool(_HEADING.fullmatch(cells[0])) and not cells[0][0].isdigit()
    stems = {re.sub(r"\d+$", "", cell) for cell in cells[1:]}
    numbered_alike = len(cells) > 2 and len(stems) == 1 and cells[-1].endswith(tuple("56"))
    lettered = "".join(cells).upper() == "ABCDEF"
    return all(map(_HEADING.fullmatch, cells)) or lettered or (numbered_alike and _short(stems))


def _short(stems: set[str]) -> bool:
    """One word at most, as in "Round 1", which no set of themes would be."""
    return all(len(stem.split()) <= 1 for stem in stems)


def _regularity(sample: str, separator: str) -> int:
    """How many cells lie in rows of the commonest width, if most rows are split at all."""
    try:
        widths = [len(row) for row in _reader(sample, separator, strict=False) if any(row)]
    except csv.Error:
        return 0
    titles = next((at for at, width in enumerate(widths[:_MOST_TITLE_ROWS]) if width > 1), 0)
    wide = Counter(width for width in widths if width > 1)
    if not wide or 2 * wide.total() < len(widths) - titles:
        return 0
    return max(width * rows for width, rows in wide.items())


def _reader(text: str, separator: str, strict: bool) -> "csv._reader":  # type: ignore[name-defined]
    after_quote = f'"[ \u00a0]{{1,40}}(?={re.escape(separator)}|\n|$)'
    lines = io.StringIO(re.sub(after_quote, '"', text))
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
