"""Loads and saves the table. Each save is one transaction, and writes only what changed."""

import contextlib
import json
import logging
import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import dropwhile
from pathlib import Path

from pibuzz.core.context import Context
from pibuzz.core.faults import Fault
from pibuzz.core.flow.saved import Saved
from pibuzz.core.flow.state import BoxState, Match, UndoEntry
from pibuzz.core.game import OVER
from pibuzz.core.library import Library
from pibuzz.core.settings import DECK, Settings
from pibuzz.core.words import Message, Refused
from pibuzz.files.schema import SETTINGS, read_value
from pibuzz.store import database, snapshots
from pibuzz.store.history import summarise

log = logging.getLogger(__name__)
Report = Callable[[str, Fault | None], None]
_FAILURES = (sqlite3.Error, OSError, UnicodeError, snapshots.Unreadable)
_NOT_SAVING = Fault(
    Message("Not saving"), Message("I cannot save: the disk is full or read-only. Play on.")
)


@dataclass
class _Written:
    """What the file is known to hold."""

    undo: dict[str, tuple[UndoEntry, ...]] = field(default_factory=dict)
    played: tuple[str, ...] = ()
    settings: dict[str, tuple[str, str]] = field(default_factory=dict)
    seats: dict[str, str] = field(default_factory=dict)


class Store:
    """Never raises: what goes wrong is reported, and the game goes on. No path means memory."""

    def __init__(
        self, path: Path | None, configured: Settings, library: Library, report: Report
    ) -> None:
        self._path, self._report = path, report
        self._configured, self._library = configured, library
        self._connection = None if path else database.open_for_writing(None)
        self._written = _Written()
        self._failing = False

    def load(self) -> tuple[Saved, Settings]:
        """What was saved, and the settings with the changes made on the box."""
        try:
            source = database.reading(self._path) if self._path else contextlib.nullcontext(None)
            with source as file:
                connection = file or self._connection
                return self._read(connection) if connection else (Saved(), self._configured)
        except _FAILURES as error:
            self._recover(error)
            return Saved(), self._configured

    def peek_settings(self) -> Settings:
        """As `load` would give them, but leaves even a damaged file where it is."""
        with contextlib.suppress(*_FAILURES), database.reading(self._path or Path()) as file:
            return self._read_settings(file) if file else self._configured
        return self._configured

    def save(self, tables: Sequence[BoxState]) -> bool:
        """Takes each match's last state since the previous save, and the present one last."""
        for _ in range(2):  # once more, if the first try found the file damaged
            try:
                self._connection = self._connection or database.open_for_writing(self._path)
                self._write(self._connection, tables)
            except _FAILURES as error:
                if self._recover(error):
                    continue
                return False
            if self._failing:
                log.info("Saving works again.")
                self._failing = False
                self._report("disk", None)
            return True
        return False

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _recover(self, error: Exception) -> bool:
        """True if a fresh store can now be started."""
        if self._path and database.is_damage(error):
            newer = isinstance(error, database.TooNew)
            with contextlib.suppress(OSError):
                self.close()
                aside = database.set_aside(self._path, "newer" if newer else "damaged")
                log.warning("The store cannot be used (%s). It is kept as %s.", error, aside)
                told = (
                    Message("The saves are from a newer version. I have set them aside.")
                    if newer
                    else Message("The saves are damaged. I have set them aside.")
                )
                self._report("store", Fault(Message("Saves set aside"), told))
                self._written = _Written()
                return True
        self.close()
        if not self._failing:
            log.warning("Cannot save to %s (%s). The game goes on unsaved.", self._path, error)
            self._failing = True
            self._report("disk", _NOT_SAVING)
        return False

    def _read(self, db: sqlite3.Connection) -> tuple[Saved, Settings]:
        match = None
        query = "SELECT id, snapshot FROM games WHERE status = 'playing' ORDER BY number DESC"
        if row := db.execute(query).fetchone():
            undo = db.execute("SELECT snapshot FROM undo WHERE game = ? ORDER BY depth", row[:1])
            history = tuple(snapshots.loads(text, UndoEntry) for (text,) in undo)
            match = replace(snapshots.loads(row[1], Match), undo=history)
            snapshots.vet(match, self._library)
        played = tuple(text for (text,) in db.execute("SELECT text FROM themes ORDER BY position"))
        seats = dict(db.execute("SELECT seat, key FROM seats"))
        self._written = _Written({match.id: match.undo} if match else {}, played, {}, seats)
        return Saved(match, played, seats), self._read_settings(db)

    def _read_settings(self, db: sqlite3.Connection) -> Settings:
        settings = self._configured
        for key, value, configured in db.execute("SELECT key, value, configured FROM settings"):
            self._written.settings[key] = (value, configured)
            # An edit of the config file is the later word.
            if key in SETTINGS and configured == json.dumps(self._configured[SETTINGS[key]]):
                with contextlib.suppress(Refused, ValueError, TypeError):
                    settings = settings.changed(SETTINGS[key], read_value(key, json.loads(value)))
        if settings[DECK] and settings[DECK] not in self._library.decks:
            return settings.changed(DECK, self._configured[DECK])
        return settings

    def _write(self, db: sqlite3.Connection, tables: Sequence[BoxState]) -> None:
        state = tables[-1]
        changes = {
            key: (json.dumps(value), json.dumps(self._configured[SETTINGS[key]]))
            for key, value in state.settings.given.items()
            if value != self._configured[SETTINGS[key]]
        }
        with db:
            db.execute("BEGIN IMMEDIATE")
            for each in tables:
                if each.match:
                    self._write_match(db, each.match, Context(0, each.settings, self._library))
            _abandon_others(db, state.match.id if state.match else "")
            new_themes = _moved_to_the_end(self._written.played, state.played)
            db.executemany("REPLACE INTO themes (text) VALUES (?)", [(t,) for t in new_themes])
            for key in self._written.settings.keys() - changes.keys():
                db.execute("DELETE FROM settings WHERE key = ?", (key,))
            for key, pair in changes.items() - self._written.settings.items():
                db.execute("REPLACE INTO settings VALUES (?, ?, ?)", (key, *pair))
            if state.seats != self._written.seats:
                db.execute("DELETE FROM seats")
                db.executemany("INSERT INTO seats VALUES (?, ?)", state.seats.items())
        undo = {state.match.id: state.match.undo} if state.match else {}
        self._written = _Written(undo, state.played, changes, dict(state.seats))

    def _write_match(self, db: sqlite3.Connection, match: Match, ctx: Context) -> None:
        playing = match.game.phase != OVER
        stored = db.execute("SELECT status FROM games WHERE id = ?", (match.id,)).fetchone()
        written = self._written.undo.get(match.id, ()) if stored == ("playing",) else ()
        undo = match.undo if playing else ()
        kept = min(len(written), len(undo))
        while kept and written[kept - 1] is not undo[kept - 1]:
            kept -= 1
        db.execute("DELETE FROM undo WHERE game = ? AND depth >= ?", (match.id, kept))
        rows = [(match.id, depth, snapshots.dumps(undo[depth])) for depth in range(kept, len(undo))]
        db.executemany("INSERT INTO undo VALUES (?, ?, ?)", rows)
        db.execute(
            """INSERT INTO games (id, started, status, summary, snapshot)
               VALUES (?, strftime('%Y-%m-%dT%H:%M:%SZ'), ?, ?, ?)
               ON CONFLICT (id) DO UPDATE SET status = excluded.status,
                   summary = excluded.summary, snapshot = excluded.snapshot""",
            (
                match.id,
                "playing" if playing else "finished",
                snapshots.dumps(summarise(match.game, ctx)),
                snapshots.dumps(replace(match, undo=())) if playing else None,
            ),
        )


def _abandon_others(db: sqlite3.Connection, current: str) -> None:
    query = "SELECT id FROM games WHERE status = 'playing' AND id != ?"
    for row in db.execute(query, (current,)).fetchall():
        db.execute("UPDATE games SET status = 'unfinished', snapshot = NULL WHERE id = ?", row)
        db.execute("DELETE FROM undo WHERE game = ?", row)


def _moved_to_the_end(before: tuple[str, ...], after: tuple[str, ...]) -> tuple[str, ...]:
    """The themes played since `before`: what is left of `after` once their common order ends."""
    if after is before:
        return ()
    remaining = iter(before)
    return tuple(dropwhile(lambda theme: theme in remaining, after))
