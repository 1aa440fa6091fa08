"""The games played on this box."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from pibuzz.core.text import Refused
from pibuzz.files.text import cannot_be_read, in_file
from pibuzz.store import database, good_copy, saved_form
from pibuzz.store.rows import FINISHED, UNFINISHED
from pibuzz.store.schema import format_of
from pibuzz.store.summary import Summary

_PAST_THE_LAST = 2**62


@dataclass(frozen=True)
class PastGame:
    number: int
    started: str
    status: str
    summary: Summary

    def as_json(self) -> dict[str, object]:
        sides = self.summary.sides
        return {
            "number": self.number,
            "started": self.started,
            "game": self.summary.game,
            "format": self.summary.format,
            "status": self.status,
            "turns": self.summary.turns,
            "sides": [side.as_json() for side in sides],
            "winners": [name for side in sides if side.won for name in side.names],
        }


def names_in(db: sqlite3.Connection) -> dict[str, str]:
    """Each person's latest, by id."""
    query = "SELECT person, name FROM names WHERE typeof(name) = 'text'"
    return dict(db.execute(query)) if format_of(db) > 2 else {}


def _renamed(summary: Summary, names: Mapping[str, str]) -> Summary:
    sides = (replace(s, names=tuple(map(names.get, s.people, s.names))) for s in summary.sides)
    return replace(summary, sides=tuple(sides))


def past_games(
    path: Path,
    most: int | None = None,
    before: int = _PAST_THE_LAST,
    skipped: Callable[[int], object] = lambda number: None,
) -> list[PastGame]:
    """Newest first. `skipped` is given the number of each game whose row cannot be read."""
    query = """SELECT number, started, status, summary FROM games
               WHERE status != 'playing' AND number < ? ORDER BY number DESC"""
    try:
        with database.reading(path) as db:
            rows = db.execute(query, (before,))
            games = list(islice(_readable(rows, names_in(db), skipped), most))
            good_copy.checked_seal(db, path)
            return games
    except (sqlite3.Error, OSError, database.Damaged) as error:
        raise in_file(path, cannot_be_read(error)) from None


def with_answers(path: Path, number: int) -> PastGame:
    """Raises `Refused` unless the history has that game, and an answer sheet for it."""
    games = past_games(path, 1, min(number + 1, _PAST_THE_LAST))
    if not games or games[0].number != number:
        raise Refused("There is no game {n} in the history.", n=number)
    if not games[0].summary.answers:
        raise Refused("Game {n} has no answers to export.", n=number)
    return games[0]


def _readable(
    rows: Iterable[Any], names: Mapping[str, str], skipped: Callable[[int], object]
) -> Iterator[PastGame]:
    for number, started, status, text in rows:
        try:
            if status not in (FINISHED, UNFINISHED) or not isinstance(started, str):
                raise saved_form.Unreadable
            summary = _renamed(saved_form.loads(text, Summary), names)
            yield PastGame(number, started, status, summary)
        except saved_form.Unreadable:
            skipped(number)
