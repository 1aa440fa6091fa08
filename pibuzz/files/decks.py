"""Finds the files of decks, and hands their rows to the game that plays them."""

import csv
from functools import cache
from os.path import isfile
from pathlib import Path

from pibuzz.content import FOLDER
from pibuzz.content.art import undrawable
from pibuzz.core.library import Deck, Theme
from pibuzz.core.rows import Reading
from pibuzz.core.settings import DECK
from pibuzz.files.entries import bare_name, entries
from pibuzz.files.rows import SUFFIXES, read_rows
from pibuzz.files.text import naming
from pibuzz.games import GAMES


def read_deck(name: str, data: bytes) -> Reading:
    """Raises `Refused` if the file is unusable or ambiguous. `name` gives the format."""
    books = (game.rulebook for game in GAMES.values())
    parse = next(book.parser for book in books if book.parser and DECK in book.house_rules)
    with naming(name):
        return parse(read_rows(name, data), undrawable)


def deck_name(file_name: str) -> str:
    return bare_name(file_name, SUFFIXES)


def deck_files(*folders: Path | None, named: str | None = None) -> list[Path]:
    paths = entries(*folders)
    return [path for path in paths if named in (None, deck_name(path.name)) and isfile(path)]


@cache
def built_in_decks() -> dict[str, Deck]:
    return {path.stem: _built_in(path) for path in sorted((FOLDER / "decks").glob("*.csv"))}


def _built_in(path: Path) -> Deck:
    """These files are plain cards in UTF-8, so nothing has to be worked out at each start."""
    listed = path.parent / "hard-letters" / path.name
    hard = dict(csv.reader(listed.read_text("utf-8").splitlines() if listed.exists() else []))
    cards = csv.reader(path.read_text("utf-8").splitlines())
    places = (place for card in cards for place in enumerate(card, 1))
    return tuple(Theme(text, line, "", hard.get(text, "")) for line, text in places)
