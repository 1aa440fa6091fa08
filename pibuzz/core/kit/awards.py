"""What people did in a game, besides scoring, that the evening remembers."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from pibuzz.core.text import Wording


class Feat(NamedTuple):
    award: str  # its name
    player: str
    value: int


class Award(NamedTuple):
    """It goes to the evening's best feat of its kind."""

    name: str  # as it is saved, and unique among all games
    title: str  # as in "Quickest slap"
    told: Callable[[int], Wording]  # the value, as in "212 milliseconds"
    lowest_wins: bool = False

    def best(self, feats: Iterable[Feat]) -> tuple[Feat, ...]:
        """Several if they are level, in the order in which they were done."""
        own = [feat for feat in feats if feat.award == self.name]
        record = (min if self.lowest_wins else max)((feat.value for feat in own), default=0)
        return tuple(dict.fromkeys(feat for feat in own if feat.value == record))
