"""What all games share: sides and scores, a phase with its clock, and the ending.

A game is a frozen subclass of `Play`. Its methods return the next state, or `self` for a press that
the phase has no use for. All times here are game time, which stands still in the menu.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple, Self

from pibuzz.core.context import Context, DrawContext, StepContext
from pibuzz.core.display import Clock, Row, Screen
from pibuzz.core.settings import Setting, decimal, in_points
from pibuzz.core.units import MS, SECOND
from pibuzz.core.words import Refused, phrase

OVER = "over"
LEAST_ON_RESUMING = 5 * SECOND
WARNING = 10 * SECOND
THROUGHOUT = 10**9 * SECOND

Side = tuple[str, ...]


@dataclass(frozen=True)
class Format:
    name: str
    title: str
    explanation: str
    buttons: Collection[int]
    first_with: Collection[int] = ()
    side_size: int = 1
    needs_page: bool = False

    def sides(self, joined: Sequence[str]) -> tuple[Side, ...]:
        size = self.side_size
        return tuple(tuple(joined[at : at + size]) for at in range(0, len(joined), size))


@dataclass(frozen=True, kw_only=True)
class Rulebook:
    """What the table needs to know of a game before it starts."""

    name: str
    title: str
    picture: str
    formats: tuple[Format, ...]
    phases: tuple[str, ...]
    how_to_play: tuple[str, ...]
    house_rules: tuple[Setting[Any], ...]
    facts: tuple[str, ...] = ()  # fields that scripts can `expect`, besides the common ones
    restarting: tuple[str, ...] = ()  # phases that start again on resuming
    silent: Mapping[str, int] = field(default_factory=dict)  # how long notices wait, by phase
    racing: tuple[str, ...] = ()  # phases in which every slap counts
    correction: int = 1
    skip_label: str = phrase("Skip this turn")
    join_advice: str = ""


class Margin(NamedTuple):
    """How far behind the winning slap another one came."""

    button: str
    gap: int

    def told(self, ctx: Context) -> str:
        in_ms = round(self.gap / MS, 2 if self.gap < MS else 1 if self.gap < 10 * MS else None)
        amount = f"{decimal(in_ms, ctx.words)} ms"
        if self.gap >= SECOND:
            amount = f"{decimal(round(self.gap / SECOND, 1), ctx.words)} s"
        return "+" + amount


@dataclass(frozen=True, kw_only=True)
class Game(ABC):
    rulebook: ClassVar[Rulebook]

    format: str
    sides: tuple[Side, ...]
    scores: tuple[int, ...]
    seed: int
    phase: str = ""
    turn: int = 1
    since: int = 0  # when the phase opened
    deadline: int | None = None  # when its clock runs out
    span: int = 0  # that clock's full length
    owner: str | None = None
    out: tuple[str, ...] = ()
    margins: tuple[Margin, ...] = ()
    themes_played: tuple[str, ...] = ()

    # What every game writes.

    @abstractmethod
    def begin(self, ctx: StepContext) -> Self:
        """Enters the first phase."""

    @abstractmethod
    def slap(self, button: str, ctx: StepContext) -> Self:
        """A player in this game pressed their button."""

    @abstractmethod
    def judge(self, yes: bool, ctx: StepContext) -> Self:
        """Someone pressed `yes` or `no`."""

    @abstractmethod
    def skip(self, ctx: StepContext) -> Self:
        """Gives up this turn at no cost, or returns `self` if there is none to give up."""

    @abstractmethod
    def announce(self, ctx: StepContext) -> None:
        """The sounds of the phase, on entering it and on resuming."""

    @abstractmethod
    def screen(self, ctx: DrawContext) -> Screen: ...

    @abstractmethod
    def lamps(self, ctx: DrawContext) -> Iterable[str]: ...

    # What a game may change.

    @property
    def due(self) -> int | None:
        """When `expire` is called."""
        return self.deadline

    def expire(self, ctx: StepContext) -> Self:
        return replace(self, deadline=None)

    def resume(self, ctx: StepContext) -> Self:
        ctx.resuming = True
        if self.phase in self.rulebook.restarting:
            return self.enter(self.phase, ctx, self.span)
        return self.go_on(self.left(ctx), ctx)

    def rewound_from(self, present: Self) -> Self:
        """This snapshot, made fair to play again by people who have seen `present`."""
        return self

    def actions(self) -> Mapping[str, str]:
        """The game's own menu items just now: labels, by the name that `act` is given."""
        return {}

    def act(self, action: str, ctx: StepContext) -> Self:
        return self

    def move(self, button: str, verb: str, details: Sequence[object], ctx: StepContext) -> Self:
        """A move made on a player's phone."""
        raise Refused("That move cannot be made now.")

    def shown_to(self, buttons: Collection[str]) -> dict[str, object]:
        """What a page adds for someone who holds these seats. It must keep the game's secrets."""
        return {}

    # What a game builds with.

    @property
    def buttons(self) -> tuple[str, ...]:
        return tuple(button for side in self.sides for button in side)

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(sorted(b for side in self.leaders for b in side)) if self.phase == OVER else ()

    @property
    def leaders(self) -> tuple[Side, ...]:
        return tuple(side for side, score in self.ranking() if score == max(self.scores))

    def ranking(self) -> list[tuple[Side, int]]:
        return sorted(zip(self.sides, self.scores, strict=True), key=lambda entry: -entry[1])

    def side_of(self, button: str | None) -> Side:
        return next((side for side in self.sides if button in side), ())

    def awarded(self, button: str | None, points: int) -> Self:
        pairs = zip(self.sides, self.scores, strict=True)
        return replace(self, scores=tuple(s + points * (button in side) for side, s in pairs))

    def put_out(self, buttons: Iterable[str]) -> Self:
        return replace(self, out=tuple(sorted({*self.out, *buttons})))

    def still_in(self) -> tuple[str, ...]:
        return tuple(button for button in self.buttons if button not in self.out)

    def elapsed(self, ctx: Context) -> int:
        return ctx.now - self.since

    def left(self, ctx: Context) -> int | None:
        return None if self.deadline is None else max(0, self.deadline - ctx.now)

    def enter(self, phase: str, ctx: StepContext, lasting: int = 0) -> Self:
        """Opens a phase, with a clock unless `lasting` is 0."""
        deadline = ctx.now + lasting if lasting else None
        return replace(self, phase=phase, since=ctx.now, deadline=deadline, span=lasting)._opened(
            ctx
        )

    def go_on(self, left: int | None, ctx: StepContext) -> Self:
        """Starts this phase's stopped clock again."""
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

    def score_rows(self, ctx: DrawContext) -> tuple[Row, ...]:
        best = max(self.scores)
        leading = best > min(self.scores) or self.phase == OVER
        return tuple(
            Row(" + ".join(map(ctx.name, side)), str(score), leading and score == best)
            for side, score in self.ranking()
        )

    def say_scores(self, ctx: StepContext) -> None:
        """Best first. Single players on the same score share a line, to keep it short."""
        lines: list[tuple[Side, int]] = []
        for side, score in self.ranking():
            if len(side) == 1 and lines and lines[-1][1] == score:
                lines[-1] = (lines[-1][0] + side, score)
            else:
                lines.append((side, score))
        for buttons, score in lines:
            ctx.speak(f"{ctx.names(buttons)}, {in_points(score, ctx.words)}")

    def _opened(self, ctx: StepContext) -> Self:
        ctx.cancel_scheduled()
        if self.phase == OVER:
            self._announce_ending(ctx)
        else:
            self.announce(ctx)
        return self

    def _announce_ending(self, ctx: StepContext) -> None:
        if not ctx.resuming:
            ctx.sound("fanfare")
        if len(self.leaders) > 1:
            ctx.say("It's a tie for first place!")
        else:
            winners = self.leaders[0]
            ctx.speak(
                ctx.trn("{names} wins!", "{names} win!", len(winners), names=ctx.names(winners))
            )
        self.say_scores(ctx)
        ctx.say("Yes for a rematch. No for another game.")
