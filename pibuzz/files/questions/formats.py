"""Tells a question file's format from what it holds, since most are saved as .txt."""

import re

from pibuzz.core.text import Refused
from pibuzz.files import delimited
from pibuzz.files.questions import blocks, cards, gift, sheets
from pibuzz.files.questions.drafts import Draft, Report
from pibuzz.files.questions.json_sets import read_json
from pibuzz.files.questions.limits import (
    LARGEST_TEXT,
    LARGEST_UNPACKED_WORKBOOK,
    MOST_CELLS,
    WORKBOOK_SECONDS,
)
from pibuzz.files.questions.mending import text_of
from pibuzz.files.rows import WORKBOOKS
from pibuzz.files.workbooks import from_workbook


def read_drafts(suffix: str, data: bytes, report: Report) -> list[Draft]:
    if suffix in WORKBOOKS:
        text, notes = from_workbook(data, LARGEST_TEXT, LARGEST_UNPACKED_WORKBOOK, WORKBOOK_SECONDS)
        report.notes += notes
        return sheets.read_sheet(sheets.rows_of(text, ","), report)
    text = re.sub("(?m)^```.*", "", text_of(data))  # a chatbot's fences
    if not text.strip():
        return []
    if suffix in (".json", ".jsonl") or re.match(r'\s*+(\[\s*+)?\{\s*+"', text):
        return read_json(text, report)
    if cards.ANKI_SETTING.match(text.lstrip()):
        return cards.read_anki(text)
    if suffix != ".gift" and (separator := sheets.headed_by(text)):
        return sheets.read_sheet(sheets.rows_of(text, separator), report)
    if suffix in (".csv", ".tsv"):
        return sheets.read_sheet(sheets.rows_of(text, "\t" if suffix == ".tsv" else ""), report)
    return _typed(text, suffix, report)


def _typed(text: str, suffix: str, report: Report) -> list[Draft]:
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]

    def mostly(sign: str) -> bool:
        return 2 * sum(sign in line.strip() for _, line in lines) > len(lines)

    def often(sign: re.Pattern[str]) -> bool:
        return 30 * len(sign.findall(text)) > len(lines)

    if suffix == ".gift" or (often(gift.SIGN) and not mostly("\t")):
        return gift.read_gift(text, report)
    if often(blocks.SIGN) and not mostly("\t"):
        return blocks.read_blocks(text)
    if "\t" in text and (cards.MEDIA.search(text) or cards.CLOZE.search(text)):
        return cards.read_anki(text)
    if mostly("\t"):
        return sheets.read_sheet(sheets.rows_of(text, "\t"), report)
    if mostly("*"):
        return cards.read_starred(lines, report)
    sheet = delimited.split(text, "", MOST_CELLS, str.strip)
    if sheet.in_doubt:
        raise Refused("no questions found: put a tab or a * between each question and its answer")
    return sheets.read_sheet(sheet.rows, report)
