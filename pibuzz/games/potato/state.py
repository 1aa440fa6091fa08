"""The state of a game of Hot potato, and its timings. The `owner` has the potato."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pibuzz.core.buttons import PLAYERS
from pibuzz.core.kit.context import Context
from pibuzz.core.kit.game import Game
from pibuzz.core.units import MS, SECOND
from pibuzz.games.potato.rulebook import RULEBOOK

CATCH = 500 * MS  # nobody says a word this quickly, so a slap is the tail of a double tap
WINDING = 2 * SECOND  # how far ahead the ticks are scheduled
JUST_BEFORE = 5 * SECOND  # a word this close to the bang can still be refused after it
AFTERMATH = 7 * SECOND  # longer than it takes the box to notice that a phone is dead


class Pace(NamedTuple):
    words: int = 0
    time: int = 0


class Escape(NamedTuple):
    player: str
    tenths: int  # of a second before the bang, rounded up


@dataclass(frozen=True, kw_only=True)
class PotatoState(Game):
    """While it ticks, `deadline` is the bang. It has no `span`, and is never shown as a clock."""

    rulebook = RULEBOOK

    rounds: int = 0
    full_lives: int = 0
    burnt: tuple[int, ...] = ()  # for each life that was lost, the place of its side
    theme: str | None = None
    theme_language: str = ""  # if it comes from a built-in deck
    letter: str | None = None
    themes_offered: tuple[str, ...] = ()
    themes_played: tuple[str, ...] = ()
    lit_at: int = 0
    wound_until: int = 0  # the ticks are scheduled up to then
    passer: str | None = None  # whose word can still be refused
    up_next: str | None = None
    missing: tuple[str, ...] = ()  # had a dead phone when the fuse was lit
    paces: dict[str, Pace] = field(default_factory=dict)
    escapes: dict[str, Escape] = field(default_factory=dict)  # by turn

    @property
    def lives(self) -> list[int]:
        """Of each side."""
        return [self.full_lives - self.burnt.count(place) for place in range(len(self.sides))]

    @property
    def escape(self) -> Escape | None:
        return self.escapes.get(str(self.turn))

    @property
    def is_finished(self) -> bool:
        return self.turn >= self.rounds or min(self.lives) <= 0

    def place_of(self, player: str | None) -> int:
        return self.sides.index(self.side_of(player))

    def lives_of(self, player: str | None) -> int:
        return self.lives[self.place_of(player)]

    def can_slap(self, player: str | None, ctx: Context) -> bool:
        return player in self.present and ctx.people.by_id[player].seat not in ctx.cut_off

    def round_the_table(self, ctx: Context) -> list[str]:
        return sorted(self.players, key=lambda player: PLAYERS.index(ctx.people.by_id[player].seat))

    def after(self, player: str, ctx: Context) -> str:
        """On the next seat. Dead phones are passed over, unless there is nobody else."""
        table = self.round_the_table(ctx)
        at = table.index(player)
        others = [each for each in table[at + 1 :] + table[:at] if each not in self.away]
        return next((each for each in others if self.can_slap(each, ctx)), (*others, player)[0])
