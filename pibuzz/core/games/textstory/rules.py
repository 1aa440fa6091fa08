"""The transitions of TextStory.

pass (a smiley)
ready -> compose -> card -> perform -> finder -> (crossing -> colour -> shape)... -> result
            '------ penalty ---'-------------------------------------------------------^
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from pibuzz.core.chance import chance
from pibuzz.core.games.textstory import board, phones, screens, speech, state
from pibuzz.core.games.textstory import rulebook as house
from pibuzz.core.games.textstory.state import TextStoryState
from pibuzz.core.scene import Look, Moment, Ruling
from pibuzz.core.units import seconds
from pibuzz.core.views import Screen


@dataclass(frozen=True, kw_only=True)
class TextStory(TextStoryState):
    def begin(self, m: Moment) -> Self:
        players, on_paper = len(self.buttons), self.format == house.PAPER
        first = chance(self.seed, "first").randrange(players) * m.settings[house.RANDOM_FIRST]
        turns_each = m.settings[house.TURNS_EACH] or (house.PAPER_TURNS_EACH if on_paper else 0)
        bag = None if on_paper else m.settings[house.BAG]
        pouch = board.fill_bag(bag or 0, m.tr(board.LETTERS), self.seed) if self.on_phones else ()
        return replace(self, first=first, turns=turns_each * players, bag=bag, pouch=pouch)._roll(m)

    def slap(self, button: str, m: Moment) -> Self:
        if self.phase in ("compose", "finder") and self.elapsed(m) < state.DOUBLE_SLAP:
            return self
        match self.phase, button == self.owner:
            case "ready", True:
                composing = phones.deal(self) if self.on_phones else self
                return composing._heard(button, m)._turn_hourglass("compose", m)
            case "compose", True if not self.on_phones:
                return self._heard(button, m)._draw_card(m)
            case "perform", True:
                stopped = replace(self, perform_left=self.left(m) or 0, perform_span=self.span)
                return stopped._heard(button, m).enter("finder", m)
            case "finder", False:
                m.rule(Ruling.FINDER, button)
                found = replace(self, finder=button)._heard(button, m)
                may_cross = self.words_found and self.bag is not None and not self.on_phones
                return found.enter("crossing", m) if may_cross else found._score(m)
        return self

    def judge(self, yes: bool, m: Moment) -> Self:
        match self.phase, yes:
            case "compose" | "perform", False:
                m.rule(Ruling.PENALTY)
                m.sound("miss")
                return self._penalty(m)
            case "finder", False:
                m.sound("reopen")
                performing = replace(self, phase="perform", span=self.perform_span)
                return performing.go_on(self.perform_left, m)
            case "crossing", True:
                return self.enter("colour", m)
            case "crossing", False:
                return self._score(m)
            case "colour", _:
                return replace(self, same_colour=yes).enter("shape", m)
            case "shape", _:
                bonuses = (*self.bonuses, house.crossing_points(self.same_colour, yes))
                crossed = replace(self, bonuses=bonuses)
                every_tile = len(bonuses) == self.tiles
                return crossed._score(m) if every_tile else crossed.enter("crossing", m)
        return self

    def move(self, button: str, verb: str, details: Sequence[object], m: Moment) -> Self:
        if self.on_phones and self.phase == "compose" and button == self.owner:
            match verb:
                case "swap":
                    return phones.swap(self, details)
                case "order":
                    return phones.order(self, details)
                case "lay":
                    return phones.lay(self, details)._heard(button, m)._draw_card(m)
        return super().move(button, verb, details, m)

    @property
    def due(self) -> int | None:
        if self.phase == "perform" and self.deadline is not None:
            return self.deadline + state.AFTER_THE_HORN
        return self.deadline

    def expire(self, m: Moment) -> Self:
        match self.phase:
            case "compose" | "perform":
                m.rule(Ruling.TIME_OUT)
                m.sound("horn" if self.phase == "compose" else "miss")
                return self._penalty(m)
            case "card":
                return self._turn_hourglass("perform", m)
        out_of_tiles = self.bag is not None and self.bag < house.SHORTEST_WORD
        if out_of_tiles or self.turn == self.turns:
            return self.finish(m)
        return replace(self._cleared(), turn=self.turn + 1)._roll(m)

    def skip(self, m: Moment) -> Self:
        return self if self.phase in ("pass", "result") else self._result(0, m)

    def finish(self, m: Moment) -> Self:
        return super(TextStory, phones.return_tiles(self._cleared())).finish(m)

    def shown_to(self, buttons: Collection[str]) -> dict[str, object]:
        return phones.shown_to(self, buttons)

    def announce(self, m: Moment) -> None:
        speech.announce(self, m)

    def screen(self, look: Look) -> Screen:
        return screens.screen(self, look)

    def lamps(self, look: Look) -> Iterable[str]:
        return screens.lamps(self, look)

    def _roll(self, m: Moment) -> Self:
        face = chance(self.seed, "die", self.turn).choice(m.settings[house.DIE])
        rolled = replace(self, owner=self.poser, tiles=min(face, self.bag or face))
        m.sound("die")
        if face == house.SMILEY:
            return rolled.enter("pass", m, state.ANNOUNCEMENT)
        return rolled.enter("ready", m)

    def _heard(self, button: str, m: Moment) -> Self:
        m.hush()
        m.chirp(button)
        return self

    def _turn_hourglass(self, phase: str, m: Moment) -> Self:
        return self.enter(phase, m, seconds(m.settings[house.SECONDS]))

    def _draw_card(self, m: Moment) -> Self:
        card = chance(self.seed, "card", self.turn).choice(list(house.CARDS))
        return replace(self, card=card).enter("card", m, state.ANNOUNCEMENT)

    def _score(self, m: Moment) -> Self:
        m.sound("win")
        bag = None if self.bag is None else self.bag - (self.tiles or 0)
        found = replace(phones.keep_word(self), bag=bag, words_found=self.words_found + 1)
        return found.awarded(self.finder, self.points)._result(self.points, m)

    def _penalty(self, m: Moment) -> Self:
        return self._result(-house.PENALTY, m)

    def _result(self, change: int, m: Moment) -> Self:
        settled = replace(phones.return_tiles(self), change=change).awarded(self.owner, change)
        return settled.enter("result", m, state.ANNOUNCEMENT)

    def _cleared(self) -> Self:
        return replace(self, tiles=None, card=None, finder=None, bonuses=(), change=0, swaps=0)
