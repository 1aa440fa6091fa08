"""The transitions of TextStory.

pass (a smiley)
ready -> compose -> card -> perform -> finder -> (crossing -> colour -> shape)... -> result
            '------ penalty ---'-------------------------------------------------------^
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from pibuzz.core import tones
from pibuzz.core.buttons import NO, YES
from pibuzz.core.chance import chance
from pibuzz.core.context import Context, DrawContext, StepContext
from pibuzz.core.display import Screen
from pibuzz.core.games.textstory import board, phones, screens, speech, state
from pibuzz.core.games.textstory import rulebook as house
from pibuzz.core.games.textstory.state import TextStoryState
from pibuzz.core.prompt import Answer
from pibuzz.core.rulings import TIME_OUT
from pibuzz.core.units import seconds


@dataclass(frozen=True, kw_only=True)
class TextStory(TextStoryState):
    def begin(self, ctx: StepContext) -> Self:
        players, on_paper = len(self.buttons), self.format == house.PAPER
        first = chance(self.seed, "first").randrange(players) * ctx.settings[house.RANDOM_FIRST]
        rounds = ctx.settings[house.TURNS_EACH] or (house.PAPER_TURNS_EACH if on_paper else 0)
        bag = None if on_paper else ctx.settings[house.BAG]
        pouch = board.fill_bag(bag or 0, ctx.tr(board.LETTERS), self.seed) if self.on_phones else ()
        dealt = replace(self, first=first, rounds=rounds, bag=bag, pouch=pouch)
        return dealt._roll(self.buttons[first], ctx)

    def answers(self, ctx: DrawContext) -> Mapping[str, Answer[Self]]:
        yes, no = ctx.tr("Yes"), ctx.tr("No")
        match self.phase:
            case "ready":
                return {self.poser: Answer("", self._start_composing)}
            case "compose":
                giving_up = {NO: Answer(ctx.tr("Give up"), self._forfeit)}
                if self.on_phones or self.just_slapped(ctx):
                    return giving_up
                return {**giving_up, self.poser: Answer("", self._draw_card)}
            case "perform":
                stopping = {self.poser: Answer("", self._stop_the_clock)}
                if self.just_after_false_alarm(ctx):
                    return stopping
                return {**stopping, NO: Answer(ctx.tr("Penalty"), self._forfeit)}
            case "finder":
                finders = () if self.just_slapped(ctx) else self.guessers
                return {
                    **{button: Answer("", partial(self._found_by, button)) for button in finders},
                    NO: Answer(ctx.tr("Nobody yet"), self._false_alarm),
                }
            case "crossing":
                return {
                    YES: Answer(yes, partial(self.enter, "colour")),
                    NO: Answer(no, self._score),
                }
            case "colour" | "shape":
                told = self._colour_told if self.phase == "colour" else self._shape_told
                return {YES: Answer(yes, partial(told, True)), NO: Answer(no, partial(told, False))}
        return {}

    def actions(self, ctx: Context) -> Mapping[str, Answer[Self]]:
        if self.phase in ("pass", "result"):
            return {}
        return {"skip": Answer(ctx.tr("Skip this turn"), self._skip)}

    def move(self, button: str, verb: str, details: Sequence[object], ctx: StepContext) -> Self:
        if self.on_phones and self.phase == "compose" and button == self.owner:
            match verb:
                case "swap":
                    return phones.swap(self, details)
                case "order":
                    return phones.order(self, details)
                case "lay":
                    return phones.lay(self, details)._draw_card(ctx)
        return super().move(button, verb, details, ctx)

    @property
    def due(self) -> int | None:
        if self.phase == "perform" and self.deadline is not None:
            return self.deadline + state.AFTER_THE_HORN
        return self.deadline

    def expire(self, ctx: StepContext) -> Self:
        match self.phase:
            case "compose" | "perform":
                ctx.rule(TIME_OUT)
                ctx.sound(tones.HORN if self.phase == "compose" else tones.MISS)
                return self._result(-house.PENALTY_POINTS, ctx)
            case "card":
                return self._turn_hourglass("perform", ctx)
        if self.bag is not None and self.bag < house.SHORTEST_WORD:
            return self.finish(ctx)
        return self._next_poser(self.turn + 1, ctx)

    def catch_up(self, ctx: StepContext) -> Self | None:
        if self.phase in ("ready", "pass") and self.poser in self.away and self.present:
            return self._next_poser(self.turn, ctx)
        return None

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

    # Whose turn it is.

    def _next_poser(self, turn: int, ctx: StepContext) -> Self:
        following = replace(self._cleared(), turn=turn)
        if waiting := self.yet_to_pose:
            return following._roll(waiting[0], ctx)
        if self.round == self.rounds or not self.present:
            return self.finish(ctx)
        opener = next(button for button in self.posing_order if button not in self.away)
        return replace(following, round=self.round + 1)._roll(opener, ctx)

    def _roll(self, poser: str, ctx: StepContext) -> Self:
        face = chance(self.seed, "die", self.turn).choice(ctx.settings[house.DIE])
        rolled = replace(self, owner=poser, tiles=min(face, self.bag or face))
        ctx.sound(house.DIE_ROLL)
        if face == house.SMILEY:
            return rolled.enter("pass", ctx, state.ANNOUNCEMENT)
        return rolled.enter("ready", ctx)

    def _cleared(self) -> Self:
        return replace(self, tiles=None, card=None, finder=None, bonuses=(), change=0, swaps=0)

    # The poser's turn.

    def _start_composing(self, ctx: StepContext) -> Self:
        _acknowledge(self.poser, ctx)
        return (phones.deal(self) if self.on_phones else self)._turn_hourglass("compose", ctx)

    def _turn_hourglass(self, phase: str, ctx: StepContext) -> Self:
        return self.enter(phase, ctx, seconds(ctx.settings[house.SECONDS]))

    def _draw_card(self, ctx: StepContext) -> Self:
        _acknowledge(self.poser, ctx)
        card = chance(self.seed, "card", self.turn).choice(list(house.CARDS))
        drawn = replace(self, card=card, perform_left=0, perform_span=0)
        return drawn.enter("card", ctx, state.ANNOUNCEMENT)

    def _stop_the_clock(self, ctx: StepContext) -> Self:
        _acknowledge(self.poser, ctx)
        stopped = replace(self, perform_left=self.left(ctx) or 0, perform_span=self.span)
        return stopped.enter("finder", ctx)

    def _false_alarm(self, ctx: StepContext) -> Self:
        ctx.sound(tones.REOPEN)
        performing = replace(self, phase="perform", since=ctx.now, span=self.perform_span)
        return performing.go_on(self.perform_left, ctx)

    # Scoring.

    def _found_by(self, button: str, ctx: StepContext) -> Self:
        ctx.rule(house.FINDER, button)
        _acknowledge(button, ctx)
        found = replace(self, finder=button)
        may_cross = self.words_found and self.bag is not None and not self.on_phones
        return found.enter("crossing", ctx) if may_cross else found._score(ctx)

    def _colour_told(self, same: bool, ctx: StepContext) -> Self:
        return replace(self, same_colour=same).enter("shape", ctx)

    def _shape_told(self, same: bool, ctx: StepContext) -> Self:
        bonuses = (*self.bonuses, house.crossing_points(self.same_colour, same))
        crossed = replace(self, bonuses=bonuses)
        every_tile = len(bonuses) == self.tiles
        return crossed._score(ctx) if every_tile else crossed.enter("crossing", ctx)

    def _score(self, ctx: StepContext) -> Self:
        ctx.sound(tones.WIN)
        bag = None if self.bag is None else self.bag - (self.tiles or 0)
        found = replace(phones.keep_word(self), bag=bag, words_found=self.words_found + 1)
        return found.awarded(self.finder, self.points)._result(self.points, ctx)

    def _forfeit(self, ctx: StepContext) -> Self:
        ctx.rule(house.PENALTY)
        ctx.sound(tones.MISS)
        return self._result(-house.PENALTY_POINTS, ctx)

    def _skip(self, ctx: StepContext) -> Self:
        ctx.rule(house.SKIP)
        return self._result(0, ctx)

    def _result(self, change: int, ctx: StepContext) -> Self:
        settled = replace(phones.return_tiles(self), change=change).awarded(self.owner, change)
        return settled.enter("result", ctx, state.ANNOUNCEMENT)


def _acknowledge(button: str, ctx: StepContext) -> None:
    ctx.hush()
    ctx.chirp(button)
