"""A past game's answer sheet, as a file for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator

from pibuzz.core.questions import number_in
from pibuzz.core.text import Words
from pibuzz.core.units import SECOND
from pibuzz.store.summary import Summary

# A spreadsheet set up for another country splits at the other separator, even inside quotes.
_FORMULA_START = re.compile(r'(?:^(?=\s*[=+\-@])|(?<=[,;\t\r\n])(?="*[=+\-@]))')


def answers_csv(summary: Summary, words: Words) -> str:
    """Excel needs the byte-order mark for accents, and semicolons where decimals take a comma."""
    headings = (
        *(words.tr("No."), words.tr("Question"), words.tr("Right answer")),
        *(words.tr("Player"), words.tr("Team"), words.tr("Their answer"), words.tr("Seconds")),
        *(words.tr("Right or not"), words.tr("Points")),
    )
    text = io.StringIO()
    sheet = csv.writer(text, delimiter=";" if "," in words.typed(0.5) else ",")
    for row in (headings, *_rows(summary, words)):
        cells = [never_a_formula(words.typed(cell)) for cell in row]
        sheet.writerow(cells + [""] * (len(headings) - len(cells)))
    return f"\ufeff{text.getvalue()}"


def _rows(summary: Summary, words: Words) -> Iterator[tuple[object, ...]]:
    people = (
        (name, side.team or (" + ".join(side.names) if len(side.names) > 1 else ""))
        for side in summary.sides
        for name in side.names
    )
    name_and_team = dict(zip(summary.players, people, strict=False))
    for asked in summary.answers:
        question = (asked.number, asked.question, asked.answer)
        if not asked.given:
            yield question
        for given in asked.given:
            who = name_and_team.get(given.player, ("", ""))
            right = words.tr("yes") if given.right else words.tr("no")
            yield *question, *who, given.said, round(given.after / SECOND, 2), right, given.points


def never_a_formula(cell: str) -> str:
    return cell if number_in(cell) is not None else _FORMULA_START.sub("'", cell)
