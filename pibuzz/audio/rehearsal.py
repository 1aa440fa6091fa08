"""Plays the box at random, the same way each time, to hear what it says."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from pibuzz.core.buttons import MENU, NO, PLAYERS, YES
from pibuzz.core.chance import chance
from pibuzz.core.cues import Say
from pibuzz.core.kit.context import DrawContext
from pibuzz.core.kit.scoreboard import SMALL_TABLE
from pibuzz.core.library import Library
from pibuzz.core.settings import NAMES, Settings
from pibuzz.core.units import SECOND
from pibuzz.files.schema import PLAYER_PINS
from pibuzz.flow.events import Due, Event, Held, Pressed, Started, Taken, Woken
from pibuzz.flow.menu.tree import MOST_ITEMS
from pibuzz.flow.programme.state import DURATIONS
from pibuzz.flow.prompts import prompt
from pibuzz.flow.saved import Saved, boot
from pibuzz.flow.state import BoxState
from pibuzz.flow.step import due, step
from pibuzz.games import GAMES

_WHOLE_GAME, _OPENING = 400, 30  # moves
_OPENINGS = 5  # a first round has lessons that depend on what is drawn
_RETAKES = 11  # as many as the wordings of any line
_BEFORE_THE_LAST = 2  # games of an evening


class Heard(NamedTuple):
    line: Say
    with_a_lesson: bool


def rehearse(settings: Settings, library: Library) -> Iterator[Heard]:
    """Setting up, the menu, a practice turn, each format of each game, and a whole evening."""
    named = (at for at, seat in enumerate(PLAYERS, 1) if settings[NAMES[seat]])
    count = max(SMALL_TABLE, len(settings[PLAYER_PINS]), *named)
    for number, (script, moves) in enumerate(_scenes(count)):
        state = boot(settings, number, "", Saved())
        stage = _Stage(state, library, retakes=_RETAKES if moves == _WHOLE_GAME else 0)
        dice = chance(number)
        for event in script:
            yield from stage.take(event)
        for _ in range(moves):
            yield from stage.take(stage.any_move(dice))


def _scenes(count: int) -> Iterator[tuple[list[Event], int]]:
    """Each is a script, and how many random moves follow it."""
    for place in range(len(GAMES)):
        for joining in (PLAYERS, PLAYERS[:2]):
            yield [Woken(), *map(Pressed, [NO] * place + [YES, *joining, YES, NO, NO])], 0
    yield list(map(Pressed, [MENU] + [NO] * MOST_ITEMS)), 0
    to_practise = [*map(Pressed, [YES, *PLAYERS[:4], YES, PLAYERS[0]]), Held(PLAYERS[0])]
    yield [*to_practise, Pressed(YES), Due(), Pressed(PLAYERS[0])], _OPENING  # a slap has a lesson
    for name, game in GAMES.items():
        for each in game.rulebook.formats:
            for moves in (_WHOLE_GAME, *[_OPENING] * _OPENINGS):
                yield [Started(name, max(n for n in each.players if n <= count), each.name)], moves
    to_a_plan = [NO] * len(GAMES) + [YES, *PLAYERS[:4], YES] + [NO] * len(DURATIONS)
    yield [Woken(), *map(Pressed, [*to_a_plan, YES])], _WHOLE_GAME


def _through_an_evening(state: BoxState) -> Event | None:
    """Each game ends at its first points, and few are played, so that the finale comes soon."""
    if (programme := state.programme) is None:
        return None
    if (game := state.running) and not game.over:
        return Taken("end") if any(game.scores) else None
    if state.phase == "format" and programme.played >= _BEFORE_THE_LAST and programme.ahead[1:]:
        return Taken("last_game")
    return Pressed(YES)


class _Stage:
    def __init__(self, state: BoxState, library: Library, retakes: int) -> None:
        self._state, self._library, self._now = state, library, 0
        self._retakes = retakes

    def any_move(self, dice: Random) -> Event:
        """A slap comes from a player whose turn it is, or a game of nine would seldom move on."""
        state = self._state
        if hurried := _through_an_evening(state):
            return hurried
        asked = prompt(state, state.context(DrawContext, self._now, self._library))
        playing = state.seats_of(state.game.present if state.game else ())
        slapper = dice.choice([seat for seat in playing if seat in asked.answers] or PLAYERS)
        moves: list[Event] = [Pressed(slapper), Pressed(YES), Pressed(NO), Due()]
        return dice.choices(moves, weights=(8, 6, 2, 6))[0]

    def take(self, event: Event) -> Iterator[Heard]:
        before, deadline = self._state, due(self._state)
        if deadline is not None and (isinstance(event, Due) or deadline <= self._now + SECOND):
            event, self._now = Due(), deadline
        else:
            self._now += SECOND
        self._state, cues, _ = step(before, event, self._now, self._library)
        said = list(cues.items)
        if self._state.speech.wordings.keys() - before.speech.wordings.keys():
            for count in range(self._retakes):
                counts = dict.fromkeys(self._state.speech.wordings, count)
                again = before.having(replace(before.speech, wordings=counts))
                said += step(again, event, self._now, self._library).cues.items
        taught = bool(set(self._state.speech.latest_lessons) - set(before.speech.latest_lessons))
        yield from (Heard(cue, taught) for cue in dict.fromkeys(said) if isinstance(cue, Say))
