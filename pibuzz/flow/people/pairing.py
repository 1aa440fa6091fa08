"""A phone's request for a seat, as a prompt that covers another."""

from dataclasses import replace
from functools import partial

from pibuzz.core.buttons import CONTROLS, HOST, NO, YES
from pibuzz.core.kit import tones
from pibuzz.core.kit.context import DrawContext, StepContext
from pibuzz.core.kit.prompt import Answer, Prompt, holding
from pibuzz.core.kit.screen import Screen
from pibuzz.core.text import Refused, Text
from pibuzz.flow.match.playing import game_context
from pibuzz.flow.menu import cursor, players_view
from pibuzz.flow.people import identity, seating, secrecy
from pibuzz.flow.people.changes import seats_in_play
from pibuzz.flow.people.state import Request
from pibuzz.flow.state import BoxAnswers, BoxPrompt, BoxState

_BY_CONTROLS = (*CONTROLS, *map(holding, CONTROLS))


def may_cover(state: BoxState, request: Request, covered: BoxPrompt, ctx: DrawContext) -> bool:
    """Not while the game has a use for the press that would agree, unless it may be waiting for
    the very phone that has gone."""
    if request.postponed or not covered.interruptible:
        return False
    if (game := state.running) is None or game.over or seating.awaited(state) == request.seat:
        return True
    if request.seat == HOST and HOST in state.phones.dropped:
        return True
    agreeing = YES if request.seat == HOST else state.people.at(request.seat).id
    with game_context(state, ctx) as in_game:
        return agreeing not in game.answers(in_game)


def announce(state: BoxState, request: Request, ctx: StepContext) -> None:
    if request.seat == HOST:
        ctx.say("A phone asks to be the host. Press yes to agree.")
    elif not state.hardware.has_a_button(request.seat):
        name = ctx.button_name(request.seat)
        ctx.say("A phone asks to be {name}. The host can agree.", name=name)
    else:
        name = ctx.button_name(request.seat)
        ctx.say("A phone asks to be {name}. Press that button to agree.", name=name)


def granted(state: BoxState, request: Request, ctx: StepContext) -> BoxState:
    ctx.hush()
    ctx.sound(tones.PAIRED)
    paired = identity.paired(seating.with_request(state, None), request.seat, request.key, ctx)
    paired = secrecy.passed_on(paired, request.seat)
    if state.menu and state.in_play and request.seat not in (HOST, *seats_in_play(state)):
        # A latecomer was told to make this very press in order to join.
        return players_view.choose(paired, request.seat, ctx)
    return _back_to_the_menu(paired, ctx)


def as_the_host(state: BoxState, seat: str, ctx: StepContext) -> BoxState:
    """The role goes to the phone of this seat."""
    if seating.without_a_phone(state, [seat]):
        raise Refused("{name} has no phone", name=ctx.button_name(seat))
    state = seating.shared(state, HOST, seat)
    return state.noting(Text("{name} is now the host.", name=ctx.button_name(seat)))


def prompt(state: BoxState, request: Request, covered: BoxPrompt, ctx: DrawContext) -> BoxPrompt:
    agree = partial(granted, state, request)

    def refuse(step: StepContext) -> BoxState:
        step.say("Phone refused.")
        return _back_to_the_menu(seating.with_request(state, None), step)

    def postpone(step: StepContext) -> BoxState:
        step.say("The phone will wait.")
        waiting = replace(request, shown=False, postponed=True)
        return _back_to_the_menu(seating.with_request(state, waiting), step)

    # The other players' buttons go on working, so that no slap or move is lost.
    slaps = {key: each for key, each in covered.answers.items() if key not in _BY_CONTROLS}
    answers: BoxAnswers = {**slaps, NO: Answer(Text("Refuse"), refuse)}
    screen = Screen(title=Text("A phone asks"), count=str(request.code))
    if request.seat == HOST:
        answers[YES] = Answer(Text("Agree"), agree)
        return Prompt(replace(screen, text=Text("to be the host")), answers)
    answers.pop(holding(request.seat), None)
    answers |= {YES: Answer(Text("Later"), postpone), request.seat: Answer("", agree)}
    name = ctx.button_name(request.seat)
    text = Text("{name}: press your button", name=name)
    screen = replace(screen, text=text if state.hardware.has_a_button(request.seat) else name)
    return Prompt(screen, answers, (request.seat,))


def _back_to_the_menu(state: BoxState, ctx: StepContext) -> BoxState:
    """Says what yes will do next, since the request has been heard in place of that."""
    if state.menu and state.menu.taken_at is None and not ctx.host_has_a_phone:
        ctx.say("Menu")
        ctx.speak(cursor.current(state, ctx).spoken)
    return state
