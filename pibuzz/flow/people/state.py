"""The people's part of the state."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from pibuzz.core.kit.awards import Feat
from pibuzz.core.kit.lineup import Side
from pibuzz.core.names.people import People, Person
from pibuzz.flow.programme.state import Programme


@dataclass(frozen=True)
class Win:
    match: str
    player: str


@dataclass(frozen=True)
class Roster:
    """What lasts from one game to the next."""

    players: tuple[str, ...] = ()  # partners next to each other
    wins: tuple[Win, ...] = ()
    teams: tuple[Side, ...] = ()  # those of the latest game in teams, with no scores
    feats: Mapping[str, tuple[Feat, ...]] = field(default_factory=dict)  # the best of each match
    programme: Programme | None = None

    @property
    def achievers(self) -> list[str]:
        """Those who have something to lose tonight."""
        results = self.programme.results if self.programme else ()
        found = [win.player for win in self.wins]
        found += (feat.player for feats in self.feats.values() for feat in feats)
        found += (feat.player for result in results for feat in result.feats)
        return found + [p for result in results for side in result.sides for p in side.players]

    def on_another_night(self) -> Self:
        return replace(self, wins=(), feats={}, programme=None)


@dataclass(frozen=True)
class Doubt:
    """The box has had to guess who is on a seat, and asks whether it is `about`."""

    seat: str
    holder: str  # the guess
    about: Person  # as they were before it
    lender: str = ""  # whose place in the game the holder has been given meanwhile
    standing: tuple[str, int] = ("", 0)  # the match at the time, and the holder's score in it
    on_the_box: bool = False  # no phone made the change, so the box itself asks


@dataclass(frozen=True)
class Evening:
    people: People
    roster: Roster = field(default_factory=Roster)
    doubts: tuple[Doubt, ...] = ()
    newcomers: int = 0  # since the start


@dataclass(frozen=True)
class Request:
    """A phone asks for a seat, or to be the host."""

    seat: str
    code: int  # shown on both the phone and the box
    key: str  # identifies the phone without being its secret
    shown: bool = False
    postponed: bool = False  # until the prompt that it interrupted has been answered


@dataclass(frozen=True)
class Phones:
    keys: Mapping[str, str] = field(default_factory=dict)  # of each seat's phone
    # The seats whose phone has been seen since the start. None in a script that does not say.
    seen: frozenset[str] | None = None
    request: Request | None = None
    joining: Mapping[str, bool] = field(default_factory=dict)  # by seat, whether that is agreed
    dropped: frozenset[str] = frozenset()  # the seats whose phone has stopped answering
    eager: frozenset[str] = frozenset()  # the seats that join each game with no press
    # The key of the phone that may be shown a turn's secret, by match and turn.
    confidants: Mapping[tuple[str, int], str] = field(default_factory=dict)

    @property
    def present(self) -> frozenset[str]:
        return (self.seen or frozenset()) - self.dropped

    @property
    def shown_request(self) -> Request | None:
        return self.request if self.request and self.request.shown else None
