"""The match's part of the state. Inside a match, times are game time."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Self

from pibuzz.core.kit.game import Game
from pibuzz.core.settings import Settings

SHELF = 5


@dataclass(frozen=True)
class UndoEntry:
    """A ruling, with the game as it stood just before it."""

    ruling: str  # its name in the game's rulebook
    game: Game
    clock: int
    about: str | None = None  # the player concerned, if not the owner
    points: int | None = None  # of a correction, which is undone by taking just these back


@dataclass(frozen=True)
class RedoEntry:
    """A ruling that was undone, with the game as it stood just before the undo."""

    undone: UndoEntry
    game: Game
    clock: int


@dataclass(frozen=True)
class Match:
    """One playing of a game, with its history."""

    id: str
    game: Game
    rules: Settings = field(default_factory=Settings)  # its own copy of the house rules
    clock: int = 0  # game time at the latest change, or when the game was paused
    undo: tuple[UndoEntry, ...] = ()
    redo: tuple[RedoEntry, ...] = ()
    left: tuple[str, ...] = ()  # those of `game.away` who are not expected back

    @property
    def is_played(self) -> bool:
        """Whether anything would be lost with it."""
        return bool(self.undo or self.redo or any(self.game.scores))

    def with_each_game(self, change: Callable[[Game], Game]) -> Self:
        """The present one, and those that undo and redo would bring."""
        undo = tuple(replace(each, game=change(each.game)) for each in self.undo)
        redo = tuple(
            RedoEntry(replace(r.undone, game=change(r.undone.game)), change(r.game), r.clock)
            for r in self.redo
        )
        return replace(self, game=change(self.game), undo=undo, redo=redo)


@dataclass(frozen=True)
class Play:
    match: Match | None = None
    started: int = 0  # how many matches have been
    epoch: int = 0  # when game time was 0, had the game never been paused
    parked: Match | None = None  # the real match, while `match` is a practice turn
    practising: bool = False  # saved, to tell people if a power cut ends the practice
    finished: Match | None = None  # the game before, until anything is played in the next
    shelved: tuple[Match, ...] = ()  # unfinished games
    played: tuple[str, ...] = ()  # the material that games have used, oldest first
    counted_at: int | None = None  # the time up to which the programme's `spent` is counted

    @property
    def kept(self) -> tuple[Match, ...]:
        return tuple(filter(None, (self.parked or self.match, *self.shelved)))

    @property
    def question_sets(self) -> list[str]:
        """Those that the unfinished games need."""
        return [match.game.set_in_use for match in self.kept if not match.game.over]


def shelf(*newest_first: Match) -> tuple[Match, ...]:
    """A game in which nothing was played comes last, so it never pushes a real one off."""
    return tuple(sorted(newest_first, key=lambda match: not match.is_played))[:SHELF]
