"""The transitions of Give Me Five.

theme -> draw -> search -> (hint, in solo) -> countdown -> verdict -> result
                   ^---------- boo, or a miss with others still in ----'
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Self

from pibuzz.core.chance import chance, next_seed
from pibuzz.core.context import DrawContext, Ruling, StepContext
from pibuzz.core.display import Screen
from pibuzz.core.game import Margin
from pibuzz.core.games.check import rulebook as house
from pibuzz.core.games.check import screens, speech, state
from pibuzz.core.games.check.state import CheckState, Stopped
from pibuzz.core.games.check.themes import next_theme
from pibuzz.core.units import SECOND, seconds
from pibuzz.core.words import phrase


@dataclass(frozen=True, kw_only=True)
class Check(CheckState):
    def begin(self, ctx: StepContext) -> Self:
        letters = list(ctx.settings[house.LETTERS] or ctx.tr(house.USUAL_LETTERS))
        chance(self.seed, "letters").shuffle(letters)
        turns = min(len(letters), ctx.settings[house.ROUNDS] * house.LETTERS_PER_THEME)
        return (
            replace(self, letters=tuple(letters), turns=turns)._new_theme(ctx).enter("theme", ctx)
        )

    def slap(self, button: str, ctx: StepContext) -> Self:
        if self.phase == "draw":
            return self if button in self.jumped else replace(self, jumped=(*self.jumped, button))
        if ctx.now < self.deaf_until(button):
            return self
        if self.phase == "search" and button not in self.out:
            return self._claim(button, ctx)
        if self.phase == "hint" and button != self.owner and self.elapsed(ctx) >= state.LATE_RIVALS:
            guess = replace(self, guesser=button, stopped_hint=self._stopped(ctx))
            return guess._take_hand(ctx)._count(state.SOLO_LEAD_IN, ctx)
        return self._note_rival(button, ctx)

    def judge(self, yes: bool, ctx: StepContext) -> Self:
        match self.phase, yes:
            case "theme", True:
                standings = (len(self.sides) + 1) * state.READING_A_SCORE
                cut_short = self.standings_first and self.elapsed(ctx) < standings
                return replace(self, theme_unheard=cut_short)._draw(ctx)
            case "theme", False:
                return self._new_theme(ctx).enter("theme", ctx)
            case "search", True:
                speech.remind(self, ctx)
                self.announce(ctx)  # the press cancels the coming warning
                return replace(self)
            case "hint" | "countdown", False if self.elapsed(ctx) < state.BOO_WINDOW:
                return self._boo(ctx)
            case "hint", False:
                ctx.rule(Ruling.REFUSED_HINT)
                return self._miss(ctx)
            case "verdict", _:
                ctx.rule(Ruling.VERDICT)
                return self._score(ctx) if yes else self._miss(ctx)
        return self

    def expire(self, ctx: StepContext) -> Self:
        match self.phase:
            case "draw":
                return self._reveal(ctx)
            case "search":
                ctx.rule(Ruling.TIME_OUT)
                ctx.sound("horn")
                return replace(self, margins=())._result(ctx)
            case "hint":
                ctx.rule(Ruling.TIME_OUT)
                return self._miss(ctx)
            case "countdown":
                return self.enter("verdict", ctx)
        return self._next_letter(ctx)

    def skip(self, ctx: StepContext) -> Self:
        if self.phase in ("theme", "result"):
            return self
        return replace(self, margins=())._result(ctx)

    def actions(self) -> Mapping[str, str]:
        return {"change_theme": phrase("Change theme")} if self.phase in ("draw", "search") else {}

    def act(self, action: str, ctx: StepContext) -> Self:
        return replace(self._new_theme(ctx)._cleared(), theme_unheard=True)._draw(ctx)

    def resume(self, ctx: StepContext) -> Self:
        unheard = self.phase in ("draw", "result")  # the other phases say it, or have no need
        return super(Check, replace(self, theme_unheard=unheard, standings_first=False)).resume(ctx)

    def finish(self, ctx: StepContext) -> Self:
        return super(Check, replace(self._cleared(), theme=None)).finish(ctx)

    def rewound_from(self, present: Self) -> Self:
        seed = next_seed(present.seed, "undo")
        seen = self.turn if self.letter else self.turn - 1
        to_come = list(self.letters[seen:])
        chance(seed, "letters").shuffle(to_come)
        return replace(self, seed=seed, letters=(*self.letters[:seen], *to_come))

    def announce(self, ctx: StepContext) -> None:
        speech.announce(self, ctx)

    def screen(self, ctx: DrawContext) -> Screen:
        return screens.screen(self, ctx)

    def lamps(self, ctx: DrawContext) -> Iterable[str]:
        return screens.lamps(self, ctx)

    def _new_theme(self, ctx: StepContext) -> Self:
        theme = next_theme(self.seed, self.themes_offered, self.themes_played, ctx)
        offered = (*self.themes_offered, theme)
        return replace(self, theme=theme, themes_offered=offered, standings_first=False)

    def _draw(self, ctx: StepContext) -> Self:
        played = self.themes_played
        if self.theme and self.theme not in played:
            played = (*played, self.theme)
        return replace(self, themes_played=played).enter("draw", ctx, state.DRAW)

    def _reveal(self, ctx: StepContext) -> Self:
        revealed = replace(self, letter=self.letters[self.turn - 1], revealed_at=ctx.now)
        speech.reveal(revealed, ctx)
        searching = replace(revealed, theme_unheard=False)
        return searching.enter("search", ctx, seconds(ctx.settings[house.SEARCH_SECONDS]))

    def _claim(self, button: str, ctx: StepContext) -> Self:
        claim = replace(self, owner=button, margins=(), stopped_search=self._stopped(ctx))
        claim = claim._take_hand(ctx)
        if self.solo:
            ctx.chirp(button)
            speech.name_giver(button, ctx)
            return claim.enter("hint", ctx, seconds(ctx.settings[house.HINT_SECONDS]))
        return claim._count(seconds(ctx.settings[house.LEAD_IN]), ctx)

    def _take_hand(self, ctx: StepContext) -> Self:
        ctx.hush()
        return replace(self, slapped_at=ctx.now, booed={})

    def _count(self, lead_in: int, ctx: StepContext) -> Self:
        return self.enter("countdown", ctx, lead_in + state.COUNT_FROM * SECOND)

    def _note_rival(self, button: str, ctx: StepContext) -> Self:
        gap = ctx.now - self.slapped_at
        could_have_won = button not in self.claimants and (self.guesser or button not in self.out)
        if self.owner and could_have_won and gap <= state.CLOSE_RACE and not self.margins:
            return replace(self, margins=(Margin(button, gap),))
        return self

    def _boo(self, ctx: StepContext) -> Self:
        culprit = self.guesser or self.owner or ""
        ctx.rule(Ruling.BOO, culprit)
        speech.boo(self, ctx)
        booed = {**self.booed, culprit: ctx.now + state.BOO_DEAFNESS}
        if self.guesser:
            return replace(self, booed=booed, guesser=None)._back_to("hint", self.stopped_hint, ctx)
        return replace(self, booed=booed, owner=None)._back_to("search", self.stopped_search, ctx)

    def _stopped(self, ctx: StepContext) -> Stopped:
        return Stopped(self.since, self.left(ctx), self.span)

    def _back_to(self, phase: str, stopped: Stopped, ctx: StepContext) -> Self:
        return replace(self, phase=phase, since=stopped.since, span=stopped.span).go_on(
            stopped.left, ctx
        )

    def _score(self, ctx: StepContext) -> Self:
        ctx.sound("win")
        scored = self.awarded(self.owner, 2 if self.solo else 1).awarded(self.guesser, 1)
        return replace(scored, scorers=self.claimants)._result(ctx)

    def _miss(self, ctx: StepContext) -> Self:
        missed = replace(self.put_out(self.claimants), owner=None, guesser=None)
        if not missed.still_in():
            ctx.sound("miss")
            return missed._result(ctx)
        speech.reopen(self.claimants, ctx)
        return missed.enter("search", ctx, seconds(ctx.settings[house.RETRY_SECONDS]))

    def _result(self, ctx: StepContext) -> Self:
        return replace(self, owner=None, guesser=None).enter("result", ctx, state.RESULT)

    def _cleared(self) -> Self:
        return replace(
            self, letter=None, guesser=None, out=(), scorers=(), jumped=(), booed={}, margins=()
        )

    def _next_letter(self, ctx: StepContext) -> Self:
        if self.turn >= self.turns:
            return self.finish(ctx)
        following = replace(self._cleared(), turn=self.turn + 1)
        if self.turn % house.LETTERS_PER_THEME:
            return following._draw(ctx)
        return replace(following._new_theme(ctx), standings_first=True).enter("theme", ctx)
