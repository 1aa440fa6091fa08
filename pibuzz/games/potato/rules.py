"""The transitions of Hot potato.

unlit -> ticking, again for each pass -> bang -> unlit, where whoever was burnt starts

The game ends as soon as one side has no life left, so nobody ever sits out.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from pibuzz.core.buttons import NO, YES
from pibuzz.core.chance import chance, next_seed
from pibuzz.core.kit.awards import Feat
from pibuzz.core.kit.context import Context, DrawContext, StepContext
from pibuzz.core.kit.lessons import Guide
from pibuzz.core.kit.prompt import Answer, Answers, Move
from pibuzz.core.kit.rulebook import SKIP_ACTION
from pibuzz.core.kit.themes import CHANGE_THEME, is_foreign
from pibuzz.core.settings import Setting
from pibuzz.core.text import Text
from pibuzz.core.units import SECOND, earliest
from pibuzz.games.potato import fuse, house, scoring, screens, speech
from pibuzz.games.potato.dealing import with_a_new_theme
from pibuzz.games.potato.guide import guide
from pibuzz.games.potato.rulebook import BANG, ESCAPE, SEND_BACK
from pibuzz.games.potato.state import AFTERMATH, CATCH, JUST_BEFORE, WINDING, Escape, PotatoState


@dataclass(frozen=True, kw_only=True)
class Potato(PotatoState):
    announce = speech.announce
    screen, lamps = screens.screen, screens.lamps

    @classmethod
    def guide(cls, format: str, ctx: Context) -> Guide:
        return guide(format, ctx)

    def begin(self, ctx: StepContext) -> Self:
        drawn = chance(self.seed, "first").choice(self.round_the_table(ctx))
        return self._planned(ctx)._given_to(self.after(drawn, ctx), ctx)._offer(ctx)

    def replanned(self, rule: Setting[Any], ctx: StepContext) -> Self | None:
        return self._planned(ctx) if (self.phase, self.turn) == ("unlit", 1) else None

    def answers(self, ctx: DrawContext) -> Answers[Self]:
        found = self._refusals()
        if self.phase == "bang":
            return found
        if self.phase == "unlit":
            found[YES] = Answer(Text("Start"), self._start)
            found[NO] = Answer(Text("Another"), self._offer)
        else:
            found[YES] = Answer(Text("Repeat"), self._repeat)
        if self.owner and not ctx.before(self.since + CATCH):
            found[self.owner] = Answer("", self._pass)
        return found

    def actions(self, ctx: Context) -> Mapping[str, Answer[Self]]:
        if self.phase == "unlit":
            return {SKIP_ACTION: Answer(Text("Let the next player start"), self._skip)}
        change = Answer(Text("Change theme"), self._change_theme)
        return {CHANGE_THEME.name: change} if self.phase == "ticking" else {}

    @property
    def due(self) -> int | None:
        return earliest(self.deadline, self.wound_until if self.phase == "ticking" else None)

    @property
    def material_used(self) -> tuple[str, ...]:
        return self.themes_played

    @property
    def about_to_start(self) -> str | None:
        return self.owner if self.phase == "unlit" else None

    @property
    def feats(self) -> tuple[Feat, ...]:
        return tuple(Feat(ESCAPE.name, *escape) for escape in self.escapes.values())

    def expire(self, ctx: StepContext) -> Self:
        if self.phase == "bang":
            return self._next_round(ctx)
        if moved_on := self.catch_up(ctx):
            return moved_on
        return self._bang(ctx) if self.due == self.deadline else self._wound(ctx)

    def catch_up(self, ctx: StepContext) -> Self | None:
        if self.phase == "ticking" and not self.can_slap(self.owner, ctx):
            return self._taken_away(ctx)
        if self.phase != "unlit":
            return None
        if is_foreign(self.theme_language, ctx):
            return self._offer(ctx)
        return self._skip(ctx) if self.owner in self.away else None

    def resume(self, ctx: StepContext) -> Self:
        """The fuse goes on from where it was, with none of the grace that a clock is given."""
        if self.phase != "ticking":
            return super().resume(ctx)
        ctx.resuming = True
        burning = self._lit(ctx, relit=True) if self.deadline is None else self
        return burning.catch_up(ctx) or burning._opened(ctx)._wound(ctx)

    def finish(self, ctx: StepContext) -> Self:
        settled = scoring.with_ties_settled(self) if self.burnt else self
        speech.sum_up(self, settled, ctx)
        return super(Potato, replace(settled, theme=None, letter=None)).finish(ctx)

    def rewound_from(self, present: Self) -> Self:
        """People have heard how long this fuse burnt, so `resume` draws another."""
        deadline = None if self.phase == "ticking" else self.deadline
        return replace(self, seed=next_seed(present.seed, "undo"), deadline=deadline)

    def shown_to(self, players: Collection[str], paused: bool = False) -> dict[str, object]:
        return {"play": screens.for_the_pages(self)}

    def _refusals(self) -> Answers[Self]:
        """On phones, the sides with nothing at stake are the judges, if there are any."""
        if self.passer not in self.present:
            return {}
        refuse = Answer(Text("Send back"), self._send_back)
        others = [p for p in self.present if p not in self.team_of(self.passer)]
        judges = [p for p in others if p not in self.team_of(self.owner)] or others
        return {NO: refuse, **{Move(judge, "wrong"): refuse for judge in judges}}

    # Before the fuse is lit.

    def _planned(self, ctx: Context) -> Self:
        rounds = 1 if self.practice else ctx.settings[house.ROUNDS]
        return replace(self, rounds=rounds, full_lives=ctx.settings[house.LIVES])

    def _offer(self, ctx: StepContext) -> Self:
        return replace(with_a_new_theme(self, ctx), passer=None).enter("unlit", ctx)

    def _skip(self, ctx: StepContext) -> Self:
        return self._given_to(self.after(self.owner or "", ctx), ctx).enter("unlit", ctx)

    def _start(self, ctx: StepContext) -> Self:
        return self._lit(ctx)._thrown(self.owner or "", None, ctx)

    def _lit(self, ctx: StepContext, relit: bool = False) -> Self:
        dice = chance(self.seed, "fuse", len(self.themes_offered), ctx.now if relit else "")
        deadline = ctx.now + fuse.drawn(dice, ctx.settings[house.FUSE_SECONDS], relit=relit)
        if relit:
            return replace(self, deadline=deadline)
        played = tuple(dict.fromkeys((*self.themes_played, self.theme or "")))
        missing = tuple(player for player in self.present if not self.can_slap(player, ctx))
        return replace(
            self, deadline=deadline, lit_at=ctx.now, themes_played=played, missing=missing
        )

    # While it burns.

    def _pass(self, ctx: StepContext) -> Self:
        """The first word of a round lights the fuse, and is not timed."""
        passer = self.owner or ""
        if self.phase == "unlit":
            passed = self._lit(ctx)
        else:
            passed = scoring.with_a_word(self, passer, 1, self.elapsed(ctx))
        return passed._thrown(self.after(passer, ctx), passer, ctx)

    def _thrown(self, catcher: str, passer: str | None, ctx: StepContext) -> Self:
        thrown = replace(self._given_to(catcher, ctx), passer=passer)
        speech.throw(thrown, ctx)
        if self.phase == "unlit":
            speech.repeat_if_unheard(self, ctx)
        return thrown._ticking(ctx)

    def _given_to(self, player: str, ctx: Context) -> Self:
        return replace(self, owner=player, up_next=self.after(player, ctx))

    def _ticking(self, ctx: StepContext) -> Self:
        return replace(self.enter("ticking", ctx), deadline=self.deadline)._wound(ctx)

    def _wound(self, ctx: StepContext) -> Self:
        """As many ticks, whether or not the bang will cut them short."""
        speech.tick(self, WINDING, ctx)
        return replace(self, wound_until=ctx.now + WINDING)

    def _repeat(self, ctx: StepContext) -> Self:
        speech.remind(self, ctx)
        return self._wound(ctx)  # any answer silences the box

    def _taken_away(self, ctx: StepContext) -> Self:
        """From someone who cannot slap. The next player is not left with what they have burnt."""
        catcher = self.after(self.owner or "", ctx)
        if not self.can_slap(catcher, ctx):
            return self._given_to(catcher, ctx)._offer(ctx)
        return self._lit(ctx, relit=True)._thrown(catcher, None, ctx)

    def _send_back(self, ctx: StepContext) -> Self:
        culprit = self.passer or ""
        ctx.rule(SEND_BACK, culprit)
        speech.refuse(self, ctx)
        timed = self.phase == "bang" or self.since > self.lit_at
        refused = replace(scoring.with_a_word(self, culprit, -timed), passer=None)
        if self.phase == "ticking":
            return refused._given_to(culprit, ctx)._ticking(ctx)
        escapes = {turn: each for turn, each in self.escapes.items() if turn != str(self.turn)}
        blamed = replace(scoring.spared(refused)._given_to(culprit, ctx), escapes=escapes)
        return scoring.burnt(blamed).enter("bang", ctx, AFTERMATH)

    def _change_theme(self, ctx: StepContext) -> Self:
        ctx.rule(CHANGE_THEME)
        return self._offer(ctx)

    # The bang, and after.

    def _bang(self, ctx: StepContext) -> Self:
        ctx.rule(BANG)
        speech.bang(ctx)
        blown = replace(scoring.after_the_bang(self, ctx), passer=None)
        if self.passer and self.lit_at < self.since > ctx.now - JUST_BEFORE:
            escape = Escape(self.passer, -(-self.elapsed(ctx) * 10 // SECOND))
            escapes = {**self.escapes, str(self.turn): escape}
            blown = replace(blown, passer=self.passer, escapes=escapes)
        return blown.enter("bang", ctx, AFTERMATH)

    def _next_round(self, ctx: StepContext) -> Self:
        game = self
        if self.owner in self.present and not self.can_slap(self.owner, ctx):
            ctx.say(
                "Your phone had stopped, {name}. You keep your life.", name=ctx.name(self.owner)
            )
            game = scoring.spared(self)
        if game.is_finished:
            return game.finish(ctx)
        starter = self.owner if self.can_slap(self.owner, ctx) else None
        following = game._given_to(starter or self.after(self.owner or "", ctx), ctx)
        return replace(following, turn=self.turn + 1)._offer(ctx)
