"""The transitions of Reflex.

(lesson ->) intro -> steady -> signal -> times -> intro
                                      -> idle, if nobody slapped -> intro
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from pibuzz.core.buttons import NO, YES
from pibuzz.core.kit.context import Context, DrawContext, StepContext
from pibuzz.core.kit.lessons import Guide
from pibuzz.core.kit.pace import time_spoken
from pibuzz.core.kit.prompt import Answer, Answers
from pibuzz.core.text import Text
from pibuzz.core.units import MS
from pibuzz.games.reflex import cues, scoring, screens, speech
from pibuzz.games.reflex import rulebook as house
from pibuzz.games.reflex.state import ReflexState

ON_ITS_WAY = 300 * MS  # for a phone's slap that was made just within the limit
TO_LOOK = 500 * MS  # at the times, once the best has been said


@dataclass(frozen=True, kw_only=True)
class Reflex(ReflexState):
    announce = speech.announce
    screen = screens.screen

    @classmethod
    def guide(cls, format: str, ctx: Context) -> Guide:
        return speech.guide(format, ctx)

    def begin(self, ctx: StepContext) -> Self:
        if not ctx.teach("idea"):
            return self._introduce(ctx)
        return cues.awaiting(self.enter(house.LESSON, ctx), speech.demonstrate(self, ctx))

    def answers(self, ctx: DrawContext) -> Answers[Self]:
        match self.phase:
            case house.STEADY | house.SIGNAL:
                return {p: Answer("", partial(self._slap, p)) for p in self.yet_to_slap}
            case house.LESSON:
                return {YES: Answer(Text("Go"), self._introduce)}
            case house.INTRO:
                return {YES: Answer(Text("Go"), self._steady)}
            case house.TIMES:
                return {YES: Answer(Text("Next"), self._next_round)}
        if ctx.a_phone_waits:  # a slap, or yes, is how its request is agreed to
            return {NO: Answer(Text("Go"), self._introduce)}
        slaps: Answers[Self] = dict.fromkeys(self.still_in, Answer("", self._introduce))
        return {**slaps, YES: Answer(Text("Go"), self._introduce)}

    def actions(self, ctx: Context) -> Mapping[str, Answer[Self]]:
        return {}

    def lamps(self, ctx: DrawContext) -> Iterable[str]:
        if self.phase == house.TIMES:
            return self.quickest
        if self.phase == house.IDLE:
            return () if ctx.a_phone_waits else self.still_in
        return self.yet_to_slap if self.showing(ctx) == house.LIGHTNING else ()

    def expire(self, ctx: StepContext) -> Self:
        match self.phase:
            case house.INTRO:
                return self._steady(ctx)
            case house.SIGNAL:
                return self._close(ctx) if self.slaps else self._idle(ctx)
            case house.TIMES:
                return self._next_round(ctx, stopping=ctx.a_phone_waits)
        if self.cue is None:
            return cues.announced(self, ctx)
        if self.to_come:
            return cues.awaiting(self, self.to_come)
        if self.phase == house.LESSON:
            return self._introduce(ctx)
        return replace(self, next_at=ctx.now + scoring.LIMIT + ON_ITS_WAY).enter(house.SIGNAL, ctx)

    def catch_up(self, ctx: StepContext) -> Self | None:
        is_settled = self.sudden_death and self.phase != house.TIMES and not self.tied_for_first
        return self.finish(ctx) if is_settled else None

    def resume(self, ctx: StepContext) -> Self:
        """A round starts again with a new wait. Its false starts stand."""
        if not self.over and (moved_on := self.catch_up(ctx)):
            return moved_on
        ctx.resuming = True
        if self.phase == house.TIMES:
            return self._to_be_looked_at(ctx)
        if self.over:
            return self.go_on(None, ctx)
        return self._at_rest().begin(ctx) if self.phase == house.LESSON else self._introduce(ctx)

    def rewound_from(self, present: Self) -> Self:
        game = self.redone_from(present)
        if self.phase not in self.rulebook.racing:
            return game
        return replace(game._at_rest(), phase=house.INTRO, slaps=())

    def redone_from(self, present: Self) -> Self:
        return replace(self, draws=present.draws)

    def play_off(self, ctx: StepContext) -> Self:
        return replace(self, sudden_death=True)._next_round(ctx)

    def finish(self, ctx: StepContext) -> Self:
        return super(Reflex, self._at_rest()).finish(ctx)

    def shown_to(self, players: Collection[str], paused: bool = False) -> dict[str, object]:
        return {} if players else screens.shown_to(self, paused)

    def _at_rest(self) -> Self:
        return replace(self, next_at=None, to_come=(), cue=None, past_cue=None)

    def _introduce(self, ctx: StepContext) -> Self:
        false_starts = tuple(slap for slap in self.slaps if slap.is_false)
        game = replace(self._at_rest(), slaps=false_starts, record=self.record_tonight(ctx), out=())
        game = game.with_only_the_tied().enter(house.INTRO, ctx)
        warned = self.warned or self.mixes_phones_and_buttons(ctx)
        return replace(game, warned=warned, next_at=ctx.now + time_spoken(ctx))

    def _idle(self, ctx: StepContext) -> Self:
        return self._at_rest().enter(house.IDLE, ctx)

    def _steady(self, ctx: StepContext) -> Self:
        staying = tuple(slap for slap in self.slaps if slap.player in self.still_in)
        game = replace(self, draws=self.draws + 1, slaps=staying).enter(house.STEADY, ctx)
        return cues.awaiting(game, cues.drawn(game, ctx))

    def _slap(self, player: str, ctx: StepContext) -> Self:
        at = ctx.now - ctx.pressed_ago
        is_too_late = self.phase == house.SIGNAL and at >= self.since + scoring.LIMIT
        if is_too_late or (self.phase == house.STEADY and at < self.since):
            return self
        game = replace(self, slaps=(*self.slaps, scoring.judged(self, player, at)))
        if not game.yet_to_slap:
            return game._close(ctx)
        if self.phase == house.STEADY and not (self.cue and self.cue.figure == house.LIGHTNING):
            ctx.sound(house.FIZZLE)  # never so near the signal as to be taken for it
        return game

    def _close(self, ctx: StepContext) -> Self:
        ctx.rule(house.ROUND)
        game = scoring.scored(self._at_rest(), ctx).enter(house.TIMES, ctx)
        speech.tell_the_times(self, game, ctx)
        return game._to_be_looked_at(ctx)

    def _to_be_looked_at(self, ctx: StepContext) -> Self:
        to_read = screens.screens_of_times(self) * screens.A_SCREEN_LASTS
        lasting = max(time_spoken(ctx), to_read) + TO_LOOK
        return replace(self, since=ctx.now, next_at=ctx.now + lasting)

    def _next_round(self, ctx: StepContext, stopping: bool = False) -> Self:
        """A running game is never covered, so a phone that asks for a seat needs it to stop."""
        game = replace(self, owner=None, slaps=())
        if self.practice or self.sudden_death or self.turn >= ctx.settings[house.ROUNDS]:
            if not game.goes_to_sudden_death(self.sudden_death or ctx.settings[house.TIEBREAK]):
                return game.finish(ctx)
            game = replace(game, sudden_death=True)
        game = replace(game, turn=self.turn + 1)
        return game.with_only_the_tied()._idle(ctx) if stopping else game._introduce(ctx)
