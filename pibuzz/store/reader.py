"""Reads the store's rows. A row that cannot be read is noted, and costs nothing but itself."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

from pibuzz.core.library import Library
from pibuzz.core.names.spelling import same_name
from pibuzz.core.settings import DECK, NAMES, SAY_AS, Settings
from pibuzz.files.schema import SETTINGS, read_value
from pibuzz.flow.commands import SEATS
from pibuzz.flow.match.state import Match, RedoEntry, UndoEntry
from pibuzz.flow.people.recasting import recast
from pibuzz.flow.saved import Saved
from pibuzz.store import saved_form, schema
from pibuzz.store.history import names_in
from pibuzz.store.migrations import with_points_of_corrections
from pibuzz.store.rows import PART_KINDS, PARTS_OF_SAVED, PLAYING, SAVED_AT, SHELF, GameRow, Rows
from pibuzz.store.summary import Summary
from pibuzz.store.vetting import require, vet_entry, vet_match, vet_part

Entry = TypeVar("Entry", UndoEntry, RedoEntry)
EVENING_SECONDS = 12 * 3600  # after this long with no save, the wins belong to another evening


class BadRow(NamedTuple):
    table: str
    number: int
    cause: str


@dataclass(frozen=True)
class Contents:
    saved: Saved
    settings: Settings  # the config file's, with the changes made on the box
    rows: Rows = field(default_factory=Rows)  # those that need not be written again
    bad_rows: list[BadRow] = field(default_factory=list)


class Reader:
    """It reads a file of any format as it is, with no need to migrate it first."""

    def __init__(self, db: sqlite3.Connection, configured: Settings, library: Library) -> None:
        self._db, self._configured, self._library = db, configured, library
        self._format = schema.format_of(db)
        self._bad_rows: list[BadRow] = []
        self._up_to_date: dict[str, GameRow] = {}

    def contents(self) -> Contents:
        games, parts = self._games(), self._parts()
        played, seats = self._played(), self._seats()
        settings, setting_rows = self.settings()
        current = next((match for match, status in games if status == PLAYING), None)
        places = {match_id: place for place, match_id in enumerate(parts.get(SHELF, ()))}
        others = (match for match, _ in games if match is not current)
        saved = Saved(
            match=current,
            played=played,
            seats=seats,
            shelved=tuple(sorted(others, key=lambda match: places.get(match.id, -1))),
            **{name: value for name, value in parts.items() if name in PARTS_OF_SAVED},
        )
        if SAVED_AT in parts and time.time() - parts[SAVED_AT] > EVENING_SECONDS:
            saved = replace(saved, roster=saved.roster.on_another_night())
        rows = Rows(self._up_to_date, played, setting_rows, seats, parts, names_in(self._db))
        return Contents(saved, settings, rows, self._bad_rows)

    def settings(self) -> tuple[Settings, dict[str, tuple[str, str]]]:
        settings, rows = self._configured, {}
        saved: dict[str, Any] = {}
        in_force = set()
        query = "SELECT rowid, key, value, configured FROM settings"
        for number, key, value, configured in self._db.execute(query):
            with self._row("settings", number):
                changed = saved[key] = read_value(key, json.loads(value))
                # If the config file has been edited since, that edit is the later word.
                unedited = [self._configured[SETTINGS[key]]]
                unedited += [] if key in self._configured.given else [SETTINGS[key].formerly]
                if json.dumps(json.loads(configured)) in map(json.dumps, unedited):
                    if changed != settings[SETTINGS[key]]:
                        settings = settings.changed(SETTINGS[key], changed)
                    in_force.add(key)
                rows[key] = (value, configured)
        for button, name in NAMES.items():
            # A "say as" belongs to the name that was beside it, on the box or in the file.
            say_as, in_file = SAY_AS[button], self._configured[name]
            if say_as.key in in_force and same_name(saved.get(name.key, in_file), settings[name]):
                continue
            fits = not in_file or same_name(in_file, settings[name])
            if (spelling := self._configured[say_as] if fits else "") != settings[say_as]:
                settings = settings.changed(say_as, spelling)
        if settings[DECK] not in self._library.deck_names:
            settings = settings.changed(DECK, self._configured[DECK])
        return settings, rows

    def _games(self) -> list[GameRow]:
        """Those that can be resumed, newest first."""
        games = []
        query = """SELECT number, id, status, summary, snapshot FROM games
                   WHERE snapshot IS NOT NULL ORDER BY number DESC"""
        for number, match_id, status, summary, snapshot in self._db.execute(query).fetchall():
            with self._row("summaries", number):
                saved_form.loads(summary, Summary)
            with self._row("games", number):
                match, version = saved_form.loads_with_version(snapshot, Match)
                require(match.id == match_id)
                vet_match(match, self._library)
                games.append(GameRow(self._with_undo_and_redo(match, version), status))
                if version == schema.FORMAT:
                    self._up_to_date[match_id] = games[-1]
        return games

    def _with_undo_and_redo(self, match: Match, version: int) -> Match:
        undo = self._entries("undo", UndoEntry, match)
        if version == 1:
            return replace(match, undo=with_points_of_corrections(undo, match.game))
        redo = self._entries("redo", RedoEntry, match)
        return replace(match, undo=tuple(filter(None, undo)), redo=tuple(filter(None, redo)))

    def _entries(self, table: str, kind: type[Entry], match: Match) -> list[Entry | None]:
        """Oldest first, with None where a row is missing or cannot be read."""
        entries: list[Entry | None] = []
        query = f"SELECT rowid, depth, snapshot FROM {table} WHERE game = ? ORDER BY depth"
        for number, depth, text in self._db.execute(query, (match.id,)).fetchall():
            entries += [None] if depth == len(entries) else [None, None]
            with self._row(table, number):
                entry, version = saved_form.loads_with_version(text, kind)
                if version < 3:  # it knew its players by their buttons
                    entry = recast(entry, {p.partition("@")[0]: p for p in match.game.players})
                vet_entry(entry, match)
                entries[-1] = entry
        return entries

    def _parts(self) -> dict[str, Any]:
        parts = {}
        rows = self._db.execute("SELECT rowid, name, value FROM parts") if self._format > 1 else ()
        for number, name, text in rows:
            with self._row("parts", number):
                value = saved_form.loads(text, PART_KINDS[name]).value
                vet_part(value)
                parts[name] = value
        return parts

    def _played(self) -> tuple[str, ...]:
        played = []
        for number, text in self._db.execute("SELECT position, text FROM themes ORDER BY position"):
            with self._row("themes", number):
                require(isinstance(text, str))
                played.append(text)
        return tuple(played)

    def _seats(self) -> dict[str, str]:
        seats = {}
        for number, seat, key in self._db.execute("SELECT rowid, seat, key FROM seats"):
            with self._row("seats", number):
                require(seat in SEATS and isinstance(key, str) and key.isascii())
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
