"""Reads a theme deck: .txt with a theme a line, or .csv with a card a row."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import PurePath

from pibuzz.content import FOLDER
from pibuzz.content.art import undrawable
from pibuzz.core.library import CARD_LINES, Deck, Theme
from pibuzz.core.validators import quoted, tidy
from pibuzz.core.words import Message, Refused
from pibuzz.files import sheets
from pibuzz.files.sheets import Record
from pibuzz.files.text import at_line, decode, in_file

SUFFIXES = (".txt", ".csv", ".tsv")
MOST_THEMES = 10_000
LONGEST_THEME = 80
ENOUGH_FOR_A_GAME = 6
_MOST_LINES = 10 * MOST_THEMES
_COMMENT = re.compile(r'\s*("?# |```)')
_LIST_MARKER = re.compile(r"(?m)^[ \t]{0,16}(\d{1,5}[.)]|[-–*•·◦▪\uf0b7])[ \t\u00a0]+")


@dataclass(frozen=True)
class Reading:
    deck: Deck
    notes: tuple[Message, ...]  # rows that were no themes: nothing is lost
    problems: tuple[Message, ...]  # what the author should mend


def read_deck(name: str, data: bytes) -> Reading:
    """Raises `Refused` if the file is unusable or ambiguous. `name` gives the format."""
    try:
        return _read(PurePath(name).suffixes, data)
    except Refused as cause:
        raise in_file(name, cause) from None


def deck_name(file_name: str) -> str:
    return tidy(re.sub(r"(?i)(\.(txt|csv|tsv))+$", "", file_name))


@cache
def built_in_decks() -> dict[str, Deck]:
    paths = sorted((FOLDER / "decks").glob("*.csv"))
    return {path.stem: read_deck(path.name, path.read_bytes()).deck for path in paths}


def _read(suffixes: list[str], data: bytes) -> Reading:
    kinds = [suffix.lower() for suffix in suffixes[-2:]]
    text = decode(data)
    if not kinds or kinds[-1] not in SUFFIXES:
        raise Refused("a deck is a .txt or a .csv file")
    too_many = Refused("too many themes: {limit} at most", limit=MOST_THEMES)
    if text.count("\n") > _MOST_LINES:
        raise too_many
    text, comments = _without_comments(text)
    if ".csv" in kinds:
        records = sheets.split(text)
    else:
        text = _without_list_markers(text)
        records = sheets.split(text, "\t") if _has_columns(text) else _lines(text)
    cards, headings = sheets.without_headings(records)
    cards = sheets.without_margins(cards)
    if sum(len(card.filled) for card in cards) > MOST_THEMES:
        raise too_many
    notes: list[Message] = [
        at_line(row.line, Refused("{value} is taken for a heading", value=quoted(row.filled[0])))
        for row in sorted(comments + headings)
    ]
    return _collect(cards, notes)


def _without_comments(text: str) -> tuple[str, list[Record]]:
    lines, comments = text.split("\n"), []
    for at, line in enumerate(lines):
        if _COMMENT.match(line):
            comments.append(Record(at + 1, [tidy(line)]))
            lines[at] = ""
    return "\n".join(lines), comments


def _without_list_markers(text: str) -> str:
    """The bullets or numbers of a list, if most lines have one."""
    bare, marked = _LIST_MARKER.subn("", text)
    lines = sum(bool(line.strip()) for line in text.split("\n"))
    return bare if 2 * marked > lines else text


def _has_columns(text: str) -> bool:
    """A spreadsheet's "text" export is a .txt file with tabs."""
    tabs = [line.strip().count("\t") for line in text.split("\n") if line.strip()]
    return 2 * sum(map(bool, tabs)) > len(tabs) or max(tabs, default=0) >= CARD_LINES - 1


def _lines(text: str) -> list[Record]:
    records = []
    for number, raw in enumerate(text.split("\n"), 1):
        if "\t" in raw.strip():
            raise at_line(number, Refused("one theme, or several? Take out the tab"))
        line = tidy(raw) if raw else ""
        # A spreadsheet quotes the cells that hold a comma or a quote, even in a .txt file.
        if re.fullmatch(r'"([^"]|"")*"', line) and re.search(r'[,;"]', line[1:-1]):
            line = line[1:-1].replace('""', '"').strip()
        if line:
            records.append(Record(number, [line]))
    return records


def _collect(cards: list[Record], notes: list[Message]) -> Reading:
    one_column = all(len(card.cells) <= 1 for card in cards)
    themes: dict[str, Theme] = {}
    problems: list[Message] = []
    for card in cards:
        if len(card.filled) > CARD_LINES:
            cause = Refused(
                "{n} themes on a card of six. Put a theme that holds a comma in quotes",
                n=len(card.filled),
            )
            raise at_line(card.line, cause)
        cells = card.filled if any(card.cells[CARD_LINES:]) else card.cells
        for column, text in enumerate(cells):
            if not text:
                continue
            if text.casefold() in themes:
                notes.append(at_line(card.line, Refused("{value} comes twice", value=quoted(text))))
            elif flaw := _flaw(text):
                problems.append(at_line(card.line, flaw))
            else:
                line = (len(themes) % CARD_LINES if one_column else column) + 1
                themes[text.casefold()] = Theme(text, line)
    if not themes:
        raise problems[0] if problems and isinstance(problems[0], Refused) else Refused("no themes")
    if len(themes) < ENOUGH_FOR_A_GAME:
        problems.append(
            Message("too small: a game takes six themes, and this deck has {n}", n=len(themes))
        )
    return Reading(tuple(themes.values()), tuple(notes), tuple(problems))


def _flaw(text: str) -> Refused | None:
    if len(text) > LONGEST_THEME:
        return Refused(
            "{value} is left out: the screen holds {limit} characters",
            value=quoted(text),
            limit=LONGEST_THEME,
        )
    if missing := undrawable(text):
        return Refused(
            "{value} is left out: the screen cannot draw {characters}",
            value=quoted(text),
            characters=quoted(missing),
        )
    return None
