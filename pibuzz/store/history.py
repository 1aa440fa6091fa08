"""The games played on this box."""

import sqlite3
from dataclasses import dataclass
from pathlib import Path

from pibuzz.core.context import Context
from pibuzz.core.game import Game
from pibuzz.core.words import Refused
from pibuzz.files.text import in_file, reason
from pibuzz.store import database, snapshots


@dataclass(frozen=True)
class SideResult:
    buttons: tuple[str, ...]
    names: tuple[str, ...]
    score: int
    won: bool


@dataclass(frozen=True)
class Summary:
    """Kept apart from the snapshot, so that no later rule changes who won."""

    game: str
    format: str
    turns: int
    sides: tuple[SideResult, ...]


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
            "sides": [vars(side) for side in sides],
            "winners": [name for side in sides if side.won for name in side.names],
        }


def summarise(game: Game, ctx: Context) -> Summary:
    sides = tuple(
        SideResult(
            s.buttons, tuple(map(ctx.name, s.buttons)), s.score, s.buttons[0] in game.champions
        )
        for s in game.sides
    )
    return Summary(game.rulebook.name, game.format, game.turn, sides)


def past_games(path: Path, most: int = -1, before: int = 2**62) -> list[PastGame]:
    """Newest first."""
    query = """SELECT number, started, status, summary FROM games
               WHERE status != 'playing' AND number < ? ORDER BY number DESC LIMIT ?"""
    try:
        with database.reading(path) as connection:
            rows = connection.execute(query, (before, most)).fetchall() if connection else []
        return [PastGame(n, at, status, snapshots.loads(s, Summary)) for n, at, status, s in rows]
    except (sqlite3.Error, OSError, UnicodeError, snapshots.Unreadable) as error:
        raise in_file(path, Refused("cannot be read: {cause}", cause=reason(error))) from None
