"""The end of an evening: its awards, and then the podium from third place up, a step at a time."""

from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import NamedTuple

from pibuzz.core.buttons import NO, YES
from pibuzz.core.kit import tones
from pibuzz.core.kit.context import Context, DrawContext, StepContext
from pibuzz.core.kit.pace import time_spoken
from pibuzz.core.kit.prompt import Answer, Prompt
from pibuzz.core.kit.screen import Screen
from pibuzz.core.text import Text, Wording, phrase
from pibuzz.core.units import SECOND
from pibuzz.flow.programme import speech
from pibuzz.flow.programme.honours import honours
from pibuzz.flow.programme.proposal import with_programme
from pibuzz.flow.programme.ranking import ranking
from pibuzz.flow.programme.state import Programme
from pibuzz.flow.state import BoxAnswer, BoxAnswers, BoxPrompt, BoxState

_APPLAUSE, _EACH_SCREEN = 2 * SECOND, 5 * SECOND
_PLACES = {3: phrase("Third place"), 2: phrase("Second place"), 1: phrase("First place")}


class Moment(NamedTuple):
    title: Wording
    players: tuple[str, ...] = ()
    detail: Wording = ""
    award: str = ""
    rank: int = 0


def moments(programme: Programme) -> list[Moment]:
    awards = [Moment(h.title, h.players, h.detail, award=h.name) for h in honours(programme)]
    levels = groupby(ranking(programme), lambda each: (each.rank, each.points))
    podium = [
        Moment(
            Text(_PLACES[rank]), tuple(s.player for s in level), speech.in_stars(stars), rank=rank
        )
        for (rank, stars), level in levels
        if rank in _PLACES
    ]
    opening = Text("First, the awards!") if awards else Text("The podium!")
    return [Moment(opening), *awards, *reversed(podium)]


def at_step(state: BoxState, step: int, ctx: StepContext) -> BoxState:
    found = moments(_programme(state))
    moment, is_last = found[step], step == len(found) - 1
    ctx.hush()
    if moment.players:
        ctx.sound(tones.FANFARE if is_last else tones.WIN)
    ctx.speak(_line(moment, ctx))
    if is_last:
        ctx.say("Well played, everyone!")
        if state.phones.present:
            ctx.say("Your phone has a picture of the evening to keep.")
    until = None if is_last else ctx.now + time_spoken(ctx) + _APPLAUSE
    setup = replace(state.setup, stage="finale", since=ctx.now, step=step, until=until)
    told = replace(_programme(state), done=is_last)
    return with_programme(replace(state, setup=setup, menu=None), told)


def due(state: BoxState) -> int | None:
    return state.setup.until if state.phase == "finale" else None


def prompt(state: BoxState, leave: BoxAnswer, ctx: DrawContext) -> BoxPrompt:
    programme, step = _programme(state), state.setup.step
    moment = (found := moments(programme))[step]
    picture = "trophy" if moment.rank == 1 else "star"
    screen = Screen(picture=picture, text=moment.title)
    if moment.players:
        names = ctx.own_names(moment.players)
        screen = Screen(title=moment.title, picture=picture, text=names, note=moment.detail)
    answers: BoxAnswers = {YES: Answer(Text("Next"), partial(at_step, state, step + 1))}
    if step == len(found) - 1:
        answers = {YES: Answer(Text("Repeat"), partial(at_step, state, 0)), NO: leave}
        if ctx.cycle(state.setup.since, _EACH_SCREEN, 2):
            screen = Screen(title=Text("The evening"), rows=speech.rows(ranking(programme), ctx))
    return Prompt(screen, answers, state.seats_of(moment.players), interruptible=NO in answers)


def _line(moment: Moment, ctx: Context) -> Wording:
    if not moment.players:
        return moment.title
    names, detail = ctx.own_names(moment.players), moment.detail
    if moment.rank == 1 and len(moment.players) > 1:
        return Text(
            "A tie at the top! The evening goes to {names}, with {stars}!",
            names=names,
            stars=detail,
        )
    if moment.rank == 1:
        return Text("And the evening goes to {names}, with {stars}!", names=names, stars=detail)
    return speech.headed(moment.title, names, detail)


def _programme(state: BoxState) -> Programme:
    assert state.roster.programme
    return state.roster.programme
