"""The transitions of Give Me Five.

theme -> draw -> search -> (hint, in solo) -> countdown -> verdict -> result
                   ^---------- boo, or a miss with others still in ----'
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Self

from pibuzz.core.chance import chance, next_seed
from pibuzz.core.games.check import rulebook as house
from pibuzz.core.games.check import screens, speech, state
from pibuzz.core.games.check.state import CheckState, Stopped
from pibuzz.core.games.check.themes import next_theme
from pibuzz.core.play import Margin
from pibuzz.core.scene import Look, Moment, Ruling
from pibuzz.core.units import SECOND, seconds
from pibuzz.core.views import Screen
from pibuzz.core.words import phrase


@dataclass(frozen=True, kw_only=True)
class Check(CheckState):
    def begin(self, m: Moment) -> Self:
        letters = list(m.settings[house.LETTERS] or m.tr(house.USUAL_LETTERS))
        chance(self.seed, "letters").shuffle(letters)
        turns = min(len(letters), m.settings[house.ROUNDS] * house.LETTERS_PER_THEME)
        return replace(self, letters=tuple(letters), turns=turns)._new_theme(m).enter("theme", m)

    def slap(self, button: str, m: Moment) -> Self:
        if self.phase == "draw":
            return self if button in self.jumped else replace(self, jumped=(*self.jumped, button))
        if m.now < self.deaf_until(button):
            return self
        if self.phase == "search" and button not in self.out:
            return self._claim(button, m)
        if self.phase == "hint" and button != self.owner and self.elapsed(m) >= state.LATE_RIVALS:
            guess = replace(self, guesser=button, stopped_hint=self._stopped(m))
            return guess._take_hand(m)._count(state.SOLO_LEAD_IN, m)
        return self._note_rival(button, m)

    def judge(self, yes: bool, m: Moment) -> Self:
        match self.phase, yes:
            case "theme", True:
                standings = (len(self.sides) + 1) * state.READING_A_SCORE
                cut_short = self.standings_first and self.elapsed(m) < standings
                return replace(self, theme_unheard=cut_short)._draw(m)
            case "theme", False:
                return self._new_theme(m).enter("theme", m)
            case "search", True:
                speech.remind(self, m)
                self.announce(m)  # the press cancels the coming warning
                return replace(self)
            case "hint" | "countdown", False if self.elapsed(m) < state.BOO_WINDOW:
                return self._boo(m)
            case "hint", False:
                m.rule(Ruling.REFUSED_HINT)
                return self._miss(m)
            case "verdict", _:
                m.rule(Ruling.VERDICT)
                return self._score(m) if yes else self._miss(m)
        return self

    def expire(self, m: Moment) -> Self:
        match self.phase:
            case "draw":
                return self._reveal(m)
            case "search":
                m.rule(Ruling.TIME_OUT)
                m.sound("horn")
                return replace(self, margins=())._result(m)
            case "hint":
                m.rule(Ruling.TIME_OUT)
                return self._miss(m)
            case "countdown":
                return self.enter("verdict", m)
        return self._next_letter(m)

    def skip(self, m: Moment) -> Self:
        if self.phase in ("theme", "result"):
            return self
        return replace(self, margins=())._result(m)

    def actions(self) -> Mapping[str, str]:
        return {"change_theme": phrase("Change theme")} if self.phase in ("draw", "search") else {}

    def act(self, action: str, m: Moment) -> Self:
        return replace(self._new_theme(m)._cleared(), theme_unheard=True)._draw(m)

    def resume(self, m: Moment) -> Self:
        unheard = self.phase in ("draw", "result")  # the other phases say it, or have no need
        return super(Check, replace(self, theme_unheard=unheard, standings_first=False)).resume(m)

    def finish(self, m: Moment) -> Self:
        return super(Check, replace(self._cleared(), theme=None)).finish(m)

    def rewound_from(self, present: Self) -> Self:
        seed = next_seed(present.seed, "undo")
        seen = self.turn if self.letter else self.turn - 1
        to_come = list(self.letters[seen:])
        chance(seed, "letters").shuffle(to_come)
        return replace(self, seed=seed, letters=(*self.letters[:seen], *to_come))

    def announce(self, m: Moment) -> None:
        speech.announce(self, m)

    def screen(self, look: Look) -> Screen:
        return screens.screen(self, look)

    def lamps(self, look: Look) -> Iterable[str]:
        return screens.lamps(self, look)

    def _new_theme(self, m: Moment) -> Self:
        theme = next_theme(self.seed, self.themes_offered, self.themes_played, m)
        offered = (*self.themes_offered, theme)
        return replace(self, theme=theme, themes_offered=offered, standings_first=False)

    def _draw(self, m: Moment) -> Self:
        played = self.themes_played
        if self.theme and self.theme not in played:
            played = (*played, self.theme)
        return replace(self, themes_played=played).enter("draw", m, state.DRAW)

    def _reveal(self, m: Moment) -> Self:
        revealed = replace(self, letter=self.letters[self.turn - 1], revealed_at=m.now)
        speech.reveal(revealed, m)
        searching = replace(revealed, theme_unheard=False)
        return searching.enter("search", m, seconds(m.settings[house.SEARCH_SECONDS]))

    def _claim(self, button: str, m: Moment) -> Self:
        claim = replace(self, owner=button, margins=(), stopped_search=self._stopped(m))
        claim = claim._take_hand(m)
        if self.solo:
            m.chirp(button)
            speech.name_giver(button, m)
            return claim.enter("hint", m, seconds(m.settings[house.HINT_SECONDS]))
        return claim._count(seconds(m.settings[house.LEAD_IN]), m)

    def _take_hand(self, m: Moment) -> Self:
        m.hush()
        return replace(self, slapped_at=m.now, booed={})

    def _count(self, lead_in: int, m: Moment) -> Self:
        return self.enter("countdown", m, lead_in + state.COUNT_FROM * SECOND)

    def _note_rival(self, button: str, m: Moment) -> Self:
        gap = m.now - self.slapped_at
        could_have_won = button not in self.claimants and (self.guesser or button not in self.out)
        if self.owner and could_have_won and gap <= state.CLOSE_RACE and not self.margins:
            return replace(self, margins=(Margin(button, gap),))
        return self

    def _boo(self, m: Moment) -> Self:
        culprit = self.guesser or self.owner or ""
        m.rule(Ruling.BOO, culprit)
        speech.boo(self, m)
        booed = {**self.booed, culprit: m.now + state.BOO_DEAFNESS}
        if self.guesser:
            return replace(self, booed=booed, guesser=None)._back_to("hint", self.stopped_hint, m)
        return replace(self, booed=booed, owner=None)._back_to("search", self.stopped_search, m)

    def _stopped(self, m: Moment) -> Stopped:
        return Stopped(self.since, self.left(m), self.span)

    def _back_to(self, phase: str, stopped: Stopped, m: Moment) -> Self:
        return replace(self, phase=phase, since=stopped.since, span=stopped.span).go_on(
            stopped.left, m
        )

    def _score(self, m: Moment) -> Self:
        m.sound("win")
        scored = self.awarded(self.owner, 2 if self.solo else 1).awarded(self.guesser, 1)
        return replace(scored, scorers=self.claimants)._result(m)

    def _miss(self, m: Moment) -> Self:
        missed = replace(self.put_out(self.claimants), owner=None, guesser=None)
        if not missed.still_in():
            m.sound("miss")
            return missed._result(m)
        speech.reopen(self.claimants, m)
        return missed.enter("search", m, seconds(m.settings[house.RETRY_SECONDS]))

    def _result(self, m: Moment) -> Self:
        return replace(self, owner=None, guesser=None).enter("result", m, state.RESULT)

    def _cleared(self) -> Self:
        return replace(
            self, letter=None, guesser=None, out=(), scorers=(), jumped=(), booed={}, margins=()
        )

    def _next_letter(self, m: Moment) -> Self:
        if self.turn >= self.turns:
            return self.finish(m)
        following = replace(self._cleared(), turn=self.turn + 1)
        if self.turn % house.LETTERS_PER_THEME:
            return following._draw(m)
        return replace(following._new_theme(m), standings_first=True).enter("theme", m)
