"""What Reflex keeps, and what follows from it."""

from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from pibuzz.core.kit.awards import Feat
from pibuzz.core.kit.context import Context, DrawContext
from pibuzz.core.kit.game import Game
from pibuzz.games.reflex import rulebook as house

TOO_EARLY, MISSED = "early", "missed"


class Cue(NamedTuple):
    at: int
    figure: str  # the lightning, or an animal


class Slap(NamedTuple):
    player: str
    time: int = 0  # in milliseconds, unless it has a fault
    fault: str = ""  # TOO_EARLY, MISSED, or the animal that drew it

    @property
    def is_false(self) -> bool:
        return self.fault not in ("", MISSED)


@dataclass(frozen=True, kw_only=True)
class ReflexState(Game):
    rulebook = house.RULEBOOK

    next_at: int | None = None  # not a `deadline`, which every screen would show
    draws: int = 0  # of a wait, so that none comes twice
    to_come: tuple[Cue, ...] = ()  # secret
    cue: Cue | None = None  # about to show, or showing
    past_cue: Cue | None = None
    slaps: tuple[Slap, ...] = ()  # of this round; once it is over, everyone's, best first
    carried: tuple[float, ...] = ()  # for each side, what rounding has left of its points
    bests: tuple[Feat, ...] = ()  # each player's
    record: int | None = None  # the evening's
    warned: bool = False  # that phones and buttons are not alike

    @property
    def due(self) -> int | None:
        return self.next_at

    @property
    def cue_at(self) -> int | None:
        return self.cue.at if self.cue else None

    @property
    def feats(self) -> tuple[Feat, ...]:
        return self.bests

    @property
    def timed(self) -> list[Slap]:
        """Quickest first."""
        return sorted((slap for slap in self.slaps if not slap.fault), key=lambda slap: slap.time)

    @property
    def times(self) -> list[int]:
        return [slap.time for slap in self.timed]

    @property
    def quickest(self) -> list[str]:
        return [slap.player for slap in self.timed if slap.time == self.times[0]]

    @property
    def early(self) -> list[str]:
        return [slap.player for slap in self.slaps if slap.is_false]

    @property
    def yet_to_slap(self) -> list[str]:
        done = {slap.player for slap in self.slaps}
        return [player for player in self.still_in if player not in done]

    def showing(self, ctx: DrawContext) -> str | None:
        return self.cue.figure if self.cue and not ctx.before(self.cue.at) else None

    def record_tonight(self, ctx: Context) -> int | None:
        holders = house.QUICKEST.best((*ctx.feats, *self.bests))
        return holders[0].value if holders else None

    def mixes_phones_and_buttons(self, ctx: Context) -> bool:
        seats = {ctx.people.seats.get(player) for player in self.present}
        return len({seat in ctx.on_phones for seat in seats.difference(ctx.on_dead_phones)}) > 1


AnyReflex = TypeVar("AnyReflex", bound=ReflexState)
