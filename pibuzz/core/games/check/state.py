"""The state of a game of Give Me Five, and its timings."""

from dataclasses import dataclass, field

from pibuzz.core.game import Game
from pibuzz.core.games.check.rulebook import RULEBOOK, SOLO
from pibuzz.core.units import MS, SECOND

DRAW = 1_500 * MS
READING_A_SCORE = 2 * SECOND  # about how long each line of the standings takes to say
RESULT = 3 * SECOND
COUNT_FROM = 5
SOLO_LEAD_IN = 750 * MS
FALSE_START = 1 * SECOND
LATE_RIVALS = 1 * SECOND
BOO_WINDOW = 3 * SECOND
BOO_DEAFNESS = 3 * SECOND
CLOSE_RACE = 100 * MS


@dataclass(frozen=True)
class Stopped:
    """A phase whose clock waits while someone holds the hand."""

    since: int = 0
    left: int | None = None
    span: int = 0


@dataclass(frozen=True, kw_only=True)
class CheckState(Game):
    rulebook = RULEBOOK

    letters: tuple[str, ...] = ()  # the whole shuffled pile
    turns: int = 0
    letter: str | None = None
    theme: str | None = None
    themes_offered: tuple[str, ...] = ()
    standings_first: bool = False
    theme_unheard: bool = False  # so it is said after the letter, which would cut it off
    guesser: str | None = None
    slapped_at: int = 0
    scorers: tuple[str, ...] = ()
    jumped: tuple[str, ...] = ()  # pressed before the letter
    revealed_at: int = 0
    booed: dict[str, int] = field(default_factory=dict)  # deaf until
    stopped_search: Stopped = field(default_factory=Stopped)
    stopped_hint: Stopped = field(default_factory=Stopped)

    @property
    def solo(self) -> bool:
        return self.format == SOLO

    @property
    def claimants(self) -> tuple[str, ...]:
        """Those who win or miss together."""
        return self.side_of(self.owner) + self.side_of(self.guesser)

    def deaf_until(self, button: str) -> int:
        jumped_until = self.revealed_at + FALSE_START if button in self.jumped else 0
        return max(jumped_until, self.booed.get(button, 0))
