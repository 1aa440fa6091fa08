"""Writes what has changed since the last save, in one transaction."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import dropwhile

from pibuzz.core.context import Context
from pibuzz.core.flow.state import BoxState, Match
from pibuzz.core.game import OVER
from pibuzz.core.library import Library
from pibuzz.core.settings import Settings
from pibuzz.files.schema import SETTINGS
from pibuzz.store import snapshots
from pibuzz.store.history import summarise
from pibuzz.store.reader import Contents, SettingRows


@dataclass(frozen=True)
class _Rows:
    matches: Mapping[str, Match] = field(default_factory=dict)
    played: tuple[str, ...] = ()
    settings: SettingRows = field(default_factory=dict)
    seats: Mapping[str, str] = field(default_factory=dict)


class Writer:
    """It removes only what the box once held and has let go, and leaves any other row alone."""

    def __init__(self, loaded: Contents, configured: Settings, library: Library) -> None:
        self._configured, self._library = configured, library
        saved = loaded.saved
        matches = {saved.match.id: saved.match} if saved.match else {}
        self._held = _Rows(matches, saved.played, loaded.setting_rows, saved.seats)
        self._in_file = self._held

    def forget_the_file(self) -> None:
        """The next save then writes everything that the box holds."""
        self._in_file = _Rows()

    def write(self, db: sqlite3.Connection, states: Sequence[BoxState]) -> list[Exception]:
        """A match that cannot be put into words is left out, and its error is returned."""
        state, held, in_file = states[-1], self._held, self._in_file
        matches = {state.match.id: state.match} if state.match else {}
        now = _Rows(matches, state.played, self._setting_rows(state.settings), state.seats)
        errors, written = [], dict(in_file.matches)
        with db:
            db.execute("BEGIN IMMEDIATE")
            for each in states:
                if each.match and each.match is not written.get(each.match.id):
                    try:
                        ctx = Context(0, each.settings, self._library)
                        _write_match(db, each.match, written.get(each.match.id), ctx)
                        written[each.match.id] = each.match
                    except sqlite3.Error:
                        raise
                    except Exception as error:
                        errors.append(error)
            for match_id in {*held.matches, *written} - matches.keys():
                _abandon(db, match_id)
            new_themes = _moved_to_the_end(in_file.played, now.played)
            db.executemany("REPLACE INTO themes (text) VALUES (?)", [(t,) for t in new_themes])
            for key in held.settings.keys() - now.settings.keys():
                db.execute("DELETE FROM settings WHERE key = ?", (key,))
            for key, pair in now.settings.items() - in_file.settings.items():
                db.execute("REPLACE INTO settings VALUES (?, ?, ?)", (key, *pair))
            for seat in held.seats.keys() - now.seats.keys():
                db.execute("DELETE FROM seats WHERE seat = ?", (seat,))
            new_seats = now.seats.items() - in_file.seats.items()
            db.executemany("REPLACE INTO seats VALUES (?, ?)", new_seats)
        self._held = now
        self._in_file = replace(now, matches={i: written[i] for i in matches if i in written})
        return errors

    def _setting_rows(self, settings: Settings) -> SettingRows:
        return {
            key: (json.dumps(value), json.dumps(self._configured[SETTINGS[key]]))
            for key, value in settings.given.items()
            if value != self._configured[SETTINGS[key]]
        }


def _write_match(db: sqlite3.Connection, match: Match, before: Match | None, ctx: Context) -> None:
    playing = match.game.phase != OVER
    written = before.undo if before and before.game.phase != OVER else ()
    undo = match.undo if playing else ()
    kept = min(len(written), len(undo))
    while kept and written[kept - 1] is not undo[kept - 1]:
        kept -= 1
    # Everything is put into words before any row is touched, in case some of it cannot be.
    rows = [(match.id, depth, snapshots.dumps(undo[depth])) for depth in range(kept, len(undo))]
    summary = snapshots.dumps(summarise(match.game, ctx))
    snapshot = snapshots.dumps(replace(match, undo=())) if playing else None
    db.execute("DELETE FROM undo WHERE game = ? AND depth >= ?", (match.id, kept))
    db.executemany("INSERT INTO undo VALUES (?, ?, ?)", rows)
    db.execute(
        """INSERT INTO games (id, started, status, summary, snapshot)
           VALUES (?, strftime('%Y-%m-%dT%H:%M:%SZ'), ?, ?, ?)
           ON CONFLICT (id) DO UPDATE SET status = excluded.status,
               summary = excluded.summary, snapshot = excluded.snapshot""",
        (match.id, "playing" if playing else "finished", summary, snapshot),
    )


def _abandon(db: sqlite3.Connection, match_id: str) -> None:
    db.execute(
        """UPDATE games SET status = 'unfinished', snapshot = NULL
           WHERE id = ? AND snapshot IS NOT NULL""",
        (match_id,),
    )
    db.execute("DELETE FROM undo WHERE game = ?", (match_id,))


def _moved_to_the_end(before: tuple[str, ...], after: tuple[str, ...]) -> tuple[str, ...]:
    """The themes played since `before`: what is left of `after` once their common order ends."""
    if after is before:
        return ()
    remaining = iter(before)
    return tuple(dropwhile(lambda theme: theme in remaining, after))
