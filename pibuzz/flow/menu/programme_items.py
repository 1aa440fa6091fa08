"""The menu's items that are about a whole evening."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from pibuzz.core.buttons import NO, PLAYERS, YES
from pibuzz.core.kit.context import DrawContext, StepContext
from pibuzz.core.kit.prompt import Answer, Prompt
from pibuzz.core.kit.screen import Screen
from pibuzz.core.text import Text, phrase
from pibuzz.flow.menu.item import Item, confirmed
from pibuzz.flow.menu.state import Menu
from pibuzz.flow.menu.views import Effect, opened
from pibuzz.flow.people.roster import same_players
from pibuzz.flow.programme import running, speech
from pibuzz.flow.programme.proposal import FEWEST
from pibuzz.flow.programme.ranking import public_ranking
from pibuzz.flow.programme.state import Programme
from pibuzz.flow.setup import options, stages
from pibuzz.flow.state import BoxAnswer, BoxPrompt, BoxState


def for_the_programme(state: BoxState) -> Iterator[Item]:
    if programme := state.programme:
        yield from _under_way(state, programme)
    elif state.stage == "choose":
        yield _at_once("plan_evening", speech.TITLE, partial(stages.to_an_evening, state))
        if earlier := state.roster.programme:
            label = phrase("Resume the evening") if earlier.ahead else phrase("The podium again")
            yield _at_once("last_evening", label, partial(running.bring_back, state, earlier))


def _under_way(state: BoxState, programme: Programme) -> Iterator[Item]:
    if not programme.ahead or state.stage == "resume":
        return
    if programme.results:
        read_out, view = partial(_read_out, state, programme), partial(_ranking, programme)
        yield Item("ranking", Text("The ranking"), read_out, view)
    in_a_game = state.unfinished and not state.play.parked
    if state.stage == "format" or (in_a_game and len(same_players(state)) >= FEWEST):
        swap = partial(running.swap_the_next, state, programme)
        yield replace(
            _at_once("swap_game", phrase("Swap this game"), swap), grave=bool(state.match)
        )
    if state.stage == "format":
        if len(options.fitting(state)) > 1:
            another = partial(running.another_format, state, programme)
            yield _at_once("format", phrase("Play another way"), another)
        more = partial(running.add_time, state, programme)
        yield _at_once("more_time", phrase("Half an hour more"), more)
        if not programme.is_at_its_last_game:
            last = partial(running.skip_to_the_last, state, programme)
            yield replace(_at_once("last_game", phrase("Go to the last game"), last), grave=True)
    end = partial(running.end, state, programme)
    item = confirmed(state, "end_evening", Text("End the evening"), phrase("End the evening?"), end)
    yield replace(item, by_phone=end, grave=True)


def _at_once(key: str, label: str, effect: Effect) -> Item:
    return Item(key, Text(label), effect, by_phone=effect)


def _read_out(state: BoxState, programme: Programme, ctx: StepContext) -> BoxState:
    speech.say_the_ranking(programme, len(PLAYERS), ctx)
    return opened(state, "ranking", ctx)


def _ranking(
    programme: Programme, state: BoxState, menu: Menu, onward: BoxAnswer, ctx: DrawContext
) -> BoxPrompt:
    again = Answer(Text("Repeat"), partial(_read_out, state, programme))
    screen = Screen(rows=speech.rows(public_ranking(programme), ctx))
    return Prompt(screen, {YES: again, NO: onward})
