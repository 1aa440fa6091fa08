"""The programme's part of the state."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from pibuzz.core.kit.awards import Feat
from pibuzz.core.kit.lineup import Side

EVENING = "evening"  # its name among the games on offer
DURATIONS = (60, 90, 120, 180, 30)  # minutes, in the order in which they are offered
SHORTEST, LONGEST = 20, 720


class Slot(NamedTuple):
    game: str
    by_hand: bool = False  # people chose it, so the box keeps it if it can


@dataclass(frozen=True)
class Result:
    match: str
    game: str
    sides: tuple[Side, ...]
    feats: tuple[Feat, ...] = ()


@dataclass(frozen=True)
class Programme:
    """Its place and its ranking follow from `results`, so an undone ending takes both back."""

    minutes: int = DURATIONS[0]
    spent: int = 0  # of those minutes. Time with no power is not counted
    run: tuple[Slot, ...] = ()  # with those that have been played
    results: tuple[Result, ...] = ()
    suited: tuple[str, ...] = ()  # the games that the run was made from
    refused: tuple[str, ...] = ()  # games that people swapped for another
    cut_short: bool = False
    done: bool = False  # its winner has been told, or it was put aside. The menu can bring it back

    @property
    def played(self) -> int:
        return len(self.results)

    @property
    def ahead(self) -> tuple[Slot, ...]:
        """With the game in play."""
        return () if self.cut_short else self.run[self.played :]

    @property
    def games(self) -> list[str]:
        """Those that were played, whatever was planned, and then those ahead."""
        return [each.game for each in self.results] + [each.game for each in self.ahead]

    @property
    def is_at_its_last_game(self) -> bool:
        return len(self.ahead) == 1

    def with_ahead(self, *slots: Slot) -> Self:
        return replace(self, run=(*self.run[: self.played], *slots))
