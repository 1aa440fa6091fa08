"""Reads the store's rows. A row that cannot be read is noted, and costs nothing but itself."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pibuzz.core.flow.commands import SEATS
from pibuzz.core.flow.saved import Saved
from pibuzz.core.flow.state import Match, UndoEntry
from pibuzz.core.library import Library
from pibuzz.core.settings import DECK, Settings
from pibuzz.files.schema import SETTINGS, read_value
from pibuzz.store import snapshots
from pibuzz.store.history import Summary

SettingRows = dict[str, tuple[str, str]]  # by key: the value, and the config file's at the time


class BadRow(NamedTuple):
    table: str
    number: int
    cause: str


@dataclass
class Contents:
    saved: Saved
    settings: Settings  # the config file's, with the changes made on the box
    setting_rows: SettingRows = field(default_factory=dict)
    bad_rows: list[BadRow] = field(default_factory=list)


class Reader:
    def __init__(self, db: sqlite3.Connection, configured: Settings, library: Library) -> None:
        self._db, self._configured, self._library = db, configured, library
        self._bad_rows: list[BadRow] = []

    def contents(self) -> Contents:
        saved = Saved(self._match(), self._played(), self._seats())
        return Contents(saved, *self.settings(), self._bad_rows)

    def settings(self) -> tuple[Settings, SettingRows]:
        settings, rows = self._configured, {}
        query = "SELECT rowid, key, value, configured FROM settings"
        for number, key, value, configured in self._db.execute(query):
            with self._row("settings", number):
                changed = read_value(key, json.loads(value))
                # If the config file has been edited since, that edit is the later word.
                if json.dumps(json.loads(configured)) == json.dumps(settings[SETTINGS[key]]):
                    settings = settings.changed(SETTINGS[key], changed)
                rows[key] = (value, configured)
        if settings[DECK] and settings[DECK] not in self._library.decks:
            settings = settings.changed(DECK, self._configured[DECK])
        return settings, rows

    def _match(self) -> Match | None:
        query = """SELECT number, id, summary, snapshot FROM games
                   WHERE status = 'playing' ORDER BY number DESC"""
        for number, match_id, summary, snapshot in self._db.execute(query).fetchall():
            with self._row("summaries", number):
                snapshots.loads(summary, Summary)
            with self._row("games", number):
                match = snapshots.loads(snapshot, Match)
                snapshots.vet(match, self._library)
                return replace(match, undo=tuple(self._undo(match_id, match)))
        return None

    def _undo(self, match_id: str, match: Match) -> Iterator[UndoEntry]:
        query = "SELECT rowid, snapshot FROM undo WHERE game = ? ORDER BY depth"
        for number, text in self._db.execute(query, (match_id,)).fetchall():
            with self._row("undo", number):
                snapshot = snapshots.loads(text, UndoEntry)
                snapshots.vet(replace(match, undo=(snapshot,)), self._library)
                yield snapshot

    def _played(self) -> tuple[str, ...]:
        played = []
        for number, text in self._db.execute("SELECT position, text FROM themes ORDER BY position"):
            with self._row("themes", number):
                _require(isinstance(text, str))
                played.append(text)
        return tuple(played)

    def _seats(self) -> dict[str, str]:
        seats = {}
        for number, seat, key in self._db.execute("SELECT rowid, seat, key FROM seats"):
            with self._row("seats", number):
                _require(seat in SEATS and isinstance(key, str))
                seats[seat] = key
        return seats

    @contextmanager
    def _row(self, table: str, number: int) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error:
            raise  # the file or the disk is at fault, and not this row
        except Exception as error:
            self._bad_rows.append(BadRow(table, number, str(error)))


def drop(db: sqlite3.Connection, bad_rows: list[BadRow]) -> None:
    """A game that cannot be resumed keeps its line in the history."""
    for table, number, _ in bad_rows:
        if table == "games":
            query = "DELETE FROM undo WHERE game IN (SELECT id FROM games WHERE number = ?)"
            db.execute(query, (number,))
            query = "UPDATE games SET status = 'unfinished', snapshot = NULL WHERE number = ?"
            db.execute(query, (number,))
        elif table != "summaries":  # the next save works a summary out again
            db.execute(f"DELETE FROM {table} WHERE rowid = ?", (number,))


def _require(condition: bool) -> None:
    if not condition:
        raise snapshots.Unreadable("it is not what the box wrote")
