"""The transitions of Give Me Five.

theme -> draw -> search -> (hint, with no partner) -> countdown -> verdict -> result
                   ^---------- boo, or a miss with others still in ----'
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from pibuzz.core.buttons import NO, YES
from pibuzz.core.chance import chance, next_seed
from pibuzz.core.kit import tones
from pibuzz.core.kit.context import Context, DrawContext, StepContext
from pibuzz.core.kit.game import Margin
from pibuzz.core.kit.lessons import Guide
from pibuzz.core.kit.prompt import Answer, Answers, Move
from pibuzz.core.kit.rulebook import SKIP_ACTION, TIME_OUT, VERDICT
from pibuzz.core.kit.themes import is_foreign
from pibuzz.core.settings import Setting
from pibuzz.core.text import Text
from pibuzz.core.units import SECOND, seconds
from pibuzz.games.check import rulebook as house
from pibuzz.games.check import screens, speech, state, turns
from pibuzz.games.check.guide import guide
from pibuzz.games.check.state import CheckState, Stopped


@dataclass(frozen=True, kw_only=True)
class Check(CheckState):
    announce = speech.announce
    screen, lamps = screens.screen, screens.lamps

    @classmethod
    def guide(cls, format: str, ctx: Context) -> Guide:
        return guide(format, ctx)

    def begin(self, ctx: StepContext) -> Self:
        return turns.offer_theme(turns.planned(self, ctx), ctx)

    def replanned(self, rule: Setting[Any], ctx: StepContext) -> Self | None:
        return turns.planned(self, ctx) if (self.phase, self.turn) == ("theme", 1) else None

    def answers(self, ctx: DrawContext) -> Answers[Self]:
        slaps = ((player, self._slap(player, ctx)) for player in self.present)
        return self._controls(ctx) | {player: slap for player, slap in slaps if slap}

    def actions(self, ctx: Context) -> Mapping[str, Answer[Self]]:
        found = {}
        if self.phase not in ("theme", "result"):
            found[SKIP_ACTION] = Answer(Text("Skip this letter"), self._skip)
        if self.phase in ("draw", "search"):
            found["change_theme"] = Answer(Text("Change theme"), partial(turns.change_theme, self))
        return found

    @property
    def material_used(self) -> tuple[str, ...]:
        return self.themes_played

    def expire(self, ctx: StepContext) -> Self:
        match self.phase:
            case "draw":
                return turns.reveal(self, ctx)
            case "search":
                ctx.rule(TIME_OUT)
                ctx.sound(tones.HORN)
                return replace(self, margins=())._result(ctx)
            case "hint":
                ctx.rule(TIME_OUT)
                return self._miss(ctx)
            case "countdown":
                return self.enter("verdict", ctx)
        return turns.next_letter(self, ctx)

    def catch_up(self, ctx: StepContext) -> Self | None:
        if self.sudden_death and not self.tied_for_first and self.phase != "result":
            return self.finish(ctx)
        if self.phase == "theme" and is_foreign(self.theme_language, ctx):
            return turns.offer_theme(self, ctx)
        return self._result(ctx) if self.phase == "search" and not self.still_in else None

    def resume(self, ctx: StepContext) -> Self:
        unheard = self.phase in ("draw", "result")  # the other phases say it, or have no need
        resumed = replace(self, theme_unheard=unheard, standings_first=False)
        return super(Check, resumed.with_only_the_tied()).resume(ctx)  # someone may have joined

    def finish(self, ctx: StepContext) -> Self:
        return super(Check, replace(self.cleared(), theme=None)).finish(ctx)

    def play_off(self, ctx: StepContext) -> Self:
        return turns.next_letter(replace(self, turns=self.turn, owner=None), ctx)

    def rewound_from(self, present: Self) -> Self:
        seed = next_seed(present.seed, "undo")
        seen = self.turn if self.letter else self.turn - 1
        to_come = list(self.letters[seen:])
        chance(seed, "letters").shuffle(to_come)
        return replace(self, seed=seed, letters=(*self.letters[:seen], *to_come))

    def shown_to(self, players: Collection[str], paused: bool = False) -> dict[str, object]:
        points = (2, 1) if self.solo else (1,)
        return {
            "play": {
                "theme": (self.theme_number, self.themes),
                "turns": self.turns,
                "claimants": self.claimants,
                "scorers": self.scorers,
                "early": self.jumped if self.phase in ("draw", "search") else (),
                "points": () if self.practice else points,
            }
        }

    def _slap(self, player: str, ctx: DrawContext) -> Answer[Self] | None:
        if self.phase == "draw":
            return None if player in self.jumped else Answer("", partial(self._jump, player))
        if ctx.before(self.deaf_until(player)):
            return None
        if self.phase == "search":
            return None if player in self.out else Answer("", partial(self._claim, player))
        may_guess = self.phase == "hint" and player != self.owner
        if may_guess and not self.is_within(state.LATE_RIVALS, ctx):
            return Answer("", partial(self._guess, player))
        if not self.owner or self.margins or not ctx.before(self.slapped_at + state.CLOSE_RACE + 1):
            return None
        could_have_won = player not in self.claimants and (self.guesser or player not in self.out)
        return Answer("", partial(self._note_rival, player)) if could_have_won else None

    def _controls(self, ctx: DrawContext) -> Answers[Self]:
        match self.phase:
            case "theme":
                return {
                    YES: Answer(Text("Play"), partial(turns.accept_theme, self)),
                    NO: Answer(Text("Another"), partial(turns.offer_theme, self)),
                }
            case "search":
                controls: Answers[Self] = {YES: Answer(Text("Repeat"), self._repeat)}
                if self.clock_stopped:
                    controls[NO] = Answer(Text("Time's up"), self.expire)
                return controls
            # A second no at the boo of a guess must not also refuse the hint.
            case "hint" if self.booed and ctx.before(self.booed_at + ctx.settings[state.SECOND_NO]):
                return {}
            case "hint" | "countdown" if self.is_within(state.BOO_WINDOW, ctx):
                return {NO: Answer(Text("Boo"), self._boo)}
            case "hint":
                return {NO: Answer(Text("Refuse"), self._refuse_hint)}
            case "verdict":
                return self._verdicts()
        return {}

    def _verdicts(self) -> Answers[Self]:
        """The other sides judge, so each of them may do so from a phone."""
        score = Answer(Text("Score"), partial(self._judge, True))
        miss = Answer(Text("Miss"), partial(self._judge, False))
        judged = {each for player in self.claimants for each in self.side_of(player).players}
        answers: Answers[Self] = {YES: score, NO: miss}
        for player in (each for each in self.present if each not in judged):
            answers |= {Move(player, "right"): score, Move(player, "wrong"): miss}
        return answers

    # The search, the race and the count.

    def _jump(self, player: str, ctx: StepContext) -> Self:
        return replace(self, jumped=(*self.jumped, player))

    def _repeat(self, ctx: StepContext) -> Self:
        speech.remind(self, ctx)
        self.announce(ctx)  # any answer silences the box, so the warning is scheduled again
        return self

    def _claim(self, player: str, ctx: StepContext) -> Self:
        claim = replace(self, owner=player, margins=(), stopped_search=self._stopped(ctx))
        claim = claim._slapped(ctx)
        if self.has_no_partner(player):
            ctx.chirp(player)
            ctx.beat(ctx.name(player), speech.HINT_SILENCE)
            return claim.enter("hint", ctx, seconds(ctx.settings[house.HINT_SECONDS]))
        with_a_lesson = self.practice and ctx.lessons.is_due("slap")
        lead_in = state.PRACTICE_LEAD_IN if with_a_lesson else seconds(ctx.settings[house.LEAD_IN])
        return claim._count(lead_in, ctx)

    def _guess(self, player: str, ctx: StepContext) -> Self:
        guess = replace(self, guesser=player, stopped_hint=self._stopped(ctx))
        return guess._slapped(ctx)._count(ctx.settings[house.SOLO_LEAD_IN], ctx)

    def _slapped(self, ctx: StepContext) -> Self:
        ctx.hush()
        return replace(self, slapped_at=ctx.now, booed={})

    def _count(self, lead_in: int, ctx: StepContext) -> Self:
        return self.enter("countdown", ctx, lead_in + state.COUNT_FROM * SECOND)

    def _note_rival(self, player: str, ctx: StepContext) -> Self:
        return replace(self, margins=(Margin(player, ctx.now - self.slapped_at),))

    def _stopped(self, ctx: StepContext) -> Stopped:
        return Stopped(self.since, self.left(ctx), self.span)

    # Rulings.

    def _boo(self, ctx: StepContext) -> Self:
        culprit = self.guesser or self.owner or ""
        ctx.rule(house.BOO, culprit)
        speech.boo(self, ctx)
        booed = replace(self, booed={**self.booed, culprit: ctx.now + state.BOO_DEAFNESS})
        if self.guesser:
            return replace(booed, guesser=None)._back_to("hint", self.stopped_hint, ctx)
        return replace(booed, owner=None)._back_to("search", self.stopped_search, ctx)

    def _back_to(self, phase: str, stopped: Stopped, ctx: StepContext) -> Self:
        back = replace(self, phase=phase, since=stopped.since, span=stopped.span)
        return back.go_on(stopped.left, ctx)

    def _refuse_hint(self, ctx: StepContext) -> Self:
        ctx.rule(house.REFUSED_HINT)
        return self._miss(ctx)

    def _judge(self, found: bool, ctx: StepContext) -> Self:
        ctx.rule(VERDICT)
        if not found:
            return self._miss(ctx)
        scored = self.awarded(self.owner, 2 if self.solo else 1)
        if self.guesser not in self.side_of(self.owner).players:
            scored = scored.awarded(self.guesser, 1)
        scored = replace(scored, scorers=self.claimants).with_run(self.owner)
        speech.scored(self, scored, ctx)
        return scored._result(ctx)

    def _miss(self, ctx: StepContext) -> Self:
        missed = replace(self.put_out(self.claimants), owner=None, guesser=None)
        if not missed.still_in:
            ctx.sound(tones.MISS)
            return missed._result(ctx)
        speech.reopen(self, ctx)
        return missed.enter("search", ctx, seconds(ctx.settings[house.RETRY_SECONDS]))

    def _skip(self, ctx: StepContext) -> Self:
        ctx.rule(house.SKIP)
        return replace(self, margins=())._result(ctx)

    def _result(self, ctx: StepContext) -> Self:
        settled = self if self.scorers else self.with_run(None)
        settled = replace(settled, owner=None, guesser=None)
        return settled.enter("result", ctx, ctx.settings[state.RESULT])
