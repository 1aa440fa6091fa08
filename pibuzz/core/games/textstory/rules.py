"""The transitions of TextStory.

pass (a smiley)
ready -> compose -> card -> perform -> finder -> (crossing -> colour -> shape)... -> result
            '------ penalty ---'-------------------------------------------------------^
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from pibuzz.core.chance import chance
from pibuzz.core.context import DrawContext, Ruling, StepContext
from pibuzz.core.display import Screen
from pibuzz.core.games.textstory import board, phones, screens, speech, state
from pibuzz.core.games.textstory import rulebook as house
from pibuzz.core.games.textstory.state import TextStoryState
from pibuzz.core.units import seconds


@dataclass(frozen=True, kw_only=True)
class TextStory(TextStoryState):
    def begin(self, ctx: StepContext) -> Self:
        players, on_paper = len(self.buttons), self.format == house.PAPER
        first = chance(self.seed, "first").randrange(players) * ctx.settings[house.RANDOM_FIRST]
        turns_each = ctx.settings[house.TURNS_EACH] or (house.PAPER_TURNS_EACH if on_paper else 0)
        bag = None if on_paper else ctx.settings[house.BAG]
        pouch = board.fill_bag(bag or 0, ctx.tr(board.LETTERS), self.seed) if self.on_phones else ()
        return replace(self, first=first, turns=turns_each * players, bag=bag, pouch=pouch)._roll(
            ctx
        )

    def slap(self, button: str, ctx: StepContext) -> Self:
        if self.phase in ("compose", "finder") and self.elapsed(ctx) < state.DOUBLE_SLAP:
            return self
        match self.phase, button == self.owner:
            case "ready", True:
                composing = phones.deal(self) if self.on_phones else self
                return composing._heard(button, ctx)._turn_hourglass("compose", ctx)
            case "compose", True if not self.on_phones:
                return self._heard(button, ctx)._draw_card(ctx)
            case "perform", True:
                stopped = replace(self, perform_left=self.left(ctx) or 0, perform_span=self.span)
                return stopped._heard(button, ctx).enter("finder", ctx)
            case "finder", False:
                ctx.rule(Ruling.FINDER, button)
                found = replace(self, finder=button)._heard(button, ctx)
                may_cross = self.words_found and self.bag is not None and not self.on_phones
                return found.enter("crossing", ctx) if may_cross else found._score(ctx)
        return self

    def judge(self, yes: bool, ctx: StepContext) -> Self:
        match self.phase, yes:
            case "compose" | "perform", False:
                ctx.rule(Ruling.PENALTY)
                ctx.sound("miss")
                return self._penalty(ctx)
            case "finder", False:
                ctx.sound("reopen")
                performing = replace(self, phase="perform", span=self.perform_span)
                return performing.go_on(self.perform_left, ctx)
            case "crossing", True:
                return self.enter("colour", ctx)
            case "crossing", False:
                return self._score(ctx)
            case "colour", _:
                return replace(self, same_colour=yes).enter("shape", ctx)
            case "shape", _:
                bonuses = (*self.bonuses, house.crossing_points(self.same_colour, yes))
                crossed = replace(self, bonuses=bonuses)
                every_tile = len(bonuses) == self.tiles
                return crossed._score(ctx) if every_tile else crossed.enter("crossing", ctx)
        return self

    def move(self, button: str, verb: str, details: Sequence[object], ctx: StepContext) -> Self:
        if self.on_phones and self.phase == "compose" and button == self.owner:
            match verb:
                case "swap":
                    return phones.swap(self, details)
                case "order":
                    return phones.order(self, details)
                case "lay":
                    return phones.lay(self, details)._heard(button, ctx)._draw_card(ctx)
        return super().move(button, verb, details, ctx)

    @property
    def due(self) -> int | None:
        if self.phase == "perform" and self.deadline is not None:
            return self.deadline + state.AFTER_THE_HORN
        return self.deadline

    def expire(self, ctx: StepContext) -> Self:
        match self.phase:
            case "compose" | "perform":
                ctx.rule(Ruling.TIME_OUT)
                ctx.sound("horn" if self.phase == "compose" else "miss")
                return self._penalty(ctx)
            case "card":
                return self._turn_hourglass("perform", ctx)
        out_of_tiles = self.bag is not None and self.bag < house.SHORTEST_WORD
        if out_of_tiles or self.turn == self.turns:
            return self.finish(ctx)
        return replace(self._cleared(), turn=self.turn + 1)._roll(ctx)

    def skip(self, ctx: StepContext) -> Self:
        return self if self.phase in ("pass", "result") else self._result(0, ctx)

    def finish(self, ctx: StepContext) -> Self:
        return super(TextStory, phones.return_tiles(self._cleared())).finish(ctx)

    def shown_to(self, buttons: Collection[str]) -> dict[str, object]:
        return phones.shown_to(self, buttons)

    def announce(self, ctx: StepContext) -> None:
        speech.announce(self, ctx)

    def screen(self, ctx: DrawContext) -> Screen:
        return screens.screen(self, ctx)

    def lamps(self, ctx: DrawContext) -> Iterable[str]:
        return screens.lamps(self, ctx)

    def _roll(self, ctx: StepContext) -> Self:
        face = chance(self.seed, "die", self.turn).choice(ctx.settings[house.DIE])
        rolled = replace(self, owner=self.poser, tiles=min(face, self.bag or face))
        ctx.sound("die")
        if face == house.SMILEY:
            return rolled.enter("pass", ctx, state.ANNOUNCEMENT)
        return rolled.enter("ready", ctx)

    def _heard(self, button: str, ctx: StepContext) -> Self:
        ctx.hush()
        ctx.chirp(button)
        return self

    def _turn_hourglass(self, phase: str, ctx: StepContext) -> Self:
        return self.enter(phase, ctx, seconds(ctx.settings[house.SECONDS]))

    def _draw_card(self, ctx: StepContext) -> Self:
        card = chance(self.seed, "card", self.turn).choice(list(house.CARDS))
        return replace(self, card=card).enter("card", ctx, state.ANNOUNCEMENT)

    def _score(self, ctx: StepContext) -> Self:
        ctx.sound("win")
        bag = None if self.bag is None else self.bag - (self.tiles or 0)
        found = replace(phones.keep_word(self), bag=bag, words_found=self.words_found + 1)
        return found.awarded(self.finder, self.points)._result(self.points, ctx)

    def _penalty(self, ctx: StepContext) -> Self:
        return self._result(-house.PENALTY, ctx)

    def _result(self, change: int, ctx: StepContext) -> Self:
        settled = replace(phones.return_tiles(self), change=change).awarded(self.owner, change)
        return settled.enter("result", ctx, state.ANNOUNCEMENT)

    def _cleared(self) -> Self:
        return replace(self, tiles=None, card=None, finder=None, bonuses=(), change=0, swaps=0)
