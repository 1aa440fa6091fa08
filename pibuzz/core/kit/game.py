"""What all games share: sides and scores, and a phase with its clock.

A game is a frozen subclass of `Game`, and each of its effects returns the next state. All times
here are game time, which stands still while the game is paused.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, ClassVar, NamedTuple, Self

from pibuzz.core.kit.answer_sheet import Asked
from pibuzz.core.kit.awards import Feat
from pibuzz.core.kit.context import Context, DrawContext, StepContext
from pibuzz.core.kit.lessons import Guide
from pibuzz.core.kit.lineup import Lineup, Side
from pibuzz.core.kit.prompt import Answer, Answers
from pibuzz.core.kit.rulebook import Rulebook
from pibuzz.core.kit.screen import Clock, Row, Screen
from pibuzz.core.questions import Media
from pibuzz.core.settings import Setting
from pibuzz.core.text import Joined, Text
from pibuzz.core.units import MS, SECOND

OVER = "over"
LEAST_ON_RESUMING = 5 * SECOND
WARNING = 10 * SECOND
RUNNERS_UP = 5 * SECOND  # a later slap was no part of the race


class Margin(NamedTuple):
    """How far behind the winning slap another one came."""

    player: str
    gap: int

    @property
    def told(self) -> Text:
        if self.gap >= SECOND:
            return Joined("+", round(self.gap / SECOND, 1), " s")
        digits = 2 if self.gap < MS else 1 if self.gap < 10 * MS else None
        return Joined("+", round(self.gap / MS, digits), " ms")


class Run(NamedTuple):
    """The turns that one side has won in a row."""

    player: str = ""  # the side's first
    length: int = 0


@dataclass(frozen=True, kw_only=True)
class Game(Lineup, ABC):
    rulebook: ClassVar[Rulebook]

    format: str
    seed: int
    phase: str = ""
    turn: int = 1
    since: int = 0  # when the phase opened
    deadline: int | None = None  # when its clock runs out
    span: int = 0  # that clock's full length
    owner: str | None = None  # whose turn it is, or who slapped first
    margins: tuple[Margin, ...] = ()
    corrected: bool = False  # a score was corrected in this phase, so its news may be out of date
    run: Run = field(default_factory=Run)
    practice: bool = False  # the game is a single turn, and scores nothing
    sudden_death: bool = False  # it is past its usual end, to break a tie

    # What every game writes.

    @classmethod
    @abstractmethod
    def guide(cls, format: str, ctx: Context) -> Guide:
        """The rules in words."""

    @abstractmethod
    def begin(self, ctx: StepContext) -> Self:
        """Enters the first phase."""

    @abstractmethod
    def answers(self, ctx: DrawContext) -> Answers[Self]:
        """What yes, no, each player's slap and each `Move` do just now, if anything."""

    @abstractmethod
    def actions(self, ctx: Context) -> Mapping[str, Answer[Self]]:
        """The game's own menu items just now, such as "skip", by the name that scripts see."""

    @abstractmethod
    def announce(self, ctx: StepContext) -> None:
        """The sounds of the phase, on entering it and on resuming."""

    @abstractmethod
    def screen(self, ctx: DrawContext) -> Screen:
        """The labels of yes and no are added from `answers`."""

    @abstractmethod
    def lamps(self, ctx: DrawContext) -> Iterable[str]: ...

    # What a game may change.

    @property
    def due(self) -> int | None:
        """When `expire` is called."""
        return self.deadline

    @property
    def cue_at(self) -> int | None:
        """When the pages of a `timed` game uncover its cue. They learn it as soon as it is set."""
        return None

    @property
    def material_used(self) -> tuple[str, ...]:
        """What has been dealt that later games on this box should not deal again soon."""
        return ()

    @property
    def about_to_start(self) -> str | None:
        """The player whose slap alone can start the turn. It needs a `SKIP_ACTION`."""
        return None

    @property
    def at_their_phone(self) -> str | None:
        """The player whose move rests on a secret on their phone. It needs a `SKIP_ACTION`."""
        return None

    @property
    def claimants(self) -> tuple[str, ...]:
        """Those who win or miss together at a verdict."""
        return self.team_of(self.owner)

    def play_off(self, ctx: StepContext) -> Self:
        """Gives up the rest of a tied game for its sudden death."""
        return self.finish(ctx)

    def expire(self, ctx: StepContext) -> Self:
        return replace(self, deadline=None)

    def catch_up(self, ctx: StepContext) -> Self | None:
        """Moves on, if a changed score, setting or roster has left this phase with no purpose."""
        return None

    def resume(self, ctx: StepContext) -> Self:
        if not self.over and (moved_on := self.catch_up(ctx)):
            return moved_on
        ctx.resuming = True
        if self.phase in self.rulebook.restarting:
            return self.enter(self.phase, ctx, self.span)
        return self.go_on(self.left(ctx), ctx)

    def rewound_from(self, present: Self) -> Self:
        """This snapshot, made fair to play again by people who have seen `present`."""
        return self

    def redone_from(self, present: Self) -> Self:
        """Likewise, for a game that goes on by itself between an undo and its redo."""
        return self

    def replanned(self, rule: Setting[Any], ctx: StepContext) -> Self | None:
        """Follows a rule that is fixed at the start, or gives None once it is too late."""
        return None

    def shown_to(self, players: Collection[str], paused: bool = False) -> dict[str, object]:
        """What a page adds for these players' phone. It must keep the game's secrets."""
        return {}

    def shown_to_the_judge(self, ctx: Context) -> str:
        """The right answer, for the host's phone alone."""
        return ""

    @property
    def set_in_use(self) -> str:
        """The name of the set of questions that it needs in order to go on, if any."""
        return ""

    @property
    def picture(self) -> Media | None:
        """The one that the pages may fetch just now."""
        return None

    @property
    def answer_sheet(self) -> tuple[Asked, ...]:
        return ()

    @property
    def feats(self) -> tuple[Feat, ...]:
        """For its rulebook's awards. They are kept once the game is over."""
        return ()

    # What a game builds with.

    @property
    def over(self) -> bool:
        return self.phase == OVER

    @property
    def winners(self) -> tuple[str, ...]:
        """Everyone on the top score, once the game is over."""
        return tuple(p for side in self.leaders for p in side.players) if self.over else ()

    @property
    def champions(self) -> tuple[str, ...]:
        """The winners. It is no win to have played alone, or to have tied with no score."""
        best = max(self.scores)
        is_a_win = len(self.sides) > 1 and (best > 0 or best > min(self.scores))
        return self.winners if is_a_win else ()

    @property
    def lets_people_move(self) -> bool:
        return not self.practice and self.phase in self.rulebook.between_turns

    @property
    def clock_stopped(self) -> bool:
        """True after a time-out is undone: the phase is back, and waits for people."""
        return self.deadline is None and self.span > 0

    @property
    def tied_for_first(self) -> tuple[str, ...]:
        """Empty unless at least two leading sides have someone at the table."""
        teams = [self.present_in(side) for side in self.leaders]
        return tuple(p for team in teams for p in team) if sum(map(bool, teams)) > 1 else ()

    def called(self, side: Side) -> tuple[str, ...]:
        """A result belongs to everyone who had a part in it, even if they have left."""
        return side.players if self.over else super().called(side)

    def goes_to_sudden_death(self, house_rule: bool) -> bool:
        return house_rule and not self.practice and bool(self.tied_for_first)

    def with_only_the_tied(self) -> Self:
        """In sudden death, everyone else is out."""
        others = (player for player in self.players if player not in self.tied_for_first)
        return self.put_out(others) if self.sudden_death and self.tied_for_first else self

    def awarded(self, player: str | None, points: int) -> Self:
        return self if self.practice else super().awarded(player, points)

    def with_run(self, winner: str | None) -> Self:
        """After a turn, which `winner` won. None if nobody did."""
        first = self.side_of(winner).players[:1]
        length = self.run.length + 1 if first == (self.run.player,) else 1
        return replace(self, run=Run(first[0], length) if first else Run())

    def rival_slaps(self, ctx: DrawContext) -> Answers[Self]:
        """Just after the winning slap, each later one is timed."""
        timed = (*self.team_of(self.owner), *(rival.player for rival in self.margins))
        rivals = self.still_in if ctx.before(self.since + RUNNERS_UP) else ()
        return {p: Answer("", partial(self._with_margin, p)) for p in rivals if p not in timed}

    def rival_rows(self, ctx: Context) -> tuple[Row, ...]:
        return tuple(Row(ctx.name(rival.player), rival.told) for rival in self.margins)

    def elapsed(self, ctx: Context) -> int:
        return ctx.now - self.since

    def is_within(self, wait: Setting[int], ctx: DrawContext) -> bool:
        """Whether the phase opened less than this long ago."""
        return ctx.before(self.since + ctx.settings[wait])

    def left(self, ctx: Context) -> int | None:
        return None if self.deadline is None else max(0, self.deadline - ctx.now)

    def enter(self, phase: str, ctx: StepContext, lasting: int = 0) -> Self:
        """Opens a phase, with a clock unless `lasting` is 0."""
        return replace(
            self,
            phase=phase,
            since=ctx.now,
            deadline=ctx.now + lasting if lasting else None,
            span=lasting,
            corrected=self.corrected and phase == self.phase,
        )._opened(ctx)

    def go_on(self, left: int | None, ctx: StepContext) -> Self:
        """Starts this phase's clock again."""
        if left is None:
            return replace(self, deadline=None)._opened(ctx)
        left = max(left, LEAST_ON_RESUMING)
        return replace(self, deadline=ctx.now + left, span=max(self.span, left))._opened(ctx)

    def finish(self, ctx: StepContext) -> Self:
        return replace(self, owner=None, out=(), margins=()).enter(OVER, ctx)

    def until_warning(self, ctx: StepContext) -> int | None:
        left = self.left(ctx)
        return left - WARNING if left is not None and left > WARNING else None

    def clock(self, ctx: DrawContext) -> Clock | None:
        if self.deadline is None:
            return None
        return Clock(ctx.seconds_until(self.deadline), -(-self.span // SECOND))

    def _with_margin(self, player: str, ctx: StepContext) -> Self:
        return replace(self, margins=(*self.margins, Margin(player, self.elapsed(ctx))))

    def _opened(self, ctx: StepContext) -> Self:
        ctx.cancel_scheduled()
        if not self.over:
            self.announce(ctx)
        if ctx.resuming and self.clock_stopped:
            ctx.say("The clock is stopped. Press no when time is up.")
        return self
