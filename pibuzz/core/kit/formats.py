"""The ways to play a game. Those here suit any game."""

from collections.abc import Collection
from dataclasses import dataclass

from pibuzz.core.buttons import PLAYERS
from pibuzz.core.text import phrase

ANY_SIZE = 0
_USUAL_TEAM = 4


@dataclass(frozen=True)
class Format:
    """A way to play a game, such as in pairs."""

    name: str
    title: str
    explanation: str
    players: Collection[int]  # the numbers that it can start with
    first_with: Collection[int] = ()  # the numbers for which it is proposed first
    side_size: int = 1
    needs_page: bool = False

    @property
    def in_teams(self) -> bool:
        return self.side_size != 1

    def sides_for(self, players: int) -> int:
        return players // self.side_size if self.side_size else max(2, players // _USUAL_TEAM)


def at_least(fewest: int, step: int = 1) -> range:
    return range(fewest, len(PLAYERS) + 1, step)


SOLO = Format("solo", phrase("Solo"), phrase("Everyone for themselves."), at_least(2))
PAIRS = Format("pairs", phrase("Pairs"), phrase("Teams of two."), at_least(4, 2), side_size=2)
TRIOS = Format("trios", phrase("Trios"), phrase("Teams of three."), at_least(6, 3), side_size=3)
TEAMS = Format("teams", phrase("Teams"), phrase("Teams of any size."), at_least(3), (), ANY_SIZE)
